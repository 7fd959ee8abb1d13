//! Turns a stick's position into a speed.

use glam::Vec2;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StickResponse {
    /// The speed at full tilt.
    pub sensitivity: f32,
    /// The share of the stick's travel that does nothing. Below 1.
    pub dead_zone: f32,
    pub inverted: bool,
}

impl Default for StickResponse {
    fn default() -> Self {
        Self { sensitivity: 0.8, dead_zone: 0.15, inverted: false }
    }
}

impl StickResponse {
    /// The speed rises from 0 at the dead zone's edge, slowly at first, which allows fine aim.
    pub fn speed(&self, position: Vec2) -> Vec2 {
        let tilt = ((position.length() - self.dead_zone) / (1.0 - self.dead_zone)).clamp(0.0, 1.0);
        let flip = Vec2::new(1.0, if self.inverted { -1.0 } else { 1.0 });
        position.normalize_or_zero() * flip * self.sensitivity * tilt * (0.3 + 0.7 * tilt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dead_zone_sensitivity_and_inversion() {
        let response = StickResponse { sensitivity: 2.0, dead_zone: 0.2, inverted: true };
        assert_eq!(response.speed(Vec2::new(0.1, 0.1)), Vec2::ZERO);
        assert!((0.001..0.02).contains(&response.speed(Vec2::new(0.21, 0.0)).x));
        assert_eq!(response.speed(Vec2::Y), Vec2::new(0.0, -2.0));
        assert!((response.speed(Vec2::ONE).length() - 2.0).abs() < 1e-5);
    }
}
