//! Reads the values in one row of a table. An error names the cell and its column.

use std::borrow::Cow;

use csv::ByteRecord;

use super::header::Header;
use crate::file::spelling::{self, is_missing, key};

#[derive(Clone, Copy)]
pub(super) struct Cells<'a> {
    pub(super) header: &'a Header,
    pub(super) record: &'a ByteRecord,
}

impl<'a> Cells<'a> {
    pub(super) fn text(self, column: usize) -> Cow<'a, str> {
        let cell = self.record.get(column).unwrap_or_default();
        // A table with tabs is read with its quotes left in.
        String::from_utf8_lossy(cell.strip_prefix(b"\"").and_then(|rest| rest.strip_suffix(b"\"")).unwrap_or(cell))
    }

    pub(super) fn texts(self) -> impl Iterator<Item = Cow<'a, str>> {
        (0..self.record.len()).map(move |column| self.text(column))
    }

    /// Whether the column exists and has a value in this row.
    pub(super) fn has(self, column: Option<usize>) -> bool {
        column.is_some_and(|column| !is_missing(&self.text(column)))
    }

    pub(super) fn number(self, column: usize, size_max: f64) -> Result<f64, String> {
        self.within(column, size_max, spelling::number(&self.text(column)))
    }

    pub(super) fn whole_number(self, column: usize, size_max: f64) -> Result<f64, String> {
        self.within(column, size_max, spelling::whole_number(&self.text(column)))
    }

    /// `None` if the column or its value is missing.
    pub(super) fn optional_number(self, column: Option<usize>) -> Result<Option<f64>, String> {
        column.filter(|_| self.has(column)).map(|column| self.number(column, f64::MAX)).transpose()
    }

    pub(super) fn flag(self, column: usize) -> Result<bool, String> {
        match spelling::number(&self.text(column)) {
            Ok(1.0) => Ok(true),
            Ok(0.0) => Ok(false),
            _ => match key(&self.text(column)).as_str() {
                "true" | "valid" | "yes" => Ok(true),
                "false" | "invalid" | "no" => Ok(false),
                _ => Err(self.error(column, "is neither 0 nor 1")),
            },
        }
    }

    /// With cells to spare, the others may be in the wrong columns.
    pub(super) fn check_not_too_wide(self) -> Result<(), String> {
        if self.record.iter().skip(self.header.width()).any(|cell| !cell.is_empty()) {
            return Err(
                "the row has more cells than the header; is the separator also a decimal mark, or in a text?".into()
            );
        }
        Ok(())
    }

    pub(super) fn error(self, column: usize, fault: &str) -> String {
        let shown: String = self.text(column).chars().take(40).collect();
        format!("{shown:?} in column {} {fault}", self.header.written(column))
    }

    fn within(self, column: usize, size_max: f64, number: Result<f64, &str>) -> Result<f64, String> {
        match number {
            Ok(number) if number.abs() <= size_max => Ok(number),
            Ok(_) => Err(self.error(column, "is out of range")),
            Err(fault) => Err(self.error(column, fault)),
        }
    }
}
