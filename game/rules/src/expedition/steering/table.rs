//! The shape of `assets/cameras.toml`, which explains each number.

use glam::Vec2;

use crate::Rect;
use crate::table_macro::tables;

const DESIGN_POINTS: Vec2 = Vec2::new(960.0, 720.0);

tables! {
    CameraTable {
        damping_per_s: f32, hand_share: f32, dead_zone_deg: Vec2, gain_per_s: f32, speed_max_deg_per_s: f32,
        acceleration_max_deg_per_s2: f32, speed_lag_s: f32, acceleration_lag_s: f32, glance_at_enemy_s: f64,
        glance_s: f64, learned_floor: f32, learned_full_deg: f32, pitch_max_deg: f32,
        lesson_pitch_deg: f32, jump_eye_deg: f32, margin_eye_deg: f32, lost_s: f64, blink_s: f64,
        display: Vec<Panel>, lesson: Panel,
    }
    Panel { anchor: Vec2, size: Vec2 }
}

impl CameraTable {
    pub(super) fn panels(&self, window_px: Vec2, has_lesson: bool) -> impl Iterator<Item = Rect> {
        self.display.iter().chain(has_lesson.then_some(&self.lesson)).map(move |panel| {
            let size_px = panel.size * (window_px / DESIGN_POINTS).min_element();
            let min = panel.anchor * (window_px - size_px);
            Rect { min, max: min + size_px }
        })
    }

    /// How far beyond the dead zone a direction lies.
    pub(super) fn excess_deg(&self, off_deg: Vec2) -> Vec2 {
        off_deg - off_deg.max(-self.dead_zone_deg).min(self.dead_zone_deg)
    }
}
