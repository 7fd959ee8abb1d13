//! Runs egui for a frame, and turns what is drawn on a [`Canvas`] into triangles.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, Rect, TexturesDelta, Vec2};
use zr_platform::KeyboardLayout;
use zr_render::UiFrame;

use super::canvas::{Canvas, title_family};

/// Everything is laid out for a window of at least this many points, and scaled to the real one.
const DESIGN_POINTS: Vec2 = Vec2::new(960.0, 720.0);

pub struct Ui {
    pub keyboard: KeyboardLayout,
    context: egui::Context,
    /// The glyphs of frames that were laid out and never drawn.
    unsent: TexturesDelta,
}

impl Ui {
    pub fn new() -> Self {
        let mut fonts = FontDefinitions::empty();
        for (name, bytes, family) in
            [("text", zr_assets::TEXT_FONT, FontFamily::Proportional), ("title", zr_assets::TITLE_FONT, title_family())]
        {
            fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
            fonts.families.insert(family, vec![name.into()]);
        }
        let context = egui::Context::default();
        context.set_fonts(fonts);
        Self { keyboard: KeyboardLayout::default(), context, unsent: TexturesDelta::default() }
    }

    /// Starts afresh for a new graphics device. The next frame carries every glyph again.
    pub fn forget_textures(&mut self) {
        let keyboard = self.keyboard;
        *self = Self::new();
        self.keyboard = keyboard;
    }

    pub fn frame(&mut self, size_px: [f32; 2], mut draw: impl FnMut(&Canvas)) -> UiFrame {
        let size_px = Vec2::from(size_px);
        let pixels_per_point = (size_px / DESIGN_POINTS).min_elem().max(0.1);
        let screen = Rect::from_min_size(egui::Pos2::ZERO, size_px / pixels_per_point);
        let mut input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixels_per_point);
        let mut shade = egui::Mesh::default();
        let output = self.context.run_ui(input, |ui| {
            let canvas = Canvas {
                painter: ui.painter().clone(),
                shade: Default::default(),
                screen,
                pixels_per_point,
                keyboard: self.keyboard,
            };
            draw(&canvas);
            shade = canvas.shade.into_inner();
        });
        let mut textures = std::mem::take(&mut self.unsent);
        textures.append(output.textures_delta);
        UiFrame {
            shade,
            primitives: self.context.tessellate(output.shapes, pixels_per_point),
            textures,
            pixels_per_point,
        }
    }

    /// Takes back a frame that will not be drawn, so that the next one carries its new glyphs.
    pub fn put_back(&mut self, frame: UiFrame) {
        self.unsent = frame.textures;
    }
}

impl Drop for Ui {
    /// egui insists that no change to a texture is dropped unseen.
    fn drop(&mut self) {
        self.unsent.clear();
    }
}
