//! The game driven by plain events, on a clock of the test's own.

mod cameras;
mod forms;
mod hands_free;
mod known_faults;
mod languages;
mod night;
mod research;
mod timing;
mod trackers;
mod webcam;

use std::time::{Duration, Instant};

use clap::Parser;
use glam::Vec2;
use zr_gaze::{ScreenFraction, SimulatedTracker};
use zr_platform::{MouseButton, Pacer, PadButton, Stick};
use zr_profiling::FrameStamps;
use zr_rules::{Happening, HeadPreset, TrackerState, Tuning};
use zr_runtime::{GazeChoice, GazeLoss, TrackerChoice};

use super::*;
use crate::cli::{Cli, Command};
use crate::run::Run;
use crate::store::{SavedGame, Scores, Settings};

fn gp3_at(address: String) -> TrackerChoice {
    TrackerChoice::new(GazeChoice::kinds().find(|kind| kind.name == "gp3").unwrap(), Some(address))
}

fn gp3(address: String) -> GazeChoice {
    GazeChoice::Tracker(gp3_at(address))
}

struct Rig {
    host: Host<Game>,
    now_s: f64,
    size_px: [u32; 2],
    events: Vec<Happening>,
    folder: tempfile::TempDir,
}

impl Rig {
    fn launch(arguments: &str, source: GazeChoice) -> Self {
        let cli = Cli::parse_from(format!("zombie-runner {arguments}").split_whitespace());
        let mut launch = match cli.command {
            Some(Command::Play { run, window, photodiode, flash_on_loss, record }) => {
                Launch { record, ..Launch::play(run, window, photodiode, flash_on_loss) }
            }
            _ => Launch::menu(cli.window),
        };
        launch.window.gaze = source;
        Self::of(launch)
    }

    fn of(launch: Launch) -> Self {
        Self::in_folder(tempfile::tempdir().unwrap(), launch)
    }

    fn in_folder(folder: tempfile::TempDir, launch: Launch) -> Self {
        let host = Game::launch(launch, Store::new(Some(folder.path().to_owned()))).unwrap();
        let mut rig = Self { host, now_s: 0.0, size_px: [1280, 720], events: Vec::new(), folder };
        rig.frame();
        rig
    }

    fn new(arguments: &str) -> Self {
        Self::launch(arguments, GazeChoice::Pointer)
    }

    fn frame(&mut self) {
        self.now_s += 1.0 / 30.0;
        let mut ui = self.host.step(self.now_s, self.size_px, &mut DrawList::default()).unwrap();
        ui.textures.clear();
        for clipped in &ui.primitives {
            let egui::epaint::Primitive::Mesh(mesh) = &clipped.primitive else { continue };
            assert!(mesh.vertices.iter().all(|vertex| vertex.pos.is_finite()));
        }
        self.events.extend(self.host.app.runs.log.events.iter().map(|event| event.happening));
        self.host.after_frame().unwrap();
    }

    /// Tells the game that the last frame was presented.
    fn stamp(&mut self, stamps: FrameStamps) {
        self.host.stamp(stamps, Default::default(), &Pacer::default()).unwrap();
        self.host.after_frame().unwrap();
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 30.0).round() as u32 {
            self.frame();
        }
    }

    /// Runs on the real clock, for a live tracker.
    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let give_up = Instant::now() + Duration::from_secs(30);
        while !done(self) {
            assert!(Instant::now() < give_up, "it never happened");
            std::thread::sleep(Duration::from_millis(10));
            self.now_s = self.host.context.clock.now_s();
            self.frame();
        }
    }

    fn send(&mut self, event: InputEvent) {
        self.host.input(event);
        self.wait(0.07);
    }

    fn tap(&mut self, button: Button) {
        self.host.input(InputEvent::Pressed(button));
        self.send(InputEvent::Released(button));
    }

    /// Each letter is a button of the pad: the D-pad's u, d, l and r, or A or B. A full stop is a short wait.
    fn pad(&mut self, presses: &str) {
        use PadButton::*;
        for letter in presses.chars().filter(|letter| *letter != ' ') {
            match "udlrAB".find(letter) {
                Some(index) => self.tap(Button::Pad([DPadUp, DPadDown, DPadLeft, DPadRight, South, East][index])),
                None => self.wait(0.3),
            }
        }
    }

    fn page(&self) -> Option<Page> {
        self.host.app.screens.page()
    }

    fn settings(&self) -> &Settings {
        self.host.app.settings.effective()
    }

    fn run(&self) -> &Run {
        &self.host.app.runs.current.as_ref().unwrap().run
    }

    fn gaze_loss(&self) -> Option<&GazeLoss> {
        self.host.app.runs.current.as_ref()?.gaze_loss.as_ref()
    }

    fn world(&self) -> &zr_rules::World {
        &self.run().world
    }

    fn crosshair(&self) -> Vec2 {
        Vec2::new(self.world().screen().crosshair.x, self.world().screen().crosshair.y)
    }

    fn shots(&self) -> usize {
        self.events.iter().filter(|&&event| event == Happening::Shot).count()
    }

    fn saved<T: crate::store::Stored>(&self) -> T {
        Store::new(Some(self.folder.path().to_owned())).load()
    }

    fn is_running(&mut self) -> bool {
        let before_s = self.world().status().time_s;
        self.wait(0.1);
        self.world().status().time_s > before_s
    }
}

const TRIGGER: Button = Button::Pad(PadButton::RightTrigger2);

#[test]
fn each_of_the_papers_modes_starts_with_one_pad_button() {
    use PadButton::{LeftTrigger, LeftTrigger2, RightTrigger, RightTrigger2, West};
    let modes = [Mode::Classic, Mode::GazePractice, Mode::AimPractice, Mode::NoGaze, Mode::NoEffects];
    for (button, mode) in [West, LeftTrigger, RightTrigger, LeftTrigger2, RightTrigger2].into_iter().zip(modes) {
        let mut rig = Rig::new("");
        rig.tap(Button::Pad(button));
        assert_eq!((rig.world().config().mode, rig.shots()), (mode, 0));
        assert!(rig.is_running());
    }
}

#[test]
fn the_right_stick_aims_and_the_trigger_fires_until_the_pad_is_unplugged() {
    let mut rig = Rig::new("play --mode aim-practice");
    rig.send(InputEvent::PadConnected);
    rig.send(InputEvent::Stick(Stick::Left, Vec2::X));
    rig.send(InputEvent::Stick(Stick::Right, Vec2::splat(0.08)));
    assert_eq!(rig.crosshair(), Vec2::new(640.0, 360.0));
    rig.host.input(InputEvent::Stick(Stick::Right, Vec2::X));
    rig.host.input(InputEvent::Pressed(TRIGGER));
    rig.wait(0.5);
    assert!((rig.crosshair().x - (640.0 + 0.5 * 0.8 * 720.0)).abs() < 6.0, "{}", rig.crosshair());
    assert_eq!(rig.shots(), 3);

    rig.send(InputEvent::PadDisconnected);
    assert_eq!(rig.page(), Some(Page::Pause));
    rig.tap(Button::Key(KeyCode::Enter));
    let crosshair = rig.crosshair();
    rig.wait(0.5);
    assert!(rig.is_running());
    assert_eq!((rig.crosshair(), rig.shots()), (crosshair, 3));
}

#[test]
fn a_mouse_alone_looks_and_aims_and_is_sampled_while_still() {
    let mut rig = Rig::new("play --mode gaze-practice --seed 1");
    rig.send(InputEvent::Pointer(Some(Vec2::new(640.0, 325.0))));
    rig.tap(Button::Key(KeyCode::Space));
    rig.wait(0.3);
    rig.tap(Button::Mouse(MouseButton::Left));
    rig.wait(9.0);
    assert_eq!((rig.crosshair(), rig.shots()), (Vec2::new(640.0, 325.0), 2));
    assert!(rig.world().summary().avoided > 0);
}

#[test]
fn with_a_pad_and_no_tracker_the_gaze_is_a_moving_pointer_or_else_the_crosshair() {
    let mut rig = Rig::new("play --mode aim-practice");
    let gaze = |rig: &Rig| rig.run().gaze.unwrap().0;
    rig.send(InputEvent::PadConnected);
    rig.send(InputEvent::Stick(Stick::Right, Vec2::X));
    rig.send(InputEvent::Stick(Stick::Right, Vec2::ZERO));
    rig.send(InputEvent::Pointer(Some(Vec2::splat(10.0))));
    assert!(gaze(&rig).x == 10.0 && rig.crosshair().x > 640.0);
    rig.wait(6.0);
    assert_eq!(gaze(&rig).x, rig.crosshair().x);
}

#[test]
fn only_losing_a_focus_once_held_pauses() {
    let mut rig = Rig::new("play");
    rig.send(InputEvent::Focus(false));
    assert!(rig.is_running());
    rig.send(InputEvent::Focus(true));
    rig.send(InputEvent::Focus(false));
    assert!(!rig.is_running());
    rig.tap(Button::Pad(PadButton::Start));
    assert!(rig.is_running());
}

#[test]
fn a_pointer_that_wanders_over_the_menu_selects_nothing() {
    let mut rig = Rig::new("");
    rig.pad("dddA d");
    rig.send(InputEvent::Pointer(Some(Vec2::new(150.0, 400.0))));
    rig.pad("A");
    assert_eq!(rig.world().config().mode, Mode::Classic);
}

#[test]
fn a_held_stick_walks_down_the_menu() {
    let mut rig = Rig::new("");
    rig.pad("dddA");
    rig.host.input(InputEvent::Stick(Stick::Left, Vec2::Y));
    rig.wait(0.5);
    rig.send(InputEvent::Stick(Stick::Left, Vec2::ZERO));
    rig.pad("A");
    assert_eq!(rig.world().config().mode, Mode::GazePractice);
}

#[test]
fn settings_made_by_pad_take_effect_and_are_saved_but_flags_are_not() {
    let mut rig = Rig::new("--window 800x600 --quality high");
    rig.pad("uuA A dAA ddddd A B dA ll dr B dA dddA dA");
    rig.tap(Button::Pad(PadButton::North));
    rig.pad("BB");
    let saved: Settings = rig.saved();
    assert_eq!((saved.game.dwell_s, saved.game.feedback), (0.4, zr_rules::Feedback::Subtle));
    assert_eq!((saved.display.window, saved.display.quality, saved.display.battery_saver), ([1280, 720], None, true));
    assert_eq!(
        (rig.settings().display.window, rig.host.app.settings.quality(AdapterClass::Software)),
        ([800, 600], Quality::High)
    );

    rig.tap(Button::Pad(PadButton::West));
    assert_eq!(rig.world().config().options.dwell_s, 0.4);
    assert_eq!(rig.host.pacing().frames_per_s_max, 30.0);
    rig.tap(TRIGGER);
    assert_eq!(rig.shots(), 0);
    rig.tap(Button::Pad(PadButton::North));
    rig.send(InputEvent::Stick(Stick::Right, Vec2::NEG_Y));
    assert!(rig.shots() == 1 && rig.crosshair().y > 360.0);
}

#[test]
fn locked_head_sliders_move_together_and_the_preview_follows() {
    let mut rig = Rig::new("");
    rig.pad("uuA dddA dddd A dd A r");
    let mut expected = HeadPreset::U.motion(Tuning::built_in());
    expected.0[0].amplitude = 1.6;
    expected.0[2].amplitude = 1.6;
    assert_eq!(rig.host.app.backdrop.run.world.config().options.head, expected);
}

#[test]
fn a_slider_follows_a_drag() {
    let mut rig = Rig::new("");
    rig.pad("uuA dA");
    rig.send(InputEvent::Pointer(Some(Vec2::new(340.0, 140.0))));
    rig.send(InputEvent::Pressed(Button::Mouse(MouseButton::Left)));
    rig.send(InputEvent::Pointer(Some(Vec2::new(900.0, 400.0))));
    rig.send(InputEvent::Released(Button::Mouse(MouseButton::Left)));
    rig.send(InputEvent::Pointer(Some(Vec2::new(340.0, 140.0))));
    assert_eq!(rig.settings().game.dwell_s, 1.5);
}

#[test]
fn the_first_survival_run_starts_with_lessons_that_a_mouse_can_pass_in_under_a_minute() {
    let mut rig = Rig::new("");
    rig.pad("dddA A");
    while rig.world().config().mode == Mode::Tutorial {
        assert!(rig.now_s < 60.0);
        if let Some(outline) = rig.world().screen().outlines.first().cloned() {
            let middle = outline.rects[0].centre();
            rig.host.input(InputEvent::Pointer(Some(Vec2::new(middle.x, middle.y))));
            rig.host.input(if outline.noticed { InputEvent::Pressed(TRIGGER) } else { InputEvent::Released(TRIGGER) });
        }
        rig.frame();
    }
    assert_eq!(rig.world().config().mode, Mode::Survival);
    assert!(rig.saved::<Settings>().tutorial_done);
}

#[test]
fn a_death_is_scored_and_one_press_restarts_once_the_trigger_finger_has_had_time_to_stop() {
    let mut rig = Rig::new("play --seed 1");
    while rig.page().is_none() {
        rig.frame();
    }
    rig.tap(Button::Key(KeyCode::Space));
    assert_eq!(rig.page(), Some(Page::GameOver));
    assert_eq!(rig.saved::<Scores>().best(Mode::Classic)[0].score, rig.world().summary().score);
    rig.wait(1.0);
    rig.tap(Button::Key(KeyCode::Space));
    assert_eq!(rig.page(), Some(Page::GameOver));
    rig.pad("A");
    assert!(rig.is_running() && rig.world().status().health == 3);
}

#[test]
fn the_end_of_a_gaze_file_ends_the_run() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let rows: String = (0..=600).map(|row| format!("{},0.5,0.45,1\n", f64::from(row) / 60.0)).collect();
    std::fs::write(&file, format!("t_s,x,y,valid\n{rows}")).unwrap();
    let mut rig = Rig::launch("play --mode gaze-practice --seed 1", GazeChoice::File(file.path().to_owned()));
    rig.wait(10.2);
    assert!(rig.host.context.is_quitting && rig.world().summary().avoided > 0);
    assert!((rig.world().summary().seconds - 10.0).abs() < 1e-6);
}

/// A port of our own that accepts and says nothing.
fn mute_port() -> (std::net::TcpListener, String) {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    (listener, address)
}

#[test]
fn auto_plays_by_pointer_at_once_and_takes_a_tracker_that_answers() {
    let (_listener, address) = mute_port();
    let mut rig = Rig::launch("play", GazeChoice::Auto(vec![gp3_at(address)]));
    assert!(rig.is_running() && rig.host.context.gaze.describe().contains("pointer"));

    let server = SimulatedTracker::start(0, 60.0, |_| Some(ScreenFraction { x: 0.75, y: 0.5 })).unwrap();
    let mut rig = Rig::launch("play", GazeChoice::Auto(vec![gp3_at(server.address().to_string())]));
    rig.until(|rig| rig.run().gaze.is_some_and(|(gaze, _)| gaze.x.round() == 960.0));
    assert!(rig.host.context.gaze.describe().contains("the tracker at"));
}

#[test]
fn a_missing_tracker_holds_the_run_unless_gaze_is_not_needed_or_latency_is_measured() {
    let (_listener, address) = mute_port();
    for (arguments, runs) in [("play", false), ("play --mode no-gaze", true), ("play --photodiode", true)] {
        let mut rig = Rig::launch(arguments, gp3(address.clone()));
        assert_eq!((rig.is_running(), rig.gaze_loss().is_none()), (runs, runs), "{arguments}");
    }
    let mut rig = Rig::launch("play", gp3(address));
    rig.tap(Button::Key(KeyCode::Escape));
    rig.pad("ddA");
    assert!(rig.is_running() && rig.host.context.gaze.is_pointer());
}

#[test]
fn lost_eyes_hold_the_run_until_they_return_and_a_dead_tracker_is_logged() {
    let eyes = std::sync::Arc::new(std::sync::Mutex::new(None));
    let seen = eyes.clone();
    let server = SimulatedTracker::start(0, 60.0, move |_| *seen.lock().unwrap()).unwrap();
    let mut rig = Rig::launch("play", gp3(server.address().to_string()));
    rig.until(|rig| rig.gaze_loss().is_some_and(|loss| loss.title.contains("eyes")));
    *eyes.lock().unwrap() = Some(ScreenFraction { x: -0.5, y: 2.0 });
    rig.until(|rig| rig.gaze_loss().is_none());
    drop(server);
    rig.until(|rig| rig.gaze_loss().is_some_and(|loss| loss.cause.contains("Nothing answers")));
    assert!(rig.events.contains(&Happening::Tracker { state: TrackerState::Connected }));
    assert_eq!(
        rig.events.iter().rfind(|event| matches!(event, Happening::Tracker { .. })),
        Some(&Happening::Tracker { state: TrackerState::Lost })
    );
}

#[test]
fn the_photodiode_squares_follow_the_markers_gaze_and_the_frame() {
    let mut rig = Rig::new("play --photodiode");
    let levels = [639.0, 641.0, 900.0].map(|x| {
        rig.send(InputEvent::Pointer(Some(Vec2::new(x, 100.0))));
        let latch = rig.host.latch();
        assert_eq!((latch.marker_px, latch.marker_radius_px), ([x, 100.0], 0.0));
        latch.square_levels
    });
    assert_eq!(levels, [[0.0, 1.0], [1.0, 0.0], [1.0, 1.0]]);
}
