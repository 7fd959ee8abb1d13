//! One recording, read whole and found to be sound before any of it counts.

use serde::Deserialize;
use zr_rules::Kind;

use crate::analysis::gaze_samples::{self, GazeSample, sampling_interval_s};
use crate::analysis::person::Life;
use crate::files::Fault;
use crate::recording::file_names::{EVENTS, FEEDBACK, FRAMES, LATENCY};
use crate::recording::{Inspected, Recording};
use crate::study::LifeCounts;

pub(super) const LATENCIES: [&str; 7] = [
    "arrival to present",
    "arrival to display",
    "arrival to display (estimated)",
    "gaze to wireframe",
    "gaze to blue",
    "frame interval",
    "added delay",
];

pub(super) struct LifeData<'a> {
    pub(super) participant: &'a str,
    pub(super) condition: &'a str,
    /// Counts the participant's lives from 1, as far as they are pooled.
    pub(super) number: u32,
    pub(super) step: Option<usize>,
    pub(super) run: Option<usize>,
    pub(super) recording: Recording,
    pub(super) inspected: Inspected,
    pub(super) gaze: Vec<GazeSample>,
    /// The tracker's usual time between samples.
    pub(super) interval_s: Option<f64>,
    pub(super) timing: Timing,
}

#[derive(Default)]
pub(super) struct Timing {
    /// Of game time.
    pub(super) seconds: f64,
    pub(super) paused_s: f64,
    /// The game's times from a thing's coming into range until it was noticed.
    pub(super) notices_s: Vec<f64>,
    /// In the order of `LATENCIES`.
    pub(super) latencies_ms: [Vec<f64>; LATENCIES.len()],
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum EventName {
    Spawn,
    Seen,
    Noticed,
    Killed,
    Died,
    #[serde(other)]
    Other,
}

impl<'a> LifeData<'a> {
    pub(super) fn read(participant: &'a str, life: &'a Life, number: u32) -> Result<Self, Fault> {
        let recording = Recording::open(&life.folder)?;
        let inspected = life.inspect(&recording)?;
        let gaze = gaze_samples::read(&recording)?;
        Ok(Self {
            participant,
            condition: &life.condition,
            number,
            step: life.step.as_ref().map(|step| step.0),
            run: life.run,
            inspected,
            interval_s: sampling_interval_s(gaze.iter().map(|sample| sample.time_s)),
            gaze,
            timing: Timing::read(&recording)?,
            recording,
        })
    }

    pub(super) fn degrees_are_assumed(&self) -> bool {
        self.recording.header().assumed().what().is_some()
    }

    /// Counts the events, because a recording that was cut short has no summary.
    pub(super) fn counts(&self) -> Result<LifeCounts, Fault> {
        #[derive(Deserialize)]
        struct Event {
            event: EventName,
            kind: Option<Kind>,
        }

        let mut counts = LifeCounts { seconds: self.timing.seconds, ..LifeCounts::default() };
        self.recording.each_row(EVENTS, |Event { event, kind }| match event {
            EventName::Spawn => {
                counts.spawned += 1;
                counts.enemies += u32::from(kind.is_some_and(Kind::is_enemy));
            }
            EventName::Noticed => counts.noticed += 1,
            EventName::Killed => counts.kills += 1,
            EventName::Died => counts.deaths += 1,
            EventName::Seen | EventName::Other => {}
        })?;
        Ok(counts)
    }
}

#[derive(Deserialize)]
struct Frame {
    t_s: f64,
    paused_s: Option<f64>,
    present_s: Option<f64>,
}

#[derive(Deserialize)]
struct Latency {
    arrival_s: f64,
    present_s: f64,
    added_delay_ms: f64,
    display_s: Option<f64>,
    display_is_measured: Option<u8>,
}

#[derive(Deserialize)]
struct Feedback {
    event: EventName,
    in_range_s: Option<f64>,
    gaze_to_feedback_ms: Option<f64>,
    added_delay_ms: Option<f64>,
}

impl Timing {
    fn read(recording: &Recording) -> Result<Self, Fault> {
        let mut timing = Self::default();
        let [to_present, to_display, to_estimated_display, to_wireframe, to_blue, intervals, added] =
            &mut timing.latencies_ms;
        let header = recording.header();
        let is_delayed = header.gaze_delay_ms + header.gaze_jitter_ms > 0.0;
        recording.each_row(LATENCY, |row: Latency| {
            let ms_until = |at_s: f64| (at_s - row.arrival_s) * 1e3 - row.added_delay_ms;
            to_present.push(ms_until(row.present_s));
            let times_ms =
                if row.display_is_measured == Some(1) { &mut *to_display } else { &mut *to_estimated_display };
            times_ms.extend(row.display_s.map(ms_until));
            added.extend(is_delayed.then_some(row.added_delay_ms));
        })?;
        recording.each_row(FEEDBACK, |row: Feedback| {
            timing.notices_s.extend(row.in_range_s.filter(|_| row.event == EventName::Noticed));
            let times_ms = if row.event == EventName::Seen { &mut *to_wireframe } else { &mut *to_blue };
            times_ms.extend(row.gaze_to_feedback_ms.zip(row.added_delay_ms).map(|(ms, added_ms)| ms - added_ms));
        })?;
        let mut last: Option<(f64, f64)> = None;
        recording.each_row(FRAMES, |frame: Frame| {
            let shown = frame.present_s.zip(frame.paused_s);
            // The interval across a pause is not a frame interval.
            if let Some((present_s, paused_s)) = shown
                && let Some((last_present_s, last_paused_s)) = last
                && paused_s - last_paused_s < 1e-3
            {
                intervals.push((present_s - last_present_s) * 1e3);
            }
            last = shown;
            timing.seconds = frame.t_s;
            timing.paused_s = frame.paused_s.unwrap_or(timing.paused_s);
        })?;
        Ok(timing)
    }
}

/// One person's lives, by condition.
pub(super) fn by_condition<'a, 'b>(lives: &'a [LifeData<'b>]) -> Vec<(String, Vec<&'a LifeData<'b>>)> {
    let mut groups = Vec::<(String, Vec<_>)>::new();
    for life in lives {
        super::measures::entry(&mut groups, life.condition).push(life);
    }
    groups
}
