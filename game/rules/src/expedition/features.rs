//! One frame of an expedition, as the features of Alston and Jhala's table 4.

use glam::{Vec2, Vec3};

use super::layout::{CELL_M, Cell, LEDGE_M, MOUTH, all_cells};
use super::steering::Subject;
use super::{CameraKind, Expedition, Weapon};
use crate::Screen;
use crate::things::Things;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Features {
    pub time_s: f64,
    pub weapon: Weapon,
    /// In fractions of the window. It is missing in a blink, and off the window.
    pub gaze: Option<Vec2>,
    /// The line of fire, of length 1.
    pub reticle: Vec3,
    /// Of the feet.
    pub location: Vec3,
    pub ground_normal: Vec3,
    pub health: u8,
    pub reticle_on_enemy: bool,
    pub gaze_on_weapon: bool,
    pub gaze_on_enemy: bool,
    pub gaze_on_hud: bool,
    pub gaze_on_supply: bool,
    pub enemies_active: usize,
    pub enemies_in_frame: usize,
    pub mean_enemy_distance_m: Option<f32>,
    /// Of the path or the clearing, whichever the player is in.
    pub room_m2: f32,
    pub kills: u32,
    pub camera: CameraKind,
}

impl Expedition {
    pub(super) fn mean_enemy_distance_m(&self, things: &Things) -> Option<f32> {
        let sum_m: f32 = things.living().map(|slot| self.foes[slot].foot.distance(self.body.foot)).sum();
        Some(things.living().count()).filter(|&count| count > 0).map(|count| sum_m / count as f32)
    }

    pub(crate) fn features(&self, things: &Things, screen: &Screen, health: u8) -> Features {
        let look = self.look(screen.time_s);
        let section = self.terrain.section();
        let subject = look.map(|look| look.subject);
        let at = section.cell_at(self.body.foot);
        let slope = match section.cell(at) {
            Cell::Ramp { side, .. } => f32::from(side) * LEDGE_M / 2.0 / CELL_M,
            _ => 0.0,
        };
        let room = all_cells().filter(|&cell| (cell.y < MOUTH) == (at.y < MOUTH) && section.cell(cell) != Cell::Wall);
        Features {
            time_s: screen.time_s,
            weapon: self.arms.load.weapon,
            gaze: look.map(|look| look.point_px / screen.camera.window_px),
            reticle: self.aim() * Vec3::NEG_Z,
            location: self.body.foot,
            ground_normal: Vec3::new(0.0 - slope, 1.0, 0.0).normalize(),
            health,
            reticle_on_enemy: screen.outlines.iter().any(|outline| outline.distance_px(screen.crosshair) == 0.0),
            gaze_on_weapon: subject == Some(Subject::Weapon),
            gaze_on_enemy: matches!(subject, Some(Subject::Enemy(_))),
            gaze_on_hud: subject == Some(Subject::Display),
            gaze_on_supply: subject == Some(Subject::Supply),
            enemies_active: things.living().count(),
            enemies_in_frame: screen.outlines.iter().filter(|outline| outline.in_range).count(),
            mean_enemy_distance_m: self.mean_enemy_distance_m(things),
            room_m2: room.count() as f32 * CELL_M * CELL_M,
            kills: self.totals().kills,
            camera: self.camera(),
        }
    }
}
