//! How well looks are read, and drift is corrected, for simulated players whose true gaze is known.

use std::collections::BTreeMap;

use glam::Vec2;
use serde::Serialize;
use zr_gaze::{Degrees, Geometry, WindowPx};
use zr_players::{Player, PlayerKind, TrackerErrors};
use zr_rules::{AttentionMethod, GazeDevice, Happening, Input, Mode, RunConfig, ThingId};

use crate::recording::Headless;

const LOOK_S: f64 = 0.7;
const FAR_DEG: f32 = 4.0;
const RUN_S: f64 = 300.0;
const RATE_HZ: f64 = 60.0;

/// How many of a group of things were noticed.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Share {
    pub noticed: u32,
    pub of: u32,
}

impl Share {
    pub fn percent(self) -> f64 {
        100.0 * f64::from(self.noticed) / f64::from(self.of)
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct AttentionFigures {
    /// Things looked at for 0.7 s.
    pub looked_at: Share,
    /// Things that the eye never rested within 4 degrees of.
    pub never_near: Share,
    /// Things never looked at on purpose, however near the eye came.
    pub passed_over: Share,
}

/// How much the true gaze dwelt on one thing, and how near it came.
struct Exposure {
    looked_s: f64,
    nearest_px: f32,
}

fn classic(seed: u64, seconds: f64) -> RunConfig {
    let mut config = RunConfig::new(Mode::Classic, seed);
    config.seconds = Some(seconds);
    config.invulnerable = true;
    config
}

/// An observer in `runs` five-minute runs of `classic`, each with the offset in another direction. Drift
/// correction is off, and the game is not told the offset.
pub fn attention(method: AttentionMethod, offset_deg: f32, runs: u64) -> AttentionFigures {
    judge_attention(runs, |seed| {
        let mut config = classic(seed, RUN_S);
        config.options.attention = method;
        config.options.drift_correction = false;
        let player = Player::observer(LOOK_S, TrackerErrors::offset_by(offset_deg), seed);
        Headless::with_rates(config, player, Geometry::default(), RATE_HZ, RATE_HZ)
    })
}

/// What is compared with a simulated webcam.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WebcamTrial {
    /// The game is told that it is a webcam, and its error.
    AsWebcam,
    /// It is filtered and allowed for as a tracker with that error would be.
    AsTracker,
    /// As a webcam, but the eyes never leave the middle of the window.
    Parked,
}

/// The same observer before a webcam of 30 Hz, which is 3.5 degrees off and has 1.5 degrees of noise.
pub fn webcam_attention(trial: WebcamTrial, runs: u64) -> AttentionFigures {
    let mut errors = TrackerErrors::offset_by(3.5);
    errors.noise = 1.5;
    let error = Some(Degrees(errors.offset));
    judge_attention(runs, |seed| {
        let player = match trial {
            WebcamTrial::Parked => Player::new(PlayerKind::StareCentre, seed),
            _ => Player::observer(LOOK_S, errors, seed),
        };
        let mut run = Headless::with_rates(classic(seed, RUN_S), player, Geometry::default(), RATE_HZ, 30.0);
        match trial {
            WebcamTrial::AsTracker => run.send(Input::Device(GazeDevice::Tracker(error))),
            _ => run.use_webcam(error),
        }
        run
    })
}

fn judge_attention(runs: u64, start: impl Fn(u64) -> Headless) -> AttentionFigures {
    let geometry = Geometry::default();
    let mut figures = AttentionFigures::default();
    for mut run in (1..=runs).map(start) {
        let mut exposures = BTreeMap::<ThingId, Exposure>::new();
        let mut noticed = Vec::new();
        while !run.is_over() {
            run.frame(&mut |event| {
                if let Happening::Noticed { id } = event.happening {
                    noticed.push(id);
                }
            });
            for outline in run.world().screen().outlines.iter().filter(|outline| outline.in_range) {
                let exposure =
                    exposures.entry(outline.id).or_insert(Exposure { looked_s: 0.0, nearest_px: f32::INFINITY });
                exposure.looked_s += f64::from(run.truth().attending == Some(outline.id)) / RATE_HZ;
                exposure.nearest_px =
                    run.truth().gaze.map_or(f32::INFINITY, |gaze| outline.distance_px(gaze)).min(exposure.nearest_px);
            }
        }
        for (id, exposure) in exposures {
            let groups = [
                (&mut figures.looked_at, exposure.looked_s >= LOOK_S - 1e-6),
                (&mut figures.never_near, exposure.nearest_px > geometry.length_px(Degrees(FAR_DEG))),
                (&mut figures.passed_over, exposure.looked_s == 0.0),
            ];
            for (share, _) in groups.into_iter().filter(|group| group.1) {
                share.noticed += u32::from(noticed.contains(&id));
                share.of += 1;
            }
        }
    }
    figures
}

/// The error that is left after a minute of the expert's play with this offset, in degrees, for each of
/// `runs` runs, least first.
pub fn error_after_a_minute(offset_deg: f32, runs: u64) -> Vec<f32> {
    let geometry = Geometry::default();
    let left = |seed| {
        let player = Player::expert_with(TrackerErrors::offset_by(offset_deg), seed);
        let mut run = Headless::with_rates(classic(seed, 60.0), player, geometry, RATE_HZ, RATE_HZ);
        while !run.is_over() {
            run.frame(&mut |_| {});
        }
        let WindowPx { x, y } = run.world().corrected(WindowPx::default());
        (run.truth().bias_deg + Vec2::new(x, y) / geometry.length_px(Degrees(1.0))).length()
    };
    let mut errors: Vec<_> = (1..=runs).map(left).collect();
    errors.sort_by(f32::total_cmp);
    errors
}
