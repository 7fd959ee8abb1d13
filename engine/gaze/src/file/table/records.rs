//! Cuts a table's text into rows of cells, and keeps count of its lines.

use std::io::{self, Read};

use csv::ByteRecord;

use crate::file::error::Fault;
use crate::file::row::{ROW_BYTES_MAX, ROW_TOO_LONG};

/// How a table parts its cells.
#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub(super) separator: u8,
    pub(super) quoting: bool,
}

pub(super) struct Records<R> {
    reader: csv::Reader<io::Take<R>>,
    separator: u8,
    lines_before: u64,
    pub(super) record: ByteRecord,
}

impl<R: Read> Records<R> {
    pub(super) fn new(text: R, dialect: Dialect, lines_before: u64) -> Self {
        let mut builder = csv::ReaderBuilder::new();
        builder.delimiter(dialect.separator).quoting(dialect.quoting).has_headers(false).flexible(true);
        let reader = builder.terminator(csv::Terminator::Any(b'\n')).from_reader(text.take(ROW_BYTES_MAX));
        Self { reader, separator: dialect.separator, lines_before, record: ByteRecord::new() }
    }

    /// Reads the next row that is not blank into `record`, and gives the line on which it starts.
    pub(super) fn read(&mut self) -> Result<Option<u64>, Fault> {
        loop {
            self.reader.get_mut().set_limit(ROW_BYTES_MAX);
            if !self.reader.read_byte_record(&mut self.record).map_err(io::Error::from)? {
                return Ok(None);
            }
            // The record's own position would be that of any blank lines before it.
            let last_line = self.lines_before + self.reader.position().line() - 1;
            let breaks = self.record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            if breaks > 0 && self.has_swallowed_a_row() {
                // A quote that is open at the file's end has taken the last line feed too.
                let line = last_line - breaks + u64::from(self.record.as_slice().ends_with(b"\n"));
                return Err(Fault::at(line, "a quote that opens here is not closed on this line"));
            }
            if self.reader.get_ref().limit() == 0 {
                return Err(Fault::at(last_line + 1, ROW_TOO_LONG));
            }
            self.record.trim();
            if self.separator == b' ' {
                // Columns are lined up with further blanks, and NumPy starts its header with a `#`.
                self.record = self.record.iter().filter(|&cell| !matches!(cell, b"" | b"#")).collect();
            }
            if !self.record.as_slice().is_empty() {
                return Ok(Some(last_line - breaks));
            }
        }
    }

    /// A note in quotes may have line breaks, but a stray quote must not hide the samples that follow it.
    fn has_swallowed_a_row(&self) -> bool {
        let mut later_lines = self.record.iter().flat_map(|cell| cell.split(|&byte| byte == b'\n').skip(1));
        later_lines.any(|line| {
            line.iter().any(u8::is_ascii_digit) && line.iter().filter(|&&byte| byte == self.separator).count() >= 2
        })
    }
}
