//! The training set: short clips of the trials, each as another person on another tracker might have given it.

use std::ops::Range;

use glam::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg32;
use zr_gaze::internals::{Cues, LABELS, Motion, cues_of};

use crate::noise::Noise;
use crate::synthetic;
use crate::trials::{LUND, Pair, Trial, to_degrees, to_screen};

const CLIPS: usize = 6000;
const CLIP_SAMPLES: usize = 400;
const SYNTHETIC_SHARE: f64 = 0.12;
const OTHER_RATE_SHARE: f64 = 0.3;
/// Of real clips and of made-up ones, whose long fixations show that a slow wander need not be pursuit.
const CORRELATED_SHARES: [f64; 2] = [0.27, 0.5];
const TILT_MAX_RADIANS: f32 = 0.2;
const SCALES: Range<f32> = 0.7..1.25;
/// The rates at which the networks step, when the tracker's is not 60 Hz or a multiple of it.
const OTHER_RATES_HZ: [f32; 8] = [30.0, 30.0, 30.0, 40.0, 50.0, 66.0, 72.0, 78.0];

pub struct Clip {
    pub cues: Vec<Cues>,
    /// Each step's place in `LABELS`, if it has one.
    pub classes: Vec<Option<usize>>,
    /// The scene is still or made up, so a fixation in it is surely not pursuit.
    pub is_plain: bool,
}

pub fn draw(pairs: &[&Pair], motion: Motion, rng: &mut Pcg32) -> Vec<Clip> {
    // A trial is drawn by the square root of its length, or the few long ones would be all that is learned.
    let tickets = |pair: &Pair| pair.clean.samples.len().isqrt();
    let lottery: Vec<_> = pairs.iter().flat_map(|&pair| std::iter::repeat_n(pair, tickets(pair))).collect();
    let clip = |_| {
        let other_rate_hz =
            rng.random_bool(OTHER_RATE_SHARE).then(|| *OTHER_RATES_HZ.choose(rng).expect("there are rates"));
        let pair = if rng.random_bool(SYNTHETIC_SHARE) { None } else { lottery.choose(rng) };
        let trial = match pair {
            None => synthetic::trial(CLIP_SAMPLES, other_rate_hz.unwrap_or(60.0), rng),
            Some(pair) => {
                let part = transformed(random_part(&pair.clean, rng), rng);
                other_rate_hz.map(|rate_hz| part.at_rate(rate_hz)).unwrap_or(part)
            }
        };
        let trial = Noise::random(CORRELATED_SHARES[usize::from(pair.is_none())], rng).added_to(trial, rng);
        Clip {
            cues: cues_of(LUND, motion, &trial.samples, trial.interval_s()),
            classes: trial.truth.iter().map(|&truth| LABELS.iter().position(|&label| Some(label) == truth)).collect(),
            is_plain: pair.is_none_or(|pair| pair.is_image),
        }
    };
    (0..CLIPS).map(clip).collect()
}

fn random_part(trial: &Trial, rng: &mut Pcg32) -> Trial {
    let length = trial.samples.len().min(CLIP_SAMPLES);
    let start = rng.random_range(0..=trial.samples.len() - length);
    trial.part(start..start + length)
}

/// Scales the movements, and tilts them a little, since a lid closes downward. Mirroring would change no cue.
fn transformed(mut trial: Trial, rng: &mut Pcg32) -> Trial {
    let turn = Vec2::from_angle(rng.random_range(-TILT_MAX_RADIANS..TILT_MAX_RADIANS)) * rng.random_range(SCALES);
    for sample in &mut trial.samples {
        sample.point = to_screen(turn.rotate(to_degrees(sample.point)));
    }
    trial
}
