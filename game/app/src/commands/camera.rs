//! `camera`: train, record and compare.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use strum::VariantArray;
use zr_lab::camera::{self, Figures, Trial};
use zr_players::PlayerKind;
use zr_rules::expedition::{CameraKind, CameraModel};

use super::folder::Folder;
use crate::cli::CameraCommand;

pub fn run(command: CameraCommand) -> Result<()> {
    match command {
        CameraCommand::Train { dirs, out, seed, json } => train(&dirs, &out, seed, json),
        CameraCommand::Record { out, minutes } => {
            let (out, bar) = (Folder::claim(out, "simulated")?, ProgressBar::new(minutes as u64));
            camera::record_simulated(&out.path, minutes, &mut |done| bar.set_position(done as u64))?;
            bar.finish_and_clear();
            Ok(writeln!(io::stdout(), "{}", out.path.display())?)
        }
        CameraCommand::Compare { camera_model, runs, json } => compare(camera_model, runs, json),
    }
}

fn train(dirs: &[PathBuf], out: &Path, seed: u64, as_json: bool) -> Result<()> {
    let is_free =
        out.metadata().map_or(true, |file| file.is_file() && file.len() == 0) || camera::read_model(out).is_ok();
    ensure!(
        is_free,
        "{} is there already and is not a sound model; remove it, or choose another with --out",
        out.display()
    );
    // A bad path must cost no work.
    tempfile::NamedTempFile::new_in(out.parent().unwrap_or(out))
        .map_err(|error| io::Error::from(error.kind()))
        .with_context(|| format!("cannot write {}; choose another with --out", out.display()))?;

    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:40} {percent:>3}% {msg}")?);
    let trained = camera::train(dirs, seed, &mut |progress| {
        if bar.is_hidden() && bar.message() != progress.stage {
            eprintln!("{:3.0}% {}", 100.0 * progress.share, progress.stage);
        }
        bar.set_message(progress.stage);
        bar.set_position((100.0 * progress.share) as u64);
    });
    bar.finish_and_clear();
    let (model, evaluation) = trained.map(|it| (it.model, it.evaluation))?;
    evaluation.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
    camera::write_model(out, &model)?;
    eprintln!("Saved {0}. To play with it: play --mode expedition --camera-model {0}", out.display());
    let text = if as_json { serde_json::to_string(&evaluation)? } else { evaluation.to_string() };
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

fn compare(model: Option<Arc<CameraModel>>, runs: u64, as_json: bool) -> Result<()> {
    let (mut out, mut all) = (io::stdout(), json!({ "version": 1, "simulated": true, "runs": runs }));
    for player in [PlayerKind::Expert, PlayerKind::Novice] {
        if !as_json {
            writeln!(out, "The simulated {player}, with a tracker a degree off. Runs: {runs}.\n{}", Figures::HEADING)?;
        }
        for &camera in CameraKind::VARIANTS {
            let figures = Trial::new(camera, player, model.clone()).play(runs);
            all[player.to_string()][camera.to_string()] = json!(figures);
            if !as_json {
                writeln!(out, "{camera:<10}{figures}")?;
            }
        }
    }
    Ok(if as_json { writeln!(out, "{all}") } else { Ok(()) }?)
}
