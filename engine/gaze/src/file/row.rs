//! What the reader of each format takes and gives.

use std::io::BufRead;

use super::error::Fault;
use crate::messages::COORDINATE_MAX;
use crate::{Eye, Reading, ScreenFraction};

pub(super) const ROW_BYTES_MAX: u64 = 1024 * 1024;
pub(super) const ROW_TOO_LONG: &str = "the row is longer than 1 MB";
pub(super) const ROW_CUT_SHORT: &str = "the row is cut short; if the recording broke off here, delete the row";

/// UTF-8 whose lines all end in a line feed.
pub(super) type Text = Box<dyn BufRead + Send>;

pub(super) type Rows = Box<dyn Iterator<Item = Result<Row, Fault>> + Send>;

/// A sample on the file's own clock.
#[derive(Default)]
pub(super) struct Row {
    pub(super) line: u64,
    pub(super) time_s: f64,
    pub(super) reading: Reading,
    /// The row is the first of a further recording, whose clock has nothing to do with the last one's.
    pub(super) starts_recording: bool,
    /// Tells the vendor's fixations apart, if the file numbers them.
    pub(super) fixation: Option<f64>,
    /// Why a cell about one eye was left out. The sample's own point is good all the same.
    pub(super) eye_fault: Option<String>,
}

/// A screen in a file's own pixels.
#[derive(Clone, Copy)]
pub(super) struct Screen {
    pub(super) top_left: [f64; 2],
    /// Negative for an axis that runs left or up.
    pub(super) size: [f64; 2],
}

impl Screen {
    pub(super) fn of_size(size: [f64; 2]) -> Option<Self> {
        size.iter().all(|side| (1.0..1e6).contains(side)).then_some(Self { top_left: [0.0; 2], size })
    }

    pub(super) fn fraction(self, point_px: [f64; 2]) -> Result<ScreenFraction, String> {
        let [x, y] = [0, 1].map(|axis| ((point_px[axis] - self.top_left[axis]) / self.size[axis]) as f32);
        if x.abs() <= COORDINATE_MAX && y.abs() <= COORDINATE_MAX {
            Ok(ScreenFraction { x, y })
        } else {
            Err(format!("the point ({:?}, {:?}) is out of range", point_px[0], point_px[1]))
        }
    }
}

/// A reading of `point` that also tells of each eye.
pub(super) fn with_eyes(point: Option<ScreenFraction>, each_eye: [Eye; 2]) -> Reading {
    Reading { eyes: Some(each_eye.map(|eye| eye.point.is_some())), each_eye, ..Reading::new(point) }
}

/// The point halfway between the eyes' points, or that of the one eye that is seen.
pub(super) fn mean_point([left, right]: [Eye; 2]) -> Option<ScreenFraction> {
    match (left.point, right.point) {
        (Some(left), Some(right)) => Some(ScreenFraction { x: left.x.midpoint(right.x), y: left.y.midpoint(right.y) }),
        (left, right) => left.or(right),
    }
}

/// Trackers write 0 or -1 for a pupil that they did not measure.
pub(super) fn measured_pupil(size: Option<f64>) -> Option<f32> {
    size.map(|size| size as f32).filter(|size| size.is_normal() && *size > 0.0)
}
