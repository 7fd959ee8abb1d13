//! The arguments of `report` and `export`.

use std::path::PathBuf;

use clap::{Args, Subcommand};

#[derive(Args)]
pub struct ReportArgs {
    /// Recordings, participants, or folders of them from any number of computers
    #[arg(required = true, value_name = "DIR")]
    pub dirs: Vec<PathBuf>,
    /// A new or empty folder [default: report-1, or the next free number]
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Add answers given on paper, from a table that `study score` reads
    #[arg(long, num_args = 2, value_names = ["QUESTIONNAIRE", "FILE"])]
    pub answers: Vec<PathBuf>,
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
