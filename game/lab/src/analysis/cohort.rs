//! Finds the participants and recordings in some folders, which may come from several computers.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use super::design::Design;
use super::person::Person;
use super::search::{Search, original_name};
use crate::files::{Fault, name_key};
use crate::study::{AnalysisPlan, Study};

/// The people whose results are analysed together, and the warnings about them.
#[derive(Default)]
pub struct Cohort {
    pub(crate) people: Vec<Person>,
    /// Those whom the study's screening or its rules have taken out of `people`, with the reasons.
    pub(crate) excluded: Vec<(Person, Vec<String>)>,
    pub(crate) withdrawals: usize,
    /// How many people there are of whom no copy could be read.
    pub(crate) unreadable: usize,
    pub(crate) plan: AnalysisPlan,
    warnings: Vec<String>,
}

impl Cohort {
    /// What cannot be read is left out with a warning, unless nothing can.
    pub fn find(folders: &[PathBuf]) -> Result<Self, Fault> {
        let mut cohort = Self::gather(folders)?;
        cohort.check_one_study()?;
        cohort.tell_namesakes_apart();
        cohort.check_balance();
        cohort.check_calibrations();
        cohort.take_newest_plan();
        Ok(cohort)
    }

    /// Like [`find`](Self::find), but the folders may be of any number of studies.
    pub(crate) fn gather(folders: &[PathBuf]) -> Result<Self, Fault> {
        let mut search = Search::default();
        folders.iter().try_for_each(|folder| search.add(folder))?;
        let Search { participants, sittings, mut faults, mut damaged_participants, withdrawals, .. } = search;
        let mut found = Vec::new();
        for folder in participants {
            match Person::of_participant(&folder) {
                Ok(person) => found.push(person),
                Err(fault) => {
                    faults.push(fault);
                    damaged_participants.push(folder);
                }
            }
        }
        let mut unreadable: BTreeSet<_> = damaged_participants.iter().map(|folder| original_name(folder)).collect();
        for person in &found {
            unreadable.remove(&original_name(&person.folder));
        }
        let mut cohort = Self { withdrawals: withdrawals.len(), unreadable: unreadable.len(), ..Self::default() };
        for runs in &sittings {
            let person = Person::of_sitting(runs, &mut faults);
            cohort.unreadable += usize::from(person.is_none());
            found.extend(person);
        }
        found.sort_by(|a, b| (&a.id, a.began_unix_s.to_bits()).cmp(&(&b.id, b.began_unix_s.to_bits())));
        for person in found {
            cohort.admit(person);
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
        let progresses = cohort.people.iter().filter_map(|person| person.study.as_ref()).map(|study| &study.1);
        for fault in progresses.flat_map(|progress| progress.damage.clone()).collect::<Vec<_>>() {
            cohort.leave_out(&fault);
        }
        cohort.people.sort_by_key(|person| {
            (person.study.as_ref().map(|study| study.0.number), person.id.clone(), person.began_unix_s.to_bits())
        });
        Ok(cohort)
    }

    /// Of two copies of a folder, the one that got further counts. They must come one after the other.
    fn admit(&mut self, person: Person) {
        let is_copy = |other: &&mut Person| (&other.id, other.began_unix_s) == (&person.id, person.began_unix_s);
        let Some(copy) = self.people.last_mut().filter(is_copy) else { return self.people.push(person) };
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

    /// The factors and the exclusion rules are those of whoever began last.
    fn take_newest_plan(&mut self) {
        let participants = self.people.iter().filter_map(|person| Some(&person.study.as_ref()?.0));
        let Some(newest) = participants.clone().max_by(|a, b| a.enrolled_unix_s.total_cmp(&b.enrolled_unix_s)) else {
            return;
        };
        self.plan = newest.analysis.clone();
        if participants.clone().any(|participant| participant.analysis.exclusions != self.plan.exclusions) {
            let id = &newest.id;
            self.warnings
                .push(format!("The exclusion rules changed between participants. The newest are those of {id:?}."));
        }
    }

    /// Takes the factors, the order of conditions and the exclusion rules from this study file, in place of those that
    /// were stored with the participants.
    pub fn use_study(&mut self, study: &Study) -> Result<(), Fault> {
        let plan = study.analysis_plan();
        if let Some(person) = self.people.iter().find(|person| person.study_name() != Some(study.name())) {
            return Err(Fault::new(&person.folder, format!("it is not of the study {:?}", study.name())));
        }
        if plan.exclusions != self.plan.exclusions {
            self.warn(
                "The exclusion rules are those of the given study file, and were changed after enrolment.".into(),
            );
        }
        self.plan = plan;
        Ok(())
    }

    pub(crate) fn design(&self) -> Design {
        Design::new(&self.plan.factors, &self.people)
    }

    /// Those who count, and then those who are excluded.
    pub(crate) fn everyone(&self) -> impl Iterator<Item = &Person> {
        self.people.iter().chain(self.excluded.iter().map(|excluded| &excluded.0))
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
        let simulated: Vec<_> = self.people.iter().filter(|it| it.is_simulated).map(|it| it.id.clone()).collect();
        if (1..self.people.len()).contains(&simulated.len()) {
            self.people.retain(|person| !person.is_simulated);
            self.warnings.push(format!(
                "Simulated participants left out, since people took part too: {}. The player or the tracker was \
                 simulated for {}.",
                simulated.len(),
                simulated.join(", ")
            ));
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
        self.everyone().any(|person| person.is_simulated)
    }

    pub(crate) fn study_name(&self) -> Option<&str> {
        self.everyone().next()?.study_name()
    }
}
