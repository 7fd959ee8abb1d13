//! Draws one obstacle or enemy in any mode, with its pose and its material. Its model comes from `Kind::model`.

use glam::Vec3;
use zr_assets::Clip;
use zr_rules::{Feedback, Gait, State, Thing, World};
use zr_shaders::{Instance, Material};

use super::canvas::{Canvas, color, pick, rgba8, unorm8, upright};

/// The length of the attack animation.
pub(super) const ATTACK_S: f64 = 0.7;
/// Encloses the largest thing, which is the tree with its branch.
pub(super) const CULLING_RADIUS_M: f32 = 5.0;
/// All are pale, so that a zombie stands out from the forest by brightness alone.
const CLOTHES: [u32; 5] = [0xf0e8d0, 0xf09060, 0xf0cc68, 0xe8a8a0, 0xd8d8b0];
const FLINCH_S: f32 = 0.4;
const DEATH_S: f32 = 0.8;

/// What a mode decides about how one thing is drawn.
pub(super) struct Placement {
    /// The middle of its foot, on the list.
    pub position: Vec3,
    /// The yaw of a thing that turns. An obstacle's is set by its model.
    pub facing_deg: f32,
    /// How far it is sunk into the ground.
    pub depth_m: f32,
    /// The clock that drives its gait.
    pub gait_time_s: f64,
    /// How far through the attack animation it is, from 0 to 1.
    pub attack_progress: f32,
    /// How much of the attack is blended over the gait, up to 1.
    pub attack_weight: f32,
}

/// How fully each kind of gaze feedback replaces a thing's plain material, from 0 to 1.
pub(super) struct FeedbackStrengths {
    pub wireframe: f32,
    pub noticed: f32,
}

pub(super) fn feedback_strengths(feedback: Feedback) -> FeedbackStrengths {
    match feedback {
        Feedback::Full => FeedbackStrengths { wireframe: 1.0, noticed: 1.0 },
        Feedback::Subtle => FeedbackStrengths { wireframe: 0.18, noticed: 0.5 },
        Feedback::None => FeedbackStrengths { wireframe: 0.0, noticed: 0.0 },
    }
}

pub(super) fn draw(thing: &Thing, placement: &Placement, world: &World, canvas: &mut Canvas) {
    let model = thing.kind.model(thing.look);
    canvas.add(model.id, instance(thing, placement, world, canvas));
    canvas.contact_shadow(placement.position, model.shadow_m);
}

pub(super) fn instance(thing: &Thing, placement: &Placement, world: &World, canvas: &Canvas) -> Instance {
    let model = thing.kind.model(thing.look);
    let has_gore = world.config().options.comfort.gore;
    let yaw_deg = match model.turn_deg {
        Some(turn_deg) => turn_deg + 180.0 * f32::from(thing.mirrored),
        None => placement.facing_deg,
    };
    let foot = placement.position - Vec3::Y * placement.depth_m;
    Instance {
        tag: thing.id.into(),
        pose: model.gait.map_or([0.0; 3], |gait| pose(thing, gait, placement, has_gore, canvas)),
        material: material(thing, world, canvas),
        // The alpha tells the shader whether to draw the model's wounds.
        tint: rgba8(color(pick(&CLOTHES, thing.look >> 4)), f32::from(has_gore)),
        ..upright(foot, yaw_deg, model.scale, Vec3::ONE)
    }
}

/// How far through a looping animation a thing is, from 0 to 1. Each has an offset, so that no two move in step.
pub(super) fn loop_progress(thing: &Thing, time_s: f64, period_s: f64) -> f32 {
    (time_s / period_s + f64::from(thing.look >> 24) / 256.0).fract() as f32
}

/// The gait, with a death, a flinch or an attack blended over it.
fn pose(thing: &Thing, gait: Gait, placement: &Placement, has_gore: bool, canvas: &Canvas) -> [f32; 3] {
    let is_crawling = gait.clip == Clip::Crawl;
    // The flinch and the attack are standing poses, so a crawler takes only a part of them.
    let weight_max = if is_crawling { 0.45 } else { 1.0 };
    let flinch = thing.hit_at_s.map(|at_s| canvas.since(at_s) / FLINCH_S).filter(|&progress| progress < 1.0);
    let (action_row, weight) = if let State::Killed { at_s } = thing.state {
        let death = match pick(&Clip::DEATHS, thing.look >> 16) {
            _ if is_crawling => Clip::Slump,
            Clip::LoseHead if !has_gore => Clip::Crumple,
            death => death,
        };
        (death.row(canvas.since(at_s) / DEATH_S), canvas.since(at_s) / 0.08)
    } else if let Some(progress) = flinch {
        (Clip::Flinch.row(progress), weight_max * (5.0 * progress.min(1.0 - progress)).min(1.0))
    } else {
        (Clip::Attack.row(placement.attack_progress), weight_max * placement.attack_weight)
    };
    [gait.clip.row(loop_progress(thing, placement.gait_time_s, gait.cycle_s)), action_row, weight.clamp(0.0, 1.0)]
}

fn material(thing: &Thing, world: &World, canvas: &Canvas) -> Material {
    let strengths = feedback_strengths(world.config().feedback());
    // A corpse loses its feedback and fades into the scenery's light, so that it is not taken for a threat.
    let alive = match thing.state {
        State::Killed { at_s } => (1.0 - canvas.since(at_s) / DEATH_S).max(0.0),
        _ => 1.0,
    };
    // Once the player is dead there is no feedback, so that what killed them shows in its own colours.
    let feedback = if world.status().health == 0 { 0.0 } else { alive };
    let hit_flash = match thing.hit_at_s {
        Some(at_s) if !world.config().options.calm => 0.7 - canvas.since(at_s) * 7.0,
        _ => 0.0,
    };
    let is_noticed = thing.noticed_at_s.is_some();
    Material {
        wireframe: unorm8(strengths.wireframe * feedback * f32::from(thing.seen && !is_noticed)),
        noticed: unorm8(strengths.noticed * feedback * feedback * f32::from(is_noticed)),
        flash: unorm8(hit_flash),
        threat: unorm8(0.3 + 0.7 * alive),
    }
}
