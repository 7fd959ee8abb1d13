//! The experimenter's page: the participant's gaze and step, and the orders that can be given.

use egui::{Align2, Rect, Stroke, StrokeKind, pos2, vec2};
use zr_lab::study::Order;

use super::menu::{Cursor, LEFT, Menu, MenuInput, WIDTH};
use super::pen::{AMBER, BLOOD, BONE, FADED, NOTICED, Pen, SLIME, night};
use super::text_entry::TextEntry;
use crate::console::Status;

const CONFIRM_WITHIN_S: f64 = 3.0;

#[derive(Default)]
pub struct ExperimenterPage {
    cursor: Cursor,
    note: TextEntry,
    last_note: String,
    /// An order that throws play away waits for a second press: until then, and only on that step.
    armed: Option<(Order, f64, String)>,
}

impl ExperimenterPage {
    pub fn draw(&mut self, pen: &Pen, mut input: MenuInput, status: &Status, now_s: f64) -> Option<Order> {
        self.armed.take_if(|(_, until_s, step)| now_s > *until_s || *step != status.step);
        let has_text = !self.note.text.trim().is_empty();
        let mut order = (self.note.take_typing(&input) && has_text).then(|| {
            self.last_note = std::mem::take(&mut self.note.text).trim().to_owned();
            Order::Note(self.last_note.clone())
        });
        input.nav.take_if(|_| has_text || input.typed.is_some());

        let mut menu = Menu::begin_plain(pen, input, &mut self.cursor);
        let width = pen.screen.width() - 2.0 * LEFT;
        menu.say(&format!("Participant {}", status.participant), 34.0, width, SLIME);
        menu.say(&status.step, 26.0, width, BONE);
        menu.say(&status.activity, 24.0, width, FADED);
        let top = menu.y + 14.0;
        menu.y = top;
        let rows = [
            if status.is_paused { ("Resume", Order::Resume) } else { ("Pause", Order::Pause) },
            ("Recalibrate", Order::Recalibrate),
            ("Redo this step", Order::Redo),
            ("Redo the step before", Order::Back),
            ("Skip this step", Order::Skip),
        ];
        for (label, meant) in rows.into_iter().filter(|row| status.has_tracker || row.1 != Order::Recalibrate) {
            let is_armed = self.armed.as_ref().is_some_and(|armed| armed.0 == meant);
            if menu.button_with(label, if is_armed { "Once more to confirm" } else { "" }, "") {
                (order, self.armed) = if is_armed || !meant.ends_play() {
                    (Some(meant), None)
                } else {
                    (None, Some((meant, now_s + CONFIRM_WITHIN_S, status.step.clone())))
                };
            }
        }
        menu.y += 24.0;
        menu.say("Type a note, and Enter logs it.", 22.0, WIDTH, FADED);
        let field = Rect::from_min_size(pos2(LEFT, menu.y), vec2(WIDTH, 110.0));
        menu.end();
        self.note.draw_field(pen, field);
        if !self.last_note.is_empty() {
            pen.wrapped(
                field.left_bottom() + vec2(0.0, 10.0),
                &format!("Logged: {:.100}", self.last_note),
                22.0,
                WIDTH,
                FADED,
            );
        }
        let left = LEFT + WIDTH + 40.0;
        tracking(pen, Rect::from_min_max(pos2(left, top), pos2(pen.screen.right() - 36.0, top + 330.0)), status);
        order
    }
}

/// The participant's window in small, and how well the tracker does.
fn tracking(pen: &Pen, room: Rect, status: &Status) {
    let window = egui::Vec2::from(status.window_px).max(vec2(1.0, 1.0));
    let scale = (room.size() / window).min_elem();
    let frame = Rect::from_min_size(room.min, window * scale);
    let place = |at_px: [f32; 2]| frame.clamp(frame.min + egui::Vec2::from(at_px) * scale);
    pen.painter.rect(frame, 4.0, night(0.85), Stroke::new(1.5, FADED), StrokeKind::Inside);
    for &([min, max], is_noticed) in &status.things {
        let stroke = Stroke::new(2.0, if is_noticed { NOTICED } else { FADED });
        pen.painter.rect_stroke(Rect::from_min_max(place(min), place(max)), 0.0, stroke, StrokeKind::Outside);
    }
    if let Some(gaze) = status.gaze {
        pen.painter.circle_stroke(place(gaze), 11.0, Stroke::new(3.0, AMBER));
    }
    let calibration = match status.calibration.and_then(|it| Some((it.verdict, it.accuracy_deg?, it.precision_deg?))) {
        Some((verdict, accuracy, precision)) => {
            format!("{verdict:?}: accuracy {accuracy:.2}°, precision {precision:.2}°")
        }
        None if status.has_tracker => "Not calibrated".into(),
        None => String::new(),
    };
    let text = format!("{}\n{calibration}", status.tracking);
    let below = pen.wrapped(frame.left_bottom() + vec2(0.0, 12.0), &text, 22.0, room.width(), BONE).left_bottom();
    for ((name, is_seen), x) in
        ["Left eye", "Right eye"].into_iter().zip(status.eyes.into_iter().flatten()).zip([10.0, 150.0])
    {
        pen.painter.circle_filled(below + vec2(x, 24.0), 9.0, if is_seen { SLIME } else { BLOOD });
        pen.text(below + vec2(x + 18.0, 24.0), Align2::LEFT_CENTER, name, 22.0, BONE);
    }
}
