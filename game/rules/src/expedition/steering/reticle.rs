//! A reticle that is free of the camera.

use glam::{Quat, Vec2, Vec3};

use crate::Camera;
use crate::expedition::body::Body;

/// The share of the way from the window's middle to its edge that the reticle may go, so that all of it shows.
const REACH: f32 = 0.96;
const OFF_MAX_DEG: f32 = 85.0;

/// Degrees from the middle of the view, to the right and down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Reticle(pub(super) Vec2);

/// Where a point of the world lies from the middle of the body's view.
pub(super) fn point_off_centre_deg(point: Vec3, body: &Body) -> Vec2 {
    off_centre_deg(body.facing().inverse() * (point - body.eye()))
}

/// The same for a direction in view space.
fn off_centre_deg(direction: Vec3) -> Vec2 {
    Vec2::new(direction.x, -direction.y).map(|across| libm::atan2f(across, -direction.z).to_degrees())
}

impl Reticle {
    fn on_plane(self) -> Vec2 {
        self.0.map(|deg| libm::tanf(deg.to_radians()))
    }

    /// The reticle's direction in view space.
    pub(super) fn direction(self) -> Vec3 {
        (self.on_plane() * Vec2::new(1.0, -1.0)).extend(-1.0).normalize()
    }

    pub(super) fn moved(self, by_deg: Vec2) -> Self {
        Self((self.0 + by_deg).max(Vec2::splat(-OFF_MAX_DEG)).min(Vec2::splat(OFF_MAX_DEG)))
    }

    /// The reticle that stays on the same spot of the world after the view has turned.
    pub(super) fn held(self, from: Quat, to: Quat) -> Self {
        if from == to { self } else { Self::default().moved(off_centre_deg(to.inverse() * from * self.direction())) }
    }

    pub(super) fn within(self, camera: &Camera) -> Self {
        let limit_deg = camera.off_centre_deg(camera.window_px * (1.0 + REACH) / 2.0);
        Self(self.0.max(-limit_deg).min(limit_deg))
    }

    pub(super) fn in_window(self, camera: &Camera) -> Vec2 {
        camera.window_px / 2.0 + self.on_plane() * camera.focal_px
    }
}
