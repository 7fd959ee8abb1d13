//! Keeps what the last frame was drawn from, so that an unchanged frame need not be drawn again.

use egui::epaint::{Mesh, Primitive};

use crate::{DrawList, UiFrame};

pub(crate) struct CachedFrame {
    list: DrawList,
    meshes: Vec<Mesh>,
}

impl CachedFrame {
    pub(crate) fn new(list: &DrawList, ui: &UiFrame) -> Self {
        Self { list: list.clone(), meshes: meshes(ui).cloned().collect() }
    }

    pub(crate) fn matches(&self, list: &DrawList, ui: &UiFrame) -> bool {
        ui.textures.is_empty() && self.list == *list && meshes(ui).eq(&self.meshes)
    }
}

fn meshes(ui: &UiFrame) -> impl Iterator<Item = &Mesh> {
    let textured = ui.primitives.iter().filter_map(|clipped| match &clipped.primitive {
        Primitive::Mesh(mesh) => Some(mesh),
        _ => None,
    });
    textured.chain([&ui.shade])
}
