//! The current run and the next, and all that is written about them: events, scores, saves and recordings.

use std::path::PathBuf;

use anyhow::Result;
use zr_rules::expedition::Edition;
use zr_rules::{Ending, Event, Happening, Input, Journey, Mode, RunConfig, Summary, World};
use zr_runtime::{Context, GazeInput};

use super::audio::Audio;
use super::event_log::EventLog;
use super::launch::Launch;
use super::profile::Profile;
use super::recordings::Recordings;
use crate::controls::Controls;
use crate::screens::{RunInputs, RunScreen, TrackerAccuracy};
use crate::settings::LayeredSettings;
use crate::store::{NightKind, SavedGame};
use crate::ui::SCORED_MODES;

pub struct Runs {
    pub current: Option<RunScreen>,
    /// It starts with the next frame, when the window's size is known.
    pub next: Option<NextRun>,
    /// The mode that the player chose before being shown the tutorial.
    pub after_tutorial: Option<Mode>,
    /// Nobody need be at the keys, so the game closes with the run.
    pub is_scripted: bool,
    pub recordings: Recordings,
    pub log: EventLog,
    pub profile: Profile,
    /// A study or `--record` asked for them, so a fault in one ends the game.
    recordings_are_needed: bool,
    warnings: Vec<String>,
}

pub struct NextRun {
    pub mode: Mode,
    /// The expedition that it goes on with.
    pub saved: Option<SavedGame>,
    /// Which night it is, if its mode is night.
    pub night: NightKind,
}

impl NextRun {
    pub fn new(mode: Mode) -> Self {
        Self { mode, saved: None, night: NightKind::Usual }
    }
}

impl Runs {
    pub fn open(launch: &Launch, profile: Profile) -> Result<Self> {
        let window = &launch.window;
        // A latency measurement has a result of its own to print.
        let prints_summaries = launch.gaze_target.is_none();
        Ok(Self {
            current: None,
            next: launch.run.as_ref().map(|flags| NextRun::new(flags.mode)),
            after_tutorial: None,
            is_scripted: launch.is_scripted(),
            recordings: Recordings::into_folder(launch.record.clone())?,
            log: EventLog::open(window, prints_summaries)?,
            profile,
            recordings_are_needed: launch.study.is_some() || launch.record.is_some(),
            warnings: Vec::new(),
        })
    }

    fn world(&self) -> Option<&World> {
        self.current.as_ref().map(|screen| &screen.run.world)
    }

    /// Whether a run is up and not over, paused or not.
    pub fn is_in_play(&self) -> bool {
        self.current.as_ref().is_some_and(|screen| !screen.run.is_over())
    }

    pub fn is_tutorial(&self) -> bool {
        self.world().is_some_and(|world| world.config().switches().lessons)
    }

    /// The current mode comes next. An expedition goes on from its last gate.
    pub fn restart(&mut self) {
        self.next = self.world().map(|world| NextRun {
            mode: world.config().mode,
            saved: saved_at_gate(world).filter(|saved| saved.setup.checkpoint.is_some()),
            night: self.current.as_ref().and_then(|screen| screen.night).unwrap_or_default(),
        });
    }

    /// A recording names its source, and an expedition's camera may need a tracker, so those wait until it is known
    /// whether there is one.
    pub fn take_next(&mut self, gaze: &GazeInput) -> Option<NextRun> {
        let needs_source = self.recordings.are_wanted() || self.next.as_ref()?.mode == Mode::Expedition;
        if needs_source && gaze.is_undecided() { None } else { self.next.take() }
    }

    /// Gives a night the player's rewards, or the day's seed. Returns its kind, if it is a night that counts.
    pub fn prepare_night(&self, kind: NightKind, config: &mut RunConfig) -> Option<NightKind> {
        if config.mode != Mode::Night || config.invulnerable || self.is_scripted {
            return None;
        }
        config.night = self.profile.nights.setup(kind);
        if let NightKind::Daily { date } = kind {
            config.seed = date.into();
        }
        Some(kind)
    }

    /// It is recorded if it is given a folder.
    pub fn begin(
        &mut self,
        screen: RunScreen,
        folder: Option<PathBuf>,
        settings: &LayeredSettings,
        accuracy: &TrackerAccuracy,
        context: &mut Context,
    ) -> Result<()> {
        context.gaze.rewind()?;
        let world = &self.current.insert(screen).run.world;
        match folder {
            Some(folder) => self.recordings.start(folder, world, settings, accuracy.quality, context),
            None => Ok(()),
        }
    }

    /// Returns the run's ending in the frame in which it comes.
    pub fn step(
        &mut self,
        inputs: &RunInputs,
        controls: &mut Controls,
        audio: &mut Audio,
        context: &mut Context,
    ) -> Result<Option<Ending>> {
        let Some(screen) = &mut self.current else { return Ok(None) };
        screen.gather_input(inputs, controls, context)?;
        let first = self.log.events.len();
        screen.run.step(&mut self.log.events, self.recordings.batch());

        let events = &self.log.events[first..];
        for event in events {
            zr_profiling::message!("{:?}", event.happening);
        }
        audio.listen(events, &screen.run);
        for &(kind, id, sample) in &screen.run.feedback {
            context.latency.note_feedback(kind, id, sample);
        }
        let ending = screen.take_ending(context.now_s);
        if ending.is_some() {
            self.keep_score();
        }
        Ok(ending)
    }

    /// Ends the current run if it is not over, and takes it away.
    pub fn stop(&mut self) {
        if let Some(screen) = self.current.as_mut().filter(|screen| !screen.run.is_over()) {
            screen.run.send(Input::Stop);
            screen.run.step(&mut self.log.events, self.recordings.batch());
            self.keep_score();
        }
        self.recordings.end();
        self.current = None;
    }

    fn keep_score(&mut self) {
        let Some(screen) = &mut self.current else { return };
        let config = screen.run.world.config();
        let mut summary = screen.run.world.summary();
        // An earlier edition is another game, so its scores are starred.
        summary.standard_rules &= config.mode != Mode::Expedition || config.expedition.edition == Edition::LATEST;
        let is_contest = SCORED_MODES.contains(&config.mode) && !config.invulnerable && !self.is_scripted;
        let has_been_played = summary.deaths > 0 || summary.noticed > 0;
        screen.is_best = is_contest && has_been_played && self.profile.add_score(summary);
        let night = screen.night.filter(|_| has_been_played);
        screen.night_result = night.map(|kind| self.profile.add_night(kind, &screen.run.world));
    }

    /// Writes the frame's events and its recording, and saves an expedition that has reached a gate or its end.
    pub fn write(&mut self, context: &Context) -> Result<()> {
        if let Some(RunScreen { run, .. }) = &self.current
            && !run.is_simulated()
            && !run.world.config().invulnerable
            && self.log.events.iter().any(is_save_point)
            && let Some(saved) = saved_at_gate(&run.world)
        {
            self.profile.save_game(saved);
        }
        let logged = self.log.write(context);
        self.recordings.add_frame(context);
        if !self.is_in_play() {
            self.recordings.end();
        }
        let recorded = self.recordings.check();
        logged.and(self.warn_if_optional(recorded))
    }

    /// Writes what is left, and waits until every recording is on the disk.
    pub fn close(&mut self, context: &Context) -> Result<()> {
        let written = self.write(context);
        self.log.close(context);
        let closed = self.recordings.close();
        written.and(self.warn_if_optional(closed))
    }

    /// A recording that was only kept for the camera is not worth the player's run.
    fn warn_if_optional(&mut self, recorded: Result<()>) -> Result<()> {
        match recorded {
            Err(error) if !self.recordings_are_needed => {
                self.recordings.give_up();
                self.warnings.push(format!("The rest of this run is not kept for your camera. {error}"));
                Ok(())
            }
            recorded => recorded,
        }
    }

    /// What went wrong with the files, for the player.
    pub fn take_messages(&mut self) -> Vec<String> {
        let mut messages = self.profile.take_messages();
        messages.append(&mut self.warnings);
        messages
    }
}

fn is_save_point(event: &Event) -> bool {
    matches!(
        event.happening,
        Happening::Gate { clearing: 1.. }
            | Happening::Died
            | Happening::Summary(Summary { journey: Some(Journey { completed: true, .. }), .. })
    )
}

/// `None` for any run but an expedition. One that is won has no checkpoint.
fn saved_at_gate(world: &World) -> Option<SavedGame> {
    let checkpoint = world.expedition()?.checkpoint();
    let mut setup = world.config().expedition;
    setup.checkpoint = (world.status().ending != Some(Ending::Completed)).then_some(checkpoint);
    Some(SavedGame::new(world.config().seed, setup))
}
