//! Measures how the gaze moves between saccades. In a single step slow pursuit is lost in the noise, but over the
//! stretch from one saccade to the next it adds up.

use glam::Vec2;

/// Slopes are shrunk toward zero as if speeds were spread this widely.
const SPEED_SPREAD_DEG_PER_S: f32 = 4.0;
/// The eye's own drift and tremor, which hide a slope just as a tracker's noise does.
const DRIFT_DEG: f32 = 0.1;
const PRESENT_MEMORY_S: f32 = 1.0;
const POOLED_MEMORIES_S: [f32; 3] = [0.15, 0.5, 2.0];
const HABIT_MEMORY_S: f32 = 4.0;

/// Velocities are in degrees a second.
#[derive(Clone, Debug, Default)]
pub(super) struct Stretches {
    /// The time since the last saccade.
    pub(super) seconds: f32,
    /// The velocity since the last saccade.
    pub(super) velocity: Vec2,
    /// That velocity over its standard error.
    pub(super) significance: f32,
    /// The velocity of the stretch before.
    pub(super) earlier_velocity: Vec2,
    /// The velocity that best fits all recent stretches, over each of `POOLED_MEMORIES_S`.
    pub(super) pooled_velocities: [Vec2; 3],
    /// The last saccade, from start to end.
    pub(super) saccade: Vec2,
    present: Slope,
    pooled: [Slope; 3],
    /// The probability that the last step was part of a saccade.
    was_saccade: f32,
    /// Sums that fade over `HABIT_MEMORY_S`.
    saccades: f32,
    travel_deg: f32,
    observed_s: f32,
}

impl Stretches {
    /// Takes the point `at`, which a `step` led to. `is_saccade` is the probability that the step was a saccade.
    pub(super) fn add(&mut self, at: Vec2, step: Vec2, is_saccade: f32, step_s: f32, noise_deg: f32) {
        let variance = noise_deg * noise_deg + DRIFT_DEG * DRIFT_DEG;
        let prior = variance / (SPEED_SPREAD_DEG_PER_S * SPEED_SPREAD_DEG_PER_S);
        let trust = self.present.time_squares / (self.present.time_squares + prior);
        self.earlier_velocity = self.earlier_velocity.lerp(self.velocity, is_saccade * trust);
        self.saccade = self.saccade.lerp(step + self.saccade * self.was_saccade, is_saccade);
        self.seconds = (self.seconds + step_s) * (1.0 - is_saccade);

        self.present.add(at, step_s, is_saccade, (1.0 - is_saccade) * (1.0 - step_s / PRESENT_MEMORY_S));
        self.velocity = self.present.velocity(prior);
        self.significance = self.velocity.length() * ((self.present.time_squares + prior) / variance).sqrt();
        for (slope, memory_s) in self.pooled.iter_mut().zip(POOLED_MEMORIES_S) {
            slope.add(at, step_s, is_saccade, 1.0 - step_s / memory_s);
        }
        self.pooled_velocities = self.pooled.each_ref().map(|slope| slope.velocity(prior));

        let kept = 1.0 - step_s / HABIT_MEMORY_S;
        self.saccades = self.saccades * kept + is_saccade * (1.0 - self.was_saccade);
        self.travel_deg = self.travel_deg * kept + self.velocity.length().min(10.0) * step_s * trust;
        self.observed_s = self.observed_s * kept + step_s * trust;
        self.was_saccade = is_saccade;
    }

    /// Where the gaze is by the line through its last few points. It averages longer than the filtered position does.
    pub(super) fn position(&self) -> Vec2 {
        self.pooled[0].mean + self.pooled_velocities[1] * self.pooled[0].age_s
    }

    /// Over the last few seconds. It starts from two, as is usual.
    pub(super) fn saccades_per_s(&self) -> f32 {
        (self.saccades + 1.0) / (self.observed_s + 0.5)
    }

    /// Over the last few seconds. It starts from a speed that could be drift or pursuit.
    pub(super) fn mean_speed(&self) -> f32 {
        (self.travel_deg + 0.5) / (self.observed_s + 0.3)
    }
}

/// A running least-squares fit of position against time. A saccade starts a new line with the same slope.
#[derive(Clone, Debug, Default)]
struct Slope {
    /// The total weight of the present line's points, their mean, and their mean age.
    weight: f32,
    mean: Vec2,
    age_s: f32,
    /// Sums about each line's own mean, of position times time and of time squared.
    products: Vec2,
    time_squares: f32,
}

impl Slope {
    /// `kept` is the share of their weight that earlier points keep.
    fn add(&mut self, at: Vec2, step_s: f32, is_saccade: f32, kept: f32) {
        let weight = 1.0 - is_saccade;
        self.weight = self.weight * kept * weight + weight;
        let share = (weight + 1e-6) / (self.weight + 1e-6);
        let age_s = self.age_s + step_s;
        let leverage = age_s * weight * (1.0 - share);
        self.products = self.products * kept + (at - self.mean) * leverage;
        self.time_squares = self.time_squares * kept + age_s * leverage;
        self.mean = self.mean.lerp(at, share);
        self.age_s = age_s * (1.0 - share);
    }

    fn velocity(&self, prior: f32) -> Vec2 {
        self.products / (self.time_squares + prior)
    }
}
