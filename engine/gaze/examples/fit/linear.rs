//! The simplest rival to the network: multinomial logistic regression on the same cues, with no memory.

use zr_gaze::Label;
use zr_gaze::internals::{CUES, Cues, LABELS, Model, cues_of, layer, softmax};

use crate::clips::Clip;
use crate::gradient::add_outer;
use crate::train::Adam;
use crate::trials::{LUND, Trial};

const EPOCHS: usize = 2;
const BATCH_CLIPS: usize = 4;
const LEARNING_RATE: f32 = 0.02;

/// From a step's cues to the label of the step before. The last row holds the biases.
pub struct Linear([[f32; LABELS.len()]; CUES + 1]);

impl Linear {
    pub fn fit(clips: &[Clip]) -> Self {
        let mut weights = [[0.0; LABELS.len()]; CUES + 1];
        let mut adam = Adam::new(weights.as_flattened().len(), 0.0);
        let batches = EPOCHS * clips.len().div_ceil(BATCH_CLIPS);
        for (done, batch) in clips.chunks(BATCH_CLIPS).cycle().take(batches).enumerate() {
            let mut gradient = [[0.0; LABELS.len()]; CUES + 1];
            for clip in batch {
                let slope = |(cues, class): (&Cues, &Option<usize>)| {
                    let mut slope = [0.0; LABELS.len()];
                    if let Some(class) = *class {
                        slope = softmax(layer(cues, &weights));
                        slope[class] -= 1.0;
                    }
                    slope
                };
                let slopes: Vec<_> = clip.cues[1..].iter().zip(&clip.classes).map(slope).collect();
                add_outer(&mut gradient, |step| clip.cues[step + 1], &slopes);
            }
            let rate = LEARNING_RATE * (1.0 - done as f32 / batches as f32);
            adam.step(weights.as_flattened_mut(), gradient.as_flattened(), rate);
        }
        Self(weights)
    }

    /// The final labels, by the cues and thresholds of `model`.
    pub fn labels(&self, trial: &Trial, model: &Model) -> Vec<Label> {
        let cues = cues_of(LUND, model.motion, &trial.samples, trial.interval_s());
        let next_cues = cues[1..].iter().chain(cues.last());
        let label = |cues: &Cues| model.thresholds.label(softmax(layer(cues, &self.0)));
        trial
            .samples
            .iter()
            .zip(next_cues)
            .map(|(raw, cues)| if raw.valid { label(cues) } else { Label::Blink })
            .collect()
    }
}
