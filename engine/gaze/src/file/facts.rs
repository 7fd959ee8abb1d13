//! Reads a whole file once, to describe it and to find its faults before anybody plays it.

use std::path::Path;

use serde::Serialize;

use super::error::{Fault, FileError};
use super::reader::GazeFile;
use super::row::Row;
use super::steps::{Steps, TOO_SLOW};

/// Real trackers stray a few screens at most, and only now and then.
const FAR_FROM_SCREEN: f32 = 10.0;
const FIXATIONS: &str = "holds fixations, not samples; from Gazepoint Analysis use the all_gaze export";

/// A summary of a gaze file that has been read to its end without a fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FileFacts {
    pub samples: u64,
    pub valid_share: f64,
    /// Samples a second, leaving out gaps.
    pub rate_hz: f64,
    pub duration_s: f64,
    /// The file has only the vendor's filtered point (FPOG), which trails the eye.
    pub vendor_filtered: bool,
    /// What the user should be told about a file that can be played all the same. Each names the file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

impl FileFacts {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            let cause = "is not a plain file; a recording is read twice, so a pipe will not do";
            return Err(Fault::new(cause).in_file(path));
        }
        let mut tally = Tally::default();
        let outcome =
            GazeFile::open(path)?.timeline.try_for_each(|row| row.map(|(time_s, row)| tally.push(time_s, row)));
        // No fault is worth mending in a table of fixations, and its uneven times cause some.
        let facts = match outcome {
            _ if tally.steps.are_between_fixations() => Err(Fault::new(FIXATIONS)),
            _ if tally.samples < 2 && is_named_fixations(path) => Err(Fault::new(FIXATIONS)),
            Err(_) if tally.steps.are_long() => Err(Fault::new(TOO_SLOW)),
            Err(fault) => Err(fault),
            Ok(()) => tally.facts(path).map_err(Fault::new),
        };
        facts.map_err(|fault| fault.in_file(path))
    }
}

/// Gazepoint Analysis names them so. Only the name can tell if there are too few rows to judge by.
fn is_named_fixations(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.to_string_lossy().to_lowercase().ends_with("_fixations"))
}

#[derive(Default)]
struct Tally {
    samples: u64,
    valid: u64,
    far: u64,
    duration_s: f64,
    vendor_filtered: bool,
    further_recordings: u64,
    steps: Steps,
    eye_faults: u64,
    first_eye_fault: Option<(u64, String)>,
}

impl Tally {
    fn push(&mut self, time_s: f64, row: Row) {
        let reading = row.reading;
        self.samples += 1;
        self.valid += u64::from(reading.valid);
        self.far += u64::from(reading.valid && reading.point.x.abs().max(reading.point.y.abs()) > FAR_FROM_SCREEN);
        self.duration_s = time_s;
        self.vendor_filtered |= reading.vendor_filtered;
        self.further_recordings += u64::from(row.starts_recording);
        self.steps.push(&row);
        if let Some(cause) = row.eye_fault {
            self.eye_faults += 1;
            self.first_eye_fault.get_or_insert((row.line, cause));
        }
    }

    fn facts(self, path: &Path) -> Result<FileFacts, &'static str> {
        if self.samples < 2 {
            return Err("holds fewer than two samples");
        }
        let rate_hz = self.steps.rate_hz()?;
        if 2 * self.far > self.valid {
            return Err("its points look like pixels; x and y must be fractions of the screen, 0 to 1");
        }
        let mut warnings = Vec::new();
        if self.further_recordings > 0 {
            let count = self.further_recordings + 1;
            warnings.push(Fault::new(format!("holds {count} recordings, which are read one after another")));
        }
        if let Some((line, cause)) = self.first_eye_fault {
            let count = self.eye_faults;
            warnings.push(Fault::at(line, format!("{cause}, so that eye is left out (rows affected: {count})")));
        }
        Ok(FileFacts {
            samples: self.samples,
            valid_share: self.valid as f64 / self.samples as f64,
            rate_hz,
            duration_s: self.duration_s,
            vendor_filtered: self.vendor_filtered,
            warnings: warnings.into_iter().map(|warning| warning.in_file(path).to_string()).collect(),
        })
    }
}
