//! Trains a network by Adam with weight decay.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;
use zr_gaze::internals::{Network, UNITS};

use crate::clips::Clip;
use crate::gradient;

const EPOCHS: usize = 2;
const BATCH_CLIPS: usize = 4;
const LEARNING_RATE: f32 = 0.01;
const WEIGHT_DECAY: f32 = 0.15;

pub fn network(clips: &[Clip], rng: &mut Pcg32) -> Network {
    let mut network = first_guess(rng);
    let mut optimisers = network.tables_mut().map(|table| Adam::new(table.len(), WEIGHT_DECAY));
    let mut order: Vec<_> = clips.iter().collect();
    let batches = EPOCHS * clips.len().div_ceil(BATCH_CLIPS);
    let mut done = 0;
    for _ in 0..EPOCHS {
        order.shuffle(rng);
        for batch in order.chunks(BATCH_CLIPS) {
            let mut gradient = Network::ZERO;
            gradient::add(&network, batch, &mut gradient);
            let rate = LEARNING_RATE * (1.0 - done as f32 / batches as f32);
            for ((weights, slopes), adam) in
                network.tables_mut().into_iter().zip(gradient.tables_mut()).zip(&mut optimisers)
            {
                adam.step(weights, slopes, rate);
            }
            done += 1;
        }
    }
    network
}

fn first_guess(rng: &mut Pcg32) -> Network {
    let mut network = Network::ZERO;
    for weight in network.tables_mut().into_iter().flatten() {
        *weight = rng.random_range(-0.2..0.2);
    }
    // Gates from nearly shut to wide open give memories from a second down to one step.
    let biases = &mut network.update[2 * UNITS];
    for (unit, bias) in biases[..UNITS].iter_mut().enumerate() {
        *bias = 4.5 * unit as f32 / UNITS as f32 - 3.5;
    }
    network
}

pub struct Adam {
    /// Running means of each weight's slope and of its square.
    moments: Vec<(f32, f32)>,
    decay: f32,
}

impl Adam {
    pub fn new(weights: usize, decay: f32) -> Self {
        Self { moments: vec![(0.0, 0.0); weights], decay }
    }

    pub fn step(&mut self, weights: &mut [f32], slopes: &[f32], rate: f32) {
        for ((weight, slope), (mean, square)) in weights.iter_mut().zip(slopes).zip(&mut self.moments) {
            *mean += 0.1 * (slope - *mean);
            *square += 0.01 * (slope * slope - *square);
            *weight -= rate * (*mean / (square.sqrt() + 1e-3) + self.decay * *weight);
        }
    }
}
