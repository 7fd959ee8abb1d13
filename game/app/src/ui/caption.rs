//! What the head-up displays of all modes share.

use egui::{Align2, vec2};

use super::canvas::{Canvas, SLIME, night};

/// The gap between the head-up display and the window's edge.
pub const MARGIN: f32 = 26.0;

/// A title and a line over the bare path, below where threats appear. They are shown in the study's language.
pub fn caption(canvas: &Canvas, title: &str, line: &str, color: egui::Color32, opacity: f32) {
    let title = canvas.title(
        canvas.screen.center() + vec2(0.0, 110.0),
        Align2::CENTER_TOP,
        canvas.say(title),
        52.0,
        SLIME.gamma_multiply(opacity),
    );
    if line.is_empty() {
        return;
    }
    let backing = canvas.painter.add(egui::Shape::Noop);
    let line = canvas.text(
        title.center_bottom() + vec2(0.0, 6.0),
        Align2::CENTER_TOP,
        canvas.say(line),
        30.0,
        color.gamma_multiply(opacity),
    );
    canvas.painter.set(backing, egui::Shape::rect_filled(line.expand2(vec2(14.0, 4.0)), 6.0, night(0.6 * opacity)));
}
