//! Draws an expedition's level: its ground, rocks, trees and gates.
//!
//! A cell's coordinates seed its decoration, so none needs to be stored.

use glam::{IVec2, Vec3, ivec2, vec3};
use rand::RngExt;
use rand_pcg::Pcg32;
use strum::VariantArray;
use zr_assets::{MEADOW_M, ModelId, Scenery};
use zr_rules::expedition::{CELL_M, COLUMNS, Cell, Edition, GATE_M, LEDGE_M, Landmark, ROOF_M, ROWS, Section, Terrain};
use zr_shaders::{Instance, Shape};

use crate::scene::canvas::{Canvas, color, decoration_rng, pick, upright};

const SHUT_GATE_FLAME: Vec3 = Vec3::new(1.0, 0.3, 0.2);
const OPEN_GATE_FLAME: Vec3 = Vec3::new(0.45, 1.0, 0.5);
/// In the order of `Landmark`. It fails to compile when one is added.
const LANDMARKS: [ModelId; Landmark::VARIANTS.len()] = [
    ModelId::Windmill,
    ModelId::Watchtower,
    ModelId::Obelisk,
    ModelId::Belfry,
    ModelId::Gallows,
    ModelId::GiantToadstool,
];
/// An eye that is higher than this sees over the walls, to the ground behind them.
const SEES_OVER_M: f32 = 3.0;
const NEIGHBOURS: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

/// Draws the player's section, and the one on either side of it.
pub(super) fn draw(terrain: &Terrain, scenery: &Scenery, seed: u64, canvas: &mut Canvas) {
    let current = usize::from(terrain.section().number);
    canvas.add(ModelId::SkyBehind, Instance::default());
    let is_winding = terrain.edition != Edition::First;
    draw_ground(scenery, is_winding, canvas);
    for section in terrain.sections().iter().take(current + 2).skip(current.saturating_sub(1)) {
        let is_current = usize::from(section.number) == current;
        for at in (0..ROWS).flat_map(|row| (-1..=COLUMNS).map(move |column| ivec2(column, row))) {
            let position = canvas.local(section.middle_of(at).as_dvec3());
            // Of another section, only what is near or in line with the gate can be seen.
            let is_occluded = !is_current && canvas.distance_m(position) > 26.0 && position.x.abs() > 5.0;
            if !is_occluded && canvas.can_see(position, 3.0) {
                let place = u64::from(section.number) << 16 | (at.y * 64 + at.x + 1) as u64;
                let rng = decoration_rng(seed, place, 0);
                VisibleCell { terrain, section, scenery, is_winding, at, position, rng }.draw(canvas);
            }
        }
    }
}

fn draw_ground(scenery: &Scenery, has_roofs: bool, canvas: &mut Canvas) {
    let rows_in_sight = (canvas.list.atmosphere.fog_m / MEADOW_M) as i32;
    let eye_row = (canvas.camera.eye.z / f64::from(MEADOW_M)).round() as i32;
    for row in eye_row - rows_in_sight..=eye_row + rows_in_sight {
        let columns = if canvas.list.eye.y > SEES_OVER_M && has_roofs { 7 } else { 2 };
        for column in -columns..=columns {
            let position = canvas.local((vec3(column as f32, 0.0, row as f32) * MEADOW_M).as_dvec3()) - Vec3::Y * 0.03;
            if canvas.can_see(position, MEADOW_M * 0.75) {
                let yaw_deg = 90.0 * (column * 3 + row) as f32;
                canvas.add(ModelId::Meadow, upright(position, yaw_deg, Vec3::ONE, color(scenery.grass)));
            }
        }
    }
}

/// One cell of the level's grid, and what is needed to draw it.
struct VisibleCell<'a> {
    terrain: &'a Terrain,
    section: &'a Section,
    scenery: &'a Scenery,
    /// The paths bend, so they are paved a cell at a time.
    is_winding: bool,
    /// Its column and row in the section.
    at: IVec2,
    position: Vec3,
    rng: Pcg32,
}

impl VisibleCell<'_> {
    fn draw(mut self, canvas: &mut Canvas) {
        let cell = self.section.cell(self.at);
        let position = self.position;
        let moss = color(self.scenery.grass) * 1.15;
        let mossy = |position, yaw_deg| upright(position, yaw_deg, Vec3::ONE, moss);
        let yaw_deg = 90.0 * self.rng.random_range(0..4) as f32;
        let is_middle = self.at.x == COLUMNS / 2;
        // A gate, or the rock in an alcove, opens by sinking into the ground.
        let lowered = position - Vec3::Y * GATE_M * (1.0 - self.terrain.risen(self.section, cell));
        // One piece of paving covers the path's width, for two rows.
        let starts_paving = is_middle && self.at.y % 2 == 1;
        if self.is_winding {
            if matches!(cell, Cell::Path | Cell::Gate | Cell::Ladder { .. }) {
                canvas.add(ModelId::Trail, mossy(position + Vec3::Y * 0.015, yaw_deg));
            }
        } else if starts_paving && matches!(cell, Cell::Path | Cell::Gate) {
            canvas.add(ModelId::Paving, mossy(position + vec3(0.0, 0.015, CELL_M / 2.0), 2.0 * yaw_deg));
        }
        match cell {
            Cell::Wall => self.draw_wall(yaw_deg, canvas),
            Cell::Cover | Cell::Pillar => {
                let model = if cell == Cell::Cover { ModelId::Cover } else { ModelId::Pillar };
                canvas.add(model, mossy(position, yaw_deg));
                canvas.scenery_shadow(position, 2.1);
            }
            Cell::Ledge => canvas.add(ModelId::Ledge, mossy(position, yaw_deg)),
            Cell::Ramp { side, is_upper } => {
                let foot = position + Vec3::Y * LEDGE_M / 2.0 * f32::from(is_upper);
                canvas.add(ModelId::Ramp, mossy(foot, 90.0 - 90.0 * f32::from(side)));
            }
            Cell::Alcove if lowered.y > -GATE_M => canvas.add(ModelId::Pillar, mossy(lowered, yaw_deg)),
            Cell::Gate if is_middle => draw_gate(position, lowered, canvas),
            Cell::Roof => canvas.add(ModelId::Roof, mossy(position, 0.0)),
            Cell::Ladder { toward } => {
                canvas.add(ModelId::Ladder, mossy(position, toward.as_vec2().to_angle().to_degrees()))
            }
            Cell::Lift { .. } => {
                let platform = position + Vec3::Y * ROOF_M * self.terrain.risen(self.section, cell);
                canvas.add(ModelId::Lift, mossy(platform, 0.0));
            }
            Cell::Landmark if let Some(landmark) = self.section.landmark => {
                canvas.add(LANDMARKS[landmark as usize], mossy(position, 0.0));
                canvas.scenery_shadow(position, 2.6);
            }
            Cell::Grass => self.draw_undergrowth(canvas),
            _ => {}
        }
    }

    /// A wall is a row of rocks along the open ground, with trees on and behind it.
    fn draw_wall(&mut self, yaw_deg: f32, canvas: &mut Canvas) {
        let is_open = |offset: IVec2| self.section.cell(self.at + offset) != Cell::Wall;
        let is_first_row = NEIGHBOURS.into_iter().any(is_open);
        let is_second_row = NEIGHBOURS.into_iter().any(|step| is_open(2 * step));
        let variation = self.rng.random::<u32>();
        let tree_height = self.rng.random_range(1.0..1.8);
        let rock_height = self.rng.random_range(0.85..1.35);
        if is_first_row {
            // A rock that was lower than a roof beside it would look like a way on.
            let flanks_roof = NEIGHBOURS.into_iter().any(|step| self.section.cell(self.at + step) == Cell::Roof);
            let scale = vec3(1.0, rock_height + f32::from(flanks_roof), 1.0);
            canvas.add(ModelId::Crag, upright(self.position, yaw_deg, scale, color(self.scenery.grass)));
        }
        let tree_chance = match (is_first_row, is_second_row) {
            (true, _) => 0.25,
            (false, true) => 0.5,
            (false, false) => 0.3,
        };
        if !self.rng.random_bool(tree_chance) {
            return;
        }
        // The back rows show only against the sky, and a pine is the one tree whose cheap model has a good outline.
        let tree = if is_first_row || is_second_row { pick(self.scenery.trees, variation) } else { ModelId::FarPine };
        let leaves = match tree {
            ModelId::Pine | ModelId::FarPine => self.scenery.needles,
            _ => pick(&self.scenery.leaves, variation >> 8),
        };
        let is_far = canvas.distance_m(self.position) > canvas.quality.density().undergrowth_m + 14.0;
        let model = if is_far { tree.low_detail() } else { tree };
        let foot = self.position + Vec3::Y * if is_first_row { 1.4 } else { 0.6 };
        let scale = vec3(0.95, tree_height, 0.95);
        canvas.add(model, upright(foot, (variation >> 16) as f32 % 360.0, scale, color(leaves)));
    }

    /// Toadstools, a firefly, a tuft of grass or nothing. They grow as they come into range, so as not to pop in.
    fn draw_undergrowth(&mut self, canvas: &mut Canvas) {
        let range_m = 0.7 * canvas.quality.density().undergrowth_m;
        let growth = ((range_m - canvas.distance_m(self.position)) / 5.0).min(1.0);
        if growth <= 0.0 {
            return;
        }
        let foot = self.position + vec3(self.rng.random_range(-0.8..0.8), 0.0, self.rng.random_range(-0.8..0.8));
        let yaw_deg = self.rng.random_range(0.0..360.0);
        let plant = |tint| upright(foot, yaw_deg, Vec3::splat(growth), tint);
        match self.rng.random_range(0..40) {
            0 => canvas.add(ModelId::Toadstools, plant(Vec3::ONE)),
            1..3 => {
                let drift = (canvas.time_s + f64::from(yaw_deg)).sin() as f32 * 0.3;
                let position = foot + vec3(drift, 2.2 + drift, 0.0);
                canvas.billboard(Shape::Soft, position, 0.06, color(self.scenery.motes) * growth, 0.0);
            }
            3..24 => canvas.add(ModelId::Tuft, plant(color(self.scenery.grass) * 1.25)),
            _ => {}
        }
    }
}

/// `bars` is where the bars stand, which is below `position` as far as the gate has opened.
fn draw_gate(position: Vec3, bars: Vec3, canvas: &mut Canvas) {
    let front = Vec3::Z * 0.45 * CELL_M;
    let flame = if bars.y < -0.01 { OPEN_GATE_FLAME } else { SHUT_GATE_FLAME };
    canvas.add(ModelId::Gate, upright(bars + front, 0.0, Vec3::ONE, Vec3::ONE));
    for side in [-1.0, 1.0] {
        let foot = position + front + Vec3::X * side * 3.45;
        canvas.add(ModelId::Gatepost, upright(foot, 0.0, Vec3::ONE, flame));
        canvas.billboard(Shape::Soft, foot + Vec3::Y * 4.5, 1.3, flame * 0.5, 0.0);
    }
}
