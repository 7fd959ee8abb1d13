//! The `gaze` commands, which work on gaze recordings, simulate a tracker, and evaluate the attention model.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use strum::VariantArray;
use zr_gaze::{FileFacts, Filter, GazeFile, Geometry, Sample, ScreenFraction, SimulatedEyes, SimulatedTracker};
use zr_lab::analysis::evaluation::{self, Share, WebcamTrial};
use zr_lab::analysis::settling::settling;
use zr_rules::AttentionMethod;

use zr_runtime::check_gaze_file;

use crate::cli::GazeCommand;

/// `compare` holds the recording in memory. This is over an hour at 150 Hz.
const COMPARED_SAMPLES_MAX: u64 = 600_000;

/// The point of gaze at a time in seconds, or `None` if the eyes are not tracked then.
type GazeAt = Box<dyn FnMut(f64) -> Option<ScreenFraction> + Send>;

pub fn run(command: GazeCommand) -> Result<()> {
    match command {
        GazeCommand::Classify { file, screen } => classify(&file, screen.geometry()),
        GazeCommand::Compare { file, screen } => compare(&file, screen.geometry()),
        GazeCommand::Evaluate => evaluate(),
        GazeCommand::Inspect { file, json } => inspect(&file, json),
        GazeCommand::List { no_lsl } => super::trackers::list(!no_lsl),
        GazeCommand::WebcamCheck { manifest } => super::webcam_check::run(&manifest),
        GazeCommand::Serve { file, port, rate, hold } => serve(file, port, rate, hold),
    }
}

fn inspect(path: &Path, as_json: bool) -> Result<()> {
    let facts = check_gaze_file(path)?;
    let FileFacts { samples, valid_share, rate_hz, duration_s, .. } = facts;
    let text = if as_json {
        serde_json::to_string(&facts)?
    } else {
        format!("{samples} samples at {rate_hz:.1} Hz over {duration_s:.1} s, {:.1}% valid", 100.0 * valid_share)
    };
    Ok(writeln!(io::stdout(), "{text}")?)
}

/// Serves a recording, a fixed point or a wandering gaze as a GP3 would, until the program is interrupted.
fn serve(file: Option<PathBuf>, port: u16, rate_hz: Option<f64>, hold: Option<ScreenFraction>) -> Result<()> {
    let default_hz = match &file {
        Some(path) => check_gaze_file(path)?.rate_hz.min(2000.0),
        None => 60.0,
    };
    let mut eyes = SimulatedEyes::new(1);
    let gaze: GazeAt = match (file, hold) {
        (Some(path), _) => replay(path),
        (None, Some(point)) => Box::new(move |_| Some(point)),
        (None, None) => Box::new(move |time_s| eyes.gaze_at(time_s)),
    };
    let server = SimulatedTracker::start(port, rate_hz.unwrap_or(default_hz), gaze)
        .with_context(|| format!("cannot serve on port {port}; choose another with --port"))?;
    let address = server.address();
    writeln!(io::stdout(), "{address}")?;
    eprintln!("Serving simulated gaze until interrupted. Play with: zombie-runner play --gaze gp3:{address}");
    loop {
        std::thread::park();
    }
}

/// Plays a recording in a loop, starting when the first sample is asked for.
fn replay(path: PathBuf) -> GazeAt {
    let mut playing = None;
    let mut point = None;
    Box::new(move |time_s| {
        if playing.is_none() {
            playing = Some((GazeFile::open(&path).ok()?.map_while(Result::ok).peekable(), time_s));
        }
        let (samples, started_s) = playing.as_mut()?;
        while let Some(sample) = samples.next_if(|sample| sample.time_s <= time_s - *started_s) {
            point = sample.valid.then_some(sample.point);
        }
        if samples.peek().is_none() {
            playing = None;
        }
        point
    })
}

/// Prints each sample with its label. A row is held back by one sample, because the next can revise its label.
fn classify(path: &Path, geometry: Geometry) -> Result<()> {
    check_gaze_file(path)?;
    let mut file = GazeFile::open(path)?;
    let mut filter = Filter::new(geometry);
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "t_s,x,y,label")?;
    let mut waiting: Option<Sample> = None;
    loop {
        let next = file.next().transpose()?.map(|raw| filter.push(raw));
        if let Some(sample) = waiting {
            let time_s = file.origin_s() + sample.raw.time_s;
            let label = next.map_or(sample.label, |next| next.previous_label);
            writeln!(out, "{time_s:.5},{:.5},{:.5},{label}", sample.point.x, sample.point.y)?;
        }
        waiting = next;
        if waiting.is_none() {
            return Ok(out.flush()?);
        }
    }
}

/// Compares our filter on the unfiltered columns (BPOG) with the vendor's filtered ones (FPOG).
fn compare(path: &Path, geometry: Geometry) -> Result<()> {
    let facts = check_gaze_file(path)?;
    ensure!(
        facts.samples <= COMPARED_SAMPLES_MAX,
        "{} has over {COMPARED_SAMPLES_MAX} samples; give a part of it",
        path.display()
    );
    ensure!(!facts.vendor_filtered, "{} has no BPOG columns to compare FPOG with", path.display());
    let vendor = GazeFile::open_vendor_filtered(path)?.collect::<Result<Vec<_>, _>>()?;
    let unfiltered = GazeFile::open(path)?.collect::<Result<Vec<_>, _>>()?;
    ensure!(unfiltered.len() == vendor.len(), "{} changed while it was being read", path.display());

    let mut filter = Filter::new(geometry);
    let start = Instant::now();
    for &raw in &unfiltered {
        std::hint::black_box(filter.push(raw));
    }
    let filter_us = start.elapsed().as_secs_f64() * 1e6 / unfiltered.len() as f64;
    let mut report = serde_json::to_value(settling(&unfiltered, &vendor, geometry))?;
    report["filter_us_a_sample"] = ((filter_us * 100.0).round() / 100.0).into();
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn evaluate() -> Result<()> {
    let mut out = io::stdout();
    let share = |share: Share| format!("{:.1}% of {}", share.percent(), share.of);
    writeln!(out, "Simulated. Things noticed, of those:")?;
    writeln!(
        out,
        "{:<9}{:<8}{:<20}{:<24}never looked at on purpose",
        "method", "offset", "looked at for 0.7 s", "never within 4 degrees"
    )?;
    for &method in AttentionMethod::VARIANTS {
        for offset_deg in [0.0, 1.0, 2.0] {
            let figures = evaluation::attention(method, offset_deg, 24);
            writeln!(
                out,
                "{method:<9}{offset_deg:<8}{:<20}{:<24}{}",
                share(figures.looked_at),
                share(figures.never_near),
                share(figures.passed_over)
            )?;
        }
    }
    writeln!(out, "Error after a minute of drift correction, in degrees, over 100 runs:")?;
    for offset_deg in [0.0, 2.0] {
        let errors = evaluation::error_after_a_minute(offset_deg, 100);
        let mean = errors.iter().sum::<f32>() / 100.0;
        writeln!(out, "from {offset_deg}: mean {mean:.2}, 90th percentile {:.2}, worst {:.2}", errors[89], errors[99])?;
    }
    writeln!(out, "With a webcam that is 3.5 degrees off. Things noticed, of those looked at and of the rest:")?;
    let trials = [
        ("as a webcam", WebcamTrial::AsWebcam),
        ("as a tracker", WebcamTrial::AsTracker),
        ("a parked gaze", WebcamTrial::Parked),
    ];
    for (name, trial) in trials {
        let figures = evaluation::webcam_attention(trial, 24);
        let looked_at = if figures.looked_at.of > 0 { share(figures.looked_at) } else { "none".into() };
        writeln!(out, "{name:<17}{looked_at:<20}{}", share(figures.passed_over))?;
    }
    Ok(())
}
