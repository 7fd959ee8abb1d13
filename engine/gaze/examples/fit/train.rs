//! Fits the motion model and the labeller. Both fits are seeded, so the same trials give the same files.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zr_gaze::internals::{Cues, HIDDEN, LABELS, Labeller, Motion};

use crate::agreement::Errors;
use crate::trials::{Pair, Trial};

const FIRST_GUESS: Motion = Motion([1.5, 0.8, 1.5, 5.0, 0.3, 0.5, 1.0, 6.0, 0.35, 8.0]);
/// The search may move a value by this factor at most, which keeps each near what eyes really do.
const MOTION_RANGE: f32 = 4.0;
const EPOCHS: usize = 30;
const BATCH: usize = 128;
const LEARNING_RATE: f32 = 0.01;
const WEIGHT_DECAY: f32 = 2e-4;
/// The weight of each label in order, for moving stimuli and then still images. The rarer classes count for more,
/// as they do in the measures, and so does finding no pursuit where nothing moves.
const CLASS_WEIGHTS: [[f32; 4]; 2] = [[1.0, 1.9, 1.0, 1.4], [3.0, 3.5, 1.0, 2.5]];

/// A GP3's noise, measured on public recordings.
fn with_gp3_noise(trial: &Trial, rng: &mut Pcg32) -> Trial {
    trial.with_noise(0.4, 0.65, 0.1, rng)
}

/// A coordinate search for the least position error.
pub fn motion(pairs: &[&Pair]) -> Motion {
    let cost = |motion| {
        let mut errors = Errors::default();
        for pair in pairs {
            errors.add(&pair.clean, &pair.noisy, motion);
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

/// Adam on the cross-entropy, over the trials as given and as other trackers would have seen them.
pub fn labeller(pairs: &[&Pair], motion: Motion) -> Labeller {
    let mut rng = Pcg32::seed_from_u64(1);
    let mut examples: Vec<(Cues, usize, f32)> = Vec::new();
    for pair in pairs {
        let mut trials = vec![
            pair.clean.clone(),
            pair.noisy.clone(),
            with_gp3_noise(&pair.clean, &mut rng),
            pair.noisy.at_half_rate(),
        ];
        trials.extend([0.15, 0.3, 0.3, 0.5].map(|deg| pair.clean.with_noise(deg, 0.0, 0.0, &mut rng)));
        if pair.is_image {
            let stare = Trial::staring(&mut rng);
            trials.extend([stare.with_noise(0.3, 0.0, 0.0, &mut rng), with_gp3_noise(&stare, &mut rng), stare]);
        }
        for trial in trials {
            let cues = trial.filtered(motion).into_iter().skip(1).map(|(_, cues)| cues);
            let labelled = cues
                .zip(&trial.truth)
                .filter_map(|(cues, truth)| cues.zip(LABELS.iter().position(|&label| Some(label) == *truth)));
            examples
                .extend(labelled.map(|(cues, class)| (cues, class, CLASS_WEIGHTS[usize::from(pair.is_image)][class])));
        }
    }

    let mut model = Labeller::default();
    let mut mean = Labeller::default();
    let mut square = Labeller::default();
    for weight in weights(&mut model) {
        *weight = rng.random_range(-0.3..0.3);
    }
    for epoch in 0..EPOCHS {
        examples.shuffle(&mut rng);
        let rate = LEARNING_RATE * (1.0 - epoch as f32 / EPOCHS as f32).powi(2);
        for batch in examples.chunks(BATCH) {
            let mut gradient = Labeller::default();
            for (cues, class, weight) in batch {
                add_gradient(&model, cues, *class, *weight, &mut gradient);
            }
            for ((weight, slope), (mean, square)) in
                weights(&mut model).zip(weights(&mut gradient)).zip(weights(&mut mean).zip(weights(&mut square)))
            {
                let slope = *slope / BATCH as f32 + WEIGHT_DECAY * *weight;
                *mean += 0.1 * (slope - *mean);
                *square += 0.01 * (slope * slope - *square);
                *weight -= rate * *mean / (square.sqrt() + 1e-6);
            }
        }
    }
    model
}

fn weights(model: &mut Labeller) -> impl Iterator<Item = &mut f32> {
    model.hidden.as_flattened_mut().iter_mut().chain(model.output.as_flattened_mut())
}

fn add_gradient(model: &Labeller, cues: &Cues, class: usize, weight: f32, gradient: &mut Labeller) {
    let (units, scores) = model.forward(cues);
    let top = scores.into_iter().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| (score - top).exp());
    let output_errors: [f32; 4] =
        std::array::from_fn(|index| weight * (odds[index] / odds.iter().sum::<f32>() - f32::from(index == class)));
    let hidden_error = |unit: usize| {
        model.output[unit].iter().zip(output_errors).map(|(weight, error)| weight * error).sum::<f32>()
            * f32::from(units[unit] > 0.0)
    };
    add_outer(&mut gradient.output, &units, output_errors);
    add_outer::<HIDDEN>(&mut gradient.hidden, cues, std::array::from_fn(hidden_error));
}

fn add_outer<const OUT: usize>(table: &mut [[f32; OUT]], inputs: &[f32], errors: [f32; OUT]) {
    for (row, input) in table.iter_mut().zip(inputs.iter().chain(&[1.0])) {
        for (slope, error) in row.iter_mut().zip(errors) {
            *slope += input * error;
        }
    }
}
