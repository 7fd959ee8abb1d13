//! Finds the participants and recordings in some folders, which may come from several computers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use crate::files::{Fault, name_key};
use crate::recording::Recording;
use crate::recording::accuracy::Verdict;
use crate::study::{Outcome, Participant, Progress, Status, Step, Task};

const DEPTH_MAX: usize = 8;

/// The people whose results are analysed together, and the warnings about them.
pub struct Cohort {
    pub(crate) people: Vec<Person>,
    warnings: Vec<String>,
}

/// A study's participant, or whoever played a recording of its own.
pub(crate) struct Person {
    pub(crate) id: String,
    pub(crate) folder: PathBuf,
    pub(crate) is_simulated: bool,
    began_unix_s: f64,
    pub(crate) study: Option<(Participant, Progress)>,
    /// The recordings that count, in order.
    pub(crate) lives: Vec<Life>,
}

/// One recording that counts.
pub(crate) struct Life {
    pub(crate) folder: PathBuf,
    pub(crate) condition: String,
    pub(crate) is_practice: bool,
    /// In a study: the step's number and description.
    pub(crate) step: Option<(usize, String)>,
}

impl Person {
    fn of_participant(folder: &Path) -> Result<Self, Fault> {
        let participant = Participant::read(folder)?;
        let progress = participant.progress()?;
        let mut lives = Vec::new();
        for ((place, step), outcome) in
            (1..).zip(&participant.steps).zip(&progress.outcomes).filter(|it| it.1.status == Status::Done)
        {
            lives.extend(outcome.lives.iter().enumerate().map(|(index, counts)| Life {
                folder: participant.recording(&counts.recording),
                condition: match &step.task {
                    Task::Pair { sides, .. } => step.condition_with(&sides[index % 2].name),
                    _ => step.condition_or_all().to_owned(),
                },
                is_practice: matches!(step.task, Task::Practice(_)),
                step: Some((place, step.describe())),
            }));
        }
        let id = participant.id.clone();
        let is_simulated = participant.simulated_player.is_some();
        let folder = folder.to_owned();
        let began_unix_s = participant.enrolled_unix_s;
        Ok(Self { id, folder, is_simulated, began_unix_s, study: Some((participant, progress)), lives })
    }

    /// A sitting's later runs lie inside its first.
    fn of_recording(folder: &Path) -> Result<Self, Fault> {
        let mut later: Vec<_> = inner_folders(folder).into_iter().filter(|it| Recording::is_in(it)).collect();
        later.sort_by_key(|run| run.as_os_str().len());
        let runs: Vec<_> =
            [folder.to_owned()].into_iter().chain(later).map(|it| Recording::open(&it)).collect::<Result<_, _>>()?;
        let life = |run: &Recording| Life {
            folder: run.folder().to_owned(),
            condition: match run.header().expedition.filter(|setup| setup.camera.needs_tracker()) {
                Some(setup) => format!("{}+{}", run.header().mode, setup.camera),
                None => run.header().mode.to_string(),
            },
            is_practice: false,
            step: None,
        };
        let header = runs[0].header();
        let whole_path = folder.canonicalize().unwrap_or_default();
        Ok(Self {
            id: whole_path.file_name().unwrap_or_default().to_string_lossy().into(),
            folder: folder.to_owned(),
            is_simulated: header.is_simulated(),
            began_unix_s: header.started_unix_s,
            study: None,
            lives: runs.iter().map(life).collect(),
        })
    }

    /// Every step with its outcome, reached or not.
    pub(crate) fn steps(&self) -> impl Iterator<Item = (&Step, &Outcome)> {
        self.study.iter().flat_map(|(participant, progress)| participant.steps.iter().zip(&progress.outcomes))
    }

    pub(crate) fn study_name(&self) -> Option<&str> {
        self.study.as_ref().map(|(participant, _)| participant.study.name.as_str())
    }

    fn log_times_s(&self) -> impl Iterator<Item = f64> {
        self.study.iter().flat_map(|study| &study.1.lines).map(|line| line.unix_s)
    }

    /// The study asked for a calibration, and the person played without a usable one.
    fn played_uncalibrated(&self) -> bool {
        let Some((_, progress)) = &self.study else { return false };
        let was_asked = self.steps().any(|(step, _)| matches!(step.task, Task::Calibration(_)));
        let is_usable = progress.calibration.is_some_and(|quality| quality.verdict != Verdict::Poor);
        let has_played = !self.is_simulated && !self.lives.is_empty();
        was_asked && has_played && !is_usable
    }

    /// How far the person got: the lines in the log, then the recordings on disk.
    fn extent(&self) -> (usize, usize) {
        (self.log_times_s().count(), self.lives.iter().filter(|life| Recording::is_in(&life.folder)).count())
    }
}

impl Cohort {
    /// What cannot be read is left out with a warning, unless nothing can.
    pub fn find(folders: &[PathBuf]) -> Result<Self, Fault> {
        let mut cohort = Self::gather(folders)?;
        cohort.check_one_study()?;
        cohort.tell_namesakes_apart();
        cohort.check_balance();
        cohort.check_calibrations();
        Ok(cohort)
    }

    /// Like [`find`](Self::find), but the folders may be of any number of studies.
    pub(crate) fn gather(folders: &[PathBuf]) -> Result<Self, Fault> {
        let mut found = Vec::new();
        for folder in folders {
            let before = found.len();
            std::fs::read_dir(folder).map_err(|error| Fault::new(folder, error))?;
            search(folder, 0, &mut found);
            if found.len() == before {
                return Err(Fault::new(folder, "it holds no recording and no participant of a study"));
            }
        }
        let mut cohort = Self { people: Vec::new(), warnings: Vec::new() };
        let mut faults = Vec::new();
        for person in found {
            match person {
                Ok(person) => cohort.admit(person),
                Err(fault) => faults.push(fault),
            }
        }
        if cohort.people.is_empty()
            && let Some(fault) = faults.first()
        {
            return Err(fault.clone());
        }
        for fault in &faults {
            cohort.leave_out(fault);
        }
        cohort.drop_simulated_among_people();
        cohort.people.sort_by_key(|person| {
            (person.study.as_ref().map(|study| study.0.number), person.id.clone(), person.began_unix_s.to_bits())
        });
        Ok(cohort)
    }

    /// Of two copies of a folder, the one that got further counts.
    fn admit(&mut self, person: Person) {
        let is_copy = |other: &&mut Person| (&other.id, other.began_unix_s) == (&person.id, person.began_unix_s);
        let Some(copy) = self.people.iter_mut().find(is_copy) else { return self.people.push(person) };
        if copy.log_times_s().zip(person.log_times_s()).any(|(one, other)| one != other) {
            let one = copy.folder.display();
            let other = person.folder.display();
            self.warnings.push(format!(
                "{one} and {other} are one participant, resumed in both places. Only the longer counts."
            ));
        }
        if copy.extent() < person.extent() {
            *copy = person;
        }
    }

    fn check_balance(&mut self) {
        let participants: Vec<_> =
            self.people.iter().filter_map(|person| Some((&person.id, &person.study.as_ref()?.0))).collect();
        let mut versions = BTreeMap::<_, Vec<&str>>::new();
        for (id, participant) in &participants {
            versions.entry(participant.fingerprint).or_default().push(id);
        }
        if versions.len() > 1 {
            let groups: Vec<_> = versions.values().map(|ids| ids.join(", ")).collect();
            self.warnings.push(format!(
                "The study file changed between participants, and all are pooled here. Those with the same file: {}.",
                groups.join(" / ")
            ));
        }
        for pair in participants.windows(2).filter(|pair| pair[0].1.number == pair[1].1.number) {
            self.warnings.push(format!(
                "{:?} and {:?} have the same number, and so the same order of conditions.",
                pair[0].0, pair[1].0
            ));
        }
    }

    fn check_calibrations(&mut self) {
        let uncalibrated = self.people.iter().filter(|person| person.played_uncalibrated());
        let ids: Vec<_> = uncalibrated.map(|person| person.id.as_str()).collect();
        if !ids.is_empty() {
            self.warnings
                .push(format!("The last calibration was poor, failed or was skipped for: {}.", ids.join(", ")));
        }
    }

    pub(crate) fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }

    fn drop_simulated_among_people(&mut self) {
        let simulated = self.people.iter().filter(|person| person.is_simulated).count();
        if (1..self.people.len()).contains(&simulated) {
            self.people.retain(|person| !person.is_simulated);
            self.warnings.push(format!("Simulated participants left out, since people took part too: {simulated}."));
        }
    }

    fn check_one_study(&self) -> Result<(), Fault> {
        let name =
            |person: &Person| person.study_name().map_or("no study".into(), |name| format!("the study {name:?}"));
        match self.people.windows(2).find(|pair| pair[0].study_name() != pair[1].study_name()) {
            Some([first, other]) => {
                let cause = format!(
                    "it is of {}, but {} is of {}; take one at a time",
                    name(other),
                    first.folder.display(),
                    name(first)
                );
                Err(Fault::new(&other.folder, cause))
            }
            _ => Ok(()),
        }
    }

    fn tell_namesakes_apart(&mut self) {
        let mut taken = BTreeSet::new();
        for person in &mut self.people {
            let id = person.id.clone();
            let mut count = 1;
            while !taken.insert(name_key(&person.id)) {
                count += 1;
                person.id = format!("{id} ({count})");
            }
            if count > 1 {
                let folder = person.folder.display();
                let name = &person.id;
                self.warnings
                    .push(format!("Two people have the id {id:?}. The one in {folder} is called {name:?} here."));
            }
        }
    }

    pub(crate) fn leave_out(&mut self, fault: &Fault) {
        self.warnings.push(format!("Left out: {fault}"));
    }

    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// How many recordings count.
    pub fn recordings(&self) -> usize {
        self.people.iter().map(|person| person.lives.len()).sum()
    }

    pub(crate) fn is_simulated(&self) -> bool {
        self.people.iter().any(|person| person.is_simulated)
    }

    pub(crate) fn study_name(&self) -> Option<&str> {
        self.people.first()?.study_name()
    }
}

/// It follows no links below the first folder, so it cannot go round in circles.
fn search(folder: &Path, depth: usize, found: &mut Vec<Result<Person, Fault>>) {
    if Participant::is_in(folder) {
        found.push(Person::of_participant(folder));
    } else if Recording::is_in(folder) {
        found.push(Person::of_recording(folder));
    } else if depth < DEPTH_MAX {
        for path in inner_folders(folder) {
            search(&path, depth + 1, found);
        }
    }
}

fn inner_folders(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.filter(|it| it.file_type().is_ok_and(|it| it.is_dir())).map(|it| it.path()).collect()
}
