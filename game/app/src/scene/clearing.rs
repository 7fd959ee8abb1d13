//! An expedition's level: its ground, rocks, trees and gates. A cell's place seeds its dressing.

use glam::{IVec2, Vec3, ivec2, vec3};
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_assets::{MEADOW_M, ModelId, Scenery};
use zr_rules::expedition::{CELL_M, COLUMNS, Cell, Expedition, GATE_M, LEDGE_M, ROWS, Section, Terrain};
use zr_shaders::{Instance, Shape};

use super::{Canvas, air, color, pick, standing};

const SHUT: Vec3 = Vec3::new(1.0, 0.3, 0.2);
const OPEN: Vec3 = Vec3::new(0.45, 1.0, 0.5);
const SIDES: [IVec2; 4] = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];

pub(super) fn draw(expedition: &Expedition, seed: u64, canvas: &mut Canvas) {
    let terrain = expedition.terrain();
    let current = usize::from(expedition.terrain().section().number);
    let scenery = air::scenery(air::stage_of_clearing(current as u8));
    canvas.add(ModelId::SkyBehind, Instance::default());
    meadow(scenery, canvas);
    for section in terrain.sections().iter().take(current + 2).skip(current.saturating_sub(1)) {
        for at in (0..ROWS).flat_map(|row| (-1..=COLUMNS).map(move |column| ivec2(column, row))) {
            let position = canvas.near(section.middle_of(at).as_dvec3());
            // Little of another section shows past its gate.
            let is_shut_off = usize::from(section.number) != current
                && (position - canvas.origin).length() > 26.0
                && position.x.abs() > 5.0;
            if !is_shut_off && canvas.can_see(position, 3.0) {
                let place = u64::from(section.number) << 16 | (at.y * 64 + at.x + 1) as u64;
                let dice = Pcg32::new(seed ^ place.wrapping_mul(0x9e37_79b9_7f4a_7c15), 0);
                Spot { terrain, section, scenery, at, position, dice }.draw(canvas);
            }
        }
    }
}

fn meadow(scenery: &Scenery, canvas: &mut Canvas) {
    let eye_z = canvas.camera.eye.z;
    let reach = (canvas.list.atmosphere.fog_m / MEADOW_M) as i32;
    let nearest = (eye_z / f64::from(MEADOW_M)).round() as i32;
    for (column, row) in (nearest - reach..=nearest + reach).flat_map(|row| (-2..=2).map(move |column| (column, row))) {
        let position = canvas.near((vec3(column as f32, 0.0, row as f32) * MEADOW_M).as_dvec3()) - Vec3::Y * 0.03;
        if canvas.can_see(position, MEADOW_M * 0.75) {
            canvas.add(
                ModelId::Meadow,
                standing(position, 90.0 * (column * 3 + row) as f32, Vec3::ONE, color(scenery.grass)),
            );
        }
    }
}

struct Spot<'a> {
    terrain: &'a Terrain,
    section: &'a Section,
    scenery: &'a Scenery,
    at: IVec2,
    position: Vec3,
    dice: Pcg32,
}

impl Spot<'_> {
    fn draw(mut self, canvas: &mut Canvas) {
        let cell = self.section.cell(self.at);
        let position = self.position;
        let moss = color(self.scenery.grass) * 1.15;
        let turn_deg = 90.0 * self.dice.random_range(0..4) as f32;
        let is_middle = self.at.x == COLUMNS / 2;
        let sunk = position - Vec3::Y * GATE_M * (1.0 - self.terrain.risen(self.section, cell));
        if matches!(cell, Cell::Path | Cell::Gate) && is_middle && self.at.y % 2 == 1 {
            canvas.add(
                ModelId::Paving,
                standing(position + vec3(0.0, 0.015, CELL_M / 2.0), 2.0 * turn_deg, Vec3::ONE, moss),
            );
        }
        match cell {
            Cell::Wall => self.wall(turn_deg, canvas),
            Cell::Cover | Cell::Pillar => {
                canvas.add(
                    if cell == Cell::Cover { ModelId::Cover } else { ModelId::Pillar },
                    standing(position, turn_deg, Vec3::ONE, moss),
                );
                canvas.contact_shadow(position, 2.1);
            }
            Cell::Ledge => canvas.add(ModelId::Ledge, standing(position, turn_deg, Vec3::ONE, moss)),
            Cell::Ramp { side, is_upper } => {
                let foot = position + Vec3::Y * LEDGE_M / 2.0 * f32::from(is_upper);
                canvas.add(ModelId::Ramp, standing(foot, 90.0 - 90.0 * f32::from(side), Vec3::ONE, moss));
            }
            Cell::Alcove if sunk.y > -GATE_M => canvas.add(ModelId::Pillar, standing(sunk, turn_deg, Vec3::ONE, moss)),
            Cell::Gate if is_middle => gate(position, sunk, canvas),
            Cell::Grass => self.growth(canvas),
            _ => {}
        }
    }

    fn wall(&mut self, turn_deg: f32, canvas: &mut Canvas) {
        let is_open = |offset: IVec2| self.section.cell(self.at + offset) != Cell::Wall;
        let is_edge = SIDES.into_iter().any(is_open);
        let is_second = SIDES.into_iter().any(|side| is_open(2 * side));
        let look = self.dice.random::<u32>();
        let height = self.dice.random_range(1.0..1.8);
        let bulk = self.dice.random_range(0.85..1.35);
        let distance_m = (self.position - canvas.origin).length();
        let density = canvas.quality.density();
        if is_edge {
            canvas
                .add(ModelId::Crag, standing(self.position, turn_deg, vec3(1.0, bulk, 1.0), color(self.scenery.grass)));
        }
        if self.dice.random_bool(if is_edge {
            0.25
        } else if is_second {
            0.5
        } else {
            0.3
        }) {
            let is_plain = distance_m > density.undergrowth_m + 14.0;
            // They stand against the sky, where only a pine's outline survives being made plain.
            let model = if is_edge || is_second { pick(self.scenery.trees, look) } else { ModelId::FarPine };
            let leaves = if matches!(model, ModelId::Pine | ModelId::FarPine) {
                self.scenery.needles
            } else {
                pick(&self.scenery.leaves, look >> 8)
            };
            let foot = self.position + Vec3::Y * if is_edge { 1.4 } else { 0.6 };
            let size = vec3(0.95, height, 0.95);
            canvas.add(
                if is_plain { model.glimpsed() } else { model },
                standing(foot, (look >> 16) as f32 % 360.0, size, color(leaves)),
            );
        }
    }

    fn growth(&mut self, canvas: &mut Canvas) {
        let distance_m = (self.position - canvas.origin).length();
        let range_m = 0.7 * canvas.quality.density().undergrowth_m;
        let foot = self.position + vec3(self.dice.random_range(-0.8..0.8), 0.0, self.dice.random_range(-0.8..0.8));
        let growth = ((range_m - distance_m) / 5.0).min(1.0);
        let turn_deg = self.dice.random_range(0.0..360.0);
        match self.dice.random_range(0..40) {
            _ if growth <= 0.0 => {}
            0 => canvas.add(ModelId::Toadstools, standing(foot, turn_deg, Vec3::splat(growth), Vec3::ONE)),
            1..3 => {
                let drift = (canvas.time_s + f64::from(turn_deg)).sin() as f32 * 0.3;
                canvas.billboard(
                    Shape::Soft,
                    foot + vec3(drift, 2.2 + drift, 0.0),
                    0.06,
                    color(self.scenery.motes) * growth,
                    0.0,
                );
            }
            3..24 => canvas
                .add(ModelId::Tuft, standing(foot, turn_deg, Vec3::splat(growth), color(self.scenery.grass) * 1.25)),
            _ => {}
        }
    }
}

fn gate(position: Vec3, bars: Vec3, canvas: &mut Canvas) {
    let front = Vec3::Z * 0.45 * CELL_M;
    let flame = if bars.y < -0.01 { OPEN } else { SHUT };
    canvas.add(ModelId::Gate, standing(bars + front, 0.0, Vec3::ONE, Vec3::ONE));
    for side in [-1.0, 1.0] {
        let foot = position + front + Vec3::X * side * 3.45;
        canvas.add(ModelId::Gatepost, standing(foot, 0.0, Vec3::ONE, flame));
        canvas.billboard(Shape::Soft, foot + Vec3::Y * 4.5, 1.3, flame * 0.5, 0.0);
    }
}
