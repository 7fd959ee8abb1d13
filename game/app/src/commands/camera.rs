//! The `camera` commands, which train the learned camera, record simulated runs for it, and compare the cameras.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;
use zr_lab::recording::{read_camera_model, write_camera_model};
use zr_lab::training::{self, Outcome, Trial};
use zr_players::PlayerKind;
use zr_rules::expedition::{CameraModel, Edition};

use super::folder::Folder;
use crate::cli::CameraCommand;

pub fn run(command: CameraCommand) -> Result<()> {
    match command {
        CameraCommand::Train { dirs, out, seed, json } => train(&dirs, &out, seed, json),
        CameraCommand::Record { out, minutes, edition } => {
            let out = Folder::claim(out, "simulated")?;
            let bar = ProgressBar::new(minutes as u64);
            training::record_players(&out.path, edition, minutes, &mut |done| bar.set_position(done as u64))?;
            bar.finish_and_clear();
            Ok(writeln!(io::stdout(), "{}", out.path.display())?)
        }
        CameraCommand::Compare { camera_model, runs, edition, json } => compare(camera_model, edition, runs, json),
    }
}

/// Training is slow, so a path that cannot be written, or that holds another kind of file, is refused first.
fn check_model_path(out: &Path) -> Result<()> {
    let names_a_folder = out.is_dir() || out.to_string_lossy().ends_with(std::path::is_separator);
    ensure!(!names_a_folder, "{} is a folder; give --out the name of a file", out.display());
    let is_missing_or_empty = out.metadata().map_or(true, |file| file.len() == 0 && file.is_file());
    ensure!(
        is_missing_or_empty || read_camera_model(out).is_ok(),
        "{} is there already and is not a sound model, so it is not replaced; choose another with --out",
        out.display()
    );
    tempfile::NamedTempFile::new_in(out.parent().unwrap_or(out))
        .map_err(|error| io::Error::from(error.kind()))
        .with_context(|| format!("cannot write {}; choose another with --out", out.display()))?;
    Ok(())
}

fn train(dirs: &[PathBuf], out: &Path, seed: u64, as_json: bool) -> Result<()> {
    check_model_path(out)?;
    let bar = ProgressBar::new(100).with_style(ProgressStyle::with_template("{bar:40} {percent:>3}% {msg}")?);
    let trained = training::train(dirs, seed, &mut |progress| {
        if bar.is_hidden() && bar.message() != progress.stage {
            eprintln!("{:3.0}% {}", 100.0 * progress.share, progress.stage);
        }
        bar.set_message(progress.stage);
        bar.set_position((100.0 * progress.share) as u64);
    });
    bar.finish_and_clear();
    let trained = trained?;
    let evaluation = trained.evaluation;
    for warning in &evaluation.warnings {
        eprintln!("warning: {warning}");
    }
    write_camera_model(out, &trained.model)?;
    eprintln!("Saved {0}. To play with it: play --mode expedition --camera-model {0}", out.display());
    let text = if as_json { serde_json::to_string(&evaluation)? } else { evaluation.to_string() };
    Ok(writeln!(io::stdout(), "{}", text.trim_end())?)
}

fn compare(model: Option<Arc<CameraModel>>, edition: Edition, runs: u64, as_json: bool) -> Result<()> {
    let mut out = io::stdout();
    let mut all = json!({ "version": 1, "simulated": true, "runs": runs, "edition": edition });
    for player in [PlayerKind::Expert, PlayerKind::Novice] {
        if !as_json {
            writeln!(
                out,
                "The simulated {player}, in edition {edition}, with a tracker a degree off. Runs: {runs}.\n{}",
                Outcome::HEADING
            )?;
        }
        for trial in Trial::in_edition(edition, player, model.clone()) {
            let camera = trial.name();
            let outcome = trial.play(runs);
            all[player.to_string()][&camera] = json!(outcome);
            if !as_json {
                writeln!(out, "{camera:<10}{outcome}")?;
            }
        }
    }
    if as_json {
        writeln!(out, "{all}")?;
    }
    Ok(())
}
