//! Draws an expedition's weapon in hand, and the projectiles in flight.

use glam::{EulerRot, Quat, Vec3, vec3};
use strum::VariantArray;
use zr_assets::ModelId;
use zr_rules::World;
use zr_rules::expedition::{Expedition, Source, WeaponKind};
use zr_shaders::{Instance, Material, Shape};

use super::elements::element_color;
use crate::scene::canvas::{Canvas, rgba8};
use crate::scene::weapon_motion;

/// Where the hand rests, in view space.
const REST: Vec3 = vec3(0.22, -0.2, -0.5);
/// The weapon is drawn smaller and nearer by this factor, so that it looks the same but does not reach into a wall.
const VIEW_MODEL_SCALE: f32 = 0.35;
const SWING_S: f32 = 0.35;
const ENEMY_PROJECTILE: Vec3 = vec3(0.7, 1.0, 0.2);

pub(super) fn model(kind: WeaponKind) -> ModelId {
    // In the order of `WeaponKind`. Unlike a match with a wildcard, this fails to compile when one is added.
    const MODELS: [ModelId; WeaponKind::VARIANTS.len()] =
        [ModelId::Rifle, ModelId::Shotgun, ModelId::Sniper, ModelId::Pistol, ModelId::Sword, ModelId::Launcher];
    MODELS[kind as usize]
}

/// An instance that is lit apart from the scenery as threats are, at a `strength` from 0 to 255.
pub(super) fn highlighted(position: Vec3, rotation: Quat, scale: f32, tint: Vec3, strength: u8) -> Instance {
    Instance {
        position: position.into(),
        rotation: rotation.to_array(),
        scale: [scale; 3],
        tint: rgba8(tint, 1.0),
        material: Material { threat: strength, ..Material::default() },
        ..Instance::default()
    }
}

pub(super) fn muzzle_flash(expedition: &Expedition, world: &World) -> f32 {
    if holds_melee_weapon(expedition) { 0.0 } else { weapon_motion::muzzle_flash(world) }
}

fn holds_melee_weapon(expedition: &Expedition) -> bool {
    expedition.arms().load.traits(expedition.table()).magazine == 0
}

pub(super) fn draw(expedition: &Expedition, world: &World, canvas: &mut Canvas) {
    let weapon = expedition.arms().load.weapon;
    let tint = element_color(weapon.element);
    let (hand, rotation) = hand_transform(expedition, world, canvas);
    let instance = highlighted(hand, rotation, VIEW_MODEL_SCALE, tint, 90);
    canvas.add(model(weapon.kind), instance);
    // A swing is mostly the wrist's, or the forearm would sweep across the view.
    let forearm = canvas.camera.rotation.slerp(rotation, if holds_melee_weapon(expedition) { 0.2 } else { 1.0 });
    let arm = Instance { rotation: forearm.to_array(), ..instance };
    canvas.add(ModelId::Hand, arm);
    weapon_motion::draw_sleeve(arm, canvas);
    let muzzle_z = if weapon.kind == WeaponKind::Pistol { -0.3 } else { -0.5 };
    let muzzle = hand + rotation * vec3(0.0, 0.06, muzzle_z) * VIEW_MODEL_SCALE;
    if muzzle_flash(expedition, world) > 0.0 {
        canvas.billboard(Shape::Star, muzzle, 0.14 * VIEW_MODEL_SCALE, tint.lerp(Vec3::ONE, 0.4), 0.3);
    }
    draw_projectiles(expedition, muzzle, canvas);
}

/// The hand's position and rotation, with its aim, sway, recoil, swing and reload.
fn hand_transform(expedition: &Expedition, world: &World, canvas: &Canvas) -> (Vec3, Quat) {
    let arms = expedition.arms();
    let traits = arms.load.traits(expedition.table());
    let is_melee = holds_melee_weapon(expedition);
    let since_shot_s = arms.fired_at_s.map_or(f32::MAX, |at_s| canvas.since(at_s));
    let arc = |progress: f32| (progress.clamp(0.0, 1.0) * std::f32::consts::PI).sin();
    let swing = if is_melee { arc(since_shot_s / SWING_S) } else { 0.0 };
    let recoil = if is_melee { 0.0 } else { weapon_motion::recoil(since_shot_s) };
    let reload = arms.reloading_since_s.map_or(0.0, |at_s| arc(canvas.since(at_s) / traits.reload_s as f32));
    // The sine of pi rounds to just below 0, which has no root.
    let lowered = reload.max(0.0).sqrt();

    let config = world.config();
    let sway =
        if config.options.calm { 0.0 } else { 0.15 + expedition.pace_mps() / expedition.table().body.sprint_mps };
    let [right, back, up, ..] = config.options.weapon_sway.motion(&config.tuning).at(canvas.time_s);
    let offset = vec3(right, up, back) * weapon_motion::SWAY_M_PER_CM * sway
        + vec3(-0.3 * swing, 0.05 * swing - 0.1 * lowered, 0.05 * recoil - 0.1 * swing);

    let view = canvas.camera.rotation;
    let aim = view.inverse() * canvas.camera.ray(world.screen().crosshair);
    // The hand sinks when the aim is low, so that the weapon does not hide the target.
    let toward_aim = vec3(0.16 * aim.x, 0.45 * aim.y.min(0.0), 0.0);
    let position = canvas.list.eye + view * (REST + offset + toward_aim) * VIEW_MODEL_SCALE;

    let yaw_deg = 4.0 + 30.0 * swing + 25.0 * lowered;
    let pitch_deg = 2.0 + 5.0 * traits.recoil_deg * recoil - 50.0 * swing - 15.0 * lowered;
    let roll_deg = 50.0 * swing;
    let tilt = Quat::from_euler(EulerRot::YXZ, yaw_deg.to_radians(), pitch_deg.to_radians(), roll_deg.to_radians());
    (position, view * Quat::from_rotation_arc(Vec3::NEG_Z, aim) * tilt)
}

fn draw_projectiles(expedition: &Expedition, muzzle: Vec3, canvas: &mut Canvas) {
    for missile in expedition.missiles() {
        let position = canvas.local(missile.position.as_dvec3());
        if let Source::Player { traits, element, .. } = missile.source {
            // The rules fire from the eye. The tracer starts at the muzzle, and converges on the true line.
            let head = position + (muzzle - canvas.list.eye) / VIEW_MODEL_SCALE / (1.0 + 0.1 * missile.flown_m);
            let tail = missile.velocity.normalize_or_zero() * 0.25 * missile.flown_m.min(8.0);
            let half_width_m = 0.008 + 0.002 * missile.flown_m + 0.015 * traits.blast_m;
            let across = tail.cross(head - canvas.list.eye).normalize_or_zero() * half_width_m;
            canvas.sprite(Shape::Diamond, head - tail, [across, tail], element_color(element), 0.3);
        } else {
            canvas.billboard(Shape::Soft, position, 0.5, ENEMY_PROJECTILE * 0.7, 0.0);
            canvas.billboard(Shape::Diamond, position, 0.17, ENEMY_PROJECTILE, 1.0);
        }
    }
}
