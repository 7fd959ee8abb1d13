//! What an application hands to the renderer.

use glam::{Mat4, Vec3};
use zr_shaders::{Atmosphere, Instance, Model, Poses, Sprite};

/// The models and animations, which are uploaded once.
/// Models are drawn in this order, so those that hide the most should come first.
#[derive(Clone, Debug)]
pub struct Content {
    pub models: Vec<Model>,
    pub poses: Poses,
}

/// The quality settings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detail {
    pub antialiasing: bool,
    pub shadows: bool,
    /// The scene's resolution over the window's. Text and the gaze marker are not scaled.
    pub render_scale: f32,
}

/// One frame's scene. Reuse it with [`clear`](Self::clear) to avoid allocating each frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DrawList {
    pub view_projection: Mat4,
    pub shadow_projection: Mat4,
    pub eye: Vec3,
    pub atmosphere: Atmosphere,
    /// Blended in this order, after all models.
    pub sprites: Vec<Sprite>,
    pub(crate) instances: Vec<Vec<Instance>>,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.sprites.clear();
        for instances in &mut self.instances {
            instances.clear();
        }
    }

    /// `model` is an index into [`Content::models`]. Add near instances first: hidden pixels are then skipped.
    pub fn add(&mut self, model: usize, instance: Instance) {
        if self.instances.len() <= model {
            self.instances.resize_with(model + 1, Vec::new);
        }
        self.instances[model].push(instance);
    }

    pub fn instances(&self, model: usize) -> &[Instance] {
        self.instances.get(model).map_or(&[], Vec::as_slice)
    }
}
