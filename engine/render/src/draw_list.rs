//! What an application hands to the renderer.

use glam::{DVec3, Mat4, Vec3};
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

/// Where and when a view is, if the player steers it.
///
/// Input makes such a view differ a little from its prediction. Scenery that was drawn ahead for the same time and
/// nearly the same place is kept all the same, and turned if need be. So it must not answer input within a frame, and
/// it should be culled for a view that is 8% wider and higher.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SteeredView {
    /// The moment that the list shows, on any one clock.
    pub time_s: f64,
    /// In the world. Unlike [`DrawList::eye`], its origin never moves.
    pub eye_m: DVec3,
}

/// One frame's scene. Reuse it with [`clear`](Self::clear) to avoid allocating each frame.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct DrawList {
    pub view_projection: Mat4,
    pub shadow_projection: Mat4,
    pub eye: Vec3,
    pub steered: Option<SteeredView>,
    pub atmosphere: Atmosphere,
    /// Sprites that lie on the scenery, such as a tree's shadow. They are drawn with it, and so under all actors.
    pub scenery_sprites: Vec<Sprite>,
    /// Blended in this order, after all models.
    pub sprites: Vec<Sprite>,
    pub(crate) instances: Vec<Vec<Instance>>,
}

impl DrawList {
    pub fn clear(&mut self) {
        self.steered = None;
        self.scenery_sprites.clear();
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
