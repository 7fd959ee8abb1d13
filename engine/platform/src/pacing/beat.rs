//! Starts each frame just in time for the compositor, from what the window system tells about the frames before it.

use std::collections::VecDeque;

use super::lead::CompositorLead;
use super::recent::Recent;
use crate::{FrameFate, Shown};

/// Older news of the display no longer tells where its refreshes fall.
const STALE_AFTER_S: f64 = 0.5;
/// A system that leaves frames out must not make the list grow.
const IN_FLIGHT_MAX: usize = 8;
/// Time is set aside for all but the slowest of recent frames.
const COST_QUANTILE: f64 = 0.99;
/// A busy machine's stalls can be of any length. Allowing for them would delay every frame to save a few.
const COST_ALLOWANCE_MAX_S: f64 = 2.5e-3;
/// A display's own clock is far steadier than this. A compositor that runs on timers, as a nested one does, is not.
const DRIFTS_BY_S: f64 = 0.05e-3;
/// How often to look for a fate that is overdue.
const OVERDUE_POLL_S: f64 = 0.25e-3;
/// A present that takes this much longer than usual was interrupted.
const SLOW_PRESENT_S: f64 = 0.3e-3;
/// A stated refresh period that changes by more than this share belongs to another display mode.
const OTHER_MODE: f64 = 0.02;

/// What becomes of a frame that is presented while another still waits for the display.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Queueing {
    /// It waits its turn, as with the present mode Fifo.
    Waits,
    /// It replaces the other, as with Mailbox.
    Replaces,
}

#[derive(Debug, Default)]
pub(super) struct Beat {
    grid: Option<Grid>,
    lead: CompositorLead,
    /// From the planned start to the end of the present.
    costs_s: Recent<128>,
    /// How long the call to present took.
    presents_s: Recent<16>,
    in_flight: VecDeque<InFlight>,
    /// How far each frame was shown from the refresh that the one before it foretold.
    drifts_s: Recent<16>,
    pub(super) missed: u64,
}

/// The times at which the display refreshes.
#[derive(Clone, Copy, Debug)]
struct Grid {
    last_shown_s: f64,
    period_s: f64,
    is_measured: bool,
}

impl Grid {
    /// Of those after the last that showed a frame.
    fn nearest_s(&self, time_s: f64) -> f64 {
        self.last_shown_s + ((time_s - self.last_shown_s) / self.period_s).round().max(1.0) * self.period_s
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plan {
    pub(super) start_s: f64,
    /// The refresh that is to show the frame.
    target_s: f64,
}

/// A frame that has been presented, and whose fate is not known yet.
#[derive(Clone, Copy, Debug)]
struct InFlight {
    frame: u64,
    presented_s: f64,
    target_s: Option<f64>,
    /// False if its present took unusually long, so that the compositor may have had it well before `presented_s`.
    is_timed_well: bool,
}

impl Beat {
    /// Whether the display has a fixed refresh rate, and has lately told where its refreshes fall.
    pub(super) fn is_known(&self, now_s: f64) -> bool {
        self.grid.is_some_and(|grid| now_s - grid.last_shown_s < STALE_AFTER_S)
    }

    /// For the next frame. Its start may have passed, and the frame is then to begin at once.
    pub(super) fn plan(&self, queueing: Queueing, frames_per_s_max: f64, now_s: f64) -> Option<Plan> {
        let grid = self.grid?;
        let mut taken_s = grid.last_shown_s;
        for frame in &self.in_flight {
            // A frame that was a little late may still have made it. If not, a later fate says so.
            let due_s = grid.nearest_s(frame.presented_s + self.lead.known_s());
            taken_s = match queueing {
                Queueing::Waits => due_s.max(taken_s + grid.period_s),
                Queueing::Replaces => due_s,
            };
        }
        // A cap below the display's rate takes every second or third refresh.
        let refreshes = (1.0 / (grid.period_s * frames_per_s_max) - 0.05).ceil().max(1.0);
        let target_s = taken_s + refreshes * grid.period_s;
        let start_s = target_s - self.lead.aim_s(grid.is_measured) - self.cost_s();

        // Where refreshes drift, a frame that is shown late puts the next off too, so an overdue fate is waited for.
        let is_overdue = !self.in_flight.is_empty() && taken_s < start_s && now_s < taken_s + grid.period_s / 2.0;
        let waits = is_overdue && self.drifts_s.quantile(0.75) > DRIFTS_BY_S;
        Some(Plan { start_s: if waits { start_s.max(now_s + OVERDUE_POLL_S) } else { start_s }, target_s })
    }

    fn cost_s(&self) -> f64 {
        let usual_s = self.costs_s.quantile(0.5);
        // The search needs frames to arrive when they were meant to, not earlier.
        if self.lead.is_searching() {
            return usual_s;
        }
        self.costs_s.quantile(COST_QUANTILE).min(usual_s + COST_ALLOWANCE_MAX_S)
    }

    /// `due_s` is when the frame was to start, so that its cost includes waking late.
    pub(super) fn frame_presented(&mut self, frame: u64, plan: Option<Plan>, [due_s, drawn_s, presented_s]: [f64; 3]) {
        self.presents_s.push(presented_s - drawn_s);
        let is_timed_well = presented_s - drawn_s < self.presents_s.quantile(0.5) + SLOW_PRESENT_S;
        self.costs_s.push(presented_s - due_s);
        if self.in_flight.len() == IN_FLIGHT_MAX {
            self.in_flight.pop_front();
        }
        self.in_flight.push_back(InFlight {
            frame,
            presented_s,
            target_s: plan.map(|plan| plan.target_s),
            is_timed_well,
        });
    }

    pub(super) fn take_fate(&mut self, fate: FrameFate) {
        let frame = self.in_flight.iter().find(|frame| frame.frame == fate.frame).copied();
        self.in_flight.retain(|frame| frame.frame > fate.frame);
        let Some(frame) = frame else { return };
        if let Some(shown) = fate.shown {
            self.follow(shown);
            if frame.is_timed_well {
                // Estimates would all prove a lead of nothing, given time.
                let lead_s = if shown.is_measured { shown.at_s - frame.presented_s } else { 0.0 };
                self.lead.note_shown(lead_s, frame.target_s.is_some());
            }
        }
        let (Some(target_s), Some(grid)) = (frame.target_s, self.grid) else { return };
        let has_missed = fate.shown.is_none_or(|shown| shown.at_s - target_s > grid.period_s / 2.0);
        self.missed += u64::from(has_missed && !self.lead.is_searching());
        self.lead.note_outcome(target_s - frame.presented_s, has_missed, grid.period_s);
    }

    fn follow(&mut self, Shown { at_s, refresh_s, is_measured }: Shown) {
        if let (Some(old), Some(period_s)) = (self.grid, refresh_s) {
            self.drifts_s.push((at_s - old.nearest_s(at_s)).abs());
            if (period_s / old.period_s - 1.0).abs() > OTHER_MODE {
                self.search_again();
            }
        }
        self.grid = refresh_s.map(|period_s| Grid { last_shown_s: at_s, period_s, is_measured });
    }

    pub(super) fn search_again(&mut self) {
        self.lead = CompositorLead::default();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_present_that_was_interrupted_proves_no_lead() {
        let mut beat = Beat::default();
        for frame in 0..20 {
            let drawn_s = frame as f64 / 60.0;
            let presented_s = drawn_s + if frame == 10 { 5e-3 } else { 0.0 };
            beat.frame_presented(frame, None, [drawn_s, drawn_s, presented_s]);
            let shown = Shown { at_s: drawn_s + 8e-3, refresh_s: Some(1.0 / 60.0), is_measured: true };
            beat.take_fate(FrameFate { frame, shown: Some(shown) });
        }
        assert!((beat.lead.known_s() - 8e-3).abs() < 1e-9);
    }

    /// The file has each frame's present and display in a run of the game under Weston 10, which was set to take its
    /// frames 10 ms before it showed them. The machine was busy, so several frames were late.
    #[test]
    fn recorded_feedback_gives_westons_lead_and_shows_that_its_refreshes_drift() {
        let mut beat = Beat::default();
        for (frame, line) in (0..).zip(include_str!("weston.csv").lines().skip(1)) {
            let (presented_s, shown_s) = line.split_once(',').unwrap();
            let presented_s: f64 = presented_s.parse().unwrap();
            let plan = beat.plan(Queueing::Replaces, 60.0, presented_s);
            beat.frame_presented(frame, plan, [presented_s - 3e-3, presented_s, presented_s]);
            let shown = Shown { at_s: shown_s.parse().unwrap(), refresh_s: Some(1.0 / 60.0), is_measured: true };
            beat.take_fate(FrameFate { frame, shown: Some(shown) });
        }
        let plan = beat.plan(Queueing::Replaces, 60.0, 0.0).unwrap();
        let lead_ms = (plan.target_s - plan.start_s) * 1e3 - 3.0;
        assert!((10.0..12.0).contains(&lead_ms), "{lead_ms}");
        assert!(beat.drifts_s.quantile(0.75) > DRIFTS_BY_S);
    }
}
