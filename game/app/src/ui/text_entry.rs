//! Free text, from a keyboard, or from keys on the screen that a pad or a mouse presses.

use egui::style::TextCursorStyle;
use egui::text_edit::TextEditState;
use egui::{Align2, Event, Id, Key, Modifiers, Pos2, Rect, ScrollArea, Stroke, TextEdit, UiBuilder, pos2, vec2};
use zr_platform::{Button, InputEvent, KeyCode};

use super::canvas::{AMBER, BONE, Canvas, FADED, night};
use super::menu::{LEFT, Menu, MenuInput, Nav};

const CHARS_MAX: usize = 1000;
const LETTERS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?"];
/// The command keys, each as wide as two letter keys.
const COMMANDS: [&str; 5] = ["Shift", "Space", "Delete", "Back", "Next"];
const KEY_SIZE: egui::Vec2 = vec2(66.0, 50.0);

#[derive(Default)]
pub struct TextEntry {
    pub text: String,
    /// The edits that the field will make when it is next drawn.
    edits: Vec<Event>,
    caret: TextEditState,
    /// The selected key on the screen.
    row: usize,
    column: usize,
    is_shifted: bool,
}

/// How the participant leaves the field.
pub enum Exit {
    Next,
    Back,
}

impl TextEntry {
    pub fn with_text(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn press_key(&mut self, key: Key) {
        self.edits.push(Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::NONE,
        });
    }

    /// Takes what the keyboard typed, and returns whether Enter was pressed.
    pub fn take_typing(&mut self, input: &MenuInput) -> bool {
        match (input.typed, input.pressed) {
            (Some(InputEvent::BACKSPACE), _) => self.press_key(Key::Backspace),
            (Some(letter), _) => self.edits.push(Event::Text(letter.into())),
            (None, Some(Button::Key(KeyCode::ArrowLeft))) => self.press_key(Key::ArrowLeft),
            (None, Some(Button::Key(KeyCode::ArrowRight))) => self.press_key(Key::ArrowRight),
            (None, Some(Button::Key(KeyCode::Home))) => self.press_key(Key::Home),
            (None, Some(Button::Key(KeyCode::End))) => self.press_key(Key::End),
            (None, Some(Button::Key(KeyCode::Delete))) => self.press_key(Key::Delete),
            _ => {}
        }
        matches!(input.pressed, Some(Button::Key(KeyCode::Enter | KeyCode::NumpadEnter)))
    }

    /// Draws the text, and makes the edits that are waiting. A long text scrolls, so that the caret stays in view.
    pub fn draw_field(&mut self, canvas: &Canvas, field: Rect) {
        canvas.painter.rect(field, 6.0, night(0.6), Stroke::new(1.5, FADED), egui::StrokeKind::Inside);
        let context = canvas.painter.ctx();
        let id = Id::unique("text entry");
        // egui is sent no other input, and the field always has the keyboard.
        context.input_mut(|input| input.events.append(&mut self.edits));
        context.memory_mut(|memory| memory.request_focus(id));
        self.caret.clone().store(context, id);

        let place = UiBuilder::new().layer_id(canvas.painter.layer_id()).max_rect(field.shrink(10.0));
        let mut ui = egui::Ui::new(context.clone(), id.with("field"), place);
        // A caret that blinked would keep the window from resting.
        ui.visuals_mut().text_cursor =
            TextCursorStyle { stroke: Stroke::new(2.0, BONE), blink: false, ..Default::default() };
        let edit = TextEdit::multiline(&mut self.text)
            .id(id)
            .char_limit(CHARS_MAX)
            .font(egui::FontId::proportional(24.0))
            .text_color(BONE)
            .frame(egui::Frame::NONE)
            .desired_rows(1)
            .desired_width(f32::INFINITY);
        self.caret = ScrollArea::vertical().animated(false).show(&mut ui, |ui| edit.show(ui).state).inner;
    }

    pub fn draw(&mut self, menu: &mut Menu, width: f32) -> Option<Exit> {
        let canvas = menu.canvas;
        let input = menu.input;
        let field = Rect::from_min_size(pos2(LEFT, menu.y + 6.0), vec2(width, 170.0));
        let enters = self.take_typing(&input);
        // Letters that steer a menu are only letters here.
        let nav = input.nav.filter(|_| !matches!(input.pressed, Some(Button::Key(_))));
        let rows = LETTERS.len() + 1;
        match nav {
            Some(Nav::Up) => self.row = (self.row + rows - 1) % rows,
            Some(Nav::Down) => self.row = (self.row + 1) % rows,
            Some(Nav::Left) => self.column = (self.column + 10 - self.key_width()) % 10,
            Some(Nav::Right) => self.column = (self.column + self.key_width()) % 10,
            Some(Nav::Back) => self.press_key(Key::Backspace),
            _ => {}
        }
        let corner = field.left_bottom() + vec2(0.0, 18.0);
        let clicked = self.draw_keys(canvas, corner, input.click(canvas));
        let help = "Type and press Enter, or pick letters with the pad or the mouse.";
        canvas.text(corner + vec2(0.0, KEY_SIZE.y * rows as f32 + 8.0), Align2::LEFT_TOP, help, 22.0, FADED);
        let exit = if clicked || nav == Some(Nav::Accept) { self.press() } else { enters.then_some(Exit::Next) };
        self.draw_field(canvas, field);
        exit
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
    fn draw_keys(&mut self, canvas: &Canvas, corner: Pos2, click: Option<Pos2>) -> bool {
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
                canvas.painter.rect_filled(
                    key.shrink(3.0),
                    5.0,
                    color.gamma_multiply(if color == AMBER { 0.3 } else { 0.08 }),
                );
                canvas.text(key.center(), Align2::CENTER_CENTER, &self.label(row, column), 26.0, color);
            }
        }
        clicked
    }

    fn press(&mut self) -> Option<Exit> {
        match self.label(self.row, self.column).as_str() {
            "Next" => return Some(Exit::Next),
            "Back" => return Some(Exit::Back),
            "Shift" => self.is_shifted = !self.is_shifted,
            "Space" => self.edits.push(Event::Text(" ".into())),
            "Delete" => self.press_key(Key::Backspace),
            letter => {
                self.edits.push(Event::Text(letter.into()));
                self.is_shifted = false;
            }
        }
        None
    }
}
