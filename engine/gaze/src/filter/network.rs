//! A small recurrent network that reads the cues of one step after another. `labels.txt` has its weights by name.

use std::array::from_fn;

use super::cues::{CUES, Cues};
use crate::Label;

/// The width of each hidden layer, and of the memory.
pub const UNITS: usize = 16;
pub const LABELS: [Label; 4] = [Label::Fixation, Label::Saccade, Label::Pursuit, Label::Blink];
/// The network judges this many steps: the newest, the one before, and the one before that.
pub const LAGS: usize = 3;
pub const SCORES: usize = LAGS * LABELS.len();

pub type Units = [f32; UNITS];
/// One for each of [`LABELS`].
pub type Probabilities = [f32; LABELS.len()];

/// Each table has a row for each input of its layer, and a last row of biases.
#[derive(Clone, Debug)]
pub struct Network {
    /// From the cues.
    pub features: [Units; CUES + 1],
    /// From the features and the old memory: a gate for each unit of memory, and then a candidate for each.
    pub update: [[f32; 2 * UNITS]; 2 * UNITS + 1],
    /// From the features and the new memory.
    pub summary: [Units; 2 * UNITS + 1],
    /// From the summary.
    pub scores: [[f32; SCORES]; UNITS + 1],
}

/// Every layer's values at one step.
#[cfg_attr(not(feature = "internals"), expect(dead_code, reason = "only the fit reads the hidden layers"))]
#[derive(Clone, Debug)]
pub struct Activations {
    pub features: Units,
    /// How far each unit of memory moves toward its candidate, from 0 to 1.
    pub gates: Units,
    pub candidates: Units,
    pub memory: Units,
    pub summary: Units,
    /// Newest first.
    pub probabilities: [Probabilities; LAGS],
}

impl Network {
    pub const ZERO: Self =
        Self { features: [[0.0; _]; _], update: [[0.0; _]; _], summary: [[0.0; _]; _], scores: [[0.0; _]; _] };

    pub fn tables_mut(&mut self) -> [&mut [f32]; 4] {
        [
            self.features.as_flattened_mut(),
            self.update.as_flattened_mut(),
            self.summary.as_flattened_mut(),
            self.scores.as_flattened_mut(),
        ]
    }

    pub fn step(&self, cues: &Cues, memory: &Units) -> Activations {
        let features = layer(cues, &self.features).map(|sum| sum.max(0.0));
        let update = layer([features, *memory].as_flattened(), &self.update).map(squash);
        let gates: Units = from_fn(|unit| 0.5 + 0.5 * update[unit]);
        let candidates: Units = from_fn(|unit| update[UNITS + unit]);
        let memory: Units = from_fn(|unit| memory[unit] + gates[unit] * (candidates[unit] - memory[unit]));
        let summary = layer([features, memory].as_flattened(), &self.summary).map(|sum| sum.max(0.0));
        let scores = layer(&summary, &self.scores);
        let probabilities = from_fn(|step| softmax(from_fn(|label| scores[step * LABELS.len() + label])));
        Activations { features, gates, candidates, memory, summary, probabilities }
    }
}

/// The last row of `weights` holds the biases.
pub fn layer<const OUT: usize>(inputs: &[f32], weights: &[[f32; OUT]]) -> [f32; OUT] {
    add_weighted(weights[inputs.len()], inputs.iter().copied(), weights)
}

/// Adds to `start` each of the `rows` times its factor.
#[inline(never)]
pub fn add_weighted<const OUT: usize>(
    start: [f32; OUT],
    factors: impl Iterator<Item = f32>,
    rows: &[[f32; OUT]],
) -> [f32; OUT] {
    // Summed apart from `start`, so that the compiler keeps the sums in registers.
    let mut sums = [0.0; OUT];
    for (factor, row) in factors.zip(rows) {
        for column in 0..OUT {
            sums[column] += factor * row[column];
        }
    }
    from_fn(|column| start[column] + sums[column])
}

/// Shaped like tanh, and far cheaper.
fn squash(sum: f32) -> f32 {
    sum / (1.0 + sum * sum).sqrt()
}

pub fn softmax(scores: [f32; LABELS.len()]) -> Probabilities {
    let top = scores.into_iter().fold(f32::MIN, f32::max);
    let odds = scores.map(|score| libm::expf(score - top));
    let total: f32 = odds.iter().sum();
    odds.map(|odds| odds / total)
}
