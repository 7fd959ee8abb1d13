//! Fits the model's layers with Adam. It uses no function that differs between systems.

use glam::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use zr_rules::expedition::{CameraModel, Layer};

const HIDDEN: [usize; 2] = [32, 32];
const BATCH: usize = 64;
/// Each example is met about this often, within the bounds on the number of batches.
const EPOCHS: usize = 30;
const BATCHES: [usize; 2] = [1000, 20_000];
const RATE: f32 = 3e-3;
/// The weight decay is this over the number of examples, within the bounds: the fewer, the sooner it would learn them by heart.
const DECAY_EXAMPLES: f32 = 4000.0;
const DECAYS: [f32; 2] = [0.05, 0.6];
/// A larger error pulls no harder, so that a few flicks that nothing announced do not rule the fit.
const ERROR_MAX_DEG: f32 = 6.0;
const MEMORIES: [f32; 2] = [0.9, 0.999];
/// The outputs are in this unit while they are fitted.
const UNIT_DEG: f32 = 10.0;

type Values = [f32; CameraModel::WIDTH_MAX];

pub(super) struct Example {
    pub(super) inputs: Values,
    pub(super) turn_deg: Vec2,
}

fn numbers(layers: &mut [Layer]) -> impl Iterator<Item = &mut f32> {
    layers.iter_mut().flat_map(|layer| layer.weights.iter_mut().chain(&mut layer.biases))
}

fn random_layers(inputs: usize, dice: &mut Pcg32) -> Vec<Layer> {
    let layer = |pair: &[usize]| {
        let reach = (3.0 / pair[0] as f32).sqrt();
        Layer {
            weights: (0..pair[0] * pair[1]).map(|_| dice.random_range(-reach..reach)).collect(),
            biases: vec![0.0; pair[1]],
        }
    };
    [&[inputs][..], &HIDDEN, &[2]].concat().windows(2).map(layer).collect()
}

/// `on_progress` is given the share that is done.
pub(super) fn fit(
    examples: &[Example],
    inputs: usize,
    dice: &mut Pcg32,
    on_progress: &mut impl FnMut(f64),
) -> Vec<Layer> {
    let mut layers = random_layers(inputs, dice);
    let mut gradient = layers.clone();
    let mut moments = vec![[0.0_f32; 2]; numbers(&mut layers).count()];
    let batches = (EPOCHS * examples.len() / BATCH).clamp(BATCHES[0], BATCHES[1]);
    let mut unlearned = [1.0; 2];
    let decay = (DECAY_EXAMPLES / examples.len() as f32).clamp(DECAYS[0], DECAYS[1]);
    for batch in 0..batches {
        numbers(&mut gradient).for_each(|slope| *slope = 0.0);
        (0..BATCH)
            .filter_map(|_| examples.choose(dice))
            .for_each(|example| add_gradient(&layers, example, &mut gradient));
        let rate = RATE * (1.0 - batch as f32 / batches as f32);
        unlearned = [0, 1].map(|order| unlearned[order] * MEMORIES[order]);
        for ((number, slope), [mean, square]) in numbers(&mut layers).zip(numbers(&mut gradient)).zip(&mut moments) {
            *mean += (1.0 - MEMORIES[0]) * (*slope - *mean);
            *square += (1.0 - MEMORIES[1]) * (*slope * *slope - *square);
            let step = *mean / (1.0 - unlearned[0]) / ((*square / (1.0 - unlearned[1])).sqrt() + 1e-8);
            *number -= rate * (step + decay * *number);
        }
        if batch % 100 == 0 {
            on_progress(batch as f64 / batches as f64);
        }
    }
    numbers(&mut layers[HIDDEN.len()..]).for_each(|number| *number *= UNIT_DEG);
    layers
}

/// Of Huber's loss, which for a small error is half of its square.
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
        slopes.biases.iter_mut().zip(errors).for_each(|(slope, error)| *slope += error);
        let rows = layer.weights.chunks_exact(width).zip(slopes.weights.chunks_exact_mut(width));
        // An input of zero has no slope, and a unit that was rectified to zero passes no error back.
        for (((weights, slopes), input), earlier) in
            rows.zip(values[index]).zip(&mut earlier).filter(|it| it.0.1 != 0.0)
        {
            slopes.iter_mut().zip(&errors).for_each(|(slope, error)| *slope += input * error);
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
        let mut dice = Pcg32::seed_from_u64(1);
        let layers = random_layers(5, &mut dice);
        let inputs = std::array::from_fn(|place| if place < 5 { dice.random_range(-1.0..1.0) } else { 0.0 });
        let outputs = |layers: &[Layer]| {
            Vec2::from_slice(
                &layers.iter().enumerate().fold(inputs, |values, (index, layer)| layer.apply(&values, index < 2)),
            )
        };
        let turn_deg = outputs(&layers) * UNIT_DEG + Vec2::new(4.0, -3.0);
        let example = Example { inputs, turn_deg };
        let mut gradient = layers.clone();
        numbers(&mut gradient).for_each(|slope| *slope = 0.0);
        add_gradient(&layers, &example, &mut gradient);
        for (place, slope) in numbers(&mut gradient).enumerate().step_by(7) {
            let [low, high] = [-1e-3, 1e-3].map(|nudge| {
                let mut nudged = layers.clone();
                *numbers(&mut nudged).nth(place).unwrap() += nudge;
                (outputs(&nudged) - turn_deg / UNIT_DEG).length_squared() / 2.0
            });
            assert!(((high - low) / 2e-3 - *slope).abs() < 5e-3, "{place}");
        }
    }
}
