//! Keeps the running totals of how a player plays.

use glam::{DVec2, Vec2};

use super::arena::Arena;
use super::steering::Subject;
use super::step::Step;
use super::table::Supply;
use super::totals::{Derived, Totals};
use crate::{Happening, STEP_S};

const SAMPLE_EVERY_STEPS: u32 = 4;
/// Ten times a second. Any faster, and the steps in which a mouse arrives at a low frame rate would count as jerk.
const MOTION_EVERY_STEPS: u32 = 12;
/// Enemies stand all round if the mean of the directions to them is shorter than this.
const SURROUNDED_BELOW: f32 = 0.5;

#[derive(Clone, Default)]
pub(super) struct PlayStatistics {
    pub(super) totals: Totals,
    at_span_start: Totals,
    pub(super) last_span: Option<Derived>,
    /// Where the view had been steered to at the last three samples, newest first.
    steered_deg: [DVec2; 3],
    health: u8,
}

impl PlayStatistics {
    /// Call it last in a step. `subject` is what the gaze is on.
    pub(super) fn step(&mut self, subject: Option<Subject>, arena: &Arena, step: &Step) {
        for happening in step.happenings.iter() {
            self.count(happening);
        }
        self.health = step.avatar.health;
        let steps_done = step.number + 1;
        if steps_done.is_multiple_of(SAMPLE_EVERY_STEPS) {
            self.sample(subject, arena, step);
        }
        if steps_done.is_multiple_of(MOTION_EVERY_STEPS) {
            self.note_motion(arena.body.steered_deg);
        }
        if steps_done.is_multiple_of((Derived::SPAN_S / STEP_S).round() as u32) {
            self.last_span = Some(self.totals.since(&self.at_span_start));
            self.at_span_start = self.totals;
        }
    }

    fn count(&mut self, happening: &Happening) {
        let totals = &mut self.totals;
        match *happening {
            Happening::Landed { on_enemy } => {
                totals.shots += 1;
                totals.hits += u32::from(on_enemy);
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

    fn sample(&mut self, subject: Option<Subject>, arena: &Arena, step: &Step) {
        let elapsed_s = f64::from(SAMPLE_EVERY_STEPS) * STEP_S;
        let enemies = step.living().count();
        let bearings_deg = || arena.enemies.living(step.things).map(|enemy| arena.body.bearing_deg(enemy.foot));
        let behind = bearings_deg().filter(|bearing_deg| bearing_deg.abs() > 90.0).count();
        let resultant: Vec2 = bearings_deg().map(|bearing_deg| Vec2::from_angle(bearing_deg.to_radians())).sum();

        let totals = &mut self.totals;
        let timers = [
            (&mut totals.watching_enemies_s, matches!(subject, Some(Subject::Enemy(_)))),
            (&mut totals.watching_display_s, subject == Some(Subject::Display)),
            (&mut totals.watching_pickups_s, matches!(subject, Some(Subject::Weapon | Subject::Supply))),
            (&mut totals.searching_s, subject == Some(Subject::Scenery)),
            (&mut totals.in_front_s, step.screen.outlines_in_range().next().is_some()),
            (&mut totals.in_rear_s, 2 * behind > enemies),
            (&mut totals.surrounded_s, resultant.length() < SURROUNDED_BELOW * enemies as f32),
            (&mut totals.contested_s, enemies > 0),
        ];
        for (timer_s, is_running) in timers {
            if is_running {
                *timer_s += elapsed_s;
            }
        }
        totals.seconds = step.time_s;
        totals.health_s += f64::from(step.avatar.health) * elapsed_s;
        totals.enemy_distance_m_s += f64::from(arena.mean_enemy_distance_m(step.things).unwrap_or(0.0)) * elapsed_s;
    }
}
