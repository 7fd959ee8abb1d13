//! `replay`: a recording in a window or as a video, or its event log computed anew.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use zr_lab::recording::Recording;

use super::simulate::print_events;
use crate::cli::ReplayArgs;

pub fn run(args: &ReplayArgs) -> Result<()> {
    let recording = Recording::open(&args.dir)?;
    if !args.headless {
        return show(recording, args);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut printed = Ok(());
    let replayed = zr_lab::recording::replay(&recording, &mut print_events(&mut out, &mut printed))?;
    let printed = printed.and_then(|()| out.flush());
    if let Some(divergence) = replayed.divergence {
        return Err(divergence.into());
    }
    if replayed.is_cut_short {
        eprintln!(
            "The recording was cut short at {:.2} s, so the summary is of the run until then.",
            replayed.summary.seconds
        );
    }
    Ok(printed?)
}

fn show(recording: Recording, args: &ReplayArgs) -> Result<()> {
    let replayed = zr_lab::recording::replay(&recording, &mut |_| {})?;
    if let Some(divergence) = &replayed.divergence {
        eprintln!("warning: {divergence}");
    }
    let length_s = replayed.summary.seconds;
    let Some(out) = &args.video else { return crate::replay::watch(recording, length_s, args.picture) };
    let span_s = args.from.unwrap_or(0.0)..args.to.unwrap_or(length_s).min(length_s);
    ensure!(!span_s.is_empty(), "--from must come before --to, and before the recording's end at {length_s:.2} s");
    crate::replay::write_video(&recording, span_s, args.picture, out)
}
