//! A table, as HTML and as CSV.

use std::path::Path;

use maud::{Markup, html};

use crate::files::{self, Fault};

const UNFOLDED_ROWS_MAX: usize = 30;
const SHOWN_ROWS_MAX: usize = 1000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Cell {
    Missing,
    Text(String),
    Count(i64),
    Number(f64),
}

/// A row of values of any of the kinds that make a [`Cell`].
macro_rules! row {
    ($($value:expr),* $(,)?) => { vec![$($crate::analysis::report::table::Cell::from($value)),*] };
}
pub(super) use row;

macro_rules! cells_from {
    ($($($type:ty)|* => $make:expr),*) => {$($(
        impl From<$type> for Cell {
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*)*};
}

cells_from! {
    &str | &String | String => |text| Self::Text(ToString::to_string(&text)),
    usize | u32 | i16 | bool => |count| Self::Count(count as i64),
    f64 | f32 => |number| Self::Number(Into::into(number))
}

impl<T: Into<Self>> From<Option<T>> for Cell {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::Missing, Into::into)
    }
}

impl Cell {
    fn for_spreadsheet(&self) -> String {
        match self {
            Self::Missing => String::new(),
            Self::Text(text) => files::as_text_cell(text),
            Self::Count(count) => count.to_string(),
            Self::Number(number) => format!("{:?}", format!("{number:.6e}").parse().unwrap_or(*number)),
        }
    }

    fn for_page(&self, column: &str) -> String {
        match *self {
            Self::Missing => "–".into(),
            Self::Text(ref text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Number(p) if p < 0.001 && column.split('_').any(|word| word == "p") => "< 0.001".into(),
            Self::Number(number) => format!("{number:.*}", if number.abs() < 10.0 { 3 } else { 1 }),
        }
    }
}

pub(super) struct Table {
    file: String,
    title: String,
    columns: Vec<String>,
    rows: Vec<Vec<Cell>>,
    /// Whether the page shows it closed. `None` folds only a long table.
    is_folded: Option<bool>,
}

impl Table {
    /// `file` is the name of the CSV without its ending. `columns` are separated by commas.
    pub(super) fn new(file: &str, title: &str, columns: &str) -> Self {
        let columns = columns.split(',').map(String::from).collect();
        Self { file: format!("{file}.csv"), title: title.into(), columns, rows: Vec::new(), is_folded: None }
    }

    /// Shown closed, which suits the rows behind a summary.
    pub(super) fn folded(self) -> Self {
        Self { is_folded: Some(true), ..self }
    }

    pub(super) fn unfolded(self) -> Self {
        Self { is_folded: Some(false), ..self }
    }

    pub(super) fn add(&mut self, row: Vec<Cell>) {
        debug_assert_eq!(row.len(), self.columns.len(), "{}", self.file);
        self.rows.push(row);
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn save(&self, folder: &Path, is_simulated: bool) -> Result<(), Fault> {
        let path = folder.join(&self.file);
        let mut csv = csv::Writer::from_writer(Vec::new());
        let header: Vec<_> = self.columns.iter().cloned().chain(is_simulated.then(|| "simulated".into())).collect();
        let rows = self
            .rows
            .iter()
            .map(|row| row.iter().map(Cell::for_spreadsheet).chain(is_simulated.then(|| "1".into())).collect());
        for row in [header].into_iter().chain(rows) {
            csv.write_record(row).map_err(|error| Fault::new(&path, error))?;
        }
        files::write_new(&path, csv.into_inner().map_err(|error| Fault::new(&path, error))?)
    }

    pub(super) fn html(&self) -> Markup {
        let shown = &self.rows[..self.rows.len().min(SHOWN_ROWS_MAX)];
        let used = (0..self.columns.len()).filter(|&column| shown.iter().any(|row| row[column] != Cell::Missing));
        let columns: Vec<_> = used.map(|it| (it, !shown.iter().any(|row| matches!(row[it], Cell::Text(_))))).collect();
        html! {
            details open[!self.is_folded.unwrap_or(shown.len() > UNFOLDED_ROWS_MAX)] {
                summary { (self.title) " " small { (self.file) @if shown.len() < self.rows.len() { " has all " (self.rows.len()) " rows" } } }
                div.table { table {
                    tr { @for &(column, is_number) in &columns { th.number[is_number] { (self.columns[column].replace('_', " ")) } } }
                    @for row in shown {
                        tr { @for &(column, is_number) in &columns { @let text = row[column].for_page(&self.columns[column]); td.number[is_number].short[text.len() < 24] { (text) } } }
                    }
                } }
            }
        }
    }
}
