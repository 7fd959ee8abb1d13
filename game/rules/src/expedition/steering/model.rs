//! The learned camera's model: play styles, and a small network that predicts the next turn.

use std::sync::{Arc, LazyLock};

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Cues;
use crate::expedition::{Derived, Edition};

/// A value this many deviations from the mean is taken as no further.
const DEVIATIONS_MAX: f32 = 5.0;
/// No trained number comes near it, and below it no sum overflows.
const MAGNITUDE_MAX: f32 = 1e6;

/// The network that steers the learned camera.
///
/// Its hidden parts are public only so that `zr-lab` can train them, and are no stable interface.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CameraModel {
    pub origin: Origin,
    #[doc(hidden)]
    pub styles: Styles,
    #[doc(hidden)]
    pub cues: Vec<Scale>,
    /// Each but the last is rectified. The last gives degrees to the right and down.
    #[doc(hidden)]
    pub layers: Vec<Layer>,
}

/// What a model was trained on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Origin {
    pub simulated: bool,
    pub recordings: usize,
    pub minutes: f64,
    pub seed: u64,
}

/// The mean and deviation that standardise one feature.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scale {
    pub mean: f32,
    pub deviation: f32,
}

/// Play styles: clusters of the derived features.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Styles {
    pub scales: [Scale; Derived::NAMES.len()],
    /// Standardised, with the commonest first.
    pub centres: Vec<[f32; Derived::NAMES.len()]>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Layer {
    /// For each input, its weight in each output.
    pub weights: Vec<f32>,
    pub biases: Vec<f32>,
}

impl Scale {
    pub(crate) fn apply(self, value: f32) -> f32 {
        ((value - self.mean) / self.deviation).clamp(-DEVIATIONS_MAX, DEVIATIONS_MAX)
    }
}

impl Styles {
    pub const MAX: usize = 6;

    /// A missing feature is taken as the mean. So is the camera's speed: under a gaze camera it is not the player's doing,
    /// and under the manual one it would hint at the answer.
    pub fn standardise(&self, span: &Derived) -> [f32; Derived::NAMES.len()] {
        let value = |feature: usize| span.0[feature].filter(|_| feature != Derived::CAMERA_SPEED);
        std::array::from_fn(|feature| value(feature).map_or(0.0, |value| self.scales[feature].apply(value)))
    }

    /// The index of the style nearest to the span, or of the commonest if there is no span.
    pub fn of(&self, span: Option<&Derived>) -> usize {
        let Some(point) = span.map(|span| self.standardise(span)) else { return 0 };
        let distance = |centre: &[f32]| -> f32 {
            centre.iter().zip(point).map(|(centre, value)| (centre - value) * (centre - value)).sum()
        };
        let nearest = self.centres.iter().enumerate().min_by(|(_, a), (_, b)| distance(*a).total_cmp(&distance(*b)));
        nearest.map_or(0, |(style, _)| style)
    }
}

impl Layer {
    /// The outputs beyond its width are zero.
    pub fn apply(&self, inputs: &[f32; CameraModel::WIDTH_MAX], is_rectified: bool) -> [f32; CameraModel::WIDTH_MAX] {
        let mut outputs = [0.0; _];
        for (output, bias) in outputs.iter_mut().zip(&self.biases) {
            *output = *bias;
        }
        for (input, weights) in inputs.iter().zip(self.weights.chunks_exact(self.biases.len().max(1))) {
            for (output, weight) in outputs.iter_mut().zip(weights) {
                *output += input * weight;
            }
        }
        if is_rectified { outputs.map(|output: f32| output.max(0.0)) } else { outputs }
    }
}

impl CameraModel {
    /// A model predicts the turn of the next so many seconds.
    pub const HORIZON_S: f64 = 0.1;
    #[doc(hidden)]
    pub const WIDTH_MAX: usize = 32;
    const LAYERS_MAX: usize = 4;

    /// That of the first edition.
    pub fn built_in() -> Arc<Self> {
        Self::built_in_for(Edition::First)
    }

    /// Each edition has a model that was trained in its own world.
    pub fn built_in_for(edition: Edition) -> Arc<Self> {
        #[derive(Deserialize)]
        struct ModelFile {
            model: Arc<CameraModel>,
        }
        fn read(text: &str) -> ModelFile {
            serde_json::from_str(text).expect("the embedded models are tested")
        }
        static FIRST: LazyLock<ModelFile> = LazyLock::new(|| read(zr_assets::CAMERA_MODEL));
        static SECOND: LazyLock<ModelFile> = LazyLock::new(|| read(zr_assets::SECOND_CAMERA_MODEL));
        match edition {
            Edition::First => FIRST.model.clone(),
            Edition::Second => SECOND.model.clone(),
        }
    }

    /// The standardised cues, and then a place for each style.
    #[doc(hidden)]
    pub fn inputs(&self, cues: &Cues, style: usize) -> [f32; Self::WIDTH_MAX] {
        let mut inputs = std::array::from_fn(|place| f32::from(place == cues.0.len() + style));
        for ((input, cue), scale) in inputs.iter_mut().zip(cues.0).zip(&self.cues) {
            *input = scale.apply(cue);
        }
        inputs
    }

    /// Predicts the turn over the next [`HORIZON_S`](Self::HORIZON_S), and allocates nothing.
    #[doc(hidden)]
    pub fn next_turn_deg(&self, cues: &Cues, style: usize) -> Vec2 {
        let through = |values, (index, layer): (usize, &Layer)| layer.apply(&values, index + 1 < self.layers.len());
        Vec2::from_slice(&self.layers.iter().enumerate().fold(self.inputs(cues, style), through))
    }

    /// Every number that the model computes with.
    #[doc(hidden)]
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        let scales = self.scales().flat_map(|scale| [scale.mean, scale.deviation]);
        let layers = self.layers.iter().flat_map(|layer| layer.weights.iter().chain(&layer.biases));
        scales.chain(self.styles.centres.as_flattened().iter().chain(layers).copied())
    }

    fn scales(&self) -> impl Iterator<Item = &Scale> {
        self.styles.scales.iter().chain(&self.cues)
    }

    /// Why the model cannot steer, if it cannot.
    pub fn fault(&self) -> Option<&'static str> {
        let fits = |inputs: usize, layer: &Layer| {
            let width = layer.biases.len();
            ((1..=Self::WIDTH_MAX).contains(&width) && layer.weights.len() == inputs * width).then_some(width)
        };
        let has_right_counts =
            self.cues.len() == Cues::NAMES.len() && (1..=Styles::MAX).contains(&self.styles.centres.len());
        let outputs = self.layers.iter().try_fold(self.cues.len() + self.styles.centres.len(), fits);
        let are_numbers_small = self.numbers().all(|number| number.abs() < MAGNITUDE_MAX);
        if !has_right_counts {
            Some("it has the wrong number of cues or styles")
        } else if self.layers.len() > Self::LAYERS_MAX || outputs != Some(2) {
            Some("its layers do not fit together")
        } else if !are_numbers_small || self.scales().any(|scale| scale.deviation <= 0.0) {
            Some("a number is out of range")
        } else {
            None
        }
    }
}
