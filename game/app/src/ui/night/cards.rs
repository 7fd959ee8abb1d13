//! The options of a fork or a shrine: a card to read for each, and above it a target to choose it by.

use egui::{Align2, Rect, Stroke, vec2};
use zr_rules::night::{Choice, Panel, Pick};

use super::markers::in_points;
use super::words;
use crate::ui::canvas::{AMBER, BONE, Canvas, FADED, NOTICED, SLIME, night};

const TARGET_RADIUS: f32 = 62.0;
const CARD_HEIGHT: f32 = 150.0;
/// The time that is left shows once it is this short.
const HURRY_S: f64 = 6.0;

/// `keys` names the buttons that fire.
pub fn draw(canvas: &Canvas, choice: &Choice, panel: &Panel, keys: &str, time_s: f64) {
    let width = (canvas.screen.width() / panel.cards.len() as f32 - 36.0).min(400.0);
    for (option, (card, &pick)) in panel.cards.iter().zip(&choice.options).enumerate() {
        let color = if choice.pointed == Some(option) { AMBER } else { FADED };
        let target = in_points(canvas, card.target);
        let frame = Rect::from_center_size(in_points(canvas, card.text), vec2(width, CARD_HEIGHT));
        canvas.fill_shade(frame, night(0.82));
        canvas.painter.rect_stroke(frame, 4.0, Stroke::new(2.0, color), egui::StrokeKind::Inside);
        canvas.painter.line_segment([frame.center_top(), target + vec2(0.0, TARGET_RADIUS)], Stroke::new(2.0, color));

        let [name, line] = words::pick(pick).map(|english| canvas.say(english));
        let name = canvas.title_within(
            frame.center_top() + vec2(0.0, 12.0),
            Align2::CENTER_TOP,
            name,
            42.0,
            width - 20.0,
            SLIME,
        );
        canvas.wrapped_at(name.center_bottom() + vec2(0.0, 8.0), Align2::CENTER_TOP, line, 24.0, width - 30.0, BONE);

        let fill = choice.targets.fill(option);
        canvas.painter.circle(target, TARGET_RADIUS, night(0.82), Stroke::new(3.0, color));
        canvas.painter.circle_filled(target, TARGET_RADIUS * fill, NOTICED.gamma_multiply(0.45));
        canvas.ring(target, TARGET_RADIUS, fill, Stroke::new(8.0, NOTICED));
        canvas.eye(target, 30.0, if choice.targets.is_locked(option) { FADED.gamma_multiply(0.4) } else { BONE });
    }
    let is_fork = matches!(choice.options.first(), Some(Pick::Route(_)));
    let title = if is_fork { "Which way?" } else { "Take one gift" };
    let help = match (panel.fires_by_gaze, panel.chooses_by_gaze) {
        (true, _) => canvas.say("To choose, look at the eye above a card").to_owned(),
        (false, true) => canvas.say_with("Look at the eye above a card, or at the card and fire ({keys})", &[&keys]),
        (false, false) => canvas.say("Look at a card, and press your switch").to_owned(),
    };
    let bottom = canvas.screen.center_bottom() - vec2(0.0, 16.0);
    let help = canvas.label(bottom, Align2::CENTER_BOTTOM, &help, 24.0, BONE);
    let left_s = choice.closes_s - time_s;
    let countdown = if left_s < HURRY_S { format!("  {:.0}", left_s.ceil()) } else { String::new() };
    canvas.title(help.center_top(), Align2::CENTER_BOTTOM, &format!("{}{countdown}", canvas.say(title)), 44.0, AMBER);
}
