//! World -> draw list. Positions are given from the camera's place along the path, so that single
//! precision holds however long the run.

mod actors;
mod air;
mod arms;
mod clearing;
mod effects;
mod forest;
mod gun;
mod quality;

use glam::camera::rh::{proj::directx, view};
use glam::{DVec3, Mat4, Quat, Vec3};
use strum::VariantArray;
use zr_assets::ModelId;
use zr_gaze::WindowPx;
use zr_render::{Content, DrawList};
use zr_rules::{Camera, Event, Input, Record, World};
use zr_shaders::{Instance, Latch, Shape, Sprite};

pub use arms::element_color;
pub use quality::Quality;

const NEAR_M: f32 = 0.08;
const FAR_M: f32 = 160.0;
/// Contact shadows and stains lie just over the floor's highest bumps.
const DECAL_HEIGHT_M: f32 = 0.045;

pub fn content() -> Content {
    Content { models: ModelId::VARIANTS.iter().map(|id| id.build()).collect(), poses: zr_assets::poses() }
}

/// What a run's picture remembers beyond the world itself.
#[derive(Clone)]
pub struct Scene {
    effects: effects::Effects,
    air: air::Air,
    crowd: u32,
    pub hides_gun: bool,
}

impl Default for Scene {
    fn default() -> Self {
        Self::crowded(1)
    }
}

impl Scene {
    /// For benchmarks: `crowd` multiplies the trees that the rules know nothing of.
    pub fn crowded(crowd: u32) -> Self {
        Self { effects: Default::default(), air: Default::default(), crowd, hides_gun: false }
    }

    pub fn listen(&mut self, event: Event, world: &World) {
        self.effects.listen(event, world);
        self.air.listen(event);
    }

    /// Lists what will show at the game time `time_s` if no more input comes.
    pub fn foresee(&self, world: &World, time_s: f64, quality: Quality, list: &mut DrawList) {
        zr_profiling::zone!("scene: foresee");
        let mut world = world.clone();
        let mut scene = self.clone();
        let mut events = Vec::new();
        world.apply(Record { time_s, input: Input::Frame }, &mut |event| events.push(event));
        events.into_iter().for_each(|event| scene.listen(event, &world));
        scene.draw(&world, quality, list);
    }

    pub fn draw(&self, world: &World, quality: Quality, list: &mut DrawList) {
        zr_profiling::zone!("scene: draw list");
        let camera = world.screen().camera;
        let eye = camera.eye.as_vec3().with_z(0.0);
        let fov = 2.0 * (camera.window_px.y / 2.0 / camera.focal_px).atan();
        let projection = directx::perspective(fov, camera.window_px.x / camera.window_px.y, NEAR_M, FAR_M);
        list.clear();
        list.eye = eye;
        list.view_projection = projection * Mat4::from_rotation_translation(camera.rotation, eye).inverse();
        let turned = (camera.rotation * Vec3::NEG_Z).with_y(0.0).normalize_or(Vec3::NEG_Z);
        let (forward, origin) =
            if world.expedition().is_some() { (turned, eye.with_y(0.0)) } else { (Vec3::NEG_Z, Vec3::ZERO) };
        list.shadow_projection = shadow_projection(origin + forward * 20.0, camera.eye.z);

        let mut canvas = Canvas { list, camera, forward, origin, quality, time_s: world.screen().time_s };
        self.air.draw(world, &mut canvas);
        match world.expedition() {
            Some(expedition) => clearing::draw(expedition, world.config().seed, &mut canvas),
            None => forest::draw(world, self.crowd, &mut canvas),
        }
        actors::draw(world, &mut canvas);
        self.effects.draw(world, &mut canvas);
        match world.expedition() {
            _ if self.hides_gun => {}
            Some(expedition) => arms::draw(expedition, world, &mut canvas),
            None => gun::draw(world, &mut canvas),
        }
    }
}

/// The marker and the first-sight wireframe for gaze at `point`.
pub fn latch(world: &World, point: Option<WindowPx>, shows_marker: bool) -> Latch {
    let Some(point) = point else { return Latch::default() };
    let marker = world.corrected(point);
    Latch {
        marker_px: [marker.x, marker.y],
        marker_radius_px: if shows_marker { 0.03 * world.geometry().window_px[1] } else { 0.0 },
        tag: world.pointed_at(point).map_or(0, u32::from),
        wireframe: actors::strengths(world.config().feedback()).wireframe,
        ..Latch::default()
    }
}

/// The moon's view of the ground ahead. It moves in whole texels, or the shadows' edges would crawl.
fn shadow_projection(centre: Vec3, camera_z: f64) -> Mat4 {
    const HALF_WIDTH_M: f32 = 24.0;
    const TEXEL_M: f64 = 2.0 * HALF_WIDTH_M as f64 / 2048.0;
    let view = view::look_to_mat4(centre, -air::to_moonlight(), Vec3::Y);
    let travelled = view.as_dmat4().transform_vector3(centre.as_dvec3() + DVec3::Z * camera_z);
    let snap = -(travelled % TEXEL_M).as_vec3().with_z(0.0);
    directx::orthographic(-HALF_WIDTH_M, HALF_WIDTH_M, -HALF_WIDTH_M, HALF_WIDTH_M, -70.0, 50.0)
        * Mat4::from_translation(-snap)
        * view
}

/// The draw list, and what is needed to put things on it.
struct Canvas<'a> {
    list: &'a mut DrawList,
    camera: Camera,
    /// On the level: where the view points, and from where.
    forward: Vec3,
    origin: Vec3,
    quality: Quality,
    time_s: f64,
}

impl Canvas<'_> {
    fn near(&self, position: DVec3) -> Vec3 {
        (position - DVec3::Z * self.camera.eye.z).as_vec3()
    }

    fn since(&self, at_s: f64) -> f32 {
        (self.time_s - at_s) as f32
    }

    /// Whether something of this radius, standing at `position`, can show before the fog.
    fn can_see(&self, position: Vec3, radius_m: f32) -> bool {
        let spread = self.camera.window_px.x / 2.0 / self.camera.focal_px * 1.08;
        let offset = position - self.origin;
        // A view that is tilted takes in more to each side.
        let tilt = (self.camera.rotation * Vec3::NEG_Z).y.abs();
        let in_view = offset.dot(self.forward.cross(Vec3::Y)).abs() - 1.5 * radius_m
            < offset.dot(self.forward) * spread + 40.0 * (tilt - 0.2).max(0.0);
        in_view && offset.length() - radius_m < self.list.atmosphere.fog_m
    }

    fn add(&mut self, model: ModelId, instance: Instance) {
        self.list.add(model as usize, instance);
    }

    /// A sprite that faces the camera. `light` is added to the picture, and `cover` hides what is behind.
    fn billboard(&mut self, shape: Shape, position: Vec3, radius_m: f32, light: Vec3, cover: f32) {
        let [right, up] = [Vec3::X, Vec3::Y].map(|axis| self.camera.rotation * axis * radius_m);
        self.sprite(shape, position, [right, up], light, cover);
    }

    /// A sprite that lies on the ground.
    fn decal(&mut self, shape: Shape, position: Vec3, radius_m: f32, light: Vec3, cover: f32) {
        self.sprite(shape, position.with_y(DECAL_HEIGHT_M), [Vec3::X * radius_m, Vec3::Z * radius_m], light, cover);
    }

    fn contact_shadow(&mut self, position: Vec3, radius_m: f32) {
        self.decal(Shape::Soft, position, radius_m, Vec3::ZERO, 0.62);
    }

    fn sprite(&mut self, shape: Shape, position: Vec3, [right, up]: [Vec3; 2], light: Vec3, cover: f32) {
        let position = position.into();
        let right = right.into();
        let up = up.into();
        self.list.sprites.push(Sprite { position, shape: shape as u32, right, color: bytes(light, cover), up });
    }
}

fn standing(position: Vec3, turn_deg: f32, scale: Vec3, tint: Vec3) -> Instance {
    let rotation = Quat::from_rotation_y(turn_deg.to_radians()).to_array();
    Instance { position: position.into(), rotation, scale: scale.into(), tint: bytes(tint, 1.0), ..Instance::default() }
}

fn color(rgb: u32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(f32::from);
    Vec3::new(red, green, blue) / 255.0
}

fn bytes(color: Vec3, alpha: f32) -> [u8; 4] {
    color.extend(alpha).to_array().map(byte)
}

fn byte(share: f32) -> u8 {
    (share * 255.0).round() as u8
}

fn pick<T: Copy>(choices: &[T], bits: u32) -> T {
    choices[bits as usize % choices.len()]
}

#[cfg(test)]
mod tests;
