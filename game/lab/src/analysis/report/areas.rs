//! The section on looks at each thing, as a moving area of interest.

use super::life_data::{LifeData, by_condition};
use super::measures::Measures;
use super::section::Section;
use super::table::{Output, Table, row};
use crate::analysis::design::Design;
use crate::analysis::eye_movements::Span;
use crate::analysis::looks::looks;
use crate::analysis::statistics::{mean, median};
use crate::files::Fault;
use crate::recording::ThingRow;

const METHOD: &str = "Each obstacle and enemy is an area of interest while it is in range, and the game's own rule says which one the gaze is on. Where things overlap, it is on the one that it fits best. A look lasts 100 ms or more, and goes on through a blink or up to 100 ms elsewhere. Dwell is the sum of a thing's looks, and a return is any look after the first. A thing is missed if it got no look and the gaze did not notice it, unless it was still in range as the life ended. Bars are means over participants, with one standard error.";
const MEASURES: [&str; 4] =
    ["median time to first look, s", "mean dwell on a thing, s", "returns to a thing", "share of things missed"];
/// A thing that was last in range this near the end of a life had not had its chance.
const END_S: f64 = 0.25;

/// Of one participant under one condition. All but `missed` are of the things that were looked at.
#[derive(Default)]
struct Totals {
    first_looks_s: Vec<f64>,
    dwells_s: Vec<f64>,
    returns: Vec<f64>,
    /// 1 or 0 for each thing.
    missed: Vec<f64>,
}

pub(super) struct Areas {
    summary: Table,
    things: Table,
    looks: Table,
    measures: Measures,
}

impl Areas {
    pub(super) fn new() -> Self {
        let summary =
            "participant,condition,things,looked_at,first_look_median_s,dwell_mean_s,returns_mean,missed_share";
        let things = "participant,condition,life,thing,kind,lane,in_range_from_s,in_range_s,time_to_first_look_s,\
            first_look_ms,dwell_s,looks,returns,missed,noticed,time_to_notice_s,added_delay_ms,paused,fate";
        Self {
            summary: Table::new("areas-of-interest", "By participant", summary).folded(),
            things: Table::new("things", "Every thing that came into range", things).detail(),
            looks: Table::new("looks", "Every look", "participant,condition,life,thing,kind,look,onset_s,duration_ms")
                .detail(),
            measures: Measures::default(),
        }
    }

    pub(super) fn add_person(&mut self, lives: &[LifeData], out: &Output) -> Result<(), Fault> {
        for (condition, lives) in by_condition(lives) {
            let mut totals = Totals::default();
            for life in &lives {
                let Some(interval_s) = life.interval_s else { continue };
                let looks = looks(&life.gaze, interval_s);
                let mut things: Vec<_> = life.inspected.things.iter().collect();
                things.sort_by_key(|thing| thing.id);
                for thing in things {
                    self.add_thing(life, thing, looks.get(&thing.id).map_or(&[], Vec::as_slice), &mut totals, out)?;
                }
            }
            let Totals { first_looks_s, dwells_s, returns, missed } = totals;
            let values = [median(&first_looks_s), mean(&dwells_s), mean(&returns), mean(&missed)];
            let id = lives[0].participant;
            if !missed.is_empty() {
                self.summary
                    .add([row![id, &condition, missed.len(), dwells_s.len()], values.map(Into::into).into()].concat());
            }
            for (measure, value) in MEASURES.into_iter().zip(values) {
                self.measures.add(measure, &condition, id, value);
            }
        }
        Ok(())
    }

    fn add_thing(
        &mut self,
        life: &LifeData,
        thing: &ThingRow,
        looks: &[Span],
        totals: &mut Totals,
        out: &Output,
    ) -> Result<(), Fault> {
        let Some((from_s, until_s)) = thing.in_range_from_s.zip(thing.in_range_until_s) else { return Ok(()) };
        let start = row![life.participant, life.condition, life.number, thing.id, &thing.kind];
        for (number, look) in (1_u32..).zip(looks) {
            self.looks.stream([start.clone(), row![number, look.onset_s, look.duration_s * 1e3]].concat(), out)?;
        }
        let first = looks.first();
        let first_look_s = first.filter(|_| thing.paused == 0).map(|look| (look.onset_s - from_s).max(0.0));
        let dwell_s = looks.iter().fold(0.0, |sum_s, look| sum_s + look.duration_s);
        let returns = looks.len().saturating_sub(1);
        let is_still_ahead = thing.fate.is_none() && life.gaze.last().is_some_and(|last| until_s > last.time_s - END_S);
        // A thing behind another can be noticed while the look counts for the one in front.
        let was_seen = first.is_some() || thing.time_to_notice_s.is_some();
        let missed = (was_seen || !is_still_ahead).then_some(!was_seen);
        let of_looks = row![
            &thing.lane,
            from_s,
            until_s - from_s,
            first_look_s,
            first.map(|look| look.duration_s * 1e3),
            dwell_s,
            looks.len(),
            returns,
            missed
        ];
        let of_game =
            row![thing.noticed, thing.time_to_notice_s, thing.added_delay_ms, thing.paused, thing.fate.as_ref()];
        totals.first_looks_s.extend(first_look_s);
        totals.dwells_s.extend(first.map(|_| dwell_s));
        totals.returns.extend(first.map(|_| returns as f64));
        totals.missed.extend(missed.map(f64::from));
        self.things.stream([start, of_looks, of_game].concat(), out)
    }

    pub(super) fn section(self, design: &Design, measures: &mut Measures) -> Section {
        let figures = MEASURES.iter().filter_map(|measure| self.measures.figure(measure, design)).collect();
        measures.append(self.measures);
        let tables = vec![self.summary, self.things, self.looks];
        Section { title: "Looks at things", method: METHOD, figures, tables, ..Section::default() }
    }
}
