//! What the eyes alone work the game by: a pad of six large keys beside each page, and a pause key during a run.
//!
//! The keys do what a gamepad's do. The page itself never answers the gaze, so reading it chooses nothing.

use egui::{Align2, Color32, Pos2, Rect, Stroke, Vec2, vec2};

use super::canvas::{AMBER, BONE, Canvas, FADED, NOTICED, night};
use super::menu::Nav;

/// The share of the window's width that is left for the page.
pub const PAGE_SHARE: f32 = 0.58;
/// The keys, row by row. Those next to the page do the least if a poor tracker strays onto them.
pub const PAD_KEYS: [Nav; 6] = [Nav::Up, Nav::Back, Nav::Down, Nav::Accept, Nav::Left, Nav::Right];
/// In fractions of the window. The outer keys reach beyond it, since a poor tracker's gaze does.
const COLUMN_EDGES: [f32; 3] = [0.6, 0.81, 1.12];
const ROW_EDGES: [f32; 4] = [-0.2, 0.31, 0.69, 1.2];
/// Each key's sign lies well away from its neighbours', which is where the eyes go.
const SIGN_COLUMNS: [f32; 2] = [0.705, 0.915];
const SIGN_ROWS: [f32; 3] = [0.13, 0.5, 0.87];
/// In fractions of the window.
pub const PAUSE_KEY: glam::Vec2 = glam::Vec2::new(0.5, 0.965);

/// An index into [`PAD_KEYS`], for a point in fractions of the window.
pub fn pad_key_at(at: glam::Vec2) -> Option<usize> {
    let span = |edges: &[f32], at: f32| edges.windows(2).position(|pair| (pair[0]..pair[1]).contains(&at));
    Some(2 * span(&ROW_EDGES, at.y)? + span(&COLUMN_EDGES, at.x)?)
}

#[derive(Clone, Copy, Default)]
pub struct PadView {
    /// From 0 to 1 for each key.
    pub fills: [f32; PAD_KEYS.len()],
    /// The key that the gaze is on, and whether it must be left before it works again.
    pub pointed: Option<(usize, bool)>,
    pub needs_switch: bool,
    /// The seconds until a calibration comes unasked, as it does while the gaze cannot yet be trusted.
    pub countdown_s: Option<f64>,
}

impl PadView {
    pub fn draw(&self, canvas: &Canvas) {
        let place = |x: f32, y: f32| canvas.screen.lerp_inside(vec2(x.clamp(0.0, 1.0), y.clamp(0.0, 1.0)));
        canvas.fill_shade(canvas.screen.with_min_x(place(PAGE_SHARE, 0.0).x), Color32::from_rgb(0x10, 0x0e, 0x20));
        for (key, nav) in PAD_KEYS.into_iter().enumerate() {
            let [row, column] = [key / 2, key % 2];
            let corner = |step: usize| place(COLUMN_EDGES[column + step], ROW_EDGES[row + step]);
            let rect = Rect::from_min_max(corner(0), corner(1)).shrink(8.0);
            self.draw_key(canvas, key, nav, rect, place(SIGN_COLUMNS[column], SIGN_ROWS[row]));
        }
        let rest = place(PAGE_SHARE / 2.0, 0.92);
        canvas.painter.circle(rest - vec2(0.0, 40.0), 16.0, night(0.8), Stroke::new(3.0, FADED));
        let advice = match (self.countdown_s, self.needs_switch) {
            (Some(left_s), _) => canvas.say_with("Calibration goes on by itself in {seconds} s", &[&left_s.ceil()]),
            (None, true) => canvas.say("Look at a key on the right, and press your switch").to_owned(),
            (None, false) => canvas.say("Rest your eyes anywhere on this side").to_owned(),
        };
        canvas.label(
            rest,
            Align2::CENTER_CENTER,
            &advice,
            32.0,
            if self.countdown_s.is_some() { AMBER } else { FADED },
        );
    }

    fn draw_key(&self, canvas: &Canvas, key: usize, nav: Nav, rect: Rect, sign: Pos2) {
        let color = match self.pointed {
            Some((pointed, true)) if pointed == key => FADED.gamma_multiply(0.5),
            Some((pointed, false)) if pointed == key => AMBER,
            _ => BONE,
        };
        canvas.fill_shade(rect, Color32::from_rgb(0x28, 0x24, 0x44));
        canvas.painter.rect_stroke(rect, 6.0, Stroke::new(3.0, color.gamma_multiply(0.6)), egui::StrokeKind::Inside);
        canvas.painter.circle_filled(sign, 72.0 * self.fills[key], NOTICED.gamma_multiply(0.4));
        canvas.painter.circle_stroke(sign, 72.0, Stroke::new(2.0, FADED.gamma_multiply(0.4)));
        canvas.ring(sign, 72.0, self.fills[key], Stroke::new(10.0, NOTICED));
        let way = match nav {
            Nav::Up => Vec2::UP,
            Nav::Down => Vec2::DOWN,
            Nav::Left => Vec2::LEFT,
            Nav::Right => Vec2::RIGHT,
            Nav::Back | Nav::Accept => {
                let label = canvas.say(if nav == Nav::Back { "Back" } else { "Choose" });
                canvas.text_within(sign, Align2::CENTER_CENTER, label, 38.0, 124.0, color);
                return;
            }
        };
        canvas.polygon(
            [sign + way * 38.0, sign - way * 24.0 + way.rot90() * 36.0, sign - way * 24.0 - way.rot90() * 36.0],
            color,
        );
    }
}

pub fn draw_pause_key(canvas: &Canvas, fill: f32) {
    let middle = canvas.screen.lerp_inside(vec2(PAUSE_KEY.x, PAUSE_KEY.y));
    canvas.painter.circle(middle, 22.0, night(0.85), Stroke::new(2.0, FADED));
    for side in [-1.0, 1.0] {
        canvas.fill(Rect::from_center_size(middle + vec2(side * 6.0, 0.0), vec2(6.0, 20.0)), BONE);
    }
    canvas.ring(middle, 24.0, fill, Stroke::new(7.0, NOTICED));
}
