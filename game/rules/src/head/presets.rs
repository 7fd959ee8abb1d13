//! The waves of each preset.

use super::{HeadMotion, HeadPreset, Wave};
use crate::Tuning;

impl HeadPreset {
    pub fn motion(self, tuning: &Tuning) -> HeadMotion {
        if self == Self::Realistic {
            return boulic_walk(tuning);
        }
        let mut motion = HeadMotion(tuning.head.idle_hz.map(|frequency_hz| Wave { frequency_hz, ..Wave::default() }));
        for (&axis, &numbers) in &tuning.head.presets[&self] {
            motion.0[axis as usize] = wave(numbers);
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
    HeadMotion(waves.map(wave))
}

fn wave([amplitude, frequency_hz, phase]: [f32; 3]) -> Wave {
    Wave { amplitude, frequency_hz, phase: phase.rem_euclid(1.0) }
}
