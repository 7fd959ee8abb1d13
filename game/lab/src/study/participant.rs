//! A participant's record. `participant.json` holds their whole plan, so that neither resuming nor reporting
//! depends on a study file that may since have changed.

use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zr_rules::expedition::CameraModel;

use super::analysis_plan::AnalysisPlan;
use super::contents::Contents;
use super::design::Preamble;
use super::file::Study;
use super::folder::{self, LOG, RECORD, RECORD_VERSION, RECORDINGS};
use super::limits::Limits;
use super::log::Entry;
use super::log_reader;
use super::phrases::Phrases;
use super::progress::Progress;
use super::roster::{Enrolment, Roster};
use super::step::{ALL, Step, Task};
use crate::files::{self, Fault};
use crate::provenance;
use crate::recording::{CAMERA_MODEL_FILE, read_camera_model, write_camera_model};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Participant {
    version: u32,
    pub(crate) id: String,
    pub(crate) number: u32,
    pub(crate) simulated_player: Option<String>,
    pub(crate) enrolled_unix_s: f64,
    pub(crate) study: Preamble,
    /// The fingerprint of the study file at enrolment.
    pub(crate) fingerprint: Option<u32>,
    #[serde(default, skip_serializing_if = "AnalysisPlan::is_empty")]
    pub(crate) analysis: AnalysisPlan,
    #[serde(default, skip_serializing_if = "Phrases::is_empty")]
    pub(super) phrases: Phrases,
    pub(crate) steps: Vec<Step>,
    #[serde(skip)]
    pub(crate) folder: PathBuf,
}

impl Participant {
    pub(crate) fn is_in(folder: &Path) -> bool {
        folder.join(RECORD).is_file()
    }

    /// Whether the folder holds a participant's log or recordings, but has lost their record.
    pub(crate) fn is_damaged_in(folder: &Path) -> bool {
        !Self::is_in(folder) && (folder.join(LOG).is_file() || !folder::recordings_in(folder).is_empty())
    }

    pub(crate) fn read(folder: &Path) -> Result<Self, Fault> {
        let path = folder.join(RECORD);
        let mut participant = Self { folder: folder.to_owned(), ..files::read_versioned(&path, RECORD_VERSION)? };
        for (place, step) in (1..).zip(&participant.steps) {
            let fault = |cause: String| Fault::new(&path, format!("step {place}: {cause}"));
            let sides = if let Task::Pair { sides, .. } = &step.task { &sides[..] } else { &[] };
            for settings in sides.iter().map(|side| &side.settings).chain([&step.settings]) {
                settings.config(0).map_err(|error| fault(error.to_string()))?;
            }
            let checked = match &step.task {
                Task::Questionnaire(questionnaire) => questionnaire.check(),
                Task::ConstantStimuli(stimuli) => stimuli.check(),
                _ => Ok(()),
            };
            checked.map_err(|(_, cause)| fault(cause))?;
        }
        participant.note_whether_all_is_taken();
        Ok(participant)
    }

    /// The plan's levels count too, since another group may have the condition of that name.
    fn note_whether_all_is_taken(&mut self) {
        let levels = self.analysis.factors.iter().flat_map(|factor| &factor.levels);
        let mut names = self.steps.iter().map(|step| &step.condition).chain(levels);
        let is_taken = names.any(|name| files::name_key(name) == ALL);
        for step in &mut self.steps {
            step.all_is_taken = is_taken;
        }
    }

    /// Finds the participant, or plans a new one. It writes nothing.
    pub(super) fn enrol(study: &Study, enrolment: &Enrolment, roster: &mut Roster) -> Result<Self, Fault> {
        let id = enrolment.id.trim();
        let folder = roster.folder_of(id)?;
        if Self::is_in(&folder) {
            return Self::read(&folder)?.confirm(study, enrolment);
        }
        if Self::is_damaged_in(&folder) {
            let cause =
                format!("it holds a participant's results, but no {RECORD}; put that back, or choose another id");
            return Err(Fault::new(&folder, cause));
        }
        if let Some(earlier) = roster.first_folder().and_then(|folder| Self::read(folder).ok()) {
            earlier.check_editions(study)?;
        }
        let number = enrolment.number.map_or_else(|| roster.number_for(id), Ok)?;
        roster.add(id, number, &folder);
        Ok(Self {
            version: RECORD_VERSION,
            id: id.to_owned(),
            number,
            simulated_player: enrolment.simulated_player.clone(),
            enrolled_unix_s: provenance::unix_s(),
            study: study.design.preamble.clone(),
            fingerprint: Some(study.fingerprint()),
            analysis: study.analysis_plan(),
            phrases: study.design.phrases.clone(),
            steps: study.plan(number),
            folder,
        })
    }

    /// A built-in study can move to a later edition while it is half run, which would make it another study.
    fn check_editions(&self, study: &Study) -> Result<(), Fault> {
        let edition = |steps: &[Step]| steps.iter().find_map(|step| step.settings.edition());
        match [edition(&self.steps), edition(&study.plan(self.number))] {
            [Some(played), Some(planned)] if played != planned => {
                let cause =
                    format!("this participant has edition {played} of the expedition, but the study now has {planned}");
                let cure = format!(
                    "set `edition = {played}` in the study, which `study copy` writes out, or choose another --out"
                );
                Err(Fault::new(&self.folder, format!("{cause}; {cure}")))
            }
            _ => Ok(()),
        }
    }

    /// Makes a new participant's folder.
    pub(super) fn save(&self, camera_model: Option<&CameraModel>) -> Result<(), Fault> {
        if Self::is_in(&self.folder) {
            return Err(Fault::new(&self.folder, "this id has been enrolled in another window meanwhile"));
        }
        fs::create_dir_all(&self.folder).map_err(|error| Fault::unwritable(&self.folder, error))?;
        if let Some(model) = camera_model {
            write_camera_model(&self.folder.join(CAMERA_MODEL_FILE), model)?;
        }
        folder::replace(&self.folder, RECORD, self)
    }

    /// Checks that the participant who has this folder is the one who is being enrolled.
    fn confirm(self, study: &Study, enrolment: &Enrolment) -> Result<Self, Fault> {
        let cause = match &self.simulated_player {
            _ if self.study.name != study.name() => format!("it belongs to the study {:?}", self.study.name),
            Some(player) if enrolment.simulated_player.as_ref() != Some(player) => {
                format!("it is the simulated player {player}'s")
            }
            None if enrolment.simulated_player.is_some() => "it is a person's".into(),
            _ if enrolment.number.is_some_and(|number| number != self.number) => {
                format!("it has the number {}", self.number)
            }
            _ => return Ok(self),
        };
        Err(Fault::new(&self.folder, format!("{cause}; choose another id or folder")))
    }

    /// Whether the study would give this participant the same steps and words today.
    pub(super) fn has_plan_of(&self, study: &Study) -> bool {
        let as_stored = |steps: &[Step]| serde_json::to_value(steps).ok();
        as_stored(&self.steps) == as_stored(&study.plan(self.number))
            && self.study == study.design.preamble
            && self.phrases == study.design.phrases
    }

    /// The index of the last step that asks for consent.
    pub(super) fn last_consent(&self) -> Option<usize> {
        self.steps.iter().rposition(|step| matches!(step.task, Task::Consent(_)))
    }

    /// The study's own camera model, as it was when the participant began.
    pub(super) fn camera_model(&self) -> Result<Option<CameraModel>, Fault> {
        let path = self.folder.join(CAMERA_MODEL_FILE);
        path.exists().then(|| read_camera_model(&path)).transpose()
    }

    /// What had to be left out is named in its `damage`.
    /// The screen's diagonal in inches and its distance in centimetres, as the study or the latest sitting states them.
    pub(crate) fn viewing(&self, progress: &Progress) -> [Option<f32>; 2] {
        progress.lines.iter().fold([self.study.diagonal_in, self.study.distance_cm], |known, line| match line.entry {
            Entry::Opened { viewing, .. } => [0, 1].map(|part| viewing[part].or(known[part])),
            _ => known,
        })
    }

    pub(crate) fn progress(&self) -> Result<Progress, Fault> {
        let contents = Contents::read(&self.folder);
        let mut progress = log_reader::read(&self.folder.join(LOG), &self.steps)?;
        progress.damage.extend(contents.damage());
        progress.shortfall = contents.shortfall(&self.folder, &progress.lines);
        progress.damage.extend(progress.shortfall.clone());
        Ok(progress)
    }

    /// A log names a recording only by its last part, so that it cannot point outside the folder.
    pub(crate) fn recording(&self, name: &str) -> PathBuf {
        self.folder.join(RECORDINGS).join(folder::file_name(name))
    }
}
