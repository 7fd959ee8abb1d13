//! The arguments of `report` and `export`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::answers::ColumnArgs;

#[derive(Args)]
pub struct ReportArgs {
    /// Recordings, participants, or folders of them from any number of computers
    #[arg(required = true, value_name = "DIR")]
    pub dirs: Vec<PathBuf>,
    /// A new or empty folder [default: report-1, or the next free number]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Add answers given on paper or in an online form, from a table that `study score` reads
    #[arg(long, num_args = 2, value_names = ["QUESTIONNAIRE", "FILE"])]
    pub answers: Vec<PathBuf>,
    #[command(flatten)]
    pub columns: ColumnArgs,
    /// Take the factors and the exclusion rules from this study file [default: those stored with the participants]
    #[arg(long, value_name = "FILE")]
    pub study: Option<PathBuf>,
    /// Also write where each thing was at each gaze sample, which takes about 1 MB for a minute of play
    #[arg(long)]
    pub positions: bool,
}

#[derive(Subcommand)]
pub enum ExportCommand {
    /// Write a BIDS eye-tracking data set
    Bids {
        /// Recordings, participants, or folders of them
        #[arg(required = true, value_name = "DIR")]
        dirs: Vec<PathBuf>,
        /// A new or empty folder [default: bids-1, or the next free number]
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
    },
}
