//! Two-dimensional drawing in window pixels, for an application that has no 3D scene.

use std::f32::consts::TAU;

use glam::Vec3;
use glam::camera::rh::proj::directx;
use zr_gaze::WindowPx;
use zr_render::{Content, DrawList};
use zr_shaders::{Atmosphere, Instance, Layer, Model, Poses, Shape, Sprite, Vertex};

const DISC_SIDES: u16 = 24;
/// The renderer fogs things by their distance from the eye. No window is anywhere near this large.
const NO_FOG_PX: f32 = 1e9;

/// The one model that [`disc`] needs, and one pose that leaves it as it is.
pub fn content() -> Content {
    let vertex = |position: [f32; 3]| Vertex {
        position,
        normal: [0, 0, i8::MAX, 0],
        color: [u8::MAX; 4],
        tint: u8::MAX,
        glow: u8::MAX,
        ..Vertex::default()
    };
    let rim = |side: u16| {
        let (sin, cos) = (TAU * f32::from(side) / f32::from(DISC_SIDES)).sin_cos();
        [cos, sin, 0.0]
    };
    // Y runs down the window, so this order is anticlockwise there.
    let triangles = (0..DISC_SIDES).flat_map(|side| [[0.0; 3], rim(side + 1), rim(side)]);
    let identity = vec![[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];
    Content {
        models: vec![Model { layer: Layer::Actor, vertices: triangles.map(vertex).collect() }],
        poses: Poses { joints: 1, texels: identity },
    }
}

/// Empties `list`, and makes its coordinates the pixels of a window of this size.
pub fn begin(list: &mut DrawList, window_px: [f32; 2], background: [u8; 3]) {
    let [red, green, blue] = background.map(|part| f32::from(part) / 255.0);
    list.clear();
    list.view_projection = directx::orthographic(0.0, window_px[0], window_px[1], 0.0, -1.0, 1.0);
    list.eye = Vec3::Z;
    list.atmosphere =
        Atmosphere { fog: [red, green, blue, 1.0], fog_m: NO_FOG_PX, clear_m: 1.0, ..Atmosphere::default() };
}

/// A [`Latch`](zr_shaders::Latch) with the same `tag` lights the disc with a wireframe. The tag 0 means none.
pub fn disc(list: &mut DrawList, centre: WindowPx, radius_px: f32, [red, green, blue]: [u8; 3], tag: u32) {
    let instance = Instance {
        position: [centre.x, centre.y, 0.0],
        scale: [radius_px, radius_px, 1.0],
        tint: [red, green, blue, u8::MAX],
        tag,
        ..Instance::default()
    };
    list.add(0, instance);
}

/// A shape that adds `light` to the picture, over the discs.
pub fn glow(list: &mut DrawList, shape: Shape, centre: WindowPx, radius_px: f32, [red, green, blue]: [u8; 3]) {
    list.sprites.push(Sprite {
        position: [centre.x, centre.y, 0.5],
        shape: shape as u32,
        right: [radius_px, 0.0, 0.0],
        up: [0.0, -radius_px, 0.0],
        color: [red, green, blue, 0],
    });
}
