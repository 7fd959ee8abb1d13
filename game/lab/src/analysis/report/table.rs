//! A table, as HTML and as CSV.

use std::fs::File;
use std::path::{Path, PathBuf};

use maud::{Markup, html};

use crate::files::{self, Fault};

pub(super) const SIMULATED: &str = "simulated";
const UNFOLDED_ROWS_MAX: usize = 30;
const SHOWN_ROWS_MAX: usize = 1000;
/// Of a table that goes straight to its file.
const KEPT_ROWS_MAX: usize = 20;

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
    usize | u32 | i16 | u8 | bool => |count| Self::Count(count as i64),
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
            Self::Number(number) if !number.is_finite() => String::new(),
            Self::Number(number) => format!("{:?}", format!("{number:.6e}").parse().unwrap_or(*number)),
        }
    }

    fn for_page(&self, column: &str) -> String {
        match *self {
            Self::Missing => "–".into(),
            Self::Text(ref text) => text.clone(),
            Self::Count(count) => count.to_string(),
            Self::Number(p) if p < 0.001 && column.split('_').any(|word| word == "p") => "< 0.001".into(),
            Self::Number(df) if column.starts_with("df") && df.fract() == 0.0 => df.to_string(),
            Self::Number(number) => format!("{number:.*}", if number.abs() < 10.0 { 3 } else { 1 }),
        }
    }
}

/// Where a report's files go.
#[derive(Clone)]
pub(super) struct Output {
    pub(super) folder: PathBuf,
    /// Every table then has a last column that says so.
    pub(super) is_simulated: bool,
}

struct CsvFile {
    path: PathBuf,
    csv: csv::Writer<File>,
    is_simulated: bool,
}

impl CsvFile {
    fn create(path: &Path, columns: &[String], is_simulated: bool) -> Result<Self, Fault> {
        let mut csv = csv::Writer::from_writer(File::create_new(path).map_err(|error| Fault::unwritable(path, error))?);
        let header = columns.iter().map(|name| files::as_text_cell(name)).chain(is_simulated.then(|| SIMULATED.into()));
        csv.write_record(header).map_err(|error| Fault::new(path, error))?;
        Ok(Self { path: path.to_owned(), csv, is_simulated })
    }

    fn add(&mut self, row: &[Cell]) -> Result<(), Fault> {
        let cells = row.iter().map(Cell::for_spreadsheet).chain(self.is_simulated.then(|| "1".into()));
        self.csv.write_record(cells).map_err(|error| Fault::new(&self.path, error))
    }
}

pub(super) struct Table {
    /// The name of the CSV without its ending.
    pub(super) name: String,
    title: String,
    pub(super) columns: Vec<String>,
    /// Only the first few, if the rows are streamed.
    pub(super) rows: Vec<Vec<Cell>>,
    count: usize,
    /// Whether the page shows it closed. `None` folds only a long table.
    is_folded: Option<bool>,
    /// It has a row for each event and not for each participant, and so stays out of the workbook.
    pub(super) is_detail: bool,
    /// Opened with the first row that is written.
    file: Option<CsvFile>,
}

impl Table {
    /// `columns` are separated by commas. Each needs an entry in `dictionary.toml`.
    pub(super) fn new(name: &str, title: &str, columns: &str) -> Self {
        Self {
            name: name.into(),
            title: title.into(),
            columns: columns.split(',').map(String::from).collect(),
            rows: Vec::new(),
            count: 0,
            is_folded: None,
            is_detail: false,
            file: None,
        }
    }

    /// Shown closed, which suits the rows behind a summary.
    pub(super) fn folded(self) -> Self {
        Self { is_folded: Some(true), ..self }
    }

    pub(super) fn unfolded(self) -> Self {
        Self { is_folded: Some(false), ..self }
    }

    pub(super) fn detail(self) -> Self {
        Self { is_detail: true, ..self.folded() }
    }

    pub(super) fn add(&mut self, row: Vec<Cell>) {
        debug_assert_eq!(row.len(), self.columns.len(), "{}", self.name);
        self.count += 1;
        self.rows.push(row);
    }

    /// In place of [`add`](Self::add), for a table that may be too long for memory. The row goes straight to the file.
    pub(super) fn stream(&mut self, row: Vec<Cell>, out: &Output) -> Result<(), Fault> {
        self.open(out)?.add(&row)?;
        self.add(row);
        self.rows.truncate(KEPT_ROWS_MAX);
        Ok(())
    }

    fn open(&mut self, out: &Output) -> Result<&mut CsvFile, Fault> {
        Ok(match &mut self.file {
            Some(file) => file,
            none => {
                let path = out.folder.join(format!("{}.csv", self.name));
                none.insert(CsvFile::create(&path, &self.columns, out.is_simulated)?)
            }
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }

    pub(super) fn save(&mut self, out: &Output) -> Result<(), Fault> {
        let unwritten = if self.file.is_some() { Vec::new() } else { self.rows.clone() };
        let file = self.open(out)?;
        unwritten.iter().try_for_each(|row| file.add(row))?;
        file.csv.flush().map_err(|error| Fault::unwritable(&file.path, error))
    }

    pub(super) fn html(&self) -> Markup {
        let shown = &self.rows[..self.rows.len().min(SHOWN_ROWS_MAX)];
        let used = (0..self.columns.len()).filter(|&column| shown.iter().any(|row| row[column] != Cell::Missing));
        let columns: Vec<_> = used.map(|it| (it, !shown.iter().any(|row| matches!(row[it], Cell::Text(_))))).collect();
        html! {
            details open[!self.is_folded.unwrap_or(shown.len() > UNFOLDED_ROWS_MAX)] {
                summary { (self.title) " " small { (self.name) ".csv" @if shown.len() < self.count { " has all " (self.count) " rows" } } }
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
