//! Fits the motion model, which decides the filtered position.

use zr_gaze::internals::{Motion, positions_of};

use crate::agreement::Errors;
use crate::trials::{LUND, Pair};

const FIRST_GUESS: Motion = Motion([1.5, 0.8, 1.5, 5.0, 0.3, 0.5, 1.0, 6.0, 0.35, 8.0]);
/// The search may move a value by this factor at most, which keeps each near what eyes really do.
const MOTION_RANGE: f32 = 4.0;

/// A coordinate search for the least position error.
pub fn fit(pairs: &[&Pair]) -> Motion {
    let cost = |motion| {
        let mut errors = Errors::default();
        for pair in pairs {
            errors.add(&pair.clean, positions_of(LUND, motion, &pair.noisy.samples, pair.noisy.interval_s()));
        }
        let [steady, after_saccade] = errors.rms_deg();
        steady + 0.5 * after_saccade
    };
    let mut best = FIRST_GUESS;
    let mut best_cost = cost(best);
    for factor in [2.0, 1.5, 1.2_f32] {
        for (index, factor) in (0..FIRST_GUESS.0.len()).flat_map(|index| [(index, factor), (index, factor.recip())]) {
            let mut tried = best;
            tried.0[index] = (tried.0[index] * factor)
                .clamp(FIRST_GUESS.0[index] / MOTION_RANGE, FIRST_GUESS.0[index] * MOTION_RANGE);
            let tried_cost = cost(tried);
            if tried_cost.total_cmp(&best_cost).is_lt() {
                best = tried;
                best_cost = tried_cost;
            }
        }
    }
    best
}
