//! Pathfinding in the current section, by flow fields.

use glam::{IVec2, Vec3, ivec2};

use super::layout::{CELLS, COLUMNS, STRIDE_UP_M, all_cells, index};
use super::terrain::Terrain;

const NEIGHBOURS: [IVec2; 8] =
    [ivec2(0, 1), ivec2(1, 0), ivec2(-1, 0), ivec2(0, -1), ivec2(1, 1), ivec2(-1, 1), ivec2(1, -1), ivec2(-1, -1)];
const UNREACHED: u16 = u16::MAX;

#[derive(Clone)]
pub(super) struct Navigation {
    pub(super) links: Links,
    /// The routes of enemies that hunt the player.
    pub(super) hunt: Routes,
    /// The routes of enemies that flank or lurk.
    pub(super) detour: Routes,
    /// The routes that lead the player to the objective.
    pub(super) guide: Routes,
}

impl Navigation {
    pub(super) fn new(terrain: &Terrain) -> Self {
        Self { links: Links::of(terrain), hunt: Routes::NONE, detour: Routes::NONE, guide: Routes::NONE }
    }
}

/// For each cell, a bit for each neighbour that can be walked or climbed to.
#[derive(Clone)]
pub(super) struct Links([u8; CELLS]);

impl Links {
    pub(super) fn of(terrain: &Terrain) -> Self {
        // A lift is stepped onto at the bottom.
        let mut terrain = terrain.clone();
        terrain.lift = Default::default();
        let is_straight = |from: IVec2, to: IVec2| {
            let [near, far] =
                [0.25, 0.5].map(|share| terrain.floor_m(terrain.ground(from).lerp(terrain.ground(to), share)));
            index(to).is_some() && far - near < STRIDE_UP_M && terrain.ground(from).y < 3.0
        };
        let is_linked = |from: IVec2, step: IVec2| {
            let corners = [from + step * IVec2::X, from + step * IVec2::Y];
            let is_level = |corner: IVec2| (terrain.ground(corner).y - terrain.ground(from).y).abs() < 0.1;
            if step.x * step.y == 0 {
                is_straight(from, from + step) || terrain.section().cell(from).way_up() == Some(step)
            } else {
                corners.into_iter().chain([from + step]).all(is_level) && terrain.ground(from).y < 3.0
            }
        };
        let mut links = [0; CELLS];
        for (links, cell) in links.iter_mut().zip(all_cells()) {
            *links = (0..8).map(|bit| u8::from(is_linked(cell, NEIGHBOURS[bit])) << bit).sum();
        }
        Self(links)
    }

    /// The neighbours that can be walked to from `cell`, each with the length of the step, in halves of a cell.
    fn from(&self, cell: IVec2) -> impl Iterator<Item = (IVec2, u16)> {
        let links = index(cell).map_or(0, |index| self.0[index]);
        (0..8)
            .filter(move |bit| links >> bit & 1 == 1)
            .map(move |bit| (cell + NEIGHBOURS[bit], if bit < 4 { 2 } else { 3 }))
    }
}

/// The way to one goal from every cell.
#[derive(Clone)]
pub(super) struct Routes {
    pub(super) goal: IVec2,
    costs: [u16; CELLS],
}

impl Routes {
    pub(super) const NONE: Self = Self { goal: IVec2::MIN, costs: [UNREACHED; CELLS] };

    /// `toll` adds to the cost of crossing a cell.
    pub(super) fn to(goal: IVec2, links: &Links, toll: impl Fn(usize) -> u16) -> Self {
        let mut routes = Self { goal, ..Self::NONE };
        let has_way_in = NEIGHBOURS.iter().any(|&step| links.from(goal + step).any(|(cell, _)| cell == goal));
        // A player on a piece of cover is reached from beside it.
        let beside = links.from(goal).filter(|_| !has_way_in).map(|(cell, _)| cell);
        for index in beside.chain([goal]).filter_map(index) {
            routes.costs[index] = 0;
        }
        for sweep in 0.. {
            let mut changed = false;
            for place in 0..CELLS {
                let place = if sweep % 2 == 0 { place } else { CELLS - 1 - place };
                let cell = ivec2(place as i32 % COLUMNS, place as i32 / COLUMNS);
                let cost =
                    links.from(cell).map(|(next, length)| routes.cost(next).saturating_add(length + toll(place))).min();
                if let Some(cost) = cost.filter(|&cost| cost < routes.costs[place]) {
                    routes.costs[place] = cost;
                    changed = true;
                }
            }
            if !changed {
                break;
            }
        }
        routes
    }

    fn cost(&self, cell: IVec2) -> u16 {
        index(cell).map_or(UNREACHED, |index| self.costs[index])
    }

    #[cfg(test)]
    pub(super) fn reaches(&self, cell: IVec2) -> bool {
        self.cost(cell) != UNREACHED
    }

    /// The middle of the next cell on the way, unless `from` is at the goal or cut off from it.
    pub(super) fn next(&self, from: Vec3, links: &Links, terrain: &Terrain) -> Option<Vec3> {
        let cell = terrain.section().cell_at(from);
        let (best, _) = links
            .from(cell)
            .filter(|&(next, _)| self.cost(next) < self.cost(cell))
            .min_by_key(|&(next, length)| self.cost(next) + length)?;
        Some(terrain.ground(best))
    }
}
