//! A study in the window: it shows what its session prompts, and tells the session what came of it.

mod marker;
mod status;

use std::path::PathBuf;

use anyhow::Result;
use serde_json::Value;
use zr_lab::recording::{Assumed, CalibrationQuality};
use zr_lab::study::{ExperimenterCommand, Prompt, Reply, Session};
use zr_rules::{RunConfig, Summary};
use zr_runtime::{Context, GazeInput};

use super::{RunScreen, TrackerAccuracy};
use crate::experimenter::ExperimenterLink;
use crate::store::Settings;
use crate::ui::pages::{self, Draft};
use crate::ui::{Canvas, Ground, MenuInput, MenuView, Phase, Selection, SetupProgress, StudyView, Transition};

const CUE_S: f64 = 1.2;
/// The wait after a death, which lets the fall play out before the next life.
const AFTER_DEATH_S: f64 = 1.5;

pub struct StudyScreen {
    session: Session,
    experimenter: Option<ExperimenterLink>,
    prompt: Prompt,
    /// Absent until `prompt` has been put on the screen.
    shown_at_s: Option<f64>,
    follows_play: bool,
    selection: Selection,
    draft: Draft,
    /// A life that has ended, and when it may be reported.
    played: Option<(Summary, f64)>,
    /// The name that the current run has in the tracker's own data.
    marker: String,
    /// For `--lsl-out`, of the prompt that has just been put on the screen.
    step_marker: Option<Value>,
    was_measuring: bool,
}

/// What a study reads of the other screens in each frame.
pub struct StudyInputs<'a> {
    pub setup: Option<&'a SetupProgress>,
    pub calibration: Option<CalibrationQuality>,
    /// A run is up and not over.
    pub is_in_play: bool,
    pub recordings_are_safe: bool,
    /// The prompt is on top, in a window that has not lost the focus.
    pub is_in_view: bool,
}

/// What a study wants done, in the order in which it returns them.
pub enum StudyRequest {
    StopRun,
    ShowPrompt,
    ShowPause,
    /// The settings of the step's condition, and the calibration that holds for it.
    Prepare(Box<Settings>, Option<CalibrationQuality>),
    Play {
        config: Box<RunConfig>,
        is_watched: bool,
        folder: PathBuf,
    },
}

impl StudyScreen {
    pub fn new(session: Session, experimenter: Option<ExperimenterLink>) -> Self {
        Self {
            prompt: session.prompt(),
            session,
            experimenter,
            shown_at_s: None,
            follows_play: false,
            selection: Selection::default(),
            draft: Draft::default(),
            played: None,
            marker: String::new(),
            step_marker: None,
            was_measuring: false,
        }
    }

    pub fn session(&self) -> &Session {
        &self.session
    }

    pub fn prompt(&self) -> &Prompt {
        &self.prompt
    }

    pub fn has_experimenter(&self) -> bool {
        self.experimenter.is_some()
    }

    pub fn is_practising(&self) -> bool {
        matches!(&self.prompt, Prompt::Play(play) if play.is_practice)
    }

    /// Only a calibration may change the eye, and only where the study has not fixed it.
    pub fn lets_eye_be_chosen(&self) -> bool {
        let is_free = self.session.settings::<Settings>().is_ok_and(|settings| settings.gaze.eye.is_both());
        is_free && matches!(self.prompt, Prompt::Calibration { .. })
    }

    pub fn take_marker(&mut self) -> Option<Value> {
        self.step_marker.take()
    }

    pub fn update(&mut self, inputs: &StudyInputs, context: &mut Context) -> Result<Vec<StudyRequest>> {
        self.session.check()?;
        self.report_calibration(inputs);
        if let Some((summary, due_s)) = self.played
            && context.now_s >= due_s
            && inputs.recordings_are_safe
        {
            self.played = None;
            self.reply(Reply::Played(summary));
        }
        let mut requests = self.take_next_command(inputs.is_in_play, &mut context.gaze);
        match (self.shown_at_s, &self.prompt) {
            _ if self.session.is_paused() => {}
            (None, _) => self.show_prompt(&mut requests, context)?,
            (Some(at_s), Prompt::Cue(_)) if context.now_s - at_s > CUE_S && inputs.is_in_view => {
                self.reply(Reply::Continue);
            }
            _ => {}
        }
        Ok(requests)
    }

    fn report_calibration(&mut self, inputs: &StudyInputs) {
        let is_measuring = inputs.setup.is_some_and(SetupProgress::is_measuring);
        if self.was_measuring && !is_measuring {
            let is_whole = inputs.setup.is_some_and(|setup| matches!(setup.phase, Phase::Validated(_)));
            let quality = inputs.calibration.filter(|_| is_whole);
            let is_validation = matches!(self.prompt, Prompt::Validation { .. });
            self.session.reply(if is_validation { Reply::Validated(quality) } else { Reply::Calibrated(quality) });
            self.prompt = self.session.prompt();
        }
        self.was_measuring = is_measuring;
    }

    pub fn take_next_command(&mut self, is_in_play: bool, gaze: &mut GazeInput) -> Vec<StudyRequest> {
        self.next_command().map(|command| self.take_command(command, is_in_play, gaze)).unwrap_or_default()
    }

    fn next_command(&mut self) -> Option<ExperimenterCommand> {
        self.experimenter.as_mut()?.next_command().unwrap_or_else(|_closed| {
            eprintln!("The experimenter's window has closed. The study goes on.");
            self.experimenter = None;
            Some(ExperimenterCommand::Resume)
        })
    }

    /// Passes the experimenter's command on to the session.
    pub fn take_command(
        &mut self,
        command: ExperimenterCommand,
        is_in_play: bool,
        gaze: &mut GazeInput,
    ) -> Vec<StudyRequest> {
        let mut requests = match command {
            _ if !self.session.allows(&command) => return Vec::new(),
            ExperimenterCommand::Note(_) => Vec::new(),
            ExperimenterCommand::Resume if !self.session.is_paused() => return Vec::new(),
            // The participant goes on when they are ready.
            ExperimenterCommand::Resume if is_in_play => vec![StudyRequest::ShowPause],
            _ => vec![StudyRequest::ShowPrompt],
        };
        if command.ends_play() {
            if is_in_play {
                self.mark("stopped", gaze);
            }
            requests.push(StudyRequest::StopRun);
        }
        let repeats_cue = command == ExperimenterCommand::Resume && matches!(self.prompt, Prompt::Cue(_));
        let restarts_prompt = command.ends_play() || repeats_cue;
        self.session.command(command);
        if restarts_prompt {
            self.played = None;
            self.move_on();
        }
        requests
    }

    fn show_prompt(&mut self, requests: &mut Vec<StudyRequest>, context: &mut Context) -> Result<()> {
        self.shown_at_s = Some(context.now_s);
        self.draft = Draft::for_prompt(&self.prompt);
        let step_marker = self.step_marker.insert(marker::of_prompt(&self.prompt, &self.session));
        let mut settings: Settings = self.session.settings()?;
        if let Some(calibration) = self.session.calibration().filter(|_| settings.gaze.eye.is_both()) {
            settings.gaze.eye = calibration.eye;
        }
        let prepare = StudyRequest::Prepare(Box::new(settings), self.session.calibration());
        requests.extend([StudyRequest::StopRun, prepare, StudyRequest::ShowPrompt]);
        if let Some(live) = context.gaze.connected_mut() {
            live.tracker.set_delay(self.session.gaze_delay())?;
        }
        if let Prompt::Play(play) = &self.prompt {
            let folder = self.session.start_play();
            let recording = folder.file_name().unwrap_or_default().display().to_string();
            self.marker = format!("{:.30}_{recording}", self.session.id());
            step_marker["recording"] = recording.into();
            self.mark("start", &mut context.gaze);
            requests.push(StudyRequest::Play {
                config: Box::new(play.config.clone()),
                is_watched: play.is_watched,
                folder,
            });
        }
        Ok(())
    }

    fn move_on(&mut self) {
        self.follows_play = matches!(self.prompt, Prompt::Play(_));
        self.prompt = self.session.prompt();
        self.shown_at_s = None;
    }

    fn mark(&self, boundary: &str, gaze: &mut GazeInput) {
        if let Some(live) = gaze.connected_mut() {
            live.tracker.mark(&format!("{}_{boundary}", self.marker));
        }
    }

    pub fn reply(&mut self, reply: Reply) {
        // A press between two prompts answers neither.
        if self.shown_at_s.is_some() {
            self.session.reply(reply);
            self.move_on();
        }
    }

    /// The session hears of it once the run's recording is on the disk.
    pub fn run_ended(&mut self, summary: Summary, context: &mut Context) {
        self.mark("end", &mut context.gaze);
        let wait_s = if summary.deaths > 0 { AFTER_DEATH_S } else { 0.0 };
        self.played = Some((summary, context.now_s + wait_s));
    }

    /// A question opens with nothing selected, so that no answer is suggested and a stray press gives none.
    pub fn reset_selection(&mut self) {
        let asks = matches!(self.prompt, Prompt::Question { .. } | Prompt::Choice { .. } | Prompt::Consent { .. });
        self.selection = if asks { Selection::NONE } else { Selection::default() };
    }

    pub fn draw(&mut self, canvas: &Canvas, input: MenuInput, view: &MenuView) -> Option<Transition> {
        let study = StudyView {
            prompt: &self.prompt,
            shown_s: self.shown_at_s.map_or(0.0, |at_s| view.now_s - at_s),
            follows_play: self.follows_play,
            is_paused: self.session.is_paused(),
            place: self.session.place(),
        };
        self.selection.draw(canvas, input, Ground::Plain, |menu| pages::study(menu, &mut self.draft, &study, view))
    }

    pub fn update_experimenter(
        &mut self,
        run: Option<&RunScreen>,
        is_covered: bool,
        accuracy: &TrackerAccuracy,
        assumed: Assumed,
        context: &mut Context,
    ) {
        if let Some(experimenter) = self.experimenter.as_mut().filter(|link| link.wants_status(context.now_s)) {
            let activity = status::activity(&self.prompt, run, is_covered);
            let status = status::status(&self.session, activity, run, accuracy.tracker_view(context), assumed, context);
            experimenter.show(status, context.now_s);
        }
    }

    /// A life that had ended counts, if its recording is safe.
    pub fn close(mut self, recording_is_safe: bool) -> Result<()> {
        if let Some((summary, _)) = self.played.filter(|_| recording_is_safe) {
            self.session.reply(Reply::Played(summary));
        }
        for note in self.experimenter.take().map(ExperimenterLink::close).unwrap_or_default() {
            self.session.command(note);
        }
        self.session.close()?;
        eprintln!("{}", status::farewell(&self.session));
        Ok(())
    }
}
