//! `latency`: the real game in a window, with every sample's stamps kept.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result, bail};
use zr_gaze::{SimulatedTracker, TrackerKind, Wanderer};
use zr_lab::latency::{Measurements, Report};

use super::folder::Folder;
use crate::cli::{LatencyArgs, RunArgs};
use crate::game::{GazeSource, Launch, Photodiode, Sight, WARM_UP_S};
use crate::shell;

pub fn run(args: LatencyArgs) -> Result<()> {
    let LatencyArgs { seconds, mode, seed, rate, mut window, out, json } = args;
    let sight = Sight::default();
    let (_server, tracker) = match &window.gaze {
        GazeSource::Auto(_) => {
            let server = simulated_tracker(rate, sight.clone())?;
            window.gaze = GazeSource::Tracker(TrackerKind::Gp3, server.address().to_string());
            (Some(server), format!("simulated, at {rate} Hz"))
        }
        GazeSource::Tracker(kind, address) => (None, format!("{kind:?} at {address}")),
        _ => {
            bail!("latency times a tracker's samples; give --gaze gp3 or eyetribe, or leave it out for a simulated one")
        }
    };
    let folder = Folder::claim(out, "latency")?;

    let run = RunArgs {
        mode,
        seed: Some(seed),
        seconds: Some(WARM_UP_S + seconds),
        invulnerable: true,
        player: None,
        expedition: Default::default(),
    };
    let launch =
        Launch { run: Some(run), photodiode: Some(Photodiode::RightHalf), sight: Some(sight), ..Launch::menu(window) };
    let (measurements, mut conditions) = shell::run(launch)?.take_measurements();
    conditions.extend([("tracker".into(), tracker.as_str().into()), ("mode".into(), mode.to_string().into())]);
    let report = measurements
        .report(conditions)
        .with_context(|| format!("no gaze to time came from the tracker ({tracker})"))?;

    // The figures are printed even if the files cannot be written.
    let saved = save(&folder.path, &measurements, &report);
    let text = if json { serde_json::to_string(&report)? } else { report.to_string() };
    writeln!(io::stdout(), "{}", text.trim_end())?;
    if report.conditions["frames_without_tracker"] != 0 {
        eprintln!("The tracker sent nothing for part of the run, so there are fewer samples than asked for.");
    }
    saved?;
    eprintln!("Saved the rows and latency.html in {}.", folder.path.display());
    Ok(())
}

fn simulated_tracker(rate_hz: f64, sight: Sight) -> Result<SimulatedTracker> {
    let mut eyes = Wanderer::new(1);
    let gaze = move |time_s| eyes.gaze_drawn_to(sight.lock().ok().and_then(|sight| *sight), time_s);
    SimulatedTracker::start(0, rate_hz, gaze).context("cannot start the simulated tracker")
}

fn save(folder: &Path, measurements: &Measurements, report: &Report) -> Result<()> {
    let file = |name: &str, write: &dyn Fn(&mut BufWriter<File>) -> io::Result<()>| {
        let path = folder.join(name);
        let written = File::create_new(&path).map(BufWriter::new).and_then(|mut out| write(&mut out).and(out.flush()));
        written.with_context(|| format!("cannot write {}", path.display()))
    };
    file("samples.csv", &|out| measurements.write_samples(out))?;
    file("feedback.csv", &|out| measurements.write_feedback(out))?;
    file("latency.json", &|out| Ok(serde_json::to_writer_pretty(out, report)?))?;
    file("latency.html", &|out| out.write_all(measurements.page(report).as_bytes()))
}
