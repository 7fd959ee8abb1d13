//! Measures the directors, the adaptation and the steering over many simulated expeditions.

use std::collections::BTreeMap;

use zr_players::PlayerKind;
use zr_rules::expedition::{Adaptation, CameraKind, Edition, Setup};
use zr_rules::{Happening, Mode, RunConfig};

use super::statistics::mean;
use crate::recording::Headless;

/// Several times as long as the slowest player needs.
const SECONDS_MAX: f64 = 2400.0;

/// The results of many expeditions. The counts are of runs, except for `clearings` and `adaptations`.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Batch {
    pub completed: u32,
    /// Neither won nor lost in time.
    pub stalled: u32,
    /// Given an adaptation that is meant for the other level.
    pub misjudged: u32,
    pub clearings: u32,
    pub seconds: f64,
    pub adaptations: BTreeMap<Adaptation, u32>,
    distances_from_curve: Vec<f64>,
    repeats: Vec<f64>,
}

impl Batch {
    pub fn play(setup: Setup, player: PlayerKind, seeds: impl IntoIterator<Item = u64>) -> Self {
        let mut batch = Self::default();
        for seed in seeds {
            let mut config = RunConfig::new(Mode::Expedition, seed);
            let mut is_misjudged = false;
            config.expedition = setup;
            config.seconds = Some(SECONDS_MAX);
            let mut run = Headless::new(config, player, Default::default());
            while !run.is_over() {
                run.frame(&mut |event| match event.happening {
                    Happening::Adaptation { name, .. } => {
                        *batch.adaptations.entry(name).or_default() += 1;
                        is_misjudged |= name.helps() == (player == PlayerKind::Expert);
                    }
                    Happening::Clearing { repeats, .. } => batch.repeats.push(repeats.into()),
                    Happening::Cleared { clearing: 1.., target, performance, .. } => {
                        batch.distances_from_curve.push((performance - target).abs().into())
                    }
                    _ => {}
                });
            }
            let summary = run.world().summary();
            let journey = summary.journey.unwrap_or_default();
            batch.completed += u32::from(journey.completed);
            batch.stalled += u32::from(!journey.completed && summary.deaths == 0);
            batch.misjudged += u32::from(is_misjudged);
            batch.clearings += journey.clearings;
            batch.seconds += summary.seconds;
        }
        batch
    }

    /// The mean distance of a clearing's real performance from the curve.
    pub fn off_curve(&self) -> f64 {
        mean(&self.distances_from_curve).unwrap_or(0.0)
    }

    /// The mean share of a roster that was met just before.
    pub fn repeats(&self) -> f64 {
        mean(&self.repeats).unwrap_or(0.0)
    }
}

/// How far the expert gets under one camera in a fixed time, unharmed and with no adaptation. Both are means over runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct SteeringFigures {
    pub clearings: f64,
    pub jerk_deg_per_s3: f64,
}

impl SteeringFigures {
    pub const SECONDS: f64 = 240.0;

    pub fn of(edition: Edition, camera: CameraKind, seeds: impl IntoIterator<Item = u64>) -> Self {
        let play = |seed| {
            let mut config = RunConfig::new(Mode::Expedition, seed);
            config.seconds = Some(Self::SECONDS);
            config.invulnerable = true;
            config.expedition.edition = edition;
            config.expedition.camera = camera;
            config.expedition.adapt = false;
            let mut run = Headless::new(config, PlayerKind::Expert, Default::default());
            while !run.is_over() {
                run.frame(&mut |_| {});
            }
            run.world().expedition().map(|it| (f64::from(it.totals().clearings), it.totals().jerk_deg_per_s3()))
        };
        let (clearings, jerks): (Vec<_>, Vec<_>) = seeds.into_iter().filter_map(play).unzip();
        Self { clearings: mean(&clearings).unwrap_or(0.0), jerk_deg_per_s3: mean(&jerks).unwrap_or(0.0) }
    }
}
