//! How the speed, the density of things and the stage grow with game time.

use crate::RunConfig;

pub(super) fn speed_mps(config: &RunConfig, time_s: f64) -> f64 {
    let progression = &config.tuning.progression;
    let start = if config.switches().progresses { progression.speed_factor_start } else { 1.0 };
    let growth = start + progression.speed_gain_per_minute * progress_s(config, time_s) / 60.0;
    let tutorial_pace = if config.switches().lessons { config.tuning.tutorial.pace } else { 1.0 };
    config.tuning.avatar.speed_mps * config.options.pace * tutorial_pace * growth.min(progression.speed_factor_max)
}

/// The chance that a tile holds something.
pub(super) fn thing_chance(config: &RunConfig, time_s: f64) -> f64 {
    let progression = &config.tuning.progression;
    let base = config.options.chances.thing;
    let grown = base + progression.thing_chance_gain_per_minute * progress_s(config, time_s) / 60.0;
    grown.min(progression.thing_chance_max).max(base)
}

pub(super) fn stage(config: &RunConfig, time_s: f64) -> usize {
    let progression = &config.tuning.progression;
    ((progress_s(config, time_s) / progression.stage_s) as usize).min(progression.stages.len() - 1)
}

/// A mode that does not progress stays as it starts.
fn progress_s(config: &RunConfig, time_s: f64) -> f64 {
    if config.switches().progresses { time_s } else { 0.0 }
}
