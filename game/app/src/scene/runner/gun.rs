//! Draws the runner's revolver, with its muzzle flash and its tracers.

use glam::{EulerRot, Quat, Vec3, vec3};
use zr_assets::{MUZZLE, ModelId};
use zr_rules::World;
use zr_shaders::{Instance, Material, Shape};

use crate::scene::canvas::Canvas;
use crate::scene::weapon_motion::{self, SWAY_M_PER_CM};

/// Where the hand rests, in view space.
const REST: Vec3 = vec3(0.235, -0.195, -0.58);
const FIRE: Vec3 = vec3(1.0, 0.78, 0.35);

pub(super) fn draw(world: &World, canvas: &mut Canvas) {
    let (hand, rotation) = hand_transform(world, canvas);
    let material = Material { threat: 70, ..Material::default() };
    let instance = Instance { position: hand.into(), rotation: rotation.to_array(), material, ..Instance::default() };
    canvas.add(ModelId::Gun, instance);
    weapon_motion::draw_sleeve(instance, canvas);
    draw_fire(hand, rotation, 1.0, world, canvas);
}

/// The flash and the tracers of a revolver that is drawn there, at this `scale`.
pub(super) fn draw_fire(hand: Vec3, rotation: Quat, scale: f32, world: &World, canvas: &mut Canvas) {
    let muzzle = hand + rotation * MUZZLE * scale;
    draw_tracers(world, muzzle, canvas);
    let flash = weapon_motion::muzzle_flash(world);
    if flash > 0.0 {
        let size = (0.6 + 0.4 * flash) * scale;
        let forward = rotation * Vec3::NEG_Z;
        canvas.billboard(Shape::Soft, muzzle + forward * 0.05, 0.13 * size, FIRE * vec3(0.7, 0.5, 0.3), 0.0);
        canvas.billboard(Shape::Star, muzzle + forward * 0.04, 0.12 * size, FIRE, 0.3);
    }
}

/// The hand's position and rotation, with its aim, sway and recoil.
fn hand_transform(world: &World, canvas: &Canvas) -> (Vec3, Quat) {
    let config = world.config();
    let [right, back, up, pitch_deg, roll_deg, yaw_deg] = if config.options.calm {
        [0.0; 6]
    } else {
        config.options.weapon_sway.motion(&config.tuning).at(canvas.time_s)
    };
    let recoil = weapon_motion::recoil(weapon_motion::since_shot_s(world));
    let offset = vec3(right, up, back) * SWAY_M_PER_CM + vec3(0.0, 0.012, 0.05) * recoil
        - Vec3::Y * 0.03 * world.status().lift_m;

    let view = canvas.camera.rotation;
    let aim = view.inverse() * canvas.camera.ray(world.screen().crosshair);
    let position = canvas.list.eye + view * (REST + offset + aim.with_z(0.0) * vec3(0.16, 0.06, 0.0));
    let pitch_deg = pitch_deg + 20.0 * recoil;
    let tilt = Quat::from_euler(EulerRot::YXZ, yaw_deg.to_radians(), pitch_deg.to_radians(), roll_deg.to_radians());
    (position, view * Quat::from_rotation_arc(Vec3::NEG_Z, aim) * tilt)
}

fn draw_tracers(world: &World, muzzle: Vec3, canvas: &mut Canvas) {
    for bullet in world.bullets() {
        // The rules fire from the eye. The tracer starts at the muzzle, and converges on the true line.
        let point_behind = |behind_m: f32| {
            let flown_m = (bullet.flown_m - behind_m).max(0.0);
            canvas.local(bullet.position) - bullet.direction * (bullet.flown_m - flown_m)
                + (muzzle - canvas.list.eye) / (1.0 + 0.1 * flown_m)
        };
        let head = point_behind(0.0);
        let tail = point_behind(0.5 * bullet.flown_m.min(10.0));
        let across = (head - tail).cross(head - canvas.list.eye).normalize_or_zero() * (0.008 + 0.002 * bullet.flown_m);
        canvas.sprite(Shape::Diamond, head.midpoint(tail), [across, (head - tail) / 2.0], FIRE, 0.3);
        canvas.billboard(Shape::Soft, head, 0.006 * bullet.flown_m, FIRE, 0.0);
    }
}
