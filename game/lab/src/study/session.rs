//! One sitting of one participant: what to show next, and what the replies and the experimenter's commands do.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zr_gaze::Delay;
use zr_rules::expedition::CameraModel;

use super::design::{Calibration, GazeKind, Page};
use super::file::Study;
use super::log::{Choice, Entry, LifeCounts, Line, Log};
use super::messages::{ExperimenterCommand, Prompt, Reply};
use super::participant::{Enrolment, Participant};
use super::progress::{Outcome, Progress};
use super::settings::HostSettings;
use super::staircase::Staircase;
use super::step::{Step, Task};
use crate::files::Fault;
use crate::provenance;
use crate::recording::CalibrationQuality;
use crate::recording::accuracy::Verdict;

/// After a longer absence a participant must calibrate again.
const CALIBRATION_LASTS_S: f64 = 600.0;

/// A participant's sitting. Show its [`prompt`](Self::prompt), [`reply`](Self::reply), and repeat.
pub struct Session {
    pub(super) participant: Participant,
    camera_model: Option<Arc<CameraModel>>,
    progress: Progress,
    log: Log,
    _lock: File,
    /// A participant who comes back sees a page first, so that play does not start at once.
    owes_welcome: bool,
    has_old_plan: bool,
    may_keep_calibration: bool,
    /// The name of the recording of the life that is being played.
    recording: String,
}

impl Session {
    /// Starts the participant's steps, or takes them up where they were left.
    pub fn open(study: &Study, enrolment: &Enrolment) -> Result<Self, Fault> {
        let participant = Participant::enrol(study, enrolment)?;
        let (progress, log, _lock) = participant.resume()?;
        let camera_model = participant.camera_model()?;
        let has_old_plan = camera_model != study.design.camera_model
            || participant.steps != study.plan(participant.number)
            || participant.study != study.design.preamble;
        let owes_welcome = progress.lines.iter().any(|line| !matches!(line.entry, Entry::Opened { .. }));
        let away_s = progress.lines.last().map_or(0.0, |last| provenance::unix_s() - last.unix_s);
        let was_calibrated = progress.lines.iter().any(|line| matches!(line.entry, Entry::Calibrated { .. }));
        let mut session = Self {
            participant,
            camera_model: camera_model.map(Arc::new),
            progress,
            log,
            _lock,
            owes_welcome,
            has_old_plan,
            may_keep_calibration: false,
            recording: String::new(),
        };
        session.record(Entry::Opened { build: provenance::build(), viewing: enrolment.viewing });
        session.close_step_if_done();
        session.interrupt();
        // The tracker may have been restarted since, or calibrated for somebody else.
        if was_calibrated && session.current().is_some_and(|(step, _)| !matches!(step.task, Task::Calibration(_))) {
            session.record(Entry::Recalibrate);
            session.may_keep_calibration = away_s < CALIBRATION_LASTS_S;
        }
        Ok(session)
    }

    /// The study file has changed since the participant began, who keeps the steps they began with.
    pub fn has_old_plan(&self) -> bool {
        self.has_old_plan
    }

    pub fn id(&self) -> &str {
        &self.participant.id
    }

    pub fn number(&self) -> u32 {
        self.participant.number
    }

    pub fn folder(&self) -> &Path {
        &self.participant.folder
    }

    pub fn gaze(&self) -> GazeKind {
        self.participant.study.gaze
    }

    /// The screen's diagonal in inches and its distance in centimetres, where the study or a sitting has stated them.
    pub fn viewing(&self) -> [Option<f32>; 2] {
        let of_study = [self.participant.study.diagonal_in, self.participant.study.distance_cm];
        self.progress.lines.iter().fold(of_study, |known, line| match line.entry {
            Entry::Opened { viewing, .. } => [0, 1].map(|part| viewing[part].or(known[part])),
            _ => known,
        })
    }

    pub fn adds_delay(&self) -> bool {
        self.participant.steps.iter().any(Step::adds_delay)
    }

    pub fn calibration(&self) -> Option<CalibrationQuality> {
        self.progress.calibration
    }

    pub fn is_paused(&self) -> bool {
        self.progress.is_paused
    }

    /// The step's number, and how many there are.
    pub fn place(&self) -> [usize; 2] {
        [(self.progress.step + 1).min(self.participant.steps.len()), self.participant.steps.len()]
    }

    /// It names the condition, so show it only to the experimenter.
    pub fn describe_step(&self) -> String {
        self.current().map_or("finished".into(), |(step, _)| step.describe())
    }

    /// The settings that the current prompt is shown under.
    pub fn settings<S: HostSettings>(&self) -> Result<S, Fault> {
        let last = || self.participant.steps.last().map(|step| step.settings.clone()).unwrap_or_default();
        let layer = self.current().map_or_else(last, |(step, outcome)| match &step.task {
            Task::Pair { sides, .. } => step.settings.overridden_by(&sides[outcome.lives.len().min(1)].settings),
            _ => step.settings.clone(),
        });
        let settings: S = layer.for_host().map_err(|error| Fault::new(self.folder(), error))?;
        match settings.objection() {
            Some((key, cause)) => Err(Fault::new(self.folder(), format!("{key} {cause}"))),
            None => Ok(settings),
        }
    }

    fn current(&self) -> Option<(&Step, &Outcome)> {
        self.participant.steps.get(self.progress.step).zip(self.progress.outcomes.get(self.progress.step))
    }

    pub fn prompt(&self) -> Prompt {
        let page =
            |title: &str, text: &str, wait_s| Prompt::Page { title: title.into(), text: text.trim().into(), wait_s };
        let Some((step, outcome)) = self.current() else { return Prompt::Finished };
        if let Some(tries) = self.progress.recalibrating {
            let so_far = self.participant.steps[..=self.progress.step].iter();
            let latest =
                so_far.rev().find_map(|step| if let Task::Calibration(it) = step.task { Some(it) } else { None });
            return self.calibration_prompt(latest.unwrap_or_default(), tries);
        }
        if self.owes_welcome {
            return page("Welcome back", "The study goes on from where it stopped.", 0.0);
        }
        match &step.task {
            Task::Instructions(Page { title, text }) => page(title, text, 0.0),
            Task::Practice(Page { title, text }) | Task::Run { page: Page { title, text }, .. }
                if !outcome.is_ready =>
            {
                page(title, text, 0.0)
            }
            Task::Rest(rest) if rest.text.is_empty() => {
                page("Rest", "Take a break, and look away from the screen.", rest.seconds)
            }
            Task::Rest(rest) => page("Rest", &rest.text, rest.seconds),
            Task::Calibration(calibration) => self.calibration_prompt(*calibration, outcome.calibration_tries),
            Task::Questionnaire(it) => {
                let done = outcome.answers.len();
                let count = it.items.len();
                let item = it.items.get(done).cloned().unwrap_or_default();
                Prompt::Question {
                    earlier: outcome.retracted.get(&done).cloned(),
                    lead: it.lead.clone(),
                    item,
                    number: done + 1,
                    count,
                }
            }
            Task::Pair { question, .. } | Task::Staircase(Staircase { question, .. }) if outcome.side() > 1 => {
                Prompt::Choice { question: question.clone() }
            }
            Task::Practice(_) | Task::Run { .. } | Task::Pair { .. } | Task::Staircase(_) => {
                match step.next_life(outcome).filter(|_| outcome.is_ready) {
                    Some(mut life) => {
                        life.config.camera_model.clone_from(&self.camera_model);
                        Prompt::Play(life.into())
                    }
                    None => Prompt::Cue(if outcome.side() == 0 { "First" } else { "Second" }),
                }
            }
        }
    }

    /// The delay of the coming life. Apply it before the cue, so that the change is over when play starts and does not
    /// show the participant which run is delayed.
    pub fn gaze_delay(&self) -> Delay {
        if self.progress.recalibrating.is_some() {
            return Delay::default();
        }
        let coming = self.current().and_then(|(step, outcome)| step.next_life(outcome));
        coming.map(|life| life.config.gaze_delay).unwrap_or_default()
    }

    fn calibration_prompt(&self, calibration: Calibration, tries: usize) -> Prompt {
        let is_current = tries > 0 || self.may_keep_calibration;
        let is_usable = is_current && self.calibration().is_some_and(|quality| quality.verdict != Verdict::Poor);
        Prompt::Calibration {
            nine_points: calibration.points == 9,
            tries,
            may_go_on: is_usable || tries >= calibration.tries,
            is_usable,
        }
    }

    /// Logs that the prompted life begins, and gives a new folder for its recording.
    pub fn start_play(&mut self) -> PathBuf {
        let names = (1..).map(|number| format!("step-{:03}-{number:03}", self.progress.step + 1));
        self.recording = names.into_iter().find(|name| !self.participant.recording(name).exists()).unwrap_or_default();
        self.record(Entry::Started { recording: self.recording.clone() });
        self.participant.recording(&self.recording)
    }

    /// A reply that does not answer the current prompt does nothing.
    pub fn reply(&mut self, reply: Reply) {
        let Some((step, outcome)) = self.current() else { return };
        let entry = match (self.prompt(), reply) {
            (Prompt::Calibration { .. }, Reply::Calibrated(quality)) => Entry::Calibrated { quality },
            (Prompt::Calibration { .. }, Reply::Continue) if self.progress.recalibrating.is_some() => {
                Entry::Recalibrated
            }
            (Prompt::Page { .. }, Reply::Continue) if self.owes_welcome => {
                self.owes_welcome = false;
                return;
            }
            (Prompt::Page { .. } | Prompt::Cue(_) | Prompt::Calibration { .. }, Reply::Continue) => {
                if step.ends_on_continue() { Entry::Done } else { Entry::Ready }
            }
            (Prompt::Question { number, .. }, Reply::Answer(answer)) => Entry::Answered { item: number, answer },
            (Prompt::Question { number: 2.., .. }, Reply::PreviousQuestion) => Entry::Retracted,
            (Prompt::Play(_), Reply::Played(summary)) => {
                Entry::Played(LifeCounts::new(self.recording.clone(), summary))
            }
            (Prompt::Choice { .. }, Reply::Choice { second }) => Entry::Chose(match &step.task {
                Task::Staircase(staircase) => {
                    let right = second == step.delays_second(outcome.choices.len());
                    Choice { second, delay_ms: Some(outcome.staircase_state(staircase).next_ms), right: Some(right) }
                }
                _ => Choice { second, delay_ms: None, right: None },
            }),
            _ => return,
        };
        self.record(entry);
        self.close_step_if_done();
    }

    pub fn command(&mut self, command: ExperimenterCommand) {
        if command.ends_play() {
            self.interrupt();
            if self.progress.recalibrating.is_some() {
                self.record(Entry::Recalibrated);
                // It is the calibration that is skipped, not the step that waits behind it.
                if command == ExperimenterCommand::Skip {
                    return;
                }
            }
        }
        self.record(match command {
            ExperimenterCommand::Pause => Entry::Paused,
            ExperimenterCommand::Resume => Entry::Resumed,
            ExperimenterCommand::Recalibrate => Entry::Recalibrate,
            ExperimenterCommand::Redo => Entry::Redo,
            ExperimenterCommand::Back => Entry::Back,
            ExperimenterCommand::Skip => Entry::Skipped,
            ExperimenterCommand::Note(text) => Entry::Note { text },
        });
    }

    /// A timed run or a trial that was broken off starts again from its beginning.
    fn interrupt(&mut self) {
        let Some((_, outcome)) = self.current() else { return };
        let kept = 2 * outcome.choices.len();
        if outcome.is_ready || outcome.lives.len() > kept {
            self.record(Entry::Interrupted { kept });
        }
    }

    fn close_step_if_done(&mut self) {
        if self.current().is_some_and(|(step, outcome)| step.is_fulfilled_by(outcome)) {
            self.record(Entry::Done);
        }
    }

    fn record(&mut self, entry: Entry) {
        let line = Line { unix_s: provenance::unix_s(), step: self.progress.step + 1, entry };
        self.may_keep_calibration &= !matches!(line.entry, Entry::Recalibrated);
        self.log.add(line.clone());
        self.progress.apply(line);
    }

    /// Whether the log is still being written. It does not wait.
    pub fn check(&mut self) -> Result<(), Fault> {
        self.log.check()
    }

    /// Waits until the log is on the disk.
    pub fn close(&mut self) -> Result<(), Fault> {
        self.log.close()
    }
}
