//! Free text, from a keyboard, or from keys on the screen that a pad or a mouse presses.

use egui::style::TextCursorStyle;
use egui::text_edit::TextEditState;
use egui::{Align2, Event, Id, Key, Modifiers, Pos2, Rect, ScrollArea, Stroke, TextEdit, UiBuilder, pos2, vec2};
use zr_platform::{Button, InputEvent, KeyCode};

use super::canvas::{AMBER, BONE, Canvas, FADED, night};
use super::menu::{LEFT, Menu, MenuInput, Nav};

const CHARS_MAX: usize = 1000;
const LETTERS: [&str; 4] = ["1234567890", "qwertyuiop", "asdfghjkl'", "zxcvbnm,.?"];
const COMMANDS: [(Command, &str); 5] = [
    (Command::Shift, "Shift"),
    (Command::Space, "Space"),
    (Command::Delete, "Delete"),
    (Command::Exit(Exit::Back), "Back"),
    (Command::Exit(Exit::Next), "Next"),
];
/// Each row's keys share its width, since a study's language decides how many there are.
const ROW_SIZE: egui::Vec2 = vec2(660.0, 50.0);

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
#[derive(Clone, Copy)]
pub enum Exit {
    Next,
    Back,
}

/// What a key on the screen does.
#[derive(Clone, Copy)]
enum Command {
    /// It types its label.
    Letter,
    Shift,
    Space,
    Delete,
    Exit(Exit),
}

/// The keys of a row, with their labels.
type Row = Vec<(Command, String)>;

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
        let rows = self.rows(canvas);
        let columns = rows[self.row].len();
        match nav {
            Some(Nav::Up) => self.move_to_row((self.row + rows.len() - 1) % rows.len(), &rows),
            Some(Nav::Down) => self.move_to_row((self.row + 1) % rows.len(), &rows),
            Some(Nav::Left) => self.column = (self.column + columns - 1) % columns,
            Some(Nav::Right) => self.column = (self.column + 1) % columns,
            Some(Nav::Back) => self.press_key(Key::Backspace),
            _ => {}
        }
        let corner = field.left_bottom() + vec2(0.0, 18.0);
        let clicked = self.draw_keys(canvas, &rows, corner, input.click(canvas));
        let help = canvas.say("Type and press Enter, or pick letters with the pad or the mouse.");
        canvas.text(corner + vec2(0.0, ROW_SIZE.y * rows.len() as f32 + 8.0), Align2::LEFT_TOP, help, 22.0, FADED);
        let pressed = rows[self.row].get(self.column).filter(|_| clicked || nav == Some(Nav::Accept));
        let exit = pressed.map_or(enters.then_some(Exit::Next), |(command, label)| self.press(*command, label));
        self.draw_field(canvas, field);
        exit
    }

    fn rows(&self, canvas: &Canvas) -> Vec<Row> {
        let label = |letter: char| if self.is_shifted { letter.to_uppercase().collect() } else { letter.into() };
        let letters =
            LETTERS.map(|row| canvas.say(row).chars().map(|letter| (Command::Letter, label(letter))).collect());
        let commands = COMMANDS.map(|(command, label)| (command, canvas.say(label).to_owned()));
        letters.into_iter().chain([commands.into()]).filter(|row: &Row| !row.is_empty()).collect()
    }

    fn move_to_row(&mut self, row: usize, rows: &[Row]) {
        self.column = self.column * rows[row].len() / rows[self.row].len();
        self.row = row;
    }

    /// Returns whether a key was clicked, which selects it.
    fn draw_keys(&mut self, canvas: &Canvas, rows: &[Row], corner: Pos2, click: Option<Pos2>) -> bool {
        let mut clicked = false;
        for (row, keys) in rows.iter().enumerate() {
            let size = ROW_SIZE / vec2(keys.len() as f32, 1.0);
            for (column, (_, label)) in keys.iter().enumerate() {
                let key = Rect::from_min_size(corner + size * vec2(column as f32, row as f32), size);
                if click.is_some_and(|point| key.contains(point)) {
                    self.row = row;
                    self.column = column;
                    clicked = true;
                }
                let is_selected = (self.row, self.column) == (row, column);
                let (color, opacity) = if is_selected { (AMBER, 0.3) } else { (BONE, 0.08) };
                canvas.painter.rect_filled(key.shrink(3.0), 5.0, color.gamma_multiply(opacity));
                canvas.text_within(key.center(), Align2::CENTER_CENTER, label, 26.0, size.x - 12.0, color);
            }
        }
        clicked
    }

    fn press(&mut self, command: Command, label: &str) -> Option<Exit> {
        match command {
            Command::Exit(exit) => return Some(exit),
            Command::Shift => self.is_shifted = !self.is_shifted,
            Command::Space => self.edits.push(Event::Text(" ".into())),
            Command::Delete => self.press_key(Key::Backspace),
            Command::Letter => {
                self.edits.push(Event::Text(label.into()));
                self.is_shifted = false;
            }
        }
        None
    }
}
