//! One sitting of one participant: what to show next, and what the replies and the experimenter's orders do.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use zr_gaze::Delay;
use zr_rules::expedition::CameraModel;

use super::design::{Calibration, Page};
use super::log::{Choice, Entry, Figures, Line, Log};
use super::staircase::Staircase;
use super::{
    Enrolment, GazeKind, HostSettings, Order, Outcome, Participant, Progress, Prompt, Reply, Step, Study, Task,
};
use crate::accuracy::Verdict;
use crate::files::Fault;
use crate::recording::CalibrationQuality;

/// Less than this is not worth another life.
const LEFT_OVER_S: f64 = 0.25;
/// After a longer absence a participant must calibrate again.
const CALIBRATION_KEEPS_S: f64 = 600.0;

pub struct Session {
    pub(super) participant: Participant,
    camera_model: Option<Arc<CameraModel>>,
    progress: Progress,
    log: Log,
    _lock: File,
    /// A participant who comes back is not thrown straight into play.
    greets: bool,
    has_old_plan: bool,
    may_keep_calibration: bool,
    recording: String,
}

impl Session {
    /// Starts the participant's steps, or takes them up where they were left.
    pub fn open(study: &Study, enrolment: &Enrolment) -> Result<Self, Fault> {
        let participant = Participant::enrol(study, enrolment)?;
        let (progress, log, _lock) = participant.resume()?;
        let camera_model = participant.camera_model()?;
        let has_old_plan = camera_model != study.camera_model
            || participant.steps != study.plan(participant.number)
            || participant.study != study.outline;
        let greets = progress.lines.iter().any(|line| !matches!(line.entry, Entry::Opened { .. }));
        let away_s = progress.lines.last().map_or(0.0, |last| crate::unix_s() - last.unix_s);
        let was_calibrated = progress.lines.iter().any(|line| matches!(line.entry, Entry::Calibrated { .. }));
        let mut session = Self {
            participant,
            camera_model: camera_model.map(Arc::new),
            progress,
            log,
            _lock,
            greets,
            has_old_plan,
            may_keep_calibration: false,
            recording: String::new(),
        };
        session.note(Entry::Opened { build: crate::build(), viewing: enrolment.viewing });
        session.close_step_if_done();
        session.break_off();
        // The tracker may have been restarted since, or calibrated for somebody else.
        if was_calibrated && session.current().is_some_and(|(step, _)| !matches!(step.task, Task::Calibration(_))) {
            session.note(Entry::Recalibrate);
            session.may_keep_calibration = away_s < CALIBRATION_KEEPS_S;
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
        self.participant.steps.iter().any(|step| match &step.task {
            Task::Staircase(_) => true,
            Task::Pair { sides, .. } if sides.iter().any(|side| side.setting.is_delayed()) => true,
            _ => step.setting.is_delayed(),
        })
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

    /// For the experimenter, since it names the condition.
    pub fn describe_step(&self) -> String {
        self.current().map_or("finished".into(), |(step, _)| step.describe())
    }

    /// Those that the current prompt is shown under.
    pub fn settings<S: HostSettings>(&self) -> Result<S, Fault> {
        let last = || self.participant.steps.last().map(|step| step.setting.clone()).unwrap_or_default();
        let setting = self.current().map_or_else(last, |(step, outcome)| match &step.task {
            Task::Pair { sides, .. } => step.setting.under(&sides[outcome.lives.len().min(1)].setting),
            _ => step.setting.clone(),
        });
        let settings: S = setting.of_host().map_err(|error| Fault::new(self.folder(), error))?;
        settings
            .objection()
            .map_or(Ok(settings), |(key, cause)| Err(Fault::new(self.folder(), format!("{key} {cause}"))))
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
        if self.greets {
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
            _ => match step.next_bout(outcome).filter(|_| outcome.is_ready) {
                Some(mut bout) => {
                    bout.config.camera_model.clone_from(&self.camera_model);
                    Prompt::Play(bout.into())
                }
                None => Prompt::Cue(if outcome.side() == 0 { "First" } else { "Second" }),
            },
        }
    }

    /// That of the coming life. Set before its cue, the change is over by the time play starts, and gives nothing away.
    pub fn gaze_delay(&self) -> Delay {
        let coming = self.current().filter(|_| self.progress.recalibrating.is_none());
        coming
            .and_then(|(step, outcome)| step.next_bout(outcome))
            .map(|bout| bout.config.gaze_delay)
            .unwrap_or_default()
    }

    fn calibration_prompt(&self, calibration: Calibration, tries: usize) -> Prompt {
        let is_usable = (tries > 0 || self.may_keep_calibration)
            && self.calibration().is_some_and(|quality| quality.verdict != Verdict::Poor);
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
        self.note(Entry::Started { recording: self.recording.clone() });
        self.participant.recording(&self.recording)
    }

    /// One that does not answer the current prompt does nothing.
    pub fn reply(&mut self, reply: Reply) {
        let Some((step, outcome)) = self.current() else { return };
        let entry = match (self.prompt(), reply) {
            (Prompt::Calibration { .. }, Reply::Calibrated(quality)) => Entry::Calibrated { quality },
            (Prompt::Calibration { .. }, Reply::Continue) if self.progress.recalibrating.is_some() => {
                Entry::Recalibrated
            }
            (Prompt::Page { .. }, Reply::Continue) if self.greets => return self.greets = false,
            (Prompt::Page { .. } | Prompt::Cue(_) | Prompt::Calibration { .. }, Reply::Continue) => match step.task {
                Task::Instructions(_) | Task::Rest(_) | Task::Calibration(_) => Entry::Done,
                _ => Entry::Ready,
            },
            (Prompt::Question { number, .. }, Reply::Answer(answer)) => Entry::Answered { item: number, answer },
            (Prompt::Question { number: 2.., .. }, Reply::PreviousQuestion) => Entry::Retracted,
            (Prompt::Play(_), Reply::Played(summary)) => Entry::Played(Figures::new(self.recording.clone(), summary)),
            (Prompt::Choice { .. }, Reply::Choice { second }) => Entry::Chose(match &step.task {
                Task::Staircase(staircase) => {
                    let right = second == step.delays_second(outcome.choices.len());
                    Choice { second, delay_ms: Some(outcome.descent(staircase).next_ms), right: Some(right) }
                }
                _ => Choice { second, delay_ms: None, right: None },
            }),
            _ => return,
        };
        self.note(entry);
        self.close_step_if_done();
    }

    pub fn order(&mut self, order: Order) {
        if order.ends_play() {
            self.break_off();
            if self.progress.recalibrating.is_some() {
                self.note(Entry::Recalibrated);
                // It is the calibration that is skipped, not the step that waits behind it.
                if order == Order::Skip {
                    return;
                }
            }
        }
        self.note(match order {
            Order::Pause => Entry::Paused,
            Order::Resume => Entry::Resumed,
            Order::Recalibrate => Entry::Recalibrate,
            Order::Redo => Entry::Redo,
            Order::Back => Entry::Back,
            Order::Skip => Entry::Skipped,
            Order::Note(text) => Entry::Note { text },
        });
    }

    /// A timed run or a trial that was broken off starts again from its beginning.
    fn break_off(&mut self) {
        let Some((_, outcome)) = self.current() else { return };
        let kept = 2 * outcome.choices.len();
        if outcome.is_ready || outcome.lives.len() > kept {
            self.note(Entry::Interrupted { kept });
        }
    }

    fn close_step_if_done(&mut self) {
        let is_done = self.current().is_some_and(|(step, outcome)| match &step.task {
            Task::Questionnaire(it) => outcome.answers.len() >= it.items.len(),
            Task::Practice(_) => outcome.lives.last().is_some_and(|life| life.deaths == 0),
            Task::Run { seconds, lives, clearings, .. } => {
                outcome.played_s() > seconds - LEFT_OVER_S
                    || lives.is_some_and(|most| outcome.lives.len() >= most)
                    || clearings.is_some_and(|wanted| outcome.clearings() >= wanted)
            }
            Task::Pair { .. } => !outcome.choices.is_empty(),
            Task::Staircase(staircase) => outcome.descent(staircase).is_over,
            _ => false,
        });
        if is_done {
            self.note(Entry::Done);
        }
    }

    fn note(&mut self, entry: Entry) {
        let line = Line { unix_s: crate::unix_s(), step: self.progress.step + 1, entry };
        self.may_keep_calibration &= !matches!(line.entry, Entry::Recalibrated);
        self.log.add(line.clone());
        self.progress.note(line);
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
