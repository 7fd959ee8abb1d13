//! A GP3 calibration as the game sees it. The tracker sets the pace; the game draws the targets.

use crate::protocol::{Command, News};
use crate::{Degrees, Geometry, Link, ScreenFraction, Tracker};

pub(crate) const TRAVEL_S: f64 = 0.6;
pub(crate) const SAMPLING_S: f64 = 1.25;
/// Several times what a point takes.
pub(crate) const PATIENCE_S: f64 = 8.0;

const fn at(x: f32, y: f32) -> ScreenFraction {
    ScreenFraction { x, y }
}

/// The first five are the five-point pattern.
static POINTS: [ScreenFraction; 9] = [
    at(0.5, 0.5),
    at(0.85, 0.15),
    at(0.85, 0.85),
    at(0.15, 0.85),
    at(0.15, 0.15),
    at(0.5, 0.15),
    at(0.85, 0.5),
    at(0.5, 0.85),
    at(0.15, 0.5),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct CalibratedPoint {
    pub(crate) target: ScreenFraction,
    /// Where the left and the right eye were found, if they were.
    pub(crate) eyes: [Option<ScreenFraction>; 2],
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CalibrationResult {
    pub(crate) points: [Option<CalibratedPoint>; 9],
}

impl CalibrationResult {
    /// The mean miss of the left and the right eye, or `None` for an eye that was never found. It is what is
    /// left over from the tracker's own fit, so it flatters: only fresh points tell the accuracy.
    pub fn residuals(&self, geometry: &Geometry) -> [Option<Degrees>; 2] {
        [0, 1].map(|eye| {
            let misses = self
                .points
                .iter()
                .flatten()
                .filter_map(|point| Some(geometry.angle_between(point.target, point.eyes[eye]?).0));
            let (count, sum) = misses.fold((0_u8, 0.0), |(count, sum), miss| (count + 1, sum + miss));
            (count > 0).then(|| Degrees(sum / f32::from(count)))
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CalibrationError {
    #[error("The tracker refused to calibrate.")]
    Refused,
    #[error("The tracker stopped answering before it gave a result.")]
    TimedOut,
    #[error("The connection to the tracker was lost.")]
    Disconnected,
    #[error("The tracker found neither eye at any point.")]
    NoEyes,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CalibrationTarget {
    /// From 1.
    pub number: u32,
    pub point: ScreenFraction,
    /// The point before, from which the eye is led.
    pub from: ScreenFraction,
    pub since_s: f64,
}

/// One attempt. Nothing carries over from an earlier one.
#[derive(Debug)]
pub struct Calibration {
    pub points: usize,
    pub target: Option<CalibrationTarget>,
    heard_s: f64,
}

impl Calibration {
    pub const TRAVEL_S: f64 = TRAVEL_S;
    pub const SAMPLING_S: f64 = SAMPLING_S;

    pub fn start(tracker: &mut Tracker, nine_points: bool, now_s: f64) -> Self {
        while tracker.calibration_news().is_some() {}
        let points = &POINTS[..if nine_points { 9 } else { 5 }];
        tracker.send(Command::Calibrate(points));
        Self { points: points.len(), target: None, heard_s: now_s }
    }

    /// Call it every frame until it gives the outcome.
    pub fn update(&mut self, tracker: &mut Tracker, now_s: f64) -> Option<Result<CalibrationResult, CalibrationError>> {
        let outcome = std::iter::from_fn(|| tracker.calibration_news()).find_map(|news| self.hear(news, now_s));
        let outcome = outcome
            .or((tracker.link() == Link::Unreachable).then_some(Err(CalibrationError::Disconnected)))
            .or((now_s - self.heard_s > PATIENCE_S).then_some(Err(CalibrationError::TimedOut)))?;
        tracker.send(Command::StopCalibrating);
        Some(outcome)
    }

    pub fn cancel(self, tracker: &mut Tracker) {
        tracker.send(Command::StopCalibrating);
    }

    fn hear(&mut self, news: News, now_s: f64) -> Option<Result<CalibrationResult, CalibrationError>> {
        self.heard_s = now_s;
        match news {
            // A server can announce a point twice.
            News::PointStarted(number, point) if self.target.is_none_or(|target| target.number != number) => {
                let from = self.target.map_or(point, |target| target.point);
                self.target = Some(CalibrationTarget { number, point, from, since_s: now_s });
                None
            }
            // A result that comes before any point belongs to an earlier attempt.
            News::Calibrated(result) if self.target.is_some() => {
                let found_an_eye = result.points.iter().flatten().any(|point| point.eyes != [None; 2]);
                Some(if found_an_eye { Ok(result) } else { Err(CalibrationError::NoEyes) })
            }
            News::CalibrationRefused => Some(Err(CalibrationError::Refused)),
            _ => None,
        }
    }
}
