//! Charts as SVG. Marks are placed in the axes' own units.

use maud::{Markup, html};

use crate::{Axis, Svg};

/// Okabe and Ito's palette, whose colours colour-blind readers can tell apart.
pub const COLORS: [&str; 8] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#666666"];

const WIDTH: f64 = 880.0;
const HEIGHT: f64 = 300.0;
const LEFT: f64 = 68.0;
const BOTTOM: f64 = 56.0;
const MARGIN: f64 = 16.0;
const LINE_HEIGHT: f64 = 19.0;
/// About how wide a Latin letter is, in the widest of the usual fonts.
const LETTER_WIDTH: f64 = 7.6;

/// Two axes. Its methods make the marks, which [`draw`](Self::draw) or [`svg`](Self::svg) then puts on the axes.
pub struct Chart<'a> {
    pub x_axis: Axis<'a>,
    pub y_axis: Axis<'a>,
    width: f64,
}

impl<'a> Chart<'a> {
    pub fn new(x_axis: Axis<'a>, y_axis: Axis<'a>) -> Self {
        Self { x_axis, y_axis, width: WIDTH }
    }

    /// Half as wide, so that two stand side by side.
    pub fn narrow(self) -> Self {
        Self { width: WIDTH / 2.0, ..self }
    }

    fn x(&self, value: f64) -> f64 {
        tenths(LEFT + self.x_axis.share(value) * (self.width - LEFT - MARGIN))
    }

    fn y(&self, value: f64) -> f64 {
        tenths(HEIGHT - BOTTOM - self.y_axis.share(value) * (HEIGHT - BOTTOM - MARGIN))
    }

    /// The whole chart, for a page.
    pub fn draw(&self, marks: Markup) -> Markup {
        self.svg(marks, &[]).inline()
    }

    /// The grid, the ticks, the titles, and `marks` over them. A legend of several names goes below, in [`COLORS`].
    pub fn svg(&self, marks: Markup, legend: &[String]) -> Svg {
        let Self { x_axis, y_axis, width } = *self;
        let (legend, legend_height) = self.legend(if legend.len() > 1 { legend } else { &[] });
        let y_title = wrapped(y_axis.title, HEIGHT - BOTTOM);
        let marks = html! {
            @for tick in x_axis.ticks() {
                (self.line([tick, y_axis.min], [tick, y_axis.max], "#eee"))
                text x=(self.x(tick)) y=(HEIGHT - BOTTOM + 18.0) text-anchor="middle" { (tick) }
            }
            @for tick in y_axis.ticks() {
                (self.line([x_axis.min, tick], [x_axis.max, tick], "#eee"))
                text x=(LEFT - 6.0) y=(self.y(tick) + 4.0) text-anchor="end" { (tick) }
            }
            text x=((LEFT + width - MARGIN) / 2.0) y=(HEIGHT - 6.0) text-anchor="middle" { (x_axis.title) }
            @for (line, x) in y_title.iter().zip([12.0, 26.0]) {
                text transform={ "translate(" (x) " " ((HEIGHT - BOTTOM + MARGIN) / 2.0) ") rotate(-90)" } text-anchor="middle" { (line) }
            }
            (marks)
            (legend)
        };
        let label = format!("{} {}", y_axis.title, x_axis.title).trim().to_owned();
        Svg { size: [width, HEIGHT + legend_height], label, marks }
    }

    /// Also returns its height.
    fn legend(&self, names: &[String]) -> (Markup, f64) {
        let mut x = self.width;
        let mut y = HEIGHT - 4.0;
        let mut entries = Vec::new();
        for (name, color) in names.iter().zip(COLORS.iter().cycle()) {
            let entry_width = 30.0 + name.chars().map(letter_width).sum::<f64>();
            if x + entry_width > self.width {
                x = LEFT;
                y += LINE_HEIGHT;
            }
            entries.push(html! {
                rect x=(tenths(x)) y=(y - 11.0) width="12" height="12" fill=(color) {}
                text x=(tenths(x + 16.0)) y=(y) { (name) }
            });
            x += entry_width;
        }
        (html! { @for entry in &entries { (entry) } }, if entries.is_empty() { 0.0 } else { y + 8.0 - HEIGHT })
    }

    /// A filled rectangle, at least 2 pixels wide so that it is always visible.
    pub fn bar(&self, [left, right]: [f64; 2], [bottom, top]: [f64; 2], color: &str) -> Markup {
        let width = tenths(self.x(right) - self.x(left)).max(2.0);
        let height = tenths(self.y(bottom) - self.y(top));
        html! { rect x=(self.x(left)) y=(self.y(top)) width=(width) height=(height) fill=(color) {} }
    }

    pub fn line(&self, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2], color: &str) -> Markup {
        html! {
            line x1=(self.x(x1)) y1=(self.y(y1)) x2=(self.x(x2)) y2=(self.y(y2))
                stroke=(color) stroke-width="1.5" stroke-linecap="round" {}
        }
    }

    /// A vertical line with a short bar at each end.
    pub fn error_bar(&self, x: f64, ends: [f64; 2], color: &str) -> Markup {
        let [low, high] = ends.map(|end| self.y(end));
        let left = tenths(self.x(x) - 4.0);
        let path = format!("M{left} {low}h8m-4 0V{high}m-4 0h8");
        html! { path d=(path) fill="none" stroke=(color) stroke-width="1.5" {} }
    }

    /// `radius` is in pixels.
    pub fn dot(&self, [x, y]: [f64; 2], radius: f64, color: &str) -> Markup {
        html! { circle cx=(self.x(x)) cy=(self.y(y)) r=(tenths(radius)) fill=(color) {} }
    }

    /// Text under the horizontal axis, in one or two lines that are at most `room` of its units wide.
    pub fn caption(&self, x: f64, room: f64, text: &str) -> Markup {
        html! {
            @for (line, below) in wrapped(text, self.x(x + room) - self.x(x)).iter().zip([18.0, 32.0]) {
                text x=(self.x(x)) y=(HEIGHT - BOTTOM + below) text-anchor="middle" { (line) }
            }
        }
    }

    /// A line through `points`.
    pub fn path(&self, points: impl Iterator<Item = [f64; 2]>, color: &str) -> Markup {
        let points: String = points.map(|[x, y]| format!("{},{} ", self.x(x), self.y(y))).collect();
        html! { polyline points=(points) fill="none" stroke=(color) stroke-width="1.5" opacity="0.7" {} }
    }

    /// Text to the right of a point.
    pub fn label(&self, [x, y]: [f64; 2], text: &str) -> Markup {
        html! { text x=(self.x(x) + 7.0) y=(self.y(y) + 4.0) { (text) } }
    }
}

fn letter_width(letter: char) -> f64 {
    match letter {
        ..'\u{370}' => LETTER_WIDTH,
        // Greek, Cyrillic and other alphabets.
        '\u{370}'..'\u{2e80}' => 1.15 * LETTER_WIDTH,
        _ => 1.8 * LETTER_WIDTH,
    }
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}

/// At most two lines of this width. What does not fit is cut.
fn wrapped(text: &str, width: f64) -> Vec<String> {
    let widest = text.chars().map(letter_width).fold(LETTER_WIDTH, f64::max);
    let fitting = ((width / widest) as usize).max(3);
    let letters: Vec<_> = text.chars().collect();
    if letters.len() <= fitting {
        return vec![text.to_owned()];
    }
    let last_break = letters[..=fitting].iter().rposition(|letter| " +-_".contains(*letter));
    let (first, rest) = letters.split_at(last_break.map_or(fitting, |at| at + 1));
    let ending = if rest.len() > fitting { "…" } else { "" };
    vec![first.iter().collect(), rest.iter().take(fitting).collect::<String>() + ending]
}
