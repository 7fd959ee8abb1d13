//! The features, called cues, from which the networks classify the gaze. They are taken at steps of about a sixtieth
//! of a second. None tells left from right, and few depend on the direction at all.

use glam::Vec2;

use super::stretches::Stretches;
use super::tracks::{Estimate, Motion, Tracks};
use super::wobble::Wobble;

pub const CUES: usize = 57;
pub type Cues = [f32; CUES];

#[cfg(feature = "internals")]
pub const CUE_NAMES: [&str; CUES] = [
    "newest step",
    "the step before",
    "both steps together",
    "newest point from where it was expected",
    "the point before from where it was expected",
    "newest point from where it was expected two steps ago",
    "two newest points from where they were expected",
    "three newest points from where they were expected",
    "newest step along the movement",
    "the step before along the movement",
    "the step before that along the movement",
    "third point's departure along the movement",
    "newest step across the movement",
    "newest step along the last saccade",
    "the step before along the last saccade",
    "departure along the velocity",
    "jumped at the newest step",
    "jumped at the step before",
    "newest point repeats the last",
    "noise level",
    "roughness",
    "length of a step in time",
    "speed",
    "following",
    "time since a saccade",
    "speed since a saccade",
    "significance of that speed",
    "speed before the saccade",
    "velocity along that before the saccade",
    "velocity before the saccade along it",
    "velocity since the saccade along it",
    "size of the last saccade",
    "velocity over a seventh of a second",
    "velocity over half a second",
    "velocity over two seconds",
    "speed between saccades over four seconds",
    "saccades over four seconds",
    "eyes lost",
    "eyes just found",
    "eyes found a while ago",
    "newest step downward",
    "the step before downward",
    "below where the gaze has lately been",
    "newest step sideways",
    "two newest points sideways from where they were expected",
    "last saccade sideways",
    "last saccade downward",
    "jumped one step ago, in hindsight",
    "jumped two steps ago, in hindsight",
    "two newest points from the line before them",
    "three newest points from the line before them",
    "newest step in degrees",
    "the step before in degrees",
    "the step before that in degrees",
    "largest step of the last saccade",
    "usual wobble two steps after that",
    "usual wobble three steps after that",
];

/// A jump of the first size does not end a stretch, and one of the second surely does. Both grow with the noise.
const SACCADE_DEG: [f32; 2] = [0.25, 0.55];
const ROUGHNESS_MEMORY_S: f32 = 1.0;
const HEIGHT_MEMORY_S: f32 = 0.3;
/// The spans over which the two cues for found eyes fade.
const FOUND_MEMORIES_S: [f32; 2] = [0.06, 0.25];

#[derive(Clone, Copy, Debug, Default)]
struct Point {
    /// In degrees.
    at: Vec2,
    estimate: Estimate,
    /// Where the line through the present stretch put the gaze.
    on_line: Vec2,
}

/// What is kept of the gaze's path from one step to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Path {
    /// Newest first. While the eyes are lost, the newest is repeated.
    points: [Point; 4],
    is_seen: bool,
    tracks: Tracks,
    stretches: Stretches,
    wobble: Wobble,
    /// How much more the path bends from step to step than white noise of the known level would make it.
    /// It is below zero for a tracker whose noise is correlated.
    roughness: f32,
    mean_height_deg: f32,
    found: [f32; 2],
}

impl Path {
    /// Takes a step to the point `at`, or without one if the eyes are lost.
    pub(super) fn step(&mut self, at: Option<Vec2>, step_s: f32, noise_deg: f32, motion: &Motion) -> Cues {
        match at {
            Some(at) if self.is_seen => self.follow(at, step_s, noise_deg, motion),
            Some(at) => self.find(at, step_s, noise_deg, motion),
            None => {
                self.points = [self.points[0]; 4];
                self.found = [1.0; 2];
            }
        }
        self.is_seen = at.is_some();
        for (found, memory_s) in self.found.iter_mut().zip(FOUND_MEMORIES_S) {
            *found *= memory_s / (memory_s + step_s);
        }
        self.cues(step_s, noise_deg)
    }

    /// Makes the next point start a new path.
    pub(super) fn forget(&mut self) {
        self.is_seen = false;
    }

    /// Starts anew, since steps across a loss mean nothing.
    fn find(&mut self, at: Vec2, step_s: f32, noise_deg: f32, motion: &Motion) {
        if self.tracks.is_empty() {
            self.mean_height_deg = at.y;
        }
        self.tracks = Tracks::default();
        self.points = [Point { at, on_line: at, estimate: self.tracks.update(at, step_s, noise_deg, motion) }; 4];
        self.stretches.add(at, Vec2::ZERO, 1.0, step_s, noise_deg);
    }

    fn follow(&mut self, at: Vec2, step_s: f32, noise_deg: f32, motion: &Motion) {
        let [last, earlier, ..] = self.points;
        let estimate = self.tracks.update(at, step_s, noise_deg, motion);

        let step = estimate.position - last.estimate.position;
        let jump_deg = (step - last.estimate.velocity * step_s).length();
        let [least_deg, sure_deg] = SACCADE_DEG.map(|deg| deg * (1.0 + noise_deg / 0.4));
        let is_large = ((jump_deg - least_deg) / (sure_deg - least_deg)).clamp(0.0, 1.0);
        self.stretches.add(at, step, estimate.jumped * is_large, step_s, noise_deg);
        self.points.rotate_right(1);
        self.points[0] = Point { at, estimate, on_line: self.stretches.position() };

        self.wobble.add(at.distance(last.at), noise_deg);

        let bend = (at - 2.0 * last.at + earlier.at).length_squared() / (12.0 * noise_deg * noise_deg);
        let weight = (1.0 - estimate.jumped) * (1.0 - last.estimate.jumped) * step_s / ROUGHNESS_MEMORY_S;
        self.roughness += (bend.min(4.0) - 1.0 - self.roughness) * weight;
        self.mean_height_deg += (at.y - self.mean_height_deg) * step_s / HEIGHT_MEMORY_S;
    }

    /// Each cue is scaled to lie roughly between -2 and 2.
    fn cues(&self, step_s: f32, noise_deg: f32) -> Cues {
        let [newest, last, earlier, earliest] = self.points;
        let stretches = &self.stretches;
        let step = newest.at - last.at;
        let last_step = last.at - earlier.at;
        let earlier_step = earlier.at - earliest.at;
        let mean_of_two = (newest.at + last.at) / 2.0;
        let mean_of_three = (newest.at + last.at + earlier.at) / 3.0;
        // How far a point is from where an older one, so many steps before it, was heading.
        let departure =
            |at: Vec2, from: Point, steps: f32| at - from.estimate.position - from.estimate.velocity * steps * step_s;
        let movement = departure(mean_of_two, earliest, 2.5).normalize_or_zero();
        let saccade = stretches.saccade.normalize_or_zero();
        let heading = |velocity: Vec2| velocity / (velocity.length() + 1.0);

        let signed_log = |value: f32| libm::logf(1.0 + value.abs()).copysign(value);
        let signed = |deg: f32| signed_log(deg / (noise_deg + 0.15));
        let size = |vector: Vec2| 1.5 * signed(vector.length()) - 1.2;
        let speed = |velocity: Vec2| 1.5 * signed_log(velocity.length()) - 1.5;
        [
            size(step),
            size(last_step),
            size(step + last_step),
            size(departure(newest.at, last, 1.0)),
            size(departure(last.at, earlier, 1.0)),
            size(departure(newest.at, earlier, 2.0)),
            size(departure(mean_of_two, earlier, 1.5)),
            size(departure(mean_of_three, earliest, 2.0)),
            signed(step.dot(movement)),
            signed(last_step.dot(movement)),
            signed(earlier_step.dot(movement)),
            signed(departure(earlier.at, earliest, 1.0).dot(movement)),
            signed(step.perp_dot(movement).abs()),
            signed(step.dot(saccade)),
            signed(last_step.dot(saccade)),
            signed(departure(mean_of_two, earlier, 1.5).dot(heading(stretches.pooled_velocities[1]))),
            2.0 * newest.estimate.jumped.sqrt() - 0.5,
            2.0 * last.estimate.jumped.sqrt() - 0.5,
            f32::from(step == Vec2::ZERO),
            libm::logf(noise_deg / 0.2),
            3.0 * self.roughness,
            (step_s * 60.0).min(2.5) * 2.0 - 2.0,
            speed(newest.estimate.velocity),
            4.0 * newest.estimate.following - 2.0,
            signed_log(stretches.seconds.min(2.0) / 0.1) - 1.2,
            speed(stretches.velocity),
            signed_log(stretches.significance.min(30.0)) - 1.0,
            speed(stretches.earlier_velocity),
            signed_log(stretches.velocity.dot(heading(stretches.earlier_velocity))),
            signed_log(stretches.earlier_velocity.dot(saccade)),
            signed_log(stretches.velocity.dot(saccade)),
            speed(stretches.saccade) - 0.5,
            speed(stretches.pooled_velocities[0]),
            speed(stretches.pooled_velocities[1]),
            speed(stretches.pooled_velocities[2]),
            2.0 * signed_log(stretches.mean_speed()) - 2.0,
            2.0 * signed_log(stretches.saccades_per_s()) - 2.0,
            2.0 * f32::from(!self.is_seen),
            2.0 * self.found[0],
            2.0 * self.found[1],
            signed_log(step.y),
            signed_log(last_step.y),
            0.5 * signed_log(newest.at.y - self.mean_height_deg),
            signed(step.x.abs()),
            signed(departure(mean_of_two, earlier, 1.5).x.abs()),
            2.0 * saccade.x.abs() - 1.0,
            saccade.y,
            3.0 * newest.estimate.jumped_sooner[0] - 0.5,
            3.0 * newest.estimate.jumped_sooner[1] - 0.5,
            size(mean_of_two - earlier.on_line - stretches.pooled_velocities[1] * 1.5 * step_s),
            size(mean_of_three - earliest.on_line - stretches.pooled_velocities[1] * 2.0 * step_s),
            signed_log(step.length()),
            signed_log(last_step.length()),
            signed_log(earlier_step.length()),
            signed_log(self.wobble.peak_deg) - 1.5,
            2.0 * self.wobble.means[0] - 1.0,
            3.0 * self.wobble.means[1] - 0.5,
        ]
    }
}
