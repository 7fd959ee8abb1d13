//! Estimates where the eye is with a mixture of Kalman filters. Each track is one hypothesis of when the eye last
//! jumped, and of whether it has rested or pursued since. An old track averages over many samples, a new one is on
//! the new target at once, and each is weighted by how well it predicts the samples.

use arrayvec::ArrayVec;
use glam::Vec2;

const TRACKS_KEPT: usize = 12;
/// Each sample adds a small jump, a large jump and no jump, each followed by rest or by pursuit.
const NEW_TRACKS: usize = 6;

/// How eyes move. `motion.txt` has the values, in this order.
#[derive(Clone, Copy, Debug)]
pub struct Motion(pub [f32; 10]);

impl Motion {
    #[cfg(feature = "internals")]
    pub const NAMES: [&str; 10] = [
        "small jumps a second",
        "small jump, degrees",
        "large jumps a second",
        "large jump, degrees",
        "odds that a jump goes on",
        "changes between rest and pursuit a second",
        "odds of pursuit after a jump",
        "spread of a new pursuit's speed, degrees a second",
        "drift at rest, degrees in a second",
        "change of speed in pursuit, degrees a second in a second",
    ];
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Estimate {
    pub(super) position: Vec2,
    pub(super) velocity: Vec2,
    /// The probability that the eye jumped just before this sample.
    pub(super) jumped: f32,
    /// The probabilities that its last jump came one sample and two samples sooner.
    pub(super) jumped_sooner: [f32; 2],
    /// The probability that the eye is following something.
    pub(super) following: f32,
}

#[derive(Clone, Copy, Debug)]
struct Track {
    weight: f32,
    position: Vec2,
    velocity: Vec2,
    /// The variance of position, its covariance with velocity, and the variance of velocity, on each axis.
    spread: [f32; 3],
    is_pursuit: bool,
    /// A track that did not start with a jump has the greatest count.
    samples_since_jump: u8,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tracks {
    tracks: ArrayVec<Track, { TRACKS_KEPT + NEW_TRACKS }>,
    estimate: Estimate,
}

impl Tracks {
    pub(super) fn is_empty(&self) -> bool {
        self.tracks.is_empty()
    }

    pub(super) fn update(&mut self, at: Vec2, elapsed_s: f32, noise_deg: f32, motion: &Motion) -> Estimate {
        let [
            small_rate,
            small_deg,
            large_rate,
            large_deg,
            continue_odds,
            switch_rate,
            pursuit_odds,
            speed_spread,
            drift,
            speed_drift,
        ] = motion.0;
        let is_first = self.tracks.is_empty();
        for track in &mut self.tracks {
            track.predict(elapsed_s, drift, speed_drift);
        }

        let before = self.estimate;
        let from = if is_first { at } else { before.position + before.velocity * elapsed_s };
        let best_variance = self.tracks.first().map_or(0.0, |best| best.spread[0]);
        let jump = continue_odds * before.jumped;
        let new_pursuit_odds = pursuit_odds * (0.2 + before.following) / (1.2 - before.following);
        let hypotheses = [
            (small_rate * elapsed_s + jump, small_deg),
            (large_rate * elapsed_s + jump, large_deg),
            (switch_rate * elapsed_s, 0.0),
        ];
        for (odds, size_deg) in hypotheses.into_iter().filter(|&(_, size_deg)| !is_first || size_deg == large_deg) {
            for is_pursuit in [false, true] {
                let share = if is_pursuit { new_pursuit_odds } else { 1.0 } / (1.0 + new_pursuit_odds);
                let velocity = if is_pursuit { before.velocity } else { Vec2::ZERO };
                let speed_variance = if is_pursuit { speed_spread * speed_spread } else { 0.0 };
                let spread = [best_variance + size_deg * size_deg, 0.0, speed_variance];
                let samples_since_jump = if size_deg > 0.0 && !is_first { 0 } else { u8::MAX };
                self.tracks.push(Track {
                    weight: odds * share,
                    position: from,
                    velocity,
                    spread,
                    is_pursuit,
                    samples_since_jump,
                });
            }
        }

        // In logarithms, since after a wild sample every likelihood can be too small for a float.
        for track in &mut self.tracks {
            track.weight = libm::logf(track.weight.max(1e-30)) + track.correct(at, noise_deg * noise_deg);
        }
        self.tracks.sort_unstable_by(|a, b| b.weight.total_cmp(&a.weight));
        self.tracks.truncate(TRACKS_KEPT);
        let best = self.tracks[0].weight;
        for track in &mut self.tracks {
            track.weight = libm::expf(track.weight - best);
        }
        let total: f32 = self.tracks.iter().map(|track| track.weight).sum();

        self.estimate = Estimate::default();
        for track in &mut self.tracks {
            track.weight /= total;
            self.estimate.position += track.position * track.weight;
            self.estimate.velocity += track.velocity * track.weight;
            self.estimate.jumped += f32::from(track.samples_since_jump == 0) * track.weight;
            for (jumped, samples) in self.estimate.jumped_sooner.iter_mut().zip(1..) {
                *jumped += f32::from(track.samples_since_jump == samples) * track.weight;
            }
            self.estimate.following += f32::from(track.is_pursuit) * track.weight;
        }
        self.estimate
    }
}

impl Track {
    fn predict(&mut self, dt: f32, drift: f32, speed_drift: f32) {
        let [position, covariance, velocity] = self.spread;
        let velocity_noise = if self.is_pursuit { speed_drift * speed_drift * dt } else { 0.0 };
        self.position += self.velocity * dt;
        self.spread = [
            position + dt * (2.0 * covariance + dt * velocity) + drift * drift * dt,
            covariance + dt * velocity,
            velocity + velocity_noise,
        ];
        self.samples_since_jump = self.samples_since_jump.saturating_add(1);
    }

    /// Returns the logarithm of the sample's likelihood, less a constant.
    fn correct(&mut self, at: Vec2, noise_variance: f32) -> f32 {
        let [position, covariance, velocity] = self.spread;
        let innovation = at - self.position;
        let variance = position + noise_variance;
        self.position += innovation * (position / variance);
        self.velocity += innovation * (covariance / variance);
        let kept = noise_variance / variance;
        self.spread = [position * kept, covariance * kept, (velocity - covariance * covariance / variance).max(0.0)];
        -libm::logf(variance) - innovation.length_squared() / (2.0 * variance)
    }
}
