//! Draws the player's own figure in the third person. It runs, dodges and is hurt, aims its weapon, and turns its head to
//! what has been noticed.

use glam::{EulerRot, Quat, Vec2, Vec3};
use zr_assets::{Clip, HunterJoint, ModelId, WRIST};
use zr_rules::{Feedback, Thing, World};
use zr_shaders::{Instance, Material, Shape};

use super::canvas::{Canvas, unorm8};
use super::effects::middle_height_m;
use super::weapon_motion;

/// The length of two steps.
const STRIDE_M: f64 = 4.6;
const FLINCH_S: f32 = 0.5;
/// The head takes this long to turn to a thing, and looks ahead again after the second time.
const TURNS_S: f32 = 0.15;
const LOOKS_S: f32 = 1.2;
/// Far things lie only a few degrees off the path, so the head turns this many times as far, or nobody would see it.
const TURN_GAIN: f32 = 5.0;
const TURN_MAX_DEG: Vec2 = Vec2::new(70.0, 35.0);
const BEAM_S: f32 = 0.5;
const BEAM: Vec3 = Vec3::new(0.25, 0.42, 0.5);

/// What a mode decides about the figure.
pub(super) struct Hunter {
    /// The ground under it, on the list.
    pub ground: Vec3,
    pub scale: f32,
    /// What it points its weapon at, on the list.
    pub target: Vec3,
    pub weapon: ModelId,
    /// The weapons are made to be seen from near, and need this factor to show from behind.
    pub weapon_scale: f32,
}

/// A clip, and how far through it the figure is.
type Frame = (Clip, f32);

impl Hunter {
    /// Returns the weapon's position and rotation.
    pub fn draw(&self, world: &World, canvas: &mut Canvas) -> (Vec3, Quat) {
        let status = world.status();
        let gait = (Clip::Stride, (-canvas.camera.eye.z / STRIDE_M).rem_euclid(1.0) as f32);
        let (action, weight) = action(world, canvas);
        let foot = self.ground + Vec3::Y * status.lift_m.max(0.0);
        let facing = Quat::from_rotation_y(std::f32::consts::PI);
        let flash = status
            .hurt_at_s
            .filter(|_| !world.config().options.calm)
            .map_or(0.0, |at_s| 0.7 - 3.0 * canvas.since(at_s));
        let part = |position: Vec3, rotation: Quat| Instance {
            position: position.into(),
            rotation: rotation.to_array(),
            scale: [self.scale; 3],
            material: Material { threat: 190, flash: unorm8(flash), ..Material::default() },
            ..Instance::default()
        };
        let posed = Instance { pose: [gait.0.row(gait.1), action.0.row(action.1), weight], ..part(foot, facing) };
        canvas.add(ModelId::HunterBody, posed);
        canvas.contact_shadow(self.ground, 0.7 * self.scale);
        if status.health == 0 {
            canvas.add(ModelId::HunterHead, posed);
            canvas.add(ModelId::HunterArm, posed);
            return (foot, facing);
        }

        let place = |joint: HunterJoint| {
            foot + facing * joint.posed(gait.0, gait.1).lerp(joint.posed(action.0, action.1), weight) * self.scale
        };
        let turned =
            |joint: HunterJoint, rotation: Quat| part(place(joint) - rotation * joint.at_rest() * self.scale, rotation);
        canvas.add(
            ModelId::HunterHead,
            turned(HunterJoint::Neck, head_turn(place(HunterJoint::Neck), world, canvas) * facing),
        );
        draw_beam(place(HunterJoint::Neck) + Vec3::Y * 0.34 * self.scale, world, canvas);

        let shoulder = place(HunterJoint::Shoulder);
        let kick = Quat::from_rotation_x(0.4 * weapon_motion::recoil(weapon_motion::since_shot_s(world)));
        let aim = Quat::from_rotation_arc(Vec3::NEG_Z, (self.target - shoulder).normalize_or(Vec3::NEG_Z)) * kick;
        let raised = aim * Quat::from_rotation_x(std::f32::consts::FRAC_PI_2) * facing;
        canvas.add(ModelId::HunterArm, turned(HunterJoint::Shoulder, raised));
        let hand = shoulder + raised * WRIST * self.scale;
        canvas.add(self.weapon, Instance { scale: [self.scale * self.weapon_scale; 3], ..part(hand, aim) });
        (hand, aim)
    }
}

/// What is blended over the run, and how much of it.
fn action(world: &World, canvas: &Canvas) -> (Frame, f32) {
    let status = world.status();
    let tuning = &world.config().tuning.avatar;
    let hurt_s = status.hurt_at_s.map_or(f32::INFINITY, |at_s| canvas.since(at_s));
    let flinch = hurt_s / FLINCH_S;
    let (frame, weight) = match status.lift_m {
        _ if status.health == 0 => ((Clip::Crumple, hurt_s / tuning.fall_s), 12.0 * hurt_s),
        _ if flinch < 1.0 => ((Clip::Flinch, flinch), 5.0 * flinch.min(1.0 - flinch)),
        lift_m if lift_m > 0.01 => ((Clip::Leap, 0.0), 2.0 * lift_m / tuning.jump_m),
        lift_m if lift_m < -0.01 => ((Clip::Duck, 0.0), -1.3 * lift_m / tuning.duck_m),
        _ => ((Clip::Stand, 0.0), 1.0 - status.speed_mps as f32 / 2.0),
    };
    (frame, weight.clamp(0.0, 1.0))
}

/// The last thing to be noticed before `before_s`, with the time of that. A mode with no feedback shows none.
fn noticed_before(before_s: f64, world: &World) -> Option<(Thing, f64)> {
    let shows = world.config().feedback() != Feedback::None && world.config().switches().gaze;
    let noticed = world.things().filter_map(|thing| Some((thing, thing.noticed_at_s?)));
    noticed.filter(|&(_, at_s)| shows && at_s < before_s).max_by(|a, b| a.1.total_cmp(&b.1))
}

fn middle(thing: &Thing, world: &World, canvas: &Canvas) -> Vec3 {
    canvas.local(thing.position) + Vec3::Y * middle_height_m(thing.kind, world)
}

fn head_turn(neck: Vec3, world: &World, canvas: &Canvas) -> Quat {
    let toward_deg = |noticed: Option<(Thing, f64)>| {
        let Some((thing, at_s)) = noticed else { return Vec2::ZERO };
        let offset = middle(&thing, world, canvas) - neck;
        let radians = Vec2::new(-offset.x, offset.y).map(|across| across.atan2(offset.z.abs()));
        let interest = ((LOOKS_S - canvas.since(at_s)) / TURNS_S).clamp(0.0, 1.0);
        (radians.map(f32::to_degrees) * TURN_GAIN).clamp(-TURN_MAX_DEG, TURN_MAX_DEG) * interest
    };
    let Some((thing, at_s)) = noticed_before(f64::INFINITY, world) else { return Quat::IDENTITY };
    let progress = (canvas.since(at_s) / TURNS_S).min(1.0);
    let turn_deg = toward_deg(noticed_before(at_s, world)).lerp(toward_deg(Some((thing, at_s))), progress);
    Quat::from_euler(EulerRot::YXZ, turn_deg.x.to_radians(), turn_deg.y.to_radians(), 0.0)
}

/// The lamp on the cap lights up what has just been noticed. It only adds light, so it hides nothing.
fn draw_beam(lamp: Vec3, world: &World, canvas: &mut Canvas) {
    let Some((thing, at_s)) = noticed_before(f64::INFINITY, world) else { return };
    let strength = 1.0 - canvas.since(at_s) / BEAM_S;
    if strength > 0.0 && world.config().feedback() == Feedback::Full && !world.config().options.calm {
        let half = (middle(&thing, world, canvas) - lamp) / 2.0;
        let across =
            half.cross(lamp - canvas.list.eye).normalize_or_zero() * 0.012 * (lamp + half).distance(canvas.list.eye);
        canvas.sprite(Shape::Diamond, lamp + half, [across, half], BEAM * strength, 0.0);
    }
}
