//! The game as an application of the runtime: which screens are up, and what their requests do. It has no window and
//! reads no device, so tests drive it with plain events.

mod audio;
mod cameras;
mod event_log;
mod face_models;
mod frame_config;
mod hands_free;
mod interface;
mod launch;
mod lessons;
mod markers;
mod overlay;
mod probe;
mod profile;
mod recordings;
mod runs;
mod webcam;

use anyhow::{Result, ensure};
use zr_gaze::{Problem, WindowPx};
use zr_platform::{Button, InputEvent, KeyCode};
use zr_render::{AdapterClass, Content, Detail, DrawList, UiFrame};
use zr_rules::night::Mission;
use zr_rules::{Ending, Input, Mode};
use zr_runtime::{Activity, Application, Config, Context, Desktop, Host, Notice};
use zr_shaders::Latch;
use zr_webcam::Advice;

pub use self::launch::Launch;
pub use self::probe::GazeTarget;

use self::audio::Audio;
use self::frame_config::OnScreen;
use self::hands_free::HandsFree;
use self::interface::Interface;
use self::lessons::Lessons;
use self::probe::LatencyProbe;
use self::profile::Profile;
use self::runs::{NextRun, Runs};
use self::webcam::WebcamControl;
use crate::controls::Controls;
use crate::scene::{self, Quality};
use crate::screens::{
    Backdrop, CameraTrainer, RunInputs, RunScreen, Screen, ScreenInputs, ScreenStack, SetupResult, SetupScreen,
    StudyInputs, StudyRequest, StudyScreen, TrackerAccuracy,
};
use crate::settings::LayeredSettings;
use crate::sound::Conductor;
use crate::store::{Action, Store};
use crate::ui::{MenuView, Menus, Page, Request, Task, WebcamRequest, pages};

const OVERLAY_KEY: Button = Button::Key(KeyCode::F3);

pub struct Game {
    pub settings: LayeredSettings,
    controls: Controls,
    hands_free: HandsFree,
    accuracy: TrackerAccuracy,
    webcam: WebcamControl,
    lessons: Lessons,

    screens: ScreenStack,
    runs: Runs,
    backdrop: Backdrop,
    study: Option<StudyScreen>,
    trainer: CameraTrainer,

    interface: Interface,
    audio: Audio,
    probe: Option<LatencyProbe>,
}

/// Plays in a window, and gives the game back once that has closed. It connects to the desktop unless given one.
pub fn play(desktop: Option<Desktop>, launch: Launch) -> Result<Host<Game>> {
    let shaders = launch.open_shaders()?;
    let desktop = desktop.map_or_else(crate::window::desktop, Ok)?;
    let store = if launch.study.is_some() { Store::new(None) } else { Store::of_user() };
    let mut host = Game::launch(launch, store)?;
    host.app.audio.open_speaker();
    desktop.run(&mut host, shaders)?;
    Ok(host)
}

impl Game {
    fn launch(launch: Launch, store: Store) -> Result<Host<Self>> {
        let mut profile = Profile::open(store);
        let settings = launch.settings(profile.saved_settings())?;
        let mut webcam = WebcamControl::new(&launch, &profile);
        let context =
            launch.open_context(settings.effective(), |named| webcam.adopt(named, &settings, &mut profile))?;
        let runs = Runs::open(&launch, profile)?;
        let mut screens = ScreenStack::default();
        if launch.run.is_none() {
            screens.show_page(Page::Main);
        }
        let game = Self {
            settings,
            trainer: CameraTrainer::open(runs.profile.folder()),
            controls: Controls::default(),
            hands_free: HandsFree::default(),
            accuracy: TrackerAccuracy::default(),
            webcam,
            lessons: Lessons::default(),
            screens,
            runs,
            backdrop: Backdrop::default(),
            interface: Interface::new(launch.language()),
            study: launch.study.map(|(study, _)| study),
            audio: Audio::default(),
            probe: launch.gaze_target.map(LatencyProbe::new),
        };
        Ok(Host::new(game, context))
    }

    fn on_screen(&self) -> OnScreen<'_> {
        OnScreen { screens: &self.screens, run: self.runs.current.as_ref(), focus: self.controls.devices.focus }
    }

    /// Does what a page has asked for.
    fn carry_out(&mut self, request: Request, context: &mut Context) {
        match request {
            Request::Start(Mode::Survival) if !self.settings.base().tutorial_done => {
                self.runs.next = Some(NextRun::new(Mode::Tutorial));
                self.runs.after_tutorial = Some(Mode::Survival);
            }
            Request::Start(mode) => {
                self.runs.next = Some(NextRun::new(mode));
                self.runs.after_tutorial = None;
            }
            Request::StartNight(night) => self.runs.next = Some(NextRun { night, ..NextRun::new(Mode::Night) }),
            Request::Restart => self.runs.restart(),
            Request::ContinueExpedition => {
                self.runs.next =
                    Some(NextRun { saved: Some(self.runs.profile.saved_game), ..NextRun::new(Mode::Expedition) });
            }
            Request::Resume => self.screens.clear(),
            Request::LeaveTutorial => {
                self.settings.change_base(|settings| settings.tutorial_done = true);
                self.interface.notices.hint("That is all there is to it. Good luck!".into(), context.now_s);
                self.carry_out(self.runs.after_tutorial.map_or(Request::MainMenu, Request::Start), context);
            }
            Request::SwitchGaze => {
                if let Some(live) = context.gaze.connected_mut() {
                    live.is_set_aside = !live.is_set_aside;
                }
                self.interface.notices.hint(context.gaze.describe(), context.now_s);
                self.screens.clear();
            }
            Request::SwitchCamera(camera) => {
                let mut settings = self.settings.effective().clone();
                settings.camera.kind = camera;
                self.settings.take_edits(settings);
                if let Some(screen) = &mut self.runs.current {
                    screen.run.send(Input::Camera(camera));
                }
            }
            Request::RepeatSetup(task) => {
                self.carry_out(Request::OpenSetup(task), context);
                if pages::fills_monitor(&context.geometry) {
                    self.carry_out(Request::BeginSetup, context);
                }
            }
            Request::ChooseDevice(device) => {
                if let Err(error) = context.gaze.choose_device(device) {
                    self.interface.warn(format!("{error:#}"), context.now_s);
                }
            }
            Request::OpenSetup(task) => {
                let mut setup = SetupScreen::open(task, context);
                setup.offers_eyes = self.study.as_ref().is_none_or(StudyScreen::lets_eye_be_chosen);
                self.screens.push(Screen::Setup(Box::new(setup)));
            }
            Request::UseEye(eye) => {
                self.settings.change_base(|settings| settings.gaze.eye = eye);
                if let Some(setup) = self.screens.setup_mut() {
                    setup.validate(context.now_s);
                }
            }
            Request::BeginSetup => {
                let Some(setup) = self.screens.setup_mut() else { return };
                setup.begin(context);
                if matches!(setup.progress.task, Task::Calibrate { .. }) {
                    self.accuracy.begin_calibration();
                }
            }
            Request::CalibrateInstead => {
                let Some(setup) = self.screens.setup_mut() else { return };
                setup.progress.task = Task::Calibrate { nine_points: true };
                self.carry_out(Request::BeginSetup, context);
            }
            Request::Webcam(request) => self.carry_out_for_webcam(request, context),
            Request::TrainCamera => self.trainer.train(),
            Request::DeleteCamera => self.trainer.delete_all(),
            Request::Reply(reply) => {
                if let Some(study) = &mut self.study {
                    study.reply(reply);
                }
            }
            Request::EndPractice => {
                self.report_run_to_study(context);
                self.runs.stop();
                self.show_prompt(context);
            }
            Request::MainMenu => {
                self.runs.stop();
                self.trainer.count_runs();
                self.screens.show_page(Page::Main);
            }
            Request::Quit => context.is_quitting = true,
        }
    }

    fn carry_out_for_webcam(&mut self, request: WebcamRequest, context: &mut Context) {
        match self.webcam.carry_out(request, &mut self.settings, &mut self.runs.profile, &mut context.gaze) {
            Ok(true) => self.accuracy.begin_calibration(),
            Ok(false) => {}
            Err(error) => self.interface.warn(format!("{error:#}"), context.now_s),
        }
        // A page whose rows have changed is opened afresh, so that the selection is on its first.
        if matches!(request, WebcamRequest::Allow | WebcamRequest::Decline | WebcamRequest::Forget) {
            self.screens.go_back();
        }
        if matches!(request, WebcamRequest::Allow | WebcamRequest::Forget) {
            self.screens.open_page(Page::Webcam);
        }
        if request == WebcamRequest::Forget {
            self.interface.notices.hint("The webcam's calibration is wiped.".into(), context.now_s);
        }
    }

    /// Does what the study has asked for.
    fn carry_out_for_study(&mut self, request: StudyRequest, context: &mut Context) -> Result<()> {
        match request {
            StudyRequest::StopRun => self.runs.stop(),
            StudyRequest::ShowPrompt => self.show_prompt(context),
            StudyRequest::ShowPause => self.screens.show_page(Page::Pause),
            StudyRequest::Prepare(condition, calibration) => {
                self.settings.change_base(|settings| *settings = *condition);
                self.accuracy.follow_eye(self.settings.effective().gaze.eye);
                self.accuracy.restore(calibration, &context.geometry);
            }
            StudyRequest::Play { config, is_watched, folder } => {
                let mut screen = RunScreen::new(*config, context.geometry, None);
                screen.is_watched = is_watched;
                screen.run.scene.hides_gun = is_watched;
                self.screens.clear();
                self.runs.begin(screen, Some(folder), &self.settings, &self.accuracy, context)?;
            }
        }
        Ok(())
    }

    fn show_prompt(&mut self, context: &mut Context) {
        self.interrupt_setup(context);
        self.screens.replace(Screen::Study);
        if let Some(study) = &mut self.study {
            study.reset_selection();
        }
    }

    fn interrupt_setup(&mut self, context: &mut Context) {
        if let Some(setup) = self.screens.setup_mut() {
            setup.interrupt(context);
        }
    }

    /// Lets the set-up screen act, if it is up, and keeps what it has measured.
    fn with_setup(
        &mut self,
        context: &mut Context,
        act: impl for<'a> FnOnce(&'a mut SetupScreen, &LayeredSettings, &mut Context) -> Option<SetupResult<'a>>,
    ) {
        let Some(mut result) = self.screens.setup_mut().and_then(|setup| act(setup, &self.settings, context)) else {
            return;
        };
        if let Some(report) = result.validation {
            self.accuracy.take_validation(report, &context.geometry);
            if result.progress.is_webcam && matches!(result.progress.task, Task::Calibrate { .. }) {
                self.webcam.save_calibration(&mut self.runs.profile);
            }
            self.lessons.after_validation(result.began_s, context);
        }
        result.json["eye"] = serde_json::json!(self.settings.effective().gaze.eye);
        result.json["assumed"] = serde_json::json!(self.settings.assumed(&context.monitors));
        self.runs.log.results.push(result.json);
    }

    /// No monitor knows how far away the player sits, so that is asked once for each.
    fn ask_about_a_new_monitor(&mut self, context: &Context) {
        let has_tracker = context.gaze.is_streaming() && !context.gaze.is_webcam();
        let can_ask = has_tracker && self.screens.page() == Some(Page::Main) && self.study.is_none();
        let layout = &context.monitors;
        let Some(key) = layout.gaze_monitor_key().filter(|_| can_ask) else { return };
        if self.settings.base().gaze.monitors.contains_key(key) {
            return;
        }
        // What was saved for its slot is taken to be this monitor's.
        let saved = self.settings.base().gaze.viewing(layout);
        self.settings.change_base(|settings| settings.gaze.set_viewing(layout, saved.unwrap_or_default()));
        if saved.is_none() {
            self.screens.open_page(Page::Tracker);
            self.interface
                .notices
                .hint("A tracker! Check the screen's size and your distance from it.".into(), context.now_s);
        }
    }

    /// A waiting run and the pages of the tracker and the webcam say it themselves.
    fn show_problem(&mut self, problem: &Problem, context: &Context) {
        let is_unsaid = self.screens.page().is_some_and(|page| !matches!(page, Page::Tracker | Page::Webcam));
        if !context.gaze.has_webcam() && is_unsaid && problem.choices.is_empty() {
            self.interface.notices.warn(problem.cause.to_string(), context.now_s);
        }
        // No run waits for this one.
        if problem.cause == Advice::SecondFace.text() && self.on_screen().is_playing() && self.study.is_none() {
            self.interface.notices.hint(problem.cause.to_string(), context.now_s);
        }
    }

    /// A source that has found devices and uses none needs the user. With nobody at the keys, the game gives up.
    fn answer_refusal(&mut self, problem: &Problem) -> Result<()> {
        ensure!(!self.runs.is_scripted, "there is no gaze that the run can use");
        let can_choose = !problem.choices.is_empty() && self.study.is_none();
        if can_choose && self.screens.page() != Some(Page::Tracker) {
            self.screens.open_page(Page::Tracker);
        }
        Ok(())
    }

    fn update_study(&mut self, context: &mut Context) -> Result<()> {
        let Some(study) = &mut self.study else { return Ok(()) };
        let inputs = StudyInputs {
            setup: self.screens.setup().map(|setup| &setup.progress),
            calibration: self.accuracy.quality,
            is_in_play: self.runs.is_in_play(),
            recordings_are_safe: self.runs.recordings.are_safe(),
            is_in_view: matches!(self.screens.top(), Some(Screen::Study)) && !self.controls.devices.has_lost_focus(),
        };
        let requests = study.update(&inputs, context)?;
        self.runs.log.steps.extend(study.take_marker());
        self.webcam.follow_study(study.prompt());
        requests.into_iter().try_for_each(|request| self.carry_out_for_study(request, context))
    }

    /// While the window is hidden there are no frames, but the experimenter's commands and notes still count.
    fn obey_experimenter(&mut self, context: &mut Context) -> Result<()> {
        let Some(study) = &mut self.study else { return Ok(()) };
        let requests = study.take_next_command(self.runs.is_in_play(), &mut context.gaze);
        requests.into_iter().try_for_each(|request| self.carry_out_for_study(request, context))
    }

    fn start_next_run(&mut self, context: &mut Context) -> Result<()> {
        let Some(NextRun { mode, saved, night }) = self.runs.take_next(&context.gaze) else { return Ok(()) };
        self.runs.stop();
        let mut config = self.settings.run_config(mode, saved, self.trainer.status.model.clone());
        let night = self.runs.prepare_night(night, &mut config);
        if !config.options.has_standard_rules() {
            eprintln!(
                "The saved settings change the rules of this run. Settings, Game, Standard rules puts them back."
            );
        }
        let mut warnings = cameras::warnings(&config, &self.trainer.status, &self.settings, &context.gaze);
        let mut folder = self.runs.recordings.next_folder();
        if folder.is_none() && cameras::keeps_for_training(&config, &self.settings, &context.gaze) {
            match self.trainer.folder_for_a_run() {
                Ok(kept) => folder = Some(kept),
                Err(error) => warnings.push(format!("This run cannot be kept for your camera: {error}.")),
            }
        }
        for warning in warnings {
            self.interface.warn(warning, context.now_s);
        }
        self.screens.clear();
        let mut screen = RunScreen::new(config, context.geometry, self.settings.player());
        screen.night = night;
        if night.is_some() {
            screen.run.hud.night.missions = Mission::open(self.runs.profile.nights.missions).collect();
        }
        self.runs.begin(screen, folder, &self.settings, &self.accuracy, context)?;
        // A refusal is announced once, and that may have been before this run.
        let refusal = context.gaze.in_use().and_then(|live| live.problem()).filter(|problem| problem.is_refusal);
        refusal.map_or(Ok(()), |problem| self.answer_refusal(problem))
    }

    fn step_run(&mut self, context: &mut Context) -> Result<()> {
        let inputs = RunInputs {
            settings: &self.settings,
            accuracy: &self.accuracy,
            is_covered: !self.screens.is_empty(),
            goes_on_without_eyes: self.runs.is_scripted && context.gaze.is_webcam(),
            rate_after_end: self.backdrop.time_rate(context.now_s),
        };
        let ending = self.runs.step(&inputs, &mut self.controls, &mut self.audio, context)?;
        if let Some(screen) = &self.runs.current {
            self.lessons.after_shots(&self.runs.log.events, &screen.run.world, context);
        }
        let is_attended = self.on_screen().is_playing() && self.runs.is_in_play() && !self.runs.is_scripted;
        let run = self.runs.current.as_ref().filter(|_| is_attended).map(|screen| &screen.run);
        let eyes = self.settings.effective().game.eyes_only;
        if self.hands_free.work_pause_key(run, eyes, &self.controls.devices, context) {
            self.screens.show_page(Page::Pause);
        }
        let Some(ending) = ending else { return Ok(()) };
        match ending {
            _ if self.study.is_some() => self.report_run_to_study(context),
            _ if self.runs.is_scripted => context.is_quitting = true,
            Ending::Completed if self.runs.is_tutorial() => self.carry_out(Request::LeaveTutorial, context),
            _ => self.screens.show_page(Page::GameOver),
        }
        Ok(())
    }

    fn report_run_to_study(&mut self, context: &mut Context) {
        if let (Some(study), Some(screen)) = (&mut self.study, &self.runs.current) {
            study.run_ended(screen.run.world.summary(), context);
        }
    }

    fn draw_scene(&mut self, context: &Context, list: &mut DrawList) {
        let run = self.runs.current.as_ref().filter(|_| self.screens.page() != Some(Page::Head));
        let shown = match run {
            _ if self.screens.is_measuring() => return list.clear(),
            _ if self.study.is_some() && self.runs.current.is_none() => return list.clear(),
            Some(screen) => &screen.run,
            None => {
                let preview_pace = self.screens.menus().and_then(Menus::head_preview_pace);
                self.backdrop.step(self.settings.effective().game, preview_pace, context.geometry, context.now_s);
                &self.backdrop.run
            }
        };
        shown.scene.draw(&shown.world, self.settings.quality(context.adapter_class()), list);
    }

    /// Draws the top screen, and does what is chosen on it.
    fn draw_screen(&mut self, context: &mut Context) -> UiFrame {
        let now_s = context.now_s;
        let mut input = self.controls.menu_input(now_s);
        let shows_mirror = self.screens.setup().is_some() || self.screens.page() == Some(Page::Webcam);
        let webcam = self.webcam.view(shows_mirror, &self.accuracy, context);
        if let Some(setup) = self.screens.setup() {
            if setup.progress.is_measuring() {
                self.hands_free.put_pad_away();
                let frame = self.interface.draw_targets(&setup.progress, webcam.as_ref(), context);
                self.with_setup(context, |setup, settings, context| setup.input(input, settings.effective(), context));
                return frame;
            }
            setup.guard(&mut input, now_s);
        }
        let run = self.runs.current.as_ref().filter(|_| self.screens.page() != Some(Page::Head));
        let view = MenuView {
            now_s,
            tracker: self.accuracy.tracker_view(context),
            webcam,
            gaze: context.gaze.describe(),
            graphics: context.graphics.as_ref().map(ToString::to_string).unwrap_or_default(),
            adapter_quality: Quality::for_adapter(context.adapter_class()),
            layout: &context.monitors,
            geometry: context.geometry,
            assumed: self.settings.assumed(&context.monitors),
            has_pad: self.controls.devices.has_pad,
            scores: &self.runs.profile.scores,
            nights: &self.runs.profile.nights,
            night_result: run.and_then(|screen| screen.night.zip(screen.night_result)),
            saved: self.runs.profile.saved_game.setup,
            run: run.map(|screen| &screen.run.world),
            is_best: run.is_some_and(|screen| screen.is_best),
            has_just_ended: run.is_some_and(|screen| screen.has_just_ended(now_s)),
            camera_problem: cameras::problem(&self.settings, &context.gaze),
            training: &self.trainer.status,
            is_study: self.study.is_some(),
            is_practice: self.study.as_ref().is_some_and(StudyScreen::is_practising),
        };
        let mut settings = self.settings.effective().clone();
        let eyes = settings.game.eyes_only;
        let pad = self.hands_free.work_page(&mut input, &self.screens, &view, eyes, &self.controls.devices, context);
        let expedition = &mut self.settings.expedition;
        let inputs = ScreenInputs { input, view, settings: &mut settings, expedition, study: self.study.as_mut() };
        let depth = self.screens.depth();
        let page = self.screens.page();
        let (frame, request) = self.interface.draw_top_screen(&mut self.screens, inputs, run, pad, context);
        if self.study.is_some() && (request.is_some() || self.screens.depth() != depth) {
            self.controls.double_press.turned_page(&input);
        }
        if request.is_some() || self.screens.page() != page {
            self.lessons.after_choice(&input, context);
        }
        if input.nav.is_some() || request.is_some() {
            self.audio.click();
        }
        self.settings.take_edits(settings);
        if let Some(request) = request.or(self.hands_free.request.take()) {
            self.carry_out(request, context);
        }
        frame
    }
}

impl Application for Game {
    fn content(&self) -> Content {
        scene::content()
    }

    fn config(&self, context: &Context) -> Config {
        // A participant may read or rest for minutes, and eyes cannot wake a screen.
        let keeps_awake = self.study.is_some()
            || self.settings.effective().game.eyes_only.on
            || self.controls.devices.pad_is_in_use(context.now_s);
        Config { keeps_awake, ..self.on_screen().config(&self.settings, &context.monitors) }
    }

    fn detail(&self, adapter: AdapterClass) -> Detail {
        self.settings.detail(adapter)
    }

    fn input(&mut self, event: InputEvent, context: &mut Context) {
        // The mouse reports its motion even while it is over another window.
        if matches!(event, InputEvent::MouseMoved(_)) && !self.on_screen().turns_with_mouse() {
            return;
        }
        // The experimenter's clicks take the focus, and must not disturb the participant.
        if event == InputEvent::Focus(false) && self.study.as_ref().is_some_and(StudyScreen::has_experimenter) {
            self.controls.devices.focus = None;
        }
        let loses_focus = event == InputEvent::Focus(false) && self.controls.devices.focus == Some(true);
        self.controls.note(event, context.now_s);
        self.backdrop.active_at_s = context.now_s;
        if loses_focus {
            self.interrupt_setup(context);
        }
        if !self.screens.is_empty() {
            return self.controls.queue_for_menu(event);
        }

        let overlay_key_is_free = self.study.is_none() && self.settings.effective().is_free(OVERLAY_KEY);
        if event == InputEvent::Pressed(OVERLAY_KEY) && overlay_key_is_free && self.on_screen().is_playing() {
            self.settings.change_base(|settings| settings.timing.overlay ^= true);
        }
        let pauses = match event {
            InputEvent::Pressed(Button::Key(KeyCode::Escape)) | InputEvent::PadDisconnected => true,
            InputEvent::Pressed(button) => self.settings.effective().is_bound(button, Action::Pause),
            _ => loses_focus,
        };
        if pauses && self.runs.is_in_play() {
            self.screens.show_page(Page::Pause);
        } else if let Some(screen) = &mut self.runs.current {
            screen.input(event, &mut self.controls, self.settings.effective(), context.gaze.is_pointer());
        }
    }

    fn step(&mut self, context: &mut Context, list: &mut DrawList) -> Result<UiFrame> {
        self.webcam.update(&self.settings, &mut self.runs.profile, &mut context.gaze)?;
        self.lessons.are_given = self.settings.effective().webcam.learns && self.study.is_none();
        self.start_next_run(context)?;
        if let Some(page) = self.webcam.take_due_page() {
            self.screens.open_page(page);
        }
        if self.on_screen().activity() != Activity::Idle {
            self.backdrop.active_at_s = context.now_s;
        }
        self.accuracy.follow_eye(self.settings.effective().gaze.eye);
        self.with_setup(context, |setup, settings, context| setup.update(settings.effective().gaze.eye, context));
        self.ask_about_a_new_monitor(context);
        if self.trainer.poll() {
            let hint = "Your camera is trained. Choose Learned as the camera to use it.";
            eprintln!("{hint}");
            self.interface.notices.hint(hint.into(), context.now_s);
        }
        self.update_study(context)?;
        self.step_run(context)?;
        if let (Some(probe), Some(screen)) = (&self.probe, &self.runs.current) {
            probe.update(&screen.run, context)?;
        }
        self.draw_scene(context, list);

        zr_profiling::zone!("frame: text and menus");
        for message in self.runs.take_messages() {
            self.interface.warn(message, context.now_s);
        }
        let frame = if self.screens.is_empty() {
            self.hands_free.put_pad_away();
            let run = self.runs.current.as_ref();
            let pause_fill = self.hands_free.pause_fill();
            self.interface.draw_hud(run, self.study.as_ref(), self.settings.effective(), pause_fill, context)
        } else {
            self.draw_screen(context)
        };
        context.gaze.latest = self.runs.current.as_ref().and_then(|screen| screen.run.gaze);
        Ok(frame)
    }

    fn latch(&self, gaze: Option<WindowPx>, _: &Context) -> Latch {
        match self.on_screen().run_in_play() {
            Some(screen) => scene::latch(&screen.run.world, gaze, self.settings.effective().gaze.marker),
            None => Latch::default(),
        }
    }

    fn after_frame(&mut self, context: &mut Context) -> Result<()> {
        // A game that is paused behind other windows keeps quiet.
        let is_muted = self.controls.devices.has_lost_focus() && !self.screens.is_empty();
        if self.study.is_some() && !self.screens.is_empty() {
            self.audio.mix = Default::default();
        } else if self.runs.current.is_none() {
            self.audio.mix = Conductor::in_menus();
        }
        self.audio.play_queued(self.settings.effective(), is_muted);
        let run = self.runs.current.as_ref();
        if let Some(screen) = run.filter(|_| self.settings.effective().timing.overlay) {
            self.interface.overlay.update(
                &screen.run,
                frame_config::frame_budget_s(&self.settings, &context.monitors),
                context,
            );
        }
        if let Some(study) = &mut self.study {
            let assumed = self.settings.assumed(&context.monitors);
            study.update_experimenter(run, !self.screens.is_empty(), &self.accuracy, assumed, context);
        }
        if !self.screens.edits_settings() {
            self.runs.profile.save_settings(self.settings.base());
        }
        self.runs.write(context)
    }

    fn predict(&self, then_s: f64, context: &Context, list: &mut DrawList) -> bool {
        let quality = self.settings.quality(context.adapter_class());
        self.on_screen().run_in_play().is_some_and(|screen| screen.predict(then_s, quality, list))
    }

    fn notify(&mut self, notice: Notice, context: &mut Context) -> Result<()> {
        match notice {
            Notice::WindowOpened => frame_config::check_monitor_flag(&self.settings, &context.monitors)?,
            Notice::WindowHidden => {
                self.interrupt_setup(context);
                if let Some(screen) = &mut self.runs.current {
                    screen.run.pause();
                }
                self.obey_experimenter(context)?;
            }
            Notice::GraphicsChanged => {
                let Some(graphics) = &context.graphics else { return Ok(()) };
                for refusal in frame_config::refusals(&self.settings, graphics) {
                    self.interface.warn(refusal, context.now_s);
                }
                let quality = self.settings.quality(graphics.class).to_string().to_lowercase();
                eprintln!("Drawing with {graphics}, at {quality} quality.");
            }
            Notice::GazeChanged => {
                let has_gaze = context.gaze.is_streaming() || context.gaze.is_pointer();
                if has_gaze && self.screens.is_empty() {
                    self.interface.notices.hint(context.gaze.describe(), context.now_s);
                }
            }
            Notice::GazeProblem(problem) => {
                self.show_problem(&problem, context);
                if problem.is_refusal {
                    self.answer_refusal(&problem)?;
                }
            }
            other => self.interface.notify(other, context.now_s),
        }
        Ok(())
    }

    fn close(&mut self, context: &mut Context) -> Result<()> {
        self.with_setup(context, |setup, _, context| setup.stop(context));
        self.runs.stop();
        self.runs.profile.save_settings(self.settings.base());
        let written = self.runs.close(context);
        let logged = self.study.take().map_or(Ok(()), |study| study.close(written.is_ok()));
        for message in self.runs.take_messages() {
            eprintln!("{message}");
        }
        written.and(logged)
    }
}

#[cfg(test)]
mod tests;
