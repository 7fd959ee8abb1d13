//! What lies over a replay: the gaze, and the bar that seeks.

use egui::{Align2, Rect, Stroke, pos2, vec2};
use zr_gaze::{Label, WindowPx};

use super::canvas::{AMBER, BONE, Canvas, FADED, night};
use super::format::clock_text;
use super::menu::MenuInput;

pub struct Timeline {
    pub time_s: f64,
    pub length_s: f64,
    pub speed: f64,
    pub is_paused: bool,
    pub is_grabbed: bool,
    is_simulated: bool,
}

impl Timeline {
    pub fn new(length_s: f64, is_simulated: bool) -> Self {
        Self { time_s: 0.0, length_s, speed: 1.0, is_paused: false, is_grabbed: false, is_simulated }
    }

    pub fn draw(&mut self, canvas: &Canvas, input: &MenuInput) {
        let band = canvas.screen.with_min_y(canvas.screen.bottom() - 64.0);
        let bar = Rect::from_min_size(band.min + vec2(26.0, 12.0), vec2(band.width() - 52.0, 6.0));
        self.is_grabbed =
            input.dragging && (self.is_grabbed || input.click(canvas).is_some_and(|point| band.contains(point)));
        if let Some(point) = input.pointer(canvas).filter(|_| self.is_grabbed) {
            self.time_s = self.length_s * f64::from((point.x - bar.left()) / bar.width()).clamp(0.0, 1.0);
        }
        let knob = bar.lerp_inside(vec2((self.time_s / self.length_s.max(1e-3)) as f32, 0.5));
        canvas.fill_shade(band, night(0.75));
        canvas.fill(bar, FADED.gamma_multiply(0.3));
        canvas.fill(bar.with_max_x(knob.x), AMBER);
        canvas.painter.circle_filled(knob, 8.0, AMBER);
        let times = format!(
            "{}.{} of {}",
            clock_text(self.time_s),
            (self.time_s.fract() * 10.0) as u8,
            clock_text(self.length_s)
        );
        let paused = if self.is_paused { "   paused" } else { "" };
        let simulated = if self.is_simulated { "   simulated" } else { "" };
        let at = bar.left_bottom() + vec2(0.0, 12.0);
        canvas.text(at, Align2::LEFT_TOP, &format!("{times}   ×{}{paused}{simulated}", self.speed), 22.0, BONE);
        let keys = "Space: pause    Left, Right: seek    Up, Down: speed    Full stop: a frame";
        canvas.text(pos2(bar.right(), at.y + 2.0), Align2::RIGHT_TOP, keys, 19.0, FADED);
    }
}

/// `points` are oldest first, and `label` is that of the newest sample.
pub fn draw_gaze_trail(canvas: &Canvas, points: impl Iterator<Item = WindowPx>, label: Option<Label>) {
    let points: Vec<_> = points.map(|point| pos2(point.x, point.y) / canvas.pixels_per_point).collect();
    let (Some(&newest), Some(label)) = (points.last(), label) else { return };
    let color = if label == Label::Blink { FADED } else { AMBER };
    canvas.trail(points, Stroke::new(2.0, color.gamma_multiply(0.6)));
    canvas.painter.circle_stroke(newest, 26.0, Stroke::new(3.0, color));
    canvas.text(newest + vec2(0.0, 30.0), Align2::CENTER_TOP, &label.to_string(), 19.0, color);
}

/// For a video. The time is that of the recording's tables, so a coder can find the row.
pub fn draw_time_stamp(canvas: &Canvas, time_s: f64, is_simulated: bool) {
    let text = format!("{time_s:.2} s{}", if is_simulated { "   simulated" } else { "" });
    canvas.label(canvas.screen.left_bottom() + vec2(16.0, -10.0), Align2::LEFT_BOTTOM, &text, 22.0, BONE);
}
