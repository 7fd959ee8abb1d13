//! Opens a gaze file of any format, and gives its samples.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::error::{Fault, FileError};
use super::format;
use super::timeline::Timeline;
use crate::{RawSample, Reading};

/// The samples of a file. Their times start at 0 and carry on across restarts of the file's clock. Samples to which a
/// coarse clock gave one time are spread over its tick.
pub struct GazeFile {
    path: PathBuf,
    pub(super) timeline: Timeline,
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
        self.timeline.origin_s()
    }

    /// Like [`next`](Iterator::next), and with the sample comes all that the file says of it, such as each eye's point
    /// and pupil. The reading's `tracker_s` is on the file's own clock.
    pub fn next_sample(&mut self) -> Option<Result<(RawSample, Reading), FileError>> {
        Some(match self.timeline.next()? {
            Ok((time_s, row)) => {
                let raw = RawSample { time_s, point: row.reading.point, valid: row.reading.valid };
                Ok((raw, Reading { tracker_s: Some(row.time_s), ..row.reading }))
            }
            Err(fault) => Err(fault.in_file(&self.path)),
        })
    }

    pub(crate) fn from_bytes(
        bytes: impl Read + Send + 'static,
        path: &Path,
        vendor_only: bool,
    ) -> Result<Self, FileError> {
        let rows = format::rows(bytes, vendor_only).map_err(|fault| fault.in_file(path))?;
        Ok(Self { path: path.to_owned(), timeline: Timeline::new(rows) })
    }
}

impl Iterator for GazeFile {
    type Item = Result<RawSample, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.next_sample()?.map(|(raw, _)| raw))
    }
}

fn open_file(path: &Path) -> Result<File, FileError> {
    File::open(path).map_err(|error| Fault::from(error).in_file(path))
}
