//! How runs start and end, and what is written when they do.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use zr_rules::{Ending, Event, Happening, Input, Journey, Mode, RunConfig, Summary, World};

use super::{Game, GazeInput, Run};
use crate::store::{SavedGame, Score, Scores};
use crate::ui::{MenuInput, Menus, Nav, Page, Request};

impl Game {
    pub(super) fn obey(&mut self, request: Request) {
        match request {
            Request::Start(Mode::Survival) if !self.settings.tutorial_done => {
                self.starting = Some(Mode::Tutorial);
                self.after_tutorial = Some(Mode::Survival);
            }
            Request::Start(mode) => {
                self.starting = Some(mode);
                self.after_tutorial = None;
            }
            Request::Restart => {
                self.going_on = self
                    .run
                    .as_ref()
                    .and_then(|run| saved_at_gate(&run.world))
                    .filter(|saved| saved.setup.checkpoint.is_some());
                self.starting = self.run.as_ref().map(|run| run.world.config().mode);
            }
            Request::GoOn => {
                self.starting = Some(Mode::Expedition);
                self.going_on = Some(self.saved_game);
            }
            Request::Resume => self.menus = Menus::default(),
            Request::SkipTutorial => self.leave_tutorial(),
            Request::SwitchGaze => {
                self.gaze.tracker().into_iter().for_each(|live| live.set_aside = !live.set_aside);
                self.notices.hint(self.gaze.describe(), self.now_s);
                self.menus = Menus::default();
            }
            Request::SetUp(task) => self.open_setup(task),
            Request::TrainCamera => self.teacher.train(),
            Request::ForgetCamera => self.teacher.forget(),
            Request::BeginSetUp => self.begin_setup(),
            Request::MainMenu => {
                self.stop_run();
                self.teacher.count_runs();
                self.menus = Menus::at(Page::Main);
            }
            Request::Reply(reply) => self.reply(reply),
            Request::EndPractice => self.end_practice(),
            Request::Quit => self.quitting = true,
        }
    }

    pub(super) fn start(&mut self, mode: Mode) -> Result<()> {
        self.stop_run();
        let fresh_seed = u64::from(std::time::UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros());
        let mut config = self
            .flags
            .as_ref()
            .map_or_else(|| RunConfig::new(mode, fresh_seed), |flags| flags.config(fresh_seed, None));
        config.mode = mode;
        config.options = self.run_options();
        config.gaze_delay = self.delay;
        (config.seed, config.expedition) =
            self.going_on.take().map_or((config.seed, self.expedition), |saved| (saved.seed(), saved.setup));
        if !config.options.has_standard_rules() {
            eprintln!(
                "The saved settings change the rules of this run. Settings, Game, Standard rules puts them back."
            );
        }
        self.fit_camera(&mut config);
        let folder = self.recordings.next_folder().or_else(|| self.folder_to_keep(&config));
        self.begin(Run::new(config, self.geometry, self.flags.as_ref().and_then(|flags| flags.player)), folder)
    }

    /// It is recorded if it is given a folder.
    pub(super) fn begin(&mut self, run: Run, folder: Option<PathBuf>) -> Result<()> {
        self.gaze.rewind()?;
        self.controls.roams = run.world.expedition().is_some();
        self.run = Some(run);
        self.menus = Menus::default();
        folder.map_or(Ok(()), |folder| self.start_recording(folder))
    }

    pub(super) fn stop_run(&mut self) {
        if let Some(run) = self.run.as_mut().filter(|run| !run.is_over()) {
            run.send(Input::Stop);
            run.step(&mut self.events);
            self.keep_score();
        }
        self.recordings.end(self.run.as_mut());
        self.run = None;
        self.hold = None;
    }

    pub(super) fn run_ended(&mut self) {
        self.ended_s = self.now_s;
        self.keep_score();
        match self.run.as_ref().and_then(|run| run.world.status().ending) {
            _ if self.study.is_some() => self.bout_ended(),
            _ if self.is_scripted() => self.quitting = true,
            Some(Ending::Completed) if !self.controls.roams => self.leave_tutorial(),
            _ => self.menus = Menus::at(Page::GameOver),
        }
    }

    /// Nobody need be at the keys, so the game closes with the run.
    fn is_scripted(&self) -> bool {
        self.flags.as_ref().is_some_and(|flags| {
            flags.seconds.is_some() || flags.player.is_some() || matches!(self.gaze, GazeInput::File { .. })
        })
    }

    fn leave_tutorial(&mut self) {
        self.settings.tutorial_done = true;
        self.notices.hint("That is all there is to it. Good luck!".into(), self.now_s);
        let next = self.after_tutorial.map_or(Request::MainMenu, Request::Start);
        self.obey(next);
    }

    fn keep_score(&mut self) {
        self.is_best = false;
        let Some(run) = &self.run else { return };
        let config = run.world.config();
        let summary = run.world.summary();
        let is_contest = crate::ui::SCORED_MODES.contains(&config.mode) && !config.invulnerable && !self.is_scripted();
        if is_contest && (summary.deaths > 0 || summary.noticed > 0) {
            // Another window may have added to the file since it was read.
            self.scores = self.store.load::<Scores>();
            self.is_best = self.scores.add(Score::new(summary));
            self.store.save(&self.scores);
        }
    }

    /// Writes the frame's events, and the settings once the player has left the page that changed them.
    pub fn write_files(&mut self) -> Result<()> {
        if self.settings != self.saved_settings && !self.menus.page().is_some_and(Page::edits_settings) {
            self.store.save(&self.settings);
            self.saved_settings = self.settings.clone();
        }
        let is_milestone = |event: &Event| {
            matches!(
                event.happening,
                Happening::Gate { clearing: 1.. }
                    | Happening::Died
                    | Happening::Summary(Summary { journey: Some(Journey { completed: true, .. }), .. })
            )
        };
        let played = self.run.as_ref().filter(|run| {
            !run.is_piloted() && !run.world.config().invulnerable && self.events.iter().any(is_milestone)
        });
        if let Some(saved) = played.and_then(|run| saved_at_gate(&run.world)) {
            self.saved_game = saved;
            self.store.save(&saved);
        }
        let logged = self.event_file.as_mut().map_or(Ok(()), |file| file.write(&self.events));
        // A latency measurement has a result of its own.
        let prints = self.sight.is_none();
        for event in self.events.drain(..).filter(|event| prints && matches!(event.happening, Happening::Summary(_))) {
            // A game started from an icon may have nowhere to print.
            let _ = zr_lab::write_event(&mut io::stdout(), event).and_then(|()| io::stdout().flush());
        }
        self.results.drain(..).for_each(|result| _ = writeln!(io::stdout(), "{result}"));
        self.tell_experimenter();
        let recorded = self.recordings.write(self.run.as_mut());
        logged.and(self.excuse_a_kept_run(recorded))
    }

    pub fn close(&mut self) -> Result<()> {
        self.steer_setup(MenuInput { nav: Some(Nav::Back), ..MenuInput::default() });
        self.stop_run();
        self.menus = Menus::default();
        let written = self.write_files();
        let closed = self.recordings.close();
        let written = written.and(self.excuse_a_kept_run(closed));
        let logged = self.close_study(written.is_ok());
        self.store.messages.iter().for_each(|message| eprintln!("{message}"));
        if self.gaze.dropped() > 0 {
            eprintln!(
                "{} gaze records were dropped: unreadable, never sent, or arriving during a stall.",
                self.gaze.dropped()
            );
        }
        written.and(logged)
    }
}

/// One that is won has no checkpoint.
fn saved_at_gate(world: &World) -> Option<SavedGame> {
    let mut setup = world.config().expedition;
    setup.checkpoint =
        Some(world.expedition()?.checkpoint()).filter(|_| world.status().ending != Some(Ending::Completed));
    Some(SavedGame::new(world.config().seed, setup))
}
