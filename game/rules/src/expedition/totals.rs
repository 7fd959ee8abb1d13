//! Running totals of how a player plays, and from them the 15 derived features of Alston and Jhala.

use crate::STEP_S;

/// Sums over the run so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    pub seconds: f64,
    /// The shots that have landed. A sword's blow is one too.
    pub shots: u32,
    pub hits: u32,
    pub damage: u32,
    pub clearings: u32,
    pub(super) kills: u32,
    /// How far hand and gaze have turned the view, without recoil, bob and shake.
    pub turned_deg: f64,
    /// The integral over time of the angular jerk's square.
    pub(super) squared_jerk: f64,
    pub(super) watching_enemies_s: f64,
    pub(super) watching_display_s: f64,
    pub(super) watching_pickups_s: f64,
    pub(super) searching_s: f64,
    pub(super) weapons: u32,
    pub(super) health_packs: u32,
    pub(super) spawned: u32,
    pub(super) in_front_s: f64,
    pub(super) in_rear_s: f64,
    pub(super) surrounded_s: f64,
    /// The integral of health over time.
    pub(super) health_s: f64,
    /// The same for the mean distance to the enemies.
    pub(super) enemy_distance_m_s: f64,
    /// The time with enemies alive.
    pub(super) contested_s: f64,
}

/// The derived features of a span of play, in the order of [`NAMES`](Self::NAMES). A mean of nothing is missing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Derived(pub [Option<f32>; Derived::NAMES.len()]);

impl Derived {
    pub const NAMES: [&str; 15] = [
        "watching_enemies_s",
        "watching_hud_s",
        "watching_pickups_s",
        "searching_s",
        "camera_speed_deg_per_s",
        "weapons_picked_up",
        "health_packs_picked_up",
        "mean_health",
        "enemies_spawned",
        "enemies_killed",
        "firing_accuracy",
        "enemies_in_front_s",
        "enemies_in_rear_s",
        "surrounded_s",
        "mean_enemy_distance_m",
    ];
    /// An index into the features, as is the next.
    pub const CAMERA_SPEED: usize = 4;
    pub const MEAN_HEALTH: usize = 7;
    /// A play style is told from this much play.
    pub const SPAN_S: f64 = 30.0;
}

impl Totals {
    /// The features of the play between `earlier` and these.
    pub fn since(&self, earlier: &Self) -> Derived {
        let gain = |of: fn(&Self) -> f64| of(self) - of(earlier);
        let sum = |of| Some(gain(of) as f32);
        let mean = |of, over| (gain(over) > 0.0).then(|| (gain(of) / gain(over)) as f32);
        Derived([
            sum(|totals| totals.watching_enemies_s),
            sum(|totals| totals.watching_display_s),
            sum(|totals| totals.watching_pickups_s),
            sum(|totals| totals.searching_s),
            mean(|totals| totals.turned_deg, |totals| totals.seconds),
            sum(|totals| totals.weapons.into()),
            sum(|totals| totals.health_packs.into()),
            mean(|totals| totals.health_s, |totals| totals.seconds),
            sum(|totals| totals.spawned.into()),
            sum(|totals| totals.kills.into()),
            mean(|totals| totals.hits.into(), |totals| totals.shots.into()),
            sum(|totals| totals.in_front_s),
            sum(|totals| totals.in_rear_s),
            sum(|totals| totals.surrounded_s),
            mean(|totals| totals.enemy_distance_m_s, |totals| totals.contested_s),
        ])
    }

    /// The root mean square of the view's angular jerk.
    pub fn jerk_deg_per_s3(&self) -> f64 {
        (self.squared_jerk / self.seconds.max(STEP_S)).sqrt()
    }
}
