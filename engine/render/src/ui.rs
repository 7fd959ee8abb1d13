//! Draws menus and text, as egui has laid them out.
//!
//! egui's own shader has several ways to filter, and a software rasteriser runs them all for each pixel. So text and
//! plain shapes go through a shader of ours, and egui paints only a frame that holds something else, such as an image.

use std::ops::Range;

use egui::epaint::{ClippedPrimitive, Mesh, Primitive};
use zr_shaders::{ShadeVertex, TextVertex};

use crate::Gpu;
use crate::pipelines::{OverlayPipelines, picture_layout};
use crate::targets::Sampled;
use crate::vertex_buffer::VertexBuffer;

/// The texture that holds the glyphs, and a white texel for plain shapes.
const FONT_ATLAS: egui::TextureId = egui::TextureId::Managed(0);

/// One frame's output from egui.
#[derive(Default)]
pub struct UiFrame {
    /// Untextured triangles that lie under all of `primitives`. Large areas belong here: a texture
    /// costs a software rasteriser several times as much for each pixel.
    pub shade: egui::Mesh,
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}

impl UiFrame {
    /// Whether only egui can paint it, which it does in a pass with no depth buffer.
    pub(crate) fn needs_egui(&self) -> bool {
        self.primitives.iter().any(|clipped| text_mesh(clipped).is_none())
    }
}

pub(crate) struct UiPainter {
    egui: egui_wgpu::Renderer,
    font_atlas: Option<Sampled>,
    shade: VertexBuffer<ShadeVertex>,
    text: VertexBuffer<TextVertex>,
}

impl UiPainter {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        let egui = egui_wgpu::Renderer::new(&gpu.device, format, options);
        Self { egui, font_atlas: None, shade: VertexBuffer::new(gpu), text: VertexBuffer::new(gpu) }
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, ui: &UiFrame, size_px: [u32; 2]) {
        for (&id, deltas) in &ui.textures.set {
            for delta in deltas {
                self.egui.update_texture(&gpu.device, &gpu.queue, id, delta);
            }
            if id == FONT_ATLAS {
                let atlas = self.egui.texture(&id).and_then(|atlas| atlas.texture.as_ref());
                self.font_atlas = atlas.map(|atlas| Sampled::new(gpu, atlas, &picture_layout(gpu), None));
            }
        }
        let at_px = |corner: egui::epaint::Vertex| (corner.pos * ui.pixels_per_point).into();
        self.shade.set(gpu, corners(&ui.shade).map(|it| ShadeVertex { at_px: at_px(it), color: it.color.to_array() }));
        if ui.needs_egui() {
            self.egui.update_buffers(&gpu.device, &gpu.queue, encoder, &ui.primitives, &screen(ui, size_px));
        } else {
            let text = ui.primitives.iter().filter_map(text_mesh).flat_map(corners);
            let vertex = |it| TextVertex { at_px: at_px(it), in_atlas: it.uv.into(), color: it.color.to_array() };
            self.text.set(gpu, text.map(vertex));
        }
    }

    /// It may leave other bind groups set than it found.
    pub(crate) fn paint(
        &self,
        pass: &mut wgpu::RenderPass<'static>,
        pipelines: &OverlayPipelines,
        ui: &UiFrame,
        size_px: [u32; 2],
    ) {
        if self.shade.count() > 0 {
            pass.set_pipeline(&pipelines.shade);
            pass.set_vertex_buffer(0, self.shade.slice());
            pass.draw(0..self.shade.count(), 0..1);
        }
        if ui.needs_egui() {
            return self.egui.render(pass, &ui.primitives, &screen(ui, size_px));
        }
        let Some(atlas) = self.font_atlas.as_ref().filter(|_| self.text.count() > 0) else { return };
        pass.set_pipeline(&pipelines.text);
        pass.set_bind_group(1, &atlas.binding, &[]);
        pass.set_vertex_buffer(0, self.text.slice());
        let mut vertices = 0..0;
        for clipped in &ui.primitives {
            vertices = vertices.end..vertices.end + text_mesh(clipped).map_or(0, |mesh| mesh.indices.len() as u32);
            let [columns, rows] = scissor_px(clipped.clip_rect * ui.pixels_per_point, size_px);
            if !columns.is_empty() && !rows.is_empty() {
                pass.set_scissor_rect(columns.start, rows.start, columns.len() as u32, rows.len() as u32);
                pass.draw(vertices.clone(), 0..1);
            }
        }
        pass.set_scissor_rect(0, 0, size_px[0], size_px[1]);
    }

    /// Frees the textures that egui is done with. Call it after submission.
    pub(crate) fn release(&mut self, mut ui: UiFrame) {
        for id in &ui.textures.free {
            self.egui.free_texture(id);
            self.font_atlas.take_if(|_| *id == FONT_ATLAS);
        }
        ui.textures.clear();
    }
}

/// A little of everything that is painted, with a font atlas of its own that the first real one replaces.
pub(crate) fn sample_frame() -> UiFrame {
    let clip_rect = egui::Rect::ZERO.expand(4.0);
    let mut ui = UiFrame { pixels_per_point: 1.0, ..UiFrame::default() };
    ui.shade.add_colored_rect(clip_rect, egui::Color32::BLACK);
    ui.primitives.push(ClippedPrimitive { clip_rect, primitive: Primitive::Mesh(ui.shade.clone()) });
    let atlas = egui::ColorImage::filled([2, 2], egui::Color32::WHITE);
    ui.textures.push(FONT_ATLAS, egui::epaint::ImageDelta::full(atlas, egui::TextureOptions::LINEAR));
    ui
}

fn text_mesh(clipped: &ClippedPrimitive) -> Option<&Mesh> {
    match &clipped.primitive {
        Primitive::Mesh(mesh) if mesh.texture_id == FONT_ATLAS => Some(mesh),
        _ => None,
    }
}

fn corners(mesh: &Mesh) -> impl Iterator<Item = egui::epaint::Vertex> {
    mesh.indices.iter().map(|&index| mesh.vertices[index as usize])
}

/// The columns and rows of the window that lie in `clip_px`.
fn scissor_px(clip_px: egui::Rect, size_px: [u32; 2]) -> [Range<u32>; 2] {
    [0, 1].map(|axis| {
        let in_window = |px: f32| (px.round() as u32).min(size_px[axis]);
        in_window(clip_px.min[axis])..in_window(clip_px.max[axis])
    })
}

fn screen(ui: &UiFrame, size_in_pixels: [u32; 2]) -> egui_wgpu::ScreenDescriptor {
    egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: ui.pixels_per_point }
}
