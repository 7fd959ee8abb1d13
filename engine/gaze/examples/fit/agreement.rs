//! How well labels and positions agree with the coder's and with the clean recording.

use std::fmt;
use std::ops::Range;

use zr_gaze::Label::{self, Blink, Fixation, Pursuit, Saccade};
use zr_gaze::ScreenFraction;

use crate::trials::{LUND, Trial};

/// One sample's label from the coder and from the filter.
struct Comparison {
    truth: Label,
    guess: Label,
    /// The sample is valid and outside a blink.
    counts: bool,
    /// The sample's trial shows a still image.
    is_image: bool,
}

#[derive(Default)]
pub struct Agreement {
    samples: Vec<Comparison>,
    saccades_matched: usize,
    saccades_true_and_guessed: usize,
}

impl Agreement {
    pub fn add(&mut self, trial: &Trial, guesses: &[Label], is_image: bool) {
        let counts =
            |index: usize| trial.samples[index].valid && trial.truth[index].is_some_and(|truth| truth != Blink);
        for (index, &guess) in guesses.iter().enumerate() {
            if let Some(truth) = trial.truth[index] {
                self.samples.push(Comparison { truth, guess, counts: counts(index), is_image });
            }
        }

        let saccades = |is_saccade: Vec<bool>| {
            let spans = is_saccade.chunk_by(|a, b| a == b).scan(0, |end, run| {
                *end += run.len();
                Some((run[0], *end - run.len()..*end))
            });
            spans
                .filter(|(on, span)| *on && span.clone().any(counts))
                .map(|(_, span)| span)
                .collect::<Vec<Range<usize>>>()
        };
        let truths = saccades(trial.truth.iter().map(|&truth| truth == Some(Saccade)).collect());
        let mut guessed = saccades(guesses.iter().map(|&guess| guess == Saccade).collect());
        self.saccades_true_and_guessed += truths.len() + guessed.len();
        for truth in truths {
            if let Some(index) = guessed.iter().position(|guess| guess.start <= truth.end && truth.start <= guess.end) {
                guessed.remove(index);
                self.saccades_matched += 1;
            }
        }
    }

    /// Cohen's kappa between `classes` and the rest, over the samples that `keep` takes.
    fn kappa(&self, classes: &[Label], keep: impl Fn(&Comparison) -> bool) -> f64 {
        let class = |label| classes.iter().position(|&class| class == label).unwrap_or(classes.len());
        let mut agreed = 0.0;
        let mut truths = [0.0; 4];
        let mut guesses = [0.0; 4];
        for &Comparison { truth, guess, .. } in self.samples.iter().filter(|sample| keep(sample)) {
            agreed += f64::from(class(truth) == class(guess));
            truths[class(truth)] += 1.0;
            guesses[class(guess)] += 1.0;
        }
        let total: f64 = truths.iter().sum();
        let by_chance = truths.iter().zip(guesses).map(|(a, b)| a * b).sum::<f64>() / total;
        (agreed - by_chance) / (total - by_chance)
    }

    /// In the order in which they are printed.
    pub fn figures(&self) -> [f64; 5] {
        [
            self.kappa(&[Saccade], |sample| sample.counts),
            2.0 * self.saccades_matched as f64 / self.saccades_true_and_guessed as f64,
            self.kappa(&[Fixation, Saccade, Pursuit], |sample| sample.counts),
            self.kappa(&[Fixation], |sample| sample.counts && sample.is_image),
            self.kappa(&[Blink], |_| true),
        ]
    }
}

impl fmt::Display for Agreement {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [saccade, events, three_class, image_fixation, blink] = self.figures();
        write!(
            out,
            "saccade kappa {saccade:.3}, event F1 {events:.3}, three-class kappa {three_class:.3}, \
            image fixation kappa {image_fixation:.3}, blink kappa {blink:.3}"
        )
    }
}

/// Counts and summed squares of the error in fixation and pursuit: all of it, and within three samples of a saccade.
#[derive(Default)]
pub struct Errors([(f32, f32); 2]);

impl Errors {
    pub fn add(&mut self, clean: &Trial, points: impl IntoIterator<Item = Option<ScreenFraction>>) {
        for (index, point) in points.into_iter().enumerate() {
            if let (Some(point), Some(Fixation | Pursuit)) = (point, clean.truth[index]) {
                let error = LUND.angle_between(point, clean.samples[index].point).0;
                let after_saccade = clean.truth[index.saturating_sub(3)..index].contains(&Some(Saccade));
                for (count, squares) in self.0.iter_mut().take(1 + usize::from(after_saccade)) {
                    *count += 1.0;
                    *squares += error * error;
                }
            }
        }
    }

    pub fn rms_deg(&self) -> [f32; 2] {
        self.0.map(|(count, squares)| (squares / count).sqrt())
    }
}

impl fmt::Display for Errors {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [steady, after] = self.rms_deg();
        write!(out, "error in degrees: {steady:.3} steady, {after:.3} after a saccade")
    }
}
