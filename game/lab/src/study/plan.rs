//! Lays a study's design out as one participant's steps, in their order, with nothing left to choose.

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_pcg::Pcg32;

use super::design::{Condition, Page, Pairs, Rest, Runs, StepDesign, StudyDesign, TaskDesign};
use super::phrases::Phrases;
use super::random;
use super::step::{Step, Task};

/// Participants count from 1.
pub(super) fn for_participant(study: &StudyDesign, number: u32) -> Vec<Step> {
    let seed = study.preamble.seed;
    let mut planner =
        Planner { seed, phrases: &study.phrases, rng: random::stream(seed, number.into()), steps: Vec::new() };
    let all = Condition { name: String::new(), settings: study.settings.clone() };
    planner.lay_out(&study.steps, &all, number.saturating_sub(1) as usize);
    planner.steps
}

/// After how many participants every order of the conditions has been used.
pub(super) fn cycle(designs: &[StepDesign]) -> usize {
    Rotation::of(designs).cycle
}

/// How the orders of a list of steps change from one participant to the next.
struct Rotation {
    /// For each step, after how many participants it moves on to its next order.
    periods: Vec<usize>,
    cycle: usize,
}

impl Rotation {
    /// Blocks of different conditions are crossed. Those of the same ones move together, so that a group stays a group.
    fn of(designs: &[StepDesign]) -> Self {
        let mut factors = Vec::<(&[Condition], usize)>::new();
        let mut rotation = Self { periods: Vec::new(), cycle: 1 };
        for design in designs {
            let TaskDesign::Block(block, conditions, inner) = &design.task else {
                rotation.periods.push(1);
                continue;
            };
            let same_factor = factors.iter().find(|(earlier, _)| earlier == conditions);
            let period = same_factor.map_or(rotation.cycle, |&(_, period)| period);
            let orders = block.cycle(conditions.len()).saturating_mul(cycle(inner));
            factors.push((conditions, period));
            rotation.periods.push(period);
            rotation.cycle = rotation.cycle.max(period.saturating_mul(orders));
        }
        rotation
    }
}

struct Planner<'a> {
    seed: u64,
    phrases: &'a Phrases,
    rng: Pcg32,
    steps: Vec<Step>,
}

impl Planner<'_> {
    fn lay_out(&mut self, designs: &[StepDesign], outer: &Condition, turn: usize) {
        for (design, period) in designs.iter().zip(Rotation::of(designs).periods) {
            let turn = turn / period;
            let mut own = match &design.condition {
                Some(condition) => outer.crossed_with(condition),
                None => outer.clone(),
            };
            own.settings = own.settings.overridden_by(&design.settings);
            match &design.task {
                TaskDesign::Instructions(page) => self.add(&own, Task::Instructions(page.clone()), None),
                TaskDesign::Questionnaire(it) => self.add(&own, Task::Questionnaire(it.clone()), None),
                TaskDesign::Calibration(it) => self.add(&own, Task::Calibration(*it), None),
                TaskDesign::Practice(page) => self.add(&own, Task::Practice(page.clone()), None),
                TaskDesign::Staircase(it) => self.add(&own, Task::Staircase(it.clone()), None),
                TaskDesign::ConstantStimuli(it) => self.add(&own, Task::ConstantStimuli(it.clone()), None),
                TaskDesign::Consent(it) => self.add(&own, Task::Consent(it.clone()), None),
                TaskDesign::Validation(it) => self.add(&own, Task::Validation(*it), None),
                TaskDesign::Rest(rest) => self.add(&own, Task::Rest(rest.clone()), None),
                TaskDesign::Pairs(pairs, conditions) => self.add_pairs(&own, pairs, conditions),
                TaskDesign::Runs(runs) => self.add_runs(&own, runs),
                TaskDesign::Block(block, conditions, inner) => {
                    for index in block.arrange(conditions.len(), turn, self.seed, &mut self.rng) {
                        // Inner blocks move on once a cycle, so that their orders cross with this one's.
                        self.lay_out(
                            inner,
                            &own.crossed_with(&conditions[index]),
                            turn / block.cycle(conditions.len()),
                        );
                    }
                }
            }
        }
    }

    fn add(&mut self, own: &Condition, task: Task, seed: Option<u32>) {
        let seed = seed.unwrap_or_else(|| self.rng.random());
        let Condition { name: condition, settings } = own.clone();
        self.steps.push(Step { condition, settings, seed, task, all_is_taken: false });
    }

    fn add_runs(&mut self, own: &Condition, runs: &Runs) {
        let Runs { count, seconds, lives, clearings, .. } = *runs;
        for place in 1..=count {
            let is_alike = |step: &&Step| step.condition == own.name && matches!(step.task, Task::Run { .. });
            let number = self.steps.iter().filter(is_alike).count() + 1;
            let title = self.phrases.fill("Run {number} of {count}", &[&place, &count]);
            let page = Page { title, text: runs.text.clone() };
            let seed = runs.seed.map(|seed| random::stream(seed.into(), place.into()).random());
            self.add(own, Task::Run { number, seconds, page, lives, clearings }, seed);
        }
    }

    /// Every ordered pair comes once before any comes again.
    fn add_pairs(&mut self, own: &Condition, pairs: &Pairs, conditions: &[Condition]) {
        let with_others =
            |first| conditions.iter().filter(move |&second| second != first).map(move |second| [first, second]);
        let mut round: Vec<_> = conditions.iter().flat_map(with_others).collect();
        for trial in 0..round.len() * pairs.repeats as usize {
            if trial % round.len() == 0 {
                round.shuffle(&mut self.rng);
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
