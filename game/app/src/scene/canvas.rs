//! One frame's draw list with its camera, and the helpers that put models and sprites on it.
//!
//! Positions on the list have their z measured from the camera, so that single precision holds however long the run.

use glam::camera::rh::{proj::directx, view};
use glam::{DVec3, Mat4, Quat, Vec3};
use rand_pcg::Pcg32;
use zr_assets::{ModelId, TO_MOON};
use zr_render::DrawList;
use zr_rules::{Camera, Screen};
use zr_shaders::{Instance, Shape, Sprite};

use super::quality::Quality;

const NEAR_M: f32 = 0.08;
const FAR_M: f32 = 160.0;
/// Contact shadows and stains lie just over the floor's highest bumps.
const DECAL_HEIGHT_M: f32 = 0.045;
const CONTACT_SHADOW_OPACITY: f32 = 0.62;

/// The view, flattened onto the ground.
#[derive(Clone, Copy)]
pub(super) struct GroundView {
    pub origin: Vec3,
    /// A horizontal unit vector.
    pub forward: Vec3,
}

pub(super) struct Canvas<'a> {
    pub list: &'a mut DrawList,
    pub camera: Camera,
    pub quality: Quality,
    /// The game time that the frame shows.
    pub time_s: f64,
    view: GroundView,
}

impl<'a> Canvas<'a> {
    /// Empties `list`, and sets its camera and its shadow map's.
    pub fn begin(list: &'a mut DrawList, screen: &Screen, view: GroundView, quality: Quality) -> Self {
        let camera = screen.camera;
        let eye = camera.eye.as_vec3().with_z(0.0);
        let fov = 2.0 * (camera.window_px.y / 2.0 / camera.focal_px).atan();
        let projection = directx::perspective(fov, camera.window_px.x / camera.window_px.y, NEAR_M, FAR_M);
        list.clear();
        list.eye = eye;
        list.view_projection = projection * Mat4::from_rotation_translation(camera.rotation, eye).inverse();
        list.shadow_projection = shadow_projection(view.origin + view.forward * 20.0, camera.eye.z);
        Self { list, camera, quality, time_s: screen.time_s, view }
    }

    /// Converts a position in the world to one on the list.
    pub fn local(&self, position: DVec3) -> Vec3 {
        (position - DVec3::Z * self.camera.eye.z).as_vec3()
    }

    /// The seconds from the game time `at_s` to this frame.
    pub fn since(&self, at_s: f64) -> f32 {
        (self.time_s - at_s) as f32
    }

    /// From the ground under the camera.
    pub fn distance_m(&self, position: Vec3) -> f32 {
        (position - self.view.origin).length()
    }

    /// Whether something of this radius, standing at `position`, is in the view and nearer than the fog.
    pub fn can_see(&self, position: Vec3, radius_m: f32) -> bool {
        let GroundView { origin, forward } = self.view;
        let spread = self.camera.window_px.x / 2.0 / self.camera.focal_px * 1.08;
        let offset = position - origin;
        // A view that is tilted takes in more to each side.
        let tilt = (self.camera.rotation * Vec3::NEG_Z).y.abs();
        let half_width_m = offset.dot(forward) * spread + 40.0 * (tilt - 0.2).max(0.0);
        let is_in_view = offset.dot(forward.cross(Vec3::Y)).abs() - 1.5 * radius_m < half_width_m;
        is_in_view && offset.length() - radius_m < self.list.atmosphere.fog_m
    }

    pub fn add(&mut self, model: ModelId, instance: Instance) {
        self.list.add(model as usize, instance);
    }

    /// A sprite that faces the camera.
    pub fn billboard(&mut self, shape: Shape, position: Vec3, radius_m: f32, light: Vec3, opacity: f32) {
        let axes = [Vec3::X, Vec3::Y].map(|axis| self.camera.rotation * axis * radius_m);
        self.sprite(shape, position, axes, light, opacity);
    }

    /// A sprite that lies on the ground.
    pub fn decal(&mut self, shape: Shape, position: Vec3, radius_m: f32, light: Vec3, opacity: f32) {
        self.list.sprites.push(decal(shape, position, radius_m, light, opacity));
    }

    /// A soft decal that answers no input, and so is drawn with the scenery.
    pub fn scenery_decal(&mut self, position: Vec3, radius_m: f32, light: Vec3, opacity: f32) {
        self.list.scenery_sprites.push(decal(Shape::Soft, position, radius_m, light, opacity));
    }

    pub fn contact_shadow(&mut self, position: Vec3, radius_m: f32) {
        self.decal(Shape::Soft, position, radius_m, Vec3::ZERO, CONTACT_SHADOW_OPACITY);
    }

    /// The contact shadow of a piece of scenery.
    pub fn scenery_shadow(&mut self, position: Vec3, radius_m: f32) {
        self.scenery_decal(position, radius_m, Vec3::ZERO, CONTACT_SHADOW_OPACITY);
    }

    /// A quad with these half-axes, to the right and up. It hides what is behind by `opacity`, and then adds `light`.
    pub fn sprite(&mut self, shape: Shape, position: Vec3, axes: [Vec3; 2], light: Vec3, opacity: f32) {
        self.list.sprites.push(sprite(shape, position, axes, light, opacity));
    }
}

fn decal(shape: Shape, position: Vec3, radius_m: f32, light: Vec3, opacity: f32) -> Sprite {
    sprite(shape, position.with_y(DECAL_HEIGHT_M), [Vec3::X * radius_m, Vec3::Z * radius_m], light, opacity)
}

fn sprite(shape: Shape, position: Vec3, [right, up]: [Vec3; 2], light: Vec3, opacity: f32) -> Sprite {
    Sprite {
        position: position.into(),
        shape: shape as u32,
        right: right.into(),
        color: rgba8(light, opacity),
        up: up.into(),
    }
}

/// The direction of the light. It is higher than the moon that is drawn, whose shadows would cover everything.
pub(super) fn to_moonlight() -> Vec3 {
    (TO_MOON + Vec3::new(0.3, 0.45, 0.0)).normalize()
}

/// The shadow map's view of the ground around `centre`. It moves in whole texels, or the shadows' edges would shimmer.
fn shadow_projection(centre: Vec3, camera_z: f64) -> Mat4 {
    const HALF_WIDTH_M: f32 = 24.0;
    const TEXEL_M: f64 = 2.0 * HALF_WIDTH_M as f64 / 2048.0;
    let view = view::look_to_mat4(centre, -to_moonlight(), Vec3::Y);
    let travelled = view.as_dmat4().transform_vector3(centre.as_dvec3() + DVec3::Z * camera_z);
    let snap = -(travelled % TEXEL_M).as_vec3().with_z(0.0);
    directx::orthographic(-HALF_WIDTH_M, HALF_WIDTH_M, -HALF_WIDTH_M, HALF_WIDTH_M, -70.0, 50.0)
        * Mat4::from_translation(-snap)
        * view
}

/// An instance that is rotated only about the vertical.
pub(super) fn upright(position: Vec3, yaw_deg: f32, scale: Vec3, tint: Vec3) -> Instance {
    let rotation = Quat::from_rotation_y(yaw_deg.to_radians()).to_array();
    Instance { position: position.into(), rotation, scale: scale.into(), tint: rgba8(tint, 1.0), ..Instance::default() }
}

/// Converts 0xRRGGBB to channels from 0 to 1.
pub(super) fn color(rgb: u32) -> Vec3 {
    let [_, red, green, blue] = rgb.to_be_bytes().map(f32::from);
    Vec3::new(red, green, blue) / 255.0
}

pub(super) fn rgba8(color: Vec3, alpha: f32) -> [u8; 4] {
    color.extend(alpha).to_array().map(unorm8)
}

/// Converts 0 to 1 into 0 to 255, and clamps what lies outside.
pub(super) fn unorm8(value: f32) -> u8 {
    (value * 255.0).round() as u8
}

/// A generator that gives the same numbers in every frame for one tile or cell of one run.
pub(super) fn decoration_rng(seed: u64, place: u64, stream: u64) -> Pcg32 {
    Pcg32::new(seed ^ place.wrapping_mul(0x9e37_79b9_7f4a_7c15), stream)
}

/// The choice that some random bits select.
pub(super) fn pick<T: Copy>(choices: &[T], bits: u32) -> T {
    choices[bits as usize % choices.len()]
}
