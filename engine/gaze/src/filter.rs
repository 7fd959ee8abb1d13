//! The fixation filter: it averages while the eye rests and lets go the moment it jumps.

use crate::{Geometry, Label, RawSample, Sample, ScreenFraction};

/// The longest memory. A followed target is trailed by about this much time.
const SMOOTHING_S: f32 = 0.06;
/// A sample is a jump when it lies this many typical steps from the estimate.
const JUMP_IN_STEPS: f32 = 3.5;
const JUMP_MIN_DEG: f32 = 1.0;
const JUMP_MAX_DEG: f32 = 5.0;
/// The typical step between two samples of a GP3 at rest, until this tracker's own is learned.
const FIRST_STEP_DEG: f32 = 0.5;
const LEARNING_S: f32 = 2.0;

/// Uses no later sample and allocates nothing.
#[derive(Clone, Debug)]
pub struct Filter {
    geometry: Geometry,
    previous: Sample,
    fixation_samples: u32,
    typical_step_deg: f32,
}

impl Filter {
    pub fn new(geometry: Geometry) -> Self {
        Self { geometry, previous: Sample::default(), fixation_samples: 0, typical_step_deg: FIRST_STEP_DEG }
    }

    pub fn push(&mut self, raw: RawSample) -> Sample {
        let (point, label) = if !raw.valid {
            (self.previous.point, Label::Blink)
        } else if !self.previous.raw.valid {
            self.fixation_samples = 1;
            (raw.point, Label::Fixation)
        } else {
            self.follow(raw)
        };
        self.previous = Sample { raw, point, label };
        self.previous
    }

    fn follow(&mut self, raw: RawSample) -> (ScreenFraction, Label) {
        let estimate = self.previous.point;
        let jump_deg = (JUMP_IN_STEPS * self.typical_step_deg).clamp(JUMP_MIN_DEG, JUMP_MAX_DEG);
        let elapsed_s = (raw.time_s - self.previous.raw.time_s).clamp(1e-3, 0.1) as f32;

        // Capping the step keeps saccades from passing for noise, while a noisy tracker still raises the level.
        let step_deg = self.geometry.angle_between(raw.point, self.previous.raw.point).0.min(jump_deg);
        self.typical_step_deg += (step_deg - self.typical_step_deg) * elapsed_s / LEARNING_S;

        if self.geometry.angle_between(raw.point, estimate).0 > jump_deg {
            self.fixation_samples = 1;
            return (raw.point, Label::Saccade);
        }
        self.fixation_samples = self.fixation_samples.saturating_add(1);
        let weight = (1.0 / self.fixation_samples as f32).max(elapsed_s / (elapsed_s + SMOOTHING_S));
        let x = estimate.x + (raw.point.x - estimate.x) * weight;
        let y = estimate.y + (raw.point.y - estimate.y) * weight;
        (ScreenFraction { x, y }, Label::Fixation)
    }
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn at(index: u32, x: f32, valid: bool) -> RawSample {
        RawSample { time_s: f64::from(index) / 60.0, point: ScreenFraction { x, y: 0.5 }, valid }
    }

    #[test]
    fn a_jump_is_passed_on_by_the_sample_that_shows_it() {
        let mut filter = Filter::new(Geometry::default());
        for index in 0..60 {
            assert_eq!(filter.push(at(index, 0.25, true)).label, Label::Fixation);
        }
        let sample = filter.push(at(60, 0.75, true));
        assert_eq!((sample.point.x, sample.label), (0.75, Label::Saccade));
    }

    #[test]
    fn noise_in_a_fixation_is_at_least_halved() {
        let mut filter = Filter::new(Geometry::default());
        let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
        let (mut before, mut after) = (0.0, 0.0);
        for index in 0..600 {
            let noise = rng.random_range(-0.015..0.015_f32);
            before += noise * noise;
            after += (filter.push(at(index, 0.5 + noise, true)).point.x - 0.5).powi(2);
        }
        assert!((after / before).sqrt() < 0.5, "{}", (after / before).sqrt());
    }

    #[test]
    fn an_invalid_sample_moves_nothing() {
        let mut filter = Filter::new(Geometry::default());
        filter.push(at(0, 0.6, true));
        let sample = filter.push(at(1, 0.0, false));
        assert_eq!((sample.point.x, sample.label), (0.6, Label::Blink));
    }
}
