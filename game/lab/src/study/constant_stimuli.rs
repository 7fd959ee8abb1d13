//! The method of constant stimuli, over added gaze delay. Each trial has two runs, one of them delayed.

use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};
use zr_gaze::Delay;

use super::limits::{InvalidValue, Limits, fits_screen, require, within};
use super::random;
use super::staircase::{FLOOR_MS, QUESTION, TRIALS_MAX};

const DELAYS_MAX: usize = 20;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct ConstantStimuli {
    pub(super) question: String,
    pub(super) seconds: f64,
    pub(crate) delays_ms: Vec<f64>,
    pub(crate) repeats: usize,
}

impl Default for ConstantStimuli {
    fn default() -> Self {
        Self { question: QUESTION.into(), seconds: 5.0, delays_ms: Vec::new(), repeats: 10 }
    }
}

impl Limits for ConstantStimuli {
    fn check(&self) -> Result<(), InvalidValue> {
        fits_screen("question", &self.question, 170)?;
        within("seconds", self.seconds, 1.0..=600.0)?;
        let delays_ms = &self.delays_ms;
        let is_list = (2..=DELAYS_MAX).contains(&delays_ms.len())
            && (1..delays_ms.len()).all(|index| !delays_ms[..index].contains(&delays_ms[index]));
        require(is_list, "delays_ms", format!("delays_ms must list 2 to {DELAYS_MAX} delays, each once"))?;
        delays_ms.iter().try_for_each(|&ms| within("delays_ms", ms, FLOOR_MS..=Delay::MAX_MS))?;
        within("repeats", self.repeats, 1..=TRIALS_MAX / delays_ms.len())
    }
}

impl ConstantStimuli {
    pub(crate) fn trials(&self) -> usize {
        self.delays_ms.len() * self.repeats
    }

    /// Every delay comes once before any comes again, so that practice and fatigue fall on all alike.
    pub(super) fn delay_ms(&self, trial: usize, seed: u32) -> f64 {
        let mut round = self.delays_ms.clone();
        round.shuffle(&mut random::stream(seed.into(), !(trial / self.delays_ms.len()) as u64));
        round[trial % round.len()]
    }
}
