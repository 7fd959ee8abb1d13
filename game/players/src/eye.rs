//! An eye: saccades that take time and land a little off, pursuit that lags, and blinks. In degrees.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

use crate::random::normal;

/// The main sequence: a saccade lasts this long, and longer by the next for each degree.
const SACCADE_S: f64 = 0.021;
const SACCADE_S_PER_DEG: f64 = 0.0022;
const LANDING_ERROR_SHARE: f32 = 0.05;
const LANDING_ERROR_DEG: f32 = 0.12;
const BETWEEN_SACCADES_S: f64 = 0.14;
/// A goal further off than this is jumped to.
const TOLERANCE_DEG: f32 = 0.7;
const PURSUIT_GAIN: f32 = 0.9;
const PURSUIT_MAX_DEG_PER_S: f32 = 40.0;
/// How long the lid is on its way down before the pupil is lost.
const CLOSING_S: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lid {
    Open,
    /// The lid is on its way down, and has come this far, from 0 to 1.
    Closing(f32),
    Shut,
}

#[derive(Clone, Copy, Default)]
struct Saccade {
    from: Vec2,
    to: Vec2,
    start_s: f64,
    end_s: f64,
}

#[derive(Default)]
pub(crate) struct Eye {
    pub(crate) at: Vec2,
    last_goal: Vec2,
    /// The latest.
    saccade: Saccade,
    /// When the present blink started, or the next one will.
    blink_start_s: f64,
    blink_end_s: f64,
}

impl Eye {
    pub(crate) fn resting_at(at: Vec2) -> Self {
        let saccade = Saccade { from: at, to: at, ..Saccade::default() };
        Self { at, last_goal: at, saccade, ..Self::default() }
    }

    pub(crate) fn turn_toward(&mut self, goal: Vec2, time_s: f64, elapsed_s: f32, rng: &mut Pcg32) {
        let moved = goal - std::mem::replace(&mut self.last_goal, goal);
        let Saccade { from, to, start_s, end_s } = self.saccade;
        if time_s - f64::from(elapsed_s) < end_s {
            let progress = ((time_s - start_s) / (end_s - start_s)).min(1.0) as f32;
            self.at = from.lerp(to, progress * progress * (3.0 - 2.0 * progress));
            return;
        }
        if moved.length() < PURSUIT_MAX_DEG_PER_S * elapsed_s {
            self.at += moved * PURSUIT_GAIN;
        }
        let size_deg = self.at.distance(goal);
        if size_deg > TOLERANCE_DEG && time_s - end_s > BETWEEN_SACCADES_S {
            let landing = goal + normal(rng) * (LANDING_ERROR_DEG + LANDING_ERROR_SHARE * size_deg);
            let end_s = time_s + SACCADE_S + SACCADE_S_PER_DEG * f64::from(size_deg);
            self.saccade = Saccade { from: self.at, to: landing, start_s: time_s, end_s };
        }
    }

    pub(crate) fn is_in_saccade(&self, time_s: f64) -> bool {
        self.saccade.start_s < time_s && time_s < self.saccade.end_s
    }

    pub(crate) fn lid(&mut self, time_s: f64, rng: &mut Pcg32) -> Lid {
        if time_s >= self.blink_end_s {
            self.blink_start_s = time_s + rng.random_range(2.0..7.0);
            self.blink_end_s = self.blink_start_s + CLOSING_S + rng.random_range(0.2..0.28);
        }
        match (time_s - self.blink_start_s) / CLOSING_S {
            ..0.0 => Lid::Open,
            progress @ ..1.0 => Lid::Closing(progress as f32),
            _ => Lid::Shut,
        }
    }
}
