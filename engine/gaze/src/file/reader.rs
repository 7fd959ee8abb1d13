//! Opens a gaze file of any format, and puts its rows on one clock.

use std::fs::File;
use std::io::{BufReader, Cursor, Read};
use std::path::{Path, PathBuf};

use super::error::{Fault, FileError};
use super::line_feeds::LineFeeds;
use super::row::{HEAD_BYTES, Text};
use super::{capture, table};
use crate::RawSample;

/// Longer than any recording: a time beyond it is damage, and would never be reached in play.
const DURATION_MAX_S: f64 = 30.0 * 24.0 * 3600.0;

enum Rows {
    Table(Box<table::Table>),
    Capture(Box<capture::Capture>),
}

/// The samples of a file. Their times start at 0 and carry on across restarts of the file's clock.
pub struct GazeFile {
    path: PathBuf,
    rows: Rows,
    last_row_s: Option<f64>,
    /// The time before the last row, if that row went back.
    restarted_from_s: Option<f64>,
    origin_s: f64,
    interval_s: f64,
    time_s: f64,
    pub(super) vendor_filtered: bool,
}

impl GazeFile {
    pub fn open(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(open_file(path)?, path, false)
    }

    /// Reads the vendor's filtered point (FPOG) of a table, in place of the raw one.
    pub fn open_vendor_filtered(path: &Path) -> Result<Self, FileError> {
        Self::from_bytes(open_file(path)?, path, true)
    }

    /// The time that the file's own clock gives its first sample, once that has been read.
    pub fn origin_s(&self) -> f64 {
        self.origin_s
    }

    pub(crate) fn from_bytes(
        bytes: impl Read + Send + 'static,
        path: &Path,
        vendor_only: bool,
    ) -> Result<Self, FileError> {
        let rows = open_rows(bytes, vendor_only).map_err(|fault| fault.in_file(path))?;
        Ok(Self {
            path: path.to_owned(),
            rows,
            last_row_s: None,
            restarted_from_s: None,
            origin_s: 0.0,
            interval_s: 0.0,
            time_s: 0.0,
            vendor_filtered: false,
        })
    }

    fn read(&mut self) -> Result<Option<RawSample>, Fault> {
        let row = match &mut self.rows {
            Rows::Table(table) => table.read()?,
            Rows::Capture(capture) => capture.read()?,
        };
        let Some(row) = row else { return Ok(None) };
        if self.last_row_s.is_none() {
            self.origin_s = row.time_s;
        }
        // A clock that goes back for one row and then carries on where it was has not restarted.
        if let Some(before_s) = self.restarted_from_s.take()
            && let Some(last_s) = self.last_row_s
            && (0.0..1.0).contains(&(row.time_s - before_s))
            && row.time_s - last_s > 1.0
        {
            return Err(Fault::at(row.line, "the row before this one has a time far from its neighbours'"));
        }
        self.restarted_from_s = self.last_row_s.filter(|&last_s| row.time_s < last_s);
        // An Analysis export restarts its clock at each stimulus; the last interval stands in for the join.
        if let Some(last_s) = self.last_row_s.replace(row.time_s)
            && row.time_s >= last_s
        {
            self.interval_s = row.time_s - last_s;
        }
        self.time_s += self.interval_s;
        if self.time_s > DURATION_MAX_S {
            return Err(Fault::at(row.line, "the time is over 30 days after the first; times must be in seconds"));
        }
        self.vendor_filtered |= row.vendor_filtered;
        Ok(Some(RawSample { time_s: self.time_s, point: row.point, valid: row.valid }))
    }
}

impl Iterator for GazeFile {
    type Item = Result<RawSample, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().map_err(|fault| fault.in_file(&self.path)).transpose()
    }
}

fn open_file(path: &Path) -> Result<File, FileError> {
    File::open(path).map_err(|error| Fault::from(error).in_file(path))
}

fn open_rows(bytes: impl Read + Send + 'static, vendor_only: bool) -> Result<Rows, Fault> {
    let mut decoded = encoding_rs_io::DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    let mut head = Vec::new();
    decoded.by_ref().take(HEAD_BYTES).read_to_end(&mut head)?;
    let is_capture = !vendor_only && head.windows(5).any(|bytes| bytes == b"<REC ");
    let text: Text = Box::new(BufReader::new(LineFeeds::new(Cursor::new(head).chain(decoded))));
    Ok(if is_capture {
        Rows::Capture(Box::new(capture::Capture::new(text)))
    } else {
        Rows::Table(Box::new(table::Table::new(text, vendor_only)?))
    })
}
