//! One frame of an expedition, as the features of Alston and Jhala's table 4.

use glam::{Vec2, Vec3};

use super::arena::Arena;
use super::arms::Weapon;
use super::layout::{CELL_M, Cell, LEDGE_M, MOUTH, all_cells};
use super::steering::{CameraKind, Steering, Subject};
use crate::run_state::RunState;

/// What the player saw and did in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Features {
    pub time_s: f64,
    pub weapon: Weapon,
    /// The gaze point, in fractions of the window. It is missing in a blink, and off the window.
    pub gaze: Option<Vec2>,
    /// The line of fire, of length 1.
    pub reticle: Vec3,
    /// Where the player's feet are.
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
    /// The area of the path or the clearing, whichever the player is in.
    pub room_m2: f32,
    pub kills: u32,
    pub camera: CameraKind,
}

impl Features {
    pub(super) fn of(arena: &Arena, steering: &Steering, kills: u32, run: &RunState) -> Self {
        let RunState { things, screen, .. } = run;
        let look = steering.look(screen.time_s);
        let section = arena.terrain.section();
        let subject = look.map(|look| look.subject);
        let at = arena.player_cell();
        let slope = match section.cell(at) {
            Cell::Ramp { side, .. } => f32::from(side) * LEDGE_M / 2.0 / CELL_M,
            _ => 0.0,
        };
        let room = all_cells().filter(|&cell| (cell.y < MOUTH) == (at.y < MOUTH) && section.cell(cell) != Cell::Wall);
        Self {
            time_s: screen.time_s,
            weapon: arena.arms.load.weapon,
            gaze: look.map(|look| look.point_px / screen.camera.window_px),
            reticle: steering.aim(&arena.body) * Vec3::NEG_Z,
            location: arena.body.foot,
            ground_normal: Vec3::new(0.0 - slope, 1.0, 0.0).normalize(),
            health: run.avatar.health,
            reticle_on_enemy: screen.outlines.iter().any(|outline| outline.distance_px(screen.crosshair) == 0.0),
            gaze_on_weapon: subject == Some(Subject::Weapon),
            gaze_on_enemy: matches!(subject, Some(Subject::Enemy(_))),
            gaze_on_hud: subject == Some(Subject::Display),
            gaze_on_supply: subject == Some(Subject::Supply),
            enemies_active: things.living().count(),
            enemies_in_frame: screen.outlines_in_range().count(),
            mean_enemy_distance_m: arena.mean_enemy_distance_m(things),
            room_m2: room.count() as f32 * CELL_M * CELL_M,
            kills,
            camera: steering.kind(),
        }
    }
}
