//! The player's body: walking, sprinting, crouching, jumping, climbing and looking about.

use glam::{DVec2, EulerRot, Quat, Vec2, Vec3};

use super::layout::Cell;
use super::table::{BodyTraits, Table};
use super::terrain::Terrain;
use crate::STEP_S;
use crate::camera::Stance;

const PITCH_MAX_DEG: f32 = 80.0;
/// A walk climbs a ladder if this share of it is toward the ladder, and climbs down if as much is away from it.
/// Any other walk lets go.
const CLIMBS_FROM: f32 = 0.5;
const EYE_LAG_S: f32 = 0.08;
const BOB_LAG_S: f32 = 0.15;

#[derive(Clone, Default)]
pub(super) struct Body {
    pub(super) foot: Vec3,
    pub(super) velocity: Vec3,
    /// The eye's height above the foot. It lags, which smooths crouches and steps.
    pub(super) eye_m: f32,
    /// The view's direction: to the right of -z, and down.
    view_deg: Vec2,
    /// The stick's tilt that turns the view, where 1 is full.
    pub(super) stick_turn: Vec2,
    /// The speed at which the gaze turns the view.
    pub(super) gaze_turn_deg_per_s: Vec2,
    /// All turns by hand and by gaze, added up.
    pub(super) steered_deg: DVec2,
    /// Whether a stick or keys last turned the view.
    pub(super) aims_by_stick: bool,
    pub(super) walk: Vec2,
    pub(super) sprints: bool,
    pub(super) crouches: bool,
    pub(super) jump_queued: bool,
    is_airborne: bool,
    is_on_ladder: bool,
    /// The share of the head's movement that shows. It follows the pace.
    bob: f32,
}

fn rotation(view_deg: Vec2) -> Quat {
    Quat::from_euler(EulerRot::YXZ, -view_deg.x.to_radians(), -view_deg.y.to_radians(), 0.0)
}

impl Body {
    pub(super) fn at(foot: Vec3, eye_m: f32) -> Self {
        Self { foot, eye_m, ..Self::default() }
    }

    pub(super) fn turn(&mut self, by_deg: Vec2) {
        let Vec2 { x, y } = self.view_deg + by_deg;
        self.view_deg = Vec2::new(x % 360.0, y.clamp(-PITCH_MAX_DEG, PITCH_MAX_DEG));
    }

    /// A turn that the player meant, unlike recoil.
    pub(super) fn steer(&mut self, by_deg: Vec2) {
        let pitch_deg = self.view_deg.y;
        self.turn(by_deg);
        self.steered_deg += by_deg.with_y(self.view_deg.y - pitch_deg).as_dvec2();
    }

    pub(super) fn view_deg(&self, ahead_s: f32, traits: &BodyTraits) -> Vec2 {
        let Vec2 { x, y } =
            self.view_deg + traits.stick_deg(self.stick_turn, ahead_s) + self.gaze_turn_deg_per_s * ahead_s;
        Vec2::new(x, y.clamp(-PITCH_MAX_DEG, PITCH_MAX_DEG))
    }

    /// The view's pitch, which is positive downward.
    pub(super) fn pitch_deg(&self) -> f32 {
        self.view_deg.y
    }

    pub(super) fn eye(&self) -> Vec3 {
        self.foot + Vec3::Y * self.eye_m
    }

    pub(super) fn facing(&self) -> Quat {
        rotation(self.view_deg)
    }

    pub(super) fn facing_after(&self, ahead_s: f32, traits: &BodyTraits) -> Quat {
        rotation(self.view_deg(ahead_s, traits))
    }

    /// The bearing of `point`, in degrees to the right of where the body faces, from -180 to 180.
    pub(super) fn bearing_deg(&self, point: Vec3) -> f32 {
        let offset = point - self.foot;
        (libm::atan2f(offset.x, -offset.z).to_degrees() - self.view_deg.x + 900.0) % 360.0 - 180.0
    }

    /// How far `point` lies below the middle of the view, if the body were to face it.
    pub(super) fn depression_deg(&self, point: Vec3) -> f32 {
        let offset = point - self.eye();
        libm::atan2f(-offset.y, offset.with_y(0.0).length()).to_degrees() - self.view_deg.y
    }

    /// The body's speed over the ground, and 0 in the air.
    pub(super) fn pace_mps(&self) -> f32 {
        if self.is_airborne { 0.0 } else { self.velocity.length() }
    }

    /// Whether it is going up or down a ladder, and not just holding on.
    pub(super) fn is_climbing(&self) -> bool {
        self.is_on_ladder && self.velocity.y != 0.0
    }

    /// The body's stance `ahead_s` after its last step.
    pub(super) fn stance(&self, ahead_s: f32, table: &Table) -> Stance {
        let view_deg = self.view_deg(ahead_s, &table.body);
        Stance {
            foot: (self.foot + self.velocity * ahead_s).as_dvec3(),
            eye_m: self.eye_m,
            yaw_deg: -view_deg.x,
            pitch_deg: -view_deg.y,
            bob: self.bob,
            fov_deg: table.vertical_fov_deg,
            knockback: 0.0,
            boom: None,
        }
    }

    pub(super) fn let_go(&mut self) {
        self.walk = Vec2::ZERO;
        self.sprints = false;
        self.crouches = false;
        self.jump_queued = false;
    }

    /// The share of the full speed at which a body that wants to walk this way goes up a ladder, if it is on one.
    fn climb(&self, wanted: Vec3, terrain: &Terrain) -> Option<f32> {
        let is_at_ladder = matches!(terrain.cell_under(self.foot), Cell::Ladder { .. });
        let push = wanted.normalize_or_zero().dot(terrain.wall_to_climb(self.foot).filter(|_| is_at_ladder)?);
        let share = if push.abs() > CLIMBS_FROM { push.signum() } else { 0.0 };
        let lets_go = self.jump_queued || (share == 0.0 && wanted != Vec3::ZERO);
        (share > 0.0 || (self.is_on_ladder && !lets_go)).then_some(share)
    }

    /// Returns whether it has reached the top of a ladder.
    pub(super) fn step(&mut self, terrain: &Terrain, standing_eye_m: f32, table: &Table) -> bool {
        let traits = &table.body;
        let step_s = STEP_S as f32;
        self.steer(self.view_deg(step_s, traits) - self.view_deg);
        let speed_mps = match (self.crouches, self.sprints && self.walk.y > 0.0) {
            (true, _) => traits.crouch_mps,
            (_, true) => traits.sprint_mps,
            _ => traits.walk_mps,
        };
        let wanted = Quat::from_rotation_y(-self.view_deg.x.to_radians())
            * Vec3::new(self.walk.x, 0.0, -self.walk.y)
            * speed_mps;
        let climb = self.climb(wanted, terrain);
        // The hands keep hold of a ladder, so the only way that a climber walks is onto the roof.
        let wall = terrain.wall_to_climb(self.foot).unwrap_or_default();
        let wanted = climb.map_or(wanted, |share| wall * share.max(0.0) * speed_mps);
        let level = self.velocity.with_y(0.0).lerp(wanted, step_s / traits.lag_s);
        let moved = terrain.slide(self.foot, level * step_s);
        let is_blocked = (moved - self.foot).abs().cmplt(Vec3::splat(1e-6)) & level.abs().cmpgt(Vec3::splat(0.05));
        let jumps = std::mem::take(&mut self.jump_queued) && !self.is_airborne;
        let rise_mps = if jumps { traits.jump_mps } else { self.velocity.y - traits.gravity_mps2 * step_s };
        let rise_mps = climb.map_or(rise_mps, |share| share * table.second.climb_mps);
        self.foot = moved + Vec3::Y * rise_mps * step_s;
        self.velocity = Vec3::select(is_blocked, Vec3::ZERO, level).with_y(rise_mps);

        // Walking down a slope is no fall.
        let floor_m = terrain.floor_m(self.foot);
        let hold_m = if self.is_airborne || jumps || climb.is_some() { 0.0 } else { 0.1 };
        self.is_airborne = self.foot.y > floor_m + hold_m;
        self.is_on_ladder = climb.is_some() && self.is_airborne;
        let has_climbed = climb.is_some() && !self.is_airborne && floor_m > moved.y + 0.1;
        if !self.is_airborne {
            self.eye_m -= floor_m - moved.y;
            self.foot.y = floor_m;
            self.velocity.y = 0.0;
        }
        let wanted_eye_m = if self.crouches { traits.crouch_eye_m } else { standing_eye_m };
        self.eye_m += (wanted_eye_m - self.eye_m) * step_s / EYE_LAG_S;
        self.bob += ((self.pace_mps() / traits.sprint_mps).min(1.0) - self.bob) * step_s / BOB_LAG_S;
        has_climbed
    }
}
