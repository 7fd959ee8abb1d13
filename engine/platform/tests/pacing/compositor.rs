//! A compositor that takes frames some time before each refresh and tells their fates, with a frame loop before it.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zr_platform::{FrameFate, Pacer, Pacing, PacingMode, Queueing, Shown};

/// A function of the time in seconds.
type OverTime = fn(f64) -> f64;

#[derive(Clone, Copy)]
pub struct Compositor {
    pub refresh_hz: OverTime,
    /// How long before a refresh it takes the frame.
    pub lead_ms: OverTime,
    pub queueing: Queueing,
    /// If not, it says that its refresh rate varies.
    pub states_refresh: bool,
    /// A frame's cost, before up to 20% of noise.
    pub cost_ms: OverTime,
    pub frames_per_s_max: f64,
}

pub struct Frame {
    pub started_s: f64,
    pub shown_s: Option<f64>,
}

pub struct Outcome {
    pub frames: Vec<Frame>,
    pub pacer: Pacer,
}

impl Default for Compositor {
    fn default() -> Self {
        Self {
            refresh_hz: |_| 60.0,
            lead_ms: |_| 7.0,
            queueing: Queueing::Replaces,
            states_refresh: true,
            cost_ms: |_| 2.5,
            frames_per_s_max: 1000.0,
        }
    }
}

/// The compositor's side: what waits for it, and what it has yet to tell.
#[derive(Default)]
struct Queues {
    next_refresh_s: f64,
    presented: VecDeque<(u64, f64)>,
    /// Each with the time at which it is told.
    fates: VecDeque<(f64, FrameFate)>,
}

impl Compositor {
    /// Takes frames for every refresh whose moment for that has come by `now_s`.
    fn advance(&self, queues: &mut Queues, now_s: f64) {
        loop {
            let at_s = queues.next_refresh_s;
            let taken_s = at_s - (self.lead_ms)(at_s) / 1e3;
            if taken_s > now_s {
                return;
            }
            let period_s = 1.0 / (self.refresh_hz)(at_s);
            let ready = queues.presented.iter().filter(|&&(_, presented_s)| presented_s <= taken_s).count();
            let taken = if self.queueing == Queueing::Waits { ready.min(1) } else { ready };
            for (index, (frame, _)) in queues.presented.drain(..taken).enumerate() {
                let shown = Shown { at_s, refresh_s: self.states_refresh.then_some(period_s), is_measured: true };
                queues
                    .fates
                    .push_back((at_s + 0.3e-3, FrameFate { frame, shown: (index + 1 == taken).then_some(shown) }));
            }
            queues.next_refresh_s += period_s;
        }
    }

    pub fn run(&self, seconds: f64) -> Outcome {
        let mut rng = Pcg32::seed_from_u64(3);
        let mut queues = Queues { next_refresh_s: 0.013, ..Queues::default() };
        let mut outcome = Outcome { frames: Vec::new(), pacer: Pacer::default() };
        let mut now_s = 0.0;
        outcome.pacer.set_queueing(Some(self.queueing));
        while now_s < seconds {
            let frames_per_s_max = self.frames_per_s_max.min((self.refresh_hz)(now_s));
            let pacing = Pacing { mode: PacingMode::Auto, frames_per_s_max, vsync_hz: None, arrivals: None };
            outcome.pacer.image_acquired(now_s, pacing);
            loop {
                self.advance(&mut queues, now_s);
                while let Some((_, fate)) = queues.fates.pop_front_if(|(told_s, _)| *told_s <= now_s) {
                    outcome.frames[fate.frame as usize].shown_s = fate.shown.map(|shown| shown.at_s);
                    outcome.pacer.frame_shown(fate);
                }
                let Some(wait_s) = outcome.pacer.wait_s(now_s, pacing) else { break };
                now_s += wait_s + rng.random_range(0.05e-3..0.15e-3);
            }
            let frame = outcome.frames.len() as u64;
            outcome.frames.push(Frame { started_s: now_s, shown_s: None });
            now_s += (self.cost_ms)(now_s) * rng.random_range(1.0..1.2) / 1e3;
            outcome.pacer.frame_presented(frame, now_s);
            queues.presented.push_back((frame, now_s));
        }
        outcome
    }
}

impl Outcome {
    fn between(&self, from_s: f64, to_s: f64) -> impl Iterator<Item = &Frame> {
        self.frames.iter().filter(move |frame| (from_s..to_s).contains(&frame.started_s))
    }

    /// The median time from a frame's start to its display.
    pub fn latency_ms(&self, from_s: f64, to_s: f64) -> f64 {
        let shown = self.between(from_s, to_s).filter_map(|frame| Some((frame.shown_s? - frame.started_s) * 1e3));
        let mut times_ms: Vec<_> = shown.collect();
        times_ms.sort_by(f64::total_cmp);
        times_ms[times_ms.len() / 2]
    }

    /// How many frames a second were drawn, and how many were shown.
    pub fn rates(&self, from_s: f64, to_s: f64) -> [f64; 2] {
        let shown = self.between(from_s, to_s).filter(|frame| frame.shown_s.is_some());
        [self.between(from_s, to_s).count(), shown.count()].map(|frames| frames as f64 / (to_s - from_s))
    }
}
