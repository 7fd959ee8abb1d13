//! The next life that a step has to be played, given how far it has got.

use rand::RngExt;
use zr_rules::RunConfig;

use super::setting::Setting;
use super::staircase::{Descent, Staircase};
use super::{Outcome, Step, Task, plan};

/// One life to be played.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Bout {
    pub config: RunConfig,
    pub is_watched: bool,
    /// It lasts until the participant says so.
    pub is_practice: bool,
}

impl Step {
    pub(super) fn next_bout(&self, outcome: &Outcome) -> Option<Bout> {
        let lives = outcome.lives.len();
        let mut trial = match &self.task {
            Task::Practice(_) => return Some(Bout { is_practice: true, ..self.bout(&self.setting, lives, None)? }),
            Task::Run { seconds, clearings, .. } => {
                let mut bout = self.bout(&self.setting, lives, Some(seconds - outcome.played_s()))?;
                bout.config.expedition.clearings = clearings.map(|wanted| wanted.saturating_sub(outcome.clearings()));
                return Some(bout);
            }
            Task::Pair { sides, seconds, watch, .. } => {
                let setting = self.setting.under(&sides.get(outcome.side())?.setting);
                Bout { is_watched: *watch, ..self.bout(&setting, 0, Some(*seconds))? }
            }
            Task::Staircase(staircase) => {
                let trial = outcome.choices.len();
                let mut bout = self.bout(&self.setting, trial, Some(staircase.seconds))?;
                let is_delayed = usize::from(self.delays_second(trial)) == outcome.side();
                let delay = &mut bout.config.gaze_delay;
                delay.fixed_ms = (delay.fixed_ms + outcome.descent(staircase).next_ms * f64::from(is_delayed))
                    .min(zr_gaze::Delay::MAX_MS);
                bout
            }
            _ => return None,
        };
        trial.config.invulnerable = true;
        Some(trial)
    }

    /// Both runs of a trial have the same `forest`.
    fn bout(&self, setting: &Setting, forest: usize, seconds: Option<f64>) -> Option<Bout> {
        let mut config = setting.config(u64::from(self.seed) + forest as u64).ok()?;
        config.seconds = seconds;
        Some(Bout { config, is_watched: false, is_practice: false })
    }

    pub(super) fn delays_second(&self, trial: usize) -> bool {
        plan::dice(self.seed.into(), trial as u64).random()
    }
}

impl Outcome {
    pub(super) fn played_s(&self) -> f64 {
        self.lives.iter().map(|life| life.seconds).sum()
    }

    pub(super) fn clearings(&self) -> u32 {
        self.lives.iter().map(|life| life.clearings).fold(0, u32::saturating_add)
    }

    /// How many runs of the current trial have been played.
    pub(super) fn side(&self) -> usize {
        self.lives.len().saturating_sub(2 * self.choices.len())
    }

    pub(crate) fn descent(&self, staircase: &Staircase) -> Descent {
        staircase.after(self.choices.iter().filter_map(|choice| choice.right))
    }
}
