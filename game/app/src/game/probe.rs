//! The game's part in `latency`: it shows simulated eyes where to look, and gives up if no gaze comes.

use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};
use zr_gaze::ScreenFraction;
use zr_runtime::{Context, LatencyMeter};

use crate::run::Run;

const GIVES_UP_AFTER_S: f64 = LatencyMeter::WARM_UP_S + 2.0;

/// The nearest thing that has not been noticed yet.
pub type GazeTarget = Arc<Mutex<Option<ScreenFraction>>>;

pub struct LatencyProbe(GazeTarget);

impl LatencyProbe {
    pub fn new(target: GazeTarget) -> Self {
        Self(target)
    }

    pub fn update(&self, run: &Run, context: &Context) -> Result<()> {
        let waiting = run.world.screen().outlines.iter().filter(|outline| outline.in_range && !outline.noticed);
        let nearest = waiting.min_by(|a, b| a.distance_m.total_cmp(&b.distance_m));
        if let Ok(mut target) = self.0.try_lock() {
            *target = nearest.map(|outline| context.geometry.to_screen(outline.rects[0].centre()));
        }
        let is_overdue = run.clock.game_s > GIVES_UP_AFTER_S && !context.latency.has_kept_a_sample();
        match context.gaze.loss(context.now_s, false) {
            Some(loss) if is_overdue => bail!("no gaze to time. {}", loss.cause),
            _ => Ok(()),
        }
    }
}
