//! One participant's steps, in their order, with nothing left to choose.

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use super::design::{Calibration, Condition, Design, Page, Pairs, Part, Rest};
use super::setting::Setting;
use super::staircase::Staircase;
use super::{GazeKind, Questionnaire, Study};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Step {
    /// Empty for none. Those of blocks within blocks are joined by +.
    pub(crate) condition: String,
    pub(super) setting: Setting,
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

pub(super) fn dice(seed: u64, stream: u64) -> Pcg32 {
    Pcg32::seed_from_u64(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ stream)
}

fn joined(outer: &str, inner: &str) -> String {
    format!("{outer}+{inner}").trim_matches('+').to_owned()
}

impl Step {
    pub(crate) fn condition_or_all(&self) -> &str {
        if self.condition.is_empty() { "all" } else { &self.condition }
    }

    pub(crate) fn condition_with(&self, inner: &str) -> String {
        joined(&self.condition, inner)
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

    /// What the clock decides of it.
    fn timed_s(&self) -> f64 {
        match &self.task {
            Task::Run { seconds, .. } | Task::Rest(Rest { seconds, .. }) => *seconds,
            Task::Pair { seconds, .. } => 2.0 * seconds,
            Task::Staircase(it) => 2.0 * it.seconds * it.trials_max as f64,
            _ => 0.0,
        }
    }
}

impl Study {
    /// Participants count from 1.
    pub(super) fn plan(&self, number: u32) -> Vec<Step> {
        let mut planner =
            Planner { seed: self.outline.seed, dice: dice(self.outline.seed, number.into()), steps: Vec::new() };
        let all = Condition { name: String::new(), setting: self.setting.clone() };
        planner.lay_out(&self.parts, &all, number.saturating_sub(1) as usize);
        planner.steps
    }

    /// The same for two files only if they give the same steps.
    pub(super) fn fingerprint(&self) -> u32 {
        let plans: Vec<_> = (1..=paces(&self.parts).1.min(24) as u32).map(|number| self.plan(number)).collect();
        let model = self.camera_model.as_ref().and_then(|model| serde_json::to_string(model).ok());
        crate::files::checksum(
            &(serde_json::to_string(&(self.outline.gaze, plans)).unwrap_or_default() + &model.unwrap_or_default()),
        )
    }

    /// A participant's steps, a line each, and what they add up to.
    pub fn describe(&self, number: u32) -> String {
        let steps = self.plan(number);
        let lines: String =
            (1..).zip(&steps).map(|(place, step)| format!("{place:>4}  {}\n", step.describe())).collect();
        let minutes = steps.iter().map(Step::timed_s).sum::<f64>() / 60.0;
        let cycle = paces(&self.parts).1;
        let is_calibrated = self.outline.gaze == GazeKind::Pointer
            || steps.iter().any(|step| matches!(step.task, Task::Calibration(_)));
        let caution = if is_calibrated { "" } else { " No step calibrates the tracker." };
        let balance = if cycle > 1 {
            format!(" The orders are balanced after every {cycle} participants.")
        } else {
            String::new()
        };
        format!(
            "{lines}Participant {number} has {} step{}, of which the timed ones take up to {minutes:.1} minutes.{balance}{caution}",
            steps.len(),
            if steps.len() == 1 { "" } else { "s" }
        )
    }
}

/// For each part, after how many participants it moves on to its next order, and after how many all orders have come.
/// Blocks of different conditions cross; those of the same ones move together, so that a group stays a group.
fn paces(parts: &[Part]) -> (Vec<usize>, usize) {
    let mut factors = Vec::<(&[Condition], usize)>::new();
    let mut cycle = 1_usize;
    let mut pace = |part| {
        let &Part { design: Design::Block(ref block, ref conditions, ref parts), .. } = part else { return 1 };
        let known = factors.iter().find(|factor| factor.0 == conditions).map(|factor| factor.1);
        let pace = known.unwrap_or(cycle);
        let own = block.cycle(conditions.len()).saturating_mul(paces(parts).1);
        factors.push((conditions, pace));
        cycle = cycle.max(pace.saturating_mul(own));
        pace
    };
    (parts.iter().map(&mut pace).collect(), cycle)
}

struct Planner {
    seed: u64,
    dice: Pcg32,
    steps: Vec<Step>,
}

impl Condition {
    fn with(&self, inner: &Self) -> Self {
        Self { name: joined(&self.name, &inner.name), setting: self.setting.under(&inner.setting) }
    }
}

impl Planner {
    fn lay_out(&mut self, parts: &[Part], outer: &Condition, turn: usize) {
        for (part, pace) in parts.iter().zip(paces(parts).0) {
            let turn = turn / pace;
            let mut own = part.condition.as_ref().map_or_else(|| outer.clone(), |condition| outer.with(condition));
            own.setting = own.setting.under(&part.setting);
            match &part.design {
                Design::Instructions(page) => self.add(&own, Task::Instructions(page.clone()), None),
                Design::Questionnaire(it) => self.add(&own, Task::Questionnaire(it.clone()), None),
                Design::Calibration(it) => self.add(&own, Task::Calibration(*it), None),
                Design::Practice(page) => self.add(&own, Task::Practice(page.clone()), None),
                Design::Staircase(it) => self.add(&own, Task::Staircase(it.clone()), None),
                Design::Rest(rest) => self.add(&own, Task::Rest(rest.clone()), None),
                Design::Pairs(pairs, conditions) => self.add_pairs(&own, pairs, conditions),
                Design::Runs(runs) => {
                    for place in 1..=runs.count {
                        let is_alike =
                            |step: &&Step| step.condition == own.name && matches!(step.task, Task::Run { .. });
                        let number = self.steps.iter().filter(is_alike).count() + 1;
                        let page = Page { title: format!("Run {place} of {}", runs.count), text: runs.text.clone() };
                        let seed = runs.seed.map(|seed| dice(seed.into(), place.into()).random());
                        self.add(
                            &own,
                            Task::Run {
                                number,
                                seconds: runs.seconds,
                                page,
                                lives: runs.lives,
                                clearings: runs.clearings,
                            },
                            seed,
                        );
                    }
                }
                Design::Block(block, conditions, parts) => {
                    for index in block.arrange(conditions.len(), turn, self.seed, &mut self.dice) {
                        // Inner blocks move on once a cycle, so that their orders cross with this one's.
                        self.lay_out(parts, &own.with(&conditions[index]), turn / block.cycle(conditions.len()));
                    }
                }
            }
        }
    }

    fn add(&mut self, own: &Condition, task: Task, seed: Option<u32>) {
        let seed = seed.unwrap_or_else(|| self.dice.random());
        self.steps.push(Step { condition: own.name.clone(), setting: own.setting.clone(), seed, task });
    }

    /// Every ordered pair comes once before any comes again.
    fn add_pairs(&mut self, own: &Condition, pairs: &Pairs, conditions: &[Condition]) {
        let with_others =
            |first| conditions.iter().filter(move |&second| second != first).map(move |second| [first, second]);
        let mut round: Vec<_> = conditions.iter().flat_map(with_others).collect();
        for trial in 0..round.len() * pairs.repeats as usize {
            if trial % round.len() == 0 {
                round.shuffle(&mut self.dice);
            }
            if trial > 0 && pairs.rest_every.is_some_and(|every| trial % every == 0) {
                self.add(own, Task::Rest(Rest { seconds: pairs.rest_seconds, ..Rest::default() }), None);
            }
            let question = pairs.question.clone();
            let sides = round[trial % round.len()].map(Condition::clone);
            self.add(own, Task::Pair { question, sides, seconds: pairs.seconds, watch: pairs.watch }, None);
        }
    }
}
