//! The sway, recoil, muzzle flash and sleeve that every mode's weapons share.

use glam::{Quat, Vec3};
use zr_assets::{ELBOW, ModelId};
use zr_rules::World;
use zr_shaders::Instance;

use super::canvas::Canvas;

/// The sway presets are in centimetres of head movement. A weapon is so near the eye that it needs only a fraction.
pub(super) const SWAY_M_PER_CM: f32 = 0.0035;
const FLASH_S: f32 = 0.07;
/// In view space. It is beside the eye, and so never shows.
const SHOULDER: Vec3 = Vec3::new(0.3, -0.5, 0.1);

/// `f32::MAX` before the first shot.
pub(super) fn since_shot_s(world: &World) -> f32 {
    world.status().fired_at_s.map_or(f32::MAX, |at_s| (world.screen().time_s - at_s) as f32)
}

/// Falls from 1 at a shot to 0. The calm option turns it off.
pub(super) fn muzzle_flash(world: &World) -> f32 {
    if world.config().options.calm { 0.0 } else { (1.0 - since_shot_s(world) / FLASH_S).max(0.0) }
}

/// Decays from 1 at a shot toward 0.
pub(super) fn recoil(since_shot_s: f32) -> f32 {
    (-since_shot_s * 14.0).exp()
}

/// Joins the forearm of this `hand` to the shoulder, so that the arm ends outside the view however the weapon is swung.
pub(super) fn draw_sleeve(hand: Instance, canvas: &mut Canvas) {
    let [scale, ..] = hand.scale;
    let elbow = Vec3::from(hand.position) + Quat::from_array(hand.rotation) * ELBOW * scale;
    let along = canvas.list.eye + canvas.camera.rotation * SHOULDER * scale - elbow;
    let rotation = Quat::from_rotation_arc(Vec3::Y, along.normalize_or(Vec3::Y)).to_array();
    canvas.add(
        ModelId::Sleeve,
        Instance { position: elbow.into(), rotation, scale: [scale, along.length(), scale], ..hand },
    );
}
