//! The two checks of Alston and Jhala: four corners, and a moving target with a colour-change task.
//! Their sizes are in pixels of a monitor 1080 high, and are scaled to this one.

use glam::Vec2;
use rand::{RngExt, SeedableRng};
use serde::Serialize;
use zr_gaze::{Geometry, RawSample, ScreenFraction};

use super::validation::mean;

const CORNER_S: f64 = 5.0;
const SQUARE_PX: Vec2 = Vec2::splat(100.0);
const PURSUIT_S: f64 = 180.0;
const MOVING_TARGET_PX: Vec2 = Vec2::new(122.0, 90.0);
const MOVING_TARGET_PX_PER_S: f64 = 260.0;
/// The moving target takes a new vertical course this often.
const COURSE_S: f64 = 2.0;
/// Gaze this far outside the target is not on it.
const OFF_TARGET_PX: f32 = 200.0;
const ANSWER_WITHIN_S: f64 = 1.5;

struct GazeError {
    time_s: f64,
    px: f32,
    deg: f32,
}

struct ColourChange {
    at_s: f64,
    is_answered: bool,
}

/// One of the two checks, while it is under way.
pub struct Check {
    geometry: Geometry,
    /// The moving target's height at each change of course, as a share of its range. Empty for the corners.
    heights: Vec<f32>,
    /// The moving target's changes of colour, in order.
    changes: Vec<ColourChange>,
    false_presses: u32,
    /// The corner that the gaze has reached.
    reached: Option<usize>,
    errors: Vec<GazeError>,
    excluded: usize,
    invalid: usize,
}

/// The root mean square distance of the gaze from the target.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Rmse {
    pub px: f32,
    pub deg: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CheckReport {
    pub seconds: f64,
    /// `None` where no sample was left to measure.
    pub overall: Option<Rmse>,
    pub quarters: [Option<Rmse>; 4],
    pub samples_used: usize,
    pub samples_excluded: usize,
    pub samples_invalid: usize,
    pub colour_changes: usize,
    pub colour_changes_answered: usize,
    pub false_presses: u32,
}

impl Check {
    pub fn corners(geometry: Geometry) -> Self {
        Self {
            geometry,
            heights: Vec::new(),
            changes: Vec::new(),
            false_presses: 0,
            reached: None,
            errors: Vec::new(),
            excluded: 0,
            invalid: 0,
        }
    }

    /// Everybody gets the same path and the same changes.
    pub fn moving_target(geometry: Geometry) -> Self {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
        let walk = std::iter::successors(Some(0.5_f32), |height| {
            Some((height + rng.random_range(-0.35..0.35_f32)).clamp(0.05, 0.95))
        });
        let heights = walk.take((PURSUIT_S / COURSE_S) as usize + 2).collect();
        let times = std::iter::successors(Some(4.0), |at_s| Some(at_s + rng.random_range(3.0..8.0)));
        let changes = times
            .take_while(|&at_s| at_s < PURSUIT_S - ANSWER_WITHIN_S)
            .map(|at_s| ColourChange { at_s, is_answered: false })
            .collect();
        Self { heights, changes, ..Self::corners(geometry) }
    }

    pub fn is_moving(&self) -> bool {
        !self.heights.is_empty()
    }

    pub fn seconds(&self) -> f64 {
        if self.is_moving() { PURSUIT_S } else { 4.0 * CORNER_S }
    }

    fn scale(&self) -> f32 {
        self.geometry.monitor_px[1] / 1080.0
    }

    /// The target's width and height in this monitor's pixels.
    pub fn size_px(&self) -> Vec2 {
        self.scale() * if self.is_moving() { MOVING_TARGET_PX } else { SQUARE_PX }
    }

    /// The target's middle at `time_s` from the start, until the end.
    pub fn target(&self, time_s: f64) -> Option<ScreenFraction> {
        let monitor_px = Vec2::from(self.geometry.monitor_px);
        let size_px = self.size_px();
        if !(0.0..self.seconds()).contains(&time_s) {
            return None;
        }
        let shares = if self.is_moving() {
            let crossings =
                time_s * MOVING_TARGET_PX_PER_S * f64::from(self.scale() / (monitor_px.x - size_px.x)) + 0.5;
            let course = (time_s / COURSE_S) as usize;
            let along = (time_s / COURSE_S).fract() as f32;
            Vec2::new(
                1.0 - (crossings % 2.0 - 1.0).abs() as f32,
                self.heights[course] + (self.heights[course + 1] - self.heights[course]) * along,
            )
        } else {
            [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y][(time_s / CORNER_S) as usize]
        };
        let middle = (size_px / 2.0 + shares * (monitor_px - size_px)) / monitor_px;
        Some(ScreenFraction { x: middle.x, y: middle.y })
    }

    /// How often the target has changed colour so far.
    pub fn colour(&self, time_s: f64) -> usize {
        self.changes.partition_point(|change| change.at_s <= time_s)
    }

    pub fn answered(&self) -> usize {
        self.changes.iter().filter(|change| change.is_answered).count()
    }

    /// The player's answer to a change of colour.
    pub fn press(&mut self, time_s: f64) {
        let is_due = |change: &ColourChange| (0.0..ANSWER_WITHIN_S).contains(&(time_s - change.at_s));
        match self.changes.iter_mut().find(|change| !change.is_answered && is_due(change)) {
            Some(change) => change.is_answered = true,
            None => self.false_presses += u32::from(self.is_moving()),
        }
    }

    /// The sample's time counts from the start. In the corners, gaze on its way to the square is left out;
    /// with the moving target, all gaze that is off the target.
    pub fn add(&mut self, sample: RawSample) {
        let Some(target) = self.target(sample.time_s) else { return };
        let apart_px =
            Vec2::new(sample.point.x - target.x, sample.point.y - target.y) * Vec2::from(self.geometry.monitor_px);
        let is_near = (apart_px.abs() - self.size_px() / 2.0).max(Vec2::ZERO).length() <= OFF_TARGET_PX * self.scale();
        let corner = Some((sample.time_s / CORNER_S) as usize);
        if !sample.valid {
            self.invalid += 1;
        } else if is_near || (!self.is_moving() && self.reached == corner) {
            self.reached = corner;
            self.errors.push(GazeError {
                time_s: sample.time_s,
                px: apart_px.length(),
                deg: self.geometry.angle_between(target, sample.point).0,
            });
        } else {
            self.excluded += 1;
        }
    }

    /// Over the first `seconds`, which are fewer than planned if the player stopped early.
    pub fn report(&self, seconds: f64) -> CheckReport {
        let rmse = |from_s: f64, to_s: f64| {
            let root = |part: fn(&GazeError) -> f32| {
                mean(
                    self.errors
                        .iter()
                        .filter(|error| (from_s..to_s).contains(&error.time_s))
                        .map(|error| part(error).powi(2)),
                )
                .map(f32::sqrt)
            };
            Some(Rmse { px: root(|error| error.px)?, deg: root(|error| error.deg)? })
        };
        CheckReport {
            seconds,
            overall: rmse(0.0, seconds),
            quarters: [0.0, 1.0, 2.0, 3.0]
                .map(|quarter| rmse(seconds * quarter / 4.0, seconds * (quarter + 1.0) / 4.0)),
            samples_used: self.errors.len(),
            samples_excluded: self.excluded,
            samples_invalid: self.invalid,
            colour_changes: self.colour(seconds),
            colour_changes_answered: self.answered(),
            false_presses: self.false_presses,
        }
    }
}
