//! Samples keep the tracker's own times, whatever the game's clock does.

use std::io::Read;

use serde_json::Value;
use zr_gaze::{Label, Sample, WindowPx};
use zr_lab::analysis::{Cohort, bids};
use zr_lab::recording::{Batch, Header, Recorder};
use zr_rules::{Input, Record, World};

use super::*;

/// What the clock of the stamps reads as the run begins.
const ORIGIN_S: f64 = 100.0;

impl Lab {
    fn export(&self, folder: &Path) {
        fs::create_dir(self.path("bids")).unwrap();
        bids::export(&mut Cohort::find(&[folder.to_owned()]).unwrap(), &self.path("bids"), &mut || {}).unwrap();
    }

    fn exported(&self, ending: &str) -> Vec<u8> {
        fs::read(self.path(&format!("bids/sub-001/beh/sub-001_task-{ending}"))).unwrap()
    }

    fn sidecar(&self, ending: &str) -> Value {
        serde_json::from_slice(&self.exported(ending)).unwrap()
    }
}

/// Sample `number` is taken at 50 Hz, and held back for 30 ms.
fn sample(number: u64) -> Sample {
    let mut sample = Sample::default();
    sample.raw.valid = true;
    sample.stamps.number = number;
    sample.stamps.captured_s = ORIGIN_S + number as f64 / 50.0;
    sample.stamps.published_s = sample.stamps.captured_s + 0.03;
    sample
}

/// Ten frames 0.4 s apart, of which the game counts 0.25 s, and all of whose samples get the frame's game time. The
/// fourth to the sixth are paused.
fn record_slow_frames(folder: PathBuf) {
    let mut world = World::new(RunConfig::new(Mode::Classic, 1), Geometry::default());
    let mut recorder = Recorder::start(folder, Header::new(&world, Source::Tracker("gp3".into())), &world).unwrap();
    let mut time_s = 0.0;
    for frame in 0..=10_u64 {
        let mut batch = Batch::default();
        let samples: Vec<_> = (frame.saturating_sub(1) * 20 + 1..=frame * 20).map(sample).collect();
        if (4..=6).contains(&frame) {
            batch.paused_samples = samples;
        } else if frame > 0 {
            time_s += 0.25;
            batch.samples = samples;
        }
        let gaze = Input::Gaze { point: WindowPx::default(), label: Label::Fixation };
        let inputs =
            batch.samples.iter().map(|_| gaze).chain((frame == 10).then_some(Input::Stop)).chain([Input::Frame]);
        batch.records = inputs.map(|input| Record { time_s, input }).collect();
        for &record in &batch.records {
            world.apply(record, &mut |event| batch.events.push(event));
        }
        batch.clock_s = Some(ORIGIN_S + frame as f64 * 0.4);
        recorder.add(batch).unwrap();
    }
    recorder.finish().unwrap();
}

#[test]
fn slow_frames_and_a_pause_leave_the_exported_times_as_the_tracker_had_them() {
    let lab = Lab::new();
    record_slow_frames(lab.path("run"));
    let gaze = table(&lab.path("run/gaze.csv"));
    assert_eq!(["t_s", "true_s", "delivered_s"].map(|name| &*gaze[60][name]), ["1.000000", "2.420000", "2.450000"]);

    lab.export(&lab.path("run"));
    let mut text = String::new();
    flate2::read::GzDecoder::new(&lab.exported("classic_run-1_recording-eye1_physio.tsv.gz")[..])
        .read_to_string(&mut text)
        .unwrap();
    let times: Vec<_> = text.lines().map(|line| line.split('\t').next().unwrap().to_owned()).collect();
    assert_eq!(times, (1..=200).map(|number| format!("{:.6}", f64::from(number) / 50.0)).collect::<Vec<_>>());
    let about = lab.sidecar("classic_run-1_recording-eye1_physio.json");
    assert!(
        about["SamplingFrequency"] == 50.0 && about["timestamp"]["Description"].to_string().contains("tracker's own")
    );
    let events = String::from_utf8(lab.exported("classic_run-1_events.tsv")).unwrap();
    let last: Vec<_> = events.lines().last().unwrap().split('\t').collect();
    assert_eq!([last[0], last[2], last[7]], ["4.000000", "summary", "1.750000"]);
}

#[test]
fn an_export_of_the_first_release_says_that_it_has_game_time_and_an_assumed_distance() {
    let lab = Lab::new();
    lab.export("tests/stored/recording-1".as_ref());
    let about = lab.sidecar("classic_run-1_recording-eye1_physio.json");
    assert!(about["timestamp"]["Description"].to_string().contains("no true times"));
    let run = &lab.sidecar("classic_run-1_events.json")["GameRun"];
    assert_eq!(
        ["HasTrueTimes", "ScreenSizeIsAssumed", "ScreenDistanceIsAssumed"].map(|key| run[key] == true),
        [false, false, true]
    );
}

#[test]
fn a_condition_named_practice_is_another_task_than_practice() {
    let lab = Lab::new();
    let steps = "[{ kind = 'practice', text = 'a' }, { kind = 'runs', seconds = 2, condition = 'practice' }]";
    lab.pilot(&lab.study(&format!("conditions = {{ practice = {{}} }}\nsteps = {steps}")), "p");
    lab.export(&lab.path("results"));
    let is_practice = |task| lab.sidecar(&format!("{task}_run-1_events.json"))["GameRun"]["IsPractice"] == true;
    assert_eq!(["practice", "practicethecondition"].map(is_practice), [true, false]);
}

#[test]
fn an_added_delay_shows_in_the_games_time_to_notice_and_not_in_the_trackers() {
    let lab = Lab::new();
    let conditions = "conditions = { prompt = {}, late = { gaze_delay_ms = 150, gaze_jitter_ms = 10 } }";
    let runs = "{ kind = 'runs', seconds = 240, settings = { invulnerable = true } }";
    lab.pilot(
        &lab.study(&format!(
            "{conditions}\nsteps = [{{ kind = 'block', conditions = ['prompt', 'late'], steps = [{runs}] }}]"
        )),
        "p",
    );
    lab.report();
    let change = |name| {
        let values = lab.numbers("time-to-notice", name);
        values[1] - values[0]
    };
    let delay_s = change("added_delay_ms") / 1e3;
    assert!((0.15..0.18).contains(&delay_s), "{delay_s}");
    assert!((change("mean_s") - change("tracker_mean_s") - delay_s).abs() < 0.03);
}

#[test]
fn simulated_eyes_start_on_the_path() {
    let lab = Lab::new();
    lab.record("run", Mode::Classic, 1.0);
    for sample in table(&lab.path("run/gaze.csv")).iter().take(30) {
        assert!(["x", "y"].iter().all(|&axis| (sample[axis].parse::<f64>().unwrap() - 0.5).abs() < 0.4), "{sample:?}");
    }
}
