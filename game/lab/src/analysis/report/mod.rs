//! One page and its tables, for a run or a whole study. `docs/reports.md` gives the methods.
//!
//! Each section has a file of its own, and [`write()`] lists them in order. To add a table, make a `Table` in its section's
//! function and put it among the section's `tables`: it is then shown on the page and saved as CSV. A value that is
//! added to `Measures` is also tested across conditions.

mod bars;
mod cameras;
mod choices;
mod comparisons;
mod expeditions;
mod gaze;
mod gaze_maps;
mod measures;
mod participants;
mod play;
mod quality;
mod questionnaires;
mod section;
mod summaries;
mod table;

use std::path::Path;

use maud::html;
use serde_json::json;

use self::measures::Measures;
use self::summaries::Summaries;
use super::answer_table::AnswerTable;
use super::cohort::Cohort;
use crate::files::{self, Fault};
use crate::provenance;

const VERSION: u32 = 1;

/// Writes `report.html` and a CSV for each of its tables into the folder `out`. `on_paper` adds answers that were
/// given outside the game, and `on_read` is called after each recording.
pub fn write(
    cohort: &mut Cohort,
    on_paper: &[AnswerTable],
    out: &Path,
    on_read: &mut impl FnMut(),
) -> Result<(), Fault> {
    let summaries = Summaries::read(cohort, on_read)?;
    let mut measures = Measures::default();
    let (sheets, warnings) = questionnaires::sheets(cohort, on_paper)?;
    let (camera_play, unread) = cameras::read(cohort);
    // The comparisons list the measures in the order of their adding, and the cameras' come first.
    let cameras = cameras::section(&camera_play, &mut measures);
    let sections = [
        participants::progress(cohort),
        play::section(cohort, &summaries, &mut measures),
        play::time_to_notice(cohort, &summaries, &mut measures),
        expeditions::section(cohort, &mut measures),
        cameras,
        cameras::styles(&camera_play),
        questionnaires::section(&sheets, &mut measures),
        choices::preferences(cohort, &mut measures),
        choices::thresholds(cohort, &mut measures),
        // It must come after every section that adds a measure.
        comparisons::section(&measures),
        gaze::section(&summaries),
        quality::data(cohort, &summaries),
        quality::latency(cohort, &summaries),
        participants::log(cohort),
    ];
    for fault in &unread {
        cohort.leave_out(fault);
    }
    for warning in warnings {
        cohort.warn(warning);
    }
    let sections: Vec<_> = sections.iter().filter(|section| !section.is_empty()).collect();
    let is_simulated = cohort.is_simulated();
    for table in sections.iter().flat_map(|section| &section.tables).filter(|table| !table.is_empty()) {
        table.save(out, is_simulated)?;
    }
    let about = json!({ "version": VERSION, "build": provenance::build(), "simulated": is_simulated, "warnings": cohort.warnings() });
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
        p { small { "Zombie Runner " (provenance::build()) ", report format " (VERSION) } }
    };
    let title = cohort.study_name().map_or("Recorded runs".into(), |name| format!("Study: {name}"));
    files::write_new(&out.join("report.html"), zr_charts::page(&title, Some("Zombie Runner"), body))
}
