//! Follows each gaze sample to the frame that showed it. It keeps the last few seconds, or everything if asked.

use std::collections::{BTreeMap, VecDeque};
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, Result};
use serde_json::{Map, Value, json};
use zr_gaze::Stamps;
use zr_latency::{
    DisplayQueue, DisplayStamp, DisplayTimes, Feedback, FeedbackKind, Ledger, Measurements, Report, SampleTrace,
    SettledFrame, ShownFrame,
};
use zr_platform::{Pacer, PacingMode, Shown};
use zr_profiling::FrameStamps;
use zr_render::FrameStats;

use crate::{GameClock, GazeInput};

/// Of frames and of samples alike.
const RECENT: usize = 180;
/// The pacer has found the display's beat by then, if there is one.
const BEAT_FOUND_S: f64 = 5.0;
const NO_BEAT: &str = "Presenting does not wait for the display, so a timer starts the frames. Try the pacing auto.";

/// The frame that was just presented, with the samples and the feedback that it was the first to show.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct FrameTrace {
    pub stamps: FrameStamps,
    pub stats: FrameStats,
    pub render_scale: f32,
    pub samples: Vec<SampleTrace>,
    pub feedback: Vec<Feedback>,
}

/// It times only the frames whose activity is [`Interactive`](crate::Activity::Interactive).
#[derive(Default)]
pub struct LatencyMeter {
    /// Runs while frames are being timed.
    clock: GameClock,
    ledger: Ledger,
    /// What the latch has told of the frame that is under way.
    latched: ShownFrame,
    /// What the application has told of that frame.
    feedback: Vec<(FeedbackKind, u32, Stamps)>,
    frame: FrameTrace,
    is_frame_traced: bool,
    /// Of the frame that was just presented, timed or not.
    presented_s: Option<f64>,
    recent_frames: VecDeque<FrameStamps>,
    recent_samples: VecDeque<SampleTrace>,
    /// The system's mechanism for telling when frames were shown.
    display_feedback: Option<&'static str>,
    display_queue: DisplayQueue,
    /// Since the end of the last frame.
    newly_settled: Vec<SettledFrame>,
    recent_displays: DisplayTimes,
    pacing: PacingState,
    kept: Option<Kept>,
}

#[derive(Default)]
struct PacingState {
    name: &'static str,
    missed_refreshes: u64,
    has_warned: bool,
}

#[derive(Default)]
struct Kept {
    measurements: Measurements,
    frames_drawn_ahead: usize,
    frames_without_tracker: usize,
    /// Of the frames with a tracker.
    frames_by_pacing: BTreeMap<&'static str, usize>,
}

impl LatencyMeter {
    /// Left out of a measurement, since a driver compiles and allocates during the first frames.
    pub const WARM_UP_S: f64 = 1.0;

    /// Keeps every row after the warm-up, for [`Host::take_measurements`](crate::Host::take_measurements).
    pub fn keep_everything(&mut self) {
        self.kept = Some(Kept::default());
    }

    pub fn has_kept_a_sample(&self) -> bool {
        self.kept.as_ref().is_some_and(|kept| !kept.measurements.ways.is_empty())
    }

    /// Call it from a step in which `sample` made the thing `id` change its look, to have that timed too.
    pub fn note_feedback(&mut self, kind: FeedbackKind, id: u32, sample: Stamps) {
        self.feedback.push((kind, id, sample));
    }

    /// During [`after_frame`](crate::Application::after_frame), if that frame was timed.
    pub fn frame(&self) -> Option<&FrameTrace> {
        self.is_frame_traced.then_some(&self.frame)
    }

    /// During [`after_frame`](crate::Application::after_frame), unless that frame was left out: the end of its
    /// present, by which [`recent_displays`](Self::recent_displays) will know it.
    pub fn presented_s(&self) -> Option<f64> {
        self.presented_s
    }

    /// Oldest first.
    pub fn recent_frames(&self) -> &VecDeque<FrameStamps> {
        &self.recent_frames
    }

    /// Oldest first.
    pub fn recent_samples(&self) -> &VecDeque<SampleTrace> {
        &self.recent_samples
    }

    /// When the recent frames reached the display. The newest one or two are not in it yet.
    pub fn recent_displays(&self) -> &DisplayTimes {
        &self.recent_displays
    }

    /// During [`after_frame`](crate::Application::after_frame): the earlier frames whose time of display has become
    /// known, or never will. Every frame comes once, oldest first.
    pub fn newly_settled(&self) -> &[SettledFrame] {
        &self.newly_settled
    }

    /// How the system tells when frames were shown, such as `wp_presentation`. Absent while it tells nothing.
    pub fn display_feedback(&self) -> Option<&'static str> {
        self.display_feedback
    }

    /// What started the last timed frame: `feedback`, `deadline`, `arrival`, `timer` or `plain`.
    pub fn pacing_name(&self) -> &'static str {
        self.pacing.name
    }

    /// The frames that came too late for their refresh. Absent unless frames are paced by the deadline.
    pub fn missed_refreshes(&self) -> Option<u64> {
        matches!(self.pacing.name, "feedback" | "deadline").then_some(self.pacing.missed_refreshes)
    }

    pub(crate) fn advance(&mut self, now_s: f64, is_timed: bool) {
        if is_timed {
            self.clock.advance(now_s, 1.0);
        } else {
            // A sample that waited through a pause tells nothing of latency.
            self.clock.pause();
            self.ledger.clear();
        }
    }

    pub(crate) fn note_latch(&mut self, sample_number: u64, tag: u32) {
        self.latched.sample = sample_number;
        self.latched.wireframe = tag;
    }

    /// Returns a warning, once, if deadline pacing was asked for and the display turns out to have no beat.
    pub(crate) fn note_pacing(&mut self, pacer: &Pacer, asked: PacingMode) -> Option<&'static str> {
        self.pacing.missed_refreshes = pacer.missed();
        self.pacing.name = match (pacer.in_use(), asked) {
            (PacingMode::Arrival, _) => "arrival",
            (PacingMode::Deadline, _) if pacer.follows_feedback() => "feedback",
            (PacingMode::Deadline, _) => "deadline",
            (_, PacingMode::Plain) => "plain",
            // A frame with neither a sample nor a deadline to meet is still drawn ahead, unlike a plain one.
            _ => "timer",
        };
        let lacks_beat = asked == PacingMode::Deadline && pacer.in_use() != asked && self.clock.game_s > BEAT_FOUND_S;
        let warns = lacks_beat && !self.pacing.has_warned;
        self.pacing.has_warned |= warns;
        warns.then_some(NO_BEAT)
    }

    pub(crate) fn add_frame(&mut self, stamps: FrameStamps, stats: FrameStats, render_scale: f32, gaze: &GazeInput) {
        let follows_pause = self.ledger.is_empty();
        self.ledger.add(ShownFrame { stamps, ..self.latched });
        let frame = &mut self.frame;
        frame.stamps = stamps;
        frame.stats = stats;
        frame.render_scale = render_scale;
        frame.samples.clear();
        frame.samples.extend(gaze.samples().iter().filter_map(|sample| self.ledger.trace(sample.stamps)));
        frame.feedback.clear();
        frame
            .feedback
            .extend(self.feedback.iter().filter_map(|&(kind, id, sample)| self.ledger.feedback(kind, id, sample)));
        self.is_frame_traced = true;

        keep_recent(&mut self.recent_frames, stamps);
        for &sample in &frame.samples {
            zr_profiling::plot!("arrival to present, ms", sample.arrival_to_present_ms());
            // The latch may have shown it in an earlier frame, whose time of display is known by now.
            plot_display(sample, self.recent_displays.stamp(sample.frame.stamps.presented_s));
            keep_recent(&mut self.recent_samples, sample);
        }
        if let Some(kept) = self.kept.as_mut().filter(|_| self.clock.game_s > Self::WARM_UP_S) {
            kept.add(frame, follows_pause, gaze.is_streaming().then_some(self.pacing.name));
        }
        self.await_display(stamps.presented_s);
    }

    /// For every frame that is presented, timed or not.
    pub(crate) fn await_display(&mut self, presented_s: f64) {
        self.presented_s = Some(presented_s);
        self.display_queue.add(presented_s);
        self.file_settled_frames();
    }

    /// Takes the system's word on the frame that was presented at that time, oldest first. `None` means that a newer
    /// frame replaced it unseen.
    pub(crate) fn note_display(&mut self, presented_s: f64, shown: Option<Shown>) {
        let stamp = shown.map(|shown| DisplayStamp { at_s: shown.at_s, is_measured: shown.is_measured });
        self.display_queue.tell(presented_s, stamp);
        self.file_settled_frames();
    }

    pub(crate) fn set_display_feedback(&mut self, name: Option<&'static str>) {
        self.display_feedback = name;
    }

    fn file_settled_frames(&mut self) {
        for frame in self.display_queue.take_settled() {
            for &sample in self.recent_samples.iter().filter(|it| it.frame.stamps.presented_s == frame.presented_s) {
                plot_display(sample, frame.display);
            }
            if let Some(kept) = &mut self.kept {
                kept.measurements.displays.add(frame);
            }
            self.newly_settled.push(frame);
            self.recent_displays.add(frame);
        }
        self.recent_displays.keep_newest(RECENT);
    }

    pub(crate) fn end_frame(&mut self) {
        self.feedback.clear();
        self.newly_settled.clear();
        self.is_frame_traced = false;
        self.presented_s = None;
    }

    /// With the conditions that concern pacing.
    pub(crate) fn take_measurements(&mut self, refresh_hz: Option<f64>) -> (Measurements, Map<String, Value>) {
        let mut kept = self.kept.take().unwrap_or_default();
        kept.measurements.refresh_hz = refresh_hz;
        let by_pacing = &kept.frames_by_pacing;
        let usual_pacing = by_pacing.iter().max_by_key(|&(_, frames)| frames).map(|(&name, _)| name);
        let conditions = [
            ("pacing", json!(usual_pacing)),
            ("frames_by_pacing", json!((by_pacing.len() > 1).then_some(by_pacing))),
            ("display_feedback", json!(self.display_feedback)),
            ("frames_drawn_ahead", json!(kept.frames_drawn_ahead)),
            ("frames_without_tracker", json!(kept.frames_without_tracker)),
            ("pauses", json!(kept.measurements.frames.len().saturating_sub(1))),
            (
                "missed_refreshes",
                json!(matches!(usual_pacing, Some("feedback" | "deadline")).then_some(self.pacing.missed_refreshes)),
            ),
        ];
        (kept.measurements, conditions.into_iter().map(|(key, value)| (key.to_owned(), value)).collect())
    }
}

impl Kept {
    /// `pacing` is absent if no tracker was streaming.
    fn add(&mut self, frame: &FrameTrace, follows_pause: bool, pacing: Option<&'static str>) {
        let all = &mut self.measurements;
        all.ways.extend(&frame.samples);
        all.feedback.extend(&frame.feedback);
        match all.frames.last_mut() {
            Some(stretch) if !follows_pause => stretch.push(frame.stamps),
            _ => all.frames.push(vec![frame.stamps]),
        }
        self.frames_drawn_ahead += usize::from(frame.stats.was_drawn_ahead);
        match pacing {
            Some(name) => *self.frames_by_pacing.entry(name).or_default() += 1,
            None => self.frames_without_tracker += 1,
        }
    }
}

fn plot_display(trace: SampleTrace, display: Option<DisplayStamp>) {
    let Some(display) = display else { return };
    let ms = (display.at_s - trace.sample.arrived_s) * 1e3;
    if display.is_measured {
        zr_profiling::plot!("arrival to display, ms", ms);
    } else {
        zr_profiling::plot!("arrival to display (estimated), ms", ms);
    }
}

fn keep_recent<T>(recent: &mut VecDeque<T>, item: T) {
    if recent.len() == RECENT {
        recent.pop_front();
    }
    recent.push_back(item);
}

/// Writes a measurement's rows, its figures and its page into `folder`. It overwrites nothing.
pub fn save_latency(folder: &Path, measurements: &Measurements, report: &Report) -> Result<()> {
    let file = |name: &str, write: &dyn Fn(&mut BufWriter<File>) -> io::Result<()>| {
        let path = folder.join(name);
        let written = File::create_new(&path).map(BufWriter::new).and_then(|mut out| write(&mut out).and(out.flush()));
        written.with_context(|| format!("cannot write {}", path.display()))
    };
    file("samples.csv", &|out| measurements.write_samples(out))?;
    file("feedback.csv", &|out| measurements.write_feedback(out))?;
    file("latency.json", &|out| Ok(serde_json::to_writer_pretty(out, report)?))?;
    file("latency.html", &|out| out.write_all(measurements.page(report).as_bytes()))
}
