//! A simulated low-cost eye tracker. The noise, its correlation, the repeats and the lid's drag
//! are those of public GP3 recordings.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::eye::Lid;
use crate::random::normal;

/// Gives a correlation of 0.65 between neighbours at 60 Hz.
const NOISE_TIME_CONSTANT_S: f32 = 0.039;
const DRIFT_TIME_CONSTANT_S: f32 = 60.0;
/// The chance that a sample repeats the one before.
const REPEAT_CHANCE: f64 = 0.1;
/// How far a closing lid pulls the point down.
const LID_DRAG_DEG: f32 = 6.0;

/// The errors of a simulated tracker, all in degrees.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TrackerErrors {
    /// The size of the noise on each axis.
    pub noise: f32,
    /// The size of the constant offset, whose direction is drawn from the seed.
    pub offset: f32,
    /// How far the offset wanders on each axis, over minutes.
    pub drift: f32,
}

impl TrackerErrors {
    /// A GP3's noise, with this offset and no other.
    pub const fn offset_by(offset: f32) -> Self {
        Self { noise: 0.4, offset, drift: 0.0 }
    }
}

pub(crate) struct Tracker {
    errors: TrackerErrors,
    offset: Vec2,
    drift: Vec2,
    noise: Vec2,
    last: Option<Vec2>,
}

impl Tracker {
    pub(crate) fn new(errors: TrackerErrors, rng: &mut Pcg32) -> Self {
        let offset = normal(rng).normalize_or(Vec2::X) * errors.offset;
        Self { errors, offset, drift: Vec2::ZERO, noise: Vec2::ZERO, last: None }
    }

    pub(crate) fn bias(&self) -> Vec2 {
        self.offset + self.drift
    }

    pub(crate) fn measure(&mut self, eye: Vec2, lid: Lid, elapsed_s: f32, rng: &mut Pcg32) -> Option<Vec2> {
        let mut wander = |value: Vec2, spread: f32, time_constant_s: f32| {
            let kept = libm::expf(-elapsed_s / time_constant_s);
            value * kept + normal(rng) * spread * (1.0 - kept * kept).sqrt()
        };
        self.noise = wander(self.noise, self.errors.noise, NOISE_TIME_CONSTANT_S);
        self.drift = wander(self.drift, self.errors.drift, DRIFT_TIME_CONSTANT_S);
        let seen = eye + self.bias() + self.noise;
        self.last = match lid {
            Lid::Open => self.last.filter(|_| rng.random_bool(REPEAT_CHANCE)).or(Some(seen)),
            Lid::Closing(progress) => Some(seen + Vec2::Y * LID_DRAG_DEG * progress),
            Lid::Shut => None,
        };
        self.last
    }
}
