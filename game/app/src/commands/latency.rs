//! `latency`: the real game in a window, with every sample's stamps kept.

use std::io::{self, Write};

use anyhow::{Context, Result, bail};
use serde_json::json;
use zr_gaze::{SimulatedEyes, SimulatedTracker};
use zr_runtime::{GazeChoice, LatencyMeter, save_latency};

use super::folder::Folder;
use crate::cli::{LatencyArgs, RunArgs};
use crate::game::{self, GazeTarget, Launch};

pub fn run(args: LatencyArgs) -> Result<()> {
    let LatencyArgs { seconds, mode, seed, rate, mut window, out, json } = args;
    let target = GazeTarget::default();
    let mut server = None;
    match &window.gaze {
        GazeChoice::Auto(_) => {
            let address = server.insert(simulated_tracker(rate, target.clone())?).address();
            window.gaze = format!("gp3:{address}").parse().map_err(anyhow::Error::msg)?;
        }
        GazeChoice::Tracker(_) => {}
        _ => {
            bail!("latency times a tracker's samples; name one with --gaze, or leave it out for a simulated one")
        }
    }
    let folder = Folder::claim(out, "latency")?;

    let run = RunArgs {
        mode,
        seed: Some(seed),
        seconds: Some(LatencyMeter::WARM_UP_S + seconds),
        invulnerable: true,
        player: None,
        tracker_error: None,
        eyes_only: false,
        view: None,
        expedition: Default::default(),
    };
    let mut host = game::play(None, Launch { gaze_target: Some(target), ..Launch::play(run, window, true, false) })?;
    let tracker = match host.context.gaze.connected_mut() {
        Some(live) if server.is_none() => format!("{} at {}", reported_name(live.tracker.info().name), live.address()),
        _ => format!("simulated, at {rate} Hz"),
    };
    let (measurements, mut conditions) = host.take_measurements();
    let layers = &host.app.settings;
    let settings = layers.effective();
    let of_the_game = [
        ("tracker", json!(tracker)),
        ("mode", json!(mode.to_string())),
        ("frame_cap", json!(settings.timing.frame_cap)),
        ("quality", json!(layers.quality(host.context.adapter_class()))),
        ("render_scale", json!(settings.display.render_scale)),
        ("overlay", json!(settings.timing.overlay)),
        ("added_delay_ms", json!(layers.delay().fixed_ms)),
        ("added_jitter_ms", json!(layers.delay().jitter_ms)),
        ("dwell_s", json!(layers.run_options().dwell_s)),
    ];
    conditions.extend(of_the_game.map(|(key, value)| (key.to_owned(), value)));
    let report = measurements
        .report(conditions)
        .with_context(|| format!("no gaze to time came from the tracker ({tracker})"))?;

    // The figures are printed even if the files cannot be written.
    let saved = save_latency(&folder.path, &measurements, &report);
    let text = if json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{}", text.trim_end())?;
    if report.conditions["frames_without_tracker"] != 0 {
        eprintln!("The tracker sent nothing for part of the run, so there are fewer samples than asked for.");
    }
    saved?;
    eprintln!("Saved the rows and latency.html in {}.", folder.path.display());
    Ok(())
}

/// Version 1 of the report spells these two its own way.
fn reported_name(source: &str) -> &str {
    match source {
        "gp3" => "Gp3",
        "eyetribe" => "EyeTribe",
        other => other,
    }
}

fn simulated_tracker(rate_hz: f64, target: GazeTarget) -> Result<SimulatedTracker> {
    let mut eyes = SimulatedEyes::new(1);
    let gaze = move |time_s| eyes.gaze_on_target(target.lock().ok().and_then(|target| *target), time_s);
    SimulatedTracker::start(0, rate_hz, gaze).context("cannot start the simulated tracker")
}
