//! The arguments for tables of answers that were given outside the game.

use std::path::PathBuf;

use clap::Args;

#[derive(Args)]
pub struct ScoreArgs {
    /// CSV with the columns participant, condition, 1, 2, ...
    pub file: PathBuf,
    /// geq-core, geq-post, experience, or a questionnaire file
    #[arg(long, value_name = "NAME")]
    pub questionnaire: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}
