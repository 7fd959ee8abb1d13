//! Turns frames into a recording's lines. It steps a copy of the world to learn what was looked at, which
//! keeps that work off the frame thread.

use std::collections::BTreeMap;
use std::path::Path;

use serde_json::{Value, json};
use zr_gaze::Sample;
use zr_latency::{DisplayTimes, FeedbackKind};
use zr_rules::{Event, Happening, Input, Kind, Record, Simulation, ThingId, World};

use super::batch::{Batch, Shown};
use super::contents::{Contents, FileSum};
use super::event_log::{is_logged, write_event};
use super::features::FeatureTables;
use super::file_names::{
    CAMERA_MODEL_FILE, EVENT_LOG, EVENTS, FEEDBACK, FRAMES, HEADER, JOURNAL, LATENCY, SHOTS, THINGS, TUNING,
};
use super::gaze_tables::{GazeTables, PlayedGaze};
use super::line_file::{LineFile, OrBlank};
use super::observer::Observer;
use super::timed_table::{Ending, TimedTable};
use super::true_time::SampleTimes;
use super::{shot_log, thing_log};
use crate::files::Fault;

const EVENT_COLUMNS: &str = "t_s,event,id,kind,lane,health,state,true_s";
const NIGHT_EVENT_COLUMNS: &str = "t_s,event,id,kind,lane,health,state,true_s,value";
/// An event of a night has at most one of these keys, which is its `value`.
const VALUE_KEYS: [&str; 4] = ["option", "leg", "bolts", "marks"];
const FRAME_COLUMNS: &str = "t_s,paused_s,ahead_ms,start_s,latch_s,submission_s,gpu_done_s,present_s,render_scale,\
    display_s,display_is_measured,replaced";
const LATENCY_COLUMNS: &str = "sample,capture_s,arrival_s,publication_s,latch_s,submission_s,gpu_done_s,present_s,\
    capture_is_measured,added_delay_ms,superseded,display_s,display_is_measured";
const FEEDBACK_COLUMNS: &str = "t_s,event,id,kind,in_range_s,sample,gaze_to_feedback_ms,added_delay_ms,\
    gaze_to_display_ms,display_is_measured";
/// A sample's row may come a frame or two after the frame that showed it was settled.
const SETTLED_FRAMES_KEPT: usize = 8;

struct Spawned {
    id: ThingId,
    kind: Kind,
    in_range_at_s: Option<f64>,
}

pub(super) struct Tables {
    world: World,
    /// The things that are still in the world.
    spawned: Vec<Spawned>,
    observer: Observer,
    has_timed_a_frame: bool,
    is_complete: bool,
    journal: LineFile,
    event_log: LineFile,
    events: LineFile,
    gaze: GazeTables,
    things: LineFile,
    shots: LineFile,
    frames: TimedTable,
    latency: TimedTable,
    feedback: TimedTable,
    displays: DisplayTimes,
    /// Only an expedition has these.
    features: Option<FeatureTables>,
}

impl Tables {
    pub(super) fn create(folder: &Path, world: World) -> Result<Self, Fault> {
        let file = |name, columns| LineFile::create(folder.join(name), columns);
        let event_columns = if world.night().is_some() { NIGHT_EVENT_COLUMNS } else { EVENT_COLUMNS };
        Ok(Self {
            features: match world.simulation() {
                Simulation::Runner(_) | Simulation::Night(_) => None,
                Simulation::Expedition(_) => Some(FeatureTables::create(folder)?),
            },
            world,
            spawned: Vec::new(),
            observer: Observer::default(),
            has_timed_a_frame: false,
            is_complete: false,
            journal: file(JOURNAL, "")?,
            event_log: file(EVENT_LOG, "")?,
            events: file(EVENTS, event_columns)?,
            gaze: GazeTables::create(folder)?,
            things: file(THINGS, thing_log::COLUMNS)?,
            shots: file(SHOTS, shot_log::COLUMNS)?,
            frames: TimedTable::new(file(FRAMES, FRAME_COLUMNS)?),
            latency: TimedTable::new(file(LATENCY, LATENCY_COLUMNS)?),
            feedback: TimedTable::new(file(FEEDBACK, FEEDBACK_COLUMNS)?),
            displays: DisplayTimes::default(),
        })
    }

    /// The journal comes first, so that it always explains every event on the disk.
    fn files(&mut self) -> impl Iterator<Item = &mut LineFile> {
        let Self { journal, event_log, events, gaze, things, shots, frames, latency, feedback, features, .. } = self;
        [journal, event_log, events, &mut gaze.played, &mut gaze.paused, things, shots]
            .into_iter()
            .chain([frames, latency, feedback].map(|table| &mut table.file))
            .chain(features.iter_mut().flat_map(FeatureTables::files))
    }

    pub(super) fn flush(&mut self) -> Result<(), Fault> {
        self.things.rows(&mut self.observer.things.finished);
        self.shots.rows(&mut self.observer.shots.finished);
        self.files().try_for_each(LineFile::flush)
    }

    /// States what has been flushed.
    pub(super) fn write_contents(&mut self, folder: &Path) -> Result<(), Fault> {
        let mut files: BTreeMap<_, _> = self.files().map(|file| file.entry()).collect();
        for name in [HEADER, TUNING, CAMERA_MODEL_FILE].into_iter().filter(|name| folder.join(name).exists()) {
            files.insert(name.into(), FileSum::of(&folder.join(name))?);
        }
        Contents::write(folder, files)
    }

    pub(super) fn sync(&mut self) -> Result<(), Fault> {
        self.files().try_for_each(|file| file.sync())
    }

    /// Writes the last rows, whose time of display or outcome will not come any more.
    pub(super) fn stop_waiting(&mut self) {
        self.observer.finish();
        for table in [&mut self.frames, &mut self.latency, &mut self.feedback] {
            table.write_all(&self.displays);
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        self.is_complete
    }

    pub(super) fn add(&mut self, batch: &Batch) {
        let time_s = batch.records.last().map_or(self.world.screen().time_s, |frame| frame.time_s);
        if let Some(clock_s) = batch.clock_s.or(batch.shown.as_ref().map(|shown| shown.clock_s)) {
            self.observer.clock.note_frame(clock_s, time_s);
        }
        for sample in &batch.paused_samples {
            if let Some(times) = self.observer.clock.of_live_sample(sample).filter(|times| times.taken_s >= 0.0) {
                self.gaze.add_paused(sample, times);
            }
        }
        let mut samples = batch.samples.iter().copied();
        for &record in &batch.records {
            self.add_record(record, &mut samples);
        }
        for &event in batch.events.iter().filter(|event| is_logged(event)) {
            self.add_event(event, batch.shown.as_ref());
        }
        let screen = self.world.screen();
        self.spawned.retain(|it| self.world.thing(it.id).is_some());
        for spawned in &mut self.spawned {
            if screen.outlines.iter().any(|outline| outline.id == spawned.id && outline.in_range) {
                spawned.in_range_at_s.get_or_insert(screen.time_s);
            }
        }
        match &batch.shown {
            Some(shown) => self.add_shown(time_s, shown),
            None if !self.has_timed_a_frame => self.frames.hold(format!("{time_s:.6}"), Ending::Untimed(11)),
            None => {}
        }
        for &frame in &batch.settled {
            self.displays.add(frame);
        }
        for table in [&mut self.frames, &mut self.latency, &mut self.feedback] {
            table.write_settled(&self.displays);
        }
        self.displays.keep_newest(SETTLED_FRAMES_KEPT);
    }

    fn add_record(&mut self, record: Record, samples: &mut impl Iterator<Item = Sample>) {
        self.journal.json(&record);
        let mut events = Vec::new();
        self.world.apply(record, &mut |event| events.push(event));
        let mut sample_times = None;
        if let Input::Gaze { point, label } = record.input {
            let sample = samples.next();
            let times = *sample_times.insert(self.times_of(sample, record.time_s));
            self.gaze.add(PlayedGaze { time_s: record.time_s, point, label, sample, times }, &self.world);
        }
        self.observer.observe(record, &events, sample_times, &self.world);
        if record.input == Input::Frame
            && let Some(features) = &mut self.features
        {
            features.add_frame(&self.world);
        }
    }

    /// `time_s` is the record's, which includes any fixed delay.
    fn times_of(&self, sample: Option<Sample>, time_s: f64) -> SampleTimes {
        let clock = &self.observer.clock;
        sample.and_then(|sample| clock.of_live_sample(&sample)).unwrap_or_else(|| {
            let taken_s = time_s - self.world.config().gaze_delay.fixed_ms / 1e3;
            clock.of_made_sample(taken_s, sample.map_or(0.0, |sample| sample.stamps.added_delay_s))
        })
    }

    fn add_event(&mut self, event: Event, shown: Option<&Shown>) {
        let _ = write_event(&mut self.event_log.pending, event);
        match event.happening {
            Happening::Spawn { id, kind, .. } | Happening::Arrival { id, kind, .. } => {
                self.spawned.push(Spawned { id, kind, in_range_at_s: None })
            }
            Happening::Summary(_) => {
                self.is_complete = true;
                if let Some(features) = &mut self.features {
                    features.finish(&self.world);
                }
            }
            _ => {}
        }
        let mut keys = json!(event.happening);
        let spawned = self.spawned.iter().find(|it| keys["id"] == u32::from(it.id));
        keys["kind"] = json!(spawned.map(|it| it.kind));
        let cell = |key: &str| match &keys[key] {
            Value::Null => String::new(),
            Value::String(name) => name.clone(),
            number => number.to_string(),
        };
        let start = format!("{:.6},{}", event.time_s, ["event", "id", "kind"].map(cell).join(","));
        let true_s = self.observer.clock.of_game_time(event.time_s);
        let details = ["lane", "health", "state"].map(cell).join(",");
        let has_value = !matches!(event.happening, Happening::Summary(_));
        let value = VALUE_KEYS.into_iter().filter(|_| has_value).map(cell);
        let value = self.world.night().map(|_| format!(",{}", value.collect::<String>())).unwrap_or_default();
        self.events.line(format_args!("{start},{details},{true_s:.6}{value}"));

        let (kind, id) = match event.happening {
            Happening::Seen { id } => (FeedbackKind::Wireframe, id),
            Happening::Noticed { id } | Happening::NoticedAt { id, .. } => (FeedbackKind::Blue, id),
            _ => return,
        };
        let in_range_s = OrBlank(spawned.and_then(|it| it.in_range_at_s).map(|at_s| event.time_s - at_s));
        let feedback = shown.and_then(|shown| shown.feedback.iter().find(|it| (it.kind, it.id) == (kind, id.into())));
        let sample = OrBlank(feedback.map(|it| it.sample.number));
        let ms = OrBlank(feedback.map(|it| it.ms()));
        let added_ms = OrBlank(feedback.map(|it| it.sample.added_delay_s * 1e3));
        let ending = match feedback {
            Some(it) => Ending::Feedback { presented_s: it.presented_s, arrived_s: it.sample.arrived_s },
            None => Ending::Untimed(2),
        };
        self.feedback.hold(format!("{start},{in_range_s:.4},{sample},{ms:.3},{added_ms:.3}"), ending);
    }

    /// Every stamp is moved onto the game's clock.
    fn add_shown(&mut self, time_s: f64, shown: &Shown) {
        let offset_s = shown.clock_s - time_s;
        let paused_s = self.observer.clock.lost_s;
        self.has_timed_a_frame = true;
        let cells =
            |stamps_s: &[f64]| stamps_s.iter().map(|at_s| format!(",{:.6}", at_s - offset_s)).collect::<String>();
        let frame = shown.stamps;
        let stamps = cells(&[frame.started_s, frame.latched_s, frame.submitted_s, frame.drawn_s, frame.presented_s]);
        let ahead_ms = frame.ahead_cost_s * 1e3;
        let row = format!("{time_s:.6},{paused_s:.6},{ahead_ms:.3}{stamps},{}", shown.render_scale);
        self.frames.hold(row, Ending::Frame { presented_s: frame.presented_s, offset_s });
        for trace in &shown.ways {
            let measured = u8::from(trace.sample.capture_is_measured);
            let superseded = u8::from(trace.is_superseded());
            let number = trace.sample.number;
            let added_ms = trace.sample.added_delay_s * 1e3;
            let row = format!("{number}{},{measured},{added_ms:.3},{superseded}", cells(&trace.stamps_s()));
            self.latency.hold(row, Ending::Sample { presented_s: trace.frame.stamps.presented_s, offset_s });
        }
    }
}
