//! What the game's three windows share: the game's own, the replay's and the experimenter's.

use anyhow::{Result, anyhow};
use zr_gaze::AddedDelay;
use zr_platform::PacingMode;
use zr_runtime::{Activity, Application, Config, Context, Desktop, GazeChoice, Host, MonitorLayout};

const WITHOUT_A_DISPLAY: &str = "These commands work without one: simulate, screenshot, bench, head-motion, report, \
    export, replay --headless, study run --player, and the gaze and camera commands";

pub fn desktop() -> Result<Desktop> {
    Desktop::connect().map_err(|error| anyhow!("{error}. {WITHOUT_A_DISPLAY}"))
}

/// Runs an application that reads no tracker.
pub fn run_without_gaze(app: impl Application) -> Result<()> {
    let desktop = desktop()?;
    let context = Context::new(&GazeChoice::Pointer, AddedDelay::NONE)?;
    desktop.run(&mut Host::new(app, context), None)
}

/// A window with no latency to keep. It shrinks to fit `monitor`, or else the first.
pub fn plain_config(window_px: [u32; 2], monitor: Option<usize>, layout: &MonitorLayout) -> Config {
    let room_px = layout.monitors.get(monitor.unwrap_or(0)).map_or(window_px, |monitor| monitor.size_px);
    let scale = (0..2).map(|axis| room_px[axis] as f32 / window_px[axis] as f32).fold(1.0, f32::min);
    Config {
        window_px: window_px.map(|side| (side as f32 * scale).round().max(1.0) as u32),
        monitor,
        has_priority: false,
        activity: Activity::Idle,
        pacing: PacingMode::Plain,
        ..Config::default()
    }
}
