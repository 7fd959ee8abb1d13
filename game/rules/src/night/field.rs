//! The field in which night's things have their places: the window, or its middle if it is wider than 16:9.
//!
//! A place is a pair of fractions of the field. Things keep pace with the runner, so that they keep their places.

use glam::{Vec2, Vec3, vec2, vec3};
use zr_gaze::WindowPx;

use crate::Camera;

const ASPECT_MAX: f32 = 16.0 / 9.0;

/// The distance between two places, in heights of a 16:9 field.
pub fn apart(one: Vec2, other: Vec2) -> f32 {
    ((one - other) * vec2(ASPECT_MAX, 1.0)).length()
}

/// Converts between places, the window and the world.
#[derive(Clone, Copy, Debug)]
pub struct Field {
    window_px: Vec2,
    size_px: Vec2,
    /// The distance to the picture plane at the table's field of view, in window heights.
    focal: f32,
    /// The camera's own distance to the picture plane over that. Depths grow by it, so that the player's field of
    /// view changes the forest, and neither the size nor the place of any thing.
    zoom: f32,
}

impl Field {
    pub(super) fn new(camera: &Camera, vertical_fov_deg: f32) -> Self {
        let window_px = camera.window_px;
        let focal = 0.5 / libm::tanf(vertical_fov_deg.to_radians() / 2.0);
        let size_px = window_px.with_x(window_px.x.min(window_px.y * ASPECT_MAX));
        Self { window_px, size_px, focal, zoom: camera.focal_px / window_px.y / focal }
    }

    pub(super) fn place_of(&self, point: WindowPx) -> Vec2 {
        (vec2(point.x, point.y) - self.window_px / 2.0) / self.size_px + 0.5
    }

    pub fn in_window(&self, place: Vec2) -> WindowPx {
        let Vec2 { x, y } = (place - 0.5) * self.size_px + self.window_px / 2.0;
        WindowPx { x, y }
    }

    /// From the eye to what shows at `place`.
    pub fn offset_m(&self, place: Vec2, depth_m: f32) -> Vec3 {
        let across = (place - 0.5) * self.size_px / self.size_px.y / self.focal;
        vec3(across.x, -across.y, -self.zoom) * depth_m
    }

    /// How far down the field a point shows that lies `above_m` higher than the eye.
    pub(super) fn height_of(&self, above_m: f32, depth_m: f32) -> f32 {
        0.5 - above_m / depth_m * self.focal
    }

    /// The field's width over that of a 16:9 one.
    pub fn narrowing(&self) -> f32 {
        self.size_px.x / self.size_px.y / ASPECT_MAX
    }
}
