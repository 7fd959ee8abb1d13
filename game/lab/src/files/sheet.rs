//! The cells of a table as text, and the names that a spreadsheet gives to their places.

use std::fmt::Display;
use std::path::PathBuf;

use csv::StringRecord;

use super::fault::Fault;

pub(crate) const MEGABYTES_MAX: u64 = 16;
pub(crate) const ROWS_MAX: usize = 200_000;
/// A header may have this many rows above it, less one.
pub(crate) const HEADER_ROW_MAX: usize = 100;
const QUOTED_CHARS_MAX: usize = 40;
const LISTED_MAX: usize = 8;

pub(crate) struct Sheet {
    pub(crate) path: PathBuf,
    /// Only a workbook's sheets have names.
    pub(crate) name: Option<String>,
    pub(crate) is_hidden: bool,
    /// Without the empty ones.
    pub(crate) records: Vec<Record>,
}

/// One row of cells, which have no spaces around them.
pub(crate) struct Record {
    pub(crate) row: u64,
    /// Where it starts in a text file. That is past `row` if a cell above has several lines.
    pub(crate) line: u64,
    pub(crate) cells: StringRecord,
}

impl Sheet {
    pub(crate) fn fault(&self, cause: impl Display) -> Fault {
        match &self.name {
            Some(name) => Fault::new(&self.path, format_args!("sheet {name:?}: {cause}")),
            None => Fault::new(&self.path, cause),
        }
    }

    pub(crate) fn fault_at(&self, record: &Record, cause: impl Display) -> Fault {
        match &self.name {
            Some(_) => Fault::new(&self.path, format_args!("{}: {cause}", self.place(record))),
            None => Fault::at(&self.path, record.line, cause),
        }
    }

    pub(crate) fn place(&self, record: &Record) -> String {
        match &self.name {
            Some(name) => format!("sheet {name:?}, row {}", record.row),
            None => format!("line {}", record.line),
        }
    }
}

impl Record {
    pub(crate) fn text(&self, column: usize) -> &str {
        self.cells.get(column).unwrap_or_default()
    }

    pub(crate) fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }

    pub(crate) fn cell_name(&self, column: usize) -> String {
        format!("cell {}{}", column_name(column), self.row)
    }
}

/// A, B, ... Z, AA.
pub(crate) fn column_name(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    if index < 26 { letter.into() } else { format!("{}{letter}", column_name(index / 26 - 1)) }
}

/// The start of a cell's text, for a message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(QUOTED_CHARS_MAX).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

/// The first few things, for a message.
pub(crate) fn listed(things: impl IntoIterator<Item = String>) -> String {
    let mut things = things.into_iter();
    let first = things.by_ref().take(LISTED_MAX).collect::<Vec<_>>().join(", ");
    match things.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}
