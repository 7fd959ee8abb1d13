//! Running totals of how a player plays, and from them the 15 derived features of Alston and Jhala.

use glam::{DVec2, Vec2};

use super::steering::Subject;
use super::{Expedition, Supply, Turn};
use crate::{Happening, STEP_S};

const SAMPLE_EVERY_STEPS: u32 = 4;
/// Ten times a second. Any faster, and the steps in which a mouse arrives at a low frame rate would count as jerk.
const MOTION_EVERY_STEPS: u32 = 12;
/// Enemies stand all round if the mean of the directions to them is shorter than this.
const SURROUNDED_BELOW: f32 = 0.5;

/// Since the run began.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Totals {
    pub seconds: f64,
    /// Those that have landed. A sword's blow is one too.
    pub shots: u32,
    pub hits: u32,
    pub damage: u32,
    pub clearings: u32,
    pub(super) kills: u32,
    /// By hand and by gaze, without recoil, bob and shake.
    pub turned_deg: f64,
    /// The integral over time of the angular jerk's square.
    squared_jerk: f64,
    watching_enemies_s: f64,
    watching_display_s: f64,
    watching_pickups_s: f64,
    searching_s: f64,
    weapons: u32,
    health_packs: u32,
    spawned: u32,
    in_front_s: f64,
    in_rear_s: f64,
    surrounded_s: f64,
    /// Integrals over time, and the time with enemies about.
    health_s: f64,
    enemy_distance_m_s: f64,
    contested_s: f64,
}

/// In the order of [`NAMES`](Self::NAMES). A mean of nothing is missing.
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
            sum(|it| it.watching_enemies_s),
            sum(|it| it.watching_display_s),
            sum(|it| it.watching_pickups_s),
            sum(|it| it.searching_s),
            mean(|it| it.turned_deg, |it| it.seconds),
            sum(|it| it.weapons.into()),
            sum(|it| it.health_packs.into()),
            mean(|it| it.health_s, |it| it.seconds),
            sum(|it| it.spawned.into()),
            sum(|it| it.kills.into()),
            mean(|it| it.hits.into(), |it| it.shots.into()),
            sum(|it| it.in_front_s),
            sum(|it| it.in_rear_s),
            sum(|it| it.surrounded_s),
            mean(|it| it.enemy_distance_m_s, |it| it.contested_s),
        ])
    }

    /// Its root mean square.
    pub fn jerk_deg_per_s3(&self) -> f64 {
        (self.squared_jerk / self.seconds.max(STEP_S)).sqrt()
    }
}

#[derive(Clone, Default)]
pub(super) struct Habits {
    totals: Totals,
    span_began: Totals,
    last_span: Option<Derived>,
    /// Where the view had been steered to at the last three samples, newest first.
    steered_deg: [DVec2; 3],
    health: u8,
}

impl Habits {
    fn hear(&mut self, happening: &Happening) {
        let totals = &mut self.totals;
        match *happening {
            Happening::Landed { on_enemy } => {
                totals.shots = totals.shots + 1;
                totals.hits = totals.hits + u32::from(on_enemy);
            }
            Happening::Attacked { health, .. } | Happening::Blasted { health } => {
                totals.damage += u32::from(std::mem::replace(&mut self.health, health).saturating_sub(health));
            }
            Happening::Cleared { clearing: 1.., .. } => totals.clearings += 1,
            Happening::Killed { .. } => totals.kills += 1,
            Happening::Arrival { .. } => totals.spawned += 1,
            Happening::Swapped { .. } => totals.weapons += 1,
            Happening::Collected { supply: Supply::Health } => totals.health_packs += 1,
            _ => {}
        }
    }

    fn note_motion(&mut self, now_deg: DVec2) {
        let [last, second, third] = self.steered_deg;
        let interval_s = f64::from(MOTION_EVERY_STEPS) * STEP_S;
        let jerk = (now_deg - 3.0 * last + 3.0 * second - third) / (interval_s * interval_s * interval_s);
        self.totals.turned_deg += now_deg.distance(last);
        self.totals.squared_jerk += jerk.length_squared() * interval_s;
        self.steered_deg = [now_deg, last, second];
    }
}

impl Expedition {
    pub fn totals(&self) -> Totals {
        self.habits.totals
    }

    /// The features of the last whole [span](Derived::SPAN_S).
    pub fn last_span(&self) -> Option<Derived> {
        self.habits.last_span
    }

    /// All turns by hand and by gaze added up, to the right and down.
    pub fn steered_deg(&self) -> DVec2 {
        self.body.steered_deg
    }

    /// Call it last in a step.
    pub(super) fn note_habits(&mut self, turn: &Turn) {
        let steps = self.steps + 1;
        turn.said.iter().for_each(|happening| self.habits.hear(happening));
        self.habits.health = turn.avatar.health;
        if steps.is_multiple_of(SAMPLE_EVERY_STEPS) {
            self.sample_habits(turn);
        }
        let habits = &mut self.habits;
        if steps.is_multiple_of(MOTION_EVERY_STEPS) {
            habits.note_motion(self.body.steered_deg);
        }
        if steps.is_multiple_of((Derived::SPAN_S / STEP_S).round() as u32) {
            habits.last_span = Some(habits.totals.since(&std::mem::replace(&mut habits.span_began, habits.totals)));
        }
    }

    fn sample_habits(&mut self, turn: &Turn) {
        let subject = self.look(turn.time_s).map(|look| look.subject);
        let elapsed_s = f64::from(SAMPLE_EVERY_STEPS) * STEP_S;
        let enemies = turn.living().count();
        let distance_m = self.mean_enemy_distance_m(turn.things);
        let bearings_deg = || turn.living().map(|slot| self.body.bearing_deg(self.foes[slot].foot));
        let behind = bearings_deg().filter(|bearing_deg| bearing_deg.abs() > 90.0).count();
        let pull: Vec2 = bearings_deg().map(|bearing_deg| Vec2::from_angle(bearing_deg.to_radians())).sum();

        let totals = &mut self.habits.totals;
        let spells = [
            (&mut totals.watching_enemies_s, matches!(subject, Some(Subject::Enemy(_)))),
            (&mut totals.watching_display_s, subject == Some(Subject::Display)),
            (&mut totals.watching_pickups_s, matches!(subject, Some(Subject::Weapon | Subject::Supply))),
            (&mut totals.searching_s, subject == Some(Subject::Scenery)),
            (&mut totals.in_front_s, turn.screen.outlines.iter().any(|outline| outline.in_range)),
            (&mut totals.in_rear_s, 2 * behind > enemies),
            (&mut totals.surrounded_s, pull.length() < SURROUNDED_BELOW * enemies as f32),
            (&mut totals.contested_s, enemies > 0),
        ];
        spells.into_iter().filter(|spell| spell.1).for_each(|spell| *spell.0 += elapsed_s);
        totals.seconds = turn.time_s;
        totals.health_s += f64::from(turn.avatar.health) * elapsed_s;
        totals.enemy_distance_m_s += f64::from(distance_m.unwrap_or(0.0)) * elapsed_s;
    }
}
