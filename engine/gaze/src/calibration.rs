//! Follows a calibration from the frame thread. The tracker sets the pace, and the application draws the targets.

use crate::messages::CALIBRATION_TIMEOUT_S;
use crate::{CalibrationResult, Command, Link, ScreenFraction, SourceEvent, Tracker};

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

/// Why a calibration gave no result.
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
    #[error("Your eyes were seen at too few of the points.")]
    Incomplete,
}

/// The point that the player should be looking at now.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct CalibrationTarget {
    /// The target's place in the calibration, counted from 1.
    pub number: u32,
    pub point: ScreenFraction,
    /// The point before, from which the eye is led.
    pub from: ScreenFraction,
    /// When the point started.
    pub since_s: f64,
}

/// One attempt at calibrating. Nothing carries over from an earlier one.
#[derive(Debug)]
pub struct Calibration {
    /// How many points the calibration has.
    pub points: usize,
    pub target: Option<CalibrationTarget>,
    last_event_s: f64,
}

impl Calibration {
    /// The time that the eye is given to reach each point.
    pub const TRAVEL_S: f64 = 0.6;
    /// The time for which each point is then measured.
    pub const SAMPLING_S: f64 = 1.25;

    pub fn start(tracker: &mut Tracker, nine_points: bool, now_s: f64) -> Self {
        Self::start_on(tracker, &POINTS[..if nine_points { 9 } else { 5 }], now_s)
    }

    /// For a source that needs other points than a tracker's five or nine.
    pub fn start_on(tracker: &mut Tracker, points: &'static [ScreenFraction], now_s: f64) -> Self {
        while tracker.next_calibration_event().is_some() {}
        tracker.send(Command::Calibrate(points));
        Self { points: points.len(), target: None, last_event_s: now_s }
    }

    /// Call it every frame until it gives the outcome.
    pub fn update(&mut self, tracker: &mut Tracker, now_s: f64) -> Option<Result<CalibrationResult, CalibrationError>> {
        let reported =
            std::iter::from_fn(|| tracker.next_calibration_event()).find_map(|event| self.apply(event, now_s));
        let outcome = match reported {
            Some(outcome) => outcome,
            None if tracker.link() == Link::Unreachable => Err(CalibrationError::Disconnected),
            None if now_s - self.last_event_s > CALIBRATION_TIMEOUT_S => Err(CalibrationError::TimedOut),
            None => return None,
        };
        tracker.send(Command::StopCalibrating);
        Some(outcome)
    }

    pub fn cancel(self, tracker: &mut Tracker) {
        tracker.send(Command::StopCalibrating);
    }

    fn apply(&mut self, event: SourceEvent, now_s: f64) -> Option<Result<CalibrationResult, CalibrationError>> {
        self.last_event_s = now_s;
        match event {
            // A server can announce a point twice.
            SourceEvent::PointStarted { number, point } if self.target.is_none_or(|target| target.number != number) => {
                let from = self.target.map_or(point, |target| target.point);
                self.target = Some(CalibrationTarget { number, point, from, since_s: now_s });
                None
            }
            // A result that comes before any point belongs to an earlier attempt.
            SourceEvent::Calibrated(result) if self.target.is_some() => {
                Some(if result.found_an_eye() { Ok(result) } else { Err(CalibrationError::NoEyes) })
            }
            SourceEvent::CalibrationRefused => Some(Err(CalibrationError::Refused)),
            SourceEvent::CalibrationIncomplete => Some(Err(CalibrationError::Incomplete)),
            _ => None,
        }
    }
}
