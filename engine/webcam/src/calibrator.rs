//! Paces a calibration, and gathers the pictures of each point.

use zr_gaze::{Calibration, ScreenFraction};

use crate::Features;
use crate::look::Look;

/// How long a point is sampled, after [`Calibration::TRAVEL_S`].
pub const SAMPLING_S: f64 = 0.9;
/// A point waits for this many pictures of open eyes, and is given up after `POINT_MAX_S`.
const PICTURES_MIN: usize = 5;
const POINT_MAX_S: f64 = 3.0;

const fn at(x: f32, y: f32) -> ScreenFraction {
    ScreenFraction { x, y }
}

/// Four columns and three rows, out to the screen's edges. The order jumps about, so that a head that sinks slowly is
/// not taken for a look.
pub static CALIBRATION_POINTS: [ScreenFraction; 12] = [
    at(0.35, 0.5),
    at(0.65, 0.07),
    at(0.95, 0.5),
    at(0.65, 0.93),
    at(0.05, 0.93),
    at(0.05, 0.07),
    at(0.65, 0.5),
    at(0.95, 0.93),
    at(0.95, 0.07),
    at(0.35, 0.07),
    at(0.05, 0.5),
    at(0.35, 0.93),
];

pub(crate) struct Calibrator {
    points: &'static [ScreenFraction],
    /// How many points have been started.
    started: usize,
    since_s: f64,
    pictures: Vec<Features>,
    looks: Vec<Look>,
}

pub(crate) enum Step {
    Waiting,
    /// The point counts from 1.
    Started(u32, ScreenFraction),
    Done(Vec<Look>),
    /// A third of the points or more have no look.
    Incomplete,
}

impl Calibrator {
    pub(crate) fn new(points: &'static [ScreenFraction]) -> Self {
        Self { points, started: 0, since_s: f64::NEG_INFINITY, pictures: Vec::new(), looks: Vec::new() }
    }

    /// Takes a picture, which has no `features` unless it shows open eyes.
    pub(crate) fn add(&mut self, features: Option<&Features>, taken_s: f64, now_s: f64) -> Step {
        self.pictures.extend(features.filter(|_| taken_s - self.since_s >= Calibration::TRAVEL_S).cloned());
        let shown_s = now_s - self.since_s;
        let has_enough = self.pictures.len() >= PICTURES_MIN;
        if shown_s < if has_enough { Calibration::TRAVEL_S + SAMPLING_S } else { POINT_MAX_S } {
            return Step::Waiting;
        }

        let pictures = std::mem::take(&mut self.pictures);
        if has_enough && self.started > 0 {
            self.looks.extend(Look::new(self.points[self.started - 1], pictures));
        }
        if 3 * (self.started - self.looks.len()) >= self.points.len() {
            return Step::Incomplete;
        }
        let Some(&point) = self.points.get(self.started) else { return Step::Done(std::mem::take(&mut self.looks)) };
        self.started += 1;
        self.since_s = now_s;
        Step::Started(self.started as u32, point)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The eyes reach each point after 0.4 s. Gives the outcome, and how long it took.
    fn calibrate(is_seen: impl Fn(f64) -> bool) -> (Option<Vec<Look>>, f64) {
        let mut calibrator = Calibrator::new(&CALIBRATION_POINTS);
        let mut path = vec![(f64::MIN, ScreenFraction::default())];
        for now_s in (0..).map(|frame| f64::from(frame) / 30.0) {
            let gaze = path.iter().rfind(|(from_s, _)| *from_s <= now_s).unwrap().1;
            match calibrator.add(Some(&Features::looking(gaze, 0.0)).filter(|_| is_seen(now_s)), now_s, now_s) {
                Step::Started(_, point) => path.push((now_s + 0.4, point)),
                Step::Done(looks) => return (Some(looks), now_s),
                Step::Incomplete => return (None, now_s),
                _ => {}
            }
        }
        unreachable!()
    }

    #[test]
    fn each_point_gets_the_pictures_of_eyes_that_are_on_it_within_nineteen_seconds() {
        let (looks, seconds) = calibrate(|_| true);
        let looks = looks.unwrap();
        assert!(looks.iter().map(|look| look.point).eq(CALIBRATION_POINTS) && seconds < 19.0, "{seconds}");
        for look in looks {
            assert!(look.pictures.len() >= 27);
            assert!(look.pictures.iter().all(|picture| *picture == Features::looking(look.point, 0.0)));
        }
    }

    #[test]
    fn a_short_absence_is_waited_out_and_a_long_one_ends_it_early() {
        assert_eq!(calibrate(|now_s| !(3.0..5.0).contains(&now_s)).0.unwrap().len(), 12);
        assert_eq!(calibrate(|now_s| !(3.0..7.0).contains(&now_s)).0.unwrap().len(), 11);
        let (looks, seconds) = calibrate(|_| false);
        assert!(looks.is_none() && seconds < 13.0, "{seconds}");
    }
}
