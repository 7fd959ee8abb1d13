//! A display, a tracker and a frame loop on a fake clock.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;
use zr_platform::{Arrivals, Pacer, Pacing, PacingMode};

const SECONDS: f64 = 63.0;
/// Left out of the figures.
const SETTLING_S: f64 = 3.0;

#[derive(Clone, Copy)]
pub struct Simulation {
    pub display_hz: f64,
    /// Whether presenting really waits for the display. If not, a frame is shown as soon as it is drawn.
    pub throttles: bool,
    /// How long before a refresh a frame must be ready, as with a compositor.
    pub early_ms: f64,
    /// What presenting takes of itself, as when the picture is copied to the window system.
    pub present_ms: f64,
    pub tracker_hz: f64,
    /// Up to this much is added to each arrival. With any, one sample in 100 also starts a 40 ms hold-up.
    pub jitter_ms: f64,
    /// A frame's cost at a time, before up to 20% of noise and a rare doubling.
    pub cost_ms: fn(f64) -> f64,
    /// How much of the cost is scenery, which can be drawn ahead.
    pub ahead_share: f64,
    pub pacing: Pacing,
}

#[derive(Default)]
pub struct Outcome {
    /// From each sample's arrival until it, or a newer one, is shown. Sorted.
    latencies_ms: Vec<f64>,
    /// When each frame read its gaze, and when it was shown.
    pub frames_s: Vec<[f64; 2]>,
    /// How far each start lay from the one that the pacer expected. Sorted.
    pub start_errors_ms: Vec<f64>,
    pub pacer: Pacer,
}

impl Simulation {
    pub fn new(display_hz: f64, vsync: bool, tracker_hz: f64, mode: PacingMode) -> Self {
        let pacing =
            Pacing { mode, frames_per_s_max: display_hz, vsync_hz: vsync.then_some(display_hz), arrivals: None };
        Self {
            display_hz,
            throttles: vsync,
            early_ms: 0.0,
            present_ms: 0.0,
            tracker_hz,
            jitter_ms: 2.0,
            cost_ms: |_| 2.5,
            ahead_share: 0.0,
            pacing,
        }
    }

    fn arrivals_s(&self) -> Vec<f64> {
        let mut rng = Pcg32::seed_from_u64(1);
        let mut held_until_s = 0.0_f64;
        let arrival = |index: u32| {
            let sent_s = (f64::from(index) + 0.3) / self.tracker_hz + rng.random::<f64>() * self.jitter_ms / 1e3;
            if self.jitter_ms > 0.0 && rng.random_bool(0.01) {
                held_until_s = sent_s + 0.04;
            }
            sent_s.max(held_until_s)
        };
        (0..(SECONDS * self.tracker_hz) as u32).map(arrival).collect()
    }

    pub fn run(&self) -> Outcome {
        let arrivals_s = self.arrivals_s();
        let mut rng = Pcg32::seed_from_u64(2);
        let arrived_by = |time_s: f64| arrivals_s.partition_point(|&arrival_s| arrival_s <= time_s);
        // No display runs at quite the rate that it states.
        let period_s = 1.001 / self.display_hz;
        let mut outcome = Outcome::default();
        let pacing_at = |time_s| {
            let newest_s = arrivals_s[..arrived_by(time_s)].last().copied().unwrap_or(0.0);
            Pacing { arrivals: Some(Arrivals { newest_s, interval_s: 1.0 / self.tracker_hz }), ..self.pacing }
        };
        let mut now_s = 0.0_f64;
        let mut shown = 0;

        while now_s < SECONDS {
            outcome.pacer.image_acquired(now_s, pacing_at(now_s));
            let hitch = if rng.random_bool(0.002) { 2.0 } else { 1.0 };
            let mut cost_s = (self.cost_ms)(now_s) * rng.random_range(1.0..1.2) * hitch / 1e3;
            let expected_s = outcome.pacer.expected_start_s(pacing_at(now_s));
            if expected_s.is_some() {
                now_s += self.ahead_share * cost_s;
                cost_s *= 1.0 - self.ahead_share;
            }
            while let Some(wait_s) = outcome.pacer.wait_s(now_s, pacing_at(now_s)) {
                let woken_s = arrivals_s.get(arrived_by(now_s)).copied().unwrap_or(f64::INFINITY);
                now_s = (now_s + wait_s).min(woken_s) + rng.random_range(0.05e-3..0.2e-3);
            }
            outcome.start_errors_ms.extend(expected_s.map(|expected_s| (now_s - expected_s).abs() * 1e3));
            let latched_s = now_s + 0.2 * cost_s;
            let drawn_s = now_s + cost_s;
            outcome.pacer.frame_drawn(now_s, drawn_s);
            let next_refresh_s = ((drawn_s + self.early_ms / 1e3) / period_s).ceil() * period_s;
            let shown_s = if self.throttles { next_refresh_s } else { drawn_s };
            if now_s > SETTLING_S {
                let fresh = &arrivals_s[shown..arrived_by(latched_s)];
                outcome.latencies_ms.extend(fresh.iter().map(|arrival_s| (shown_s - arrival_s) * 1e3));
                outcome.frames_s.push([latched_s, shown_s]);
            }
            shown = arrived_by(latched_s);
            // The next image comes free when this one is shown.
            now_s = shown_s.max(drawn_s + self.present_ms / 1e3) + rng.random_range(0.02e-3..0.2e-3);
        }
        outcome.latencies_ms.sort_by(f64::total_cmp);
        outcome.start_errors_ms.sort_by(f64::total_cmp);
        outcome
    }
}

impl Outcome {
    pub fn latency_ms(&self, percent: usize) -> f64 {
        self.latencies_ms[self.latencies_ms.len() * percent / 100]
    }

    pub fn frames_per_s(&self) -> f64 {
        self.frames_s.len() as f64 / (SECONDS - SETTLING_S)
    }

    /// The frames that came more than one and a half periods after the one before, in percent.
    pub fn missed_percent(&self, rate_hz: f64) -> f64 {
        let late = self.frames_s.windows(2).filter(|pair| pair[1][1] - pair[0][1] > 1.5 / rate_hz);
        100.0 * late.count() as f64 / self.frames_s.len() as f64
    }
}
