//! What the game learns from each frame that it has shown: for the overlay, the render scale and `latency`.

use std::collections::{BTreeMap, VecDeque};

use serde_json::{Map, Value, json};
use zr_lab::latency::{Ledger, Measurements, STAGES, SampleWay, ShownFrame};
use zr_lab::recording::Shown;
use zr_platform::{Pacer, PacingMode, ScaleGovernor};
use zr_profiling::{FrameStamps, Spread};
use zr_render::FrameStats;

use super::Game;
use crate::ui::Readings;

/// Of frames and of samples alike.
const RECENT: usize = 180;
const READINGS_EVERY_S: f64 = 0.25;
/// Left out of a measurement: a driver compiles and allocates during a run's first frames.
pub const WARM_UP_S: f64 = 1.0;
/// The pacer has found the display's beat by then, if there is one.
const BEAT_FOUND_S: f64 = 5.0;

#[derive(Default)]
pub struct Instruments {
    /// The frame on its way, as far as the latch knows it.
    pub latched: ShownFrame,
    pub governor: ScaleGovernor,
    pub frames: VecDeque<FrameStamps>,
    pub readings: Readings,
    /// Present while every row is to be kept.
    pub measurements: Option<Measurements>,
    ledger: Ledger,
    ways: VecDeque<SampleWay>,
    pacing: PacingMode,
    missed: u64,
    warned_of_no_beat: bool,
    counts: Counts,
    next_readings_s: f64,
}

/// Of the frames in the measurements.
#[derive(Default)]
struct Counts {
    drawn_ahead: usize,
    without_tracker: usize,
    /// Of those with a tracker.
    by_pacing: BTreeMap<&'static str, usize>,
}

/// A frame with neither a sample nor a deadline to meet is still drawn ahead, unlike a plain one.
fn pacing_name(in_use: PacingMode, asked: PacingMode) -> &'static str {
    match (in_use, asked) {
        (PacingMode::Arrival, _) => "arrival",
        (PacingMode::Deadline, _) => "deadline",
        (_, PacingMode::Plain) => "plain",
        _ => "timer",
    }
}

fn keep_recent<T>(recent: &mut VecDeque<T>, item: T) {
    if recent.len() == RECENT {
        recent.pop_front();
    }
    recent.push_back(item);
}

impl Game {
    pub fn frame_shown(&mut self, stamps: FrameStamps, stats: FrameStats, pacer: &Pacer) {
        let adapts = self.timing().adaptive_scale;
        let budget_s = self.frame_budget_s();
        let is_playing = self.is_playing();
        let render_scale = self.detail().render_scale;
        let Some(run) = self.run.as_ref().filter(|_| is_playing) else { return };
        let asked = self.timing().pacing;
        let game_s = run.clock.game_s;
        let own = &mut self.instruments;
        own.pacing = pacer.in_use();
        own.missed = pacer.missed();
        if adapts {
            own.governor.note_frame(stamps.ahead_cost_s + stamps.drawn_s - stamps.started_s, budget_s);
        }
        keep_recent(&mut own.frames, stamps);
        let follows_pause = own.ledger.is_empty();
        own.ledger.add(ShownFrame { stamps, ..own.latched });

        let feedback = || run.answers.iter().filter_map(|&(kind, id, sample)| own.ledger.feedback(kind, id, sample));
        let ways = || self.gaze.samples().iter().filter_map(|sample| own.ledger.way_of(sample.stamps));
        let shown = run.batch.as_ref().map(|_| Shown {
            clock_s: self.now_s,
            stamps,
            render_scale,
            ways: ways().collect(),
            feedback: feedback().collect(),
        });

        let mut measurements = own.measurements.as_mut().filter(|_| game_s > WARM_UP_S);
        for way in ways() {
            zr_profiling::plot!("arrival to present, ms", way.arrival_to_present_ms());
            keep_recent(&mut own.ways, way);
            measurements.iter_mut().for_each(|all| all.ways.push(way));
        }
        if let Some(all) = measurements {
            match all.frames.last_mut().filter(|_| !follows_pause) {
                Some(stretch) => stretch.push(stamps),
                None => all.frames.push(vec![stamps]),
            }
            own.counts.drawn_ahead += usize::from(stats.was_drawn_ahead);
            if self.gaze.is_streaming() {
                *own.counts.by_pacing.entry(pacing_name(own.pacing, asked)).or_default() += 1;
            } else {
                own.counts.without_tracker += 1;
            }
            all.feedback.extend(feedback());
        }
        if let Some(batch) = self.run.as_mut().and_then(|run| run.batch.as_mut()) {
            batch.shown = shown;
        }
        let lacks_beat = asked == PacingMode::Deadline && own.pacing != asked && game_s > BEAT_FOUND_S;
        if lacks_beat && !std::mem::replace(&mut own.warned_of_no_beat, true) {
            self.warn(
                "Presenting does not wait for the display, so a timer starts the frames. Try the pacing auto.".into(),
            );
        }
        zr_profiling::plot!("render scale", render_scale);
        if self.timing().overlay && self.now_s >= self.instruments.next_readings_s {
            self.instruments.readings = self.readings(stats);
            self.instruments.next_readings_s = self.now_s + READINGS_EVERY_S;
        }
    }

    /// A sample that waited through a pause tells nothing of latency.
    pub(super) fn break_off_timing(&mut self) {
        self.instruments.ledger.clear();
    }

    fn readings(&self, stats: FrameStats) -> Readings {
        let Instruments { frames, ways, pacing, missed, .. } = &self.instruments;
        let costs = Spread::of(frames.iter().map(FrameStamps::cost_ms));
        let intervals =
            Spread::of(frames.iter().zip(frames.iter().skip(1)).map(|(a, b)| (b.presented_s - a.presented_s) * 1e3));
        let times = costs.zip(intervals).map(|(cost, interval)| {
            format!("{:.0} frames a second; cost {:.1} ms, p99 {:.1}", 1e3 / interval.p50, cost.p50, cost.p99)
        });
        let scale = 100.0 * self.detail().render_scale;
        let load = format!("{} draws, {} instances, scale {scale:.0}%", stats.draw_calls, stats.instances);
        let misses = if *pacing == PacingMode::Deadline { format!(", {missed} missed") } else { String::new() };
        let ahead = if stats.was_drawn_ahead { ", scenery ahead" } else { "" };
        let pacing = pacing_name(*pacing, self.timing().pacing);
        let about_frames =
            times.into_iter().chain([load, format!("Pacing: {pacing}{ahead}{misses}"), self.describe_granted()]);

        let ways = ways.iter().filter(|_| self.gaze.is_streaming());
        let stages = (0..STAGES.len()).map(|stage| Spread::of(ways.clone().map(|way| way.stages_ms()[stage])));
        let whole = Spread::of(ways.clone().map(SampleWay::arrival_to_present_ms));
        let mut about_gaze: Vec<_> = [self.gaze.describe()].into_iter().chain(self.gaze.health()).collect();
        if ways.clone().any(|way| !way.sample.capture_is_measured) {
            about_gaze.push("Capture is estimated: a lower bound".into());
        }
        Readings {
            budget_s: self.frame_budget_s(),
            about_frames: about_frames.collect(),
            latencies_ms: stages.chain([whole]).flatten().collect(),
            about_gaze: about_gaze
                .into_iter()
                .chain(self.run.iter().flat_map(|run| run.hud.expedition.reasons.clone()))
                .collect(),
        }
    }

    /// What `latency` measured, and under what conditions. Settings are those in force at its end.
    pub fn take_measurements(&mut self) -> (Measurements, Map<String, Value>) {
        let measurements = self.instruments.measurements.take().unwrap_or_default();
        let timing = self.timing();
        let granted = self.granted.as_ref();
        let delay = self.delay;
        let Counts { drawn_ahead, without_tracker, by_pacing } = &self.instruments.counts;
        let usual_pacing = by_pacing.iter().max_by_key(|&(_, frames)| frames).map(|(&name, _)| name);
        let conditions = [
            ("adapter", json!(granted.map(|granted| &granted.adapter))),
            ("present_mode", json!(granted.map(|granted| granted.present_mode))),
            ("pacing", json!(usual_pacing)),
            ("frames_by_pacing", json!((by_pacing.len() > 1).then_some(by_pacing))),
            ("frames_drawn_ahead", json!(drawn_ahead)),
            ("frames_without_tracker", json!(without_tracker)),
            ("pauses", json!(measurements.frames.len().saturating_sub(1))),
            ("frame_cap", json!(timing.frame_cap)),
            ("display_hz", json!(self.desk.refresh_hz)),
            ("missed_refreshes", json!((usual_pacing == Some("deadline")).then_some(self.instruments.missed))),
            ("window", json!(self.geometry.window_px.map(|side| side as u32))),
            ("quality", json!(self.quality())),
            ("render_scale", json!(self.display().render_scale)),
            ("overlay", json!(timing.overlay)),
            ("added_delay_ms", json!(delay.fixed_ms)),
            ("added_jitter_ms", json!(delay.jitter_ms)),
            ("dwell_s", json!(self.run_options().dwell_s)),
            ("dropped_samples", json!(self.gaze.dropped())),
        ];
        let conditions = conditions.into_iter().map(|(key, value)| (key.to_owned(), value)).collect();
        (measurements, conditions)
    }
}
