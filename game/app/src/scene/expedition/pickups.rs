//! Draws what can be picked up in an expedition: supplies, the weapon on offer, and the lure.

use std::f64::consts::TAU;

use glam::{Quat, Vec3, vec3};
use strum::VariantArray;
use zr_assets::ModelId;
use zr_rules::expedition::{Expedition, Supply};
use zr_shaders::Shape;

use super::elements::element_color;
use super::weapons;
use crate::scene::canvas::Canvas;

const HEALTH_GLOW: Vec3 = vec3(0.3, 0.9, 0.5);
const AMMUNITION_GLOW: Vec3 = vec3(1.0, 0.8, 0.3);
/// A model and a glow for each supply, in the order of `Supply`. It fails to compile when one is added.
const SUPPLIES: [(ModelId, Vec3); Supply::VARIANTS.len()] =
    [(ModelId::HealthPack, HEALTH_GLOW), (ModelId::AmmunitionBox, AMMUNITION_GLOW)];

pub(super) fn draw(expedition: &Expedition, canvas: &mut Canvas) {
    for &(supply, foot) in expedition.supplies() {
        let (model, glow) = SUPPLIES[supply as usize];
        draw_pickup(model, foot, 1.0, glow, canvas);
    }
    if let Some((load, foot)) = expedition.offer() {
        draw_pickup(weapons::model(load.weapon.kind), foot, 2.2, element_color(load.weapon.element), canvas);
    }
    if let Some(foot) = expedition.lure() {
        draw_pickup(ModelId::AmmunitionBox, foot, 2.0, AMMUNITION_GLOW, canvas);
        let beam = canvas.local(foot.as_dvec3()) + Vec3::Y * 3.0;
        let across = canvas.camera.rotation * Vec3::X * 0.7;
        canvas.sprite(Shape::Soft, beam, [across, Vec3::Y * 6.0], AMMUNITION_GLOW * 0.6, 0.0);
    }
}

/// It spins and bobs over a ring on the ground.
fn draw_pickup(model: ModelId, foot: Vec3, scale: f32, glow: Vec3, canvas: &mut Canvas) {
    let position = canvas.local(foot.as_dvec3()) + Vec3::Y * (0.75 + 0.08 * (2.0 * canvas.time_s).sin() as f32);
    if canvas.can_see(position, 1.5) {
        let rotation = Quat::from_rotation_y((1.3 * canvas.time_s % TAU) as f32);
        canvas.add(model, weapons::highlighted(position, rotation, scale, glow, 200));
        canvas.decal(Shape::Ring, position, 0.9, glow * 0.6, 0.0);
    }
}
