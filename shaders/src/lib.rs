//! The WGSL, and the layouts of the data that it reads. Colours are in display space throughout:
//! drawing into a plain target, not an sRGB one, saves a software rasteriser a fifth of its time.

mod source;

use bytemuck::{Pod, Zeroable};

pub use source::{Source, Sources};

/// Meshes are plain triangle lists: flat shading shares no vertices, and the wireframe needs none shared.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Vertex {
    pub position: [f32; 3],
    pub normal: [i8; 4],
    /// In the sky, alpha is how far the colour replaces the sky's own. An actor's face with an alpha of 0 is left out
    /// of an instance whose tint has an alpha of 0.
    pub color: [u8; 4],
    pub joint: u8,
    /// How much of the instance's tint the vertex takes.
    pub tint: u8,
    /// How far the vertex ignores the light.
    pub glow: u8,
    /// How much the wind moves the vertex.
    pub sway: u8,
}

/// Which pipeline draws a model.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// Posed, and able to take the wireframe and noticed materials.
    Actor,
    Scenery,
    /// Scenery that casts no shadow.
    Ground,
    /// The sky, whose vertices are directions.
    Sky,
}

/// A mesh, and the pipeline that draws it.
#[derive(Clone, Debug)]
pub struct Model {
    pub layer: Layer,
    pub vertices: Vec<Vertex>,
}

/// Baked animation: a row for each pose, and in it the three rows of each joint's matrix.
#[derive(Clone, Debug)]
pub struct Poses {
    pub joints: u32,
    pub texels: Vec<[f32; 4]>,
}

/// One placed copy of a [`Model`].
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Instance {
    pub position: [f32; 3],
    /// Lets the late latch single this instance out. 0 for none.
    pub tag: u32,
    /// A quaternion.
    pub rotation: [f32; 4],
    pub scale: [f32; 3],
    pub tint: [u8; 4],
    /// Two rows of [`Poses`], with fractions, and the share of the second.
    pub pose: [f32; 3],
    pub material: Material,
}

impl Default for Instance {
    fn default() -> Self {
        Self { rotation: [0.0, 0.0, 0.0, 1.0], scale: [1.0; 3], tint: [255; 4], ..Self::zeroed() }
    }
}

/// Strengths from 0 to 255. Only actors have them.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Material {
    pub wireframe: u8,
    pub noticed: u8,
    pub flash: u8,
    /// Lights the actor apart from the scenery, and thins the fog before it once it is in range.
    pub threat: u8,
}

/// The outline of a [`Sprite`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// Fades from the middle out.
    Soft,
    Ring,
    Diamond,
    Star,
}

/// A blended quad that spans `position ± right ± up`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Sprite {
    pub position: [f32; 3],
    /// A [`Shape`].
    pub shape: u32,
    pub right: [f32; 3],
    /// Premultiplied, so an alpha of 0 adds light.
    pub color: [u8; 4],
    pub up: [f32; 3],
}

/// A corner of a flat triangle that darkens or tints the scene behind menus.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct ShadeVertex {
    pub at_px: [f32; 2],
    /// Premultiplied.
    pub color: [u8; 4],
}

/// A corner of a triangle of text, or of a shape that lies among text.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct TextVertex {
    pub at_px: [f32; 2],
    /// The vertex's place in the font's texture, from 0 to 1.
    pub in_atlas: [f32; 2],
    /// Premultiplied.
    pub color: [u8; 4],
}

/// A corner of the window, over which a scene that was drawn elsewhere is stretched.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct StretchVertex {
    /// The vertex's place in the scene's texture, from 0 to 1.
    pub in_scene: [f32; 2],
    /// The vertex's w in clip space, which gives a turned scene its perspective.
    pub w: f32,
}

/// A scene's light, fog and wind. The fourth number of each array is padding.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Atmosphere {
    pub zenith: [f32; 4],
    pub fog: [f32; 4],
    /// The colour of the sunset on the horizon straight ahead.
    pub afterglow: [f32; 4],
    pub ambient: [f32; 4],
    pub moonlight: [f32; 4],
    /// A light that the viewer carries.
    pub lantern: [f32; 4],
    pub to_moon: [f32; 4],
    pub fog_m: f32,
    /// Threats nearer than this stand clear of the fog.
    pub clear_m: f32,
    pub wind: [f32; 2],
}

/// The late latch: what is read from the newest gaze sample just before submission.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Latch {
    pub marker_px: [f32; 2],
    /// 0 for no marker.
    pub marker_radius_px: f32,
    /// The instance with this tag shows the wireframe at least this strongly, from 0 to 1.
    pub tag: u32,
    pub wireframe: f32,
    /// 0 for no photodiode squares, 1 to draw them.
    pub squares: f32,
    /// 0 for black, 1 for white.
    pub square_levels: [f32; 2],
}

/// The uniforms that every shader reads.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub struct Globals {
    pub view_projection: [f32; 16],
    pub shadow_projection: [f32; 16],
    pub eye: [f32; 4],
    pub window_px: [f32; 4],
    pub atmosphere: Atmosphere,
    pub latch: Latch,
}
