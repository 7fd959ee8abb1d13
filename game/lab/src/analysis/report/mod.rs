//! One page with its tables and plots, for a run or a whole study. `docs/reports.md` gives the methods.
//!
//! Each section has a file of its own, and `sections` lists them in order. To add a table, make a `Table` in its
//! section's function, put it among the section's `tables`, and explain its columns in `dictionary.toml`. It is then
//! shown on the page and saved. A value that is added to `Measures` is also tested across conditions and factors.

mod anova;
mod areas;
mod background;
mod cameras;
mod choices;
mod comparisons;
mod dictionary;
mod event_logs;
mod exclusions;
mod expeditions;
mod eyes;
mod factorial;
mod figure;
mod gaze;
mod gaze_maps;
mod latency;
mod life_data;
mod measures;
mod methods;
mod nights;
mod notices;
mod page;
mod participants;
mod play;
mod plots;
mod positions;
mod quality;
mod questionnaires;
mod reading;
mod section;
mod sheets;
mod shots;
mod summaries;
mod table;
mod thresholds;
mod workbook;

use std::path::Path;

use maud::html;
use serde_json::json;

use self::measures::Measures;
use self::reading::Reading;
use self::section::Section;
use self::sheets::Sheet;
use self::table::{Output, Table, row};
use super::answer_table::AnswerTable;
use super::cohort::Cohort;
use super::design::Design;
use crate::files::{self, Fault};
use crate::provenance;

/// What a report holds besides what it always does.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Extras<'a> {
    /// Answers that were given outside the game.
    pub answers: &'a [AnswerTable],
    /// The table of where each thing was at each gaze sample, which is large.
    pub positions: bool,
}

/// [`write_with`], with only answers as extras.
pub fn write(
    cohort: &mut Cohort,
    on_paper: &[AnswerTable],
    out: &Path,
    on_read: &mut impl FnMut(),
) -> Result<(), Fault> {
    write_with(cohort, Extras { answers: on_paper, ..Extras::default() }, out, on_read)
}

/// Writes `report.html` with its tables, plots and workbook into the folder `out`. `on_read` is called after each
/// recording. All that is left out is added to the cohort's warnings.
pub fn write_with(cohort: &mut Cohort, extras: Extras, out: &Path, on_read: &mut impl FnMut()) -> Result<(), Fault> {
    let out = Output { folder: out.to_owned(), is_simulated: cohort.is_simulated() };
    // A fault in these must be found before any file is written.
    sheets::sheets(cohort, extras.answers)?;
    let reading = Reading::of(cohort, &out, extras.positions, on_read)?;
    let design = cohort.design();
    let assumed = methods::assumed(&reading.people).what();
    let methods = methods::Draft::of(cohort, &reading.people, &design);
    let (sheets, warnings) = sheets::sheets(cohort, extras.answers)?;
    let mut faults = Vec::new();
    let mut sections = sections(cohort, reading, &sheets, &design, &mut faults);
    for fault in &faults {
        cohort.leave_out(fault);
    }
    for warning in warnings {
        cohort.warn(warning);
    }

    for section in &mut sections {
        section.tables.retain(|table| !table.is_empty());
    }
    sections.retain(|section| !section.is_empty());
    let methods =
        methods.finish(sections.iter().flat_map(|section| &section.tables).any(|table| table.name == "anova"));
    let dictionary = dictionary::table(sections.iter().flat_map(|section| &section.tables), &design, out.is_simulated);
    let method = "A draft for a paper, from what was recorded. It is also in methods.txt. Square brackets mark what you must add or check.";
    sections.push(Section { title: "Methods", method, remarks: html! { p.lead { (methods) } }, ..Section::default() });
    let method = "What each column of each table means.";
    sections.push(Section { title: "Data dictionary", method, tables: vec![dictionary], ..Section::default() });

    sections.iter_mut().flat_map(|section| &mut section.tables).try_for_each(|table| table.save(&out))?;
    write_workbook(cohort, &sections, &out)?;
    files::write_new(&out.folder.join("methods.txt"), methods + "\n")?;
    let about = json!({
        "version": page::VERSION,
        "build": provenance::build(),
        "simulated": out.is_simulated,
        "assumed": assumed,
        "warnings": cohort.warnings(),
    });
    files::write_json(&out.folder.join("report.json"), &about)?;
    page::write(cohort, &sections, assumed, &out.folder)
}

/// What cannot be read is added to `faults`.
fn sections(
    cohort: &Cohort,
    mut reading: Reading,
    sheets: &[Sheet],
    design: &Design,
    faults: &mut Vec<Fault>,
) -> Vec<Section> {
    let mut measures = Measures::default();
    let people = &reading.people;
    let camera_play = cameras::read(cohort, faults);
    // The comparisons list the measures in the order of their adding, and the cameras' come first.
    let cameras = cameras::section(&camera_play, design, &mut measures);
    let mut sections = vec![
        participants::progress(cohort),
        exclusions::section(cohort, &reading.excluded),
        background::section(sheets, design),
        play::section(cohort, people, reading.lives, design, &mut measures),
        notices::section(cohort, people, design, &mut measures),
        expeditions::section(cohort, design, &mut measures, faults),
        nights::section(cohort, design, &mut measures, faults),
        cameras,
        cameras::styles(&camera_play),
        questionnaires::section(sheets, design, &mut measures),
        choices::preferences(cohort, design, &mut measures),
        thresholds::section(cohort, design, &mut measures),
        reading.eyes.section(design, &mut measures),
        reading.areas.section(design, &mut measures),
        reading.shots.section(design, &mut measures),
    ];
    measures.sort_conditions(design);
    design.sort(&mut reading.maps, |maps| &maps.0);
    sections.extend([
        anova::section(&measures, design),
        comparisons::section(&measures, design),
        gaze::section(&reading.maps),
    ]);
    sections.extend(reading.positions.map(positions::Positions::section));
    sections.extend([
        quality::section(cohort, people),
        latency::section(cohort, people, design),
        participants::log(cohort),
    ]);
    sections
}

/// A workbook travels alone, so it carries the warnings too.
fn write_workbook(cohort: &Cohort, sections: &[Section], out: &Output) -> Result<(), Fault> {
    let mut warnings = Table::new("warnings", "", "warning");
    for warning in cohort.warnings() {
        warnings.add(row![warning]);
    }
    let tables = sections.iter().flat_map(|section| &section.tables).filter(|table| !table.is_detail);
    workbook::write(tables.chain([&warnings]).filter(|table| !table.is_empty()), out)
}
