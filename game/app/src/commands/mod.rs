//! What each command does.

mod bench;
mod gaze;
mod latency;
mod screenshot;
mod studio;

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use zr_gaze::Geometry;
use zr_lab::{Headless, write_event};
use zr_players::PlayerKind;
use zr_rules::{HeadPreset, Tuning};

use crate::cli::{Cli, Command, RunArgs};
use crate::game::Launch;
use crate::shell;

/// An expert in `classic` may never die.
const SIMULATION_S: f64 = 3600.0;

pub fn run(cli: Cli) -> Result<()> {
    match cli.command {
        None => shell::run(Launch { window: cli.window, run: None, photodiode: None, sight: None }).map(drop),
        Some(Command::Play { run, window, photodiode, flash_on_loss }) => {
            let is_scaled = window.picture.render_scale.is_some_and(|scale| scale != 1.0);
            ensure!(
                !(is_scaled && (photodiode || flash_on_loss)),
                "the squares fix the render scale at 1; leave out --render-scale"
            );
            shell::run(Launch::play(run, window, photodiode, flash_on_loss)).map(drop)
        }
        Some(Command::Latency(args)) => latency::run(args),
        Some(Command::Simulate(run)) => simulate(&run),
        Some(Command::Screenshot { run, picture, out, overlay }) => screenshot::run(&run, picture, &out, overlay),
        Some(Command::Bench(args)) => bench::run(&args),
        Some(Command::HeadMotion { name, seconds }) => head_motion(name, seconds),
        Some(Command::Gaze(command)) => gaze::run(command),
    }
}

fn headless(args: &RunArgs, default_seconds: f64, geometry: Geometry) -> Headless {
    Headless::new(args.config(1, Some(default_seconds)), args.player.unwrap_or(PlayerKind::Expert), geometry)
}

fn simulate(args: &RunArgs) -> Result<()> {
    let (mut run, mut events) = (headless(args, SIMULATION_S, Geometry::default()), Vec::new());
    let mut out = BufWriter::new(io::stdout().lock());
    while !run.is_over() {
        run.frame(&mut |event| events.push(event));
        events.drain(..).try_for_each(|event| write_event(&mut out, event))?;
    }
    Ok(out.flush()?)
}

fn head_motion(preset: HeadPreset, seconds: f64) -> Result<()> {
    let (motion, mut out) = (preset.motion(Tuning::built_in()), BufWriter::new(io::stdout().lock()));
    writeln!(out, "t_s,tx_cm,ty_cm,tz_cm,rx_deg,ry_deg,rz_deg")?;
    for time_s in (0..=(seconds * 100.0).round() as u32).map(|row| f64::from(row) / 100.0) {
        writeln!(out, "{time_s:.2},{}", motion.at(time_s).map(|value| format!("{value:.4}")).join(","))?;
    }
    Ok(out.flush()?)
}
