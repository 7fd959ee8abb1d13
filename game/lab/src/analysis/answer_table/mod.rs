//! Answers that were given outside the game: on paper and typed into a spreadsheet, or in an online form.
//!
//! `docs/answer-tables.md` describes the tables. One passes through these files in turn:
//!
//! 1. `files/delimited.rs` or `workbook.rs` turns the file into the cells of `files/sheet.rs`.
//! 2. `header.rs` finds the headings, and among them the participant's and the condition's.
//! 3. `item_columns.rs` finds each item's column, with the help of `wording.rs`.
//! 4. `responses.rs` reads the rows, and `points.rs` each answer in them.

mod header;
mod item_columns;
mod points;
mod responses;
mod wording;
mod workbook;

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::statistics::Description;
use crate::files::Fault;
use crate::study::Questionnaire;
use header::HeaderSearch;
use responses::Responses;

pub use header::ColumnNames;
pub(crate) use responses::Row;

/// Each row holds one participant's answers under one condition.
pub struct AnswerTable {
    pub(crate) path: PathBuf,
    pub(crate) questionnaire: Questionnaire,
    pub(crate) rows: Vec<Row>,
    notes: Vec<String>,
}

/// A component's mean under one condition, over the participants who answered at least one of the component's items.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct ComponentScore {
    #[serde(skip)]
    pub condition: String,
    #[serde(skip)]
    pub component: String,
    pub n: usize,
    pub mean: Option<f64>,
    pub se: Option<f64>,
}

impl AnswerTable {
    /// Reads a table whose headings name the participant and the condition by those words.
    pub fn read(path: &Path, questionnaire: Questionnaire) -> Result<Self, Fault> {
        Self::read_with(path, questionnaire, &ColumnNames::default())
    }

    /// Reads an Excel workbook if the file's name ends in `.xlsx`, and otherwise text such as CSV.
    pub fn read_with(path: &Path, questionnaire: Questionnaire, names: &ColumnNames) -> Result<Self, Fault> {
        let search = HeaderSearch::new(names, &questionnaire);
        let sheets = match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "xlsx" | "xlsm" => workbook::read(path)?,
            ending @ ("xls" | "xlsb" | "ods" | "numbers" | "sav" | "zip") => {
                let cure = if ending == "zip" { "unpack it first" } else { "save the table as .xlsx or as CSV UTF-8" };
                return Err(Fault::new(path, format!("a .{ending} file cannot be read; {cure}")));
            }
            _ => vec![crate::files::delimited::read(path, |top| search.row_among(top))?],
        };
        let Responses { rows, notes, .. } = Responses::read(path, &sheets, &search, &questionnaire)?;
        Ok(Self { path: path.to_owned(), questionnaire, rows, notes })
    }

    /// What was left out or assumed in reading the table, for the user to check. Each note names the file.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// The scores by condition, then in the key's order.
    pub fn scores(&self) -> Vec<ComponentScore> {
        let mut by_condition = std::collections::BTreeMap::<_, Vec<_>>::new();
        for row in &self.rows {
            by_condition.entry(&row.condition).or_default().push(self.questionnaire.score(&row.answers));
        }
        let mut scores = Vec::new();
        for (condition, people) in by_condition {
            for (index, component) in self.questionnaire.components.iter().enumerate() {
                let values: Vec<_> = people.iter().filter_map(|person| person[index]).collect();
                let Description { n, mean, se, .. } = Description::of(&values);
                scores.push(ComponentScore {
                    condition: condition.clone(),
                    component: component.name.clone(),
                    n,
                    mean,
                    se,
                });
            }
        }
        scores
    }
}
