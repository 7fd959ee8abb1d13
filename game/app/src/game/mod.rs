//! The game as a whole: which run or menu is up, and what input does there. It has no window and reads
//! no device, so tests drive it with plain events.

mod clock;
mod controls;
mod desk;
mod event_file;
mod flow;
mod frame;
mod gaze_input;
mod gaze_source;
mod run;
mod setup;
mod tracking;
mod wishes;

use anyhow::Result;
use zr_gaze::{Clock, Degrees, Geometry};
use zr_platform::{Button, InputEvent, KeyCode, Play};
use zr_players::PlayerKind;
use zr_render::AdapterClass;
use zr_rules::{Event, Mode, RunConfig};

pub use desk::{Desk, diagonal_in};
pub use gaze_input::Hold;
pub use gaze_source::{GazeSource, check_recording};
pub use setup::{Phase, Setup, Task};

use self::controls::Controls;
use self::event_file::EventFile;
use self::gaze_input::GazeInput;
use self::run::Run;
use crate::cli::{PictureArgs, RunArgs, WindowArgs};
use crate::store::{Action, Scores, Settings, Store};
use crate::ui::{Menus, Notices, Page, Ui};

/// What the command line asked for.
pub struct Launch {
    pub window: WindowArgs,
    /// Absent to open the menu.
    pub run: Option<RunArgs>,
    pub photodiode: bool,
}

pub struct Game {
    now_s: f64,
    pub desk: Desk,
    geometry: Geometry,
    /// The flags of `play`, which hold for every run until the game closes.
    flags: Option<RunArgs>,
    /// They stand before the settings, and are never saved.
    overrides: PictureArgs,
    monitor_flag: Option<u32>,
    /// `--window` asks for a window even if full screen is saved.
    windowed_by_flag: bool,
    photodiode: Option<bool>,
    adapter: (AdapterClass, String),

    store: Store,
    settings: Settings,
    saved_settings: Settings,
    scores: Scores,
    event_file: Option<EventFile>,

    gaze: GazeInput,
    tracked_monitor: Option<usize>,
    /// The last validation's error, and the pixels in a degree then. It belongs to this sitting, so it is not saved.
    accuracy: Option<(Degrees, f32)>,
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
        let gaze = GazeInput::open(source, clock)?;
        let event_file = launch.window.events.map(|path| EventFile::create(&path, &launch.window.gaze)).transpose()?;
        let (settings, geometry) = (store.load::<Settings>(), Geometry::default());
        let mut show = RunConfig::new(Mode::Classic, 3);
        show.invulnerable = true;
        Ok(Self {
            now_s: 0.0,
            geometry,
            desk: Desk::default(),
            overrides: launch.window.picture,
            monitor_flag: launch.window.monitor,
            windowed_by_flag: launch.window.picture.window.is_some(),
            tracked_monitor: None,
            accuracy: None,
            calibrations: 0,
            setup: None,
            results: Vec::new(),
            photodiode: launch.photodiode.then_some(false),
            adapter: (AdapterClass::Software, String::new()),
            saved_settings: settings.clone(),
            settings,
            scores: store.load(),
            store,
            event_file,
            gaze,
            controls: Controls::default(),
            focus: None,
            starting: launch.run.as_ref().map(|run| run.mode),
            after_tutorial: None,
            run: None,
            backdrop: Run::new(show, geometry, Some(PlayerKind::Expert)),
            hold: None,
            is_best: false,
            quitting: false,
            ui: Ui::new(),
            menus: if launch.run.is_some() { Menus::default() } else { Menus::at(Page::Main) },
            flags: launch.run,
            notices: Notices::default(),
            events: Vec::new(),
            sounds: Vec::new(),
        })
    }

    pub fn input(&mut self, event: InputEvent) {
        self.controls.note(event, self.now_s);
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
            Some(run) if !run.is_piloted() && self.hold.is_none() => {
                self.controls.play(event, &self.settings, self.gaze.is_pointer(), &mut |input| run.send(input));
            }
            _ => {}
        }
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
