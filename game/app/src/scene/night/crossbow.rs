//! Draws night's crossbow, and its bolts as they curve to their marks.

use glam::{DVec3, Quat, Vec3, vec3};
use zr_assets::ModelId;
use zr_rules::World;
use zr_rules::night::Night;
use zr_shaders::{Instance, Material, Shape};

use crate::scene::canvas::Canvas;
use crate::scene::effects::middle_height_m;
use crate::scene::hunter::Hunter;
use crate::scene::weapon_motion;

/// Where it rests, in view space. It lies low and in the middle, where no threat comes.
const REST: Vec3 = vec3(0.0, -0.275, -0.36);
const TIP: Vec3 = vec3(0.0, 0.02, -0.28);
const BOLT_LIGHT: Vec3 = vec3(0.55, 0.85, 1.0);
const HUNTER_DEPTH_M: f32 = 3.05;
const HUNTER_SCALE: f32 = 0.48;
const TRAIL_PIECES: u32 = 5;

pub(super) fn draw(night: &Night, world: &World, since_shot_s: f32, canvas: &mut Canvas) {
    let recoil = if world.config().options.calm { 0.0 } else { weapon_motion::recoil(since_shot_s) };
    let field = night.field(&canvas.camera);
    // Its depth follows the field's, so that it covers the same at any field of view.
    let zoom = -field.offset_m(glam::Vec2::splat(0.5), 1.0).z;
    let position =
        canvas.list.eye + canvas.camera.rotation * ((REST + vec3(0.0, 0.0, 0.05) * recoil) * vec3(1.0, 1.0, zoom));
    let rotation = canvas.camera.rotation * Quat::from_rotation_x((2.0 + 9.0 * recoil).to_radians());
    let instance = Instance {
        position: position.into(),
        rotation: rotation.to_array(),
        scale: [1.0, 1.0, zoom],
        material: Material { threat: 90, ..Material::default() },
        ..Instance::default()
    };
    canvas.add(ModelId::Crossbow, instance);

    draw_bolts(position + rotation * (TIP * vec3(1.0, 1.0, zoom)), night, world, canvas);
}

/// The third person. The figure is small, and stands at the foot of the window, where no threat comes.
pub(super) fn draw_in_hand(night: &Night, world: &World, canvas: &mut Canvas) {
    let field = night.field(&canvas.camera);
    let ground = field.offset_m(glam::Vec2::splat(0.5), HUNTER_DEPTH_M);
    let marked = world.things().filter_map(|thing| Some((night.threat(thing.id).marked_at_s?, thing)));
    let latest = marked.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, thing)| thing);
    let target = latest.map_or(ground + vec3(1.0, 0.6, -4.0), |thing| {
        canvas.local(thing.position) + vec3(0.0, middle_height_m(thing.kind, world), -1.0)
    });
    let hunter = Hunter { ground, scale: HUNTER_SCALE, target, weapon: ModelId::Crossbow, weapon_scale: 2.2 };
    let (hand, _) = hunter.draw(world, canvas);
    draw_bolts(hand, night, world, canvas);
}

fn draw_bolts(tip: Vec3, night: &Night, world: &World, canvas: &mut Canvas) {
    for bolt in &night.crossbow().bolts {
        let Some(thing) = world.thing(bolt.target) else { continue };
        let target = canvas.local(thing.position + DVec3::Y * f64::from(middle_height_m(thing.kind, world)));
        let flown = canvas.since(bolt.fired_at_s) / (bolt.lands_s - bolt.fired_at_s) as f32;
        draw_bolt(tip, target, flown, canvas);
    }
}

/// It only adds light, so it hides nothing.
fn draw_bolt(from: Vec3, to: Vec3, flown: f32, canvas: &mut Canvas) {
    let eye = canvas.list.eye;
    // It is interpolated as the eye sees it, and leaves straight up before it bends.
    let point = |share: f32| {
        let share = share.clamp(0.0, 1.0);
        let [start, end] = [from, to].map(|point| (point - eye) / (eye.z - point.z));
        let seen = start + (end - start) * vec3(share * share, share * (2.0 - share), share);
        eye + seen * 0.9 * (eye.z - from.lerp(to, share).z)
    };
    for piece in 0..TRAIL_PIECES {
        let [head, tail] = [0.0, 1.6].map(|behind| point(flown - 0.1 * (piece as f32 + behind)));
        let fade = 1.0 - piece as f32 / TRAIL_PIECES as f32;
        let across = (head - tail).cross(head - eye).normalize_or_zero() * 0.012 * fade * head.distance(eye);
        canvas.sprite(Shape::Diamond, head.midpoint(tail), [across, (head - tail) / 2.0], BOLT_LIGHT * fade, 0.0);
    }
    canvas.billboard(Shape::Star, point(flown), 0.05 * point(flown).distance(eye), Vec3::ONE, 0.0);
}
