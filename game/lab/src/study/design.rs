//! The kinds of step in a study file, with their keys and limits.

use serde::{Deserialize, Serialize};

use super::order::Ordering;
use super::setting::Setting;
use super::staircase::Staircase;
use super::{Objection, Questionnaire, demand, fits, within};

const TITLE_CHARS: usize = 30;
const TEXT_CHARS: usize = 1200;
const HOUR_S: f64 = 3600.0;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Instructions,
    Questionnaire,
    Calibration,
    Practice,
    Runs,
    Pairs,
    Staircase,
    Rest,
    Block,
}

/// A step as the file has it, before it is laid out for a participant.
pub(super) struct Part {
    /// Of its place in the file.
    pub(super) offset: usize,
    pub(super) condition: Option<Condition>,
    pub(super) setting: Setting,
    pub(super) design: Design,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Condition {
    pub(crate) name: String,
    pub(super) setting: Setting,
}

pub(super) enum Design {
    Instructions(Page),
    Questionnaire(Questionnaire),
    Calibration(Calibration),
    Practice(Page),
    Runs(Runs),
    Pairs(Pairs, Vec<Condition>),
    Staircase(Staircase),
    Rest(Rest),
    Block(Block, Vec<Condition>, Vec<Part>),
}

pub(super) trait Keys: serde::de::DeserializeOwned {
    fn check(&self) -> Result<(), Objection>;
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Page {
    #[serde(default)]
    pub(super) title: String,
    pub(super) text: String,
}

impl Keys for Page {
    fn check(&self) -> Result<(), Objection> {
        fits("title", &self.title, TITLE_CHARS).and(fits("text", &self.text, TEXT_CHARS))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Calibration {
    pub(super) points: u8,
    /// After this many, a participant may go on with a poor one.
    pub(super) tries: usize,
}

impl Default for Calibration {
    fn default() -> Self {
        Self { points: 9, tries: 3 }
    }
}

impl Keys for Calibration {
    fn check(&self) -> Result<(), Objection> {
        demand([5, 9].contains(&self.points), "points", "points must be 5 or 9").and(within(
            "tries",
            self.tries,
            1..=100,
        ))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Runs {
    #[serde(default = "one")]
    pub(super) count: u32,
    pub(super) seconds: f64,
    #[serde(default)]
    pub(super) text: String,
    /// Gives every participant the same forests.
    pub(super) seed: Option<u32>,
    /// A run ends sooner if it reaches either.
    pub(super) lives: Option<usize>,
    pub(super) clearings: Option<u32>,
}

impl Keys for Runs {
    fn check(&self) -> Result<(), Objection> {
        within("count", self.count, 1..=100)?;
        within("lives", self.lives.unwrap_or(1), 1..=1000)?;
        within("clearings", self.clearings.unwrap_or(1), 1..=1000)?;
        within("seconds", self.seconds, 1.0..=HOUR_S).and(fits("text", &self.text, TEXT_CHARS))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Pairs {
    pub(super) question: String,
    pub(super) seconds: f64,
    #[serde(default = "one")]
    pub(super) repeats: u32,
    /// The participant has no gun, and nothing lies over the scene.
    #[serde(default)]
    pub(super) watch: bool,
    pub(super) rest_every: Option<usize>,
    #[serde(default)]
    pub(super) rest_seconds: f64,
}

impl Keys for Pairs {
    fn check(&self) -> Result<(), Objection> {
        fits("question", &self.question, 170)?;
        within("seconds", self.seconds, 1.0..=600.0)?;
        within("repeats", self.repeats, 1..=100)?;
        within("rest_every", self.rest_every.unwrap_or(1), 1..=1000)?;
        within("rest_seconds", self.rest_seconds, 0.0..=HOUR_S)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Rest {
    pub(super) seconds: f64,
    pub(super) text: String,
}

impl Keys for Rest {
    fn check(&self) -> Result<(), Objection> {
        within("seconds", self.seconds, 0.0..=HOUR_S).and(fits("text", &self.text, TEXT_CHARS))
    }
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Block {
    pub(super) order: Ordering,
    /// Each participant meets one of the conditions, not all.
    pub(super) between: bool,
}

impl Keys for Block {
    fn check(&self) -> Result<(), Objection> {
        Ok(())
    }
}

fn one() -> u32 {
    1
}

impl Part {
    /// How many steps it becomes, at most.
    pub(super) fn length(&self) -> usize {
        match &self.design {
            Design::Runs(runs) => runs.count as usize,
            Design::Pairs(pairs, conditions) => {
                let trials = conditions.len() * (conditions.len() - 1) * pairs.repeats as usize;
                trials + pairs.rest_every.map_or(0, |every| (trials - 1) / every)
            }
            Design::Block(block, conditions, parts) => {
                parts.iter().map(Self::length).sum::<usize>() * if block.between { 1 } else { conditions.len() }
            }
            _ => 1,
        }
    }
}
