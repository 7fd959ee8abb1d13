//! Puts a recorded journal through the rules again.

use std::collections::BTreeMap;

use serde_json::Value;
use zr_rules::{Event, Input, Record, World};

use super::event_log::{is_logged, write_event};
use super::file_names::{EVENT_LOG, JOURNAL};
use super::folder::Recording;
use super::header::{geometry_fault, options_fault};
use crate::files::{Fault, JsonLines};

/// A longer gap means that lines are missing: frames are never further apart than a quarter of a second.
const GAP_MAX_S: f64 = 10.0;

/// A recording's world, part of the way through its journal. The journal is streamed.
pub struct Playback {
    world: World,
    journal: JsonLines<Record>,
    next: Option<Record>,
    reached_s: f64,
}

impl Playback {
    pub fn start(recording: &Recording) -> Result<Self, Fault> {
        let world = recording.world()?;
        let journal = JsonLines::open(recording.folder().join(JOURNAL))?;
        let mut playback = Self { world, journal, next: None, reached_s: 0.0 };
        playback.read().map(|()| playback)
    }

    fn read(&mut self) -> Result<(), Fault> {
        self.next = self.journal.next().transpose()?;
        let Some(Record { time_s, input }) = self.next else { return Ok(()) };
        let finite_fault = |x: f32, y: f32| (!(x.is_finite() && y.is_finite())).then_some("a number is out of range");
        let fault = match input {
            _ if time_s > self.reached_s + GAP_MAX_S => Some("the time leaps ahead; are lines missing?"),
            Input::Options(options) => options_fault(&options),
            Input::Geometry(geometry) => geometry_fault(&geometry),
            Input::Gaze { point, .. } | Input::AimAt(point) => finite_fault(point.x, point.y),
            Input::AimSpeed(speed) | Input::Move(speed) | Input::Turn(speed) => finite_fault(speed.x, speed.y),
            _ => None,
        };
        fault.map_or(Ok(()), |cause| Err(self.journal.fault(cause)))
    }

    /// Applies the next record, and returns it.
    pub fn step(&mut self, listener: &mut impl FnMut(Event)) -> Result<Option<Record>, Fault> {
        let Some(record) = self.next else { return Ok(None) };
        self.reached_s = self.reached_s.max(record.time_s);
        self.world.apply(record, listener);
        self.read().map(|()| Some(record))
    }

    pub fn world(&self) -> &World {
        &self.world
    }
}

/// How a replay compares with its recording.
#[derive(Debug)]
#[non_exhaustive]
pub struct Replayed {
    /// The first line of the recorded event log that did not come about again.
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
    playback.world.apply(Record { time_s: playback.reached_s, input: Input::Stop }, listener);
    Ok(Replayed { divergence, is_cut_short: !has_summary, summary: playback.world.summary() })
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
