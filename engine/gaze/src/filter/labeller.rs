//! Labels gaze of any rate with networks that step about sixty times a second.
//!
//! Up to 78 Hz each sample is a step. Above that, a step continues from the one that lies about a sixtieth of a second
//! back, so several chains of steps are interleaved. Each chain sees what a 60 Hz tracker would, and they vote.

use arrayvec::ArrayVec;
use glam::Vec2;

use super::cues::Path;
use super::fitted::{Model, NETWORKS};
use super::network::{LAGS, Probabilities, Units};
use super::thresholds::Thresholds;
use crate::Label;

/// A step continues from the newest one that is at least this old.
const STEP_MIN_S: f32 = 0.0128;
/// Samples that follow a step sooner than this are passed over, which bounds the number of chains.
const SPACING_MIN_S: f32 = 0.0039;
/// Four chains, and room for steps that were taken early.
const STEPS_KEPT: usize = 8;

#[derive(Clone, Debug, Default)]
struct Step {
    age_s: f32,
    path: Path,
    memories: [Units; NETWORKS],
    /// For this step and those that led to it, newest first.
    probabilities: [Probabilities; LAGS],
}

#[derive(Clone, Debug, Default)]
pub(super) struct Labeller {
    /// The last step of each chain, oldest first.
    steps: ArrayVec<Step, STEPS_KEPT>,
    /// The length of the newest step, if it continued from the sample just before it.
    hindsight_s: Option<f32>,
    /// The last two answers of `settle_previous`, newest first.
    settled: [Label; 2],
}

impl Labeller {
    /// Takes a sample in degrees, or `None` if the eyes are lost. One that `is_urgent` is never passed over.
    pub(super) fn add(&mut self, at: Option<Vec2>, interval_s: f32, noise_deg: f32, is_urgent: bool, model: &Model) {
        for step in &mut self.steps {
            step.age_s += interval_s;
        }
        self.hindsight_s = (interval_s >= STEP_MIN_S && !self.steps.is_empty()).then_some(interval_s);
        if !is_urgent && self.steps.last().is_some_and(|newest| newest.age_s < SPACING_MIN_S) {
            return;
        }

        let due = self.steps.iter().filter(|step| step.age_s >= STEP_MIN_S).count();
        let ended = due.max(usize::from(self.steps.is_full()));
        // If no chain is due, a new one branches from the oldest.
        let Step { age_s, mut path, mut memories, .. } =
            self.steps.get(ended.saturating_sub(1)).cloned().unwrap_or_default();
        self.steps.drain(..ended);
        let cues = path.step(at, age_s.max(interval_s).max(STEP_MIN_S), noise_deg, &model.motion);
        let mut probabilities = [Probabilities::default(); LAGS];
        for (network, memory) in model.networks.iter().zip(&mut memories) {
            let activations = network.step(&cues, memory);
            *memory = activations.memory;
            for (mean, one) in probabilities.as_flattened_mut().iter_mut().zip(activations.probabilities.as_flattened())
            {
                *mean += one / NETWORKS as f32;
            }
        }
        self.steps.push(Step { age_s: 0.0, path, memories, probabilities });
    }

    /// Forgets where the gaze was, but not the habits of these eyes.
    pub(super) fn forget_path(&mut self) {
        for step in &mut self.steps {
            step.path.forget();
        }
    }

    /// The probabilities for the newest sample, averaged over the chains.
    pub(super) fn vote(&self) -> Probabilities {
        let sum = |label: usize| self.steps.iter().map(|step| step.probabilities[0][label]).sum::<f32>();
        std::array::from_fn(|label| sum(label) / self.steps.len() as f32)
    }

    /// The same by the newest step alone, which is noisier but lags less.
    pub(super) fn newest(&self) -> Probabilities {
        self.steps.last().map(|newest| newest.probabilities[0]).unwrap_or_default()
    }

    /// The final label of the sample before the newest.
    pub(super) fn settle_previous(&mut self, thresholds: Thresholds) -> Label {
        let label = match self.steps.last().zip(self.hindsight_s) {
            Some((newest, step_s)) => {
                let [_, previous, before_previous] = newest.probabilities;
                // A small saccade may show only once its own label is final. Marked a sample late, it still parts
                // the two fixations.
                let was_missed = !self.settled.contains(&Label::Saccade)
                    && thresholds.is_missed_saccade([previous, before_previous], step_s);
                match thresholds.label(previous) {
                    Label::Fixation | Label::Pursuit if was_missed => Label::Saccade,
                    label => label,
                }
            }
            // At a high rate, one more sample tells next to nothing.
            None => thresholds.label(self.vote()),
        };
        self.settled = [label, self.settled[0]];
        label
    }
}
