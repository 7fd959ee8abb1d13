//! The section on how good the gaze data are.

use maud::html;

use super::figure::Figure;
use super::plots::Grouped;
use super::section::{Section, degrees_mark, ratio};
use super::summaries::PersonSummary;
use super::table::{Cell, Table, row};
use crate::analysis::cohort::Cohort;
use crate::analysis::person::Person;
use crate::recording::{CalibrationQuality, Source};
use crate::study::Entry;

const METHOD: &str = "Over the recordings that count, without practice. Accuracy and precision (the RMS of sample-to-sample steps) are those of the last validation. The invalid share is of the samples that arrived during play; data loss also counts those that the tracker's usual rate should have given and did not. Play pauses when the eyes are lost for a second, so see the paused time too.";
const ACCURACY_BIN_DEG: f32 = 0.25;
const ACCURACY_BINS: usize = 12;

/// Each try's step and result, of the calibrations or else of the validations that stood alone.
fn tries(person: &Person, are_calibrations: bool) -> Vec<(usize, Option<CalibrationQuality>)> {
    let lines = person.study.iter().flat_map(|study| &study.1.lines);
    let found = lines.filter_map(|line| match line.entry {
        Entry::Calibrated { quality } if are_calibrations => Some((line.step, quality)),
        Entry::Validated { quality } if !are_calibrations => Some((line.step, quality)),
        _ => None,
    });
    found.collect()
}

pub(super) fn last_validation(person: &Person, own: &PersonSummary) -> Option<CalibrationQuality> {
    match &person.study {
        Some((_, progress)) => progress.calibration,
        None => own.calibration(),
    }
}

fn add_tries(table: &mut Table, person: &Person, own: &PersonSummary, tries: &[(usize, Option<CalibrationQuality>)]) {
    for (number, &(step, it)) in tries.chunk_by(|a, b| a.0 == b.0).flat_map(|at_step| (1_u32..).zip(at_step)) {
        let verdict = it.map_or("failed".into(), |it| format!("{:?}", it.verdict).to_lowercase());
        let cells = [
            row![&person.id, step, number, verdict],
            degrees(it),
            row![it.map(|it| it.loss), own.degrees_are_assumed()],
        ];
        table.add(cells.concat());
    }
}

fn degrees(quality: Option<CalibrationQuality>) -> Vec<Cell> {
    row![quality.and_then(|it| it.accuracy_deg), quality.and_then(|it| it.precision_deg)]
}

fn sources(own: &PersonSummary) -> String {
    let names = own.headers.iter().map(|(header, _)| match &header.source {
        Source::Pointer => "the pointer".into(),
        Source::Tracker(name) if !header.tracker_names.is_empty() => {
            format!("{name} ({})", header.tracker_names.join("; "))
        }
        Source::Tracker(name) | Source::File(name) => name.clone(),
        Source::SimulatedPlayer(name) => format!("simulated {name}"),
    });
    super::section::distinct(names.collect::<Vec<_>>().iter().map(String::as_str)).join(", ")
}

pub(super) fn section(cohort: &Cohort, summaries: &[PersonSummary]) -> Section {
    const TRY_COLUMNS: &str = "participant,step,try,verdict,accuracy_deg,precision_deg,loss,degrees_assumed";
    let columns = "participant,gaze,minutes,valid_hz,invalid_share,data_loss,calibration_tries,accuracy_deg,precision_deg,\
        paused_s,degrees_assumed";
    let mut table = Table::new("data-quality", "By participant", columns);
    let mut calibrations = Table::new("calibrations", "Every calibration", TRY_COLUMNS).folded();
    let mut validations = Table::new("validations", "Every validation that stood alone", TRY_COLUMNS).folded();
    let mut counts = Vec::new();
    let mut accuracies_deg = Vec::new();
    for (person, own) in cohort.people.iter().zip(summaries) {
        let own_calibrations = tries(person, true);
        add_tries(&mut calibrations, person, own, &own_calibrations);
        add_tries(&mut validations, person, own, &tries(person, false));
        let count = Some(own_calibrations.len()).filter(|&count| count > 0);
        let last = last_validation(person, own);
        let of_samples =
            row![ratio(own.valid, own.seconds), ratio(own.samples - own.valid, own.samples), own.data_loss()];
        let of_play = row![&person.id, sources(own), own.seconds / 60.0];
        table.add(
            [of_play, of_samples, row![count], degrees(last), row![own.paused_s, own.degrees_are_assumed()]].concat(),
        );
        counts.extend(count);
        accuracies_deg.extend(last.and_then(|it| it.accuracy_deg));
    }
    let is_assumed = summaries.iter().any(PersonSummary::degrees_are_assumed);
    let figures =
        [tries_histogram(&counts), accuracy_histogram(&accuracies_deg, is_assumed)].into_iter().flatten().collect();
    Section {
        title: "Data quality",
        method: METHOD,
        remarks: html! {},
        figures,
        tables: vec![table, calibrations, validations],
    }
}

fn tries_histogram(counts: &[usize]) -> Option<Figure> {
    let groups = &(1..=*counts.iter().max()?.max(&4)).map(|count| count.to_string()).collect::<Vec<_>>();
    let caption = "Calibration tries of each participant".into();
    let plot = Grouped { caption, x_title: "tries", y_title: "participants", groups, series: &[] };
    plot.histogram(|group, _| counts.iter().filter(|&&count| count == group + 1).count())
}

fn accuracy_histogram(accuracies_deg: &[f32], is_assumed: bool) -> Option<Figure> {
    let bins: Vec<_> =
        accuracies_deg.iter().map(|deg| ((deg / ACCURACY_BIN_DEG) as usize).min(ACCURACY_BINS - 1)).collect();
    let name =
        |bin: usize| format!("{}{}", bin as f32 * ACCURACY_BIN_DEG, if bin == ACCURACY_BINS - 1 { "+" } else { "" });
    let groups = &(0..=*bins.iter().max()?.max(&4)).map(name).collect::<Vec<_>>();
    let x_title = &format!("accuracy from, deg{}", degrees_mark(is_assumed));
    let plot = Grouped {
        caption: "Accuracy of the last validation".into(),
        x_title,
        y_title: "participants",
        groups,
        series: &[],
    };
    plot.histogram(|group, _| bins.iter().filter(|&&bin| bin == group).count())
}
