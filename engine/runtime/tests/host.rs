//! An application and a gaze source that the engine has never heard of, driven with no window.

use std::time::{Duration, Instant};
use std::{io, thread};

use anyhow::Result;
use zr_gaze::{AddedDelay, GazeSource, Label, Reading, ScreenFraction, Sink, SourceInfo, SourceKind};
use zr_platform::{InputEvent, Pacer};
use zr_profiling::FrameStamps;
use zr_render::{DrawList, FrameStats, UiFrame};
use zr_runtime::{
    Activity, Application, Config, Context, GameClock, GazeChoice, GazePoint, Host, Notice, Photodiode, TrackerChoice,
};

struct LooksRight;

impl GazeSource for LooksRight {
    fn info(&self) -> SourceInfo {
        SourceInfo::new("right", "this test")
    }

    fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
        while sink.keep_reading() {
            thread::sleep(Duration::from_millis(4));
            sink.push(Reading::new(Some(ScreenFraction { x: 0.75, y: 0.5 })));
        }
        Ok(())
    }
}

const LOOKS_RIGHT: SourceKind =
    SourceKind { name: "right", usage: "right", is_searched: false, open: |_| Ok(Box::new(LooksRight)) };

#[derive(Default)]
struct Recorder {
    clock: GameClock,
    gaze: Vec<GazePoint>,
    notices: Vec<Notice>,
    is_idle: bool,
    samples_traced: usize,
}

impl Application for Recorder {
    fn config(&self, _: &Context) -> Config {
        Config { activity: if self.is_idle { Activity::Idle } else { Activity::Interactive }, ..Config::default() }
    }

    fn step(&mut self, context: &mut Context, _: &mut DrawList) -> Result<UiFrame> {
        self.clock.advance(context.now_s, 1.0);
        self.gaze.extend(context.read_gaze(&self.clock)?);
        Ok(UiFrame::default())
    }

    fn after_frame(&mut self, context: &mut Context) -> Result<()> {
        self.samples_traced += context.latency.frame().map_or(0, |frame| frame.samples.len());
        Ok(())
    }

    fn notify(&mut self, notice: Notice, _: &mut Context) -> Result<()> {
        self.notices.push(notice);
        Ok(())
    }
}

fn host(gaze: GazeChoice) -> Host<Recorder> {
    let mut context = Context::new(&gaze, AddedDelay::NONE).unwrap();
    context.photodiode = Some(Photodiode::RightHalf);
    Host::new(Recorder::default(), context)
}

/// Returns the levels of the photodiode squares.
fn frame(host: &mut Host<Recorder>, now_s: f64) -> [f32; 2] {
    host.step(now_s, [800, 600], &mut DrawList::default()).unwrap();
    let levels = host.latch().square_levels;
    let presented_s = host.context.clock.now_s();
    host.stamp(FrameStamps { presented_s, ..FrameStamps::default() }, FrameStats::default(), &Pacer::default())
        .unwrap();
    host.after_frame().unwrap();
    levels
}

#[track_caller]
fn frames_until(host: &mut Host<Recorder>, done: impl Fn(&Host<Recorder>) -> bool) -> [f32; 2] {
    let give_up = Instant::now() + Duration::from_secs(30);
    loop {
        assert!(Instant::now() < give_up, "it never happened");
        thread::sleep(Duration::from_millis(5));
        let levels = frame(host, host.context.clock.now_s());
        if done(host) {
            return levels;
        }
    }
}

#[test]
fn a_source_of_ones_own_reaches_the_step_the_squares_and_the_latency_report() {
    let mut host = host(GazeChoice::Tracker(TrackerChoice::new(&LOOKS_RIGHT, None)));
    host.context.latency.keep_everything();
    let levels = frames_until(&mut host, |host| host.context.latency.has_kept_a_sample());
    assert_eq!(levels[0], 1.0);
    assert_eq!(host.app.gaze.last().unwrap().point.x.round(), 600.0);
    assert!(host.app.notices.contains(&Notice::GazeChanged));

    let (measurements, conditions) = host.take_measurements();
    let report = measurements.report(conditions).unwrap();
    assert!(report.arrival_to_present_ms.p50 > 0.0);
    assert_eq!(report.conditions["window"], serde_json::json!([800, 600]));
}

#[test]
fn samples_are_not_timed_while_the_application_is_idle() {
    let mut host = host(GazeChoice::Tracker(TrackerChoice::new(&LOOKS_RIGHT, None)));
    host.app.is_idle = true;
    frames_until(&mut host, |host| host.app.gaze.len() > 20);
    assert_eq!((host.app.samples_traced, host.pacing().arrivals), (0, None));
    host.app.is_idle = false;
    frames_until(&mut host, |host| host.app.samples_traced > 0);
    assert!(host.pacing().arrivals.is_some());
}

#[test]
fn the_pointer_gives_the_same_samples_at_any_frame_rate_and_a_blink_once_it_has_left() {
    let gaze_at = |frames_per_s: u32| {
        let mut host = host(GazeChoice::Pointer);
        host.input(InputEvent::Pointer(Some(glam::vec2(100.0, 50.0))));
        for index in 0..=frames_per_s {
            assert_eq!(frame(&mut host, f64::from(index) / f64::from(frames_per_s))[1], f32::from(index % 2 == 0));
        }
        host.input(InputEvent::Pointer(None));
        frame(&mut host, 1.125);
        host.app.gaze
    };
    let gaze = gaze_at(16);
    assert_eq!(gaze, gaze_at(256));
    assert_eq!(gaze.iter().filter(|gaze| gaze.label == Label::Fixation).count(), 120);
    assert_eq!(gaze.last().unwrap().label, Label::Blink);
}

#[test]
fn a_file_is_played_by_the_applications_clock_and_tells_its_last_sample() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let rows: String = (0..=20).map(|row| format!("{},0.5,0.5,1\n", f64::from(row) / 100.0)).collect();
    std::fs::write(&file, format!("t_s,x,y,valid\n{rows}")).unwrap();
    let mut host = host(GazeChoice::File(file.path().to_owned()));
    let counts = [5.0, 5.105, 5.25].map(|now_s| {
        frame(&mut host, now_s);
        (host.app.gaze.len(), host.app.gaze.last().unwrap().is_last)
    });
    assert_eq!(counts, [(1, false), (11, false), (21, true)]);
}
