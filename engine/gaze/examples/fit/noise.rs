//! Adds a tracker's noise to a trial.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::trials::{Trial, to_degrees, to_screen};

/// The slow part of the noise keeps this much of itself over a sixtieth of a second.
const WANDER_CORRELATION: f32 = 0.97;

#[derive(Clone, Copy, Default)]
pub struct Noise {
    /// RMS on each axis.
    pub deg: Vec2,
    /// Between samples a sixtieth of a second apart.
    pub correlation: f32,
    /// The RMS on each axis of a second noise, which changes over about half a second.
    pub wander_deg: f32,
    /// The share of samples that repeat the one before.
    pub repeats: f64,
    /// The share of samples with a wild error.
    pub spikes: f64,
    /// The share of samples that are lost though the eyes are open.
    pub losses: f64,
}

impl Noise {
    pub const fn white(deg: f32) -> Self {
        Self { deg: Vec2::splat(deg), correlation: 0.0, wander_deg: 0.0, repeats: 0.0, spikes: 0.0, losses: 0.0 }
    }

    /// A GP3's noise, measured on public recordings.
    pub const GP3: Self = Self { correlation: 0.65, repeats: 0.1, ..Self::white(0.4) };

    /// The noise of some tracker, from the best to a poor one. With the chance `correlated_share` it is like a GP3's.
    pub fn random(correlated_share: f64, rng: &mut Pcg32) -> Self {
        let mut noise = if rng.random_bool(correlated_share) {
            let deg = rng.random_range(0.1..0.4) + rng.random_range(0.0..0.4);
            Self {
                correlation: rng.random_range(0.3..0.8),
                wander_deg: deg * rng.random_range(0.0..1.2),
                repeats: rng.random_range(-0.1..0.25_f64).max(0.0),
                ..Self::white(deg)
            }
        } else if rng.random_bool(0.3) {
            Self::white(0.0)
        } else {
            Self::white(rng.random_range(0.05..0.3) + rng.random_range(0.0..0.3))
        };
        noise.deg.y *= rng.random_range(0.85..1.25);
        noise.spikes = if rng.random_bool(0.1) { 0.005 } else { 0.0 };
        noise.losses = if rng.random_bool(0.1) { 0.01 } else { 0.0 };
        noise
    }

    pub fn added_to(self, mut trial: Trial, rng: &mut Pcg32) -> Trial {
        let sixtieths = trial.interval_s() * 60.0;
        let mut fast = Autoregression::new(libm::powf(self.correlation, sixtieths), rng);
        let mut slow = Autoregression::new(libm::powf(WANDER_CORRELATION, sixtieths), rng);
        let mut last = None;
        for (sample, truth) in trial.samples.iter_mut().zip(&mut trial.truth).filter(|(sample, _)| sample.valid) {
            let mut error = fast.next(rng) * self.deg + slow.next(rng) * self.wander_deg;
            if rng.random_bool(self.spikes) {
                error += normal(rng) * (0.3 + 2.0 * self.deg);
            }
            let moved = to_screen(to_degrees(sample.point) + error);
            sample.point = *last.insert(last.filter(|_| rng.random_bool(self.repeats)).unwrap_or(moved));
            if rng.random_bool(self.losses) {
                sample.valid = false;
                *truth = None;
            }
        }
        trial
    }
}

/// Normal noise of unit variance on each axis, in which each value is correlated with the last.
pub struct Autoregression {
    correlation: f32,
    value: Vec2,
}

impl Autoregression {
    pub fn new(correlation: f32, rng: &mut Pcg32) -> Self {
        Self { correlation, value: normal(rng) }
    }

    pub fn next(&mut self, rng: &mut Pcg32) -> Vec2 {
        self.value = self.correlation * self.value + (1.0 - self.correlation * self.correlation).sqrt() * normal(rng);
        self.value
    }
}

/// By the Box-Muller transform.
fn normal(rng: &mut Pcg32) -> Vec2 {
    direction(rng) * (-2.0 * libm::logf(1.0 - rng.random::<f32>())).sqrt()
}

pub fn direction(rng: &mut Pcg32) -> Vec2 {
    Vec2::from_angle(rng.random_range(0.0..std::f32::consts::TAU))
}
