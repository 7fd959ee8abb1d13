//! Finds when the display refreshes, and starts each frame as late as it can. wgpu reports no time of display, but
//! with one frame in flight a wait for the next image ends at a refresh.

use super::vsync_check::{FrameTiming, VsyncCheck};

/// If presenting and acquiring take longer than this, they may have been waiting for the display.
const BLOCKED_S: f64 = 0.4e-3;
/// After this many frames without such a wait, the time of a refresh is no longer known.
const FRAMES_UNBLOCKED_MAX: u32 = 8;
/// At 3% above the display's rate, a queue of three images fills in about 100 frames.
const FRAMES_PROBED_MAX: u32 = 120;
const MARGIN_MIN_S: f64 = 1e-3;
/// What is added to the margin, in refresh periods, when a frame misses though it was drawn in time.
/// A compositor's earlier deadline is learned this way.
const BACK_OFF: f64 = 0.1;
/// The added margin decays slowly, because only another missed frame shows that it was still needed.
const BACK_OFF_HALF_LIFE_S: f64 = 10.0;
const COSTS_KEPT: usize = 32;

#[derive(Debug, Default)]
pub(super) struct Deadline {
    costs_s: [f64; COSTS_KEPT],
    back_off_s: f64,
    frames_unblocked: u32,
    plan: Option<Plan>,
    check: VsyncCheck,
    pub(super) missed: u64,
}

#[derive(Clone, Copy, Debug)]
struct Plan {
    start_s: f64,
    refresh_s: f64,
}

impl Deadline {
    pub(super) fn start_s(&self) -> Option<f64> {
        self.plan.map(|plan| plan.start_s)
    }

    /// The driver does not wait for the display, as under Xvfb or with a variable refresh rate.
    pub(super) fn seems_absent(&self) -> bool {
        self.frames_unblocked > FRAMES_PROBED_MAX || self.check.is_refuted()
    }

    pub(super) fn cancel(&mut self) {
        self.plan = None;
    }

    /// The cost runs from the planned start, so that it includes waking late.
    pub(super) fn record_cost(&mut self, started_s: f64, drawn_s: f64) {
        self.costs_s.rotate_right(1);
        self.costs_s[0] = drawn_s - self.start_s().unwrap_or(started_s);
    }

    pub(super) fn plan(&mut self, drawn_s: f64, acquired_s: f64, refresh_hz: f64, frames_per_s_max: f64) {
        let period_s = 1.0 / refresh_hz;
        let blocked = acquired_s - drawn_s > BLOCKED_S;
        self.frames_unblocked = if blocked { 0 } else { self.frames_unblocked.saturating_add(1) };
        let last = self.plan.take();
        self.check.record(last.filter(|_| blocked).map(|last| FrameTiming {
            drawn: (drawn_s - last.refresh_s) / period_s,
            acquired: (acquired_s - last.refresh_s) / period_s,
        }));
        if self.check.is_refuted() {
            return;
        }
        self.back_off_s *= 0.5_f64.powf(period_s / BACK_OFF_HALF_LIFE_S);
        if let Some(last) = last.filter(|last| acquired_s > last.refresh_s + period_s / 2.0) {
            self.missed += 1;
            if drawn_s < last.refresh_s {
                self.back_off_s = (self.back_off_s + BACK_OFF * period_s).min(period_s / 2.0);
            }
        }
        let last_refresh_s = match last {
            _ if blocked => acquired_s,
            Some(last) if self.frames_unblocked <= FRAMES_UNBLOCKED_MAX => {
                last.refresh_s + ((acquired_s - last.refresh_s) / period_s).round().max(0.0) * period_s
            }
            _ => return,
        };
        // A cap below the display's rate takes every second or third refresh.
        let refreshes = (refresh_hz / frames_per_s_max - 0.05).ceil().max(1.0);
        let refresh_s = last_refresh_s + refreshes * period_s;
        // The worst recent cost is used, so a frame that was late by its own cost needs no added margin.
        let lead_s = self.costs_s.into_iter().fold(0.0, f64::max) + MARGIN_MIN_S + self.back_off_s;
        let start_s = refresh_s - lead_s - self.check.next_shift() * period_s;
        self.plan = Some(Plan { start_s: start_s.max(acquired_s), refresh_s });
    }
}
