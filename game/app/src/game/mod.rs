//! The game as a whole: which run or menu is up, and what input does there. It has no window and reads
//! no device, so tests drive it with plain events.

mod cameras;
mod clock;
mod controls;
mod desk;
mod event_file;
mod flow;
mod frame;
mod gaze_input;
mod gaze_source;
mod instruments;
mod interface;
mod latch;
mod recording;
mod run;
mod setup;
mod study;
mod teacher;
mod timing;
mod tracking;
mod wishes;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use strum::VariantArray;
use zr_gaze::{Clock, Degrees, Delay, Geometry, ScreenFraction};
use zr_lab::recording::CalibrationQuality;
use zr_platform::{Button, InputEvent, KeyCode, Play};
use zr_players::PlayerKind;
use zr_rules::{Event, Mode, RunConfig};

pub use controls::Controls;
pub use desk::{Desk, diagonal_in};
pub use gaze_input::Hold;
pub use gaze_source::{GazeSource, check_recording};
pub use instruments::WARM_UP_S;
pub use latch::Photodiode;
pub use setup::{Phase, Setup, Task};
pub use study::Studying;
pub use teacher::Teacher;
pub use timing::Granted;

use self::event_file::EventFile;
use self::gaze_input::GazeInput;
use self::instruments::Instruments;
use self::recording::Recordings;
use self::run::Run;
use crate::cli::{PictureArgs, RunArgs, TimingArgs, WindowArgs};
use crate::store::{Action, SavedGame, Scores, Settings, Store};
use crate::ui::{Menus, Notices, Page, Ui};

const OVERLAY_KEY: Button = Button::Key(KeyCode::F3);

/// What the command line asked for.
pub struct Launch {
    pub window: WindowArgs,
    /// Absent to open the menu.
    pub run: Option<RunArgs>,
    pub photodiode: Option<Photodiode>,
    /// Present to measure latency.
    pub sight: Option<Sight>,
    pub record: Option<PathBuf>,
    pub study: Option<Studying>,
}

impl Launch {
    pub fn menu(window: WindowArgs) -> Self {
        Self { window, run: None, photodiode: None, sight: None, record: None, study: None }
    }

    pub fn play(run: RunArgs, window: WindowArgs, photodiode: bool, flash_on_loss: bool) -> Self {
        let photodiode = flash_on_loss.then_some(Photodiode::LostEyes).or(photodiode.then_some(Photodiode::RightHalf));
        Self { run: Some(run), photodiode, ..Self::menu(window) }
    }
}

/// The nearest thing that awaits notice, for simulated eyes to look at.
pub type Sight = Arc<Mutex<Option<ScreenFraction>>>;

pub struct Game {
    clock: Clock,
    /// When the frame started.
    now_s: f64,
    /// When there was last input, or play.
    stirred_s: f64,
    pub desk: Desk,
    geometry: Geometry,
    /// The flags of `play`, which hold for every run until the game closes.
    flags: Option<RunArgs>,
    /// They stand before the settings, and are never saved.
    overrides: PictureArgs,
    monitor_flag: Option<u32>,
    camera_flag: Option<zr_rules::expedition::CameraKind>,
    /// `--window` asks for a window even if full screen is saved.
    windowed_by_flag: bool,
    timing_flags: TimingArgs,
    delay: Delay,
    /// With the second square's state.
    photodiode: Option<(Photodiode, bool)>,
    sight: Option<Sight>,
    granted: Option<Granted>,
    instruments: Instruments,

    store: Store,
    settings: Settings,
    saved_settings: Settings,
    scores: Scores,
    saved_game: SavedGame,
    /// For the next new expedition.
    expedition: zr_rules::expedition::Setup,
    /// The mode that is `starting` goes on from there.
    going_on: Option<SavedGame>,
    event_file: Option<EventFile>,
    recordings: Recordings,
    teacher: Teacher,
    study: Option<Studying>,

    gaze: GazeInput,
    tracked_monitor: Option<usize>,
    /// The last validation's error, and the pixels in a degree then. It belongs to this sitting, so it is not saved.
    accuracy: Option<(Degrees, f32)>,
    calibration: Option<CalibrationQuality>,
    calibrations: u32,
    setup: Option<Setup>,
    controls: Controls,
    /// Unknown until it has been held once.
    focus: Option<bool>,

    /// A mode to start with the next frame, when the window's size is known.
    starting: Option<Mode>,
    /// The mode that the player chose before being shown the tutorial.
    after_tutorial: Option<Mode>,
    run: Option<Run>,
    /// A simulated player's run, shown behind the menus.
    backdrop: Run,
    hold: Option<Hold>,
    is_best: bool,
    /// When a run last came to its end.
    ended_s: f64,
    quitting: bool,

    ui: Ui,
    menus: Menus,
    notices: Notices,
    events: Vec<Event>,
    /// Of set-up, for standard output.
    results: Vec<serde_json::Value>,
    sounds: Vec<Play>,
}

impl Game {
    pub fn new(launch: Launch, mut store: Store, clock: Clock) -> Result<Self> {
        let piloted = launch.run.as_ref().is_some_and(|run| run.player.is_some());
        if piloted && !matches!(launch.window.gaze, GazeSource::Auto(_)) {
            eprintln!("A simulated player has eyes of its own, so --gaze is not used.");
        }
        let source = if piloted { &GazeSource::Pointer } else { &launch.window.gaze };
        let delay = launch.window.delay();
        let gaze = GazeInput::open(
            source,
            Some(delay).filter(|_| !launch.study.as_ref().is_some_and(Studying::adds_delay)),
            clock,
        )?;
        let recordings = Recordings::into_folder(launch.record)?;
        let mut instruments = Instruments::default();
        instruments.measurements = launch.sight.as_ref().map(|_| Default::default());
        let event_file = launch.window.events.map(|path| EventFile::create(&path, &launch.window.gaze)).transpose()?;
        let settings = launch.study.as_ref().map_or_else(|| Ok(store.load()), Studying::settings)?;
        let geometry = Geometry::default();
        let mut show = RunConfig::new(Mode::Classic, 3);
        show.invulnerable = true;
        Ok(Self {
            clock,
            now_s: 0.0,
            stirred_s: 0.0,
            geometry,
            desk: Desk {
                viewing: launch.study.as_ref().map(|study| study.viewing).unwrap_or_default(),
                ..Desk::default()
            },
            overrides: launch.window.picture,
            monitor_flag: launch.window.monitor,
            windowed_by_flag: launch.window.picture.window.is_some(),
            tracked_monitor: None,
            accuracy: None,
            calibration: None,
            calibrations: 0,
            setup: None,
            results: Vec::new(),
            timing_flags: launch.window.timing,
            delay,
            photodiode: launch.photodiode.map(|photodiode| (photodiode, false)),
            sight: launch.sight,
            granted: None,
            instruments,
            saved_settings: settings.clone(),
            settings,
            scores: store.load(),
            saved_game: store.load(),
            expedition: launch.run.as_ref().map(|run| run.expedition.setup()).unwrap_or_default(),
            going_on: None,
            camera_flag: launch.run.as_ref().and_then(|run| run.expedition.camera()),
            teacher: Teacher::open(store.folder()),
            store,
            event_file,
            recordings,
            gaze,
            controls: Controls::default(),
            focus: None,
            starting: launch.run.as_ref().map(|run| run.mode),
            after_tutorial: None,
            run: None,
            backdrop: Run::new(show, geometry, Some(PlayerKind::Expert)),
            hold: None,
            is_best: false,
            ended_s: 0.0,
            quitting: false,
            ui: Ui::new(),
            menus: if launch.run.is_some() { Menus::default() } else { Menus::at(Page::Main) },
            flags: launch.run,
            study: launch.study,
            notices: Notices::default(),
            events: Vec::new(),
            sounds: Vec::new(),
        })
    }

    pub fn input(&mut self, event: InputEvent) {
        // The experimenter's clicks take the focus, and must not disturb the participant.
        if event == InputEvent::Focus(false) && self.study.as_ref().is_some_and(Studying::is_watched_over) {
            self.focus = None;
        }
        self.controls.note(event, self.now_s);
        self.stirred_s = self.now_s;
        let is_bound = |button| {
            Action::VARIANTS.iter().any(|&action| self.settings.controls.bindings.of(action).contains(&button))
        };
        self.settings.timing.overlay ^= self.is_playing()
            && self.study.is_none()
            && event == InputEvent::Pressed(OVERLAY_KEY)
            && !is_bound(OVERLAY_KEY);
        let pauses = match event {
            // With no window manager a window never has the focus, and must play all the same.
            InputEvent::Focus(false) if self.focus.is_none() => false,
            InputEvent::Focus(focused) => self.focus.replace(focused) == Some(true) && !focused,
            InputEvent::Pressed(Button::Key(KeyCode::Escape)) | InputEvent::PadDisconnected => true,
            InputEvent::Pressed(button) => self.settings.controls.bindings.of(Action::Pause).contains(&button),
            _ => false,
        };
        if pauses && event == InputEvent::Focus(false) {
            self.interrupt_setup();
        }
        let is_playing = self.menus.page().is_none();
        match &mut self.run {
            _ if !is_playing => self.controls.queue_for_menu(event),
            Some(run) if pauses && !run.is_over() => self.menus = Menus::at(Page::Pause),
            Some(run) if run.takes_controls() && self.hold.is_none() => {
                self.controls.play(event, &self.settings, self.gaze.is_pointer(), &mut |input| run.send(input));
            }
            _ => {}
        }
    }

    /// On the screen and on standard error.
    pub fn warn(&mut self, message: String) {
        eprintln!("{message}");
        self.notices.warn(message, self.now_s);
    }

    pub fn hint(&mut self, message: String) {
        eprintln!("{message}");
        self.notices.hint(message, self.now_s);
    }

    pub fn take_sounds(&mut self) -> impl Iterator<Item = Play> {
        self.sounds.drain(..)
    }

    pub fn wants_to_quit(&self) -> bool {
        self.quitting
    }
}

#[cfg(test)]
mod tests;
