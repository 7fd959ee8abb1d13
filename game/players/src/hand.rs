//! The hand in the runner's modes. It brings the crosshair to the nearest enemy worth shooting, and fires.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_gaze::WindowPx;
use zr_rules::{Screen, ThingId};

use crate::skill::Skill;

/// An enemy this near is shot at even if it was never noticed.
const PANIC_M: f32 = 8.0;
/// The player fires once the crosshair is this close to where they mean it, in window heights.
const ON_TARGET: f32 = 0.02;

pub(crate) struct Hand {
    skill: Skill,
    /// The enemy to shoot, and when the hand starts to move.
    target: Option<(ThingId, f64)>,
    position: Option<Vec2>,
    error: Vec2,
    next_shot_s: f64,
}

impl Hand {
    pub(crate) fn new(skill: Skill) -> Self {
        Self { skill, target: None, position: None, error: Vec2::ZERO, next_shot_s: 0.0 }
    }

    /// Where the mouse is moved to, if anywhere, and whether the trigger is down.
    pub(crate) fn aim(
        &mut self,
        screen: &Screen,
        time_s: f64,
        elapsed_s: f32,
        rng: &mut Pcg32,
    ) -> (Option<WindowPx>, bool) {
        let enemies = screen.outlines.iter().filter(|outline| outline.kind.is_enemy());
        let wanted = enemies.filter(|enemy| enemy.in_range && (enemy.noticed || enemy.distance_m < PANIC_M));
        let Some(enemy) = wanted.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m)) else { return (None, false) };
        if self.target.is_none_or(|(id, _)| id != enemy.id) {
            self.target =
                Some((enemy.id, time_s + rng.random_range(self.skill.reaction_s[0]..=self.skill.reaction_s[1])));
            self.draw_aim_error(rng);
        }
        if self.target.is_some_and(|(_, from_s)| time_s < from_s) {
            return (None, false);
        }

        let centre = enemy.rects[0].centre();
        let height_px = screen.camera.window_px.y;
        let goal = Vec2::new(centre.x, centre.y) + self.error * height_px;
        let position = self.position.get_or_insert(Vec2::new(screen.crosshair.x, screen.crosshair.y));
        *position = position.lerp(goal, elapsed_s / (elapsed_s + self.skill.hand_lag_s));
        let point = WindowPx { x: position.x, y: position.y };
        let on_target = position.distance(goal) < ON_TARGET * height_px || enemy.rects[0].distance_px(point) == 0.0;
        let fires = on_target && time_s >= self.next_shot_s;
        if fires {
            self.next_shot_s = time_s + self.skill.between_shots_s;
            self.draw_aim_error(rng);
        }
        (Some(point), fires)
    }

    fn draw_aim_error(&mut self, rng: &mut Pcg32) {
        self.error = Vec2::new(rng.random_range(-1.0..1.0), rng.random_range(-1.0..1.0)) * self.skill.aim_error;
    }
}
