//! The kinds of plot that several sections use.

use maud::html;
use zr_charts::{Axis, COLORS, Chart};

use super::figure::Figure;
use crate::analysis::statistics::Description;

const INK: &str = "#1d1b26";
const CAPTIONS_MAX: usize = 12;

pub(super) fn color(series: usize) -> &'static str {
    COLORS[series % COLORS.len()]
}

/// Values in groups along the horizontal axis, with one of each series in a group.
pub(super) struct Grouped<'a> {
    pub(super) caption: String,
    pub(super) x_title: &'a str,
    pub(super) y_title: &'a str,
    pub(super) groups: &'a [String],
    /// Their names, for the legend. There is one series if this is empty.
    pub(super) series: &'a [String],
}

struct Point {
    group: usize,
    series: usize,
    mean: f64,
    se: f64,
}

impl Point {
    fn ends(&self) -> [f64; 2] {
        [self.mean - self.se, self.mean + self.se]
    }
}

impl Grouped<'_> {
    /// Means as bars, with their standard errors. `of` is given a group's index and a series' index.
    pub(super) fn bars(self, of: impl Fn(usize, usize) -> Description) -> Option<Figure> {
        let points = self.points(of);
        let y_axis = Axis::around(points.iter().flat_map(Point::ends).chain([0.0]), self.y_title);
        self.draw_bars(&points, y_axis)
    }

    /// Counts as bars.
    pub(super) fn histogram(self, count: impl Fn(usize, usize) -> usize) -> Option<Figure> {
        let points = self.points(|group, series| Description::of(&[count(group, series) as f64]));
        // From five up, the ticks are whole numbers.
        let y_axis = Axis::up_to(points.iter().map(|point| point.mean).fold(5.0, f64::max), self.y_title);
        self.draw_bars(&points, y_axis)
    }

    /// Means as dots that a line joins in each series, with their standard errors: an interaction plot.
    pub(super) fn lines(self, of: impl Fn(usize, usize) -> Description) -> Option<Figure> {
        let points = self.points(of);
        let chart = self.chart(Axis::around(points.iter().flat_map(Point::ends), self.y_title));
        // The series are set a little apart, so that their error bars do not hide each other.
        let x = |point: &Point| self.x(point, 0.25 / self.series_count().max(4) as f64);
        let marks = html! {
            @for series in 0..self.series_count() {
                @let own = points.iter().filter(|point| point.series == series);
                (chart.path(own.clone().map(|point| [x(point), point.mean]), color(series)))
                @for point in own {
                    @if point.se > 0.0 { (chart.error_bar(x(point), point.ends(), color(series))) }
                    (chart.dot([x(point), point.mean], 4.0, color(series)))
                }
            }
        };
        (!points.is_empty()).then(|| self.finish(&chart, marks))
    }

    fn series_count(&self) -> usize {
        self.series.len().max(1)
    }

    fn points(&self, of: impl Fn(usize, usize) -> Description) -> Vec<Point> {
        let places =
            (0..self.groups.len()).flat_map(|group| (0..self.series_count()).map(move |series| (group, series)));
        let point = |(group, series)| {
            let Description { mean, se, .. } = of(group, series);
            Some(Point { group, series, mean: mean?, se: se.unwrap_or(0.0) })
        };
        places.filter_map(point).collect()
    }

    fn x(&self, point: &Point, spacing: f64) -> f64 {
        point.group as f64 + 0.5 + spacing * (point.series as f64 + 0.5 - self.series_count() as f64 / 2.0)
    }

    fn chart<'a>(&'a self, y_axis: Axis<'a>) -> Chart<'a> {
        let chart = Chart::new(Axis::unmarked(self.groups.len() as f64, self.x_title), y_axis);
        let longest_name = self.groups.iter().map(|name| name.chars().count()).max().unwrap_or(0);
        // A few names have room to wrap into two lines.
        let letters_max = if self.groups.len() <= 4 { 80 } else { 42 };
        let is_small = self.groups.len() * self.series_count() <= 18 && self.groups.len() * longest_name <= letters_max;
        if is_small { chart.narrow() } else { chart }
    }

    fn draw_bars(&self, points: &[Point], y_axis: Axis) -> Option<Figure> {
        let chart = self.chart(y_axis);
        let width = (0.8 / self.series_count() as f64).min(0.2 * self.groups.len() as f64);
        let marks = html! {
            @for point in points {
                @let x = self.x(point, width);
                (chart.bar([x - 0.45 * width, x + 0.45 * width], [point.mean.min(0.0), point.mean.max(0.0)], color(point.series)))
                @if point.se > 0.0 { (chart.error_bar(x, point.ends(), INK)) }
            }
        };
        (!points.is_empty()).then(|| self.finish(&chart, marks))
    }

    fn finish(&self, chart: &Chart, marks: maud::Markup) -> Figure {
        let every = self.groups.len().div_ceil(CAPTIONS_MAX);
        let marks = html! {
            (marks)
            @for (group, name) in self.groups.iter().enumerate().step_by(every) { (chart.caption(group as f64 + 0.5, every as f64, name)) }
        };
        Figure { caption: self.caption.clone(), svg: chart.svg(marks, self.series) }
    }
}

/// A line for each name, on axes that start at 0 or below.
pub(super) fn curves(
    caption: String,
    [x_title, y_title]: [&str; 2],
    lines: &[(String, Vec<[f64; 2]>)],
) -> Option<Figure> {
    let points = || lines.iter().flat_map(|line| &line.1);
    points().next()?;
    let axis = |index: usize, title| Axis::around(points().map(|point| point[index]).chain([0.0]), title);
    let chart = Chart::new(axis(0, x_title), axis(1, y_title)).narrow();
    let marks =
        html! { @for (index, line) in lines.iter().enumerate() { (chart.path(line.1.iter().copied(), color(index))) } };
    let names: Vec<_> = lines.iter().map(|line| line.0.clone()).collect();
    Some(Figure { caption, svg: chart.svg(marks, &names) })
}
