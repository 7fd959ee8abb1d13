//! The game's modes.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// Each has a line under `[modes]` in `assets/tuning.toml`, whose switches choose its simulation and its rules.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum Mode {
    Survival,
    #[default]
    Classic,
    GazePractice,
    AimPractice,
    NoGaze,
    NoEffects,
    Tutorial,
    Expedition,
    Night,
}
