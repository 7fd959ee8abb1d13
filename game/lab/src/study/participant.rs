//! A participant's folder. `participant.json` holds their whole plan, so that neither resuming nor reporting
//! depends on a study file that may since have changed.

use std::fs::{self, File, TryLockError};
use std::io::{Seek, SeekFrom};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use zr_rules::expedition::CameraModel;

use super::design::Preamble;
use super::file::Study;
use super::log::{Line, Log};
use super::progress::Progress;
use super::step::{Step, Task};
use crate::files::{self, Fault, JsonLines};
use crate::provenance;
use crate::recording::{CAMERA_MODEL_FILE, read_camera_model, write_camera_model};

const VERSION: u32 = 1;
const RECORD: &str = "participant.json";
const LOG: &str = "log.jsonl";
const ID_BYTES_MAX: usize = 64;

/// Who takes part, and where the results go.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Enrolment {
    /// By default a folder named after the study.
    pub results: Option<PathBuf>,
    pub id: String,
    /// It decides the order of conditions. By default the number that the id ends in, or else the lowest free one.
    pub number: Option<u32>,
    pub simulated_player: Option<String>,
    /// The screen's diagonal in inches and its distance in centimetres. They hold for later sittings too.
    pub viewing: [Option<f32>; 2],
}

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
    pub(crate) steps: Vec<Step>,
    #[serde(skip)]
    pub(crate) folder: PathBuf,
}

/// A name that every system takes as one plain file name. No two texts share one.
fn file_name(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_".contains(&byte);
    text.bytes().map(|byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") }).collect()
}

impl Participant {
    pub(crate) fn is_in(folder: &Path) -> bool {
        folder.join(RECORD).is_file()
    }

    pub(crate) fn read(folder: &Path) -> Result<Self, Fault> {
        let path = folder.join(RECORD);
        let participant = Self { folder: folder.to_owned(), ..files::read_versioned(&path, VERSION)? };
        for (place, step) in (1..).zip(&participant.steps) {
            let fault = |cause: String| Fault::new(&path, format!("step {place}: {cause}"));
            let sides = if let Task::Pair { sides, .. } = &step.task { &sides[..] } else { &[] };
            for settings in sides.iter().map(|side| &side.settings).chain([&step.settings]) {
                settings.config(0).map_err(|error| fault(error.to_string()))?;
            }
            if let Task::Questionnaire(questionnaire) = &step.task {
                questionnaire.check().map_err(|(_, cause)| fault(cause))?;
            }
        }
        Ok(participant)
    }

    /// Finds the participant's folder, or makes it.
    pub(super) fn enrol(study: &Study, enrolment: &Enrolment) -> Result<Self, Fault> {
        let Enrolment { results, id, number, simulated_player, .. } = enrolment;
        let kind = if simulated_player.is_some() { "pilot" } else { "results" };
        let results = results.clone().unwrap_or_else(|| format!("{}-{kind}", file_name(study.name())).into());
        let id = id.trim();
        if id.is_empty() || id.len() > ID_BYTES_MAX || id.contains(char::is_control) {
            return Err(Fault::new(&results, format!("an id must be one line of 1 to {ID_BYTES_MAX} characters")));
        }
        fs::create_dir_all(&results).map_err(|error| Fault::unwritable(&results, error))?;
        let folders = fs::read_dir(&results).map_err(|error| Fault::new(&results, error))?.flatten();
        // Another's damaged file must not keep this participant waiting.
        let others: Vec<_> = folders.filter_map(|entry| Self::read(&entry.path()).ok()).collect();
        let folder = results.join(format!("participant-{}", file_name(id)));
        let namesake = others.iter().find(|other| files::name_key(&other.id) == files::name_key(id));
        let folder = namesake.map_or(folder, |other| other.folder.clone());
        if Self::is_in(&folder) {
            return Self::read(&folder)?.confirm(study, enrolment);
        }

        let ending = id[id.trim_end_matches(|it: char| it.is_ascii_digit()).len()..].parse().ok();
        let free = || (1..).find(|number| others.iter().all(|other| other.number != *number));
        let is_chosen = number.is_some();
        let number = number.or(ending.filter(|&number| number > 0)).or_else(free).unwrap_or(1);
        if let Some(other) = others.iter().find(|other| other.number == number && !is_chosen) {
            let cure = "give that id to resume, or give the new participant a --number";
            return Err(Fault::new(&other.folder, format!("{:?} has the number {number} already; {cure}", other.id)));
        }
        let participant = Self {
            version: VERSION,
            id: id.to_owned(),
            number,
            simulated_player: simulated_player.clone(),
            enrolled_unix_s: provenance::unix_s(),
            study: study.design.preamble.clone(),
            fingerprint: Some(study.fingerprint()),
            steps: study.plan(number),
            folder,
        };
        participant.save(study).map(|()| participant)
    }

    /// Writes the record atomically.
    fn save(&self, study: &Study) -> Result<(), Fault> {
        let draft = self.folder.join("participant.draft");
        let path = self.folder.join(RECORD);
        fs::create_dir_all(&self.folder).map_err(|error| Fault::unwritable(&self.folder, error))?;
        if let Some(model) = &study.design.camera_model {
            write_camera_model(&self.folder.join(CAMERA_MODEL_FILE), model)?;
        }
        let _ = fs::remove_file(&draft);
        files::write_json(&draft, self)?;
        let synced = File::options().write(true).open(&draft).and_then(|file| file.sync_all());
        synced.and_then(|()| fs::rename(&draft, &path)).map_err(|error| Fault::unwritable(&path, error))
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

    /// The study's own camera model, as it was when the participant began.
    pub(super) fn camera_model(&self) -> Result<Option<CameraModel>, Fault> {
        let path = self.folder.join(CAMERA_MODEL_FILE);
        path.exists().then(|| read_camera_model(&path)).transpose()
    }

    pub(crate) fn progress(&self) -> Result<Progress, Fault> {
        let mut progress = Progress::new(self.steps.len());
        let path = self.folder.join(LOG);
        if !path.exists() {
            return Ok(progress);
        }
        let mut lines = JsonLines::<Line>::open(path)?;
        while let Some(line) = lines.next().transpose()? {
            if line.step != progress.step + 1 {
                return Err(lines.fault(format!("expected step {}; are lines missing?", progress.step + 1)));
            }
            progress.apply(line);
        }
        Ok(progress)
    }

    /// Opens the log for writing. The returned file holds a lock, which keeps other processes out.
    pub(super) fn resume(&self) -> Result<(Progress, Log, File), Fault> {
        let open = |name| {
            let path = self.folder.join(name);
            File::options()
                .create(true)
                .write(true)
                .truncate(false)
                .open(&path)
                .map_err(|it| Fault::unwritable(&path, it))
        };
        // A file of its own, since Windows lets nobody read a locked one. A share that cannot lock goes without.
        let lock = open("lock")?;
        if matches!(lock.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(Fault::new(&self.folder, "this participant is open in another window"));
        }
        let mut file = open(LOG)?;
        let progress = self.progress()?;
        let path = self.folder.join(LOG);
        if progress.is_finished() {
            let cure = if self.simulated_player.is_some() {
                "pilot into a new folder with --out, or delete the old pilot"
            } else {
                "choose another id"
            };
            return Err(Fault::new(&self.folder, format!("{:?} has finished this study; {cure}", self.id)));
        }
        let whole = files::whole_lines(&path)?.limit();
        file.set_len(whole)
            .and_then(|()| file.seek(SeekFrom::End(0)))
            .map_err(|error| Fault::unwritable(&path, error))?;
        Ok((progress, Log::start(&path, file)?, lock))
    }

    /// A log names a recording only by its last part, so that it cannot point outside the folder.
    pub(crate) fn recording(&self, name: &str) -> PathBuf {
        self.folder.join("recordings").join(file_name(name))
    }
}
