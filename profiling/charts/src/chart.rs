//! Charts as inline SVG. Marks are placed in the axes' own units.

use maud::{Markup, html};

/// Okabe and Ito's palette, whose colours colour-blind readers can tell apart.
pub const COLORS: [&str; 8] = ["#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#f0e442", "#666666"];

const WIDTH: f64 = 880.0;
const HEIGHT: f64 = 290.0;
const LEFT: f64 = 64.0;
const BOTTOM: f64 = 46.0;
const MARGIN: f64 = 14.0;

/// A linear axis that starts at 0.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub max: f64,
    /// The distance between ticks, if it has any.
    step: Option<f64>,
    title: &'a str,
}

impl<'a> Axis<'a> {
    /// From 0 to the first round number at or above `value`.
    pub fn up_to(value: f64, title: &'a str) -> Self {
        let value = if value > 0.0 { value } else { 1.0 };
        let power = 10_f64.powf((value / 8.0).log10().floor());
        let step = power * [1.0, 2.0, 5.0].into_iter().find(|factor| value <= 8.0 * factor * power).unwrap_or(10.0);
        Self { max: (value / step).ceil() * step, step: Some(step), title }
    }

    /// From 0 to `max`, with no ticks and no title.
    pub fn unmarked(max: f64) -> Self {
        Self { max, step: None, title: "" }
    }

    fn ticks(self) -> impl Iterator<Item = f64> {
        let ticks = move |step: f64| (0..=(self.max / step).round() as u32).map(move |tick| f64::from(tick) * step);
        self.step.into_iter().flat_map(ticks).map(|tick| (tick * 1e6).round() / 1e6)
    }
}

/// Two axes. Its methods make the marks, which [`draw`](Self::draw) then puts on the axes.
pub struct Chart<'a> {
    pub x_axis: Axis<'a>,
    pub y_axis: Axis<'a>,
}

impl<'a> Chart<'a> {
    pub fn new(x_axis: Axis<'a>, y_axis: Axis<'a>) -> Self {
        Self { x_axis, y_axis }
    }

    fn x(&self, value: f64) -> f64 {
        tenths(LEFT + value / self.x_axis.max * (WIDTH - LEFT - MARGIN))
    }

    fn y(&self, value: f64) -> f64 {
        tenths(HEIGHT - BOTTOM - value / self.y_axis.max * (HEIGHT - BOTTOM - MARGIN))
    }

    /// The whole chart: the grid, the ticks, the titles, and `marks` over them.
    pub fn draw(&self, marks: Markup) -> Markup {
        let Self { x_axis, y_axis } = *self;
        html! {
            svg viewBox={ "0 0 " (WIDTH) " " (HEIGHT) } role="img" aria-label={ (y_axis.title) " " (x_axis.title) } {
                @for tick in x_axis.ticks() {
                    (self.line([tick, 0.0], [tick, y_axis.max], "#eee"))
                    text x=(self.x(tick)) y=(self.y(0.0) + 18.0) text-anchor="middle" { (tick) }
                }
                @for tick in y_axis.ticks() {
                    (self.line([0.0, tick], [x_axis.max, tick], "#eee"))
                    text x=(LEFT - 8.0) y=(self.y(tick) + 4.0) text-anchor="end" { (tick) }
                }
                text x=(self.x(x_axis.max / 2.0)) y=(HEIGHT - 6.0) text-anchor="middle" { (x_axis.title) }
                text transform={ "translate(14 " (self.y(y_axis.max / 2.0)) ") rotate(-90)" } text-anchor="middle" { (y_axis.title) }
                (marks)
            }
        }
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

    /// Text under the horizontal axis.
    pub fn caption(&self, x: f64, text: &str) -> Markup {
        html! { text x=(self.x(x)) y=(self.y(0.0) + 18.0) text-anchor="middle" { (text) } }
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

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
