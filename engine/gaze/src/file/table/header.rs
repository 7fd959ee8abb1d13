//! A table's column names, however they are spelled.

use csv::ByteRecord;

use crate::file::spelling::{key, plain};

#[derive(Clone)]
struct Heading {
    /// As the file has it, for messages.
    written: String,
    name: String,
    /// What follows the name in brackets. That is mostly a unit, but Analysis puts the recording's date there.
    unit: String,
}

impl Heading {
    fn new(cell: &[u8]) -> Self {
        let written = String::from_utf8_lossy(cell).into_owned();
        // R turns every blank and bracket into a dot, as in `Gaze.point.X..DACS.px.` and `TIME.2025.04.04`.
        let text = written.chars().map(plain).collect::<String>().replace("..", "(").replace("TIME.20", "TIME(20");
        let (name, unit) = text.split_once(['(', '[']).unwrap_or((&text, ""));
        Self { name: key(name), unit: unit_key(unit), written }
    }
}

/// Names and units are asked for as [`key`] gives them: in lower case, with nothing between the words.
#[derive(Clone)]
pub(super) struct Header(Vec<Heading>);

impl Header {
    pub(super) fn new(record: &ByteRecord) -> Self {
        Self(record.iter().map(Heading::new).collect())
    }

    /// This header with the units that a row below it gives.
    pub(super) fn with_units(&self, record: &ByteRecord) -> Self {
        let mut header = self.clone();
        for (heading, cell) in header.0.iter_mut().zip(record).filter(|(heading, _)| heading.unit.is_empty()) {
            heading.unit = unit_key(&String::from_utf8_lossy(cell));
        }
        header
    }

    pub(super) fn width(&self) -> usize {
        self.0.len()
    }

    /// Analysis ends each line with a separator, and spreadsheets drop it.
    pub(super) fn named_width(&self) -> usize {
        self.0.iter().filter(|heading| !heading.written.is_empty()).count()
    }

    pub(super) fn column(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|heading| heading.name == name)
    }

    pub(super) fn column_in(&self, name: &str, units: &[&str]) -> Option<usize> {
        self.0.iter().position(|heading| heading.name == name && units.contains(&heading.unit.as_str()))
    }

    /// The columns whose names are `stem` and then x or y.
    pub(super) fn point(&self, stem: &str) -> Option<[usize; 2]> {
        Some([self.column(&format!("{stem}x"))?, self.column(&format!("{stem}y"))?])
    }

    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|heading| heading.name.as_str())
    }

    pub(super) fn written(&self, column: usize) -> &str {
        &self.0[column].written
    }

    pub(super) fn check_unique(&self, column: usize) -> Result<(), String> {
        if self.names().filter(|&name| name == self.0[column].name).count() > 1 {
            return Err(format!("two columns are named {}; remove or rename one", self.written(column)));
        }
        Ok(())
    }

    /// How many of a time column's units make a second, if its heading says.
    pub(super) fn per_second(&self, column: usize) -> Option<f64> {
        match self.0[column].unit.as_str() {
            "s" | "sec" | "seconds" => Some(1.0),
            "ms" | "msec" | "milliseconds" => Some(1e3),
            // Unicode has a micro sign and a Greek mu.
            "us" | "\u{b5}s" | "\u{3bc}s" | "microseconds" => Some(1e6),
            _ => None,
        }
    }
}

fn unit_key(text: &str) -> String {
    key(text).replace(['(', ')', '[', ']', '-'], "")
}
