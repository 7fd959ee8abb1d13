//! One person of a cohort, and the recordings of theirs that count.

use std::path::{Path, PathBuf};

use zr_rules::View;
use zr_rules::expedition::{CameraKind, Edition};

use crate::files::Fault;
use crate::recording::accuracy::Verdict;
use crate::recording::{Assumed, CalibrationQuality, Header, Inspected, Recording};
use crate::study::{Outcome, Participant, Progress, Status, Step, Task, qualities_of_play};

/// A study's participant, or whoever played a recording of its own.
pub(crate) struct Person {
    pub(crate) id: String,
    pub(crate) folder: PathBuf,
    pub(crate) is_simulated: bool,
    pub(super) began_unix_s: f64,
    pub(crate) study: Option<(Participant, Progress)>,
    /// The recordings that count, in order.
    pub(crate) lives: Vec<Life>,
}

/// One recording that counts.
pub(crate) struct Life {
    pub(crate) folder: PathBuf,
    pub(crate) condition: String,
    pub(crate) is_practice: bool,
    /// It enters the report's summaries. Practice does not, nor do the trials of a study that also has timed runs.
    pub(crate) is_pooled: bool,
    /// The number of its timed run or trial.
    pub(crate) run: Option<usize>,
    /// It was found to be damaged, and a warning has said so.
    pub(crate) is_left_out: bool,
    /// In a study: the step's number and description.
    pub(crate) step: Option<(usize, String)>,
}

impl Life {
    /// One that does not open is named when it is read.
    pub(super) fn has_simulated_tracker(&self) -> bool {
        Recording::open(&self.folder).is_ok_and(|recording| recording.header().has_simulated_tracker())
    }

    /// A study counts only lives that were played to their end, so there a recording that is cut short is damaged.
    pub(crate) fn inspect(&self, recording: &Recording) -> Result<Inspected, Fault> {
        let inspected = Inspected::of(recording)?;
        if inspected.is_cut_short && self.step.is_some() {
            return Err(Fault::new(&self.folder, "its files end before the run did; restore them from a copy"));
        }
        Ok(inspected)
    }
}

impl Person {
    pub(super) fn of_participant(folder: &Path) -> Result<Self, Fault> {
        let participant = Participant::read(folder)?;
        let progress = participant.progress()?;
        let is_run = |step: &Step| matches!(step.task, Task::Run { .. });
        let has_runs = participant.steps.iter().any(is_run);
        let mut lives = Vec::new();
        for ((place, step), outcome) in
            (1..).zip(&participant.steps).zip(&progress.outcomes).filter(|it| it.1.status == Status::Done)
        {
            let is_practice = matches!(step.task, Task::Practice(_));
            lives.extend(outcome.lives.iter().enumerate().map(|(index, counts)| Life {
                folder: participant.recording(&counts.recording),
                condition: match &step.task {
                    Task::Pair { sides, .. } => step.condition_with(&sides[index % 2].name),
                    _ => step.condition_or_all().to_owned(),
                },
                is_practice,
                is_pooled: is_run(step) || !(is_practice || has_runs),
                run: Some(if let Task::Run { number, .. } = step.task { number } else { index / 2 + 1 }),
                is_left_out: false,
                step: Some((place, step.describe())),
            }));
        }
        let id = participant.id.clone();
        let is_simulated = participant.simulated_player.is_some() || lives.iter().any(Life::has_simulated_tracker);
        let folder = folder.to_owned();
        let began_unix_s = participant.enrolled_unix_s;
        Ok(Self { id, folder, is_simulated, began_unix_s, study: Some((participant, progress)), lives })
    }

    /// The runs of one sitting. Those that do not open are added to `faults`.
    pub(super) fn of_sitting(folders: &[PathBuf], faults: &mut Vec<Fault>) -> Option<Self> {
        let folder = folders.first()?;
        let runs: Vec<_> =
            folders.iter().filter_map(|it| Recording::open(it).map_err(|it| faults.push(it)).ok()).collect();
        let life = |run: &Recording| Life {
            folder: run.folder().to_owned(),
            condition: condition_of(run.header()),
            is_practice: false,
            is_pooled: true,
            run: None,
            is_left_out: false,
            step: None,
        };
        let header = runs.first()?.header();
        let whole_path = folder.canonicalize().unwrap_or_default();
        Some(Self {
            id: whole_path.file_name().unwrap_or_default().to_string_lossy().into(),
            folder: folder.to_owned(),
            is_simulated: runs.iter().any(|run| run.header().is_simulated()),
            began_unix_s: header.started_unix_s,
            study: None,
            lives: runs.iter().map(life).collect(),
        })
    }

    /// Its lives that were not found to be damaged.
    pub(crate) fn sound_lives(&self) -> impl Iterator<Item = &Life> {
        self.lives.iter().filter(|life| !life.is_left_out)
    }

    /// Every step with its outcome, reached or not.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (&Step, &Outcome)> {
        self.study.iter().flat_map(|(participant, progress)| participant.steps.iter().zip(&progress.outcomes))
    }

    pub(crate) fn study_name(&self) -> Option<&str> {
        self.study.as_ref().map(|(participant, _)| participant.study.name.as_str())
    }

    /// The measurements of the tracker that held during this person's play, or came just after it.
    pub(crate) fn qualities_of_play(&self) -> Vec<CalibrationQuality> {
        self.study.iter().flat_map(|(participant, progress)| qualities_of_play(participant, progress)).collect()
    }

    /// What the study and its sittings have not stated.
    pub(crate) fn unstated_viewing(&self) -> Assumed {
        let stated = self.study.as_ref().map(|(participant, progress)| participant.viewing(progress));
        let [screen_size, distance] = stated.unwrap_or_default().map(|size| size.is_none());
        Assumed { screen_size, distance }
    }

    pub(super) fn log_times_s(&self) -> impl Iterator<Item = f64> {
        self.study.iter().flat_map(|study| &study.1.lines).map(|line| line.unix_s)
    }

    /// The study asked for a calibration, and the person played without a usable one.
    pub(super) fn played_uncalibrated(&self) -> bool {
        let Some((_, progress)) = &self.study else { return false };
        let was_asked = self.steps().any(|(step, _)| matches!(step.task, Task::Calibration(_)));
        let is_usable = progress.calibration.is_some_and(|quality| quality.verdict != Verdict::Poor);
        let has_played = !self.is_simulated && !self.lives.is_empty();
        was_asked && has_played && !is_usable
    }

    /// How far the person got: the lines in the log, then the recordings on disk.
    pub(super) fn extent(&self) -> (usize, usize) {
        (self.log_times_s().count(), self.lives.iter().filter(|life| Recording::is_in(&life.folder)).count())
    }
}

/// The mode, and whatever makes it another game than the first release's default.
fn condition_of(header: &Header) -> String {
    let setup = header.expedition.unwrap_or_default();
    let parts = [
        Some(header.mode.to_string()),
        (setup.edition != Edition::First).then(|| format!("edition-{}", setup.edition)),
        (setup.camera != CameraKind::Manual).then(|| setup.camera.to_string()),
        (header.options.view == View::Third && header.expedition.is_none()).then(|| "third".into()),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join("+")
}
