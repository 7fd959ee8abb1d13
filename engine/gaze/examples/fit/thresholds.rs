//! Chooses the thresholds at which the networks' probabilities become labels. It sees only the training trials.

use std::sync::Arc;

use rand_pcg::Pcg32;
use zr_gaze::internals::{Model, Thresholds};

use crate::agreement::Agreement;
use crate::noise::Noise;
use crate::trials::{Pair, settled_labels};

pub const FIRST_GUESS: Thresholds = Thresholds([0.35, 0.3, 0.6]);
const CHANGES: [f32; 4] = [-0.1, -0.05, 0.05, 0.1];

/// Searches each threshold in turn for the best agreement, with white noise and with a GP3's.
pub fn fit(pairs: &[&Pair], model: &Model, rng: &mut Pcg32) -> Thresholds {
    let mut trials = Vec::new();
    for pair in pairs {
        trials.push((pair.noisy.clone(), pair.is_image));
        trials.push((Noise::GP3.added_to(pair.clean.clone(), rng), pair.is_image));
    }
    let score = |thresholds| {
        let model = Arc::new(Model { thresholds, ..model.clone() });
        let mut agreement = Agreement::default();
        for (trial, is_image) in &trials {
            agreement.add(trial, &settled_labels(&trial.filtered(&model)), *is_image);
        }
        agreement.figures().iter().sum::<f64>()
    };
    let mut best = FIRST_GUESS;
    let mut best_score = score(best);
    for (index, first) in FIRST_GUESS.0.into_iter().enumerate() {
        for change in CHANGES {
            let mut tried = best;
            tried.0[index] = first + change;
            let tried_score = score(tried);
            if tried_score > best_score {
                best = tried;
                best_score = tried_score;
            }
        }
    }
    best
}
