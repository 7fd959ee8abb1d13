//! Text, menus and the head-up display. egui lays out the text and makes the triangles; the menus keep
//! their own selection, which only a key, a button or a click moves, and gaze never does.

mod expedition;
mod experimenter;
mod hud;
mod menu;
mod menus;
mod notices;
mod overlay;
mod pages;
mod pen;
mod targets;
mod text_entry;
mod timeline;

use std::sync::Arc;

use egui::{FontData, FontDefinitions, FontFamily, Rect, vec2};
use zr_render::UiFrame;

pub use experimenter::ExperimenterPage;
pub use hud::Hud;
pub use menu::{MenuInput, Nav};
pub use menus::{Facts, Menus, Page, Request};
pub use notices::{Notices, draw_hold};
pub use overlay::Readings;
pub use pages::{SCORED_MODES, StudyFacts, TrackerFacts, draw_practice_hint};
use pen::Pen;
pub use targets::draw_targets;
pub use timeline::{Timeline, draw_gaze_trail};

/// Everything is laid out for a window of at least this many points, and scaled to the real one.
const DESIGN_POINTS: [f32; 2] = [960.0, 720.0];

pub struct Ui(egui::Context);

impl Ui {
    pub fn new() -> Self {
        let mut fonts = FontDefinitions::empty();
        for (name, bytes, family) in [
            ("text", zr_assets::TEXT_FONT, FontFamily::Proportional),
            ("title", zr_assets::TITLE_FONT, pen::title_family()),
        ] {
            fonts.font_data.insert(name.into(), Arc::new(FontData::from_static(bytes)));
            fonts.families.insert(family, vec![name.into()]);
        }
        let context = egui::Context::default();
        context.set_fonts(fonts);
        Self(context)
    }

    pub fn frame(&self, size_px: [u32; 2], mut draw: impl FnMut(&Pen)) -> UiFrame {
        let size_px = vec2(size_px[0] as f32, size_px[1] as f32);
        let pixels_per_point = (size_px / egui::Vec2::from(DESIGN_POINTS)).min_elem().max(0.1);
        let screen = Rect::from_min_size(egui::Pos2::ZERO, size_px / pixels_per_point);
        let mut input = egui::RawInput { screen_rect: Some(screen), ..Default::default() };
        input.viewports.entry(egui::ViewportId::ROOT).or_default().native_pixels_per_point = Some(pixels_per_point);
        let mut shade = egui::Mesh::default();
        let output = self.0.run_ui(input, |ui| {
            let pen = Pen { painter: ui.painter().clone(), shade: Default::default(), screen, pixels_per_point };
            draw(&pen);
            shade = pen.shade.into_inner();
        });
        UiFrame {
            shade,
            primitives: self.0.tessellate(output.shapes, pixels_per_point),
            textures: output.textures_delta,
            pixels_per_point,
        }
    }
}

/// Minutes and seconds.
fn clock_text(seconds: f64) -> String {
    format!("{}:{:02}", seconds as u64 / 60, seconds as u64 % 60)
}
