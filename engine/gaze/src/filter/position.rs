//! Follows the gaze's position at the tracker's own rate, and tells whether it is still in flight.

use glam::Vec2;

use super::noise::Noise;
use super::tracks::{Motion, Tracks};

/// At a high rate the position glides through a saccade without a jump, so its speed is watched too.
const FLIGHT_MIN_DEG_PER_S: f32 = 25.0;
/// That speed is averaged over this long, or over one sample if that is longer.
const SPEED_MEMORY_S: f32 = 0.004;

#[derive(Clone, Debug, Default)]
pub(super) struct Position {
    noise: Noise,
    tracks: Tracks,
    last: Option<Vec2>,
    velocity: Vec2,
    is_in_flight: bool,
}

impl Position {
    pub(super) fn for_webcam() -> Self {
        Self { noise: Noise::of_webcam(), ..Self::default() }
    }

    /// Takes a sample and gives the filtered position, both in degrees.
    pub(super) fn update(&mut self, at: Vec2, interval_s: f32, motion: &Motion) -> Vec2 {
        self.noise.update(at, interval_s);
        let estimate = self.tracks.update(at, interval_s, self.noise.deg(), motion);
        let step = estimate.position - self.last.replace(estimate.position).unwrap_or(estimate.position);
        let span_s = interval_s.max(SPEED_MEMORY_S);
        self.velocity += (step - self.velocity * interval_s) / span_s;
        let is_fast = self.velocity.length() > FLIGHT_MIN_DEG_PER_S + self.noise.deg() / span_s;
        self.is_in_flight = estimate.jumped > 0.5 || is_fast;
        estimate.position
    }

    /// Forgets where the gaze was, but not how noisy the tracker is.
    pub(super) fn forget_path(&mut self) {
        self.noise.forget_path();
        self.tracks = Tracks::default();
        self.last = None;
        self.velocity = Vec2::ZERO;
        self.is_in_flight = false;
    }

    pub(super) fn is_in_flight(&self) -> bool {
        self.is_in_flight
    }

    pub(super) fn noise_deg(&self) -> f32 {
        self.noise.deg()
    }
}
