//! Reads a whole file once, to describe it and to find its faults before anybody plays it.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Serialize;

use super::error::{Fault, FileError};
use super::reader::GazeFile;

/// The slowest trackers give 30 samples a second; a table of fixations has about three rows a second.
const RATE_MIN_HZ: f64 = 8.0;
/// Real trackers stray a few screens at most, and only now and then.
const FAR_FROM_SCREEN: f32 = 10.0;

/// A summary of a gaze file that has been read to its end without a fault.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct FileFacts {
    pub samples: u64,
    pub valid_share: f64,
    /// One over the median interval.
    pub rate_hz: f64,
    pub duration_s: f64,
    /// The file has only the vendor's filtered point (FPOG), which trails the eye.
    pub vendor_filtered: bool,
}

impl FileFacts {
    pub fn read(path: &Path) -> Result<Self, FileError> {
        if path.metadata().is_ok_and(|found| !found.is_file()) {
            let cause = "is not a plain file; a recording is read twice, so a pipe will not do";
            return Err(Fault::new(cause).in_file(path));
        }
        let mut file = GazeFile::open(path)?;
        let mut samples = 0_u64;
        let mut valid = 0_u64;
        let mut far = 0_u64;
        let mut duration_s = 0.0;
        // Counting microseconds, up to a second, bounds the memory however long the file is.
        let mut intervals_us = BTreeMap::<u32, u64>::new();
        for sample in &mut file {
            let sample = sample?;
            if samples > 0 {
                *intervals_us.entry(((sample.time_s - duration_s).min(1.0) * 1e6).round() as u32).or_default() += 1;
            }
            samples += 1;
            valid += u64::from(sample.valid);
            far += u64::from(sample.valid && sample.point.x.abs().max(sample.point.y.abs()) > FAR_FROM_SCREEN);
            duration_s = sample.time_s;
        }
        let mut passed = 0;
        let median_us = intervals_us.into_iter().find_map(|(interval_us, count)| {
            passed += count;
            (2 * passed >= samples).then_some(interval_us)
        });
        let cause = match median_us.map(|median_us| 1e6 / f64::from(median_us)) {
            None => "holds fewer than two samples",
            Some(f64::INFINITY) => {
                "time does not advance in most rows; are they repeated, sorted backward, or their times rounded?"
            }
            Some(..RATE_MIN_HZ) => {
                "has under 8 rows a second, so it holds fixations, not samples, or its times are not in seconds; \
                 from Gazepoint Analysis use the all_gaze export"
            }
            Some(_) if 2 * far > valid => {
                "its points look like pixels; x and y must be fractions of the screen, 0 to 1"
            }
            Some(rate_hz) => {
                let valid_share = valid as f64 / samples as f64;
                let vendor_filtered = file.vendor_filtered;
                return Ok(Self { samples, valid_share, rate_hz, duration_s, vendor_filtered });
            }
        };
        Err(Fault::new(cause).in_file(path))
    }
}
