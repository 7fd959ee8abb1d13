//! Head movement: a sinusoid on each of six axes. Here x is right, y back and z up.

use std::f64::consts::TAU;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use crate::Tuning;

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

    fn new([amplitude, frequency_hz, phase]: [f32; 3]) -> Self {
        Self { amplitude, frequency_hz, phase: phase.rem_euclid(1.0) }
    }
}

/// A wave for each [`Axis`], in its order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HeadMotion(pub [Wave; 6]);

impl HeadMotion {
    pub fn at(&self, time_s: f64) -> [f32; 6] {
        self.0.map(|wave| {
            let periods = f64::from(wave.frequency_hz) * time_s + f64::from(wave.phase);
            if wave.amplitude == 0.0 { 0.0 } else { wave.amplitude * libm::sin(TAU * periods) as f32 }
        })
    }
}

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

impl HeadPreset {
    pub fn motion(self, tuning: &Tuning) -> HeadMotion {
        if self == Self::Realistic {
            return boulic_walk(tuning);
        }
        let mut motion = HeadMotion(tuning.head.idle_hz.map(|frequency_hz| Wave { frequency_hz, ..Wave::default() }));
        for (&axis, &wave) in &tuning.head.presets[&self] {
            motion.0[axis as usize] = Wave::new(wave);
        }
        motion
    }
}

/// Boulic et al. 1990, without its constant offsets. The model holds only for walking, so it is taken
/// at a brisk walk whatever the avatar's speed. Roll and yaw are our own: once a stride, with the sway.
fn boulic_walk(tuning: &Tuning) -> HeadMotion {
    let head = &tuning.head;
    let relative_speed = head.walk_speed_mps / (0.491 * head.stature_m);
    let stride_hz = relative_speed.sqrt() / 1.346;
    let support_share = 0.752 - 0.143 * stride_hz;
    let waves = [
        [3.2, stride_hz, 0.5 - 0.1],
        [2.1, 2.0 * stride_hz, 2.0 * (0.625 - support_share)],
        [1.5 * relative_speed, 2.0 * stride_hz, -0.35],
        [2.0, 2.0 * stride_hz, -0.1],
        [head.sway_deg, stride_hz, -0.1],
        [head.sway_deg, stride_hz, 0.15],
    ];
    HeadMotion(waves.map(Wave::new))
}
