//! The line on which a slider or a visual analogue scale is answered, by mouse, keys or pad.

use egui::{Align2, Rect, Stroke, pos2, vec2};
use zr_lab::study::Slider;
use zr_platform::{Button, KeyCode};

use super::canvas::{AMBER, BONE, Canvas, FADED};
use super::menu::{LEFT, Menu, Nav};

const HEIGHT: f32 = 200.0;
/// With more points than this, only the ends have ticks.
const TICKS_MAX: usize = 51;
/// A held direction speeds up until it would cross the line in this many moves.
const FASTEST_MOVES: usize = 40;

#[derive(Default)]
pub struct SliderHandle {
    /// The index of its point. There is no handle until the line is touched, so that no answer is suggested.
    pub place: Option<usize>,
    is_grabbed: bool,
    /// How many moves the held direction has made.
    repeats: usize,
}

impl SliderHandle {
    /// Draws the line, and returns whether the participant has just touched it.
    pub fn draw(&mut self, menu: &mut Menu, slider: &Slider, width: f32) -> bool {
        let line = Rect::from_min_size(pos2(LEFT + 12.0, menu.y + 80.0), vec2(width - 24.0, 0.0));
        let last = slider.points.len() - 1;
        let moved_to = self.dragged_to(menu, line, last).or_else(|| self.stepped_to(menu, last));
        self.place = moved_to.or(self.place);
        self.paint(menu.canvas, slider, line);
        menu.y += HEIGHT;
        moved_to.is_some()
    }

    fn dragged_to(&mut self, menu: &Menu, line: Rect, last: usize) -> Option<usize> {
        self.is_grabbed &= menu.input.dragging && menu.input.pressed.is_none();
        self.is_grabbed |= menu.input.click(menu.canvas).is_some_and(|point| line.expand(30.0).contains(point));
        let pointer = menu.input.pointer(menu.canvas).filter(|_| self.is_grabbed)?;
        Some((((pointer.x - line.left()) / line.width()).clamp(0.0, 1.0) * last as f32).round() as usize)
    }

    fn stepped_to(&mut self, menu: &Menu, last: usize) -> Option<usize> {
        let rightward = match (menu.input.nav, menu.input.pressed) {
            (Some(Nav::Left), _) => false,
            (Some(Nav::Right), _) => true,
            (_, Some(Button::Key(KeyCode::Home))) => return Some(0),
            (_, Some(Button::Key(KeyCode::End))) => return Some(last),
            _ => return None,
        };
        self.repeats = if menu.input.is_repeat { self.repeats + 1 } else { 0 };
        let stride = (1 + self.repeats * self.repeats / 16).min((last / FASTEST_MOVES).max(1));
        Some(match self.place {
            None => last / 2,
            Some(place) if rightward => (place + stride).min(last),
            Some(place) => place.saturating_sub(stride),
        })
    }

    fn paint(&self, canvas: &Canvas, slider: &Slider, line: Rect) {
        let at = |index: usize, count: usize| {
            line.left_center().lerp(line.right_center(), index as f32 / (count - 1) as f32)
        };
        let points = slider.points.len();
        canvas.painter.line_segment([line.left_center(), line.right_center()], Stroke::new(4.0, FADED));
        let has_ticks = !slider.is_analogue && points <= TICKS_MAX;
        for index in 0..points {
            let is_end = index == 0 || index == points - 1;
            if is_end || has_ticks {
                let half = vec2(0.0, if is_end { 16.0 } else { 9.0 });
                canvas
                    .painter
                    .line_segment([at(index, points) - half, at(index, points) + half], Stroke::new(2.0, FADED));
            }
        }

        let labels = slider.labels.len();
        let size = if labels > 5 { 17.0 } else { 24.0 };
        for (index, label) in slider.labels.iter().enumerate() {
            // The ends' labels stay within the line, so they have less room than the others.
            let room = line.width() / (labels - 1) as f32;
            let (anchor, width) = match index {
                0 => (Align2::LEFT_TOP, 0.48 * room + 12.0),
                _ if index == labels - 1 => (Align2::RIGHT_TOP, 0.48 * room + 12.0),
                _ => (Align2::CENTER_TOP, 0.96 * room),
            };
            let outward = 12.0 * anchor.x().to_sign();
            canvas.wrapped_at(at(index, labels) + vec2(outward, 26.0), anchor, label, size, width, BONE);
        }

        let Some(place) = self.place else { return };
        canvas.painter.circle_filled(at(place, points), 13.0, AMBER);
        if !slider.is_analogue {
            let number = slider.points[place].to_string();
            canvas.text(at(place, points) - vec2(0.0, 22.0), Align2::CENTER_BOTTOM, &number, 32.0, AMBER);
        }
    }
}
