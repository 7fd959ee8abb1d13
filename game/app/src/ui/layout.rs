//! Runs egui for a frame, and turns what is drawn on a [`Canvas`] into triangles.

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, Rect, TexturesDelta, Vec2};
use zr_lab::study::Phrases;
use zr_platform::KeyboardLayout;
use zr_render::UiFrame;

use super::canvas::{Canvas, title_family};

/// Everything is laid out for a window of at least this many points, and scaled to the real one.
pub const DESIGN_POINTS: Vec2 = Vec2::new(960.0, 720.0);

/// A study's words for the game's phrases, and its font for the letters that the game's fonts lack.
#[derive(Clone, Default)]
pub struct Language {
    phrases: Arc<Phrases>,
    font: Option<Arc<FontData>>,
}

impl Language {
    pub fn new(phrases: Phrases, font: Option<&[u8]>) -> Self {
        Self { phrases: Arc::new(phrases), font: font.map(|bytes| Arc::new(FontData::from_owned(bytes.to_vec()))) }
    }

    fn fonts(&self) -> FontDefinitions {
        let built_in = |bytes| Arc::new(FontData::from_static(bytes));
        let mut fonts = FontDefinitions::empty();
        fonts.font_data.insert("text".into(), built_in(zr_assets::TEXT_FONT));
        fonts.font_data.insert("title".into(), built_in(zr_assets::TITLE_FONT));
        fonts.font_data.insert("fallback".into(), built_in(zr_assets::FALLBACK_FONT));
        fonts.font_data.extend(self.font.clone().map(|font| ("study".into(), font)));
        // Each letter is taken from the first font that has it.
        let text = ["text", "study", "fallback"];
        let title = ["title", "study", "fallback", "text"];
        for (family, names) in [(FontFamily::Proportional, &text[..]), (title_family(), &title)] {
            let present = names.iter().filter(|&&name| fonts.font_data.contains_key(name));
            fonts.families.insert(family, present.map(|&name| name.into()).collect());
        }
        fonts
    }
}

pub struct Ui {
    pub keyboard: KeyboardLayout,
    language: Language,
    context: egui::Context,
    /// The glyphs of frames that were laid out and never drawn.
    unsent: TexturesDelta,
    /// The texts of the last frame.
    #[cfg(test)]
    pub texts: Vec<String>,
}

impl Ui {
    pub fn new() -> Self {
        Self::in_language(Language::default())
    }

    pub fn in_language(language: Language) -> Self {
        let context = egui::Context::default();
        context.set_fonts(language.fonts());
        Self {
            keyboard: KeyboardLayout::default(),
            language,
            context,
            unsent: TexturesDelta::default(),
            #[cfg(test)]
            texts: Vec::new(),
        }
    }

    /// Starts afresh for a new graphics device. The next frame carries every glyph again.
    pub fn forget_textures(&mut self) {
        let keyboard = self.keyboard;
        *self = Self::in_language(self.language.clone());
        self.keyboard = keyboard;
    }

    pub fn frame(&mut self, size_px: [f32; 2], draw: impl FnMut(&Canvas)) -> UiFrame {
        self.frame_of(DESIGN_POINTS, size_px, draw)
    }

    /// The same for a window of at least `points`. Fewer points make all that is drawn larger.
    pub fn frame_of(&mut self, points: Vec2, size_px: [f32; 2], mut draw: impl FnMut(&Canvas)) -> UiFrame {
        let size_px = Vec2::from(size_px);
        let pixels_per_point = (size_px / points).min_elem().max(0.1);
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
                phrases: self.language.phrases.clone(),
                page_height: Default::default(),
            };
            draw(&canvas);
            shade = canvas.shade.into_inner();
        });
        #[cfg(test)]
        {
            let texts = output.shapes.iter().filter_map(|clipped| match &clipped.shape {
                egui::Shape::Text(text) => Some(text.galley.text().to_owned()),
                _ => None,
            });
            self.texts = texts.collect();
        }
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
