//! Draws the track's tiles, with the trees that the rules place and the decoration that they do not.
//!
//! A tile's number seeds its decoration, so none needs to be stored.

use glam::{DVec3, Vec3, vec3};
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_assets::{FORK_SLOPE, ModelId, Scenery, TILE_LENGTH_M, bank_height_m};
use zr_rules::{Tile, World};
use zr_shaders::Shape;

use super::atmosphere;
use super::canvas::{Canvas, color, decoration_rng, pick, upright};
use super::quality::Quality;

const TREE_RADIUS_M: f32 = 3.5;
/// From the middle of the path to the first trunks.
const CLEARED_M: f32 = 4.5;
const BRANCH_CLEARED_M: f32 = 3.2;
const LANTERN_EVERY_TILES: u32 = 3;
const LAMPLIGHT: Vec3 = Vec3::new(1.0, 0.62, 0.22);

/// What a mode decides about the forest.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    /// `None` gives each tile the scenery of its stage.
    pub scenery: Option<&'static Scenery>,
    /// A factor on how far from the path the trees, the props and the undergrowth stand.
    pub spread: f32,
    /// Where the path forks, on the list. Nothing stands on its branches.
    pub fork_z: Option<f32>,
}

impl Layout {
    pub const PLAIN: Self = Self { scenery: None, spread: 1.0, fork_z: None };

    /// `None` for a position on a branch.
    fn placed(&self, position: Vec3) -> Option<Vec3> {
        let position = position * vec3(self.spread, 1.0, 1.0);
        let ahead_m = self.fork_z.map_or(-1.0, |fork_z| fork_z - position.z);
        (ahead_m < 0.0 || (position.x.abs() - FORK_SLOPE * ahead_m).abs() > BRANCH_CLEARED_M).then_some(position)
    }
}

pub(super) fn draw(world: &World, layout: Layout, crowd: u32, canvas: &mut Canvas) {
    for tile in world.tiles() {
        let origin = canvas.local(DVec3::Z * tile.near_z);
        if origin.z > TILE_LENGTH_M + 3.0 || -origin.z > canvas.list.atmosphere.fog_m {
            continue;
        }
        let scenery = layout.scenery.unwrap_or(atmosphere::scenery(tile.stage));
        // Each part has a random stream of its own, so that a higher quality adds to the forest and moves nothing.
        let rng = |stream| decoration_rng(world.config().seed, tile.number.into(), stream);
        floor(origin, scenery, layout, rng(0), canvas);
        trees(tile, origin, scenery, layout, canvas);
        wall_trees(origin, scenery, crowd, rng(1), canvas);
        props(origin, scenery, layout, rng(2), canvas);
        motes(origin, scenery, rng(3), canvas);
        if tile.number.is_multiple_of(LANTERN_EVERY_TILES) {
            lantern(origin, side(tile.number), layout, canvas);
        }
    }
}

/// -1 for the left of the path and 1 for the right, by turns.
fn side(index: u32) -> f32 {
    if index.is_multiple_of(2) { -1.0 } else { 1.0 }
}

/// A point on the tile's ground, within a range of distances from the middle of the path.
fn random_position(origin: Vec3, index: u32, [from_m, to_m]: [f32; 2], rng: &mut Pcg32) -> Vec3 {
    let x_m = side(index) * rng.random_range(from_m..to_m);
    origin + vec3(x_m, bank_height_m(x_m), -rng.random_range(0.0..TILE_LENGTH_M))
}

/// A scale of up to 1 that makes small things grow as they come into range, so that they do not pop in.
fn growth_at(position: Vec3, range_m: f32) -> f32 {
    ((range_m + position.z) / 8.0).min(1.0)
}

fn floor(origin: Vec3, scenery: &Scenery, layout: Layout, mut rng: Pcg32, canvas: &mut Canvas) {
    let grass = color(scenery.grass);
    let ground = pick(&[ModelId::GroundA, ModelId::GroundB, ModelId::GroundC], rng.random());
    let growth = growth_at(origin, canvas.quality.density().undergrowth_m);
    canvas.add(if growth > 0.0 { ground } else { ModelId::FarGround }, upright(origin, 0.0, Vec3::ONE, grass));
    if growth > 0.0 && origin.z < TILE_LENGTH_M {
        let mut models = [ModelId::UndergrowthA, ModelId::UndergrowthB];
        models.rotate_left(usize::from(rng.random::<bool>()));
        let layers = if canvas.quality == Quality::High { 2 } else { 1 };
        let position = origin - Vec3::Y * 0.1 * (1.0 - growth);
        for model in models.into_iter().take(layers) {
            canvas.add(model, upright(position, 0.0, vec3(layout.spread * layout.spread, growth, 1.0), grass * 1.25));
        }
    }
}

fn trees(tile: &Tile, origin: Vec3, scenery: &Scenery, layout: Layout, canvas: &mut Canvas) {
    for tree in &tile.trees {
        let Some(position) = layout.placed(origin + vec3(tree.x_m, 0.0, -tree.along_m)) else { continue };
        // High quality has shadows, and a tree outside the view can cast one into it.
        if canvas.quality != Quality::High && !canvas.can_see(position, TREE_RADIUS_M) {
            continue;
        }
        let model = pick(scenery.trees, tree.look);
        let leaves = if model == ModelId::Pine { scenery.needles } else { pick(&scenery.leaves, tree.look >> 8) };
        let shade = 0.85 + 0.3 * (tree.look >> 24) as f32 / 255.0;
        let girth = 0.7 + 0.25 * tree.height;
        let yaw_deg = tree.turn_deg + pick(&[0.0, 90.0, 180.0, 270.0], tree.look >> 16);
        // Trees that line the path have no forest before them, so they keep full detail at any distance.
        let forest_between_m = -position.z * (1.0 - CLEARED_M / tree.x_m.abs().max(CLEARED_M));
        let model = if forest_between_m > canvas.quality.density().full_detail_m { model.low_detail() } else { model };
        canvas.add(model, upright(position, yaw_deg, vec3(girth, tree.height, girth), color(leaves) * shade));
        if -position.z < canvas.quality.density().undergrowth_m {
            canvas.scenery_shadow(position, 1.7);
        }
    }
}

fn wall_trees(origin: Vec3, scenery: &Scenery, crowd: u32, mut rng: Pcg32, canvas: &mut Canvas) {
    let count = canvas.quality.density().wall_trees;
    for index in (0..crowd).flat_map(|_| 0..count) {
        let position = random_position(origin, index, [15.5, 18.0 + index as f32 * 0.6], &mut rng) - Vec3::Y * 0.4;
        let yaw_deg = rng.random_range(0.0..360.0);
        let size = rng.random_range(1.0..1.7);
        if canvas.can_see(position, TREE_RADIUS_M) {
            canvas.add(ModelId::FarPine, upright(position, yaw_deg, Vec3::splat(size), color(scenery.needles) * 0.8));
        }
    }
}

fn props(origin: Vec3, scenery: &Scenery, layout: Layout, mut rng: Pcg32, canvas: &mut Canvas) {
    let density = canvas.quality.density();
    for index in 0..density.props {
        let model = pick(scenery.props, rng.random());
        let position = random_position(origin, index, [4.0, 6.5 + index as f32 * 0.4], &mut rng);
        let yaw_deg = rng.random_range(-22.0..22.0);
        let size = rng.random_range(0.85..1.3);
        let Some(position) = layout.placed(position) else { continue };
        let growth = growth_at(position, density.undergrowth_m + 16.0);
        if growth > 0.0 && canvas.can_see(position, 2.0) {
            canvas.add(model, upright(position, yaw_deg, Vec3::splat(size * growth), color(scenery.grass) * 1.1));
        }
    }
}

fn motes(origin: Vec3, scenery: &Scenery, mut rng: Pcg32, canvas: &mut Canvas) {
    for index in 0..canvas.quality.density().motes {
        let anchor = random_position(origin, index, [2.8, 9.0], &mut rng) + Vec3::Y * rng.random_range(0.6..3.0);
        let phase: f64 = rng.random_range(0.0..100.0);
        let wave = |radians_per_s: f64| ((canvas.time_s + phase) * radians_per_s).sin() as f32;
        let position = anchor + vec3(wave(0.7), wave(1.1), wave(0.5)) * 0.4;
        let light = color(scenery.motes) * (0.7 + 0.3 * wave(2.0));
        if (-34.0..-1.5).contains(&position.z) {
            canvas.billboard(Shape::Soft, position, 0.075, light, 0.0);
        }
    }
}

fn lantern(origin: Vec3, side: f32, layout: Layout, canvas: &mut Canvas) {
    let Some(position) = layout.placed(origin + vec3(side * 4.0, 0.0, -1.0)) else { return };
    if !canvas.can_see(position, 2.0) {
        return;
    }
    canvas.add(ModelId::Lantern, upright(position, 90.0 + side * 90.0, Vec3::ONE, Vec3::ONE));
    let lamp = position + ModelId::Lantern.lamp().unwrap_or_default() * vec3(-side, 1.0, 1.0);
    canvas.billboard(Shape::Soft, lamp + Vec3::Z * 0.25, 0.7, LAMPLIGHT * 0.42, 0.0);
    canvas.scenery_decal(lamp, 2.2, LAMPLIGHT * 0.24, 0.0);
}
