//! The camera, with head bob, dodge, shake and fall, and its projection to the window.

use glam::{DVec3, EulerRot, Quat, Vec2, Vec3};
use zr_gaze::WindowPx;

use crate::RunConfig;
use crate::avatar::Avatar;

/// A narrower window sees further up and down, so that it loses nothing at the sides.
const ASPECT_MIN: f32 = 4.0 / 3.0;
const FALLEN_EYE_M: f32 = 0.45;
/// The knockback of a death. It brings the whole of the attacker into view.
const FALLEN_BACK_M: f32 = 1.7;
const FALLEN_PITCH_DEG: f32 = 21.0;
const FALLEN_ROLL_DEG: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Camera {
    pub eye: DVec3,
    /// Turns view space (x right, y up, looking toward -z) into the world.
    pub rotation: Quat,
    pub window_px: Vec2,
    /// The distance to the picture plane, in pixels.
    pub focal_px: f32,
    /// From the runner's own eyes to `eye`. It is zero in the first person.
    pub boom: Vec3,
}

/// How the body holds the head, before bob, shake and fall.
pub(crate) struct Stance {
    pub(crate) foot: DVec3,
    pub(crate) eye_m: f32,
    /// How far the body is turned to the left of -z.
    pub(crate) yaw_deg: f32,
    pub(crate) pitch_deg: f32,
    /// The share of the head's movement that shows.
    pub(crate) bob: f32,
    pub(crate) fov_deg: f32,
    /// The share of the full knockback that a death gives it.
    pub(crate) knockback: f32,
    /// From the eyes to a camera that follows the body, and so neither bobs nor falls with it.
    pub(crate) boom: Option<Vec3>,
}

impl Camera {
    pub(crate) fn of(avatar: &Avatar, stance: Stance, time_s: f64, window_px: Vec2, config: &RunConfig) -> Self {
        let tuning = &config.tuning.avatar;
        let progress = |since_s: Option<f64>, span_s: f32| Some(((time_s - since_s?) as f32 / span_s).min(1.0));
        let fallen = progress(avatar.died_at_s, tuning.fall_s).map_or(0.0, |t| t * t * (3.0 - 2.0 * t));
        let (fallen, bob) = if stance.boom.is_some() { (0.0, 0.0) } else { (fallen, stance.bob) };
        let boom = stance.boom.unwrap_or_default();
        let motion = if config.options.calm { 0.0 } else { 1.0 };

        let [right_cm, back_cm, up_cm, pitch_deg, roll_deg, yaw_deg] =
            config.options.head.at(time_s).map(|value| value * motion * bob * (1.0 - fallen));
        let shake_deg =
            progress(avatar.hurt_at_s, tuning.shake_s).map_or(0.0, |t| (1.0 - t) * (1.0 - t) * tuning.shake_deg);
        let shake = |radians_per_s: f64| motion * shake_deg * libm::sin(time_s * radians_per_s) as f32;

        let rotation = Quat::from_euler(
            EulerRot::YXZ,
            (yaw_deg + shake(47.0) + stance.yaw_deg).to_radians(),
            (pitch_deg + shake(61.0) + stance.pitch_deg + fallen * FALLEN_PITCH_DEG).to_radians(),
            (roll_deg + shake(37.0) + motion * fallen * FALLEN_ROLL_DEG).to_radians(),
        );
        let height_m = stance.eye_m + (FALLEN_EYE_M - stance.eye_m) * fallen;
        let head = Vec3::new(right_cm, up_cm, back_cm) / 100.0
            + Vec3::new(0.0, height_m, tuning.eye_forward_m + fallen * FALLEN_BACK_M * stance.knockback);
        let eye =
            Quat::from_rotation_y(stance.yaw_deg.to_radians()) * head + rotation * Vec3::NEG_Z * tuning.eye_forward_m;

        let fov_deg = stance.fov_deg * config.options.comfort.field_of_view;
        let height_px = window_px.y.min(window_px.x / ASPECT_MIN);
        let focal_px = height_px / 2.0 / libm::tanf(fov_deg.to_radians() / 2.0);
        Self { eye: (eye + boom).as_dvec3() + stance.foot, rotation, window_px, focal_px, boom }
    }

    /// `None` for a point that is not before the eye.
    pub fn project(&self, point: DVec3) -> Option<WindowPx> {
        let view = self.rotation.inverse() * (point - self.eye).as_vec3();
        let scale = self.focal_px / -view.z;
        let x = self.window_px.x / 2.0 + view.x * scale;
        let y = self.window_px.y / 2.0 - view.y * scale;
        (view.z < -0.05).then_some(WindowPx { x, y })
    }

    /// The point itself, unless it is beside or behind the eye: then the nearest one that is before it.
    pub(crate) fn brought_ahead(&self, point: DVec3) -> DVec3 {
        let forward = (self.rotation * Vec3::NEG_Z).as_dvec3();
        point + forward * (0.3 - (point - self.eye).dot(forward)).max(0.0)
    }

    /// How far a pixel lies from the middle of the view, to the right and down.
    pub fn off_centre_deg(&self, point_px: Vec2) -> Vec2 {
        (point_px - self.window_px / 2.0).map(|px| libm::atanf(px / self.focal_px).to_degrees())
    }

    /// The direction in the world that a pixel shows.
    pub fn ray(&self, point: WindowPx) -> Vec3 {
        let view = Vec3::new(point.x - self.window_px.x / 2.0, self.window_px.y / 2.0 - point.y, -self.focal_px);
        self.rotation * view.normalize()
    }
}
