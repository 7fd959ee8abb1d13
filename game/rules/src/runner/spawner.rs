//! Decides what a new tile holds, and in which lane. Things are sent away from a steady gaze.

use arrayvec::ArrayVec;
use glam::DVec3;
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_gaze::{Geometry, WindowPx};

use super::progression;
use crate::kind::Role;
use crate::run_state::{Listener, RunState};
use crate::{Happening, Kind, Lane, RunConfig, Stream, Tile, Tuning};

const LANES: [Lane; 3] = [Lane::Left, Lane::Centre, Lane::Right];

pub(super) struct Placement {
    kind: Kind,
    lane: Lane,
    position: DVec3,
}

impl Placement {
    pub(super) fn new(kind: Kind, lane: Lane, z: f64, tuning: &Tuning) -> Self {
        let offset_m = match kind.role() {
            Role::Overhang => tuning.spawn.tree_offset_m,
            Role::Hurdle | Role::Enemy | Role::Prize => tuning.spawn.lane_offset_m,
        };
        Self { kind, lane, position: DVec3::new((f64::from(lane as u8) - 1.0) * offset_m, 0.0, z) }
    }
}

#[derive(Clone)]
pub(super) struct Spawner {
    spawns: Pcg32,
    lanes: Pcg32,
    appearances: Pcg32,
    last_lane: Option<Lane>,
    /// The third of the window that valid gaze was last in, and when. `None` for gaze outside the window.
    last_gaze: Option<(Lane, f64)>,
    gaze_at_last_tile: Option<Lane>,
}

impl Spawner {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            spawns: Stream::Spawns.seeded(seed),
            lanes: Stream::Lanes.seeded(seed),
            appearances: Stream::Appearances.seeded(seed),
            last_lane: None,
            last_gaze: None,
            gaze_at_last_tile: None,
        }
    }

    pub(super) fn note_gaze(&mut self, point: WindowPx, time_s: f64, geometry: &Geometry) {
        let third = LANES[((point.x / geometry.window_px[0] * 3.0) as usize).min(2)];
        self.last_gaze = geometry.window_contains(point).then_some((third, time_s));
    }

    pub(super) fn spawn(&mut self, placement: Placement, tile: u32, run: &mut RunState, listener: &mut Listener) {
        let Placement { kind, lane, position } = placement;
        let Some(id) = run.things.add(kind, position, self.appearances.random(), &run.config.tuning) else { return };
        run.announce(Happening::Spawn { id, tile, kind, lane }, listener);
        if !run.config.switches().gaze {
            run.grant_notice(id, listener);
        }
    }

    /// Call it for every tile, empty or not: the lane rule compares the gaze at two tiles in a row.
    pub(super) fn populate(
        &mut self,
        tile: &Tile,
        now_s: f64,
        reached_s: f64,
        config: &RunConfig,
    ) -> ArrayVec<Placement, 2> {
        let tuning = &config.tuning;
        let switches = config.switches();
        let gaze = self.last_gaze.filter(|&(_, at_s)| now_s - at_s <= tuning.attention.blink_s).map(|(third, _)| third);
        let steady_gaze = gaze.filter(|_| gaze == self.gaze_at_last_tile);
        self.gaze_at_last_tile = gaze;

        let mut placements = ArrayVec::new();
        let may_spawn = tile.number > tuning.track.empty_tiles && (switches.enemies || switches.obstacles);
        if !may_spawn || !self.happens(progression::thing_chance(config, reached_s)) {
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
