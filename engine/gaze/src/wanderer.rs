//! Something for the simulated tracker to show when it is given no recording.

use rand::{RngExt, SeedableRng};

use crate::ScreenFraction;

/// Eyes that hop about the middle of the screen, with a GP3's noise and a blink now and then.
pub struct Wanderer {
    rng: rand_pcg::Pcg32,
    target: Option<ScreenFraction>,
    until_s: f64,
}

impl Wanderer {
    pub fn new(seed: u64) -> Self {
        Self { rng: rand_pcg::Pcg32::seed_from_u64(seed), target: None, until_s: 0.0 }
    }

    pub fn gaze_at(&mut self, time_s: f64) -> Option<ScreenFraction> {
        self.gaze_drawn_to(None, time_s)
    }

    /// While there is a `sight`, the eyes stay on it between blinks.
    pub fn gaze_drawn_to(&mut self, sight: Option<ScreenFraction>, time_s: f64) -> Option<ScreenFraction> {
        let rng = &mut self.rng;
        if time_s >= self.until_s {
            let blink = self.target.is_some() && rng.random_bool(0.15);
            self.target =
                (!blink).then(|| ScreenFraction { x: rng.random_range(0.3..0.7), y: rng.random_range(0.35..0.55) });
            self.until_s = time_s + if blink { 0.22 } else { rng.random_range(0.3..1.0) };
        }
        let ScreenFraction { x, y } = sight.unwrap_or(self.target?);
        Some(ScreenFraction { x: x + rng.random_range(-0.012..0.012), y: y + rng.random_range(-0.02..0.02) })
    }
}
