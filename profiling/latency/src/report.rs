//! The figures of a latency measurement.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};
use zr_profiling::{FrameStamps, Spread};

use crate::ledger::{Feedback, FeedbackKind, SampleTrace};

/// The format version of the JSON and the CSV rows. Raise it when a key or a column changes its meaning.
pub(crate) const VERSION: u32 = 1;

pub(crate) const NO_DISPLAY_TIME: &str = "Present is when the frame is drawn and the window system has it. The wait for a refresh, \
    the compositor, scan-out and the panel come after that, and only a light sensor can time them.";

/// The time between two successive stamps of a sample's trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// Its key in the JSON.
    pub key: &'static str,
    pub name: &'static str,
    /// Red, green and blue, from a palette that colour-blind readers can tell apart.
    pub color: [u8; 3],
}

/// The stages in order. All but the first add up to the time from arrival to present.
pub const STAGES: [Stage; 6] = [
    Stage { key: "capture_to_arrival_ms", name: "capture to arrival", color: [0x99, 0x99, 0x99] },
    Stage { key: "arrival_to_publication_ms", name: "arrival to publication", color: [0xcc, 0x79, 0xa7] },
    Stage { key: "publication_to_latch_ms", name: "publication to latch", color: [0xe6, 0x9f, 0x00] },
    Stage { key: "latch_to_submission_ms", name: "latch to submission", color: [0x00, 0x9e, 0x73] },
    Stage { key: "submission_to_gpu_done_ms", name: "submission to GPU done", color: [0x56, 0xb4, 0xe9] },
    Stage { key: "gpu_done_to_present_ms", name: "GPU done to present", color: [0xd5, 0x5e, 0x00] },
];

/// Times are in milliseconds. One that never occurred is `None`.
#[derive(Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    pub version: u32,
    pub arrival_to_present_ms: Spread,
    #[serde(serialize_with = "by_stage")]
    pub stages: [Spread; 6],
    /// Whether the first stage is measured. If not, it is a lower bound.
    pub capture_is_measured: bool,
    pub arrival_to_wireframe_ms: Option<Spread>,
    /// From the sample that completed the dwell.
    pub arrival_to_blue_ms: Option<Spread>,
    /// How much later than planned each sample was published, under an added delay.
    pub added_delay_error_ms: Option<Spread>,
    pub frame_interval_ms: Option<Spread>,
    pub frame_cost_ms: Option<Spread>,
    /// What was measured, and on what.
    pub conditions: Map<String, Value>,
}

fn by_stage<S: serde::Serializer>(stages: &[Spread; 6], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(STAGES.iter().map(|stage| stage.key).zip(stages))
}

/// A row of the report's table.
pub(crate) struct Line {
    pub(crate) name: &'static str,
    pub(crate) spread: Spread,
    /// Whether and how it was measured.
    pub(crate) basis: &'static str,
}

impl Report {
    /// `None` if there are no traces.
    pub(crate) fn new(
        traces: &[SampleTrace],
        feedback: &[Feedback],
        frames: &[Vec<FrameStamps>],
        conditions: Map<String, Value>,
    ) -> Option<Self> {
        let arrival_to_present_ms = Spread::of(traces.iter().map(SampleTrace::arrival_to_present_ms))?;
        let stage = |stage: usize| Spread::of(traces.iter().map(|trace| trace.stages_ms()[stage]));
        let of_kind = |kind| Spread::of(feedback.iter().filter(|it| it.kind == kind).map(Feedback::ms));
        let delayed = traces.iter().filter(|trace| trace.sample.added_delay_s > 0.0);
        Some(Self {
            version: VERSION,
            arrival_to_present_ms,
            stages: (0..STAGES.len()).map(stage).collect::<Option<Vec<_>>>()?.try_into().ok()?,
            capture_is_measured: traces.iter().all(|trace| trace.sample.capture_is_measured),
            arrival_to_wireframe_ms: of_kind(FeedbackKind::Wireframe),
            arrival_to_blue_ms: of_kind(FeedbackKind::Blue),
            added_delay_error_ms: Spread::of(
                delayed.map(|trace| trace.stages_ms()[1] - trace.sample.added_delay_s * 1e3),
            ),
            frame_interval_ms: Spread::of(
                frames
                    .iter()
                    .flat_map(|stretch| stretch.windows(2))
                    .map(|pair| (pair[1].presented_s - pair[0].presented_s) * 1e3),
            ),
            frame_cost_ms: Spread::of(frames.iter().flatten().map(FrameStamps::cost_ms)),
            conditions,
        })
    }

    /// The stages come first.
    pub(crate) fn lines(&self) -> impl Iterator<Item = Line> {
        let capture =
            if self.capture_is_measured { "measured from the tracker's tick" } else { "estimated: a lower bound" };
        let stages = STAGES.iter().zip(self.stages).enumerate().map(move |(index, (stage, spread))| Line {
            name: stage.name,
            spread,
            basis: if index == 0 { capture } else { "measured" },
        });
        let others = [
            ("arrival to present", Some(self.arrival_to_present_ms), "measured"),
            ("arrival to wireframe", self.arrival_to_wireframe_ms, "measured, from the sample that begins the look"),
            ("arrival to blue", self.arrival_to_blue_ms, "measured, from the sample that ends the dwell"),
            ("added delay's error", self.added_delay_error_ms, "measured at publication"),
            ("frame interval", self.frame_interval_ms, "measured"),
            ("frame cost", self.frame_cost_ms, "measured"),
        ];
        stages.chain(others.into_iter().filter_map(|(name, spread, basis)| Some(Line { name, spread: spread?, basis })))
    }

    pub(crate) fn condition_lines(&self) -> impl Iterator<Item = (String, String)> {
        let text = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let known = self.conditions.iter().filter(|(_, value)| !value.is_null());
        known.map(move |(key, value)| (key.replace('_', " "), text(value)))
    }
}

impl fmt::Display for Report {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        writeln!(out, "{:<24}{:>8}{:>8}{:>8}{:>8}{:>7}", "ms", "p50", "p95", "p99", "max", "n")?;
        for Line { name, spread, basis } in self.lines() {
            let figures = spread.values().map(|ms| format!("{ms:>8.2}")).concat();
            writeln!(out, "{name:<24}{figures}{:>7}  {basis}", spread.n)?;
        }
        writeln!(out, "\n{NO_DISPLAY_TIME}\n")?;
        for (name, value) in self.condition_lines() {
            writeln!(out, "{name:<24}{value}")?;
        }
        Ok(())
    }
}
