//! `study score`: the components of a table of answers.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use serde_json::json;
use zr_lab::analysis::{AnswerTable, ComponentScore};
use zr_lab::study::Questionnaire;

use crate::cli::ScoreArgs;

pub fn run(ScoreArgs { file, questionnaire, columns, json: as_json }: &ScoreArgs) -> Result<()> {
    let table = AnswerTable::read_with(file, Questionnaire::read(questionnaire)?, &columns.names())?;
    for note in table.notes() {
        eprintln!("note: {note}");
    }
    let scores = table.scores();
    let mut out = io::stdout().lock();
    ensure!(!scores.is_empty(), "{} has no components to score", questionnaire.display());
    if *as_json {
        let mut object = json!({});
        for score in &scores {
            object[&score.condition][&score.component] = json!(score);
        }
        return Ok(writeln!(out, "{object}")?);
    }
    for of_condition in scores.chunk_by(|a, b| a.condition == b.condition) {
        writeln!(
            out,
            "{:<26}{:>5}{:>9}{:>9}",
            of_condition[0].condition.escape_debug().to_string(),
            "n",
            "mean",
            "se"
        )?;
        for ComponentScore { component, n, mean, se, .. } in of_condition {
            let cell = |value: &Option<f64>| value.map_or("-".into(), |value| format!("{value:.3}"));
            writeln!(out, "  {component:<24}{n:>5}{:>9}{:>9}", cell(mean), cell(se))?;
        }
    }
    Ok(())
}
