//! A fixed journal for benchmarks: a simulated run, recorded first so that the player's own cost is not timed.

use zr_gaze::Geometry;
use zr_players::{PlayerKind, PlayerSpec};
use zr_rules::{Input, Record, RunConfig, World};

use super::headless::Headless;

/// A run's settings and its whole journal.
pub struct Workload {
    config: RunConfig,
    geometry: Geometry,
    journal: Vec<Record>,
}

impl Workload {
    /// At the standard chances, more would not fit on a tile.
    pub const CROWD_MAX: u32 = 10;

    /// `crowd` multiplies the trees and the enemies. The run must have an end.
    pub fn record(config: RunConfig, player: PlayerKind, geometry: Geometry, crowd: u32) -> Self {
        Self::of(config, player.into(), geometry, crowd)
    }

    pub fn of(mut config: RunConfig, player: PlayerSpec, geometry: Geometry, crowd: u32) -> Self {
        if crowd > 1 {
            multiply(&mut config, crowd.min(Self::CROWD_MAX));
        }
        let mut run = Headless::of(config.clone(), player, geometry);
        let mut journal = Vec::new();
        while !run.is_over() {
            journal.extend(run.frame(&mut |_| {}));
        }
        Self { config, geometry, journal }
    }

    /// The world as it is before the first frame.
    pub fn world(&self) -> World {
        World::new(self.config.clone(), self.geometry)
    }

    /// The records of each frame.
    pub fn frames(&self) -> impl Iterator<Item = &[Record]> {
        self.journal.split_inclusive(|record| record.input == Input::Frame)
    }
}

/// Enemies first fill the empty tiles and then come in pairs. Obstacles stay as many.
fn multiply(config: &mut RunConfig, crowd: u32) {
    let track = &mut config.tuning.track;
    let chances = &mut config.options.chances;
    let spread = |&[x_m, along_m]: &[f32; 2]| {
        let length_m = track.tile_length_m as f32;
        (0..crowd).map(move |copy| [x_m, (along_m + length_m * copy as f32 / crowd as f32) % length_m])
    };
    track.markers = track.markers.iter().flat_map(spread).collect();

    let obstacles = chances.thing * (1.0 - chances.enemy);
    let enemies = chances.thing * chances.enemy * f64::from(crowd);
    chances.thing = (obstacles + enemies).min(1.0);
    chances.enemy = 1.0 - obstacles / chances.thing;
    let pack_chance = enemies / (chances.thing - obstacles) - 1.0;
    for stage in &mut config.tuning.progression.stages {
        stage.pack_chance += pack_chance;
    }
}

#[cfg(test)]
mod tests {
    use zr_rules::{Happening, Mode};

    use super::*;

    #[test]
    fn a_crowd_of_ten_has_ten_times_the_trees_and_enemies() {
        let [plain, crowded] = [1, 10].map(|crowd| {
            let mut config = RunConfig::new(Mode::Classic, 1);
            config.seconds = Some(1800.0);
            config.invulnerable = true;
            let workload = Workload::record(config, PlayerKind::Blind, Geometry::default(), crowd);
            let mut world = workload.world();
            let mut all_trees = 0;
            for &record in workload.frames().flatten() {
                world.apply(record, &mut |event| {
                    if let Happening::Tile { trees, .. } = event.happening {
                        all_trees += trees;
                    }
                });
            }
            [all_trees as f64, f64::from(world.summary().enemies)]
        });
        assert!((9.8..10.2).contains(&(crowded[0] / plain[0])) && (9.0..11.0).contains(&(crowded[1] / plain[1])));
    }
}
