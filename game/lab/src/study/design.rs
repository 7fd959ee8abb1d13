//! A study as its file states it: the kinds of step, with their keys and limits.

use serde::{Deserialize, Serialize};
use zr_rules::expedition::CameraModel;

use super::analysis_plan::AnalysisPlan;
use super::constant_stimuli::ConstantStimuli;
use super::counterbalancing::Block;
use super::fonts::Fonts;
use super::limits::{InvalidValue, Limits, TEXT_CHARS, fits_screen, require, within};
use super::phrases::Phrases;
use super::questionnaire::Questionnaire;
use super::settings::SettingsLayer;
use super::staircase::Staircase;

const TITLE_CHARS: usize = 30;
const BUTTON_CHARS: usize = 60;
const HOUR_S: f64 = 3600.0;

pub(super) struct StudyDesign {
    pub(super) preamble: Preamble,
    pub(super) settings: SettingsLayer,
    pub(super) steps: Vec<StepDesign>,
    pub(super) camera_model: Option<CameraModel>,
    pub(super) analysis: AnalysisPlan,
    pub(super) phrases: Phrases,
    pub(super) fonts: Fonts,
}

/// Where a step starts in the text of the file, and what is wrong with it.
pub(super) type Mistake = (usize, String);

/// The source of gaze that a study is made for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum GazeKind {
    Pointer,
    Gp3,
    EyeTribe,
    Lsl,
    Udp,
    Webcam,
}

/// The keys above the first table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Preamble {
    #[serde(default)]
    pub(crate) name: String,
    pub(crate) gaze: GazeKind,
    #[serde(default)]
    pub(super) seed: u64,
    pub(super) diagonal_in: Option<f32>,
    pub(super) distance_cm: Option<f32>,
}

impl Limits for Preamble {
    fn check(&self) -> Result<(), InvalidValue> {
        self.diagonal_in.map_or(Ok(()), |inches| within("diagonal_in", inches, 8.0..=65.0))?;
        self.distance_cm.map_or(Ok(()), |cm| within("distance_cm", cm, 30.0..=150.0))?;
        require(self.name.len() <= 64, "name", "the name is longer than 64 characters")
    }
}

/// The values of a step's key `kind`.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum StepKind {
    Instructions,
    Consent,
    Screening,
    Questionnaire,
    Calibration,
    Validation,
    Practice,
    Runs,
    Pairs,
    Staircase,
    ConstantStimuli,
    Rest,
    Block,
}

/// A step as the file has it, before it is laid out for a participant.
pub(super) struct StepDesign {
    /// Where it starts in the text of the file.
    pub(super) offset: usize,
    pub(super) condition: Option<Condition>,
    pub(super) settings: SettingsLayer,
    pub(super) task: TaskDesign,
}

impl StepDesign {
    /// How many steps it becomes, at most.
    pub(super) fn length(&self) -> usize {
        match &self.task {
            TaskDesign::Runs(runs) => runs.count as usize,
            TaskDesign::Pairs(pairs, conditions) => {
                let trials = conditions.len() * (conditions.len() - 1) * pairs.repeats as usize;
                trials + pairs.rest_every.map_or(0, |every| (trials - 1) / every)
            }
            TaskDesign::Block(block, conditions, steps) => {
                steps.iter().map(Self::length).sum::<usize>() * if block.between { 1 } else { conditions.len() }
            }
            TaskDesign::Instructions(_)
            | TaskDesign::Questionnaire(_)
            | TaskDesign::Calibration(_)
            | TaskDesign::Practice(_)
            | TaskDesign::Staircase(_)
            | TaskDesign::Consent(_)
            | TaskDesign::Validation(_)
            | TaskDesign::ConstantStimuli(_)
            | TaskDesign::Rest(_) => 1,
        }
    }
}

/// A named layer of settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Condition {
    pub(crate) name: String,
    #[serde(rename = "setting")]
    pub(super) settings: SettingsLayer,
}

impl Condition {
    /// Both at once. Where their settings differ, `inner` wins.
    pub(super) fn crossed_with(&self, inner: &Self) -> Self {
        Self { name: crossed_name(&self.name, &inner.name), settings: self.settings.overridden_by(&inner.settings) }
    }
}

pub(super) fn crossed_name(outer: &str, inner: &str) -> String {
    format!("{outer}+{inner}").trim_matches('+').to_owned()
}

/// The keys that only its kind of step has.
pub(super) enum TaskDesign {
    Instructions(Page),
    Consent(Consent),
    /// A screening is one too.
    Questionnaire(Questionnaire),
    Calibration(Calibration),
    Validation(Validation),
    Practice(Page),
    Runs(Runs),
    Pairs(Pairs, Vec<Condition>),
    Staircase(Staircase),
    ConstantStimuli(ConstantStimuli),
    Rest(Rest),
    Block(Block, Vec<Condition>, Vec<StepDesign>),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Page {
    #[serde(default)]
    pub(super) title: String,
    pub(super) text: String,
}

impl Limits for Page {
    fn check(&self) -> Result<(), InvalidValue> {
        fits_screen("title", &self.title, TITLE_CHARS)?;
        fits_screen("text", &self.text, TEXT_CHARS)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Consent {
    #[serde(default)]
    pub(super) title: String,
    pub(super) text: String,
    /// The words on the two buttons. Empty for the game's own.
    #[serde(default)]
    pub(super) accept: String,
    #[serde(default)]
    pub(super) decline: String,
}

impl Limits for Consent {
    fn check(&self) -> Result<(), InvalidValue> {
        fits_screen("title", &self.title, TITLE_CHARS)?;
        require(!self.text.trim().is_empty(), "text", "say what the participant consents to")?;
        fits_screen("text", &self.text, TEXT_CHARS)?;
        fits_screen("accept", &self.accept, BUTTON_CHARS)?;
        fits_screen("decline", &self.decline, BUTTON_CHARS)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Validation {
    /// A calibration follows a poor result.
    pub(super) recalibrate: bool,
}

impl Default for Validation {
    fn default() -> Self {
        Self { recalibrate: true }
    }
}

impl Limits for Validation {
    fn check(&self) -> Result<(), InvalidValue> {
        Ok(())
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

impl Limits for Calibration {
    fn check(&self) -> Result<(), InvalidValue> {
        require([5, 9].contains(&self.points), "points", "points must be 5 or 9")?;
        within("tries", self.tries, 1..=100)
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

impl Limits for Runs {
    fn check(&self) -> Result<(), InvalidValue> {
        within("count", self.count, 1..=100)?;
        within("lives", self.lives.unwrap_or(1), 1..=1000)?;
        within("clearings", self.clearings.unwrap_or(1), 1..=1000)?;
        within("seconds", self.seconds, 1.0..=HOUR_S)?;
        fits_screen("text", &self.text, TEXT_CHARS)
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

impl Limits for Pairs {
    fn check(&self) -> Result<(), InvalidValue> {
        fits_screen("question", &self.question, 170)?;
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

impl Limits for Rest {
    fn check(&self) -> Result<(), InvalidValue> {
        within("seconds", self.seconds, 0.0..=HOUR_S)?;
        fits_screen("text", &self.text, TEXT_CHARS)
    }
}

fn one() -> u32 {
    1
}
