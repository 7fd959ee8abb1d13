//! An expedition's weapons: the one in hand, those on the ground with the supplies, and what flies.

use glam::{EulerRot, Quat, Vec3, vec3};
use zr_assets::ModelId;
use zr_rules::World;
use zr_rules::expedition::{Element, Expedition, Source, Supply, Weapon, WeaponKind};
use zr_shaders::{Instance, Material, Shape};

use super::{Canvas, bytes, gun};

const REST: Vec3 = vec3(0.22, -0.2, -0.5);
/// Drawn smaller and nearer, it looks the same and does not reach into a wall.
const SHRINK: f32 = 0.35;
const SWING_S: f32 = 0.35;
const BILE: Vec3 = vec3(0.7, 1.0, 0.2);
const BAIT: Vec3 = vec3(1.0, 0.8, 0.3);

pub fn element_color(element: Element) -> Vec3 {
    match element {
        Element::Fire => vec3(1.0, 0.5, 0.15),
        Element::Ice => vec3(0.75, 0.9, 1.0),
        _ => vec3(0.5, 0.95, 0.25),
    }
}

fn model(weapon: Weapon) -> ModelId {
    match weapon.kind {
        WeaponKind::Rifle => ModelId::Rifle,
        WeaponKind::Shotgun => ModelId::Shotgun,
        WeaponKind::Sniper => ModelId::Sniper,
        WeaponKind::Sword => ModelId::Sword,
        WeaponKind::Launcher => ModelId::Launcher,
        _ => ModelId::Pistol,
    }
}

fn lit(position: Vec3, rotation: Quat, scale: f32, tint: Vec3, threat: u8) -> Instance {
    let material = Material { threat, ..Material::default() };
    let rotation = rotation.to_array();
    Instance {
        position: position.into(),
        rotation,
        scale: [scale; 3],
        tint: bytes(tint, 1.0),
        material,
        ..Instance::default()
    }
}

pub(super) fn draw(expedition: &Expedition, world: &World, canvas: &mut Canvas) {
    let offer = expedition.offer().map(|(load, at)| (model(load.weapon), at, 2.2, element_color(load.weapon.element)));
    let supply = |&(supply, at): &(Supply, Vec3)| match supply {
        Supply::Health => (ModelId::HealthPack, at, 1.0, vec3(0.3, 0.9, 0.5)),
        _ => (ModelId::AmmunitionBox, at, 1.0, BAIT),
    };
    let bait = expedition.lure().map(|at| (ModelId::AmmunitionBox, at, 2.0, BAIT));
    for (model, at, scale, glow) in expedition.supplies().iter().map(supply).chain(offer).chain(bait) {
        let position = canvas.near(at.as_dvec3()) + Vec3::Y * (0.75 + 0.08 * (2.0 * canvas.time_s).sin() as f32);
        if canvas.can_see(position, 1.5) {
            canvas.add(
                model,
                lit(
                    position,
                    Quat::from_rotation_y((1.3 * canvas.time_s % std::f64::consts::TAU) as f32),
                    scale,
                    glow,
                    200,
                ),
            );
            canvas.decal(Shape::Ring, position, 0.9, glow * 0.6, 0.0);
        }
    }
    if let Some(at) = expedition.lure() {
        let across = canvas.camera.rotation * Vec3::X * 0.7;
        canvas.sprite(
            Shape::Soft,
            canvas.near(at.as_dvec3()) + Vec3::Y * 3.0,
            [across, Vec3::Y * 6.0],
            BAIT * 0.6,
            0.0,
        );
    }
    if world.status().health > 0 {
        let muzzle = hold(expedition, world, canvas);
        missiles(expedition, muzzle, canvas);
    }
}

/// Returns about where the muzzle is.
fn hold(expedition: &Expedition, world: &World, canvas: &mut Canvas) -> Vec3 {
    let arms = expedition.arms();
    let config = world.config();
    let view = canvas.camera.rotation;
    let traits = arms.load.traits(expedition.table());
    let weapon = arms.load.weapon;
    let since_s = arms.fired_at_s.map_or(f32::MAX, |at_s| canvas.since(at_s));
    let is_swung = traits.magazine == 0;
    let arc = |progress: f32| (progress.clamp(0.0, 1.0) * std::f32::consts::PI).sin();
    let (swing, recoil) = if is_swung { (arc(since_s / SWING_S), 0.0) } else { (0.0, (-since_s * 14.0).exp()) };
    let lowered = arms.reloading_since_s.map_or(0.0, |at_s| arc(canvas.since(at_s) / traits.reload_s as f32).sqrt());
    let pace =
        if config.options.calm { 0.0 } else { 0.15 + expedition.pace_mps() / expedition.table().body.sprint_mps };
    let [right, back, up, ..] = config.options.weapon_sway.motion(&config.tuning).at(canvas.time_s);

    let offset = vec3(right, up, back) * 0.0035 * pace
        + vec3(-0.3 * swing, 0.05 * swing - 0.1 * lowered, 0.05 * recoil - 0.1 * swing);
    let aim = view.inverse() * canvas.camera.ray(world.screen().crosshair);
    // It sinks with a low aim, so as not to cover it.
    let hand = canvas.list.eye + view * (REST + offset + vec3(0.16 * aim.x, 0.45 * aim.y.min(0.0), 0.0)) * SHRINK;
    let yaw = 4.0 + 30.0 * swing + 25.0 * lowered;
    let pitch = 2.0 + 5.0 * traits.recoil_deg * recoil - 50.0 * swing - 15.0 * lowered;
    let roll = 50.0 * swing;
    let rotation = view
        * Quat::from_rotation_arc(Vec3::NEG_Z, aim)
        * Quat::from_euler(EulerRot::YXZ, yaw.to_radians(), pitch.to_radians(), roll.to_radians());
    for model in [model(weapon), ModelId::Hand] {
        canvas.add(model, lit(hand, rotation, SHRINK, element_color(weapon.element), 90));
    }
    let muzzle =
        hand + rotation * vec3(0.0, 0.06, if weapon.kind == WeaponKind::Pistol { -0.3 } else { -0.5 }) * SHRINK;
    if gun::flash(world) > 0.0 {
        canvas.billboard(Shape::Star, muzzle, 0.14 * SHRINK, element_color(weapon.element).lerp(Vec3::ONE, 0.4), 0.3);
    }
    muzzle
}

fn missiles(expedition: &Expedition, muzzle: Vec3, canvas: &mut Canvas) {
    for missile in expedition.missiles() {
        let position = canvas.near(missile.position.as_dvec3());
        match missile.source {
            Source::Player { traits, element, .. } => {
                // The picture leaves the muzzle, and joins the true line as it goes.
                let head = position + (muzzle - canvas.list.eye) / SHRINK / (1.0 + 0.1 * missile.flown_m);
                let tail = missile.velocity.normalize_or_zero() * 0.25 * missile.flown_m.min(8.0);
                let across = tail.cross(head - canvas.list.eye).normalize_or_zero()
                    * (0.008 + 0.002 * missile.flown_m + 0.015 * traits.blast_m);
                canvas.sprite(Shape::Diamond, head - tail, [across, tail], element_color(element), 0.3);
            }
            _ => {
                canvas.billboard(Shape::Soft, position, 0.5, BILE * 0.7, 0.0);
                canvas.billboard(Shape::Diamond, position, 0.17, BILE, 1.0);
            }
        }
    }
}
