//! One sitting of one participant: what to show next, and what the replies and the experimenter's commands do.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use zr_gaze::Delay;
use zr_rules::expedition::CameraModel;

use super::design::{GazeKind, Validation};
use super::file::Study;
use super::folder;
use super::log::{Entry, LifeCounts, Line};
use super::messages::{ExperimenterCommand, Prompt, Reply};
use super::participant::Participant;
use super::phrases::Phrases;
use super::progress::{Outcome, Progress};
use super::prompts;
use super::roster::{Enrolment, Roster};
use super::settings::HostSettings;
use super::sitting::Sitting;
use super::step::{Step, Task};
use crate::files::Fault;
use crate::provenance;
use crate::recording::CalibrationQuality;

/// After a longer absence a participant must calibrate again.
const CALIBRATION_LASTS_S: f64 = 600.0;

/// A participant's sitting. Show its [`prompt`](Self::prompt), [`reply`](Self::reply), and repeat.
pub struct Session {
    pub(super) participant: Participant,
    camera_model: Option<Arc<CameraModel>>,
    font: Option<Arc<[u8]>>,
    progress: Progress,
    storage: Storage,
    /// A participant who comes back sees a page first, so that play does not start at once.
    owes_welcome: bool,
    has_old_plan: bool,
    may_keep_calibration: bool,
    /// The name of the recording of the life that is being played.
    recording: String,
}

enum Storage {
    /// Nothing is on the disk before consent. The log so far is in the progress alone.
    Pending,
    Declined,
    Open(Sitting),
    Failed(Fault),
}

impl Session {
    /// Starts the participant's steps, or takes them up where they were left.
    pub fn open(study: &Study, enrolment: &Enrolment) -> Result<Self, Fault> {
        Self::open_among(&mut Roster::read(study, enrolment)?, study, enrolment)
    }

    /// The same for one of many participants, who all go into the roster's folder.
    pub fn open_among(roster: &mut Roster, study: &Study, enrolment: &Enrolment) -> Result<Self, Fault> {
        let participant = Participant::enrol(study, enrolment, roster)?;
        let (storage, progress, camera_model) = if Participant::is_in(&participant.folder) {
            let (sitting, progress) = Sitting::open(&participant)?;
            (Storage::Open(sitting), progress, participant.camera_model()?)
        } else {
            (Storage::Pending, Progress::new(participant.steps.len()), study.design.camera_model.clone())
        };
        let has_old_plan = camera_model != study.design.camera_model || !participant.has_plan_of(study);
        let owes_welcome = progress.lines.iter().any(|line| !matches!(line.entry, Entry::Opened { .. }));
        let away_s = progress.lines.last().map_or(0.0, |last| provenance::unix_s() - last.unix_s);
        let was_calibrated = progress.lines.iter().any(|line| matches!(line.entry, Entry::Calibrated { .. }));
        let mut session = Self {
            participant,
            camera_model: camera_model.map(Arc::new),
            font: study.design.fonts.own.clone(),
            progress,
            storage,
            owes_welcome,
            has_old_plan,
            may_keep_calibration: false,
            recording: String::new(),
        };
        session.record(Entry::Opened { build: provenance::build(), viewing: enrolment.viewing });
        if session.current().is_some_and(|(_, outcome)| outcome.is_damaged) {
            session.record(Entry::Redo);
        }
        session.close_step_if_done();
        session.interrupt();
        // The tracker may have been restarted since, or calibrated for somebody else.
        if was_calibrated && session.current().is_some_and(|(step, _)| !matches!(step.task, Task::Calibration(_))) {
            session.record(Entry::Recalibrate);
            session.may_keep_calibration = away_s < CALIBRATION_LASTS_S;
        }
        session.check().map(|()| session)
    }

    /// Whether the participant has a folder. In a study that asks for consent, they have none until it is given.
    pub fn is_stored(&self) -> bool {
        matches!(self.storage, Storage::Open(_))
    }

    /// What had to be left out of the earlier sittings' log.
    pub fn damage(&self) -> &[Fault] {
        &self.progress.damage
    }

    /// The experimenter's notes that are not on the disk, because consent has not been given.
    pub fn unstored_notes(&self) -> impl Iterator<Item = &str> {
        let lines = self.progress.lines.iter().filter(|_| !self.is_stored());
        lines.filter_map(|line| if let Entry::Note { text } = &line.entry { Some(text.as_str()) } else { None })
    }

    /// The study's words for the game's phrases. They are in every prompt already, but for the name of a cue.
    pub fn phrases(&self) -> &Phrases {
        &self.participant.phrases
    }

    /// The bytes of the font that the study names for letters which the game's fonts lack.
    pub fn font(&self) -> Option<&[u8]> {
        self.font.as_deref()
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
        self.participant.viewing(&self.progress)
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

    /// That of the current step, or of the current run of a pair. It is empty for none.
    pub fn condition(&self) -> String {
        self.current().map_or_else(String::new, |(step, outcome)| match &step.task {
            Task::Pair { sides, .. } if outcome.lives.len() < 2 => {
                step.condition_with(&sides[outcome.lives.len()].name)
            }
            _ => step.condition.clone(),
        })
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

    fn has_ended_early(&self) -> bool {
        self.progress.is_screened_out || matches!(self.storage, Storage::Declined)
    }

    pub fn prompt(&self) -> Prompt {
        let Some((step, outcome)) = self.current() else { return Prompt::Finished };
        if self.has_ended_early() {
            return prompts::early_end(step, self.phrases());
        }
        let tries = self.progress.recalibrating.unwrap_or(outcome.calibration_tries);
        let quality = self.calibration().filter(|_| tries > 0 || self.may_keep_calibration);
        if self.progress.recalibrating.is_some() {
            let so_far = self.participant.steps[..=self.progress.step].iter();
            let latest =
                so_far.rev().find_map(|step| if let Task::Calibration(it) = step.task { Some(it) } else { None });
            return prompts::of_calibration(latest.unwrap_or_default(), tries, quality);
        }
        if self.owes_welcome {
            return prompts::welcome_back(self.phrases());
        }
        let mut prompt = prompts::of_step(step, outcome, quality, self.phrases());
        if let Prompt::Play(life) = &mut prompt {
            life.config.camera_model.clone_from(&self.camera_model);
        }
        prompt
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

    /// Logs that the prompted life begins, and gives a new folder for its recording.
    pub fn start_play(&mut self) -> PathBuf {
        let names = (1..).map(|number| folder::recording_name(self.progress.step + 1, number));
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
            (Prompt::Validation { .. }, Reply::Validated(quality)) => Entry::Validated { quality },
            (Prompt::Validation { .. }, Reply::Continue) => {
                let is_poor = outcome.validations.last().is_some_and(|&last| !prompts::is_usable(last));
                let recalibrates = is_poor && step.task == Task::Validation(Validation { recalibrate: true });
                self.record(Entry::Done);
                if recalibrates && !self.progress.is_finished() {
                    self.record(Entry::Recalibrate);
                }
                return;
            }
            (Prompt::Consent { .. }, Reply::Consent { is_given: true }) => Entry::Consented,
            (Prompt::Consent { .. }, Reply::Consent { is_given: false }) => {
                self.storage = Storage::Declined;
                return;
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
            (Prompt::Choice { .. }, Reply::Choice { second }) => Entry::Chose(step.choice(outcome, second)),
            _ => return,
        };
        self.record(entry);
        self.close_step_if_done();
    }

    /// Nobody but the participant gets past a consent, or back into one. A screening that ended the study can be redone.
    pub fn allows(&self, command: &ExperimenterCommand) -> bool {
        let step = self.progress.step;
        let is_past_consent = |step: usize| self.participant.last_consent().is_none_or(|last| step > last);
        match command {
            ExperimenterCommand::Pause | ExperimenterCommand::Resume | ExperimenterCommand::Note(_) => true,
            ExperimenterCommand::Redo => !matches!(self.storage, Storage::Declined),
            _ if self.has_ended_early() => false,
            ExperimenterCommand::Recalibrate => is_past_consent(step),
            ExperimenterCommand::Back => is_past_consent(step.saturating_sub(1)),
            ExperimenterCommand::Skip => self.current().is_none_or(|(step, _)| !matches!(step.task, Task::Consent(_))),
        }
    }

    /// A command that the session does not [allow](Self::allows) does nothing.
    pub fn command(&mut self, command: ExperimenterCommand) {
        if !self.allows(&command) {
            return;
        }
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
        let Some((step, outcome)) = self.current().filter(|(step, outcome)| step.is_fulfilled_by(outcome)) else {
            return;
        };
        // Only the whole screening is judged, so that an answer can be put right, and none is seen to decide it.
        let is_screened_out = matches!(&step.task, Task::Questionnaire(it) if !it.finds_eligible(&outcome.answers));
        self.record(if is_screened_out { Entry::ScreenedOut } else { Entry::Done });
    }

    fn record(&mut self, entry: Entry) {
        let line = Line { unix_s: provenance::unix_s(), step: self.progress.step + 1, entry };
        self.may_keep_calibration &= !matches!(line.entry, Entry::Recalibrated);
        self.progress.apply(line.clone());
        match &mut self.storage {
            Storage::Open(sitting) => sitting.add(line),
            Storage::Pending if self.participant.last_consent().is_none_or(|last| self.progress.step > last) => {
                self.storage = self.store().map_or_else(Storage::Failed, Storage::Open);
            }
            Storage::Pending | Storage::Declined | Storage::Failed(_) => {}
        }
    }

    /// Makes a new participant's folder, with the log so far.
    fn store(&self) -> Result<Sitting, Fault> {
        self.participant.save(self.camera_model.as_deref())?;
        let (mut sitting, _) = Sitting::open(&self.participant)?;
        for line in &self.progress.lines {
            sitting.add(line.clone());
        }
        Ok(sitting)
    }

    /// Whether the log is still being written. It does not wait.
    pub fn check(&mut self) -> Result<(), Fault> {
        match &mut self.storage {
            Storage::Open(sitting) => sitting.check(),
            Storage::Failed(fault) => Err(fault.clone()),
            Storage::Pending | Storage::Declined => Ok(()),
        }
    }

    /// Waits until the log is on the disk, and notes in the folder how long it is.
    pub fn close(&mut self) -> Result<(), Fault> {
        match &mut self.storage {
            Storage::Open(sitting) => sitting.close(),
            _ => self.check(),
        }
    }
}
