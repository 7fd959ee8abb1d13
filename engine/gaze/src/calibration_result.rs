//! What a tracker reports at the end of a calibration.

use crate::{Degrees, Geometry, ScreenFraction};

/// One target of a calibration, and the gaze that the tracker measured on it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CalibratedPoint {
    pub target: ScreenFraction,
    /// Where the left and the right eye were found, if they were.
    pub eyes: [Option<ScreenFraction>; 2],
}

/// The points of one calibration.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CalibrationResult {
    points: [Option<CalibratedPoint>; 9],
}

impl CalibrationResult {
    /// Keeps the first nine points, which is as many as a calibration has.
    pub fn new(points: impl IntoIterator<Item = CalibratedPoint>) -> Self {
        let mut points = points.into_iter().fuse();
        Self { points: std::array::from_fn(|_| points.next()) }
    }

    /// The mean error of the left and the right eye, or `None` for an eye that was never found. These are the
    /// residuals of the tracker's own fit, so they understate its error: only a validation measures the accuracy.
    pub fn residuals(&self, geometry: &Geometry) -> [Option<Degrees>; 2] {
        [0, 1].map(|eye| {
            let error = |point: &CalibratedPoint| Some(geometry.angle_between(point.target, point.eyes[eye]?).0);
            let errors = self.points.iter().flatten().filter_map(error);
            let count = errors.clone().count();
            (count > 0).then(|| Degrees(errors.sum::<f32>() / count as f32))
        })
    }

    pub(crate) fn found_an_eye(&self) -> bool {
        self.points.iter().flatten().any(|point| point.eyes != [None; 2])
    }
}
