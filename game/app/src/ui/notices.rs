//! Messages over the scene: passing ones along the bottom, and why a run is waiting.

use egui::{Align2, Color32, Shape, vec2};

use super::pen::{AMBER, BONE, FADED, Pen, night};
use crate::game::Hold;

#[derive(Default)]
pub struct Notices(Vec<(String, Color32, f64)>);

impl Notices {
    pub fn hint(&mut self, text: String, now_s: f64) {
        self.0.retain(|notice| notice.1 != BONE);
        self.0.push((text, BONE, now_s + 4.0));
    }

    pub fn warn(&mut self, text: String, now_s: f64) {
        self.0.retain(|notice| notice.0 != text);
        self.0.push((text, AMBER, now_s + 15.0));
    }

    pub fn draw(&mut self, pen: &Pen, now_s: f64, gaze_dropped: u64) {
        self.0.retain(|notice| now_s < notice.2);
        let mut at = pen.screen.center_bottom() - vec2(0.0, 24.0);
        for (text, color, _) in &self.0 {
            let backing = pen.painter.add(Shape::Noop);
            let rect = pen.paragraph(at, Align2::CENTER_BOTTOM, text, 820.0, *color).expand2(vec2(14.0, 6.0));
            pen.painter.set(backing, Shape::rect_filled(rect, 6.0, night(0.85)));
            at.y = rect.top() - 12.0;
        }
        if gaze_dropped > 0 {
            let text = format!("Gaze records dropped: {gaze_dropped}");
            pen.text(pen.screen.right_bottom() - vec2(12.0, 8.0), Align2::RIGHT_BOTTOM, &text, 20.0, FADED);
        }
    }
}

pub fn draw_hold(pen: &Pen, hold: &Hold, offers_pointer: bool) {
    let middle = pen.screen.center();
    pen.veil(pen.screen, night(0.65));
    pen.title(middle - vec2(0.0, 30.0), Align2::CENTER_BOTTOM, hold.title, 64.0, AMBER);
    let cause = pen.paragraph(middle, Align2::CENTER_TOP, &hold.cause, 820.0, BONE);
    let offer = if offers_pointer { " To play with the pointer instead, press Esc or Start." } else { "" };
    let advice = &format!("The run resumes by itself.{offer}");
    pen.paragraph(cause.center_bottom() + vec2(0.0, 14.0), Align2::CENTER_TOP, advice, 820.0, FADED);
}
