//! What each command does.

mod analysis;
mod bench;
mod camera;
mod folder;
mod gaze;
mod latency;
mod replay;
mod screenshot;
mod studio;
mod study;

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use zr_gaze::Geometry;
use zr_lab::recording::{Recorder, Source};
use zr_lab::{Headless, write_event};
use zr_players::PlayerKind;
use zr_rules::{Event, HeadPreset, Tuning};

use crate::cli::{BenchArgs, Cli, Command, ExportCommand, RunArgs};
use crate::game::Launch;
use crate::shell;

/// An expert in `classic` may never die.
const SIMULATION_S: f64 = 3600.0;

pub fn run(cli: Cli) -> Result<()> {
    if let Some(
        Command::Play { run, .. }
        | Command::Simulate { run, .. }
        | Command::Screenshot { run, .. }
        | Command::Bench(BenchArgs { run, .. }),
    ) = &cli.command
    {
        run.warning().into_iter().for_each(|warning| eprintln!("warning: {warning}"));
    }
    match cli.command {
        None => shell::run(Launch::menu(cli.window)).map(drop),
        Some(Command::Play { run, window, photodiode, flash_on_loss, record }) => {
            let is_scaled = window.picture.render_scale.is_some_and(|scale| scale != 1.0);
            ensure!(
                !(is_scaled && (photodiode || flash_on_loss)),
                "the squares fix the render scale at 1; leave out --render-scale"
            );
            shell::run(Launch { record, ..Launch::play(run, window, photodiode, flash_on_loss) }).map(drop)
        }
        Some(Command::Latency(args)) => latency::run(args),
        Some(Command::Simulate { run, record }) => simulate(&run, record),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Study(command)) => study::run(command),
        Some(Command::Report(args)) => analysis::report(args),
        Some(Command::Export(ExportCommand::Bids { dirs, out })) => analysis::export_bids(&dirs, out),
        Some(Command::Screenshot { run, picture, out, overlay }) => screenshot::run(&run, picture, &out, overlay),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::HeadMotion { name, seconds }) => head_motion(name, seconds),
        Some(Command::Gaze(command)) => gaze::run(command),
        Some(Command::Camera(command)) => camera::run(command),
    }
}

fn headless(args: &RunArgs, default_seconds: f64, geometry: Geometry) -> Headless {
    Headless::new(args.config(1, Some(default_seconds)), args.player.unwrap_or(PlayerKind::Expert), geometry)
}

fn simulate(args: &RunArgs, record: Option<PathBuf>) -> Result<()> {
    let mut run = headless(args, SIMULATION_S, Geometry::default());
    let mut events = Vec::new();
    let mut out = BufWriter::new(io::stdout().lock());
    if let Some(folder) = record {
        Recorder::claim(&folder)?;
        let source = Source::SimulatedPlayer(args.player.unwrap_or(PlayerKind::Expert).to_string());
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
fn print_events(out: &mut impl Write, outcome: &mut io::Result<()>) -> impl FnMut(Event) {
    move |event| {
        if outcome.is_ok() {
            *outcome = write_event(out, event);
        }
    }
}

fn head_motion(preset: HeadPreset, seconds: f64) -> Result<()> {
    let motion = preset.motion(Tuning::built_in());
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "t_s,tx_cm,ty_cm,tz_cm,rx_deg,ry_deg,rz_deg")?;
    for time_s in (0..=(seconds * 100.0).round() as u32).map(|row| f64::from(row) / 100.0) {
        writeln!(out, "{time_s:.2},{}", motion.at(time_s).map(|value| format!("{value:.4}")).join(","))?;
    }
    Ok(out.flush()?)
}
