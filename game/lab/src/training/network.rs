//! Fits the model's layers with Adam. It uses no function that differs between systems.

use glam::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use zr_rules::expedition::{CameraModel, Layer};

const HIDDEN: [usize; 2] = [32, 32];
const BATCH: usize = 64;
/// Each example is used about this often, within the bounds of `BATCHES`.
const EPOCHS: usize = 30;
const BATCHES: [usize; 2] = [1000, 20_000];
const LEARNING_RATE: f32 = 3e-3;
/// The weight decay is this over the number of examples, within `DECAYS`, because fewer examples are overfitted sooner.
const DECAY_EXAMPLES: f32 = 4000.0;
const DECAYS: [f32; 2] = [0.05, 0.6];
/// Where Huber's loss turns linear, so that a few unpredictable flicks do not dominate the fit.
const ERROR_MAX_DEG: f32 = 6.0;
/// Adam's decay rates for the running means of the gradient and of its square.
const BETAS: [f32; 2] = [0.9, 0.999];
/// The outputs are in this unit while they are fitted.
const UNIT_DEG: f32 = 10.0;

type Values = [f32; CameraModel::WIDTH_MAX];

pub(super) struct Example {
    pub(super) inputs: Values,
    pub(super) turn_deg: Vec2,
}

fn parameters(layers: &mut [Layer]) -> impl Iterator<Item = &mut f32> {
    layers.iter_mut().flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases))
}

fn zero(layers: &mut [Layer]) {
    for parameter in parameters(layers) {
        *parameter = 0.0;
    }
}

fn random_layers(inputs: usize, rng: &mut Pcg32) -> Vec<Layer> {
    let layer = |pair: &[usize]| {
        let bound = (3.0 / pair[0] as f32).sqrt();
        Layer {
            weights: (0..pair[0] * pair[1]).map(|_| rng.random_range(-bound..bound)).collect(),
            biases: vec![0.0; pair[1]],
        }
    };
    [&[inputs][..], &HIDDEN, &[2]].concat().windows(2).map(layer).collect()
}

/// `on_progress` is given the share that is done.
pub(super) fn fit(
    examples: &[Example],
    inputs: usize,
    rng: &mut Pcg32,
    on_progress: &mut impl FnMut(f64),
) -> Vec<Layer> {
    let mut layers = random_layers(inputs, rng);
    let mut gradient = layers.clone();
    let mut moments = vec![[0.0_f32; 2]; parameters(&mut layers).count()];
    let batches = (EPOCHS * examples.len() / BATCH).clamp(BATCHES[0], BATCHES[1]);
    let mut beta_powers = [1.0; 2];
    let decay = (DECAY_EXAMPLES / examples.len() as f32).clamp(DECAYS[0], DECAYS[1]);
    for batch in 0..batches {
        zero(&mut gradient);
        for example in (0..BATCH).filter_map(|_| examples.choose(rng)) {
            add_gradient(&layers, example, &mut gradient);
        }
        let rate = LEARNING_RATE * (1.0 - batch as f32 / batches as f32);
        beta_powers = [0, 1].map(|order| beta_powers[order] * BETAS[order]);
        for ((parameter, slope), [mean, square]) in
            parameters(&mut layers).zip(parameters(&mut gradient)).zip(&mut moments)
        {
            *mean += (1.0 - BETAS[0]) * (*slope - *mean);
            *square += (1.0 - BETAS[1]) * (*slope * *slope - *square);
            let step = *mean / (1.0 - beta_powers[0]) / ((*square / (1.0 - beta_powers[1])).sqrt() + 1e-8);
            *parameter -= rate * (step + decay * *parameter);
        }
        if batch % 100 == 0 {
            on_progress(batch as f64 / batches as f64);
        }
    }
    for parameter in parameters(&mut layers[HIDDEN.len()..]) {
        *parameter *= UNIT_DEG;
    }
    layers
}

/// Adds one example's gradient of Huber's loss, which for a small error is half of its square.
fn add_gradient(layers: &[Layer], example: &Example, gradient: &mut [Layer]) {
    let mut values = [example.inputs; HIDDEN.len() + 2];
    for (index, layer) in layers.iter().enumerate() {
        values[index + 1] = layer.apply(&values[index], index < HIDDEN.len());
    }
    let mut errors = Values::default();
    (Vec2::from_slice(&values[layers.len()]) - example.turn_deg / UNIT_DEG)
        .clamp_length_max(ERROR_MAX_DEG / UNIT_DEG)
        .write_to_slice(&mut errors);
    for (index, (layer, slopes)) in layers.iter().zip(gradient).enumerate().rev() {
        let width = layer.biases.len();
        let mut earlier = Values::default();
        for (slope, error) in slopes.biases.iter_mut().zip(errors) {
            *slope += error;
        }
        let rows = layer.weights.chunks_exact(width).zip(slopes.weights.chunks_exact_mut(width));
        // An input of zero has no slope, and a unit that was rectified to zero passes no error back.
        for (((weights, slopes), input), earlier) in
            rows.zip(values[index]).zip(&mut earlier).filter(|it| it.0.1 != 0.0)
        {
            for (slope, error) in slopes.iter_mut().zip(&errors) {
                *slope += input * error;
            }
            if index > 0 {
                *earlier = weights.iter().zip(&errors).map(|(weight, error)| weight * error).sum();
            }
        }
        errors = earlier;
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;

    use super::*;

    #[test]
    fn the_gradient_is_the_slope_of_the_error() {
        let mut rng = Pcg32::seed_from_u64(1);
        let layers = random_layers(5, &mut rng);
        let inputs = std::array::from_fn(|place| if place < 5 { rng.random_range(-1.0..1.0) } else { 0.0 });
        let outputs = |layers: &[Layer]| {
            Vec2::from_slice(
                &layers.iter().enumerate().fold(inputs, |values, (index, layer)| layer.apply(&values, index < 2)),
            )
        };
        let turn_deg = outputs(&layers) * UNIT_DEG + Vec2::new(4.0, -3.0);
        let example = Example { inputs, turn_deg };
        let mut gradient = layers.clone();
        zero(&mut gradient);
        add_gradient(&layers, &example, &mut gradient);
        for (place, slope) in parameters(&mut gradient).enumerate().step_by(7) {
            let [low, high] = [-1e-3, 1e-3].map(|nudge| {
                let mut nudged = layers.clone();
                *parameters(&mut nudged).nth(place).unwrap() += nudge;
                (outputs(&nudged) - turn_deg / UNIT_DEG).length_squared() / 2.0
            });
            assert!(((high - low) / 2e-3 - *slope).abs() < 5e-3, "{place}");
        }
    }
}
