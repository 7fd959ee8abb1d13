//! Remembers a picture, so that a menu that shows nothing new costs the GPU nothing.

use egui::epaint::{Mesh, Primitive};

use crate::{DrawList, UiFrame};

pub(crate) struct Still {
    list: DrawList,
    meshes: Vec<Mesh>,
}

impl Still {
    pub(crate) fn of(list: &DrawList, ui: &UiFrame) -> Self {
        Self { list: list.clone(), meshes: meshes(ui).cloned().collect() }
    }

    pub(crate) fn shows(&self, list: &DrawList, ui: &UiFrame) -> bool {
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
