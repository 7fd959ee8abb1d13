//! The level as a field of heights, which is all that collision, shots and sight need.

use std::sync::Arc;

use glam::{IVec2, Vec3};

use super::edition::Edition;
use super::layout::{CELL_M, COVER_M, Cell, LEDGE_M, ROOF_M, SECTION_M, STRIDE_UP_M, Section, block};
use super::levels;
use super::lift::Lift;
use crate::STEP_S;

/// The height of a shut gate.
pub const GATE_M: f32 = 3.6;
const PILLAR_M: f32 = 3.4;
/// The wall's height. It is far above the wall's rocks, since the trees behind them stop missiles too.
const WALL_M: f32 = 12.0;
const RADIUS_M: f32 = 0.42;
/// A body whose edge is this near to a ladder can take hold of it.
const GRASP_M: f32 = 0.15;
const GATE_TRAVEL_S: f32 = 2.0;
const RAY_STEP_M: f32 = 0.35;
/// More than any table asks for.
const SECTIONS_MAX: u8 = 64;

#[derive(Clone)]
pub struct Terrain {
    pub edition: Edition,
    sections: Arc<[Section]>,
    /// The number of the section that the player is in.
    pub(super) current: u8,
    pub(super) is_gate_open: bool,
    /// How far the gates behind and ahead stand out of the ground, from 0 to 1.
    gates: [f32; 2],
    /// The same for the rocks that fill the current path's alcoves, once they have been set off.
    pub(super) alcove_rocks: Option<f32>,
    pub(super) lift: Lift,
}

impl Terrain {
    pub(super) fn new(edition: Edition, seed: u64, clearings: u8, current: u8) -> Self {
        // One more lies beyond the last gate, to be seen through it.
        let sections = levels::generate(edition, seed, clearings.saturating_add(2).min(SECTIONS_MAX)).into();
        Self {
            edition,
            sections,
            current,
            is_gate_open: false,
            gates: [1.0; 2],
            alcove_rocks: None,
            lift: Lift::default(),
        }
    }

    pub fn sections(&self) -> &[Section] {
        &self.sections
    }

    /// The section that the player is in.
    pub fn section(&self) -> &Section {
        &self.sections[usize::from(self.current)]
    }

    pub(super) fn pass_gate(&mut self) {
        self.current += 1;
        self.is_gate_open = false;
        self.gates = [self.gates[1], 1.0];
        self.alcove_rocks = None;
        self.lift = Lift::default();
    }

    pub(super) fn step(&mut self) {
        let travel = STEP_S as f32 / GATE_TRAVEL_S;
        self.gates =
            [(self.gates[0] + travel).min(1.0), (self.gates[1] - travel * f32::from(self.is_gate_open)).max(0.0)];
        self.alcove_rocks = self.alcove_rocks.map(|risen| (risen + 2.0 * travel).min(1.0));
    }

    /// How far a gate, a lift or an alcove's rock stands out of the ground, from 0 to 1.
    pub fn risen(&self, section: &Section, cell: Cell) -> f32 {
        match (cell, i32::from(section.number) - i32::from(self.current)) {
            (Cell::Gate, offset @ -1..=0) => self.gates[(offset + 1) as usize],
            (Cell::Alcove, offset) => self.alcove_rocks.filter(|_| offset == 0).unwrap_or(0.0),
            (Cell::Lift { .. }, offset) => self.lift.height_m / ROOF_M * f32::from(offset == 0),
            _ => 1.0,
        }
    }

    pub(super) fn is_closing_gate(&self, point: Vec3) -> bool {
        let is_behind =
            |section: &Section| section.number < self.current && section.cell(section.cell_at(point)) == Cell::Gate;
        self.gates[0] < 1.0 && self.section_at(point).is_some_and(is_behind)
    }

    fn section_at(&self, point: Vec3) -> Option<&Section> {
        self.sections.get((-point.z / SECTION_M) as usize)
    }

    pub(crate) fn height_m(&self, point: Vec3) -> f32 {
        let Some(section) = self.section_at(point) else { return WALL_M };
        let at = section.cell_at(point);
        match section.cell(at) {
            Cell::Wall | Cell::Landmark => WALL_M,
            Cell::Grass | Cell::Path | Cell::Ladder { .. } => 0.0,
            cell @ (Cell::Roof | Cell::Lift { .. }) => ROOF_M * self.risen(section, cell),
            Cell::Cover => COVER_M,
            Cell::Pillar => PILLAR_M,
            Cell::Ledge => LEDGE_M,
            Cell::Ramp { side, is_upper } => {
                let across = (point.x - section.middle_of(at).x) / CELL_M * f32::from(side);
                (0.5 + across + f32::from(is_upper)) * LEDGE_M / 2.0
            }
            cell @ (Cell::Gate | Cell::Alcove) => GATE_M * self.risen(section, cell),
        }
    }

    /// The middle of a cell of the current section, on its ground.
    pub(super) fn ground(&self, cell: IVec2) -> Vec3 {
        let middle = self.section().middle_of(cell);
        middle.with_y(self.height_m(middle))
    }

    /// The highest ground under a body.
    pub(super) fn floor_m(&self, foot: Vec3) -> f32 {
        corners(foot).into_iter().map(|corner| self.height_m(corner)).fold(0.0, f32::max)
    }

    /// The roof that a body stands on. Its middle may hang over the edge, above a cell from which it cannot be reached.
    pub(super) fn roof_under(&self, foot: Vec3) -> Option<IVec2> {
        let is_on_roof = |&point: &Vec3| self.cell_under(point) == Cell::Roof;
        std::iter::once(foot).chain(corners(foot)).find(is_on_roof).map(|point| self.section().cell_at(point))
    }

    /// Whether a ladder or a lift lies within so many cells of a point of the current section.
    pub fn has_way_up_near(&self, point: Vec3, cells: i32) -> bool {
        let at = self.section().cell_at(point);
        block(at - cells, at + cells).any(|cell| self.section().cell(cell).way_up().is_some())
    }

    pub(super) fn cell_under(&self, foot: Vec3) -> Cell {
        self.section().cell(self.section().cell_at(foot))
    }

    /// The direction to the wall that a body can climb where it stands: a ladder's, or one beside a lift.
    pub(super) fn wall_to_climb(&self, foot: Vec3) -> Option<Vec3> {
        let section = self.section();
        let at = section.cell_at(foot);
        let step = section.cell(at).way_up()?;
        let toward = Vec3::new(step.x as f32, 0.0, -step.y as f32);
        let is_in_reach = (foot - section.middle_of(at)).dot(toward) > CELL_M / 2.0 - RADIUS_M - GRASP_M;
        (is_in_reach && foot.y < ROOF_M).then_some(toward)
    }

    /// Moves a body on the level, sliding along what is too high to step onto. Nobody goes back through a gate.
    pub(super) fn slide(&self, mut foot: Vec3, motion: Vec3) -> Vec3 {
        let last_z = -f32::from(self.current) * SECTION_M - 2.0 * RADIUS_M;
        for axis in [Vec3::X, Vec3::Z] {
            let next = foot + motion * axis;
            if self.floor_m(next) <= foot.y + STRIDE_UP_M && next.z <= last_z {
                foot = next;
            }
        }
        foot
    }

    /// The distance at which the way from `from` to `to` meets the ground, if it does.
    pub(super) fn obstruction(&self, from: Vec3, to: Vec3) -> Option<f32> {
        let length_m = from.distance(to);
        let steps = (length_m / RAY_STEP_M).ceil().max(1.0);
        let is_buried = |&share: &f32| {
            let point = from.lerp(to, share);
            point.y < self.height_m(point)
        };
        (1..=steps as u32).map(|step| step as f32 / steps).find(is_buried).map(|share| share * length_m)
    }

    pub(super) fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.obstruction(from, to).is_none()
    }
}

fn corners(foot: Vec3) -> [Vec3; 4] {
    [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)].map(|(x, z)| foot + Vec3::new(x, 0.0, z) * RADIUS_M)
}
