//! The features, called cues, from which the labeller classifies a sample. They are taken at steps of a sixtieth
//! of a second, or of one sample if that is longer, so one model serves every rate.

use glam::Vec2;

use super::tracks::Estimate;

pub const CUES: usize = 28;
pub type Cues = [f32; CUES];

#[cfg(feature = "internals")]
pub const CUE_NAMES: [&str; CUES] = [
    "step to the next sample",
    "step from the last",
    "the step before that",
    "and the one before",
    "from the last sample to the next",
    "two steps in one direction",
    "jumped at the next",
    "jumped at this one",
    "jumped at the last",
    "noise level",
    "length of a step in time",
    "speed",
    "following",
    "speed over half a second",
    "speed over two seconds",
    "velocity over half a second",
    "jumps over two seconds",
    "time since a jump",
    "travel since a saccade",
    "speed since a saccade",
    "time since a saccade",
    "saccades over four seconds",
    "speed between saccades over four seconds",
    "eyes lost at the next",
    "eyes just found",
    "eyes found a while ago",
    "downward to the next",
    "downward from the last",
];

const SACCADE_MIN_DEG: f32 = 0.9;
const STEP_S: f64 = 1.0 / 60.0;
/// Four steps at 240 Hz, and one to spare.
const KEPT: usize = 20;

#[derive(Clone, Copy, Debug, Default)]
struct Entry {
    time_s: f64,
    valid: bool,
    /// The last valid point, in degrees.
    at: Vec2,
    estimate: Estimate,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    /// Newest first.
    entries: arrayvec::ArrayVec<Entry, KEPT>,
    /// Running means over half a second and two seconds.
    speeds: [f32; 2],
    velocity: Vec2,
    jumps_per_s: f32,
    since_jump_s: f32,
    lost_at_s: Option<f64>,
    stretch: Stretch,
}

/// The path since the last saccade, and what such stretches have been like lately. In a single sample
/// slow pursuit is lost in the noise; over a stretch it adds up.
#[derive(Clone, Debug, Default)]
struct Stretch {
    seconds: f32,
    travel: Vec2,
    /// Sums that fade over four seconds.
    saccades: f32,
    travel_deg: f32,
    observed_s: f32,
}

impl Stretch {
    fn add(&mut self, step: Vec2, jumped: f32, elapsed_s: f32) {
        let kept = 1.0 - elapsed_s / 4.0;
        self.saccades *= kept;
        self.travel_deg *= kept;
        self.observed_s = self.observed_s * kept + elapsed_s;
        if jumped > 0.5 && step.length() > SACCADE_MIN_DEG {
            self.saccades += f32::from(self.seconds > 0.05);
            self.seconds = 0.0;
            self.travel = Vec2::ZERO;
        } else {
            self.seconds += elapsed_s;
            // This leaves out the oscillation that follows a saccade.
            if self.seconds > 0.04 {
                self.travel_deg += (self.travel + step).length() - self.travel.length();
                self.travel += step;
            }
        }
    }
}

impl History {
    pub(super) fn add(&mut self, time_s: f64, seen: Option<(Vec2, Estimate)>) {
        let last = self.entries.first().copied().unwrap_or(Entry { time_s, ..Entry::default() });
        let (at, estimate) = seen.unwrap_or((last.at, Estimate::default()));
        if !last.valid {
            // Steps across a loss mean nothing.
            self.lost_at_s = self.entries.first().map(|entry| entry.time_s);
            self.entries.clear();
        }
        self.entries.truncate(KEPT - 1);
        self.entries.insert(0, Entry { time_s, valid: seen.is_some(), at, estimate });

        let elapsed_s = ((time_s - last.time_s) as f32).clamp(0.0, 0.1);
        if last.valid && seen.is_some() {
            self.stretch.add(estimate.position - last.estimate.position, estimate.jumped, elapsed_s);
        }
        let weight = elapsed_s * (1.0 - estimate.jumped);
        for (mean, memory_s) in self.speeds.iter_mut().zip([0.5, 2.0]) {
            *mean += (estimate.velocity.length().min(20.0) - *mean) * weight / memory_s;
        }
        self.velocity += (estimate.velocity.clamp_length_max(20.0) - self.velocity) * weight / 0.5;
        let started = estimate.jumped * (1.0 - last.estimate.jumped) * at.distance(last.at).min(2.0);
        self.jumps_per_s += (started - self.jumps_per_s * elapsed_s) / 2.0;
        self.since_jump_s = (self.since_jump_s + elapsed_s) * (1.0 - estimate.jumped);
    }

    /// The cues for the sample one step before the newest. Each is scaled to lie roughly between -2 and 2.
    pub(super) fn cues(&self, noise_deg: f32) -> Cues {
        let newest = self.entries[0];
        let stretch = &self.stretch;
        let step_s = self.entries.get(1).map_or(STEP_S, |last| (newest.time_s - last.time_s).clamp(STEP_S, 0.05));
        let mut index = 0;
        // Each pick is the entry nearest its time, and older than the pick before where there is one.
        let picks: [usize; 5] = std::array::from_fn(|steps| {
            let apart = |index: usize| (newest.time_s - steps as f64 * step_s - self.entries[index].time_s).abs();
            index = (index + usize::from(steps > 0)).min(self.entries.len() - 1);
            while steps > 0 && index + 1 < self.entries.len() && apart(index + 1) < apart(index) {
                index += 1;
            }
            index
        });
        let [next, this, last, earlier, earliest] = picks.map(|index| self.entries[index].at);
        let jumped = |step: usize| {
            self.entries[picks[step]..picks[step + 1].max(picks[step] + 1)]
                .iter()
                .map(|entry| entry.estimate.jumped)
                .fold(0.0, f32::max)
        };
        let log_size = |deg: f32| libm::log1pf(deg / 0.4) - 0.7;
        let signed = |deg: f32| libm::log1pf(deg.abs()).copysign(deg);
        let log_speed = |deg_per_s: f32| libm::log1pf(deg_per_s) - 1.0;
        let found =
            |span_s: f64| self.lost_at_s.map_or(0.0, |at_s| 2.0 * libm::exp((at_s - newest.time_s) / span_s) as f32);
        [
            log_size(next.distance(this)),
            log_size(this.distance(last)),
            log_size(last.distance(earlier)),
            log_size(earlier.distance(earliest)),
            log_size(next.distance(last)),
            signed((next - this).dot(this - last)),
            2.0 * jumped(0),
            2.0 * jumped(1),
            2.0 * jumped(2),
            libm::logf(noise_deg / 0.15),
            (step_s / STEP_S) as f32 - 1.0,
            log_speed(newest.estimate.velocity.length()),
            4.0 * newest.estimate.following - 2.0,
            log_speed(self.speeds[0]),
            log_speed(self.speeds[1]),
            log_speed(self.velocity.length()),
            libm::log1pf(self.jumps_per_s) - 1.0,
            libm::log1pf(self.since_jump_s.min(3.0) / 0.1) - 1.0,
            log_size(stretch.travel.length().min(8.0)),
            log_speed(stretch.travel.length() / (stretch.seconds + 0.1)),
            libm::log1pf(stretch.seconds.min(3.0) / 0.1) - 1.0,
            (stretch.saccades + 0.5) / (stretch.observed_s + 0.4) - 1.5,
            2.0 * log_speed((stretch.travel_deg.max(0.0) + 0.5) / (stretch.observed_s + 0.3)),
            2.0 * f32::from(!newest.valid),
            found(0.06),
            found(0.25),
            signed(next.y - this.y),
            signed(this.y - last.y),
        ]
    }
}
