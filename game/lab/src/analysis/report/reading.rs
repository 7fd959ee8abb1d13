//! Reads the recordings one person at a time, so that only one person's samples are ever in memory.

use super::areas::Areas;
use super::eyes::Eyes;
use super::gaze_maps::GazeMaps;
use super::life_data::LifeData;
use super::measures::entry;
use super::positions::Positions;
use super::shots::Shots;
use super::summaries::PersonSummary;
use super::table::{Output, Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::person::Person;
use crate::files::Fault;
use crate::recording::Recording;

const SCREENED_OUT: &str = "not eligible at screening";
const LIFE_COLUMNS: &str = "participant,condition,life,step,run,recording,seconds,gaze_delay_ms,gaze_jitter_ms";

/// All that the sections need of the recordings.
pub(super) struct Reading {
    /// In the order of the cohort's `people`, and of its `excluded`.
    pub(super) people: Vec<PersonSummary>,
    pub(super) excluded: Vec<PersonSummary>,
    /// By condition.
    pub(super) maps: Vec<(String, GazeMaps)>,
    /// What each life was, so that the tables of events can be joined to runs and recordings.
    pub(super) lives: Table,
    pub(super) eyes: Eyes,
    pub(super) areas: Areas,
    pub(super) shots: Shots,
    pub(super) positions: Option<Positions>,
}

impl Reading {
    /// Marks damaged lives in `cohort`, with a warning for each, and moves those whom a rule excludes out of its people.
    pub(super) fn of(
        cohort: &mut Cohort,
        out: &Output,
        wants_positions: bool,
        on_read: &mut impl FnMut(),
    ) -> Result<Self, Fault> {
        let mut reading = Self {
            people: Vec::new(),
            excluded: Vec::new(),
            maps: Vec::new(),
            lives: Table::new("lives", "Every life", LIFE_COLUMNS).folded(),
            eyes: Eyes::new(),
            areas: Areas::new(),
            shots: Shots::new(),
            positions: wants_positions.then(Positions::new),
        };
        let mut first_fault = None;
        for mut person in std::mem::take(&mut cohort.people) {
            let (lives, damaged) = read_lives(&person, on_read);
            for caveat in lives.iter().filter_map(|life| life.inspected.caveat.as_ref()) {
                cohort.warn(caveat.to_string());
            }
            let summary = PersonSummary::of(&lives, &person)?;
            let reasons = reasons_to_exclude(&person, &summary, cohort);
            if reasons.is_empty() {
                reading.add(&lives, out)?;
            }
            for (index, fault) in damaged {
                person.lives[index].is_left_out = true;
                cohort.leave_out(&fault);
                first_fault.get_or_insert(fault);
            }
            if reasons.is_empty() {
                reading.people.push(summary);
                cohort.people.push(person);
            } else {
                reading.excluded.push(summary);
                cohort.excluded.push((person, reasons));
            }
        }
        warn_of_exclusions(cohort);
        let has_nothing_to_report = cohort.study_name().is_none() && reading.maps.is_empty();
        first_fault.filter(|_| has_nothing_to_report).map_or(Ok(reading), Err)
    }

    fn add(&mut self, lives: &[LifeData], out: &Output) -> Result<(), Fault> {
        for life in lives {
            let header = life.recording.header();
            let name = life.recording.folder().file_name().unwrap_or_default().display().to_string();
            let place = row![life.participant, life.condition, life.number, life.step, life.run, name];
            self.lives.add([place, row![life.timing.seconds, header.gaze_delay_ms, header.gaze_jitter_ms]].concat());
            entry(&mut self.maps, life.condition).add(life.participant, &life.gaze);
            self.positions.iter_mut().try_for_each(|positions| positions.add(life, out))?;
        }
        self.eyes.add_person(lives, out)?;
        self.areas.add_person(lives, out)?;
        self.shots.add_person(lives, out)
    }
}

/// The sound lives that are pooled, and the index and fault of each that is damaged.
fn read_lives<'a>(person: &'a Person, on_read: &mut impl FnMut()) -> (Vec<LifeData<'a>>, Vec<(usize, Fault)>) {
    let mut lives = Vec::new();
    let mut damaged = Vec::new();
    let mut number = 0;
    for (index, life) in person.lives.iter().enumerate() {
        let outcome = if !life.is_pooled {
            Recording::open(&life.folder).and_then(|recording| life.inspect(&recording)).map(drop)
        } else {
            number += 1;
            LifeData::read(&person.id, life, number).map(|data| lives.push(data))
        };
        damaged.extend(outcome.err().map(|fault| (index, fault)));
        on_read();
    }
    (lives, damaged)
}

fn reasons_to_exclude(person: &Person, summary: &PersonSummary, cohort: &Cohort) -> Vec<String> {
    let Some((participant, progress)) = &person.study else { return Vec::new() };
    if progress.is_screened_out {
        return vec![SCREENED_OUT.into()];
    }
    let rules =
        cohort.plan.exclusions.iter().filter(|rule| rule.applies_to(participant, progress, summary.data_loss()));
    let mark = |is_in_degrees| super::section::degrees_mark(is_in_degrees && summary.degrees_are_assumed());
    rules.map(|rule| rule.reason() + mark(rule.rests_on_degrees())).collect()
}

fn warn_of_exclusions(cohort: &mut Cohort) {
    let mut by_reason = Vec::<(String, Vec<String>)>::new();
    for (person, reasons) in &cohort.excluded {
        entry(&mut by_reason, &reasons.join("; ")).push(person.id.clone());
    }
    for (reason, ids) in by_reason {
        cohort.warn(format!("Excluded ({reason}): {}.", ids.join(", ")));
    }
}
