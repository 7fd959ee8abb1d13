//! The tiles and their trees, and the dressing that the rules know nothing of. A tile's number seeds
//! its dressing, so nothing needs to be stored.

use glam::{DVec3, Vec3, vec3};
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_assets::{ModelId, Scenery, TILE_LENGTH_M, bank_height_m};
use zr_rules::{Tile, World};
use zr_shaders::Shape;

use super::{Canvas, Quality, air, color, pick, standing};

const TREE_RADIUS_M: f32 = 3.5;
/// From the middle of the path to the first trunks.
const CLEARED_M: f32 = 4.5;
const LANTERN_EVERY_TILES: u32 = 3;
const LAMPLIGHT: Vec3 = Vec3::new(1.0, 0.62, 0.22);

pub(super) fn draw(world: &World, crowd: u32, canvas: &mut Canvas) {
    for tile in world.tiles() {
        let origin = canvas.near(DVec3::Z * tile.near_z);
        if origin.z > TILE_LENGTH_M + 3.0 || -origin.z > canvas.list.atmosphere.fog_m {
            continue;
        }
        let scenery = air::scenery(tile.stage);
        // A stream for each part, so that a higher quality adds to the forest and moves nothing.
        let dice =
            |part| Pcg32::new(world.config().seed ^ u64::from(tile.number).wrapping_mul(0x9e37_79b9_7f4a_7c15), part);
        floor(origin, scenery, dice(0), canvas);
        trees(tile, origin, scenery, canvas);
        wall_trees(origin, scenery, crowd, dice(1), canvas);
        props(origin, scenery, dice(2), canvas);
        motes(origin, scenery, dice(3), canvas);
        if tile.number.is_multiple_of(LANTERN_EVERY_TILES) {
            lantern(origin, side(tile.number), canvas);
        }
    }
}

fn side(index: u32) -> f32 {
    if index.is_multiple_of(2) { -1.0 } else { 1.0 }
}

fn spot(origin: Vec3, index: u32, [from_m, to_m]: [f32; 2], dice: &mut Pcg32) -> Vec3 {
    let x_m = side(index) * dice.random_range(from_m..to_m);
    origin + vec3(x_m, bank_height_m(x_m), -dice.random_range(0.0..TILE_LENGTH_M))
}

/// Small things rise from the ground as they come near, instead of popping up.
fn grown(position: Vec3, range_m: f32) -> f32 {
    ((range_m + position.z) / 8.0).min(1.0)
}

fn floor(origin: Vec3, scenery: &Scenery, mut dice: Pcg32, canvas: &mut Canvas) {
    let grass = color(scenery.grass);
    let ground = pick(&[ModelId::GroundA, ModelId::GroundB, ModelId::GroundC], dice.random());
    let growth = grown(origin, canvas.quality.density().undergrowth_m);
    canvas.add(if growth > 0.0 { ground } else { ModelId::FarGround }, standing(origin, 0.0, Vec3::ONE, grass));
    if growth > 0.0 && origin.z < TILE_LENGTH_M {
        let mut models = [ModelId::UndergrowthA, ModelId::UndergrowthB];
        models.rotate_left(usize::from(dice.random::<bool>()));
        for model in models.into_iter().take(if canvas.quality == Quality::High { 2 } else { 1 }) {
            canvas.add(
                model,
                standing(origin - Vec3::Y * 0.1 * (1.0 - growth), 0.0, vec3(1.0, growth, 1.0), grass * 1.25),
            );
        }
    }
}

fn trees(tile: &Tile, origin: Vec3, scenery: &Scenery, canvas: &mut Canvas) {
    for tree in &tile.trees {
        let position = origin + vec3(tree.x_m, 0.0, -tree.along_m);
        // A tree out of view still throws its shadow into it.
        if canvas.quality != Quality::High && !canvas.can_see(position, TREE_RADIUS_M) {
            continue;
        }
        let model = pick(scenery.trees, tree.look);
        let leaves = if model == ModelId::Pine { scenery.needles } else { pick(&scenery.leaves, tree.look >> 8) };
        let shade = 0.85 + 0.3 * (tree.look >> 24) as f32 / 255.0;
        let girth = 0.7 + 0.25 * tree.height;
        let turn_deg = tree.turn_deg + pick(&[0.0, 90.0, 180.0, 270.0], tree.look >> 16);
        // Those that line the path stand against the sky, and so keep their outline however far off.
        let forest_between_m = -position.z * (1.0 - CLEARED_M / tree.x_m.abs().max(CLEARED_M));
        let model = if forest_between_m > canvas.quality.density().glimpse_m { model.glimpsed() } else { model };
        canvas.add(model, standing(position, turn_deg, vec3(girth, tree.height, girth), color(leaves) * shade));
        if -position.z < canvas.quality.density().undergrowth_m {
            canvas.contact_shadow(position, 1.7);
        }
    }
}

fn wall_trees(origin: Vec3, scenery: &Scenery, crowd: u32, mut dice: Pcg32, canvas: &mut Canvas) {
    let count = canvas.quality.density().wall_trees;
    for index in (0..crowd).flat_map(|_| 0..count) {
        let position = spot(origin, index, [15.5, 18.0 + index as f32 * 0.6], &mut dice) - Vec3::Y * 0.4;
        let turn_deg = dice.random_range(0.0..360.0);
        let size = dice.random_range(1.0..1.7);
        if canvas.can_see(position, TREE_RADIUS_M) {
            canvas.add(ModelId::FarPine, standing(position, turn_deg, Vec3::splat(size), color(scenery.needles) * 0.8));
        }
    }
}

fn props(origin: Vec3, scenery: &Scenery, mut dice: Pcg32, canvas: &mut Canvas) {
    let density = canvas.quality.density();
    for index in 0..density.props {
        let model = pick(scenery.props, dice.random());
        let position = spot(origin, index, [4.0, 6.5 + index as f32 * 0.4], &mut dice);
        let turn_deg = dice.random_range(-22.0..22.0);
        let size = dice.random_range(0.85..1.3);
        let growth = grown(position, density.undergrowth_m + 16.0);
        if growth > 0.0 && canvas.can_see(position, 2.0) {
            canvas.add(model, standing(position, turn_deg, Vec3::splat(size * growth), color(scenery.grass) * 1.1));
        }
    }
}

fn motes(origin: Vec3, scenery: &Scenery, mut dice: Pcg32, canvas: &mut Canvas) {
    for index in 0..canvas.quality.density().motes {
        let home = spot(origin, index, [2.8, 9.0], &mut dice) + Vec3::Y * dice.random_range(0.6..3.0);
        let phase: f64 = dice.random_range(0.0..100.0);
        let wave = |radians_per_s: f64| ((canvas.time_s + phase) * radians_per_s).sin() as f32;
        let position = home + vec3(wave(0.7), wave(1.1), wave(0.5)) * 0.4;
        let light = color(scenery.motes) * (0.7 + 0.3 * wave(2.0));
        if (-34.0..-1.5).contains(&position.z) {
            canvas.billboard(Shape::Soft, position, 0.075, light, 0.0);
        }
    }
}

fn lantern(origin: Vec3, side: f32, canvas: &mut Canvas) {
    let position = origin + vec3(side * 4.0, 0.0, -1.0);
    if !canvas.can_see(position, 2.0) {
        return;
    }
    canvas.add(ModelId::Lantern, standing(position, 90.0 + side * 90.0, Vec3::ONE, Vec3::ONE));
    let lamp = position + ModelId::Lantern.lamp().unwrap_or_default() * vec3(-side, 1.0, 1.0);
    canvas.billboard(Shape::Soft, lamp + Vec3::Z * 0.25, 0.7, LAMPLIGHT * 0.42, 0.0);
    canvas.decal(Shape::Soft, lamp, 2.2, LAMPLIGHT * 0.24, 0.0);
}
