//! Draws menus and text, as egui has laid them out.

use crate::Gpu;

/// One frame's output from egui.
#[derive(Default)]
pub struct UiFrame {
    /// Untextured triangles that lie under all of `primitives`. Large areas belong here: egui's own
    /// shader costs a software rasteriser several times as much for each pixel.
    pub shade: egui::Mesh,
    pub primitives: Vec<egui::ClippedPrimitive>,
    pub textures: egui::TexturesDelta,
    pub pixels_per_point: f32,
}

pub(crate) struct UiPainter(egui_wgpu::Renderer);

impl UiPainter {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self(egui_wgpu::Renderer::new(&gpu.device, format, options))
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, encoder: &mut wgpu::CommandEncoder, ui: &UiFrame, size_px: [u32; 2]) {
        for (&id, deltas) in &ui.textures.set {
            for delta in deltas {
                self.0.update_texture(&gpu.device, &gpu.queue, id, delta);
            }
        }
        self.0.update_buffers(&gpu.device, &gpu.queue, encoder, &ui.primitives, &screen(ui, size_px));
    }

    pub(crate) fn paint(&self, pass: &mut wgpu::RenderPass<'static>, ui: &UiFrame, size_px: [u32; 2]) {
        if !ui.primitives.is_empty() {
            self.0.render(pass, &ui.primitives, &screen(ui, size_px));
        }
    }

    /// Frees the textures that egui is done with. Call it after submission.
    pub(crate) fn release(&mut self, mut ui: UiFrame) {
        for id in &ui.textures.free {
            self.0.free_texture(id);
        }
        ui.textures.clear();
    }
}

fn screen(ui: &UiFrame, size_in_pixels: [u32; 2]) -> egui_wgpu::ScreenDescriptor {
    egui_wgpu::ScreenDescriptor { size_in_pixels, pixels_per_point: ui.pixels_per_point }
}
