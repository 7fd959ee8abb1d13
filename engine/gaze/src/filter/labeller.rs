//! Classifies a sample from its cues, by a network with one small hidden layer. `labels.txt` has its weights by name.

use std::sync::LazyLock;

use super::cues::{CUES, Cues};
use super::fitted::fitted_rows;
use crate::Label;

pub const HIDDEN: usize = 16;
pub const LABELS: [Label; 4] = [Label::Fixation, Label::Saccade, Label::Pursuit, Label::Blink];

/// Each table's last row holds the biases.
#[derive(Clone, Debug, Default)]
pub struct Labeller {
    pub hidden: [[f32; HIDDEN]; CUES + 1],
    pub output: [[f32; LABELS.len()]; HIDDEN + 1],
}

impl Labeller {
    pub(crate) fn fitted() -> &'static Self {
        static FITTED: LazyLock<Labeller> = LazyLock::new(|| {
            let mut labeller = Labeller::default();
            let weights = labeller.hidden.as_flattened_mut().iter_mut().chain(labeller.output.as_flattened_mut());
            for (weight, value) in weights.zip(fitted_rows(include_str!("labels.txt")).flatten()) {
                *weight = value;
            }
            labeller
        });
        &FITTED
    }

    /// The hidden units' values, and a score for each of [`LABELS`].
    pub fn forward(&self, cues: &Cues) -> ([f32; HIDDEN], [f32; LABELS.len()]) {
        let units = layer(cues, &self.hidden).map(|sum| sum.max(0.0));
        (units, layer(&units, &self.output))
    }

    pub fn label(&self, cues: &Cues) -> Label {
        let scored = LABELS.into_iter().zip(self.forward(cues).1);
        scored.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(Label::Fixation, |best| best.0)
    }
}

fn layer<const OUT: usize>(inputs: &[f32], weights: &[[f32; OUT]]) -> [f32; OUT] {
    let mut sums = weights[inputs.len()];
    for (input, row) in inputs.iter().zip(weights) {
        for (sum, weight) in sums.iter_mut().zip(row) {
            *sum += input * weight;
        }
    }
    sums
}
