//! Reduces the recordings to what a report needs. Only one person's samples are ever in memory.

use serde::Deserialize;
use zr_profiling::Spread;
use zr_rules::Kind;

use super::gaze_maps::{GazeMaps, GazeRow, ScanPath};
use super::measures::entry;
use super::section::ratio;
use crate::analysis::cohort::{Cohort, Life};
use crate::analysis::statistics::median;
use crate::files::Fault;
use crate::recording::file_names::{EVENTS, FEEDBACK, FRAMES, GAZE, LATENCY};
use crate::recording::{CalibrationQuality, Recording, Source};
use crate::study::LifeCounts;

#[derive(Default)]
pub(super) struct Summaries {
    /// In the cohort's order.
    pub(super) people: Vec<PersonSummary>,
    /// By condition.
    pub(super) maps: Vec<(String, GazeMaps)>,
}

#[derive(Default)]
pub(super) struct PersonSummary {
    pub(super) sources: Vec<Source>,
    /// Each life's condition and counts. Empty in a study, whose log holds them.
    pub(super) runs: Vec<(String, LifeCounts)>,
    /// By condition, the times from a thing's coming into range until it was noticed.
    pub(super) notices_s: Vec<(String, Vec<f64>)>,
    pub(super) calibration: Option<CalibrationQuality>,
    pub(super) seconds: f64,
    pub(super) samples: u32,
    pub(super) valid: u32,
    /// The samples that the tracker's usual rate would have given.
    pub(super) expected: f64,
    pub(super) latencies_ms: [Option<Spread>; LATENCIES.len()],
}

pub(super) const LATENCIES: [&str; 6] = [
    "arrival to present",
    "arrival to display",
    "arrival to display (estimated)",
    "gaze to wireframe",
    "gaze to blue",
    "frame interval",
];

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

impl Summaries {
    pub(super) fn read(cohort: &mut Cohort, on_read: &mut impl FnMut()) -> Result<Self, Fault> {
        let mut summaries = Self::default();
        let mut faults = Vec::new();
        for person in &cohort.people {
            let mut own = PersonSummary::default();
            let mut latencies_ms = Default::default();
            for life in &person.lives {
                if !life.is_practice {
                    match RecordingRows::of(life, person.study.is_none()) {
                        Ok(rows) => summaries.add(rows, life, &person.id, &mut own, &mut latencies_ms),
                        Err(fault) => faults.push(fault),
                    }
                }
                on_read();
            }
            own.latencies_ms = latencies_ms.map(Spread::of);
            summaries.people.push(own);
        }
        let has_nothing_to_report = cohort.study_name().is_none() && summaries.maps.is_empty();
        if has_nothing_to_report && let Some(fault) = faults.first() {
            return Err(fault.clone());
        }
        for fault in &faults {
            cohort.leave_out(fault);
        }
        Ok(summaries)
    }

    fn add(
        &mut self,
        rows: RecordingRows,
        life: &Life,
        id: &str,
        own: &mut PersonSummary,
        latencies_ms: &mut [Vec<f64>; LATENCIES.len()],
    ) {
        let RecordingRows { recording, gaze, counts, seconds, .. } = rows;
        let GazeMaps { heat, path } = entry(&mut self.maps, &life.condition);
        heat.add(&gaze);
        if path.is_none() {
            *path = ScanPath::of(id, &gaze);
        }
        if !own.sources.contains(&recording.header().source) {
            own.sources.push(recording.header().source.clone());
        }
        own.calibration = recording.header().calibration.or(own.calibration);
        own.runs.extend(counts.map(|counts| (life.condition.clone(), counts)));
        entry(&mut own.notices_s, &life.condition).extend(rows.notices_s);
        let intervals_s: Vec<_> = gaze.windows(2).map(|pair| pair[1].t_s - pair[0].t_s).collect();
        own.expected += median(&intervals_s).and_then(|interval_s| ratio(seconds, interval_s)).unwrap_or(0.0);
        own.seconds += seconds;
        own.samples += gaze.len() as u32;
        own.valid += gaze.iter().filter(|row| row.valid == 1).count() as u32;
        for (all, more) in latencies_ms.iter_mut().zip(rows.latencies_ms) {
            all.extend(more);
        }
    }
}

/// One recording, read whole before any of it counts.
struct RecordingRows {
    recording: Recording,
    gaze: Vec<GazeRow>,
    seconds: f64,
    counts: Option<LifeCounts>,
    notices_s: Vec<f64>,
    latencies_ms: [Vec<f64>; LATENCIES.len()],
}

impl RecordingRows {
    fn of(life: &Life, needs_counts: bool) -> Result<Self, Fault> {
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

        let recording = Recording::open(&life.folder)?;
        let mut gaze = Vec::new();
        let mut to_present = Vec::new();
        let mut to_display = Vec::new();
        let mut to_estimated_display = Vec::new();
        let mut to_wireframe = Vec::new();
        let mut to_blue = Vec::new();
        let mut intervals = Vec::new();
        let mut notices_s = Vec::new();
        recording.each_row(GAZE, |row| gaze.push(row))?;
        recording.each_row(LATENCY, |row: Latency| {
            let ms_until = |at_s: f64| (at_s - row.arrival_s) * 1e3 - row.added_delay_ms;
            to_present.push(ms_until(row.present_s));
            let times_ms = if row.display_is_measured == Some(1) { &mut to_display } else { &mut to_estimated_display };
            times_ms.extend(row.display_s.map(ms_until));
        })?;
        recording.each_row(FEEDBACK, |row: Feedback| {
            notices_s.extend(row.in_range_s.filter(|_| row.event == EventName::Noticed));
            let times_ms = if row.event == EventName::Seen { &mut to_wireframe } else { &mut to_blue };
            times_ms.extend(row.gaze_to_feedback_ms.zip(row.added_delay_ms).map(|(ms, added_ms)| ms - added_ms));
        })?;
        let mut seconds = 0.0;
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
            seconds = frame.t_s;
        })?;
        let counts = needs_counts.then(|| count(&recording, seconds)).transpose()?;
        Ok(Self {
            recording,
            gaze,
            seconds,
            counts,
            notices_s,
            latencies_ms: [to_present, to_display, to_estimated_display, to_wireframe, to_blue, intervals],
        })
    }
}

/// Counts the events, because a recording that was cut short has no summary.
fn count(recording: &Recording, seconds: f64) -> Result<LifeCounts, Fault> {
    #[derive(Deserialize)]
    struct Event {
        event: EventName,
        kind: Option<Kind>,
    }

    let mut counts = LifeCounts { seconds, ..LifeCounts::default() };
    recording.each_row(EVENTS, |Event { event, kind }| match event {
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
