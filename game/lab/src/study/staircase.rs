//! Levitt's transformed up-down method, over added gaze delay. Each trial has two runs, one of them delayed.

use serde::{Deserialize, Serialize};
use zr_gaze::Delay;

use super::limits::{InvalidValue, Limits, fits_screen, within};

/// The least delay that is tried, because an added delay is accurate only to about a millisecond.
pub(super) const FLOOR_MS: f64 = 2.0;
pub(super) const TRIALS_MAX: usize = 500;
pub(super) const QUESTION: &str = "In which run did the game answer your eyes later?";
/// Until this many reversals the delay doubles or halves; they are left out of the threshold.
const COARSE_REVERSALS: usize = 2;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Staircase {
    pub(super) question: String,
    pub(super) seconds: f64,
    start_ms: f64,
    /// 2 converges on 70.7% right, and 3 on 79.4%.
    right_in_a_row: u32,
    reversals: usize,
    pub(super) trials_max: usize,
}

impl Default for Staircase {
    fn default() -> Self {
        Self {
            question: QUESTION.into(),
            seconds: 5.0,
            start_ms: 200.0,
            right_in_a_row: 3,
            reversals: 8,
            trials_max: 70,
        }
    }
}

impl Limits for Staircase {
    fn check(&self) -> Result<(), InvalidValue> {
        fits_screen("question", &self.question, 170)?;
        within("seconds", self.seconds, 1.0..=600.0)?;
        within("start_ms", self.start_ms, FLOOR_MS..=Delay::MAX_MS)?;
        within("right_in_a_row", self.right_in_a_row, 2..=5)?;
        within("reversals", self.reversals, COARSE_REVERSALS + 2..=40)?;
        within("trials_max", self.trials_max, 1..=TRIALS_MAX)
    }
}

/// Where a staircase stands after some trials.
pub(crate) struct StaircaseState {
    pub(super) next_ms: f64,
    pub(super) is_over: bool,
    pub(crate) reversals_ms: Vec<f64>,
}

impl Staircase {
    /// Where it stands after these answers, each right or wrong.
    pub(crate) fn after(&self, answers: impl IntoIterator<Item = bool>) -> StaircaseState {
        let mut next_ms = self.start_ms;
        let mut reversals_ms = Vec::new();
        let mut streak = 0;
        let mut was_falling = None;
        let mut trials = 0;
        for is_right in answers {
            trials += 1;
            streak = if is_right { streak + 1 } else { 0 };
            if is_right && streak % self.right_in_a_row.max(1) != 0 {
                continue;
            }
            if was_falling.replace(is_right) == Some(!is_right) {
                reversals_ms.push(next_ms);
            }
            let factor = if reversals_ms.len() < COARSE_REVERSALS { 2.0 } else { std::f64::consts::SQRT_2 };
            next_ms = if is_right { next_ms / factor } else { next_ms * factor }.clamp(FLOOR_MS, Delay::MAX_MS);
        }
        StaircaseState {
            next_ms,
            is_over: reversals_ms.len() >= self.reversals || trials >= self.trials_max,
            reversals_ms,
        }
    }
}

impl StaircaseState {
    /// The geometric mean of the last even number of reversals after the coarse ones.
    pub(crate) fn threshold_ms(&self) -> Option<f64> {
        let fine = self.reversals_ms.get(COARSE_REVERSALS..)?;
        let logs: Vec<_> = fine[fine.len() % 2..].iter().map(|ms| ms.ln()).collect();
        (!logs.is_empty()).then(|| (logs.iter().sum::<f64>() / logs.len() as f64).exp())
    }

    /// If it has, the true threshold may lie beyond the delays that can be given.
    pub(crate) fn has_met_a_limit(&self) -> bool {
        self.reversals_ms.iter().skip(COARSE_REVERSALS).any(|&ms| ms <= FLOOR_MS || ms >= Delay::MAX_MS)
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::study::pilot::chance_right;

    #[test]
    fn it_falls_after_a_row_of_right_answers_and_rises_after_one_wrong() {
        let after = |answers: &str| Staircase::default().after(answers.chars().map(|answer| answer == 'r'));
        assert_eq!(
            ["rr", "rrr", "rrrrrr", "rrrrrrw", "www"].map(|it| after(it).next_ms),
            [200.0, 100.0, 50.0, 100.0, 500.0]
        );
        assert_eq!(after("rrrrrrwrrr").threshold_ms(), None);
        let state = after("rrrrrrwrrrwrrr");
        assert_eq!(state.reversals_ms.iter().map(|ms| ms.round()).collect::<Vec<_>>(), [50.0, 100.0, 71.0, 100.0]);
        assert_eq!(state.threshold_ms().map(f64::round), Some(84.0));
    }

    #[test]
    fn it_finds_a_known_threshold() {
        let staircase = Staircase::default();
        let mut rng = crate::study::random::stream(1, 1);
        for true_ms in [25.0, 60.0, 150.0] {
            let mut found = |_| {
                let mut answers = Vec::new();
                while let StaircaseState { is_over: false, next_ms, .. } = staircase.after(answers.clone()) {
                    answers.push(rng.random_bool(chance_right(next_ms, true_ms)));
                }
                staircase.after(answers).threshold_ms().unwrap().ln()
            };
            let typical_ms = ((0..200).map(&mut found).sum::<f64>() / 200.0).exp();
            assert!((typical_ms / true_ms - 1.0).abs() < 0.12, "{typical_ms} for {true_ms}");
        }
    }
}
