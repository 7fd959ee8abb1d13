//! The rings and numbers on night's things: how far a look has come, what is marked, and what is about to strike.

use std::f32::consts::TAU;

use egui::{Align2, Pos2, Stroke, Vec2, pos2, vec2};
use zr_gaze::WindowPx;
use zr_rules::night::{Conduct, Night, WARNING_S};
use zr_rules::{Event, Feedback, Happening, Outline, World};

use crate::ui::canvas::{AMBER, BLOOD, BONE, Canvas, NOTICED, SLIME};

const POPUP_S: f64 = 0.8;
/// A mark's corners close in on their thing in this time.
const LOCKS_S: f64 = 0.15;

/// Points that have just been scored.
struct Popup {
    /// A place of the field.
    at: glam::Vec2,
    points: u32,
    is_close_call: bool,
    since_s: f64,
}

#[derive(Default)]
pub struct Markers {
    popups: Vec<Popup>,
}

pub fn in_points(canvas: &Canvas, point: WindowPx) -> Pos2 {
    pos2(point.x, point.y) / canvas.pixels_per_point
}

impl Markers {
    pub fn listen(&mut self, event: Event, night: &Night) {
        self.popups.retain(|popup| event.time_s - popup.since_s < POPUP_S);
        match (event.happening, self.popups.last_mut()) {
            (Happening::Scored { id, points }, _) => {
                self.popups.push(Popup {
                    at: night.threat(id).at,
                    points,
                    is_close_call: false,
                    since_s: event.time_s,
                });
            }
            (Happening::CloseCall { .. }, Some(popup)) => popup.is_close_call = true,
            _ => {}
        }
    }

    pub fn draw(&self, canvas: &Canvas, night: &Night, world: &World) {
        let screen = world.screen();
        for outline in screen.outlines.iter().filter(|outline| outline.in_range) {
            draw_marker(canvas, outline, night, world);
        }
        let field = night.field(&screen.camera);
        for popup in self.popups.iter().filter(|_| world.config().feedback() != Feedback::None) {
            let age = ((screen.time_s - popup.since_s) / POPUP_S) as f32;
            let opacity = (2.0 - 2.0 * age).min(1.0);
            let at = in_points(canvas, field.in_window(popup.at)) - vec2(0.0, 26.0 * age);
            if opacity > 0.0 {
                let color = if popup.is_close_call { AMBER } else { BONE }.gamma_multiply(opacity);
                let number = canvas.title(at, Align2::CENTER_CENTER, &popup.points.to_string(), 30.0, color);
                if popup.is_close_call {
                    canvas.text(number.center_bottom(), Align2::CENTER_TOP, canvas.say("Close call"), 22.0, color);
                }
            }
        }
    }
}

fn draw_marker(canvas: &Canvas, outline: &Outline, night: &Night, world: &World) {
    let threat = night.threat(outline.id);
    let time_s = world.screen().time_s;
    let centre = in_points(canvas, outline.rects[0].centre());
    let size = (outline.rects[0].max - outline.rects[0].min) / canvas.pixels_per_point;
    let radius = (0.5 * size.max_element()).clamp(30.0, 76.0) + 6.0;

    let strikes = !matches!(threat.conduct, Conduct::Wails | Conduct::Glows);
    if strikes && threat.seconds_left() < WARNING_S {
        let left = threat.seconds_left() / WARNING_S;
        canvas.painter.circle_stroke(centre, radius + 8.0 + 46.0 * left, Stroke::new(7.0 - 4.0 * left, BLOOD));
    }
    if world.config().feedback() == Feedback::None {
        return;
    }
    if let Some(marked_at_s) = threat.marked_at_s {
        let reach = radius * (1.0 + 0.7 * (1.0 - (time_s - marked_at_s) / LOCKS_S).max(0.0) as f32);
        for corner in 0..4 {
            let outward = Vec2::angled(TAU * corner as f32 / 4.0);
            let tip = centre + outward * reach;
            let wings = [-1.0, 1.0].map(|side| tip + (side * outward.rot90() - outward) * 15.0);
            canvas.painter.line(vec![wings[0], tip, wings[1]], Stroke::new(4.0, NOTICED));
        }
        if threat.is_watched {
            canvas.ring(centre, radius + 4.0, night.crossbow().stare, Stroke::new(6.0, AMBER));
        }
    } else {
        let color = match threat.conduct {
            Conduct::Wails => BLOOD,
            Conduct::Glows => SLIME,
            _ => NOTICED,
        };
        canvas.ring(centre, radius, threat.focus, Stroke::new(5.0, color));
    }
}
