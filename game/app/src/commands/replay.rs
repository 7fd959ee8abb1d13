//! `replay`: a recording in a window, or its event log computed anew.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use zr_lab::recording::Recording;

use super::simulate::print_events;
use crate::cli::ReplayArgs;

pub fn run(args: &ReplayArgs) -> Result<()> {
    let recording = Recording::open(&args.dir)?;
    if !args.headless {
        return crate::replay::watch(recording, args.picture);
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
