//! The event log: JSON Lines, described in `docs/commands.md`.

use std::io::{self, Write};

use serde::Serialize;
use zr_rules::{Event, Happening};

/// Stated in each run's summary line. Raise it when a key changes its meaning.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Line {
    t: f64,
    #[serde(flatten)]
    happening: Happening,
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<u32>,
}

pub(crate) fn is_logged(event: &Event) -> bool {
    use Happening::*;
    !matches!(
        event.happening,
        Shot | Impact { .. }
            | Stage { .. }
            | Landed { .. }
            | Blast { .. }
            | Reload
            | WindUp { .. }
            | Struck { .. }
            | Scored { .. }
    )
}

/// Writes the event's line, if it is one that the log holds.
pub fn write_event(out: &mut impl Write, event: Event) -> io::Result<()> {
    let round = |seconds: f64| (seconds * 1e4).round() / 1e4;
    let mut line = Line { t: round(event.time_s), happening: event.happening, version: None };
    match &mut line.happening {
        _ if !is_logged(&event) => return Ok(()),
        Happening::Summary(summary) => {
            summary.seconds = round(summary.seconds);
            line.version = Some(VERSION);
        }
        _ => {}
    }
    serde_json::to_writer(&mut *out, &line)?;
    out.write_all(b"\n")
}

/// A director's choice, a recognition or an adaptation, with its reason, in words.
pub fn explain(happening: &Happening) -> Option<String> {
    Some(match *happening {
        Happening::Clearing { clearing, director, enemies, target, predicted, .. } => {
            let predicted = predicted.map(|it| format!(", predicted {it:.2}")).unwrap_or_default();
            format!("Clearing {clearing}: {director} chose {enemies}; wanted {target:.2}{predicted}")
        }
        Happening::Cleared { clearing: clearing @ 1.., performance, .. } => {
            format!("Clearing {clearing}: performance {performance:.2}")
        }
        Happening::Recognition { sign, evidence, level } => format!("Seen: {sign}; evidence {evidence}, level {level}"),
        Happening::Adaptation { name, reason } => format!("Adapted: {name}, for {reason}"),
        Happening::Lifted { name, reason } => format!("Lifted: {name}, for {reason}"),
        _ => return None,
    })
}
