//! Estimates the tracker's noise from the samples themselves.

use arrayvec::ArrayVec;
use glam::Vec2;

/// A GP3's usual level, until this tracker's own is known.
const FIRST_DEG: f32 = 0.3;
const MIN_DEG: f32 = 0.03;
const MAX_DEG: f32 = 2.5;
/// The estimate falls quickly and rises slowly, so a webcam's starts high.
const WEBCAM_FIRST_DEG: f32 = 2.5;
const WEBCAM_MAX_DEG: f32 = 5.0;
const MEMORY_S: f32 = 3.0;
/// A GP3's noise is correlated from one sample to the next, so neighbours would understate it.
const LAG_S: f32 = 1.0 / 30.0;
/// `LAG_S` at 2000 Hz, in samples.
const LAG_MAX: usize = 67;
/// A second difference of this many times the expected energy is an eye movement, not noise.
const OUTLIER: f32 = 4.0;
/// The mean of an exponential variable of mean 1, given that it is below `OUTLIER`.
const INLIER_MEAN: f32 = 0.925;
/// Outliers push the level up a little, or one that is far too low could never recover.
const OUTLIER_PUSH: f32 = 0.25;

#[derive(Clone, Debug)]
pub(super) struct Noise {
    variance: f32,
    max_deg: f32,
    samples_used: f32,
    /// Newest first.
    recent: ArrayVec<Vec2, { 2 * LAG_MAX + 1 }>,
}

impl Default for Noise {
    fn default() -> Self {
        Self { variance: FIRST_DEG * FIRST_DEG, max_deg: MAX_DEG, samples_used: 0.0, recent: ArrayVec::new() }
    }
}

impl Noise {
    pub(super) fn of_webcam() -> Self {
        Self { variance: WEBCAM_FIRST_DEG * WEBCAM_FIRST_DEG, max_deg: WEBCAM_MAX_DEG, ..Self::default() }
    }

    pub(super) fn deg(&self) -> f32 {
        self.variance.sqrt()
    }

    pub(super) fn forget_path(&mut self) {
        self.recent.clear();
    }

    /// Measures the second difference of the path, which is zero both at rest and in steady pursuit.
    pub(super) fn update(&mut self, at: Vec2, interval_s: f32) {
        self.recent.truncate(2 * LAG_MAX);
        self.recent.insert(0, at);
        let lag = ((LAG_S / interval_s).round() as usize).clamp(1, LAG_MAX);
        let Some(&oldest) = self.recent.get(2 * lag) else { return };
        let energy = (at - 2.0 * self.recent[lag] + oldest).length_squared() / (12.0 * self.variance);
        let innovation = if energy < OUTLIER { energy / INLIER_MEAN - 1.0 } else { OUTLIER_PUSH };
        // Samples that come faster than 60 Hz share most of one movement, so each counts for less.
        let share = (interval_s * 60.0).min(1.0);
        self.samples_used += share;
        let rate = (2.0 * share / (self.samples_used + 20.0)).max(interval_s / MEMORY_S);
        self.variance =
            (self.variance * (1.0 + rate * innovation)).clamp(MIN_DEG * MIN_DEG, self.max_deg * self.max_deg);
    }
}
