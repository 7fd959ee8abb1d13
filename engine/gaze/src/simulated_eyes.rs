//! Random gaze, for the simulated tracker to send when it is given no recording.

use rand::{RngExt, SeedableRng};

use crate::ScreenFraction;

/// Eyes that fixate at random near the middle of the screen, with a GP3's noise and a blink now and then.
pub struct SimulatedEyes {
    rng: rand_pcg::Pcg32,
    /// `None` during a blink.
    fixation: Option<ScreenFraction>,
    until_s: f64,
}

impl SimulatedEyes {
    pub fn new(seed: u64) -> Self {
        Self { rng: rand_pcg::Pcg32::seed_from_u64(seed), fixation: None, until_s: 0.0 }
    }

    /// `None` during a blink.
    pub fn gaze_at(&mut self, time_s: f64) -> Option<ScreenFraction> {
        self.gaze_on_target(None, time_s)
    }

    /// Like [`gaze_at`](Self::gaze_at), but while there is a `target` the eyes stay on it.
    pub fn gaze_on_target(&mut self, target: Option<ScreenFraction>, time_s: f64) -> Option<ScreenFraction> {
        let rng = &mut self.rng;
        if time_s >= self.until_s {
            let blink = self.fixation.is_some() && rng.random_bool(0.15);
            self.fixation =
                (!blink).then(|| ScreenFraction { x: rng.random_range(0.3..0.7), y: rng.random_range(0.35..0.55) });
            self.until_s = time_s + if blink { 0.22 } else { rng.random_range(0.3..1.0) };
        }
        let ScreenFraction { x, y } = target.unwrap_or(self.fixation?);
        Some(ScreenFraction { x: x + rng.random_range(-0.012..0.012), y: y + rng.random_range(-0.02..0.02) })
    }
}
