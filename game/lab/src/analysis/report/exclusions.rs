//! The section on who was left out, and why.

use super::section::Section;
use super::summaries::PersonSummary;
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::recording::CalibrationQuality;

const METHOD: &str = "Those who were not eligible at screening, or whom a rule of the study file excludes, count in none of the sections below but Interruptions and notes. Each is counted here under their first reason. People who declined to consent leave no trace, and so are not counted.";

/// How many were left out for each reason. Nobody is counted twice.
pub(super) fn counts(cohort: &Cohort) -> Vec<(String, usize)> {
    let mut counts = vec![("withdrew".into(), cohort.withdrawals), ("unreadable data".into(), cohort.unreadable)];
    for reason in cohort.excluded.iter().filter_map(|excluded| excluded.1.first()) {
        *super::measures::entry(&mut counts, reason) += 1;
    }
    counts.retain(|count| count.1 > 0);
    counts
}

/// `summaries` are those of the excluded.
pub(super) fn section(cohort: &Cohort, summaries: &[PersonSummary]) -> Section {
    let mut flow = Table::new("exclusions", "From enrolment to analysis", "stage,reason,n");
    let counts = counts(cohort);
    if cohort.study_name().is_some() && !(counts.is_empty() && cohort.plan.exclusions.is_empty()) {
        flow.add(row!["enrolled", "", cohort.people.len() + counts.iter().map(|count| count.1).sum::<usize>()]);
        for (reason, count) in counts {
            flow.add(row!["left out", reason, count]);
        }
        flow.add(row!["analysed", "", cohort.people.len()]);
    }
    let columns = "participant,reason,accuracy_deg,precision_deg,data_loss,degrees_assumed";
    let mut each = Table::new("excluded", "Each excluded participant's reasons", columns);
    for ((person, reasons), own) in cohort.excluded.iter().zip(summaries) {
        let qualities = person.qualities_of_play();
        let worst =
            |degrees: fn(&CalibrationQuality) -> Option<f32>| qualities.iter().filter_map(degrees).reduce(f32::max);
        for reason in reasons {
            let degrees = row![worst(|it| it.accuracy_deg), worst(|it| it.precision_deg)];
            each.add([row![&person.id, reason], degrees, row![own.data_loss(), own.degrees_are_assumed()]].concat());
        }
    }
    Section { title: "Exclusions", method: METHOD, tables: vec![flow, each], ..Section::default() }
}
