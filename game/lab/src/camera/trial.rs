//! Simulated players under each camera, through a tracker that is a degree off.

use std::path::Path;
use std::sync::Arc;

use zr_gaze::Geometry;
use zr_players::{Flaws, Player, PlayerKind};
use zr_rules::expedition::{CameraKind, CameraModel, Director};
use zr_rules::{Mode, RunConfig};

use super::{Figures, Sums};
use crate::Headless;
use crate::files::Fault;
use crate::recording::Source;

const FLAWS: Flaws = Flaws::offset_by(1.0);
const CLEARINGS: u32 = 5;
/// Several times what they take.
const TRIAL_MAX_S: f64 = 400.0;
/// Beyond those of any recordings to train on.
const FIRST_TRIAL_SEED: u64 = 1_000_000;
const RECORDING_S: f64 = 150.0;

pub struct Trial {
    camera: CameraKind,
    player: PlayerKind,
    model: Option<Arc<CameraModel>>,
}

/// Drift correction is off, so that the offset stays.
fn run(mut config: RunConfig, kind: PlayerKind) -> Headless {
    (config.options.drift_correction, config.expedition.practice) = (false, false);
    let player = if kind == PlayerKind::Novice { Player::novice_with } else { Player::expert_with }(FLAWS, config.seed);
    Headless::with_rates(config, player, Geometry::default(), 60.0, 60.0)
}

/// Records `minutes` of the expert and the novice by turns, with the manual camera. `on_progress` is given the minutes so far.
pub fn record_simulated(folder: &Path, minutes: f64, on_progress: &mut impl FnMut(f64)) -> Result<(), Fault> {
    let mut played_s = 0.0;
    for (seed, kind) in (1..).zip([PlayerKind::Expert, PlayerKind::Novice].into_iter().cycle()) {
        let mut config = RunConfig::new(Mode::Expedition, seed);
        config.seconds = Some(RECORDING_S.min(60.0 * minutes - played_s));
        let mut run = run(config, kind);
        run.record(folder.join(format!("{seed:03}-{kind}")), Source::SimulatedPlayer(kind.to_string()), &mut |_| {})?;
        played_s += run.world().summary().seconds;
        on_progress(played_s / 60.0);
        if played_s > 60.0 * minutes - 1.0 {
            break;
        }
    }
    Ok(())
}

impl Trial {
    /// `player` is the novice, or else the expert.
    pub fn new(camera: CameraKind, player: PlayerKind, model: Option<Arc<CameraModel>>) -> Self {
        Self { camera, player, model }
    }

    /// Every camera meets the same clearings and enemies, and nothing adapts.
    pub fn play(&self, runs: u64) -> Figures {
        let totals = |seed| {
            let mut config = RunConfig::new(Mode::Expedition, FIRST_TRIAL_SEED + seed);
            (config.seconds, config.camera_model) = (Some(TRIAL_MAX_S), self.model.clone());
            let setup = &mut config.expedition;
            (setup.camera, setup.director, setup.adapt, setup.clearings) =
                (self.camera, Director::Random, false, Some(CLEARINGS));
            let mut run = run(config, self.player);
            while !run.is_over() {
                run.frame(&mut |_| {});
            }
            run.world().expedition().map(|expedition| expedition.totals())
        };
        Figures::of(&(0..runs).filter_map(totals).map(Sums::of).collect::<Vec<_>>())
    }
}
