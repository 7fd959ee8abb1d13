//! Accuracy, precision and data loss, at points that no calibration uses.

use serde::{Deserialize, Serialize};
use zr_gaze::{Degrees, Geometry, RawSample, ScreenFraction};

/// The points lie toward the middle, where the game is played.
const POINTS: [[f32; 2]; 5] = [[0.3, 0.3], [0.7, 0.3], [0.5, 0.42], [0.7, 0.7], [0.3, 0.7]];
const POINT_S: f64 = 2.0;
/// The time that the eye is given to find the point and settle.
const SETTLING_S: f64 = 0.8;
/// A webcam's error grows with the screen, so its limits for a good and a usable result are shares of the screen's
/// width. Gaze that stays in the middle is off by 0.19.
const WEBCAM_LIMITS: [f32; 2] = [0.08, 0.14];
/// A longer wait for a sample is lost time, not a slow tracker.
const GAP_MIN_S: f64 = 0.1;

/// The most that a verdict allows.
#[derive(Clone, Copy)]
struct Limits {
    accuracy_deg: f32,
    precision_deg: f32,
    loss: f32,
}

const GOOD: Limits = Limits { accuracy_deg: 1.0, precision_deg: 1.2, loss: 0.2 };
const USABLE: Limits = Limits { accuracy_deg: 2.0, precision_deg: 2.5, loss: 0.5 };

/// The samples collected at each point so far.
#[derive(Default)]
pub struct Validation {
    samples: [Vec<RawSample>; POINTS.len()],
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PointQuality {
    pub target: ScreenFraction,
    /// The mean of the valid samples.
    pub gaze: Option<ScreenFraction>,
    /// From the target to that mean.
    pub accuracy_deg: Option<f32>,
    /// The root mean square of the steps between neighbouring valid samples.
    pub precision_deg: Option<f32>,
    /// The share of the time with no valid sample, whether invalid ones came or none.
    pub loss: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Good,
    Usable,
    Poor,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ValidationReport {
    pub points: Vec<PointQuality>,
    /// Means over the points that have them.
    pub accuracy_deg: Option<f32>,
    pub precision_deg: Option<f32>,
    pub loss: f32,
    pub verdict: Verdict,
}

impl ValidationReport {
    /// The mean accuracy as a share of the screen's width, which rests on no size or distance.
    pub fn accuracy_in_widths(&self, geometry: &Geometry) -> Option<f32> {
        let [width_px, height_px] = geometry.monitor_px;
        let misses = self.points.iter().filter_map(|point| Some((point.gaze?, point.target)));
        mean(misses.map(|(gaze, target)| (gaze.x - target.x).hypot((gaze.y - target.y) * height_px / width_px)))
    }

    /// How far filtered gaze lies from the truth: the offset, and the half of the jitter that the filter leaves.
    pub fn error(&self) -> Option<Degrees> {
        Some(Degrees(self.accuracy_deg?.hypot(self.precision_deg.unwrap_or(0.0) / 2.0)))
    }
}

impl Validation {
    /// The target at `time_s` from the start and how far through its time it is, until the end.
    pub fn target(time_s: f64) -> Option<(ScreenFraction, f32)> {
        let &[x, y] = POINTS.get((time_s / POINT_S) as usize)?;
        Some((ScreenFraction { x, y }, (time_s / POINT_S).fract() as f32))
    }

    /// Each point, with a time from the start at which the eyes have long been on it.
    pub fn looks() -> impl Iterator<Item = (ScreenFraction, f64)> {
        (0..).zip(POINTS).map(|(index, [x, y])| (ScreenFraction { x, y }, (f64::from(index) + 0.8) * POINT_S))
    }

    /// The sample's time counts from the start.
    pub fn add(&mut self, sample: RawSample) {
        let has_settled = sample.time_s % POINT_S >= SETTLING_S;
        if has_settled && let Some(samples) = self.samples.get_mut((sample.time_s / POINT_S) as usize) {
            samples.push(sample);
        }
    }

    /// With the verdict for an eye tracker.
    pub fn report(&self, geometry: &Geometry) -> ValidationReport {
        self.report_within(GOOD, USABLE, geometry)
    }

    /// With the verdict for a webcam.
    pub fn report_for_webcam(&self, geometry: &Geometry) -> ValidationReport {
        let middle = ScreenFraction { x: 0.5, y: 0.5 };
        let [good_deg, usable_deg] =
            WEBCAM_LIMITS.map(|share| geometry.angle_between(middle, ScreenFraction { x: 0.5 + share, ..middle }).0);
        let good = Limits { accuracy_deg: good_deg, precision_deg: good_deg, ..GOOD };
        self.report_within(good, Limits { accuracy_deg: usable_deg, precision_deg: usable_deg, ..USABLE }, geometry)
    }

    fn report_within(&self, good: Limits, usable: Limits, geometry: &Geometry) -> ValidationReport {
        let points: Vec<_> = POINTS
            .iter()
            .zip(&self.samples)
            .map(|(&[x, y], samples)| quality(ScreenFraction { x, y }, samples, geometry))
            .collect();
        let accuracy_deg = mean(points.iter().filter_map(|point| point.accuracy_deg));
        let loss = mean(points.iter().map(|point| point.loss)).unwrap_or(1.0);
        let precision_deg = mean(points.iter().filter_map(|point| point.precision_deg));
        // One bad corner spoils the whole, even if the mean hides it.
        let is_within = |limits: Limits| {
            let is_steady = precision_deg.is_some_and(|deg| deg <= limits.precision_deg);
            let is_near = |deg: Option<f32>, factor: f32| deg.is_some_and(|deg| deg <= factor * limits.accuracy_deg);
            let no_bad_point = points.iter().all(|point| is_near(point.accuracy_deg, 2.0));
            no_bad_point && is_steady && is_near(accuracy_deg, 1.0) && loss <= limits.loss
        };
        let verdict = if is_within(good) {
            Verdict::Good
        } else if is_within(usable) {
            Verdict::Usable
        } else {
            Verdict::Poor
        };
        ValidationReport { points, accuracy_deg, precision_deg, loss, verdict }
    }
}

fn quality(target: ScreenFraction, samples: &[RawSample], geometry: &Geometry) -> PointQuality {
    let valid = || samples.iter().filter(|sample| sample.valid).map(|sample| sample.point);
    let gaze = mean(valid().map(|point| point.x))
        .zip(mean(valid().map(|point| point.y)))
        .map(|(x, y)| ScreenFraction { x, y });
    let steps = samples.windows(2).filter(|pair| pair[0].valid && pair[1].valid);
    let times = || samples.iter().map(|sample| sample.time_s % POINT_S);
    let waits_s =
        times().chain([POINT_S]).zip([SETTLING_S].into_iter().chain(times())).map(|(to_s, from_s)| to_s - from_s);
    let sampled_share =
        1.0 - (waits_s.filter(|&wait_s| wait_s > GAP_MIN_S).sum::<f64>() / (POINT_S - SETTLING_S)) as f32;
    PointQuality {
        target,
        gaze,
        accuracy_deg: gaze.map(|gaze| geometry.angle_between(target, gaze).0),
        precision_deg: mean(steps.map(|pair| geometry.angle_between(pair[0].point, pair[1].point).0.powi(2)))
            .map(f32::sqrt),
        loss: 1.0 - sampled_share * mean(samples.iter().map(|sample| f32::from(sample.valid))).unwrap_or(0.0),
    }
}

pub(super) fn mean(values: impl Iterator<Item = f32>) -> Option<f32> {
    let (count, sum) = values.fold((0.0, 0.0), |(count, sum), value| (count + 1.0, sum + f64::from(value)));
    (count > 0.0).then(|| (sum / count) as f32)
}
