//! What each command does.

mod analysis;
mod bench;
mod camera;
mod folder;
mod gaze;
mod latency;
mod offscreen;
mod replay;
mod score;
mod screenshot;
mod simulate;
mod study;
mod trackers;
mod webcam_check;

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use zr_rules::expedition::CameraKind;
use zr_rules::{HeadPreset, Tuning};

use crate::cli::{BenchArgs, Cli, Command, ExportCommand};
use crate::game::{self, Launch};

pub fn run(cli: Cli) -> Result<()> {
    if let Some(
        Command::Play { run, .. }
        | Command::Simulate { run, .. }
        | Command::Screenshot { run, .. }
        | Command::Bench(BenchArgs { run, .. }),
    ) = &cli.command
        && let Some(warning) = run.warning()
    {
        eprintln!("warning: {warning}");
    }
    match cli.command {
        None => game::play(None, Launch { eyes_only: cli.eyes_only, ..Launch::menu(cli.window) }).map(drop),
        Some(Command::Play { run, window, photodiode, flash_on_loss, record }) => {
            ensure!(
                run.tracker_error.is_none() || run.player.is_some(),
                "--tracker-error is a simulated player's; add --player"
            );
            ensure!(
                run.expedition.camera() != Some(CameraKind::Still) || run.player.is_some(),
                "--camera still is a control for simulated players; add --player"
            );
            let is_scaled = window.picture.render_scale.is_some_and(|scale| scale != 1.0);
            ensure!(
                !(is_scaled && (photodiode || flash_on_loss)),
                "the squares fix the render scale at 1; leave out --render-scale"
            );
            game::play(None, Launch { record, ..Launch::play(run, window, photodiode, flash_on_loss) }).map(drop)
        }
        Some(Command::Latency(args)) => latency::run(args),
        Some(Command::Simulate { run, record }) => simulate::run(&run, record),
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

fn head_motion(preset: HeadPreset, seconds: f64) -> Result<()> {
    let motion = preset.motion(Tuning::built_in());
    let mut out = BufWriter::new(io::stdout().lock());
    writeln!(out, "t_s,tx_cm,ty_cm,tz_cm,rx_deg,ry_deg,rz_deg")?;
    for time_s in (0..=(seconds * 100.0).round() as u32).map(|row| f64::from(row) / 100.0) {
        writeln!(out, "{time_s:.2},{}", motion.at(time_s).map(|value| format!("{value:.4}")).join(","))?;
    }
    Ok(out.flush()?)
}
