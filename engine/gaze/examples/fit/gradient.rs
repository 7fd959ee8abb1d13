//! The gradient of the network's cross-entropy over one clip, by backpropagation through time.

use std::array::from_fn;

use zr_gaze::Label;
use zr_gaze::internals::{
    Activations, LABELS, LAGS, Network, Probabilities, SCORES, UNITS, Units, add_weighted, layer,
};

use crate::clips::Clip;

/// The step before the newest gives the final label, and counts most.
const LAG_WEIGHTS: [f32; LAGS] = [0.5, 1.0, 0.5];
/// How much it counts to take fixation and pursuit for each other, in a moving scene and in a plain one. At full
/// weight a network spends itself on telling the training videos apart.
const STEADY_WEIGHTS: [f32; 2] = [0.15, 0.35];
const BLOCK_STEPS: usize = 50;

/// Adds to `gradient` that of each of the `clips`.
pub fn add(network: &Network, clips: &[&Clip], gradient: &mut Network) {
    let from_update: Vec<[f32; 2 * UNITS]> = transposed(&network.update);
    let from_summary: Vec<[f32; 2 * UNITS]> = transposed(&network.summary);
    let from_scores: Vec<Units> = transposed(&network.scores);
    for clip in clips {
        let mut steps: Vec<Activations> = Vec::with_capacity(clip.cues.len());
        for cues in &clip.cues {
            steps.push(network.step(cues, &memory_before(&steps, steps.len())));
        }

        // The slope of the loss against each layer's sums, at each step.
        let mut feature_slopes = vec![[0.0; UNITS]; steps.len()];
        let mut update_slopes = vec![[0.0; 2 * UNITS]; steps.len()];
        let mut summary_slopes = vec![[0.0; UNITS]; steps.len()];
        let mut output_slopes = vec![[0.0; SCORES]; steps.len()];
        let steady_weight = STEADY_WEIGHTS[usize::from(clip.is_plain)];
        let mut from_later = [0.0; UNITS];
        for (index, step) in steps.iter().enumerate().rev() {
            let old_memory = memory_before(&steps, index);
            let scores = score_slopes(step, from_fn(|lag| clip.classes[index.checked_sub(lag)?]), steady_weight);
            let summary = where_active(layer(&scores, &from_scores), &step.summary);
            let through_summary = layer(&summary, &from_summary);
            let memory: Units = from_fn(|unit| through_summary[UNITS + unit] + from_later[unit]);
            let mut update = [0.0; 2 * UNITS];
            for unit in 0..UNITS {
                let gate = step.gates[unit];
                let candidate = step.candidates[unit];
                update[unit] = memory[unit] * (candidate - old_memory[unit]) * 0.5 * squash_slope(2.0 * gate - 1.0);
                update[UNITS + unit] = memory[unit] * gate * squash_slope(candidate);
            }
            let through_update = layer(&update, &from_update);
            from_later = from_fn(|unit| memory[unit] * (1.0 - step.gates[unit]) + through_update[UNITS + unit]);
            let features = where_active(from_fn(|unit| through_summary[unit] + through_update[unit]), &step.features);
            feature_slopes[index] = features;
            update_slopes[index] = update;
            summary_slopes[index] = summary;
            output_slopes[index] = scores;
        }

        add_outer(&mut gradient.features, |step| clip.cues[step], &feature_slopes);
        add_outer(
            &mut gradient.update,
            |step| joined(steps[step].features, memory_before(&steps, step)),
            &update_slopes,
        );
        add_outer(&mut gradient.summary, |step| joined(steps[step].features, steps[step].memory), &summary_slopes);
        add_outer(&mut gradient.scores, |step| steps[step].summary, &output_slopes);
    }
}

fn joined(features: Units, memory: Units) -> [f32; 2 * UNITS] {
    [features, memory].as_flattened().try_into().expect("the lengths add up")
}

fn memory_before(steps: &[Activations], index: usize) -> Units {
    index.checked_sub(1).map_or([0.0; UNITS], |before| steps[before].memory)
}

fn score_slopes(step: &Activations, classes: [Option<usize>; LAGS], steady_weight: f32) -> [f32; SCORES] {
    let slopes: [Probabilities; LAGS] = from_fn(|lag| {
        let slopes =
            classes[lag].map(|class| label_slopes(step.probabilities[lag], class, steady_weight)).unwrap_or_default();
        slopes.map(|slope| LAG_WEIGHTS[lag] * slope)
    });
    slopes.as_flattened().try_into().expect("the lengths add up")
}

/// The slopes of the cross-entropy, in which the choice between fixation and pursuit counts by `steady_weight`.
fn label_slopes(probabilities: Probabilities, class: usize, steady_weight: f32) -> Probabilities {
    let is_steady = |label: usize| matches!(LABELS[label], Label::Fixation | Label::Pursuit);
    let [fixation, _, pursuit, _] = probabilities;
    from_fn(|label| {
        let truth = f32::from(label == class);
        let within_steady = probabilities[label] / (fixation + pursuit + 1e-9) - truth;
        let left_out = if is_steady(class) && is_steady(label) { (1.0 - steady_weight) * within_steady } else { 0.0 };
        probabilities[label] - truth - left_out
    })
}

/// A rectified unit passes a slope back only while it is above zero.
fn where_active(slopes: Units, values: &Units) -> Units {
    from_fn(|unit| if values[unit] > 0.0 { slopes[unit] } else { 0.0 })
}

/// The slope of the network's squashing function, from its value.
fn squash_slope(value: f32) -> f32 {
    let rest = (1.0 - value * value).max(0.0);
    rest * rest.sqrt()
}

/// The table that runs a layer backward. Its biases are zero.
fn transposed<const IN: usize, const OUT: usize>(table: &[[f32; OUT]]) -> Vec<[f32; IN]> {
    (0..OUT).map(|output| from_fn(|input| table[input][output])).chain([[0.0; IN]]).collect()
}

/// Adds to a layer's `table` the product of its inputs and its `slopes`, summed over the steps.
pub fn add_outer<const IN: usize, const OUT: usize>(
    table: &mut [[f32; OUT]],
    inputs_at: impl Fn(usize) -> [f32; IN],
    slopes: &[[f32; OUT]],
) {
    // A few steps at a time stay in the processor's cache.
    for (block, slopes) in slopes.chunks(BLOCK_STEPS).enumerate() {
        let inputs: Vec<_> = (0..slopes.len()).map(|step| inputs_at(block * BLOCK_STEPS + step)).collect();
        for (input, row) in table[..IN].iter_mut().enumerate() {
            *row = add_weighted(*row, inputs.iter().map(|inputs| inputs[input]), slopes);
        }
        table[IN] = add_weighted(table[IN], std::iter::repeat(1.0), slopes);
    }
}
