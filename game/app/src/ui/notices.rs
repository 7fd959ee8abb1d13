//! Messages over the scene: passing ones along the bottom, and why a run is waiting.

use egui::{Align2, Color32, Shape, vec2};
use zr_runtime::GazeLoss;

use super::canvas::{AMBER, BONE, Canvas, FADED, night};

#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    color: Color32,
    until_s: f64,
}

impl Notices {
    /// Shows a hint, which replaces the hint before it.
    pub fn hint(&mut self, text: String, now_s: f64) {
        self.0.retain(|notice| notice.color != BONE);
        self.0.push(Notice { text, color: BONE, until_s: now_s + 4.0 });
    }

    pub fn warn(&mut self, text: String, now_s: f64) {
        self.0.retain(|notice| notice.text != text);
        self.0.push(Notice { text, color: AMBER, until_s: now_s + 15.0 });
    }

    pub fn draw(&mut self, canvas: &Canvas, now_s: f64, gaze_dropped: u64) {
        self.0.retain(|notice| now_s < notice.until_s);
        let mut at = canvas.screen.center_bottom() - vec2(0.0, 24.0);
        for Notice { text, color, .. } in &self.0 {
            let backing = canvas.painter.add(Shape::Noop);
            let text = canvas.phrases.retell(text);
            let rect = canvas.paragraph(at, Align2::CENTER_BOTTOM, &text, 820.0, *color).expand2(vec2(14.0, 6.0));
            canvas.painter.set(backing, Shape::rect_filled(rect, 6.0, night(0.85)));
            at.y = rect.top() - 12.0;
        }
        if gaze_dropped > 0 {
            let text = canvas.say_with("Gaze records dropped: {count}", &[&gaze_dropped]);
            canvas.text(canvas.screen.right_bottom() - vec2(12.0, 8.0), Align2::RIGHT_BOTTOM, &text, 20.0, FADED);
        }
    }
}

pub fn draw_gaze_loss(canvas: &Canvas, loss: &GazeLoss, offers_pointer: bool) {
    let middle = canvas.screen.center();
    canvas.fill_shade(canvas.screen, night(0.65));
    canvas.title(middle - vec2(0.0, 30.0), Align2::CENTER_BOTTOM, canvas.say(loss.title), 64.0, AMBER);
    let cause = canvas.paragraph(middle, Align2::CENTER_TOP, &canvas.phrases.retell(&loss.cause), 820.0, BONE);
    let offer = if offers_pointer { " To play with the pointer instead, press Esc or Start." } else { "" };
    let advice = &format!("{}{offer}", canvas.say("The run resumes by itself."));
    canvas.paragraph(cause.center_bottom() + vec2(0.0, 14.0), Align2::CENTER_TOP, advice, 820.0, FADED);
}
