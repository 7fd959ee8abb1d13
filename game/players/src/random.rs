//! Random draws that several parts of a player need.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

/// Close to a standard normal on each axis.
pub(crate) fn normal(rng: &mut Pcg32) -> Vec2 {
    Vec2::from_array([(); 2].map(|()| (0..3).map(|_| rng.random_range(-1.0..1.0_f32)).sum()))
}
