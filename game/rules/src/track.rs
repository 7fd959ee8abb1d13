//! The tiles underfoot, recycled from behind the avatar to the far end of the fog.

use std::collections::VecDeque;

use arrayvec::ArrayVec;
use rand::RngExt;

use crate::{Stream, tuning};

const MARKERS_MAX: usize = 128;

/// A floor, two side walls, and the trees that its markers got.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tile {
    /// Counts from 1.
    pub number: u32,
    /// The tile's near edge. The tile reaches one tile length further toward -z.
    pub near_z: f64,
    /// The index of the tile's stage in the tuning's stages.
    pub stage: usize,
    pub trees: ArrayVec<Tree, MARKERS_MAX>,
    passed_at_s: Option<f64>,
}

/// A tree of the scenery beside the path.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Tree {
    pub x_m: f32,
    /// The tree's distance from the tile's near edge.
    pub along_m: f32,
    pub turn_deg: f32,
    /// Times the model's own height.
    pub height: f32,
    /// Random bits for choosing its species.
    pub look: u32,
}

#[derive(Clone)]
pub(crate) struct Track {
    /// Nearest first.
    pub(crate) tiles: VecDeque<Tile>,
    laid: u32,
    rng: rand_pcg::Pcg32,
}

impl Track {
    pub(crate) fn new(seed: u64, tuning: &tuning::Track) -> Self {
        Self { tiles: VecDeque::with_capacity(tuning.tiles), laid: 0, rng: Stream::Trees.seeded(seed) }
    }

    /// Removes the tiles that were passed long enough ago.
    pub(crate) fn remove_passed(&mut self, avatar_z: f64, time_s: f64, tuning: &tuning::Track) {
        for tile in self.tiles.iter_mut().take_while(|tile| avatar_z <= tile.near_z - tuning.tile_length_m) {
            tile.passed_at_s.get_or_insert(time_s);
        }
        let is_spent =
            |tile: &mut Tile| tile.passed_at_s.is_some_and(|at_s| time_s - at_s >= tuning.recycle_after_s - 1e-9);
        while self.tiles.pop_front_if(is_spent).is_some() {}
    }

    /// Where the next tile will start, if one is missing.
    pub(crate) fn gap_z(&self, tuning: &tuning::Track) -> Option<f64> {
        (self.tiles.len() < tuning.tiles).then(|| -f64::from(self.laid) * tuning.tile_length_m)
    }

    pub(crate) fn lay(&mut self, near_z: f64, stage: usize, tuning: &tuning::Track) -> &Tile {
        let rng = &mut self.rng;
        let offset_m = tuning.tree_offset_m;
        let plant = |&[x_m, along_m]: &[f32; 2]| {
            rng.random_bool(tuning.tree_chance).then(|| Tree {
                x_m: x_m + rng.random_range(-offset_m..=offset_m),
                along_m: along_m + rng.random_range(-offset_m..=offset_m),
                turn_deg: rng.random_range(tuning.tree_turn_deg[0]..=tuning.tree_turn_deg[1]),
                height: rng.random_range(tuning.tree_height[0]..=tuning.tree_height[1]),
                look: rng.random(),
            })
        };
        let trees = tuning.markers.iter().take(MARKERS_MAX).filter_map(plant).collect();
        self.laid += 1;
        self.tiles.push_back_mut(Tile { number: self.laid, near_z, stage, trees, passed_at_s: None })
    }

    pub(crate) fn stage_underfoot(&self) -> Option<usize> {
        self.tiles.iter().find(|tile| tile.passed_at_s.is_none()).map(|tile| tile.stage)
    }
}
