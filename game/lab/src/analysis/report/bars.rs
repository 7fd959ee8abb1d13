//! Means as bars in groups, with their standard errors.

use maud::{Markup, html};
use zr_charts::{Axis, COLORS, Chart};

use crate::analysis::statistics::Description;

struct Bar {
    group: usize,
    /// The index of its series.
    place: usize,
    mean: f64,
    se: f64,
}

/// `of` is given a group's index and a series' index.
pub(super) fn bars(
    title: &str,
    groups: &[String],
    series: &[String],
    of: impl Fn(usize, usize) -> Description,
) -> Markup {
    let mut bars = Vec::new();
    for group in 0..groups.len() {
        for place in 0..series.len() {
            let Description { mean, se, .. } = of(group, place);
            bars.extend(mean.map(|mean| Bar { group, place, mean, se: se.unwrap_or(0.0) }));
        }
    }
    // The axis starts at 0, so a scale with points below it is given as a table alone.
    if bars.is_empty() || bars.iter().any(|bar| bar.mean < 0.0) {
        return html! {};
    }
    let top = bars.iter().map(|bar| bar.mean + bar.se).fold(0.0, f64::max);
    let slots = groups.len().max(3) as f64;
    let chart = Chart::new(Axis::unmarked(slots), Axis::up_to(top, title));
    let width = (0.8 / series.len() as f64).min(0.4);
    let middle = |group: usize| (slots - groups.len() as f64) / 2.0 + group as f64 + 0.5;
    let marks = html! {
        @for Bar { group, place, mean, se } in bars {
            @let x = middle(group) + width * (place as f64 + 0.5 - series.len() as f64 / 2.0);
            (chart.bar([x - 0.45 * width, x + 0.45 * width], [0.0, mean], COLORS[place % COLORS.len()]))
            @if se > 0.0 {
                @let ends = [(mean - se).max(0.0), mean + se];
                (chart.line([x, ends[0]], [x, ends[1]], "#1d1b26"))
                @for y in ends { (chart.line([x - 0.12 * width, y], [x + 0.12 * width, y], "#1d1b26")) }
            }
        }
        @for (group, name) in groups.iter().enumerate().step_by(groups.len().div_ceil(12)) { (chart.caption(middle(group), name)) }
    };
    html! {
        @if series.len() > 1 {
            p.legend { @for (name, color) in series.iter().zip(COLORS.iter().cycle()) { span { i style={ "background:" (color) } {} (name) } " " } }
        }
        (chart.draw(marks))
    }
}
