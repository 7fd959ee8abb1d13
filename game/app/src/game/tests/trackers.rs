//! Sources of the tests' own: a fast one, one with a squint, and one that needs the user to choose.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};

use zr_gaze::{DeviceName, Eye, EyeChoice, GazeSource, Reading, Sink, SourceEvent, SourceInfo, SourceKind};
use zr_lab::recording::Recording;
use zr_lab::recording::accuracy::{Validation, Verdict};

use super::research::{log, study};
use super::*;
use crate::ui::Phase;

const KIND: SourceKind = SourceKind { name: "test", usage: "test", is_searched: false, open: |_| Err(String::new()) };

type Act = Box<dyn FnOnce(&mut Sink) + Send>;

/// Does on the gaze thread whatever the test sends it.
struct Puppet(Arc<Mutex<mpsc::Receiver<Act>>>);

impl GazeSource for Puppet {
    fn info(&self) -> SourceInfo {
        SourceInfo::new(KIND.name, "memory")
    }

    fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
        while sink.keep_reading() {
            if let Ok(act) = self.0.lock().unwrap().recv_timeout(Duration::from_millis(5)) {
                act(sink);
            }
        }
        Ok(())
    }
}

fn puppet() -> (GazeChoice, Sender<Act>) {
    let (strings, acts) = mpsc::channel();
    let acts = Arc::new(Mutex::new(acts));
    let choice = TrackerChoice::new(&KIND, None).opened_by(move |_| Ok(Box::new(Puppet(acts.clone()))));
    (GazeChoice::Tracker(choice), strings)
}

/// The right eye is on `target`, and the left is 6 degrees beside it.
fn squinting_at(target: ScreenFraction) -> Reading {
    Reading::of_eyes([0.125, 0.0].map(|offset| {
        let mut eye = Eye::default();
        eye.point = Some(ScreenFraction { x: target.x + offset, ..target });
        eye.pupil_mm = Some(3.0 + offset);
        eye
    }))
}

impl Rig {
    /// Sends the readings, and waits until they are in the ring.
    fn feed(&mut self, strings: &Sender<Act>, readings: Vec<Reading>) {
        let (done, wait) = mpsc::channel();
        let push = move |sink: &mut Sink| readings.into_iter().for_each(|reading| sink.push(reading));
        strings.send(Box::new(push)).unwrap();
        strings.send(Box::new(move |_| done.send(()).unwrap())).unwrap();
        wait.recv().unwrap();
    }

    pub(super) fn real_frame(&mut self) {
        // A frame moves the test's clock on by this much.
        self.now_s = self.host.context.clock.now_s() - 1.0 / 30.0;
        self.frame();
    }

    /// Plays a validation on the test's clock. The samples are given that clock's times, in place of the real ones.
    fn validate_with_a_squint(&mut self, strings: &Sender<Act>) {
        while self.host.app.screens.is_measuring() {
            let began_s = self.host.app.screens.setup().unwrap().progress.phase_began_s;
            let target = Validation::target(self.now_s - began_s).map(|(target, _)| target);
            self.feed(strings, vec![squinting_at(target.unwrap_or_default())]);
            let Host { app, context, .. } = &mut self.host;
            let live = context.gaze.connected_mut().unwrap();
            live.tracker.set_eye(app.settings.effective().gaze.eye);
            live.samples = live.tracker.drain().collect();
            live.samples.iter_mut().for_each(|sample| sample.raw.time_s = self.now_s);
            context.now_s = self.now_s;
            app.step(context, &mut DrawList::default()).unwrap().textures.clear();
            self.now_s += 1.0 / 15.0;
        }
        self.wait(0.6);
    }

    fn verdict(&self) -> Verdict {
        let Phase::Validated(report) = &self.host.app.screens.setup().unwrap().progress.phase else { panic!() };
        report.verdict
    }
}

#[test]
fn every_sample_of_a_fast_tracker_is_recorded_with_its_eyes_and_its_late_name() {
    let (source, strings) = puppet();
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::launch(&format!("play --record {}", folder.path().display()), source);
    // The run began at 1/30 s on the test's clock, and samples from before its start are no part of it.
    std::thread::sleep(Duration::from_millis(50));
    for frame in 0..60 {
        if frame == 30 {
            let name = SourceEvent::Named(DeviceName::new(["Simulated", "squint"]));
            strings.send(Box::new(move |sink| sink.report(name))).unwrap();
        }
        rig.feed(&strings, vec![squinting_at(ScreenFraction { x: 0.5, y: 0.5 }); 100]);
        rig.real_frame();
    }
    rig.host.close().unwrap();

    let tables = ["paused-gaze.csv", "gaze.csv"].map(|name| std::fs::read_to_string(folder.path().join(name)).unwrap());
    let whole_rows =
        tables.iter().flat_map(|table| table.lines()).filter(|row| row.contains(",3.125,,0.50000,0.50000,3,"));
    assert_eq!(whole_rows.count(), 6000);
    let recording = Recording::open(folder.path()).unwrap();
    assert!(recording.header().is_simulated() && recording.header().tracker_names == ["Simulated squint"]);
}

#[test]
fn a_study_offers_the_better_eye_and_keeps_it_for_the_steps_that_follow() {
    let (source, strings) = puppet();
    let (mut rig, folder) = study("gaze = 'udp'\nsteps = [{ kind = 'calibration' }, { kind = 'rest' }]", source);
    rig.feed(&strings, vec![Reading::new(None)]);
    rig.pad(".A");
    rig.feed(&strings, vec![Reading::new(None)]);
    rig.pad(".A");
    rig.validate_with_a_squint(&strings);
    assert!(rig.verdict() == Verdict::Poor && rig.shows("Your right eye alone is tracked better, to 0.00°."));
    rig.feed(&strings, vec![Reading::new(None)]);
    rig.pad("A");
    rig.validate_with_a_squint(&strings);
    assert!(rig.verdict() == Verdict::Good && !rig.shows("Use both eyes"));
    rig.pad("A..A.");
    assert!(rig.shows("Continue") && rig.settings().gaze.eye == EyeChoice::Right);

    let log = log(rig, &folder);
    let eyes: Vec<_> =
        log.iter().filter(|line| line["entry"] == "calibrated").map(|it| it["quality"]["eye"].as_str()).collect();
    assert_eq!(eyes, [None, Some("right")]);
}

#[test]
fn a_run_that_waits_for_the_chosen_eye_says_that_the_other_is_seen() {
    let (source, strings) = puppet();
    let mut rig = Rig::launch("play", source);
    rig.host.app.settings.change_base(|settings| settings.gaze.eye = EyeChoice::Left);
    let right_alone = Reading::of_eyes([Eye::default(), squinting_at(ScreenFraction::default()).each_eye[1]]);
    for _ in 0..45 {
        rig.feed(&strings, vec![right_alone]);
        rig.frame();
    }
    assert!(rig.shows("sees only the other"));
}

/// With no argument it offers two devices, and with one it streams.
struct TwoDevices(Option<String>);

impl GazeSource for TwoDevices {
    fn info(&self) -> SourceInfo {
        SourceInfo::new(KIND.name, self.0.clone().unwrap_or_default())
    }

    fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
        if self.0.is_none() {
            sink.set_problem(Some(Problem::refusal("There are two.".into(), vec!["one".into(), "other".into()])));
            return Err(io::ErrorKind::NotFound.into());
        }
        while sink.keep_reading() {
            std::thread::sleep(Duration::from_millis(10));
            sink.push(Reading::new(Some(ScreenFraction::default())));
        }
        Ok(())
    }
}

fn two_devices() -> GazeChoice {
    let open = |device: Option<&str>| Ok(Box::new(TwoDevices(device.map(str::to_owned))) as _);
    GazeChoice::Tracker(TrackerChoice::new(&KIND, None).opened_by(open))
}

#[test]
fn several_devices_are_listed_and_the_run_goes_on_with_the_chosen_one() {
    let mut rig = Rig::launch("play", two_devices());
    rig.until(|rig| rig.page() == Some(Page::Tracker) && rig.shows("Use other"));
    rig.pad("dA");
    rig.until(|rig| rig.host.context.gaze.describe() == "Gaze: the tracker at other");
    rig.pad("B");
    assert!(rig.is_running());
}

#[test]
fn a_run_that_starts_after_the_devices_were_listed_lists_them_again() {
    let mut rig = Rig::launch("", two_devices());
    rig.until(|rig| rig.shows("Use other"));
    rig.pad("B");
    assert_eq!(rig.page(), Some(Page::Main));
    rig.host.app.runs.next = Some(NextRun::new(Mode::Classic));
    rig.wait(0.1);
    assert!(rig.page() == Some(Page::Tracker) && rig.shows("Use other"));
}

#[test]
fn a_run_that_nobody_watches_ends_on_a_refusal() {
    let Some(Command::Play { run, mut window, .. }) = Cli::parse_from(["z", "play", "--seconds", "9"]).command else {
        panic!()
    };
    window.gaze = two_devices();
    let mut host = Game::launch(Launch::play(run, window, false, false), Store::new(None)).unwrap();
    let error = (0..3000).find_map(|_| {
        std::thread::sleep(Duration::from_millis(10));
        host.step(0.0, [640, 360], &mut DrawList::default()).map(|mut ui| ui.textures.clear()).err()
    });
    assert!(error.unwrap().to_string().contains("no gaze"));
}

#[test]
fn an_lsl_mapping_with_a_mistake_or_in_the_wrong_place_is_refused_with_its_line() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mistake = |text: &str| {
        std::fs::write(&file, format!("version = 1\ngaze = 'LSL'\n{text}\n[[steps]]\nkind = 'rest'\ncondition = 'a'"))
            .unwrap();
        zr_lab::study::Study::read::<Settings>(file.path()).err().map(|mistakes| mistakes.to_string())
    };
    assert_eq!(mistake("conditions.a = {}\n[settings.gaze.LSL]\nX = 'gx'\ny = 2\nunit = 'Pixels'"), None);
    let lone_x = mistake("conditions.a = {}\n[settings.gaze.lsl]\nx = 'gx'").unwrap();
    assert!(lone_x.contains("line 5") && lone_x.contains("needs y"), "{lone_x}");
    assert!(mistake("conditions.a = { gaze.lsl.unit = 'pixels' }").unwrap().contains("under [settings]"));
}
