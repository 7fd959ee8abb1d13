//! The arguments for tables of answers that were given outside the game.

use std::path::PathBuf;

use clap::Args;
use zr_lab::analysis::ColumnNames;

#[derive(Args)]
pub struct ScoreArgs {
    /// CSV or .xlsx: the columns participant, condition, 1, 2, ..., or an export of Google Forms or Qualtrics
    pub file: PathBuf,
    /// geq-core, geq-post, experience, or a questionnaire file
    #[arg(long, value_name = "NAME")]
    pub questionnaire: PathBuf,
    #[command(flatten)]
    pub columns: ColumnArgs,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Args)]
pub struct ColumnArgs {
    /// How the heading of the participants' column starts [default: participant]
    #[arg(long, value_name = "NAME")]
    participant_column: Option<String>,
    /// How the heading of the conditions' column starts [default: condition, if there is one]
    #[arg(long, value_name = "NAME")]
    condition_column: Option<String>,
}

impl ColumnArgs {
    pub fn names(&self) -> ColumnNames {
        ColumnNames { participant: self.participant_column.clone(), condition: self.condition_column.clone() }
    }
}
