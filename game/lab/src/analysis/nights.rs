//! Plays many simulated nights, for the figures by which the mode is balanced.

use zr_gaze::Geometry;
use zr_players::PlayerSpec;
use zr_rules::{Happening, Kind, Mode, RunConfig};

use crate::recording::Headless;

/// The longest wait for something new to see is measured over this much of the night's start.
const OPENING_S: f64 = 120.0;

/// What one simulated night came to.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct NightFigures {
    pub seconds: f64,
    pub reached_dawn: bool,
    pub spawned: u32,
    pub noticed: u32,
    /// Of those, the ones in the middle ninth of the window.
    pub noticed_in_middle: u32,
    /// The longest time with no `seen` event, in the first two minutes. The start and the end count as events.
    pub longest_gap_s: f64,
    pub blows: u32,
    pub killer: Option<Kind>,
    /// The last leg that was begun, from 1.
    pub leg: usize,
    pub score: u64,
}

impl NightFigures {
    /// `adjust` may change the run's configuration.
    pub fn of(player: PlayerSpec, seed: u64, adjust: impl Fn(&mut RunConfig)) -> Self {
        let mut config = RunConfig::new(Mode::Night, seed);
        config.seconds = Some(1800.0);
        adjust(&mut config);
        Self::play(Headless::of(config, player, Geometry::default()))
    }

    /// The run must be a night with an end.
    pub fn play(mut run: Headless) -> Self {
        let mut figures = Self::default();
        let mut seen_s = 0.0;
        let middle = 1.0 / 3.0..=2.0 / 3.0;
        while !run.is_over() {
            run.frame(&mut |event| match event.happening {
                Happening::Seen { .. } | Happening::Summary(_) => {
                    let time_s = event.time_s.min(OPENING_S);
                    figures.longest_gap_s = figures.longest_gap_s.max(time_s - std::mem::replace(&mut seen_s, time_s));
                }
                Happening::NoticedAt { x, y, .. } => {
                    figures.noticed_in_middle += u32::from(middle.contains(&x) && middle.contains(&y));
                }
                Happening::Attacked { .. } => figures.blows += 1,
                _ => {}
            });
        }
        let summary = run.world().summary();
        let outcome = summary.night.unwrap_or_default();
        Self {
            seconds: summary.seconds,
            reached_dawn: outcome.completed,
            spawned: summary.spawned,
            noticed: summary.noticed,
            killer: run.world().night().and_then(|night| night.killer()).map(|killer| killer.kind),
            leg: outcome.leg,
            score: summary.score,
            ..figures
        }
    }
}
