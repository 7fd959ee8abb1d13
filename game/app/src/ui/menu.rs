//! A column of rows that pad, keys and mouse work alike.

use egui::{Align2, Color32, Pos2, Rect, Stroke, pos2, vec2};
use zr_platform::{Button, MouseButton};

use super::canvas::{AMBER, BONE, Canvas, FADED, SLIME, night};
use crate::store::Limit;

pub const LEFT: f32 = 56.0;
pub const WIDTH: f32 = 520.0;
/// Of a study's texts.
pub const TEXT_WIDTH: f32 = 850.0;
const ROW_HEIGHT: f32 = 42.0;
/// Room for two lines of help under the rows, and for a line at the foot of the page.
const HELP_HEIGHT: f32 = 112.0;
const TEXT_SIZE: f32 = 27.0;
const VALUE_WIDTH: f32 = 250.0;
const TRACK_WIDTH: f32 = 150.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nav {
    Up,
    Down,
    Left,
    Right,
    Accept,
    Back,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct MenuInput {
    pub nav: Option<Nav>,
    /// `nav` comes from a direction that is still held.
    pub is_repeat: bool,
    pub pressed: Option<Button>,
    /// When that button went down. A slow frame hands it on later.
    pub pressed_s: f64,
    pub typed: Option<char>,
    pub pointer_px: Option<glam::Vec2>,
    /// The left mouse button is down.
    pub dragging: bool,
}

/// The selected row, which is what a page remembers between frames.
#[derive(Clone, Copy, Debug, Default)]
pub struct Selection {
    selected: usize,
    /// The selected slider follows the pointer.
    grabbed: bool,
}

/// What a page is drawn on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ground {
    /// A panel that fades into the scene.
    Scene,
    /// One colour, which hides the scene.
    Plain,
}

impl Selection {
    /// No row is selected, until Up or Down is pressed.
    pub const NONE: Self = Self { selected: usize::MAX, grabbed: false };

    /// Draws one page, whose rows `page` adds, and moves the selection through them.
    pub fn draw<T>(
        &mut self,
        canvas: &Canvas,
        input: MenuInput,
        ground: Ground,
        page: impl FnOnce(&mut Menu) -> T,
    ) -> T {
        match ground {
            Ground::Scene => {
                let panel = Rect::from_min_max(Pos2::ZERO, pos2(LEFT + WIDTH - 130.0, canvas.screen.bottom()));
                canvas.fill_shade(panel, night(0.8));
                canvas.fade_out(Rect::from_min_size(panel.right_top(), vec2(260.0, panel.height())), night(0.8));
            }
            Ground::Plain => canvas.fill_shade(canvas.screen, Color32::from_rgb(0x1c, 0x1a, 0x30)),
        }
        self.grabbed &= input.dragging && input.pressed.is_none();
        let mut menu = Menu { canvas, input, y: 36.0, selection: self, rows: 0, help: "" };
        let outcome = page(&mut menu);
        menu.end();
        outcome
    }
}

impl MenuInput {
    /// Where the left button went down, in points.
    pub fn click(&self, canvas: &Canvas) -> Option<Pos2> {
        self.pointer(canvas).filter(|_| self.click_px().is_some())
    }

    pub fn click_px(&self) -> Option<glam::Vec2> {
        self.pointer_px.filter(|_| self.pressed == Some(Button::Mouse(MouseButton::Left)))
    }

    pub fn pointer(&self, canvas: &Canvas) -> Option<Pos2> {
        self.pointer_px.map(|point| pos2(point.x, point.y) / canvas.pixels_per_point)
    }
}

pub struct Menu<'a> {
    pub canvas: &'a Canvas,
    pub input: MenuInput,
    /// The top of the next row.
    pub y: f32,
    selection: &'a mut Selection,
    rows: usize,
    help: &'a str,
}

struct Row {
    rect: Rect,
    color: Color32,
    nav: Option<Nav>,
    click: Option<Pos2>,
    selected: bool,
}

impl<'a> Menu<'a> {
    pub fn heading(&mut self, text: &str, size: f32, color: Option<Color32>) {
        self.y =
            self.canvas.title(pos2(LEFT, self.y), Align2::LEFT_TOP, text, size, color.unwrap_or(SLIME)).bottom() + 8.0;
    }

    pub fn paragraph(&mut self, text: &str, size: f32, width: f32, color: Color32) {
        self.y = self.canvas.wrapped(pos2(LEFT, self.y), text, size, width, color).bottom() + 10.0;
    }

    /// Draws a paragraph, in type smaller than `size` if it would otherwise be taller than `height`.
    pub fn paragraph_within(&mut self, text: &str, size: f32, [width, height]: [f32; 2]) {
        let sizes = (0..8).map(|step| size * 0.92_f32.powi(step));
        let mut fitting = sizes.filter(|&size| {
            self.canvas.painter.layout(text.into(), egui::FontId::proportional(size), BONE, width).size().y <= height
        });
        let size = fitting.next().unwrap_or(size / 2.0);
        self.paragraph(text, size, width, BONE);
    }

    /// Moves the selection, now that the number of rows is known, and explains the selected row.
    fn end(self) {
        self.canvas.page_height.set(self.y + HELP_HEIGHT);
        if self.rows == 0 {
            return;
        }
        self.selection.selected = match (self.input.nav, self.selection.selected) {
            (Some(Nav::Up), selected) => (selected.min(self.rows) + self.rows - 1) % self.rows,
            (Some(Nav::Down), selected) => selected.wrapping_add(1) % self.rows,
            (_, usize::MAX) => usize::MAX,
            (_, selected) => selected % self.rows,
        };
        self.canvas.paragraph(pos2(LEFT, self.y + 14.0), Align2::LEFT_TOP, self.help, WIDTH + 30.0, FADED);
    }

    fn row(&mut self, label: &str, help: &'a str) -> Row {
        let rect = Rect::from_min_size(pos2(LEFT, self.y), vec2(WIDTH, ROW_HEIGHT));
        let band = rect.expand2(vec2(16.0, 0.0));
        let hover = self.input.pointer(self.canvas).filter(|&point| band.contains(point) && point.y < band.bottom());
        let click = hover.and(self.input.click(self.canvas));
        // Hovering never selects: a tracker's own software may be moving the pointer.
        if click.is_some() {
            self.selection.selected = self.rows;
        }
        let selected = self.selection.selected == self.rows;
        if selected {
            self.canvas.fade_out(band.shrink2(vec2(0.0, 2.0)), AMBER.gamma_multiply(0.22));
            self.canvas.fill(Rect::from_min_size(band.min + vec2(0.0, 2.0), vec2(4.0, ROW_HEIGHT - 4.0)), AMBER);
        } else if hover.is_some() {
            self.canvas.fade_out(band.shrink2(vec2(0.0, 2.0)), BONE.gamma_multiply(0.1));
        }
        if hover.is_some() || (selected && self.help.is_empty()) {
            self.help = help;
        }
        let color = if selected { AMBER } else { BONE };
        self.canvas.text(rect.left_center(), Align2::LEFT_CENTER, label, TEXT_SIZE, color);
        self.rows += 1;
        self.y = rect.bottom();
        Row { rect, color, nav: self.input.nav.filter(|_| selected), click, selected }
    }

    pub fn button(&mut self, label: &str, help: &'a str) -> bool {
        self.button_with(label, "", help)
    }

    /// A button that is grey, and does nothing, unless it `is_open`. It keeps its place, so that no other row moves.
    pub fn button_if(&mut self, is_open: bool, label: &str, aside: &str) -> bool {
        if is_open {
            return self.button_with(label, aside, "");
        }
        let row = self.row("", "");
        self.canvas.text(row.rect.left_center(), Align2::LEFT_CENTER, label, TEXT_SIZE, FADED.gamma_multiply(0.45));
        false
    }

    /// A button with a band under it, which tells it from the text above while no row is selected.
    pub fn banded_button(&mut self, label: &str) -> bool {
        let band = Rect::from_min_size(pos2(LEFT, self.y), vec2(WIDTH, ROW_HEIGHT)).expand2(vec2(16.0, -2.0));
        self.canvas.fade_out(band, FADED.gamma_multiply(0.2));
        self.canvas.fill(band.with_max_x(band.left() + 4.0), FADED);
        self.button(label, "")
    }

    /// Draws the key that presses the next row. It stands in the margin, so that it is not read as part of the label.
    pub fn key_cap(&self, key: &str) {
        let cap = Rect::from_center_size(pos2(21.0, self.y + ROW_HEIGHT / 2.0), vec2(26.0, 26.0));
        self.canvas.painter.rect_stroke(
            cap,
            5.0,
            Stroke::new(1.5, FADED.gamma_multiply(0.6)),
            egui::StrokeKind::Inside,
        );
        self.canvas.text(cap.center(), Align2::CENTER_CENTER, key, 18.0, FADED);
    }

    /// Rows count from 0.
    pub fn select(&mut self, row: usize) {
        self.selection.selected = row;
    }

    /// `aside` stands at the right of the row.
    pub fn button_with(&mut self, label: &str, aside: &str, help: &'a str) -> bool {
        let row = self.row(label, help);
        self.canvas.text(
            row.rect.right_center(),
            Align2::RIGHT_CENTER,
            aside,
            23.0,
            if row.selected { AMBER } else { FADED },
        );
        row.click.is_some() || row.nav == Some(Nav::Accept)
    }

    /// A button that one of `shortcuts` presses from anywhere on the page. The last is shown on it.
    pub fn shortcut(&mut self, label: &str, shortcuts: &[Button], help: &'a str) -> bool {
        let chosen = self.button(label, help);
        if let Some(shown) = shortcuts.last() {
            let badge = Rect::from_center_size(pos2(LEFT + 330.0, self.y - ROW_HEIGHT / 2.0), vec2(76.0, 28.0));
            self.canvas.painter.rect_stroke(
                badge,
                14.0,
                Stroke::new(1.5, FADED.gamma_multiply(0.6)),
                egui::StrokeKind::Inside,
            );
            let name = if matches!(shown, Button::Pad(_)) {
                format!("Pad {shown}")
            } else {
                self.canvas.keyboard.name(*shown)
            };
            self.canvas.text(badge.center(), Align2::CENTER_CENTER, &name, 20.0, FADED);
        }
        chosen || self.input.pressed.is_some_and(|button| shortcuts.contains(&button))
    }

    pub fn back(&mut self) -> bool {
        self.button(self.canvas.say("Back"), "") || self.input.nav == Some(Nav::Back)
    }

    /// Steps through `options`. A value that is not among them is shown, and left at the first step.
    pub fn choice<T: Copy + PartialEq>(
        &mut self,
        label: &str,
        value: &mut T,
        options: &[T],
        name: impl Fn(T) -> String,
        help: &'a str,
    ) {
        let row = self.row(label, help);
        let field = row.rect.with_min_x(row.rect.right() - VALUE_WIDTH);
        let on_left_arrow =
            row.click.is_some_and(|point| (field.left() - 16.0..field.left() + 50.0).contains(&point.x));
        let index = options.iter().position(|option| option == value);
        if row.nav == Some(Nav::Left) || on_left_arrow {
            *value = options[(index.unwrap_or(0) + options.len() - 1) % options.len()];
        } else if matches!(row.nav, Some(Nav::Right | Nav::Accept)) || row.click.is_some() {
            *value = options[index.map_or(0, |index| (index + 1) % options.len())];
        }
        self.canvas.text(field.center(), Align2::CENTER_CENTER, &name(*value), TEXT_SIZE - 2.0, row.color);
        for (tip, inward) in [(field.left_center(), 11.0), (field.right_center(), -11.0)] {
            self.canvas.polygon(
                [tip, tip + vec2(inward, -0.7 * inward), tip + vec2(inward, 0.7 * inward)],
                if row.selected { AMBER } else { FADED },
            );
        }
    }

    /// A choice that shows all of its options. Those that are not open are grey, and the first then stands in for them.
    pub fn options<T: Copy + PartialEq + std::fmt::Debug>(
        &mut self,
        label: &str,
        value: &mut T,
        options: &[T],
        is_open: impl Fn(T) -> bool,
        help: &'a str,
    ) {
        let row = self.row(label, help);
        let open: Vec<_> = options.iter().copied().filter(|&option| is_open(option)).collect();
        let index = open.iter().position(|option| option == value).unwrap_or(0);
        match row.nav.filter(|_| open.len() > 1) {
            Some(Nav::Left) => *value = open[(index + open.len() - 1) % open.len()],
            Some(Nav::Right | Nav::Accept) => *value = open[(index + 1) % open.len()],
            _ => {}
        }
        let mut right = row.rect.right_center();
        for &option in options.iter().rev() {
            let is_chosen = open.get(index) == Some(&option);
            let color =
                if is_chosen { row.color } else { FADED.gamma_multiply(if is_open(option) { 1.0 } else { 0.35 }) };
            let place = self.canvas.text(right, Align2::RIGHT_CENTER, &format!("{option:?}"), 23.0, color);
            if is_chosen {
                self.canvas.fill(place.with_min_y(place.bottom() - 2.0).translate(vec2(0.0, 2.0)), color);
            }
            if row.click.is_some_and(|point| place.x_range().expand(10.0).contains(point.x)) && is_open(option) {
                *value = option;
            }
            right.x = place.left() - 22.0;
        }
    }

    pub fn toggle(&mut self, label: &str, value: &mut bool, help: &'a str) {
        self.choice(label, value, &[false, true], |on| if on { "On" } else { "Off" }.into(), help);
    }

    /// Returns the value, changed or not.
    pub fn slider(
        &mut self,
        label: &str,
        value: f64,
        limit: Limit,
        name: impl Fn(f64) -> String,
        help: &'a str,
    ) -> f64 {
        let row = self.row(label, help);
        self.track(&row, value, limit, name)
    }

    /// A slider with a padlock, which Accept or a click beside the track opens and shuts.
    pub fn lockable_slider(
        &mut self,
        label: &str,
        value: f64,
        limit: Limit,
        name: impl Fn(f64) -> String,
        locked: &mut bool,
        help: &'a str,
    ) -> f64 {
        let row = self.row(label, help);
        let body = Rect::from_center_size(
            pos2(row.rect.right() - VALUE_WIDTH - 36.0, row.rect.center().y + 4.0),
            vec2(18.0, 14.0),
        );
        *locked ^=
            row.nav == Some(Nav::Accept) || row.click.is_some_and(|point| (point.x - body.center().x).abs() < 22.0);
        let color = if *locked { AMBER } else { FADED.gamma_multiply(0.6) };
        let open = if *locked { 0.0 } else { 9.0 };
        let shackle = [(-5.0, 0.0), (-5.0, -6.0), (-2.0, -9.0), (2.0, -9.0), (5.0, -6.0), (5.0, 0.0)];
        self.canvas
            .painter
            .line(shackle.map(|(x, y)| body.center_top() + vec2(x + open, y)).into(), Stroke::new(2.5, color));
        self.canvas.fill(body, color);
        self.track(&row, value, limit, name)
    }

    fn track(&mut self, row: &Row, mut value: f64, limit: Limit, name: impl Fn(f64) -> String) -> f64 {
        let track = Rect::from_min_size(
            pos2(row.rect.right() - VALUE_WIDTH, row.rect.center().y - 3.0),
            vec2(TRACK_WIDTH, 6.0),
        );
        self.selection.grabbed |= row.click.is_some_and(|point| track.x_range().expand(12.0).contains(point.x));
        let steps = match (row.nav, self.input.pointer(self.canvas).filter(|_| row.selected && self.selection.grabbed))
        {
            (Some(Nav::Left), _) => Some((value / limit.step - 1e-3).ceil() - 1.0),
            (Some(Nav::Right), _) => Some((value / limit.step + 1e-3).floor() + 1.0),
            (_, Some(point)) => Some(
                ((limit.min + f64::from((point.x - track.left()) / TRACK_WIDTH) * (limit.max - limit.min))
                    / limit.step)
                    .round(),
            ),
            _ => None,
        };
        if let Some(steps) = steps {
            // Dividing gives 0.35, where multiplying would save 0.35000000000000003.
            value = (steps / limit.step.recip().round()).clamp(limit.min, limit.max);
        }
        let knob =
            track.left_center() + vec2(TRACK_WIDTH * ((value - limit.min) / (limit.max - limit.min)) as f32, 0.0);
        self.canvas.fill(track, FADED.gamma_multiply(0.3));
        self.canvas.fill(track.with_max_x(knob.x), row.color);
        self.canvas.painter.circle_filled(knob, 9.0, row.color);
        self.canvas.text(row.rect.right_center(), Align2::RIGHT_CENTER, &name(value), TEXT_SIZE - 2.0, row.color);
        value
    }
}
