//! The crosshair, the trigger, and bullets in flight.

use arrayvec::ArrayVec;
use glam::{DVec3, Vec2, Vec3};

use crate::crosshair::Crosshair;
use crate::ray::distance_to_box;
use crate::things::Things;
use crate::{Camera, STEP_S, State, Tuning};

const BULLETS_MAX: usize = 16;

/// A bullet flies from the eye, so that it hits what was under the crosshair. It is only drawn as leaving the muzzle.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Bullet {
    pub position: DVec3,
    pub direction: Vec3,
    pub flown_m: f32,
    fired_at_s: f64,
}

pub(super) struct Impact {
    pub(super) position: DVec3,
    /// `None` for the ground.
    pub(super) slot: Option<usize>,
    pub(super) fired_at_s: f64,
}

#[derive(Clone)]
pub(super) struct Weapon {
    pub(super) crosshair: Crosshair,
    held: bool,
    /// A click shorter than a step, or made too early, still fires.
    shot_queued: bool,
    pub(super) fired_at_s: Option<f64>,
    bullets: ArrayVec<Bullet, BULLETS_MAX>,
}

impl Weapon {
    pub(super) fn new() -> Self {
        let bullets = ArrayVec::new();
        Self { crosshair: Crosshair::default(), held: false, shot_queued: false, fired_at_s: None, bullets }
    }

    pub(super) fn set_trigger(&mut self, held: bool) {
        self.shot_queued |= held && !self.held;
        self.held = held;
    }

    /// The same with no press to remember.
    pub(super) fn hold_trigger(&mut self, held: bool) {
        self.held = held;
    }

    pub(super) fn let_go(&mut self) {
        self.held = false;
        self.shot_queued = false;
        self.crosshair.speed = Vec2::ZERO;
    }

    /// Moves the crosshair, and fires if it may. Returns whether it fired.
    pub(super) fn step(&mut self, camera: &Camera, time_s: f64, tuning: &Tuning) -> bool {
        let crosshair = self.crosshair.step(STEP_S, camera.window_px);
        let ready = self.fired_at_s.is_none_or(|at_s| time_s - at_s >= tuning.weapon.interval_s);
        let fires = ready && (self.held || self.shot_queued) && !self.bullets.is_full();
        if fires {
            let direction = camera.ray(crosshair);
            self.bullets.push(Bullet { position: camera.eye, direction, flown_m: 0.0, fired_at_s: time_s });
            self.shot_queued = false;
            self.fired_at_s = Some(time_s);
        }
        fires
    }

    /// The bullets as they are `ahead_s` after the last step.
    pub(super) fn bullets(&self, ahead_s: f64, tuning: &Tuning) -> impl Iterator<Item = Bullet> {
        let ahead_m = tuning.weapon.bullet_speed_mps * ahead_s as f32;
        self.bullets.iter().map(move |bullet| Bullet {
            position: bullet.position + (bullet.direction * ahead_m).as_dvec3(),
            flown_m: bullet.flown_m + ahead_m,
            ..*bullet
        })
    }

    pub(super) fn move_bullets(&mut self, things: &Things, tuning: &Tuning) -> ArrayVec<Impact, BULLETS_MAX> {
        let mut impacts = ArrayVec::new();
        let reach_m = tuning.weapon.bullet_speed_mps * STEP_S as f32;
        self.bullets.retain(|bullet| {
            let standing = things.slots().filter(|&slot| !matches!(things.state[slot], State::Killed { .. }));
            let on_things =
                standing.filter_map(|slot| Some((distance_to_thing(bullet, things, slot, tuning)?, Some(slot))));
            let on_ground = (bullet.direction.y < 0.0).then(|| (bullet.position.y as f32 / -bullet.direction.y, None));
            let within_reach = on_things.chain(on_ground).filter(|&(distance_m, _)| distance_m <= reach_m);
            let first = within_reach.min_by(|(a_m, _), (b_m, _)| a_m.total_cmp(b_m));
            bullet.position += (bullet.direction * first.map_or(reach_m, |(distance_m, _)| distance_m)).as_dvec3();
            bullet.flown_m += reach_m;
            let Bullet { position, fired_at_s, .. } = *bullet;
            impacts.extend(first.map(|(_, slot)| Impact { position, slot, fired_at_s }));
            first.is_none() && bullet.flown_m < tuning.weapon.bullet_range_m
        });
        impacts
    }
}

fn distance_to_thing(bullet: &Bullet, things: &Things, slot: usize, tuning: &Tuning) -> Option<f32> {
    let [min, max] = things.boxes(slot, tuning).next()?;
    let origin = (bullet.position - things.position[slot]).as_vec3();
    let radius_m = tuning.weapon.bullet_radius_m;
    distance_to_box([min - radius_m - origin, max + radius_m - origin], bullet.direction)
}
