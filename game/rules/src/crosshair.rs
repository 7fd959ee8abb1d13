//! A crosshair that a pointer puts in place, or a stick keeps moving.

use glam::Vec2;
use zr_gaze::WindowPx;

#[derive(Clone)]
pub(crate) struct Crosshair {
    /// In fractions of the window, so that resizing leaves it where it was.
    place: Vec2,
    /// In window heights a second.
    pub(crate) speed: Vec2,
}

impl Default for Crosshair {
    fn default() -> Self {
        Self { place: Vec2::splat(0.5), speed: Vec2::ZERO }
    }
}

impl Crosshair {
    pub(crate) fn move_to(&mut self, point: WindowPx, window_px: Vec2) {
        self.place = (Vec2::new(point.x, point.y) / window_px).max(Vec2::ZERO).min(Vec2::ONE);
    }

    /// Where it is `ahead_s` after the last step.
    pub(crate) fn point(&self, ahead_s: f64, window_px: Vec2) -> WindowPx {
        let moved = self.place * window_px + self.speed * window_px.y * ahead_s as f32;
        let point = moved.max(Vec2::ZERO).min(window_px);
        WindowPx { x: point.x, y: point.y }
    }

    /// Returns where it has come to.
    pub(crate) fn step(&mut self, step_s: f64, window_px: Vec2) -> WindowPx {
        let point = self.point(step_s, window_px);
        if self.speed != Vec2::ZERO {
            self.move_to(point, window_px);
        }
        point
    }
}
