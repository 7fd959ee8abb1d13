//! The raw rows of a latency measurement, as CSV.

use std::io::{self, Write};

use crate::display::{DisplayCells, DisplayTimes};
use crate::ledger::{Feedback, FeedbackKind, SampleTrace};
use crate::report::VERSION;

pub(crate) fn write_samples(traces: &[SampleTrace], displays: &DisplayTimes, mut out: impl Write) -> io::Result<()> {
    let stamps = "capture_s,arrival_s,publication_s,latch_s,submission_s,gpu_done_s,present_s";
    writeln!(
        out,
        "sample,{stamps},capture_is_measured,added_delay_ms,superseded,version,display_s,display_is_measured"
    )?;
    for trace in traces {
        let sample = trace.sample;
        let stamps = trace.stamps_s().map(|time_s| format!("{time_s:.6}")).join(",");
        let measured = u8::from(sample.capture_is_measured);
        let superseded = u8::from(trace.is_superseded());
        let added_ms = sample.added_delay_s * 1e3;
        let display = DisplayCells(displays.stamp(trace.frame.stamps.presented_s));
        writeln!(out, "{},{stamps},{measured},{added_ms:.3},{superseded},{VERSION},{display}", sample.number)?;
    }
    out.flush()
}

pub(crate) fn write_feedback(all: &[Feedback], displays: &DisplayTimes, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "feedback,id,sample,arrival_s,present_s,version,display_s,display_is_measured")?;
    for feedback in all {
        let kind = if feedback.kind == FeedbackKind::Blue { "blue" } else { "wireframe" };
        let sample = feedback.sample;
        let times = format!("{:.6},{:.6}", sample.arrived_s, feedback.presented_s);
        let display = DisplayCells(displays.stamp(feedback.presented_s));
        writeln!(out, "{kind},{},{},{times},{VERSION},{display}", feedback.id, sample.number)?;
    }
    out.flush()
}
