//! The gun in hand: its aim, sway and recoil, its flash, and its tracers.

use glam::{Quat, Vec3, vec3};
use zr_assets::{MUZZLE, ModelId};
use zr_rules::World;
use zr_shaders::{Instance, Material, Shape};

use super::Canvas;

/// Where the hand rests, in view space.
const REST: Vec3 = vec3(0.235, -0.195, -0.58);
/// The weapon's preset is in the head's centimetres; so near the eye, a fraction of them is plenty.
const SWAY_M_PER_CM: f32 = 0.0035;
const FLASH_S: f32 = 0.07;
const FIRE: Vec3 = vec3(1.0, 0.78, 0.35);

fn since_shot_s(world: &World) -> f32 {
    world.status().fired_at_s.map_or(f32::MAX, |at_s| (world.screen().time_s - at_s) as f32)
}

/// From 1 at a shot down to 0.
pub(super) fn flash(world: &World) -> f32 {
    let is_swung = world.expedition().is_some_and(|it| it.arms().load.traits(it.table()).magazine == 0);
    if world.config().options.calm || is_swung { 0.0 } else { (1.0 - since_shot_s(world) / FLASH_S).max(0.0) }
}

pub(super) fn draw(world: &World, canvas: &mut Canvas) {
    let config = world.config();
    let status = world.status();
    let camera = canvas.camera;
    if status.health == 0 {
        return;
    }
    let sway = if config.options.calm {
        [0.0; 6]
    } else {
        config.options.weapon_sway.motion(&config.tuning).at(canvas.time_s)
    };
    let [right, back, up, pitch_deg, roll_deg, yaw_deg] = sway;
    let recoil = (-since_shot_s(world) * 14.0).exp();
    let aim = camera.rotation.inverse() * camera.ray(world.screen().crosshair);

    let offset =
        vec3(right, up, back) * SWAY_M_PER_CM + vec3(0.0, 0.012, 0.05) * recoil - Vec3::Y * 0.03 * status.lift_m;
    let hand = canvas.list.eye + camera.rotation * (REST + offset + aim.with_z(0.0) * vec3(0.16, 0.06, 0.0));
    let kick = Quat::from_euler(
        glam::EulerRot::YXZ,
        yaw_deg.to_radians(),
        (pitch_deg + 20.0 * recoil).to_radians(),
        roll_deg.to_radians(),
    );
    let rotation = camera.rotation * Quat::from_rotation_arc(Vec3::NEG_Z, aim) * kick;
    let material = Material { threat: 70, ..Material::default() };
    canvas.add(
        ModelId::Gun,
        Instance { position: hand.into(), rotation: rotation.to_array(), material, ..Instance::default() },
    );

    let muzzle = hand + rotation * MUZZLE;
    for bullet in world.bullets() {
        // The picture leaves the muzzle, and joins the bullet's true line as it goes.
        let drawn = |back_m: f32| {
            let flown_m = (bullet.flown_m - back_m).max(0.0);
            canvas.near(bullet.position) - bullet.direction * (bullet.flown_m - flown_m)
                + (muzzle - canvas.list.eye) / (1.0 + 0.1 * flown_m)
        };
        let head = drawn(0.0);
        let tail = drawn(0.5 * bullet.flown_m.min(10.0));
        let across = (head - tail).cross(head - canvas.list.eye).normalize_or_zero() * (0.008 + 0.002 * bullet.flown_m);
        canvas.sprite(Shape::Diamond, head.midpoint(tail), [across, (head - tail) / 2.0], FIRE, 0.3);
        canvas.billboard(Shape::Soft, head, 0.006 * bullet.flown_m, FIRE, 0.0);
    }
    if flash(world) > 0.0 {
        let size = 0.6 + 0.4 * flash(world);
        canvas.billboard(
            Shape::Soft,
            muzzle + rotation * Vec3::NEG_Z * 0.05,
            0.13 * size,
            FIRE * vec3(0.7, 0.5, 0.3),
            0.0,
        );
        canvas.billboard(Shape::Star, muzzle + rotation * Vec3::NEG_Z * 0.04, 0.12 * size, FIRE, 0.3);
    }
}
