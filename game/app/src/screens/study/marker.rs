//! What `--lsl-out` tells of a study. Anyone on the network may read it, so it holds no id and no answer.

use serde_json::{Value, json};
use zr_lab::study::{Prompt, Session};

pub fn of_prompt(prompt: &Prompt, session: &Session) -> Value {
    let shows = match prompt {
        Prompt::Cue(_) => "cue",
        Prompt::Question { .. } => "question",
        Prompt::Calibration { .. } => "calibration",
        Prompt::Validation { .. } => "validation",
        Prompt::Play(_) => "play",
        Prompt::Choice { .. } => "choice",
        Prompt::Consent { .. } => "consent",
        Prompt::Finished | Prompt::EndedEarly { .. } => "end",
        _ => "page",
    };
    let [step, _] = session.place();
    let mut marker = json!({ "event": "step", "step": step, "condition": session.condition(), "shows": shows });
    match prompt {
        Prompt::Question { number, .. } => marker["question"] = json!(number),
        Prompt::Play(life) => marker["gaze_delay_ms"] = json!(life.config.gaze_delay.fixed_ms),
        _ => {}
    }
    marker
}
