//! Free text, from a keyboard, or from keys on the screen that a pad or a mouse presses.

use egui::{Align2, Pos2, Rect, Stroke, pos2, vec2};
use zr_platform::{Button, InputEvent, KeyCode};

use super::menu::{LEFT, Menu, MenuInput, Nav};
use super::pen::{AMBER, BONE, FADED, Pen, night};

const CHARS_MAX: usize = 1000;
const LETTERS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?"];
/// Each is two letters wide.
const COMMANDS: [&str; 5] = ["Shift", "Space", "Delete", "Back", "Next"];
const KEY_SIZE: egui::Vec2 = vec2(66.0, 50.0);

#[derive(Default)]
pub struct TextEntry {
    pub text: String,
    row: usize,
    column: usize,
    is_shifted: bool,
}

pub enum Leaving {
    Next,
    Back,
}

impl TextEntry {
    fn put(&mut self, letter: char) {
        if letter == InputEvent::BACKSPACE {
            self.text.pop();
        } else if self.text.chars().count() < CHARS_MAX {
            self.text.push(letter);
        }
    }

    /// Takes what the keyboard typed, and returns whether Enter was pressed.
    pub fn take_typing(&mut self, input: &MenuInput) -> bool {
        input.typed.into_iter().for_each(|letter| self.put(letter));
        matches!(input.pressed, Some(Button::Key(KeyCode::Enter | KeyCode::NumpadEnter)))
    }

    /// A long text scrolls, so that its end stays in view.
    pub fn draw_field(&self, pen: &Pen, field: Rect) {
        pen.painter.rect(field, 6.0, night(0.6), Stroke::new(1.5, FADED), egui::StrokeKind::Inside);
        let inner = field.shrink(10.0);
        let galley =
            pen.painter.layout(format!("{}|", self.text), egui::FontId::proportional(24.0), BONE, inner.width());
        let hidden = (galley.size().y - inner.height()).max(0.0);
        pen.painter.with_clip_rect(inner).galley(inner.min - vec2(0.0, hidden), galley, BONE);
    }

    pub fn draw(&mut self, menu: &mut Menu, width: f32) -> Option<Leaving> {
        let pen = menu.pen;
        let input = menu.input;
        let field = Rect::from_min_size(pos2(LEFT, menu.y + 6.0), vec2(width, 170.0));
        let enters = self.take_typing(&input);
        self.draw_field(pen, field);
        // Letters that steer a menu are only letters here.
        let nav = input.nav.filter(|_| !matches!(input.pressed, Some(Button::Key(_))));
        let rows = LETTERS.len() + 1;
        match nav {
            Some(Nav::Up) => self.row = (self.row + rows - 1) % rows,
            Some(Nav::Down) => self.row = (self.row + 1) % rows,
            Some(Nav::Left) => self.column = (self.column + 10 - self.key_width()) % 10,
            Some(Nav::Right) => self.column = (self.column + self.key_width()) % 10,
            Some(Nav::Back) => self.put(InputEvent::BACKSPACE),
            _ => {}
        }
        let corner = field.left_bottom() + vec2(0.0, 18.0);
        let clicked = self.draw_keys(pen, corner, input.click(pen));
        let help = "Type and press Enter, or pick letters with the pad or the mouse.";
        pen.text(corner + vec2(0.0, KEY_SIZE.y * rows as f32 + 8.0), Align2::LEFT_TOP, help, 22.0, FADED);
        if clicked || nav == Some(Nav::Accept) { self.press() } else { enters.then_some(Leaving::Next) }
    }

    fn key_width(&self) -> usize {
        if self.row < LETTERS.len() { 1 } else { 2 }
    }

    fn label(&self, row: usize, column: usize) -> String {
        match LETTERS.get(row).map(|letters| &letters[column..=column]) {
            Some(letter) if self.is_shifted => letter.to_uppercase(),
            Some(letter) => letter.into(),
            None => COMMANDS[column / 2].into(),
        }
    }

    /// Returns whether a key was clicked, which selects it.
    fn draw_keys(&mut self, pen: &Pen, corner: Pos2, click: Option<Pos2>) -> bool {
        let mut clicked = false;
        for row in 0..=LETTERS.len() {
            let width = if row < LETTERS.len() { 1 } else { 2 };
            for column in (0..10).step_by(width) {
                let key = Rect::from_min_size(
                    corner + KEY_SIZE * vec2(column as f32, row as f32),
                    KEY_SIZE * vec2(width as f32, 1.0),
                );
                if click.is_some_and(|point| key.contains(point)) {
                    self.row = row;
                    self.column = column;
                    clicked = true;
                }
                let color = if (self.row, self.column / width) == (row, column / width) { AMBER } else { BONE };
                pen.painter.rect_filled(
                    key.shrink(3.0),
                    5.0,
                    color.gamma_multiply(if color == AMBER { 0.3 } else { 0.08 }),
                );
                pen.text(key.center(), Align2::CENTER_CENTER, &self.label(row, column), 26.0, color);
            }
        }
        clicked
    }

    fn press(&mut self) -> Option<Leaving> {
        match self.label(self.row, self.column).as_str() {
            "Next" => return Some(Leaving::Next),
            "Back" => return Some(Leaving::Back),
            "Shift" => self.is_shifted = !self.is_shifted,
            "Space" => self.put(' '),
            "Delete" => self.put(InputEvent::BACKSPACE),
            letter => {
                letter.chars().for_each(|letter| self.put(letter));
                self.is_shifted = false;
            }
        }
        None
    }
}
