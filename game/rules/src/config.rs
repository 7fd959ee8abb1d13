//! Everything that is decided before a run starts.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::expedition::{CameraModel, Setup};
use crate::tuning::ModeSwitches;
use crate::{HeadMotion, HeadPreset, Mode, Tuning, night};

/// How strongly the game shows that a thing was looked at. It changes what is drawn and heard, never what happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
pub enum Feedback {
    Full,
    Subtle,
    None,
}

/// The runner's spawn probabilities.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Chances {
    /// The chance that a tile holds something.
    pub thing: f64,
    /// The chance that what a tile holds is an enemy.
    pub enemy: f64,
    /// The chance that an enemy is a runner.
    pub runner: f64,
}

impl Default for Chances {
    fn default() -> Self {
        let spawn = &Tuning::built_in().spawn;
        Self { thing: spawn.thing_chance, enemy: spawn.enemy_chance, runner: spawn.runner_chance }
    }
}

/// How it is decided what the gaze is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum AttentionMethod {
    /// Decides by angular distance over the player's error, with hysteresis, agreement of motion and occlusion.
    Angular,
    /// The nearest enlarged box that holds the gaze: the baseline.
    Boxes,
}

/// Play with no hands, or with one switch. An expedition takes no account of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct EyesOnly {
    /// The eyes aim, fire and work the menus.
    pub on: bool,
    /// A press fires and confirms, and no look does.
    pub switch: bool,
    /// How long a look chooses something, in a menu and at night's forks and shrines.
    pub dwell_s: f64,
}

impl Default for EyesOnly {
    fn default() -> Self {
        Self { on: false, switch: false, dwell_s: 1.0 }
    }
}

impl EyesOnly {
    /// Whether a look fires and confirms.
    pub fn dwells(self) -> bool {
        self.on && !self.switch
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Comfort {
    /// A factor on the mode's own field of view.
    pub field_of_view: f32,
    /// Blood, wounds and severed heads are shown.
    pub gore: bool,
}

impl Default for Comfort {
    fn default() -> Self {
        Self { field_of_view: 1.0, gore: true }
    }
}

/// Whose eyes the picture is seen through. An expedition is always in the first person.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString, VariantArray, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum View {
    #[default]
    First,
    /// From behind the runner, who then shows.
    Third,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// What a player may change, even during a run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// How long a thing must be looked at to be noticed.
    pub dwell_s: f64,
    /// Obstacles are avoided whether or not they were noticed.
    pub avoid_all: bool,
    /// Scales the running speed.
    pub pace: f64,
    pub feedback: Feedback,
    /// No shake, bob or flash.
    pub calm: bool,
    pub attention: AttentionMethod,
    pub drift_correction: bool,
    pub chances: Chances,
    pub head: HeadMotion,
    pub weapon_sway: HeadPreset,
    #[serde(skip_serializing_if = "is_default")]
    pub eyes_only: EyesOnly,
    #[serde(skip_serializing_if = "is_default")]
    pub comfort: Comfort,
    #[serde(skip_serializing_if = "is_default")]
    pub view: View,
}

impl Default for Options {
    fn default() -> Self {
        let tuning = Tuning::built_in();
        Self {
            dwell_s: tuning.attention.dwell_s,
            avoid_all: false,
            pace: 1.0,
            feedback: Feedback::Full,
            calm: false,
            chances: Chances::default(),
            attention: AttentionMethod::Angular,
            drift_correction: true,
            head: HeadPreset::U.motion(tuning),
            weapon_sway: HeadPreset::Infinity,
            eyes_only: EyesOnly::default(),
            comfort: Comfort::default(),
            view: View::First,
        }
    }
}

impl Options {
    /// Whether a run under these options is as hard as everybody else's.
    pub fn has_standard_rules(&self) -> bool {
        let rules =
            |options: &Self| (options.dwell_s, options.avoid_all, options.pace, options.chances, options.attention);
        rules(self) == rules(&Self::default())
    }
}

/// All that a run depends on, apart from its journal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RunConfig {
    pub mode: Mode,
    pub seed: u64,
    /// The run ends after this much game time.
    pub seconds: Option<f64>,
    /// Blows are announced but take no health.
    pub invulnerable: bool,
    /// What is added to the gaze before it reaches the rules. They only put it in the summary.
    pub gaze_delay: zr_gaze::Delay,
    pub options: Options,
    pub expedition: Setup,
    pub night: night::Setup,
    /// The model for the learned camera. By default it is the one that is built in.
    pub camera_model: Option<std::sync::Arc<CameraModel>>,
    pub tuning: Tuning,
}

impl RunConfig {
    pub fn new(mode: Mode, seed: u64) -> Self {
        Self {
            mode,
            seed,
            seconds: None,
            invulnerable: false,
            gaze_delay: zr_gaze::Delay::default(),
            options: Options::default(),
            expedition: Setup::default(),
            night: night::Setup::default(),
            camera_model: None,
            tuning: Tuning::built_in().clone(),
        }
    }

    /// Which parts of the rules the mode has on.
    pub fn switches(&self) -> ModeSwitches {
        self.tuning.modes.get(&self.mode).copied().unwrap_or_default()
    }

    /// The player's choice of feedback, unless the mode overrides it.
    pub fn feedback(&self) -> Feedback {
        match self.switches() {
            ModeSwitches { effects: false, .. } => Feedback::None,
            ModeSwitches { lessons: true, .. } => Feedback::Full,
            _ => self.options.feedback,
        }
    }
}
