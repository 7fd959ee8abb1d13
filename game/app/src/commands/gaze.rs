//! The `gaze` commands.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use strum::VariantArray;
use zr_gaze::{FileFacts, Filter, GazeFile, Geometry, Sample, ScreenFraction, SimulatedTracker, Wanderer};
use zr_lab::evaluation::{self, Share};
use zr_lab::settling::settling;
use zr_rules::AttentionMethod;

use crate::cli::GazeCommand;
use crate::game::check_recording;

/// `compare` holds the recording in memory. This is over an hour at 150 Hz.
const COMPARED_SAMPLES_MAX: u64 = 600_000;

type Eyes = Box<dyn FnMut(f64) -> Option<ScreenFraction> + Send>;

pub fn run(command: GazeCommand) -> Result<()> {
    match command {
        GazeCommand::Classify { file, screen } => classify(&file, screen.geometry()),
        GazeCommand::Compare { file, screen } => compare(&file, screen.geometry()),
        GazeCommand::Evaluate => evaluate(),
        GazeCommand::Inspect { file, json } => {
            let facts = check_recording(&file)?;
            let FileFacts { samples, valid_share, rate_hz, duration_s, .. } = facts;
            let plain = format!(
                "{samples} samples at {rate_hz:.1} Hz over {duration_s:.1} s, {:.1}% valid",
                100.0 * valid_share
            );
            Ok(writeln!(io::stdout(), "{}", if json { serde_json::to_string(&facts)? } else { plain })?)
        }
        GazeCommand::Serve { file, port, rate, hold } => {
            let recorded_hz = file.as_deref().map(check_recording).transpose()?.map(|facts| facts.rate_hz.min(1000.0));
            let rate = rate.or(recorded_hz).unwrap_or(60.0);
            let mut wanderer = Wanderer::new(1);
            let eyes: Eyes = match (file, hold) {
                (Some(path), _) => replay(path),
                (None, Some(point)) => Box::new(move |_| Some(point)),
                (None, None) => Box::new(move |time_s| wanderer.gaze_at(time_s)),
            };
            let server = SimulatedTracker::start(port, rate, eyes)
                .with_context(|| format!("cannot serve on port {port}; choose another with --port"))?;
            writeln!(io::stdout(), "{}", server.address())?;
            eprintln!(
                "Serving simulated gaze until interrupted. Play with: zombie-runner play --gaze gp3:{}",
                server.address()
            );
            loop {
                std::thread::park();
            }
        }
    }
}

/// The recording starts when it is first asked for, and again whenever it ends.
fn replay(path: PathBuf) -> Eyes {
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
        playing.take_if(|(samples, _)| samples.peek().is_none());
        point
    })
}

/// Each row waits for the next sample, which settles its label.
fn classify(path: &Path, geometry: Geometry) -> Result<()> {
    check_recording(path)?;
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

fn compare(path: &Path, geometry: Geometry) -> Result<()> {
    let facts = check_recording(path)?;
    ensure!(
        facts.samples <= COMPARED_SAMPLES_MAX,
        "{} has over {COMPARED_SAMPLES_MAX} samples; give a part of it",
        path.display()
    );
    ensure!(!facts.vendor_filtered, "{} has no BPOG columns to compare FPOG with", path.display());
    let vendor = GazeFile::open_vendor_filtered(path)?.collect::<Result<Vec<_>, _>>()?;
    let best = GazeFile::open(path)?.collect::<Result<Vec<_>, _>>()?;
    ensure!(best.len() == vendor.len(), "{} changed while it was being read", path.display());

    let mut filter = Filter::new(geometry);
    let start = Instant::now();
    best.iter().for_each(|&raw| _ = std::hint::black_box(filter.push(raw)));
    let filter_us = start.elapsed().as_secs_f64() * 1e6 / best.len() as f64;
    let mut report = serde_json::to_value(settling(&best, &vendor, geometry))?;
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
    for (&method, offset_deg) in
        AttentionMethod::VARIANTS.iter().flat_map(|method| [0.0, 1.0, 2.0].map(|offset| (method, offset)))
    {
        let figures = evaluation::attention(method, offset_deg, 24);
        writeln!(
            out,
            "{method:<9}{offset_deg:<8}{:<20}{:<24}{}",
            share(figures.looked_at),
            share(figures.never_near),
            share(figures.passed_over)
        )?;
    }
    writeln!(out, "Error after a minute of drift correction, in degrees, over 100 runs:")?;
    for offset_deg in [0.0, 2.0] {
        let errors = evaluation::error_after_a_minute(offset_deg, 100);
        let mean = errors.iter().sum::<f32>() / 100.0;
        writeln!(out, "from {offset_deg}: mean {mean:.2}, 90th percentile {:.2}, worst {:.2}", errors[89], errors[99])?;
    }
    Ok(())
}
