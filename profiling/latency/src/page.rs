//! A latency measurement as one HTML page.

use maud::{Markup, html};
use zr_charts::{Axis, COLORS, Chart};
use zr_profiling::Spread;

use crate::display::DisplayTimes;
use crate::ledger::SampleTrace;
use crate::report::{Report, STAGES};

const BINS: usize = 80;
/// The chart over time has at most this many lines.
const SPANS: usize = 300;
const BAR_COLOR: &str = COLORS[0];

pub(crate) fn render(traces: &[SampleTrace], displays: &DisplayTimes, report: &Report) -> String {
    let total = report.arrival_to_present_ms;
    let displayed = report.arrival_to_display_ms;
    let to_display_ms = traces.iter().filter_map(|trace| trace.arrival_to_display_ms(displays, report.display_basis));
    let body = html! {
        p.lead {
            "A gaze sample was presented " b { (format!("{:.1} ms", total.p50)) } " after it arrived (median of "
            (total.n) "), and 95% within " b { (format!("{:.1} ms", total.p95)) } "."
        }
        p {
            "It was displayed after " b { (format!("{:.1} ms", displayed.p50)) } ", and 95% within "
            b { (format!("{:.1} ms", displayed.p95)) } ". That is " (report.display_basis.text()) "."
        }
        p { (report.caveat()) }
        h2 { "Distribution" }
        (distribution("Arrival to present", traces.iter().map(SampleTrace::arrival_to_present_ms), total))
        @if report.display_is_measured { (distribution("Arrival to display", to_display_ms, displayed)) }
        h2 { "Stages" }
        p { "Bars end at the median, and lines at the 95th percentile. Each starts where the medians before it add up to." }
        (stages(report))
        table {
            tr { th { "ms" } @for heading in ["p50", "p95", "p99", "max", "n"] { th.number { (heading) } } th { "Basis" } }
            @for line in report.lines() {
                tr {
                    td { (line.name) }
                    @for ms in line.spread.values() { td.number { (format!("{ms:.2}")) } }
                    td.number { (line.spread.n) }
                    td { (line.basis) }
                }
            }
        }
        h2 { "Over time" }
        p { "Each line runs from the quickest to the slowest sample of its moment." }
        (over_time(traces, report))
        h2 { "Conditions" }
        table { @for (name, value) in report.condition_lines() { tr { td { (name) } td { (value) } } } }
    };
    zr_charts::page("Gaze to display", None, body)
}

fn distribution(name: &str, times_ms: impl Iterator<Item = f64>, total: Spread) -> Markup {
    let title = format!("{name}, ms (the last bar holds all slower ones)");
    let x_axis = Axis::up_to(1.2 * total.p99, &title);
    let mut counts = [0.0_f64; BINS];
    let width_ms = x_axis.max / BINS as f64;
    for ms in times_ms {
        counts[((ms / width_ms) as usize).min(BINS - 1)] += 1.0;
    }
    let chart = Chart::new(x_axis, Axis::up_to(1.1 * counts.into_iter().fold(0.0, f64::max), "Samples"));
    chart.draw(html! {
        @for (bin, count) in counts.into_iter().enumerate() {
            (chart.bar([bin as f64 * width_ms, (bin as f64 + 0.9) * width_ms], [0.0, count], BAR_COLOR))
        }
        @for (name, ms, height) in [("p50", total.p50, 0.98), ("p95", total.p95, 0.9)] {
            (chart.line([ms, 0.0], [ms, chart.y_axis.max], "currentColor"))
            (chart.label([ms, height * chart.y_axis.max], &format!("{name} {ms:.1}")))
        }
    })
}

fn over_time(traces: &[SampleTrace], report: &Report) -> Markup {
    let since_s = |trace: &SampleTrace| trace.sample.arrived_s - traces[0].sample.arrived_s;
    let x_axis = Axis::up_to(traces.last().map_or(0.0, since_s), "Seconds");
    let chart = Chart::new(x_axis, Axis::up_to(report.arrival_to_present_ms.max, "Arrival to present, ms"));
    chart.draw(html! {
        @for span in traces.chunks(traces.len().div_ceil(SPANS).max(2)) {
            @let times_ms = || span.iter().map(SampleTrace::arrival_to_present_ms);
            @let least = times_ms().fold(f64::INFINITY, f64::min);
            @let most = times_ms().fold(0.0, f64::max);
            (chart.line([since_s(&span[0]), least], [since_s(&span[0]), most], BAR_COLOR))
        }
    })
}

fn stages(report: &Report) -> Markup {
    let start_ms = |stage: usize| report.stages[..stage].iter().map(|spread| spread.p50).sum::<f64>();
    let end_ms = (0..STAGES.len()).map(|stage| start_ms(stage) + report.stages[stage].p95).fold(0.0, f64::max);
    let chart = Chart::new(Axis::up_to(1.35 * end_ms, "ms after capture"), Axis::unmarked(STAGES.len() as f64, ""));
    chart.draw(html! {
        @for (index, (stage, spread)) in STAGES.iter().zip(report.stages).enumerate() {
            @let from_ms = start_ms(index);
            @let row = (STAGES.len() - index) as f64 - 0.5;
            @let color = format!("rgb({},{},{})", stage.color[0], stage.color[1], stage.color[2]);
            (chart.line([from_ms, row], [from_ms + spread.p95, row], "currentColor"))
            (chart.bar([from_ms, from_ms + spread.p50], [row - 0.3, row + 0.3], &color))
            (chart.label([from_ms + spread.p95, row], &format!("{} {:.2}", stage.name, spread.p50)))
        }
    })
}
