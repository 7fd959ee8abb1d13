//! `report.html`, which shows every section, and the SVG files of its plots.

use std::path::Path;

use maud::html;

use super::section::Section;
use crate::analysis::cohort::Cohort;
use crate::files::{self, Fault};
use crate::provenance;

pub(super) const VERSION: u32 = 1;

pub(super) fn write(cohort: &Cohort, sections: &[Section], assumed: Option<&str>, out: &Path) -> Result<(), Fault> {
    let mut numbers = 1..;
    let mut save_figures = |section: &Section| {
        section.figures.iter().zip(&mut numbers).map(|(figure, number)| figure.save(out, number)).collect()
    };
    let figures: Vec<Vec<_>> = sections.iter().map(&mut save_figures).collect::<Result<_, _>>()?;
    let body = html! {
        @if cohort.is_simulated() {
            p.warning { b { "Simulated. " } "None of this gaze is a person's: it came from simulated players or a simulated tracker. A simulated player answers questions by chance, and picks a delayed run as an observer with a known threshold would." }
        }
        @if let Some(what) = assumed {
            p.warning {
                b { "Degrees rest on an assumed " (what) ". " }
                "They are marked in plots, and by the column degrees_assumed in tables. To state both, give a study diagonal_in and distance_cm."
            }
        }
        @for warning in cohort.warnings() { p.warning { (warning) } }
        p { @for (index, section) in sections.iter().enumerate() { @if index > 0 { " · " } a href={ "#" (index) } { (section.title) } } }
        p { "Each table is also a CSV file beside this page, and the summary tables are in " a href="summary.xlsx" { "summary.xlsx" } "." }
        @for (index, section) in sections.iter().enumerate() {
            h2 id=(index) { (section.title) }
            p { (section.method) }
            (section.remarks)
            div.figures { @for figure in &figures[index] { (figure) } }
            @for table in &section.tables { (table.html()) }
        }
        p { small { "Zombie Runner " (provenance::build()) ", report format " (VERSION) } }
    };
    let title = cohort.study_name().map_or("Recorded runs".into(), |name| format!("Study: {name}"));
    files::write_new(&out.join("report.html"), zr_charts::page(&title, Some("Zombie Runner"), body))
}
