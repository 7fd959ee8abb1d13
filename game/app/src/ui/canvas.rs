//! What text and shapes are drawn on, and the game's colours.

use std::cell::{Cell, RefCell};
use std::fmt::Display;
use std::sync::Arc;

use egui::{Align, Align2, Color32, FontFamily, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, vec2};
use zr_lab::study::Phrases;
use zr_platform::{Button, KeyboardLayout};

pub const BONE: Color32 = Color32::from_rgb(0xf2, 0xea, 0xd8);
pub const FADED: Color32 = Color32::from_rgb(0xb0, 0xaa, 0xc0);
pub const AMBER: Color32 = Color32::from_rgb(0xff, 0xc0, 0x58);
pub const BLOOD: Color32 = Color32::from_rgb(0xe0, 0x38, 0x3c);
pub const NOTICED: Color32 = Color32::from_rgb(0x8c, 0xdc, 0xff);
pub const SLIME: Color32 = Color32::from_rgb(0xbc, 0xdc, 0x84);
const NIGHT: Color32 = Color32::from_rgb(0x0a, 0x08, 0x16);

pub fn night(opacity: f32) -> Color32 {
    NIGHT.gamma_multiply(opacity)
}

pub fn title_family() -> FontFamily {
    FontFamily::Name("title".into())
}

pub struct Canvas {
    pub painter: Painter,
    /// The layer under all that `painter` draws. It has hard edges and is cheap to fill, so large areas go here.
    pub shade: RefCell<Mesh>,
    pub screen: Rect,
    pub pixels_per_point: f32,
    pub keyboard: KeyboardLayout,
    pub phrases: Arc<Phrases>,
    /// The height in points that the menu on it needs, if there is one.
    pub page_height: Cell<f32>,
}

impl Canvas {
    /// One of the game's phrases, in the study's language. All that a study can show is in `assets/phrases.toml`.
    pub fn say<'a>(&'a self, english: &'a str) -> &'a str {
        self.phrases.say(english)
    }

    /// The same for a phrase with placeholders, whose values come in the English order.
    pub fn say_with(&self, english: &str, values: &[&dyn Display]) -> String {
        self.phrases.fill(english, values)
    }

    /// What the buttons are called on this player's keyboard.
    pub fn button_names(&self, buttons: &[Button], separator: &str) -> String {
        buttons
            .iter()
            .map(|&button| self.say(&self.keyboard.name(button)).to_owned())
            .collect::<Vec<_>>()
            .join(separator)
    }

    pub fn text(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        self.text_within(at, anchor, text, size, self.room(at, anchor), color)
    }

    /// A line of text, in smaller type if it would be wider than `width`.
    pub fn text_within(&self, at: Pos2, anchor: Align2, text: &str, size: f32, width: f32, color: Color32) -> Rect {
        self.shadowed_text(at, anchor, text, self.fitted(text, FontId::proportional(size), width), color, f32::INFINITY)
    }

    pub fn title(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        self.title_within(at, anchor, text, size, self.room(at, anchor), color)
    }

    pub fn title_within(&self, at: Pos2, anchor: Align2, text: &str, size: f32, width: f32, color: Color32) -> Rect {
        let font = self.fitted(text, FontId::new(size, title_family()), width);
        self.shadowed_text(at, anchor, text, font, color, f32::INFINITY)
    }

    pub fn paragraph(&self, at: Pos2, anchor: Align2, text: &str, width: f32, color: Color32) -> Rect {
        self.wrapped_at(at, anchor, text, 22.0, width, color)
    }

    pub fn wrapped(&self, top_left: Pos2, text: &str, size: f32, width: f32, color: Color32) -> Rect {
        self.wrapped_at(top_left, Align2::LEFT_TOP, text, size, width, color)
    }

    pub fn wrapped_at(&self, at: Pos2, anchor: Align2, text: &str, size: f32, width: f32, color: Color32) -> Rect {
        self.shadowed_text(at, anchor, text, FontId::proportional(size), color, width)
    }

    /// How wide a line that is anchored here can be, and stay on the screen. A translation may be much the longer.
    fn room(&self, at: Pos2, anchor: Align2) -> f32 {
        let left = at.x - self.screen.left();
        let right = self.screen.right() - at.x;
        let room = match anchor.x() {
            Align::Min => right,
            Align::Center => 2.0 * left.min(right),
            Align::Max => left,
        };
        room - 12.0
    }

    /// Sizes are whole numbers, because each size has glyphs of its own to draw and keep.
    fn fitted(&self, text: &str, font: FontId, width: f32) -> FontId {
        let needed = self.painter.layout(text.to_owned(), font.clone(), Color32::PLACEHOLDER, f32::INFINITY).size().x;
        let size = if needed > width { (font.size * (width / needed).max(0.4)).floor() } else { font.size };
        FontId { size, ..font }
    }

    fn blank(&self, screen: Rect) -> Self {
        Self {
            painter: self.painter.clone(),
            shade: Default::default(),
            screen,
            pixels_per_point: self.pixels_per_point,
            keyboard: self.keyboard,
            phrases: self.phrases.clone(),
            page_height: Default::default(),
        }
    }

    /// Draws as if the screen ended at this `share` of its width.
    pub fn narrowed(&self, share: f32, draw: impl FnOnce(&Self)) {
        let inner = self.blank(self.screen.with_max_x(self.screen.width() * share));
        draw(&inner);
        self.shade.borrow_mut().append(inner.shade.into_inner());
        self.page_height.set(inner.page_height.get());
    }

    /// Draws another window's picture, which fills this `share` of the screen's middle at `scale` times its own size.
    /// The rest is black.
    pub fn letterboxed(&self, share: glam::Vec2, scale: f32, draw: impl FnOnce(&Self)) {
        let place = Rect::from_center_size(self.screen.center(), self.screen.size() * vec2(share.x, share.y));
        let layer = egui::LayerId::new(egui::Order::Background, egui::Id::unique("within"));
        let screen = place.translate(-place.min.to_vec2());
        let painter = Painter::new(self.painter.ctx().clone(), layer, screen);
        let inner = Self { painter, pixels_per_point: self.pixels_per_point / scale, ..self.blank(screen) };
        draw(&inner);
        self.painter.ctx().set_transform_layer(layer, egui::emath::TSTransform::from_translation(place.min.to_vec2()));
        let mut shade = inner.shade.into_inner();
        shade.translate(place.min.to_vec2());
        self.shade.borrow_mut().append(shade);
        let Rect { min, max } = place;
        let bars = [
            self.screen.with_max_x(min.x),
            self.screen.with_min_x(max.x),
            self.screen.with_max_y(min.y),
            self.screen.with_min_y(max.y),
        ];
        for bar in bars {
            self.fill_shade(bar, Color32::BLACK);
        }
    }

    /// Draws text with a shadow, which keeps it legible over any part of the scene.
    fn shadowed_text(&self, at: Pos2, anchor: Align2, text: &str, font: FontId, color: Color32, width: f32) -> Rect {
        let shadow = (font.size / 18.0).max(1.0 / self.pixels_per_point);
        let galley = self.painter.layout(text.to_owned(), font, Color32::PLACEHOLDER, width);
        let rect = anchor.anchor_size(at, galley.size());
        self.painter.galley(rect.min + vec2(shadow, shadow), galley.clone(), night(0.8 * f32::from(color.a()) / 255.0));
        self.painter.galley(rect.min, galley, color);
        rect
    }

    pub fn fill(&self, rect: Rect, color: Color32) {
        self.painter.rect_filled(rect, 0.0, color);
    }

    /// Like [`fill`](Self::fill), but in the shade.
    pub fn fill_shade(&self, rect: Rect, color: Color32) {
        self.shade.borrow_mut().add_colored_rect(rect, color);
    }

    /// Fills `rect` in the shade, fading from `color` at the left edge to nothing at the right.
    pub fn fade_out(&self, rect: Rect, color: Color32) {
        let mut mesh = Mesh::default();
        for (corner, color) in [
            (rect.left_top(), color),
            (rect.left_bottom(), color),
            (rect.right_top(), Color32::TRANSPARENT),
            (rect.right_bottom(), Color32::TRANSPARENT),
        ] {
            mesh.colored_vertex(corner, color);
        }
        mesh.indices = vec![0, 1, 2, 2, 1, 3];
        self.shade.borrow_mut().append(mesh);
    }

    /// A line of text on a dark band.
    pub fn label(&self, at: Pos2, anchor: Align2, text: &str, size: f32, color: Color32) -> Rect {
        let rect = self.text(at, anchor, text, size, color);
        self.fill_shade(rect.expand2(vec2(0.4 * size, 0.1 * size)), night(0.65));
        rect
    }

    /// A line through points that may repeat, as those of a still gaze do. egui would make vertices of no number there.
    pub fn trail(&self, mut points: Vec<Pos2>, stroke: Stroke) {
        points.dedup_by(|next, kept| next.distance(*kept) < 0.5);
        self.painter.line(points, stroke);
    }

    /// This `share` of a circle, clockwise from its top.
    pub fn ring(&self, centre: Pos2, radius: f32, share: f32, stroke: Stroke) {
        const PIECES: f32 = 32.0;
        let pieces = (share * PIECES).ceil() as u32;
        let point = |piece: u32| {
            let turns = (piece as f32 / PIECES).min(share) - 0.25;
            centre + egui::Vec2::angled(std::f32::consts::TAU * turns) * radius
        };
        if share > 0.01 {
            self.painter.line((0..=pieces).map(point).collect(), stroke);
        }
    }

    /// An open eye, which marks whatever is worked by looking at it.
    pub fn eye(&self, centre: Pos2, half_width: f32, color: Color32) {
        self.painter.add(Shape::ellipse_stroke(centre, vec2(1.0, 0.55) * half_width, Stroke::new(3.0, color)));
        self.painter.circle_filled(centre, 0.3 * half_width, color);
    }

    pub fn polygon(&self, points: impl IntoIterator<Item = Pos2>, color: Color32) {
        self.painter.add(Shape::convex_polygon(points.into_iter().collect(), color, Stroke::NONE));
    }
}
