//! Each tell in words, with an arrow, for a player who cannot hear which side it comes from.

use egui::{Align2, Pos2, Stroke, Vec2, vec2};
use zr_rules::night::Night;
use zr_rules::{Event, Happening, Kind};

use super::words;
use crate::ui::canvas::{AMBER, BONE, Canvas};

const SHOWN_S: f64 = 2.2;
const LINES_A_SIDE: usize = 4;
const LINE_HEIGHT: f32 = 30.0;

struct Caption {
    kind: Kind,
    at: glam::Vec2,
    since_s: f64,
}

#[derive(Default)]
pub struct Captions(Vec<Caption>);

impl Captions {
    pub fn listen(&mut self, event: Event, night: &Night) {
        if let Happening::Spawn { id, kind, .. } = event.happening {
            self.0.retain(|caption| event.time_s - caption.since_s < SHOWN_S);
            self.0.push(Caption { kind, at: night.threat(id).at, since_s: event.time_s });
        }
    }

    /// They stand on each side of the crossbow, where no threat comes, with the newest lowest.
    pub fn draw(&self, canvas: &Canvas, time_s: f64) {
        for (side, anchor) in [(-1.0, Align2::RIGHT_BOTTOM), (1.0, Align2::LEFT_BOTTOM)] {
            let is_due = |it: &&Caption| time_s - it.since_s < SHOWN_S && (it.at.x > 0.5) == (side > 0.0);
            for (line, caption) in self.0.iter().rev().filter(is_due).take(LINES_A_SIDE).enumerate() {
                let at = canvas.screen.center_bottom() + vec2(side * 136.0, -10.0 - LINE_HEIGHT * line as f32);
                let [sound, direction] =
                    [words::tell(caption.kind), words::direction(caption.at)].map(|it| canvas.say(it));
                let text = canvas.label(at, anchor, &format!("{sound}, {direction}"), 20.0, BONE);
                arrow(canvas, Pos2::new(at.x - side * 24.0, text.center().y), caption.at);
            }
        }
    }
}

fn arrow(canvas: &Canvas, middle: Pos2, toward: glam::Vec2) {
    let way = vec2(toward.x - 0.5, toward.y - 0.5) * canvas.screen.size();
    let way = if way.length() < 0.1 * canvas.screen.height() { Vec2::UP } else { way.normalized() };
    canvas.painter.line_segment([middle - way * 11.0, middle], Stroke::new(4.0, AMBER));
    canvas.polygon([middle + way * 12.0, middle + way.rot90() * 8.0, middle - way.rot90() * 8.0], AMBER);
}
