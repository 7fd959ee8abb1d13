//! One step of a participant's plan: what it asks for next, and when it is done.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use zr_gaze::Delay;
use zr_rules::RunConfig;

use super::design::{Calibration, Condition, Page, Rest, crossed_name};
use super::progress::Outcome;
use super::questionnaire::Questionnaire;
use super::random;
use super::settings::SettingsLayer;
use super::staircase::Staircase;

/// A timed run with less than this left is not worth another life.
const LEFT_OVER_S: f64 = 0.25;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    /// Empty for none. The conditions of nested blocks are joined by +.
    pub(crate) condition: String,
    #[serde(rename = "setting")]
    pub(super) settings: SettingsLayer,
    pub(super) seed: u32,
    pub(crate) task: Task,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Task {
    Instructions(Page),
    Questionnaire(Questionnaire),
    Calibration(Calibration),
    Practice(Page),
    /// `number` counts from 1 within the condition.
    Run {
        number: usize,
        seconds: f64,
        page: Page,
        lives: Option<usize>,
        clearings: Option<u32>,
    },
    Pair {
        question: String,
        sides: [Condition; 2],
        seconds: f64,
        watch: bool,
    },
    Staircase(Staircase),
    Rest(Rest),
}

/// One life that the participant is to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlannedLife {
    pub config: RunConfig,
    /// The participant only watches, and has no gun.
    pub is_watched: bool,
    /// It lasts until the participant says so.
    pub is_practice: bool,
}

impl Step {
    pub(crate) fn condition_or_all(&self) -> &str {
        if self.condition.is_empty() { "all" } else { &self.condition }
    }

    pub(crate) fn condition_with(&self, inner: &str) -> String {
        crossed_name(&self.condition, inner)
    }

    pub(crate) fn describe(&self) -> String {
        let task = match &self.task {
            Task::Instructions(page) => format!("instructions: {}", page.title),
            Task::Questionnaire(it) => format!("questionnaire: {}", it.name),
            Task::Calibration(_) => "calibration".into(),
            Task::Practice(page) => format!("practice: {}", page.title),
            Task::Run { number, seconds, .. } => format!("run {number}, {seconds} s"),
            Task::Pair { sides: [first, second], .. } => format!("pair: {}, then {}", first.name, second.name),
            Task::Staircase(it) => format!("staircase, up to {} trials", it.trials_max),
            Task::Rest(rest) => format!("rest, {} s", rest.seconds),
        };
        let task = task.trim_end_matches([':', ' ']);
        if self.condition.is_empty() { task.into() } else { format!("{task} ({})", self.condition) }
    }

    /// The longest that its timed parts can take.
    pub(super) fn timed_s(&self) -> f64 {
        match &self.task {
            Task::Run { seconds, .. } | Task::Rest(Rest { seconds, .. }) => *seconds,
            Task::Pair { seconds, .. } => 2.0 * seconds,
            Task::Staircase(it) => 2.0 * it.seconds * it.trials_max as f64,
            Task::Instructions(_) | Task::Questionnaire(_) | Task::Calibration(_) | Task::Practice(_) => 0.0,
        }
    }

    pub(super) fn adds_delay(&self) -> bool {
        match &self.task {
            Task::Staircase(_) => true,
            Task::Pair { sides, .. } if sides.iter().any(|side| side.settings.is_delayed()) => true,
            _ => self.settings.is_delayed(),
        }
    }

    /// Whether the participant only has to say that they want to go on.
    pub(super) fn ends_on_continue(&self) -> bool {
        match self.task {
            Task::Instructions(_) | Task::Rest(_) | Task::Calibration(_) => true,
            Task::Questionnaire(_) | Task::Practice(_) | Task::Run { .. } | Task::Pair { .. } | Task::Staircase(_) => {
                false
            }
        }
    }

    /// Whether `outcome` holds all of the answers, play or choices that the step asks for.
    pub(super) fn is_fulfilled_by(&self, outcome: &Outcome) -> bool {
        match &self.task {
            Task::Questionnaire(questionnaire) => outcome.answers.len() >= questionnaire.items.len(),
            Task::Practice(_) => outcome.lives.last().is_some_and(|life| life.deaths == 0),
            Task::Run { seconds, lives, clearings, .. } => {
                let is_out_of_time = outcome.played_s() > seconds - LEFT_OVER_S;
                let is_out_of_lives = lives.is_some_and(|most| outcome.lives.len() >= most);
                let has_cleared_enough = clearings.is_some_and(|wanted| outcome.clearings() >= wanted);
                is_out_of_time || is_out_of_lives || has_cleared_enough
            }
            Task::Pair { .. } => !outcome.choices.is_empty(),
            Task::Staircase(staircase) => outcome.staircase_state(staircase).is_over,
            Task::Instructions(_) | Task::Calibration(_) | Task::Rest(_) => false,
        }
    }

    /// `None` if the step has no play in it, or none is left.
    pub(super) fn next_life(&self, outcome: &Outcome) -> Option<PlannedLife> {
        let lives = outcome.lives.len();
        match &self.task {
            Task::Practice(_) => Some(PlannedLife { is_practice: true, ..self.life(&self.settings, lives, None)? }),
            Task::Run { seconds, clearings, .. } => {
                let mut life = self.life(&self.settings, lives, Some(seconds - outcome.played_s()))?;
                life.config.expedition.clearings = clearings.map(|wanted| wanted.saturating_sub(outcome.clearings()));
                Some(life)
            }
            Task::Pair { sides, seconds, watch, .. } => {
                let settings = self.settings.overridden_by(&sides.get(outcome.side())?.settings);
                let mut life = self.life(&settings, 0, Some(*seconds))?;
                life.is_watched = *watch;
                life.config.invulnerable = true;
                Some(life)
            }
            Task::Staircase(staircase) => {
                let trial = outcome.choices.len();
                let mut life = self.life(&self.settings, trial, Some(staircase.seconds))?;
                let is_delayed = usize::from(self.delays_second(trial)) == outcome.side();
                let added_ms = outcome.staircase_state(staircase).next_ms * f64::from(is_delayed);
                life.config.gaze_delay.fixed_ms = (life.config.gaze_delay.fixed_ms + added_ms).min(Delay::MAX_MS);
                life.config.invulnerable = true;
                Some(life)
            }
            Task::Instructions(_) | Task::Questionnaire(_) | Task::Calibration(_) | Task::Rest(_) => None,
        }
    }

    /// Both runs of a trial have the same `seed_offset`, and so the same forest.
    fn life(&self, settings: &SettingsLayer, seed_offset: usize, seconds: Option<f64>) -> Option<PlannedLife> {
        let mut config = settings.config(u64::from(self.seed) + seed_offset as u64).ok()?;
        config.seconds = seconds;
        Some(PlannedLife { config, is_watched: false, is_practice: false })
    }

    /// Whether the second run of a staircase's trial is the delayed one.
    pub(super) fn delays_second(&self, trial: usize) -> bool {
        random::stream(self.seed.into(), trial as u64).random()
    }
}
