//! Simulated players under each camera, through a tracker that is a degree off.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use serde::Serialize;
use strum::VariantArray;
use zr_gaze::Geometry;
use zr_players::{Player, PlayerKind, TrackerErrors};
use zr_rules::expedition::{CameraKind, CameraModel, Director, Edition};
use zr_rules::{GazeDevice, Input, Mode, RunConfig};

use crate::analysis::CameraFigures;
use crate::analysis::statistics::mean;
use crate::files::Fault;
use crate::recording::{Headless, LifeTotals, Source};

const TRACKER_ERRORS: TrackerErrors = TrackerErrors::offset_by(1.0);
const CLEARINGS: u32 = 5;
/// Several times as long as those clearings take.
const TRIAL_MAX_S: f64 = 400.0;
/// Above the seed of any recording that is trained on.
const FIRST_TRIAL_SEED: u64 = 1_000_000;
const ABOUT_TURN_MAX_S: f64 = 10.0;
const RECORDING_S: f64 = 150.0;

/// One kind of simulated player under one camera.
pub struct Trial {
    edition: Edition,
    camera: CameraKind,
    player: PlayerKind,
    model: Option<Arc<CameraModel>>,
}

/// The results of a trial.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Outcome {
    #[serde(flatten)]
    pub figures: CameraFigures,
    /// From being turned away from an enemy until the reticle is on one, or 10 s.
    pub about_turn_s: Option<f64>,
}

/// Drift correction is off, so that the offset stays.
fn start(mut config: RunConfig, player: Player) -> Headless {
    config.options.drift_correction = false;
    config.expedition.practice = false;
    Headless::with_rates(config, player, Geometry::default(), 60.0, 60.0)
}

/// The novice, or else the expert.
fn player(kind: PlayerKind, seed: u64) -> Player {
    (if kind == PlayerKind::Novice { Player::novice_with } else { Player::expert_with })(TRACKER_ERRORS, seed)
}

/// Records `minutes` of play with the manual camera. The first edition has the expert and the novice by turns, and in the
/// second each recording is of another player. `on_progress` is given the minutes so far.
pub fn record_players(
    folder: &Path,
    edition: Edition,
    minutes: f64,
    on_progress: &mut impl FnMut(f64),
) -> Result<(), Fault> {
    let mut played_s = 0.0;
    for (seed, kind) in (1..).zip([PlayerKind::Expert, PlayerKind::Novice].into_iter().cycle()) {
        let mut config = RunConfig::new(Mode::Expedition, seed);
        config.seconds = Some(RECORDING_S.min(60.0 * minutes - played_s));
        config.expedition.edition = edition;
        let (name, player) = match edition {
            Edition::First => (kind.to_string(), player(kind, seed)),
            _ => ("individual".into(), Player::individual(TRACKER_ERRORS, seed)),
        };
        let mut run = start(config, player);
        run.record(folder.join(format!("{seed:03}-{name}")), Source::SimulatedPlayer(name), &mut |_| {})?;
        played_s += run.world().summary().seconds;
        on_progress(played_s / 60.0);
        if played_s > 60.0 * minutes - 1.0 {
            break;
        }
    }
    Ok(())
}

impl Trial {
    /// One for each camera, of which the last never turns. `player` is the novice, or else the expert.
    pub fn in_edition(edition: Edition, player: PlayerKind, model: Option<Arc<CameraModel>>) -> Vec<Self> {
        CameraKind::VARIANTS.iter().map(|&camera| Self { edition, camera, player, model: model.clone() }).collect()
    }

    pub fn name(&self) -> String {
        self.camera.to_string()
    }

    pub fn play(&self, runs: u64) -> Outcome {
        let lives: Vec<_> = (0..runs).filter_map(|run| self.clear(run)).collect();
        let about_turns_s: Vec<_> = (0..runs).filter_map(|run| self.turn_about(run)).collect();
        Outcome { figures: CameraFigures::of(&lives), about_turn_s: mean(&about_turns_s) }
    }

    /// Every camera meets the same clearings and enemies, and nothing adapts.
    fn start(&self, run: u64) -> Headless {
        let mut config = RunConfig::new(Mode::Expedition, FIRST_TRIAL_SEED + run);
        config.seconds = Some(TRIAL_MAX_S);
        config.camera_model = self.model.clone();
        let setup = &mut config.expedition;
        setup.director = Director::Random;
        setup.adapt = false;
        setup.clearings = Some(CLEARINGS);
        setup.edition = self.edition;
        setup.camera = self.camera;
        start(config, player(self.player, FIRST_TRIAL_SEED + run))
    }

    fn clear(&self, run: u64) -> Option<LifeTotals> {
        let mut run = self.start(run);
        while !run.is_over() {
            run.frame(&mut |_| {});
        }
        Some(LifeTotals::of(run.world().expedition()?.totals()))
    }

    /// Once an enemy hunts the player, the view is
    /// thrown round by 90 to 180 degrees, and this is the time until the reticle is on an enemy again.
    fn turn_about(&self, number: u64) -> Option<f64> {
        let mut run = self.start(number);
        while run.world().screen().bearings.and_then(|it| it.heard).is_none() {
            if run.is_over() {
                return None;
            }
            run.frame(&mut |_| {});
        }
        let began_s = run.world().status().time_s;
        let by_deg = [180.0, 90.0, -135.0, 135.0, -90.0][number as usize % 5];
        // Every camera can be turned by hand while the pointer stands in for gaze.
        for input in [
            Input::Device(GazeDevice::Pointer),
            Input::Turn(Vec2::X * by_deg),
            Input::Device(GazeDevice::Tracker(None)),
            Input::Frame,
        ] {
            run.send(input);
        }
        while !run.is_over() && run.world().status().time_s - began_s < ABOUT_TURN_MAX_S {
            run.frame(&mut |_| {});
            if run.world().features()?.reticle_on_enemy {
                return Some(run.world().status().time_s - began_s);
            }
        }
        Some(ABOUT_TURN_MAX_S)
    }
}

impl Outcome {
    pub const HEADING: &str =
        "camera      hit rate  s a clearing  damage a clearing  speed, deg/s  jerk, deg/s^3  about-turn, s";
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let it = self.figures;
        let cells = [
            (it.hit_rate, 10, 2),
            (it.seconds_a_clearing, 14, 1),
            (it.damage_a_clearing, 19, 1),
            (it.speed_deg_per_s, 14, 1),
            (it.jerk_deg_per_s3, 15, 0),
            (self.about_turn_s, 15, 1),
        ];
        for (value, width, decimals) in cells {
            write!(out, "{:>width$}", value.map_or("-".into(), |it| format!("{it:.decimals$}")))?;
        }
        Ok(())
    }
}
