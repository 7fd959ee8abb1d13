//! How good the gaze data are, and how soon the game answered.

use maud::html;

use super::section::{Section, ratio};
use super::summaries::{LATENCIES, Summaries};
use super::table::{Table, row};
use crate::analysis::cohort::Cohort;
use crate::recording::Source;
use crate::study::Entry;

const DATA: &str = "Over the recordings that count, without practice. Accuracy and precision (the RMS of sample-to-sample steps) are those of the last validation. The invalid share is of the samples that arrived; data loss also counts those that the tracker's usual rate should have given and did not.";
const LATENCY: &str = "From a sample's arrival to the present of the first frame that used it, less any delay that was added on purpose. Arrival to display goes on to the start of that frame's scan-out, and is given only where the window system told of its display. The tracker's own latency comes before these times and the panel's after them, and neither is measured here.";

pub(super) fn data(cohort: &Cohort, summaries: &Summaries) -> Section {
    let columns =
        "participant,gaze,minutes,valid_hz,invalid_share,data_loss,calibration_tries,accuracy_deg,precision_deg";
    let mut table = Table::new("data-quality", "By participant", columns);
    let mut tries =
        Table::new("calibrations", "Every calibration", "participant,step,try,verdict,accuracy_deg,precision_deg,loss")
            .folded();
    for (person, own) in cohort.people.iter().zip(&summaries.people) {
        let lines = person.study.iter().flat_map(|study| &study.1.lines);
        let calibrations: Vec<_> = lines
            .filter_map(
                |line| if let Entry::Calibrated { quality } = line.entry { Some((line.step, quality)) } else { None },
            )
            .collect();
        for (number, &(step, it)) in calibrations.chunk_by(|a, b| a.0 == b.0).flat_map(|at_step| (1_u32..).zip(at_step))
        {
            let verdict = it.map_or("failed".into(), |it| format!("{:?}", it.verdict).to_lowercase());
            let accuracy = it.and_then(|it| it.accuracy_deg);
            let precision = it.and_then(|it| it.precision_deg);
            tries.add(row![&person.id, step, number, verdict, accuracy, precision, it.map(|it| it.loss)]);
        }
        let last = calibrations.last().map_or(own.calibration, |last| last.1);
        let sources = own.sources.iter().map(|source| match source {
            Source::Pointer => "the pointer".into(),
            Source::Tracker(name) | Source::File(name) => name.clone(),
            Source::SimulatedPlayer(name) => format!("simulated {name}"),
        });
        table.add(row![
            &person.id,
            sources.collect::<Vec<_>>().join(", "),
            own.seconds / 60.0,
            ratio(own.valid, own.seconds),
            ratio(own.samples - own.valid, own.samples),
            ratio(own.valid, own.expected).map(|share| (1.0 - share).max(0.0)),
            Some(calibrations.len()).filter(|&count| count > 0),
            last.and_then(|it| it.accuracy_deg),
            last.and_then(|it| it.precision_deg),
        ]);
    }
    Section { title: "Data quality", method: DATA, figures: html! {}, tables: vec![table, tries] }
}

pub(super) fn latency(cohort: &Cohort, summaries: &Summaries) -> Section {
    let mut table = Table::new("latency", "By participant", "participant,time,n,p50_ms,p95_ms,p99_ms,max_ms");
    for (person, own) in cohort.people.iter().zip(&summaries.people) {
        for (name, it) in LATENCIES.into_iter().zip(own.latencies_ms).filter_map(|(name, it)| Some((name, it?))) {
            table.add(row![&person.id, name, it.n, it.p50, it.p95, it.p99, it.max]);
        }
    }
    let figures = html! { @if table.is_empty() { p { "There is none to report: no run was played in a window." } } };
    Section { title: "Latency", method: LATENCY, figures, tables: vec![table] }
}
