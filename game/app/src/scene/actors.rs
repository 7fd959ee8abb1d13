//! Obstacles and zombies: their models, poses and materials.

use glam::{Vec3, vec3};
use zr_assets::{Clip, ModelId};
use zr_rules::expedition::{Element, Foe, RISE_S};
use zr_rules::{Feedback, Kind, State, Thing, World};
use zr_shaders::{Instance, Material, Shape};

use super::{Canvas, byte, color, pick, standing};

/// All pale, to stand out from the forest by brightness alone.
const CLOTHES: [u32; 5] = [0xf0e8d0, 0xf09060, 0xf0cc68, 0xe8a8a0, 0xd8d8b0];
const ATTACK_FROM_M: f32 = 7.0;
const ATTACK_S: f64 = 0.7;
const FLINCH_S: f32 = 0.4;
const DEATH_S: f32 = 0.8;

/// How fully each material replaces the plain one.
pub(super) struct Strengths {
    pub wireframe: f32,
    pub noticed: f32,
}

pub(super) fn strengths(feedback: Feedback) -> Strengths {
    match feedback {
        Feedback::Full => Strengths { wireframe: 1.0, noticed: 1.0 },
        Feedback::Subtle => Strengths { wireframe: 0.18, noticed: 0.5 },
        Feedback::None => Strengths { wireframe: 0.0, noticed: 0.0 },
    }
}

pub(super) fn draw(world: &World, canvas: &mut Canvas) {
    for thing in world.things() {
        let position = canvas.near(thing.position);
        if !canvas.can_see(position, 5.0) {
            continue;
        }
        let (model, scale, shadow_m) = figure(&thing);
        let foe = world.expedition().map(|expedition| expedition.foe(thing.id));
        let turn_deg = match (thing.kind, foe) {
            (_, Some(foe)) => foe.facing.x.atan2(foe.facing.z).to_degrees(),
            (Kind::Rock, _) => pick(&[0.0, 180.0], thing.look),
            (Kind::Tree, _) => 180.0 * f32::from(thing.mirrored),
            // Zombies face the runner.
            _ => (-position.x).atan2((-position.z).max(1.5)).to_degrees(),
        };
        let buried_m = foe.map_or(0.0, |foe| 2.2 * (-canvas.since(foe.risen_at_s) / RISE_S as f32).max(0.0));
        foe.filter(|_| thing.state == State::Ahead).into_iter().for_each(|foe| ailments(foe, position, canvas));
        let instance = Instance {
            tag: thing.id.into(),
            pose: if thing.kind.is_enemy() { pose(&thing, foe, -position.z, canvas) } else { [0.0; 3] },
            material: material(&thing, world, canvas),
            ..standing(position - Vec3::Y * buried_m, turn_deg, scale, color(pick(&CLOTHES, thing.look >> 4)))
        };
        canvas.add(model, instance);
        canvas.contact_shadow(position, shadow_m);
    }
}

/// Shards of ice, or fumes of poison.
fn ailments(foe: &Foe, foot: Vec3, canvas: &mut Canvas) {
    for (until_s, element, shape) in
        [(foe.frozen_until_s, Element::Ice, Shape::Diamond), (foe.poisoned_until_s, Element::Poison, Shape::Soft)]
    {
        for piece in (0..7).filter(|_| until_s > 0.0).map(|piece| piece as f32) {
            let risen =
                if element == Element::Ice { piece / 7.0 } else { (piece / 7.0 + 0.4 * canvas.time_s as f32).fract() };
            let place = foot + vec3(0.55 * (piece * 2.4).cos(), 0.2 + 1.5 * risen, 0.55 * (piece * 2.4).sin());
            if canvas.time_s < until_s {
                canvas.billboard(shape, place, 0.24, super::element_color(element) * 0.6, 0.3);
            }
        }
    }
}

/// The model, its scale, and the radius of its shadow.
fn figure(thing: &Thing) -> (ModelId, Vec3, f32) {
    let size = Vec3::splat(pick(&[0.96, 1.0, 1.04], thing.look >> 8));
    match thing.kind {
        Kind::Rock => (ModelId::Rock, Vec3::ONE, 1.7),
        Kind::Tree => (ModelId::BranchTree, Vec3::ONE, 1.4),
        Kind::Runner => (ModelId::Runner, size, 0.9),
        Kind::Crawler => (ModelId::Crawler, size, 1.2),
        Kind::Brute => (ModelId::Brute, size * 1.38, 1.4),
        Kind::Spitter => (ModelId::Spitter, size * 1.1, 1.3),
        Kind::Stalker => (ModelId::Stalker, size * vec3(1.0, 1.18, 1.0), 0.9),
        _ => (pick(&[ModelId::Farmhand, ModelId::Clerk, ModelId::Widow], thing.look), size, 0.9),
    }
}

/// The gait, with a death, a flinch or an attack blended over it.
fn pose(thing: &Thing, foe: Option<&Foe>, distance_m: f32, canvas: &Canvas) -> [f32; 3] {
    let (gait, cycle_s) = match thing.kind {
        Kind::Runner | Kind::Stalker => (Clip::Run, 0.62),
        Kind::Crawler => (Clip::Crawl, 0.7),
        Kind::Brute | Kind::Spitter => (Clip::Walk, 1.4),
        _ => (pick(&[Clip::Walk, Clip::Walk, Clip::Limp], thing.look >> 12), 1.0),
    };
    // One that stands only sways, and a frozen one not even that.
    let is_still = foe.is_some() && thing.velocity.length() < 0.2;
    let sway_s = if foe.is_some_and(|foe| canvas.time_s < foe.frozen_until_s) {
        0.0
    } else {
        0.05 * (1.0 + (1.7 * canvas.time_s).sin())
    };
    let time_s = if is_still { sway_s } else { canvas.time_s };
    let cycle = |period_s: f64| (time_s / period_s + f64::from(thing.look >> 24) / 256.0).fract() as f32;
    let flinch = thing.hit_at_s.map(|at_s| canvas.since(at_s) / FLINCH_S).filter(|&progress| progress < 1.0);
    let upright = if gait == Clip::Crawl { 0.45 } else { 1.0 };
    let (over, share) = match (thing.state, flinch) {
        (State::Killed { at_s }, _) => {
            let death = if gait == Clip::Crawl { Clip::Slump } else { pick(&Clip::DEATHS, thing.look >> 16) };
            (death.row(canvas.since(at_s) / DEATH_S), canvas.since(at_s) / 0.08)
        }
        (_, Some(progress)) => (Clip::Flinch.row(progress), upright * (5.0 * progress.min(1.0 - progress)).min(1.0)),
        _ if let Some(foe) = foe => {
            let since_s = foe.winding_since_s.map_or(0.0, |at_s| canvas.since(at_s));
            (Clip::Attack.row(since_s / ATTACK_S as f32), upright * (8.0 * since_s).min(1.0))
        }
        _ => (Clip::Attack.row(cycle(ATTACK_S)), upright * ((ATTACK_FROM_M - distance_m) / 3.0).min(1.0)),
    };
    [gait.row(cycle(cycle_s)), over, share.clamp(0.0, 1.0)]
}

fn material(thing: &Thing, world: &World, canvas: &Canvas) -> Material {
    let strengths = strengths(world.config().feedback());
    // The dead lose their marks and sink into the scenery, so they are not taken for a threat.
    let alive = match thing.state {
        State::Killed { at_s } => (1.0 - canvas.since(at_s) / DEATH_S).max(0.0),
        _ => 1.0,
    };
    // When the runner falls, what got them is seen as it is.
    let marked = if world.status().health == 0 { 0.0 } else { alive };
    let flash =
        thing.hit_at_s.filter(|_| !world.config().options.calm).map_or(0.0, |at_s| 0.7 - canvas.since(at_s) * 7.0);
    let noticed = thing.noticed_at_s.is_some();
    Material {
        wireframe: byte(strengths.wireframe * marked * f32::from(thing.seen && !noticed)),
        noticed: byte(strengths.noticed * marked * marked * f32::from(noticed)),
        flash: byte(flash),
        threat: byte(0.3 + 0.7 * alive),
    }
}
