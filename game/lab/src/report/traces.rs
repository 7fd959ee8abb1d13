//! Boils the recordings down to what a report needs. Only one person's samples are ever in memory.

use serde::Deserialize;
use zr_gaze::Label;
use zr_profiling::Spread;
use zr_rules::Kind;

use super::gaze_maps::{HeatMap, ScanPath};
use super::measures::entry;
use crate::Cohort;
use crate::cohort::Take;
use crate::files::Fault;
use crate::recording::{EVENTS, FEEDBACK, FRAMES, GAZE, LATENCY, Recording, Source};
use crate::statistics::median;
use crate::study::Figures;

#[derive(Default)]
pub(super) struct Traces {
    /// In the cohort's order.
    pub(super) people: Vec<PersonTraces>,
    /// By condition.
    pub(super) maps: Vec<(String, (HeatMap, Option<ScanPath>))>,
}

#[derive(Default)]
pub(super) struct PersonTraces {
    pub(super) sources: Vec<Source>,
    /// Only for recordings outside a study, whose log would hold them. Each has its condition.
    pub(super) runs: Vec<(String, Figures)>,
    /// By condition, from a thing's coming into range.
    pub(super) notices_s: Vec<(String, Vec<f64>)>,
    pub(super) calibration: Option<crate::recording::CalibrationQuality>,
    pub(super) seconds: f64,
    pub(super) samples: u32,
    pub(super) valid: u32,
    /// The samples that the tracker's usual rate would have given.
    pub(super) expected: f64,
    pub(super) latencies_ms: [Option<Spread>; LATENCIES.len()],
}

pub(super) const LATENCIES: [&str; 4] = ["arrival to present", "gaze to wireframe", "gaze to blue", "frame interval"];

#[derive(Deserialize)]
pub(super) struct GazeRow {
    pub(super) t_s: f64,
    valid: u8,
    pub(super) label: Label,
    pub(super) window_x: f32,
    pub(super) window_y: f32,
}

#[derive(Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Name {
    Spawn,
    Seen,
    Noticed,
    Killed,
    Died,
    #[serde(other)]
    Other,
}

impl Traces {
    pub(super) fn read(cohort: &mut Cohort, on_read: &mut impl FnMut()) -> Result<Self, Fault> {
        let mut traces = Self::default();
        let mut faults = Vec::new();
        for person in &cohort.people {
            let mut own = PersonTraces::default();
            let mut latencies_ms = Default::default();
            for take in &person.takes {
                if !take.is_practice {
                    let read = Reading::of(take, person.study.is_none());
                    faults.extend(read.map(|it| traces.add(it, take, &person.id, &mut own, &mut latencies_ms)).err());
                }
                on_read();
            }
            own.latencies_ms = latencies_ms.map(Spread::of);
            traces.people.push(own);
        }
        if let (Some(fault), true) = (faults.first(), cohort.study_name().is_none() && traces.maps.is_empty()) {
            return Err(fault.clone());
        }
        faults.iter().for_each(|fault| cohort.leave_out(fault));
        Ok(traces)
    }

    fn add(
        &mut self,
        reading: Reading,
        take: &Take,
        id: &str,
        own: &mut PersonTraces,
        latencies_ms: &mut [Vec<f64>; 4],
    ) {
        let Reading { recording, gaze, figures, seconds, .. } = reading;
        let (heat, path) = entry(&mut self.maps, &take.condition);
        heat.add(&gaze);
        if path.is_none() {
            *path = ScanPath::of(id, &gaze);
        }
        if !own.sources.contains(&recording.header().source) {
            own.sources.push(recording.header().source.clone());
        }
        own.calibration = recording.header().calibration.or(own.calibration);
        own.runs.extend(figures.map(|figures| (take.condition.clone(), figures)));
        entry(&mut own.notices_s, &take.condition).extend(reading.notices_s);
        let intervals_s: Vec<_> = gaze.windows(2).map(|pair| pair[1].t_s - pair[0].t_s).collect();
        own.expected += median(&intervals_s).and_then(|interval_s| super::ratio(seconds, interval_s)).unwrap_or(0.0);
        own.seconds += seconds;
        own.samples += gaze.len() as u32;
        own.valid += gaze.iter().filter(|row| row.valid == 1).count() as u32;
        latencies_ms.iter_mut().zip(reading.latencies_ms).for_each(|(all, more)| all.extend(more));
    }
}

/// One recording, read whole before any of it counts.
struct Reading {
    recording: Recording,
    gaze: Vec<GazeRow>,
    seconds: f64,
    figures: Option<Figures>,
    notices_s: Vec<f64>,
    latencies_ms: [Vec<f64>; 4],
}

impl Reading {
    fn of(take: &Take, needs_figures: bool) -> Result<Self, Fault> {
        #[derive(Deserialize)]
        struct Frame {
            t_s: f64,
            paused_s: Option<f64>,
            present_s: Option<f64>,
        }
        #[derive(Deserialize)]
        struct Way {
            arrival_s: f64,
            present_s: f64,
            added_delay_ms: f64,
        }
        #[derive(Deserialize)]
        struct Feedback {
            event: Name,
            in_range_s: Option<f64>,
            gaze_to_feedback_ms: Option<f64>,
            added_delay_ms: Option<f64>,
        }

        let recording = Recording::open(&take.folder)?;
        let mut gaze = Vec::new();
        let [mut ways, mut wireframes, mut blues, mut intervals, mut notices_s] = Default::default();
        recording.each_row(GAZE, |row| gaze.push(row))?;
        recording.each_row(LATENCY, |way: Way| {
            Vec::push(&mut ways, (way.present_s - way.arrival_s) * 1e3 - way.added_delay_ms)
        })?;
        recording.each_row(FEEDBACK, |row: Feedback| {
            notices_s.extend(row.in_range_s.filter(|_| row.event == Name::Noticed));
            if row.event == Name::Seen { &mut wireframes } else { &mut blues }
                .extend(row.gaze_to_feedback_ms.zip(row.added_delay_ms).map(|(ms, added_ms)| ms - added_ms));
        })?;
        let mut seconds = 0.0;
        let mut last = None;
        recording.each_row(FRAMES, |frame: Frame| {
            let shown = frame.present_s.zip(frame.paused_s);
            // Two frames with a pause between them tell nothing.
            let pair = shown.zip(std::mem::replace(&mut last, shown)).filter(|(now, then)| now.1 - then.1 < 1e-3);
            intervals.extend(pair.map(|(now, then)| (now.0 - then.0) * 1e3));
            seconds = frame.t_s;
        })?;
        let figures = needs_figures.then(|| count(&recording, seconds)).transpose()?;
        Ok(Self { recording, gaze, seconds, figures, notices_s, latencies_ms: [ways, wireframes, blues, intervals] })
    }
}

/// From the events, since a recording that was cut short has no summary.
fn count(recording: &Recording, seconds: f64) -> Result<Figures, Fault> {
    #[derive(Deserialize)]
    struct Event {
        event: Name,
        kind: Option<Kind>,
    }

    let mut figures = Figures { seconds, ..Figures::default() };
    recording.each_row(EVENTS, |Event { event, kind }| match event {
        Name::Spawn => {
            figures.spawned += 1;
            figures.enemies += u32::from(kind.is_some_and(Kind::is_enemy));
        }
        Name::Noticed => figures.noticed += 1,
        Name::Killed => figures.kills += 1,
        Name::Died => figures.deaths += 1,
        Name::Seen | Name::Other => {}
    })?;
    Ok(figures)
}
