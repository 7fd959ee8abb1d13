//! Draws night's things: the tell before each, its model, and its lunge or its end.

use glam::{Vec2, Vec3, vec3};
use zr_assets::{Clip, ModelId};
use zr_gaze::WindowPx;
use zr_rules::night::{BossFight, Conduct, Night, Phase, Threat, apart};
use zr_rules::{Kind, State, Thing, World};
use zr_shaders::{Instance, Material, Shape};

use crate::scene::actors::{self, ATTACK_S, Placement};
use crate::scene::canvas::{Canvas, color, rgba8, upright};
use crate::scene::effects::{WISP, middle_height_m};

/// A thing grows to its size in this much of the end of its tell.
const GROWS_S: f32 = 0.2;
const SHRINKS_S: f32 = 0.25;
const LUNGE_S: f32 = 0.2;
/// The share of the way to the eye that a lunge covers.
const LUNGE_SHARE: f32 = 0.4;
/// The killer is shown here, under the page's map, at this size in window heights.
const KILLER_AT: Vec2 = Vec2::new(0.72, 0.74);
const KILLER_BESIDE_PAD_AT: Vec2 = Vec2::new(0.47, 0.66);
const KILLER_SIZE: f32 = 0.45;
const BOSS_SINKS_M: f32 = 9.0;
/// A heart lights up as the gaze comes within this many heights of the field.
const FOUND_WITHIN: f32 = 0.24;
const HEART_DEPTH_M: f32 = 3.8;
const HEART_NEARNESS: f32 = 0.6;
const HEART_AT_REST: u32 = 0x787080;
const HEART_BEATING: u32 = 0xffa098;
const HEART_FOUND: u32 = 0xff6850;

pub(super) fn draw(night: &Night, world: &World, canvas: &mut Canvas) {
    for thing in world.things() {
        let threat = night.threat(thing.id);
        match thing.kind {
            Kind::Warden | Kind::Hag => draw_boss(&thing, night, world, canvas),
            Kind::Heart => draw_heart(&thing, night, world, canvas),
            _ => {
                draw_tell(&thing, threat, world, canvas);
                draw_creature(&thing, threat, matches!(night.phase(), Phase::Dawn { .. }), world, canvas);
            }
        }
    }
    if let Phase::Boss(boss) = night.phase() {
        draw_false_hearts(boss, night, world, canvas);
    }
}

/// The colour of a thing's tell and of the glow behind it.
fn aura(conduct: Conduct) -> Vec3 {
    color(match conduct {
        Conduct::Wails => 0xf050f0,
        Conduct::Glows => WISP,
        Conduct::Creeps => 0x70f0e0,
        Conduct::Flutters => 0xffd040,
        _ => 0xff7030,
    })
}

fn middle(thing: &Thing, world: &World, canvas: &Canvas) -> Vec3 {
    canvas.local(thing.position) + Vec3::Y * middle_height_m(thing.kind, world)
}

/// A flare that swells and closes, with two eyes in it. The corner of the eye sees a change sooner than a shape.
fn draw_tell(thing: &Thing, threat: &Threat, world: &World, canvas: &mut Canvas) {
    let progress = canvas.since(threat.born_s) / (threat.emerges_s - threat.born_s) as f32;
    if progress >= 1.0 || thing.state != State::Ahead {
        return;
    }
    let eye = canvas.list.eye;
    // It is drawn near, where neither the fog nor the ground can cover it.
    let at = eye + (middle(thing, world, canvas) - eye) * 2.0 / -canvas.local(thing.position).z;
    let size_m = 2.0 * canvas.camera.window_px.y / canvas.camera.focal_px;
    let light = aura(threat.conduct);
    let swell = (std::f32::consts::PI * progress).sin().max(0.0).sqrt();
    canvas.billboard(Shape::Soft, at, 0.11 * size_m, light * 0.75 * swell, 0.0);
    canvas.billboard(Shape::Ring, at, (0.13 - 0.09 * progress) * size_m, light * swell, 0.0);
    for side in [-1.0, 1.0].into_iter().filter(|_| threat.conduct != Conduct::Glows) {
        canvas.billboard(Shape::Star, at + Vec3::X * side * 0.014 * size_m, 0.028 * size_m * swell, Vec3::ONE, 0.0);
    }
}

fn is_killer(threat: &Threat, world: &World) -> bool {
    world.status().health == 0 && threat.struck_at_s == world.status().hurt_at_s
}

/// Where a thing's middle is drawn: a blow carries it toward the eye, and the killer comes to stand over the player.
fn lunging(thing: &Thing, threat: &Threat, world: &World, canvas: &Canvas) -> Vec3 {
    let home = middle(thing, world, canvas);
    let Some(since_s) = threat.struck_at_s.map(|at_s| canvas.since(at_s)) else { return home };
    if !is_killer(threat, world) {
        return home.lerp(canvas.list.eye, LUNGE_SHARE * (since_s / LUNGE_S).min(1.0));
    }
    let [min, max] = world.config().tuning.kinds[&thing.kind].boxes[0];
    let place = if world.config().options.eyes_only.on { KILLER_BESIDE_PAD_AT } else { KILLER_AT };
    let Vec2 { x, y } = place * canvas.camera.window_px;
    let distance_m = (max - min).max_element() / KILLER_SIZE * canvas.camera.focal_px / canvas.camera.window_px.y;
    let before_eye = canvas.list.eye + canvas.camera.ray(WindowPx { x, y }) * distance_m;
    home.lerp(before_eye.with_y(before_eye.y.max((max.y - min.y) / 2.0)), (since_s / LUNGE_S).min(1.0))
}

/// How much of its size a thing has, as it comes and as it goes. After a death only the killer stays.
fn presence(thing: &Thing, threat: &Threat, world: &World, canvas: &Canvas) -> f32 {
    let is_corpse = thing.kind.model(thing.look).shadow_m > 0.0 && threat.conduct == Conduct::Charges;
    let gone_s = match thing.state {
        State::Ahead if world.status().health == 0 => world.status().hurt_at_s.map_or(0.0, |at_s| canvas.since(at_s)),
        State::Ahead => return (1.0 + canvas.since(threat.emerges_s) / GROWS_S).clamp(0.0, 1.0),
        State::Met { .. } if is_killer(threat, world) => 0.0,
        State::Met { at_s } => canvas.since(at_s) - LUNGE_S,
        State::Killed { at_s } if is_corpse => canvas.since(at_s) - 0.7,
        State::Killed { at_s } => canvas.since(at_s),
    };
    (1.0 - gone_s / SHRINKS_S).clamp(0.0, 1.0)
}

/// A mark turns a thing blue. The wireframe is left to the late latch, so that it shows only under the gaze.
fn instance(thing: &Thing, threat: &Threat, placement: &Placement, world: &World, canvas: &Canvas) -> Instance {
    let mut shown = *thing;
    shown.seen = false;
    shown.noticed_at_s = threat.marked_at_s;
    actors::instance(&shown, placement, world, canvas)
}

fn standing_at(position: Vec3, canvas: &Canvas) -> Placement {
    Placement {
        position,
        facing_deg: (-position.x).atan2(-position.z).to_degrees(),
        depth_m: 0.0,
        gait_time_s: canvas.time_s,
        attack_progress: 0.0,
        attack_weight: 0.0,
    }
}

fn draw_creature(thing: &Thing, threat: &Threat, is_dawn: bool, world: &World, canvas: &mut Canvas) {
    let presence = presence(thing, threat, world, canvas);
    if presence == 0.0 {
        return;
    }
    let model = thing.kind.model(thing.look);
    let is_grounded = model.shadow_m > 0.0;
    let middle = lunging(thing, threat, world, canvas);
    let mut placement = standing_at(middle - Vec3::Y * middle_height_m(thing.kind, world) * presence, canvas);
    if is_grounded && threat.conduct == Conduct::Charges {
        placement.attack_progress = actors::loop_progress(thing, canvas.time_s, ATTACK_S);
        placement.attack_weight = (threat.progress - 0.8) * 8.0;
    }
    // One that runs beside the path is seen from its side, until it turns to strike.
    if matches!(thing.kind, Kind::Imp | Kind::Ghoul) {
        placement.facing_deg += 40.0_f32.copysign(-middle.x) * (1.0 - placement.attack_weight.clamp(0.0, 1.0));
    } else if !is_grounded {
        placement.facing_deg *= 0.4;
    }

    let mut instance = instance(thing, threat, &placement, world, canvas);
    instance.scale = (model.scale * presence).into();
    if threat.conduct == Conduct::Creeps {
        instance.pose[0] = Clip::Unveil.row(if threat.is_watched { 0.0 } else { 1.0 });
    }
    if !is_grounded || threat.conduct == Conduct::Creeps {
        instance.pose[2] = 0.0;
    }
    canvas.add(model.id, instance);

    let is_alive = thing.state == State::Ahead;
    if is_grounded {
        canvas.contact_shadow(placement.position, model.shadow_m * presence);
    }
    if thing.kind == Kind::Spider {
        let axes = [Vec3::X * 0.012, Vec3::Y * 3.0];
        canvas.sprite(Shape::Diamond, middle + Vec3::Y * 3.0 - Vec3::Z * 0.1, axes, Vec3::splat(0.6) * presence, 0.0);
    }
    if is_alive && threat.conduct != Conduct::Charges {
        let behind = middle + (middle - canvas.list.eye).normalize() * 0.5;
        let waning = if threat.conduct == Conduct::Glows { 0.75 - 0.55 * threat.progress } else { 0.5 };
        let radius_m = 0.15 * behind.distance(canvas.list.eye) * presence;
        // Against the dawn's bright grass a wisp needs shade, and not a glow.
        let shade = f32::from(is_dawn);
        canvas.billboard(Shape::Soft, behind, radius_m, aura(threat.conduct) * 0.7 * waning * (1.0 - shade), shade);
    }
}

fn draw_boss(thing: &Thing, night: &Night, world: &World, canvas: &mut Canvas) {
    let threat = night.threat(thing.id);
    let rising = 1.0 - (canvas.since(threat.born_s) / (threat.emerges_s - threat.born_s) as f32).min(1.0);
    let falling = if let State::Killed { at_s } = thing.state { canvas.since(at_s) / 2.2 } else { 0.0 };
    let mut placement = standing_at(canvas.local(thing.position), canvas);
    placement.depth_m = BOSS_SINKS_M * (rising * rising + falling * falling);
    let mut instance = instance(thing, threat, &placement, world, canvas);
    // Its hearts have their places, so it must hardly move from its own, even when it is hit.
    let blow = threat.struck_at_s.map_or(1.0, |at_s| canvas.since(at_s) / ATTACK_S as f32).min(1.0);
    instance.pose[1] = Clip::Attack.row(blow);
    instance.pose[2] = 0.7 * (4.0 * blow.min(1.0 - blow)).min(1.0);
    instance.material.flash /= 2;
    instance.scale[0] *= night.field(&canvas.camera).narrowing();
    canvas.add(thing.kind.model(thing.look).id, instance);
}

/// A true heart differs from a false one only by its beat, until the gaze comes near it.
fn draw_heart(thing: &Thing, night: &Night, world: &World, canvas: &mut Canvas) {
    let threat = night.threat(thing.id);
    let from_gaze = night.gaze().map_or(1.0, |gaze| apart(gaze, threat.at));
    let is_plain = threat.marked_at_s.is_some() || threat.is_doomed;
    let found = if is_plain { 1.0 } else { (2.0 - 2.0 * from_gaze / FOUND_WITHIN).clamp(0.0, 1.0) };
    // It beats faster as its time runs out.
    let beats = canvas.since(threat.born_s) * (1.3 + threat.progress);
    let beat = (1.0 - 2.5 * beats.fract()).max(0.0);
    let model = thing.kind.model(thing.look);
    let size = presence(thing, threat, world, canvas).max(0.7 * f32::from(thing.state == State::Ahead));
    let size = size * (0.8 + 0.25 * beat + 0.3 * found);
    // Smaller and nearer by one factor, it looks the same, but passes before the runner of the third person.
    let middle = canvas.list.eye.lerp(middle(thing, world, canvas), HEART_NEARNESS);
    let size = size * HEART_NEARNESS;
    let placement = standing_at(middle - Vec3::Y * middle_height_m(thing.kind, world) * size, canvas);
    let tint = color(HEART_AT_REST).lerp(color(HEART_BEATING), 0.5 + 0.5 * beat).lerp(color(HEART_FOUND), found);
    let instance = instance(thing, threat, &placement, world, canvas);
    canvas.add(model.id, Instance { scale: (model.scale * size).into(), tint: rgba8(tint, 1.0), ..instance });
    let behind = middle + (middle - canvas.list.eye).normalize() * 0.3;
    canvas.billboard(Shape::Soft, behind, 0.5 * size, color(HEART_FOUND) * (0.45 * beat + 0.6 * found), 0.0);
}

fn draw_false_hearts(boss: &BossFight, night: &Night, world: &World, canvas: &mut Canvas) {
    let Some(body) = world.thing(boss.id).filter(|body| body.state == State::Ahead) else { return };
    let size = 0.8 * (1.0 + canvas.since(night.threat(body.id).emerges_s) / GROWS_S).clamp(0.0, 1.0);
    let field = night.field(&canvas.camera);
    let eye = vec3(0.0, world.config().tuning.avatar.eye_height_m, 0.0);
    let is_taken = |spot: Vec2| {
        world.things().any(|it| it.kind == Kind::Heart && night.threat(it.id).at == spot && it.state == State::Ahead)
    };
    let scale = Kind::Heart.model(0).scale * size;
    for &spot in boss.spots(night.table()) {
        let middle = eye + field.offset_m(spot, HEART_DEPTH_M);
        // The low ones hang on chains from the hands.
        if spot.y > 0.6 {
            let axes = [Vec3::X * 0.02 * size, Vec3::Y * 0.95];
            canvas.sprite(Shape::Diamond, middle + vec3(0.0, 0.9, -0.05), axes, Vec3::splat(0.45), 1.0);
        }
        if size > 0.0 && !is_taken(spot) {
            let foot = middle - Vec3::Y * middle_height_m(Kind::Heart, world) * size;
            let material = Material { threat: 255, ..Material::default() };
            canvas.add(ModelId::Heart, Instance { material, ..upright(foot, 0.0, scale, color(HEART_AT_REST)) });
        }
    }
}
