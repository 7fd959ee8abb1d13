//! One step of a participant's plan: what it asks for next, and when it is done.

use rand::RngExt;
use serde::{Deserialize, Serialize};
use zr_gaze::Delay;
use zr_rules::RunConfig;

use super::constant_stimuli::ConstantStimuli;
use super::design::{Calibration, Condition, Consent, Page, Rest, Validation, crossed_name};
use super::log::Choice;
use super::progress::Outcome;
use super::questionnaire::Questionnaire;
use super::random;
use super::settings::SettingsLayer;
use super::staircase::Staircase;

/// A timed run with less than this left is not worth another life.
const LEFT_OVER_S: f64 = 0.25;
/// What reports call the steps that are under no condition.
pub(super) const ALL: &str = "all";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    /// Empty for none. The conditions of nested blocks are joined by +.
    pub(crate) condition: String,
    #[serde(rename = "setting")]
    pub(super) settings: SettingsLayer,
    pub(super) seed: u32,
    pub(crate) task: Task,
    /// A condition of the study is itself named `all`. It is worked out when a participant is read.
    #[serde(skip)]
    pub(super) all_is_taken: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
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
    Consent(Consent),
    Validation(Validation),
    ConstantStimuli(ConstantStimuli),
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
        match self.condition.as_str() {
            "" if self.all_is_taken => "(no condition)",
            "" => ALL,
            name => name,
        }
    }

    pub(crate) fn condition_with(&self, inner: &str) -> String {
        crossed_name(&self.condition, inner)
    }

    pub(crate) fn describe(&self) -> String {
        let task = match &self.task {
            Task::Instructions(page) => format!("instructions: {}", page.title),
            Task::Consent(consent) => format!("consent: {}", consent.title),
            Task::Validation(_) => "validation".into(),
            Task::ConstantStimuli(it) => format!("constant stimuli, {} trials", it.trials()),
            Task::Questionnaire(it) if it.is_screening() => format!("screening: {}", it.name),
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
            Task::ConstantStimuli(it) => 2.0 * it.seconds * it.trials() as f64,
            Task::Instructions(_)
            | Task::Consent(_)
            | Task::Questionnaire(_)
            | Task::Calibration(_)
            | Task::Validation(_)
            | Task::Practice(_) => 0.0,
        }
    }

    pub(super) fn adds_delay(&self) -> bool {
        match &self.task {
            Task::Staircase(_) | Task::ConstantStimuli(_) => true,
            Task::Pair { sides, .. } if sides.iter().any(|side| side.settings.is_delayed()) => true,
            _ => self.settings.is_delayed(),
        }
    }

    /// Whether the participant only has to say that they want to go on.
    pub(super) fn ends_on_continue(&self) -> bool {
        match self.task {
            Task::Instructions(_) | Task::Rest(_) | Task::Calibration(_) | Task::Validation(_) => true,
            Task::Consent(_)
            | Task::Questionnaire(_)
            | Task::Practice(_)
            | Task::Run { .. }
            | Task::Pair { .. }
            | Task::Staircase(_)
            | Task::ConstantStimuli(_) => false,
        }
    }

    pub(super) fn has_play(&self) -> bool {
        matches!(self.task, Task::Practice(_) | Task::Run { .. }) || self.question().is_some()
    }

    /// What is asked after the two runs of a trial, if the step has trials.
    pub(super) fn question(&self) -> Option<&str> {
        match &self.task {
            Task::Pair { question, .. }
            | Task::Staircase(Staircase { question, .. })
            | Task::ConstantStimuli(ConstantStimuli { question, .. }) => Some(question),
            _ => None,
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
            Task::ConstantStimuli(stimuli) => outcome.choices.len() >= stimuli.trials(),
            Task::Consent(_) => outcome.has_consented,
            Task::Instructions(_) | Task::Calibration(_) | Task::Validation(_) | Task::Rest(_) => false,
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
            Task::Staircase(Staircase { seconds, .. }) | Task::ConstantStimuli(ConstantStimuli { seconds, .. }) => {
                let trial = outcome.choices.len();
                let mut life = self.life(&self.settings, trial, Some(*seconds))?;
                let is_delayed = usize::from(self.delays_second(trial)) == outcome.side();
                let added_ms = self.added_delay_ms(outcome)? * f64::from(is_delayed);
                life.config.gaze_delay.fixed_ms = (life.config.gaze_delay.fixed_ms + added_ms).min(Delay::MAX_MS);
                life.config.invulnerable = true;
                Some(life)
            }
            Task::Instructions(_)
            | Task::Questionnaire(_)
            | Task::Consent(_)
            | Task::Calibration(_)
            | Task::Validation(_)
            | Task::Rest(_) => None,
        }
    }

    /// Both runs of a trial have the same `seed_offset`, and so the same forest.
    fn life(&self, settings: &SettingsLayer, seed_offset: usize, seconds: Option<f64>) -> Option<PlannedLife> {
        let mut config = settings.config(u64::from(self.seed) + seed_offset as u64).ok()?;
        config.seconds = seconds;
        Some(PlannedLife { config, is_watched: false, is_practice: false })
    }

    /// The delay that one run of the current trial has more than the other.
    fn added_delay_ms(&self, outcome: &Outcome) -> Option<f64> {
        match &self.task {
            Task::Staircase(staircase) => Some(outcome.staircase_state(staircase).next_ms),
            Task::ConstantStimuli(stimuli) => Some(stimuli.delay_ms(outcome.choices.len(), self.seed)),
            _ => None,
        }
    }

    /// What is logged when the first or the second run of the current trial is chosen.
    pub(super) fn choice(&self, outcome: &Outcome, second: bool) -> Choice {
        let delay_ms = self.added_delay_ms(outcome);
        Choice { second, delay_ms, right: delay_ms.map(|_| second == self.delays_second(outcome.choices.len())) }
    }

    /// Whether the second run of a trial is the delayed one.
    fn delays_second(&self, trial: usize) -> bool {
        random::stream(self.seed.into(), trial as u64).random()
    }
}
