//! The arguments of the commands for the gaze cameras.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Subcommand, value_parser};
use zr_rules::expedition::{CameraModel, Edition};

use super::values::{edition, within};

#[derive(Subcommand)]
pub enum CameraCommand {
    /// Train the learned camera on expeditions that were recorded with a tracker and the manual camera
    Train {
        /// Recordings, participants, or folders of them: 4 minutes or more, in at least 2 recordings
        #[arg(required = true, value_name = "DIR")]
        dirs: Vec<PathBuf>,
        /// The model to write. It replaces an earlier model, and no other file
        #[arg(long, value_name = "FILE", default_value = zr_lab::recording::CAMERA_MODEL_FILE)]
        out: PathBuf,
        /// It chooses the recordings to hold out, and the first weights
        #[arg(long, value_name = "N", default_value_t = 1)]
        seed: u64,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Record simulated players with the manual camera, to train on
    Record {
        /// A new or empty folder [default: simulated-1, or the next free number]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Of play, in all
        #[arg(long, value_name = "M", default_value = "30", value_parser = within(1.0..=600.0))]
        minutes: f64,
        /// The expedition's edition
        #[arg(long, value_name = "1|2", default_value_t = Edition::LATEST, value_parser = edition())]
        edition: Edition,
    },
    /// Measure every camera against simulated players whose tracker is a degree off
    Compare {
        /// The learned camera's model [default: the built-in one]
        #[arg(long, value_name = "FILE", value_parser = model)]
        camera_model: Option<Arc<CameraModel>>,
        /// For each camera and player, of five clearings each
        #[arg(long, value_name = "N", default_value_t = 20, value_parser = value_parser!(u64).range(1..=1000))]
        runs: u64,
        /// The expedition's edition
        #[arg(long, value_name = "1|2", default_value_t = Edition::LATEST, value_parser = edition())]
        edition: Edition,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
}

pub(super) fn model(path: &str) -> Result<Arc<CameraModel>, zr_lab::files::Fault> {
    zr_lab::recording::read_camera_model(Path::new(path)).map(Arc::new)
}
