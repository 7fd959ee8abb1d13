//! The sway, recoil and muzzle flash that every mode's weapons share.

use zr_rules::World;

/// The sway presets are in centimetres of head movement. A weapon is so near the eye that it needs only a fraction.
pub(super) const SWAY_M_PER_CM: f32 = 0.0035;
const FLASH_S: f32 = 0.07;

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
