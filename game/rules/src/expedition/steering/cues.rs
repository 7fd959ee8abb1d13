//! What a camera's model is told.
//!
//! None of it is the camera's own motion, the hand's, or a direction at an earlier time, from which that motion could
//! be worked out. A model that saw those would learn to repeat the last turn, score well on recordings, and steer nowhere.

use glam::Vec2;

/// The inputs of a camera's model, in the order of [`NAMES`](Self::NAMES).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cues(pub [f32; Cues::NAMES.len()]);

impl Cues {
    /// The first four are horizontal angles.
    pub const NAMES: [&str; 24] = [
        "gaze_x_deg",
        "enemy_x_deg",
        "heard_x_deg",
        "guide_x_deg",
        "gaze_y_deg",
        "enemy_y_deg",
        "pitch_deg",
        "gaze_seen",
        "look_s",
        "on_enemy",
        "on_display",
        "on_pickup",
        "enemy_nearness",
        "enemy_noticed",
        "heard_nearness",
        "enemies_active",
        "enemies_in_frame",
        "health",
        "recent_shot",
        "recent_watching",
        "enemy_s",
        "enemy_in_cover",
        "heard_aside_s",
        "pace_mps",
    ];

    /// The gaze's offset from the middle of the view, or zero with no gaze.
    pub fn gaze_deg(&self) -> Vec2 {
        Vec2::new(self.0[0], self.0[4])
    }

    /// The same cues with left and right exchanged.
    pub fn mirrored(mut self) -> Self {
        for across in &mut self.0[..4] {
            *across = -*across;
        }
        self
    }
}
