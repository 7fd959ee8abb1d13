//! Head movement: a sinusoid on each of six axes. Here x is right, y back and z up.

mod presets;

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// Translations are in centimetres and move the neck; rotations are in degrees and turn the head.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "lowercase")]
pub enum Axis {
    Tx,
    Ty,
    Tz,
    Rx,
    Ry,
    Rz,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Wave {
    pub amplitude: f32,
    pub frequency_hz: f32,
    /// In periods.
    pub phase: f32,
}

impl Wave {
    pub const AMPLITUDE_MAX: f32 = 4.0;
    pub const FREQUENCY_MAX_HZ: f32 = 4.0;
}

/// A wave for each [`Axis`], in its order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HeadMotion(pub [Wave; 6]);

impl HeadMotion {
    /// The offset on each axis.
    pub fn at(&self, time_s: f64) -> [f32; 6] {
        self.0.map(|wave| {
            let periods = f64::from(wave.frequency_hz) * time_s + f64::from(wave.phase);
            if wave.amplitude == 0.0 { 0.0 } else { wave.amplitude * libm::sin(TAU * periods) as f32 }
        })
    }
}

/// A named head movement.
#[derive(
    Clone,
    Copy,
    Debug,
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
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum HeadPreset {
    None,
    Vertical,
    U,
    N,
    Infinity,
    Random,
    Realistic,
}
