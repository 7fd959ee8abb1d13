//! Replays a recording, and compares what happens with its event log.

use std::collections::BTreeMap;

use serde_json::Value;
use zr_rules::Event;

use super::event_log::{is_logged, write_event};
use super::file_names::{EVENT_LOG, JOURNAL};
use super::folder::Recording;
use super::inspection::Inspected;
use super::playback::Playback;
use crate::files::{Fault, JsonLines};

/// How a replay compares with its recording.
#[derive(Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// The first line of the recorded event log that did not come about again, or else the first damaged file.
    pub divergence: Option<Fault>,
    /// The recording ends before its run did. The replay is then stopped there, and so has a summary too.
    pub is_cut_short: bool,
    pub summary: zr_rules::Summary,
}

/// Gives `listener` every event, computed anew, and compares each with the recorded one.
pub fn replay(recording: &Recording, listener: &mut impl FnMut(Event)) -> Result<Replayed, Fault> {
    let mut playback = Playback::start(recording)?;
    let mut log = JsonLines::<BTreeMap<String, Value>>::open(recording.folder().join(EVENT_LOG))?;
    let mut divergence = None;
    let mut has_summary = false;
    let mut check = |event: Event| {
        listener(event);
        if divergence.is_some() || !is_logged(&event) {
            return;
        }
        let mut line = Vec::new();
        let _ = write_event(&mut line, event);
        let replayed: Value = serde_json::from_slice(&line).unwrap_or_default();
        divergence = match log.next() {
            Some(Ok(recorded)) if agrees(&recorded, &replayed) => {
                has_summary = replayed["event"] == "summary";
                None
            }
            Some(Ok(recorded)) => Some(log.fault(diverges(&recorded, &replayed.to_string()))),
            Some(Err(fault)) => Some(fault),
            None => None,
        };
    };
    while playback.step(&mut check)?.is_some() {}
    if divergence.is_none() {
        divergence = log.next().transpose()?.map(|recorded| log.fault(diverges(&recorded, "no more events")));
    }
    let damage = Inspected::of(recording).err();
    // A damaged journal is the cause of any divergence, which would only blame the log.
    let is_the_cause = damage.as_ref().is_some_and(|fault| fault.path().ends_with(JOURNAL));
    divergence = if is_the_cause { damage } else { divergence.or(damage) };
    playback.stop(listener);
    Ok(Replayed { divergence, is_cut_short: !has_summary, summary: playback.world().summary() })
}

/// Only the recorded keys are compared, because a later release may add keys.
fn agrees(recorded: &BTreeMap<String, Value>, replayed: &Value) -> bool {
    !recorded.is_empty() && recorded.iter().all(|(key, value)| replayed[key] == *value)
}

fn diverges(recorded: &BTreeMap<String, Value>, replayed: &str) -> String {
    let at_s = recorded.get("t").unwrap_or(&Value::Null);
    format!(
        "the replay diverges at t = {at_s}: the recording has {}, and the replay {replayed}",
        serde_json::json!(recorded)
    )
}
