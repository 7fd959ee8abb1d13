//! The supplies and the weapon that lie in the current section, and picking them up.

use arrayvec::ArrayVec;
use glam::{Vec3, ivec2};

use super::arms::{Arms, Load, Weapon};
use super::layout::{Cell, MIDDLE, ROWS, Section};
use super::step::Step;
use super::table::{Supply, Table};
use super::terrain::Terrain;
use crate::Happening;

const PICK_UP_M: f32 = 1.5;
const SWAP_M: f32 = 2.4;

#[derive(Clone, Default)]
pub(super) struct Pickups {
    pub(super) supplies: ArrayVec<(Supply, Vec3), 6>,
    /// The weapon that can be swapped for the one in hand.
    pub(super) offer: Option<(Load, Vec3)>,
    pub(super) swap_queued: bool,
}

impl Pickups {
    pub(super) fn of(section: &Section, held: Weapon, table: &Table) -> Self {
        let in_alcoves = [Supply::Health, Supply::Ammunition].into_iter().zip(section.alcoves);
        let (cell, _) = section.offer;
        Self {
            supplies: in_alcoves.map(|(supply, alcove)| (supply, section.middle_of(alcove))).collect(),
            offer: Some((Load::full(section.offer_to(held), table), section.middle_of(cell))),
            swap_queued: false,
        }
    }

    pub(super) fn add_before_gate(&mut self, section: &Section) {
        for (supply, row) in [(Supply::Health, ROWS - 3), (Supply::Ammunition, ROWS - 2)] {
            self.supplies.push((supply, section.middle_of(ivec2(MIDDLE, row))));
        }
    }

    pub(super) fn offer_within_reach(&self, foot: Vec3) -> Option<Load> {
        let (load, place) = self.offer?;
        (place.distance(foot) < SWAP_M).then_some(load)
    }

    /// Takes the supplies that the player at `foot` is on and needs, and removes those that rocks have buried.
    pub(super) fn collect_supplies(&mut self, foot: Vec3, load: &mut Load, terrain: &Terrain, step: &mut Step) {
        let table = step.table;
        let section = terrain.section();
        let is_buried = |at: Vec3| section.cell(section.cell_at(at)) == Cell::Alcove && terrain.alcove_rocks.is_some();
        self.supplies.retain(|&mut (supply, at)| {
            if at.distance(foot) > PICK_UP_M {
                return !is_buried(at);
            }
            let health = &mut step.avatar.health;
            let reserve = table.weapons[&load.weapon.kind].reserve;
            match supply {
                Supply::Health if (1..table.health).contains(health) => {
                    *health = health.saturating_add(table.health_pack).min(table.health)
                }
                Supply::Ammunition if load.spare < reserve => load.spare = reserve,
                Supply::Health | Supply::Ammunition => return true,
            }
            step.announce(Happening::Collected { supply });
            false
        });
    }

    pub(super) fn swap_if_asked(&mut self, foot: Vec3, arms: &mut Arms, step: &mut Step) {
        let swaps = std::mem::take(&mut self.swap_queued) && self.offer_within_reach(foot).is_some();
        if swaps && let Some((offered, _)) = &mut self.offer {
            *arms = Arms::new(std::mem::replace(offered, arms.load));
            step.announce(Happening::Swapped { weapon: arms.load.weapon.kind, element: arms.load.weapon.element });
        }
    }
}
