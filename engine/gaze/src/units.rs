//! The three units that gaze is measured in, and the geometry that converts between them.

use serde::{Deserialize, Serialize};

/// A point on the tracked monitor: (0, 0) is its top left and (1, 1) its bottom right. Not clamped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ScreenFraction {
    pub x: f32,
    pub y: f32,
}

/// Physical pixels from the top left of the window's client area.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct WindowPx {
    pub x: f32,
    pub y: f32,
}

/// An angle at the player's eye.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Degrees(pub f32);

/// Where the window lies on the monitor, and how large the monitor looks to the player.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Geometry {
    pub monitor_px: [f32; 2],
    pub monitor_mm: [f32; 2],
    pub distance_mm: f32,
    /// The client area's top left, from the monitor's top left.
    pub window_origin_px: [f32; 2],
    pub window_px: [f32; 2],
}

impl Default for Geometry {
    /// 1920 x 1080, full screen, on 24 inches at 65 cm.
    fn default() -> Self {
        Self::full_screen([1920.0, 1080.0])
    }
}

impl Geometry {
    /// A window that fills a 24-inch monitor at 65 cm.
    pub fn full_screen(size_px: [f32; 2]) -> Self {
        let mm_per_px = 24.0 * 25.4 / libm::hypotf(size_px[0], size_px[1]);
        Self {
            monitor_px: size_px,
            monitor_mm: size_px.map(|side| side * mm_per_px),
            distance_mm: 650.0,
            window_origin_px: [0.0; 2],
            window_px: size_px,
        }
    }

    pub fn to_window(&self, point: ScreenFraction) -> WindowPx {
        WindowPx {
            x: point.x * self.monitor_px[0] - self.window_origin_px[0],
            y: point.y * self.monitor_px[1] - self.window_origin_px[1],
        }
    }

    pub fn to_screen(&self, point: WindowPx) -> ScreenFraction {
        ScreenFraction {
            x: (point.x + self.window_origin_px[0]) / self.monitor_px[0],
            y: (point.y + self.window_origin_px[1]) / self.monitor_px[1],
        }
    }

    pub fn window_contains(&self, point: WindowPx) -> bool {
        (0.0..self.window_px[0]).contains(&point.x) && (0.0..self.window_px[1]).contains(&point.y)
    }

    /// The length in pixels of a small angle at the middle of the monitor.
    pub fn length_px(&self, angle: Degrees) -> f32 {
        angle.0.to_radians() * self.distance_mm * self.monitor_px[0] / self.monitor_mm[0]
    }

    /// The angle between two points, as if the line between them were centred before the eye.
    pub fn angle_between(&self, a: ScreenFraction, b: ScreenFraction) -> Degrees {
        let apart_mm = libm::hypotf((a.x - b.x) * self.monitor_mm[0], (a.y - b.y) * self.monitor_mm[1]);
        Degrees((2.0 * libm::atan2f(apart_mm / 2.0, self.distance_mm)).to_degrees())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gaze_is_a_fraction_of_the_monitor_not_of_the_window() {
        let geometry = Geometry { window_origin_px: [480.0, 270.0], window_px: [960.0, 540.0], ..Geometry::default() };
        let point = ScreenFraction { x: 0.75, y: 0.5 };
        assert_eq!(geometry.to_window(point), WindowPx { x: 960.0, y: 270.0 });
        assert_eq!(geometry.to_screen(geometry.to_window(point)), point);
    }

    #[test]
    fn points_off_the_screen_keep_their_sign() {
        let geometry = Geometry::default();
        let point = geometry.to_window(ScreenFraction { x: -0.25, y: -1.5 });
        assert_eq!(point, WindowPx { x: -480.0, y: -1620.0 });
        assert!(!geometry.window_contains(point));
    }

    #[test]
    fn a_degree_is_41_pixels_on_the_reference_screen() {
        let geometry = Geometry::default();
        assert_eq!(geometry.length_px(Degrees(1.0)).round(), 41.0);
        let angle = geometry.angle_between(ScreenFraction::default(), ScreenFraction { x: 41.0 / 1920.0, y: 0.0 });
        assert!((angle.0 - 1.0).abs() < 0.01);
    }
}
