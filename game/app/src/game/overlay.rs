//! Puts the runtime's latest figures into words, for the overlay on F3.

use zr_latency::{DisplayBasis, STAGES, SampleTrace};
use zr_profiling::{FrameStamps, Spread};
use zr_runtime::{Context, FrameTrace};

use crate::run::Run;
use crate::ui::OverlayText;

/// Figures that change faster than this cannot be read.
const UPDATE_EVERY_S: f64 = 0.25;

#[derive(Default)]
pub struct Overlay {
    pub text: OverlayText,
    next_update_s: f64,
}

impl Overlay {
    pub fn update(&mut self, run: &Run, budget_s: f64, context: &Context) {
        let Some(frame) = context.latency.frame().filter(|_| context.now_s >= self.next_update_s) else { return };
        self.next_update_s = context.now_s + UPDATE_EVERY_S;

        let samples = context.latency.recent_samples().iter().filter(|_| context.gaze.is_streaming());
        let stages = (0..STAGES.len()).map(|stage| Spread::of(samples.clone().map(|sample| sample.stages_ms()[stage])));
        let whole = Spread::of(samples.clone().map(SampleTrace::arrival_to_present_ms));
        let displays = context.latency.recent_displays();
        let presents_s = samples.clone().map(|trace| trace.frame.stamps.presented_s);
        let basis = displays.basis(presents_s, context.monitors.refresh_hz);
        let to_display = Spread::of(samples.clone().filter_map(|trace| trace.arrival_to_display_ms(displays, basis)));
        let display_is_measured = basis == DisplayBasis::Measured;

        let mut about_gaze = vec![context.gaze.describe()];
        about_gaze.extend(context.gaze.health());
        if samples.clone().any(|trace| !trace.sample.capture_is_measured) {
            about_gaze.push("Capture is estimated: a lower bound".into());
        }
        if to_display.is_some() && !display_is_measured {
            about_gaze.push(format!("Display is {}", basis.text()));
        }
        about_gaze.extend(run.hud.expedition.reasons.iter().cloned());
        self.text = OverlayText {
            budget_s,
            about_frames: about_frames(frame, context),
            latencies_ms: stages.chain([whole, to_display]).flatten().collect(),
            display_is_measured,
            about_gaze,
        };
    }
}

fn about_frames(FrameTrace { stats, render_scale, .. }: &FrameTrace, context: &Context) -> Vec<String> {
    let frames = context.latency.recent_frames();
    let costs = Spread::of(frames.iter().map(FrameStamps::cost_ms));
    let pairs = frames.iter().zip(frames.iter().skip(1));
    let intervals = Spread::of(pairs.map(|(before, frame)| (frame.presented_s - before.presented_s) * 1e3));
    let mut lines = Vec::new();
    if let (Some(cost), Some(interval)) = (costs, intervals) {
        lines.push(format!("{:.0} frames a second; cost {:.1} ms, p99 {:.1}", 1e3 / interval.p50, cost.p50, cost.p99));
    }
    lines.push(format!(
        "{} draws, {} instances, scale {:.0}%",
        stats.draw_calls,
        stats.instances,
        100.0 * render_scale
    ));
    let ahead = if stats.was_drawn_ahead { ", scenery ahead" } else { "" };
    let misses = context.latency.missed_refreshes().map(|missed| format!(", {missed} missed")).unwrap_or_default();
    lines.push(format!("Pacing: {}{ahead}{misses}", context.latency.pacing_name()));
    lines.push(match context.latency.display_feedback() {
        Some(name) => format!("Display times from {name}"),
        None => "The system tells no display times, so pacing falls back on the game's own timing".into(),
    });
    lines.extend(context.graphics.as_ref().map(ToString::to_string));
    lines
}
