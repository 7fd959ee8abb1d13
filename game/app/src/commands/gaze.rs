//! `gaze serve` and `gaze inspect`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use zr_gaze::{FileFacts, GazeFile, ScreenFraction, SimulatedTracker, Wanderer};

use crate::cli::GazeCommand;
use crate::game::check_recording;

type Eyes = Box<dyn FnMut(f64) -> Option<ScreenFraction> + Send>;

pub fn run(command: GazeCommand) -> Result<()> {
    match command {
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
            let mut wanderer = Wanderer::new(1);
            let eyes: Eyes = match (file, hold) {
                (Some(path), _) => replay(path)?,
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
fn replay(path: PathBuf) -> Result<Eyes> {
    check_recording(&path)?;
    let (mut playing, mut point) = (None, None);
    Ok(Box::new(move |time_s| {
        if playing.is_none() {
            playing = Some((GazeFile::open(&path).ok()?.map_while(Result::ok).peekable(), time_s));
        }
        let (samples, started_s) = playing.as_mut()?;
        while let Some(sample) = samples.next_if(|sample| sample.time_s <= time_s - *started_s) {
            point = sample.valid.then_some(sample.point);
        }
        playing.take_if(|(samples, _)| samples.peek().is_none());
        point
    }))
}
