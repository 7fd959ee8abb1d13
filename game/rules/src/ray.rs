//! Ray casting for bullets and missiles.

use glam::Vec3;

/// How far a ray from the origin goes, along a unit `direction`, to meet the box between two corners.
pub(crate) fn distance_to_box(corners: [Vec3; 2], direction: Vec3) -> Option<f32> {
    let [one, other] = corners.map(|corner| corner / direction);
    let enter = one.min(other).max_element().max(0.0);
    (enter <= one.max(other).min_element()).then_some(enter)
}
