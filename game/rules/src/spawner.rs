//! Decides what a new tile holds, and in which lane. Lanes mean nothing outside this file.

use arrayvec::ArrayVec;
use glam::DVec3;
use rand::RngExt;
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

use crate::kind::Role;
use crate::{Kind, RunConfig, Stream, Tile, Tuning};

/// A lane of the path, or the third of the screen on the same side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lane {
    Left,
    Centre,
    Right,
}

const LANES: [Lane; 3] = [Lane::Left, Lane::Centre, Lane::Right];

impl Lane {
    /// `across` runs from 0 at the window's left edge to 1 at its right.
    pub(crate) fn of_screen(across: f32) -> Self {
        LANES[((across * 3.0) as usize).min(2)]
    }
}

pub(crate) struct Placement {
    pub(crate) kind: Kind,
    pub(crate) lane: Lane,
    pub(crate) position: DVec3,
}

impl Placement {
    pub(crate) fn new(kind: Kind, lane: Lane, z: f64, tuning: &Tuning) -> Self {
        let offset_m = match kind.role() {
            Role::Overhang => tuning.spawn.tree_offset_m,
            Role::Hurdle | Role::Enemy => tuning.spawn.lane_offset_m,
        };
        Self { kind, lane, position: DVec3::new((f64::from(lane as u8) - 1.0) * offset_m, 0.0, z) }
    }
}

#[derive(Clone)]
pub(crate) struct Spawner {
    spawns: Pcg32,
    lanes: Pcg32,
    last_lane: Option<Lane>,
    gaze_at_last_tile: Option<Lane>,
}

impl Spawner {
    pub(crate) fn new(seed: u64) -> Self {
        let spawns = Stream::Spawns.seeded(seed);
        let lanes = Stream::Lanes.seeded(seed);
        Self { spawns, lanes, last_lane: None, gaze_at_last_tile: None }
    }

    /// Call it for every tile, empty or not: the lane rule compares the gaze at two tiles in a row.
    pub(crate) fn populate(
        &mut self,
        tile: &Tile,
        gaze: Option<Lane>,
        time_s: f64,
        config: &RunConfig,
    ) -> ArrayVec<Placement, 2> {
        let tuning = &config.tuning;
        let switches = config.switches();
        let steady_gaze = gaze.filter(|_| gaze == self.gaze_at_last_tile);
        self.gaze_at_last_tile = gaze;

        let mut placements = ArrayVec::new();
        let may_spawn = tile.number > tuning.track.empty_tiles && (switches.enemies || switches.obstacles);
        if !may_spawn || !self.happens(config.thing_chance(time_s)) {
            return placements;
        }
        let is_enemy = switches.enemies && (!switches.obstacles || self.happens(config.options.chances.enemy));
        let is_pack = is_enemy && self.happens(tuning.progression.stages[tile.stage].pack_chance);
        for member in 0..=u8::from(is_pack) {
            let lane = self.choose_lane(steady_gaze);
            let kind = match (is_enemy, lane) {
                (true, _) => self.choose_enemy(tile.stage, config),
                (false, Lane::Centre) => Kind::Rock,
                (false, _) => Kind::Tree,
            };
            let z = tile.near_z - tuning.track.tile_length_m / 2.0 - f64::from(member) * tuning.spawn.pack_gap_m;
            placements.push(Placement::new(kind, lane, z, tuning));
        }
        placements
    }

    fn choose_lane(&mut self, steady_gaze: Option<Lane>) -> Lane {
        let lane = match (self.last_lane, steady_gaze) {
            (Some(Lane::Left | Lane::Right), _) => Lane::Centre,
            (_, Some(Lane::Left)) => Lane::Right,
            (_, Some(Lane::Right)) => Lane::Left,
            (_, Some(Lane::Centre)) if self.lanes.random() => Lane::Left,
            (_, Some(Lane::Centre)) => Lane::Right,
            (_, None) => LANES[self.lanes.random_range(0..3_u32) as usize],
        };
        *self.last_lane.insert(lane)
    }

    fn choose_enemy(&mut self, stage: usize, config: &RunConfig) -> Kind {
        let mut roll: f64 = self.spawns.random();
        for (&kind, share) in &config.tuning.progression.stages[stage].newcomers {
            roll -= share;
            if roll < 0.0 {
                return kind;
            }
        }
        if self.happens(config.options.chances.runner) { Kind::Runner } else { Kind::Walker }
    }

    fn happens(&mut self, chance: f64) -> bool {
        self.spawns.random::<f64>() < chance
    }
}
