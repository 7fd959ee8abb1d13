use zr_gaze::Stamps;
use zr_lab::recording::{self, Batch, Header, Recorder, Replayed, Shown};
use zr_latency::{DisplayQueue, DisplayStamp, Ledger, ShownFrame};
use zr_profiling::FrameStamps;

use super::*;

fn replay(folder: &Path) -> Result<(Vec<u8>, Replayed), String> {
    let mut log = Vec::new();
    let replayed = Recording::open(folder)
        .and_then(|it| recording::replay(&it, &mut |event| write_event(&mut log, event).unwrap()));
    replayed.map(|replayed| (log, replayed)).map_err(|fault| fault.to_string())
}

#[test]
fn the_stored_recording_of_version_1_replays_exactly() {
    let (_, replayed) = replay("tests/stored/recording-1".as_ref()).unwrap();
    assert_eq!((replayed.divergence, replayed.is_cut_short, replayed.summary.seconds), (None, false, 8.0));
    assert!(replayed.summary.noticed > 0 && replayed.summary.kills > 0);
}

#[test]
fn the_stored_recording_that_states_its_contents_replays_exactly() {
    let (_, replayed) = replay("tests/stored/results-1/participant-p1/recordings/step-005-001".as_ref()).unwrap();
    assert_eq!((replayed.divergence, replayed.is_cut_short, replayed.summary.gaze_delay_ms), (None, false, 100.0));
}

#[test]
fn the_stored_expedition_of_version_1_replays_exactly() {
    let (_, replayed) = replay("tests/stored/expedition-1".as_ref()).unwrap();
    assert_eq!((replayed.divergence, replayed.is_cut_short, replayed.summary.kills), (None, false, 2));
}

#[test]
fn every_mode_replays_to_the_same_bytes() {
    let lab = Lab::new();
    for mode in [
        Mode::Classic,
        Mode::Survival,
        Mode::NoGaze,
        Mode::NoEffects,
        Mode::GazePractice,
        Mode::Tutorial,
        Mode::Expedition,
    ] {
        let log = lab.record(&mode.to_string(), mode, 40.0);
        let folder = lab.path(&mode.to_string());
        let (again, replayed) = replay(&folder).unwrap();
        assert!(again == log && fs::read(folder.join("events.jsonl")).unwrap() == log, "{mode}");
        assert_eq!((replayed.divergence, replayed.is_cut_short), (None, false));
    }
}

#[test]
fn the_tables_agree_with_each_other_and_open_as_gaze() {
    let lab = Lab::new();
    lab.record("r", Mode::Classic, 20.0);
    let gaze = table(&lab.path("r/gaze.csv"));
    let feedback = table(&lab.path("r/feedback.csv"));
    let looks =
        column(&lab.path("r/events.csv"), "event").into_iter().filter(|name| name == "seen" || name == "noticed");
    assert_eq!(looks.collect::<Vec<_>>(), column(&lab.path("r/feedback.csv"), "event"));
    let first = feedback.iter().find(|row| row["event"] == "noticed").unwrap();
    assert!(first["in_range_s"].parse::<f64>().unwrap() >= 0.5);
    assert!(gaze.iter().filter(|row| row["thing"] == first["id"]).count() >= 20);
    assert_eq!(zr_gaze::GazeFile::open(&lab.path("r/gaze.csv")).unwrap().map(Result::unwrap).count(), gaze.len());
}

#[test]
fn the_first_divergence_is_named_by_line_and_time() {
    let lab = Lab::new();
    let log = String::from_utf8(lab.record("r", Mode::Classic, 20.0)).unwrap();
    let line = log.lines().position(|line| line.contains("seen")).unwrap() + 1;
    edit(&lab.path("r/journal.jsonl"), |text| {
        text.lines().filter(|it| !it.contains("gaze")).map(|it| format!("{it}\n")).collect()
    });
    // With the list of contents, the journal itself would be blamed.
    fs::remove_file(lab.path("r/contents.json")).unwrap();
    let divergence = replay(&lab.path("r")).unwrap().1.divergence.unwrap().to_string();
    assert!(divergence.contains("events.jsonl, line ") && divergence.contains("diverges at t = "), "{divergence}");
    assert!(divergence.split("line ").nth(1).unwrap().split(':').next().unwrap().parse::<usize>().unwrap() <= line);

    lab.record("s", Mode::Classic, 20.0);
    edit(&lab.path("s/events.jsonl"), |text| text.replacen("seen", "hurt", 1));
    assert!(replay(&lab.path("s")).unwrap().1.divergence.unwrap().to_string().contains(&format!("line {line}: ")));
}

#[test]
fn a_recording_cut_in_the_middle_of_a_line_still_opens() {
    let lab = Lab::new();
    lab.record("r", Mode::Classic, 20.0);
    edit(&lab.path("r/journal.jsonl"), |text| text[..text.find("\"time_s\":10.0,").unwrap() + 5].into());
    // A crash leaves no list of contents.
    fs::remove_file(lab.path("r/contents.json")).unwrap();
    edit(&lab.path("r/events.jsonl"), |text| text[..text.find("\"t\":8.").unwrap() + 5].into());
    let (log, replayed) = replay(&lab.path("r")).unwrap();
    assert_eq!((replayed.divergence, replayed.is_cut_short, replayed.summary.seconds.round()), (None, true, 10.0));
    assert!(String::from_utf8(log).unwrap().lines().last().unwrap().contains("summary"));
}

#[test]
fn damage_is_named_and_nothing_is_overwritten() {
    let cases = [
        ("recording.json", "\"version\": 1", "\"version\": 2", "later release"),
        ("recording.json", "\"pace\": 1.0", "\"pace\": 1e300", "out of range"),
        ("tuning.json", "\"tiles\":15", "\"tiles\":0", "changed or damaged"),
        ("journal.jsonl", "0.0,", "1e300,", "journal.jsonl, line 1: the time leaps"),
        ("journal.jsonl", "\"frame\"", "frame", "journal.jsonl, line 2: "),
    ];
    for (file, old, new, cause) in cases {
        let lab = Lab::new();
        lab.record("r", Mode::Classic, 1.0);
        edit(&lab.path("r").join(file), |text| text.replacen(old, new, 1));
        let message = replay(&lab.path("r")).unwrap_err();
        assert!(message.contains(cause), "{message}");
        assert!(Recorder::claim(&lab.path("r")).unwrap_err().to_string().contains("not empty"));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_changed_byte_gives_a_replay_or_a_fault_in_the_folder(file in "journal\\.jsonl|recording\\.json", at: prop::sample::Index, byte in "[0-9e.,\"-]") {
        let lab = Lab::new();
        lab.record("r", Mode::Classic, 0.5);
        edit(&lab.path("r").join(&file), |mut text| {
            let at = at.index(text.len());
            text.replace_range(at..=at, &byte);
            text
        });
        prop_assert!(replay(&lab.path("r")).err().is_none_or(|message| message.contains(&file) || message.contains("tuning.json")));
    }
}

#[test]
fn rows_get_the_times_of_display_that_are_told_later_and_the_report_keeps_estimates_apart() {
    let lab = Lab::new();
    let mut config = RunConfig::new(Mode::Classic, 3);
    config.seconds = Some(9.0);
    let mut run = Headless::new(config, PlayerKind::Novice, Geometry::default());
    let header = Header::new(run.world(), Source::Tracker("gp3".into()));
    let mut recorder = Recorder::start(lab.path("r"), header, run.world()).unwrap();

    // The clock of the stamps is 100 s ahead of the game's. Each frame is presented 4 ms after its sample arrived.
    let clock_s = |frame: u64| 100.0 + frame as f64 / 60.0;
    let presented_s = |frame| clock_s(frame) + 0.004;
    let shown = |frame, is_measured| Some(DisplayStamp { at_s: clock_s(frame) + 0.01, is_measured });
    // The system tells of each frame two frames late, so never of the last two.
    let told = [shown(0, true), None, shown(2, true), shown(3, false)];
    let mut ledger = Ledger::default();
    let mut queue = DisplayQueue::default();
    for frame in 0..6 {
        let stamps = FrameStamps { presented_s: presented_s(frame), ..FrameStamps::default() };
        let mut sample = Stamps::default();
        sample.number = frame;
        sample.arrived_s = clock_s(frame);
        ledger.add(ShownFrame { stamps, sample: frame, wireframe: 0 });
        queue.add(stamps.presented_s);
        if let Some(earlier) = frame.checked_sub(2) {
            queue.tell(presented_s(earlier), told[earlier as usize]);
        }
        let ways = ledger.trace(sample).into_iter().collect();
        let mut batch = Batch::default();
        batch.records = run.frame(&mut |_| {}).to_vec();
        batch.shown = Some(Shown { clock_s: clock_s(frame), stamps, render_scale: 1.0, ways, feedback: Vec::new() });
        batch.settled.extend(queue.take_settled());
        recorder.add(batch).unwrap();
    }
    recorder.finish().unwrap();

    let frames = |name| column(&lab.path("r/frames.csv"), name);
    assert_eq!(frames("display_s"), ["0.010000", "0.043333", "0.043333", "0.060000", "", ""]);
    assert_eq!(frames("display_is_measured"), ["1", "1", "1", "0", "", ""]);
    assert_eq!(frames("replaced"), ["0", "1", "0", "0", "", ""]);
    assert_eq!(column(&lab.path("r/latency.csv"), "display_s"), frames("display_s")[1..]);

    lab.report_with(&[lab.path("r")], &[]).unwrap();
    assert_eq!(lab.column("latency", "time")[1..3], ["arrival to display", "arrival to display (estimated)"]);
    assert_eq!(lab.column("latency", "max_ms")[..3], ["4.0", "26.666", "10.0"]);
}
