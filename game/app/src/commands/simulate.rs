//! `simulate`: a simulated player's run, as an event log.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use zr_gaze::Geometry;
use zr_lab::recording::{Headless, Recorder, Source, write_event};
use zr_rules::Event;

use crate::cli::RunArgs;

/// An expert in `classic` may never die.
const SIMULATION_S: f64 = 3600.0;

pub fn headless(args: &RunArgs, default_seconds: f64, geometry: Geometry) -> Headless {
    Headless::of(args.config(1, Some(default_seconds)), args.player_or_expert(), geometry)
}

pub fn run(args: &RunArgs, record: Option<PathBuf>) -> Result<()> {
    let mut run = headless(args, SIMULATION_S, Geometry::default());
    let mut events = Vec::new();
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(folder) = record {
        Recorder::claim(&folder)?;
        let source = Source::SimulatedPlayer(args.player_or_expert().to_string());
        let mut printed = Ok(());
        // A reader that has seen enough does not cut the recording short.
        run.record(folder, source, &mut print_events(&mut out, &mut printed))?;
        printed?;
    }
    while !run.is_over() {
        run.frame(&mut |event| events.push(event));
        events.drain(..).try_for_each(|event| write_event(&mut out, event))?;
    }
    Ok(out.flush()?)
}

/// A listener that stops at its first failure to write, and leaves that in `outcome`.
pub fn print_events(out: &mut impl Write, outcome: &mut io::Result<()>) -> impl FnMut(Event) {
    move |event| {
        if outcome.is_ok() {
            *outcome = write_event(out, event);
        }
    }
}
