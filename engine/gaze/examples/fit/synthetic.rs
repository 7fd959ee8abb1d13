//! Made-up gaze. The trials have few long fixations and little fast pursuit, so from them alone the network would
//! learn that any long stretch without a saccade is pursuit.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_gaze::{Label, RawSample};

use crate::noise::{Autoregression, direction};
use crate::trials::{Trial, to_screen};

/// The main sequence: a saccade lasts this long, and longer by the next for each degree.
const SACCADE_S: f32 = 0.025;
const SACCADE_S_PER_DEG: f32 = 0.0025;
/// The eye's own drift keeps this much of itself over a sixtieth of a second.
const DRIFT_CORRELATION: f32 = 0.99;
/// Saccades are aimed so as to stay this near the middle of the screen.
const FIELD_DEG: f32 = 12.0;

/// A stretch of fixation or pursuit, and the saccade that ends it.
struct Stretch {
    from: Vec2,
    velocity: Vec2,
    seconds: f32,
    saccade: Vec2,
}

impl Stretch {
    fn random(from: Vec2, pursuit_share: f64, longest_s: f32, rng: &mut Pcg32) -> Self {
        let speed = if rng.random_bool(pursuit_share) { log_uniform(2.5, 30.0, rng) } else { 0.0 };
        let velocity = speed * (direction(rng) - from / FIELD_DEG).normalize_or(Vec2::X);
        let seconds = log_uniform(0.2, longest_s, rng).min(2.0 * FIELD_DEG / speed);
        let end = from + velocity * seconds;
        let saccade = log_uniform(0.5, 20.0, rng) * (direction(rng) - end / FIELD_DEG).normalize_or(Vec2::X);
        Self { from, velocity, seconds, saccade }
    }

    fn saccade_s(&self) -> f32 {
        SACCADE_S + SACCADE_S_PER_DEG * self.saccade.length()
    }

    fn at(&self, time_s: f32) -> (Vec2, Label) {
        let progress = ((time_s - self.seconds) / self.saccade_s()).clamp(0.0, 1.0);
        let at = self.from + self.velocity * time_s + self.saccade * progress * progress * (3.0 - 2.0 * progress);
        let steady = if self.velocity == Vec2::ZERO { Label::Fixation } else { Label::Pursuit };
        (at, if progress > 0.0 { Label::Saccade } else { steady })
    }
}

pub fn trial(samples: usize, rate_hz: f32, rng: &mut Pcg32) -> Trial {
    let pursuit_share = if rng.random_bool(0.6) { 0.0 } else { 0.5 };
    let longest_s = log_uniform(1.0, 30.0, rng);
    let drift_deg = rng.random_range(-0.1..0.4_f32).max(0.0);
    let mut drift = Autoregression::new(libm::powf(DRIFT_CORRELATION, 60.0 / rate_hz), rng);
    let mut stretch = Stretch::random(Vec2::ZERO, pursuit_share, longest_s, rng);
    let mut into_stretch_s = 0.0;
    let labelled = (0..samples).map(|index| {
        into_stretch_s += 1.0 / rate_hz;
        let end_s = stretch.seconds + stretch.saccade_s();
        if into_stretch_s > end_s {
            into_stretch_s -= end_s;
            stretch = Stretch::random(stretch.at(end_s).0, pursuit_share, longest_s, rng);
        }
        let (at, label) = stretch.at(into_stretch_s);
        let point = to_screen(at + drift.next(rng) * drift_deg);
        (RawSample { time_s: index as f64 / f64::from(rate_hz), point, valid: true }, Some(label))
    });
    let (samples, truth) = labelled.collect();
    Trial { samples, truth }
}

fn log_uniform(least: f32, most: f32, rng: &mut Pcg32) -> f32 {
    least * libm::powf(most / least, rng.random())
}
