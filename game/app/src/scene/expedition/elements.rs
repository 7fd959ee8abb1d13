//! The colour of each element.

use glam::{Vec3, vec3};
use strum::VariantArray;
use zr_rules::expedition::Element;

/// The colour of an element's weapons, projectiles and status effects.
pub fn element_color(element: Element) -> Vec3 {
    const FIRE: Vec3 = vec3(1.0, 0.5, 0.15);
    const ICE: Vec3 = vec3(0.75, 0.9, 1.0);
    const POISON: Vec3 = vec3(0.5, 0.95, 0.25);
    // In the order of `Element`. Unlike a match with a wildcard, this fails to compile when one is added.
    const COLORS: [Vec3; Element::VARIANTS.len()] = [FIRE, ICE, POISON];
    COLORS[element as usize]
}
