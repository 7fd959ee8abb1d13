//! One page and its tables, for a run or a whole study. `docs/reports.md` gives the methods.

mod bars;
mod cameras;
mod choices;
mod comparisons;
mod expeditions;
mod gaze_maps;
mod measures;
mod participants;
mod play;
mod quality;
mod questionnaires;
mod table;
mod traces;

use std::path::Path;

use maud::{Markup, html};
use serde_json::json;

use self::measures::Measures;
use self::table::Table;
use self::traces::Traces;
use crate::Cohort;
use crate::files::{self, Fault};
use crate::study::AnswerTable;

const VERSION: u32 = 1;

/// One with no rows and no figures is left out.
struct Section {
    title: &'static str,
    method: &'static str,
    figures: Markup,
    tables: Vec<Table>,
}

impl Section {
    fn is_empty(&self) -> bool {
        self.figures.0.is_empty() && self.tables.iter().all(Table::is_empty)
    }
}

/// Writes `report.html` and a CSV for each of its tables into the folder `out`. `on_paper` adds answers that were
/// given outside the game, and `on_read` is called after each recording.
pub fn write(
    cohort: &mut Cohort,
    on_paper: &[AnswerTable],
    out: &Path,
    on_read: &mut impl FnMut(),
) -> Result<(), Fault> {
    let traces = Traces::read(cohort, on_read)?;
    let mut measures = Measures::default();
    let (sheets, warnings) = questionnaires::sheets(cohort, on_paper)?;
    let ([cameras, styles], unread) = cameras::sections(cohort, &mut measures);
    let sections = [
        participants::progress(cohort),
        play::section(cohort, &traces, &mut measures),
        play::time_to_notice(cohort, &traces, &mut measures),
        expeditions::section(cohort, &mut measures),
        cameras,
        styles,
        questionnaires::section(&sheets, &mut measures),
        choices::preferences(cohort, &mut measures),
        choices::thresholds(cohort, &mut measures),
        comparisons::section(&measures),
        gaze_maps::section(&traces),
        quality::data(cohort, &traces),
        quality::latency(cohort, &traces),
        participants::log(cohort),
    ];
    unread.iter().for_each(|fault| cohort.leave_out(fault));
    warnings.into_iter().for_each(|warning| cohort.warn(warning));
    let (sections, is_simulated): (Vec<_>, _) =
        (sections.iter().filter(|it| !it.is_empty()).collect(), cohort.is_simulated());
    for table in sections.iter().flat_map(|section| &section.tables).filter(|table| !table.is_empty()) {
        table.save(out, is_simulated)?;
    }
    let about = json!({ "version": VERSION, "build": crate::build(), "simulated": is_simulated, "warnings": cohort.warnings() });
    files::write_json(&out.join("report.json"), &about)?;

    let body = html! {
        @if is_simulated {
            p.warning { b { "Simulated. " } "No person took part: simulated players played, and their answers and choices were drawn by chance." }
        }
        @for warning in cohort.warnings() { p.warning { (warning) } }
        p { @for (index, section) in sections.iter().enumerate() { @if index > 0 { " · " } a href={ "#" (index) } { (section.title) } } }
        @for (index, section) in sections.iter().enumerate() {
            h2 id=(index) { (section.title) }
            p { (section.method) }
            (section.figures)
            @for table in section.tables.iter().filter(|table| !table.is_empty()) { (table.html()) }
        }
        p { small { "Zombie Runner " (crate::build()) ", report format " (VERSION) } }
    };
    let title = cohort.study_name().map_or("Recorded runs".into(), |name| format!("Study: {name}"));
    files::write_new(&out.join("report.html"), zr_charts::page(&title, body))
}

/// Each once, in the order of first appearance.
fn distinct<'a>(names: impl IntoIterator<Item = &'a str>) -> Vec<String> {
    let mut seen = std::collections::BTreeSet::new();
    names.into_iter().filter(|name| seen.insert(*name)).map(String::from).collect()
}

fn ratio(part: impl Into<f64>, whole: impl Into<f64>) -> Option<f64> {
    Some(part.into() / whole.into()).filter(|ratio| ratio.is_finite())
}
