//! The section on how soon the game answered.

use maud::html;

use super::life_data::LATENCIES;
use super::measures::Measures;
use super::section::Section;
use super::summaries::PersonSummary;
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::design::Design;
use crate::analysis::statistics::{Description, mean};

const METHOD: &str = "From a sample's arrival to the present of the first frame that used it, less any delay that was added on purpose, which is given apart as it was really applied. Arrival to display goes on to the start of that frame's scan-out, and is given only where the window system told of its display. The tracker's own latency comes before these times and the panel's after them, and neither is measured here. Bars are means of the participants' medians, with one standard error.";

pub(super) fn section(cohort: &Cohort, summaries: &[PersonSummary], design: &Design) -> Section {
    let mut each = Table::new("latency", "By participant", "participant,time,n,p50_ms,p95_ms,p99_ms,max_ms");
    let mut medians = Measures::default();
    let mut tails = Measures::default();
    let names = LATENCIES.map(|name| format!("{name}, ms"));
    for (person, own) in cohort.people.iter().zip(summaries) {
        for (name, it) in LATENCIES.into_iter().zip(own.latencies_ms).filter_map(|(name, it)| Some((name, it?))) {
            each.add(row![&person.id, name, it.n, it.p50, it.p95, it.p99, it.max]);
        }
        for condition in &own.conditions {
            for (name, spread) in names.iter().zip(condition.latencies_ms) {
                medians.add(name, &condition.name, &person.id, spread.map(|it| it.p50));
                tails.add(name, &condition.name, &person.id, spread.map(|it| it.p95));
            }
        }
    }
    medians.sort_conditions(design);
    let mut means = Table::new("latency-by-condition", "By condition", "time,condition,n,p50_ms,p50_se_ms,p95_ms");
    for (time, name) in LATENCIES.into_iter().zip(&names) {
        for (condition, group) in medians.groups(name) {
            let it = Description::of(&group.values());
            means.add(row![time, condition, it.n, it.mean, it.se, mean(&tails.values(name, condition))]);
        }
    }
    let figures = names.iter().filter_map(|name| medians.figure(name, design)).collect();
    let remarks = html! { @if each.is_empty() { p { "There is none to report: no run was played in a window." } } };
    Section { title: "Latency", method: METHOD, remarks, figures, tables: vec![means, each] }
}
