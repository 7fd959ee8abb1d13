//! The figures of a latency measurement.

use std::fmt;

use serde::Serialize;
use serde_json::{Map, Value};
use zr_profiling::{FrameStamps, Spread};

use crate::display::{DisplayBasis, DisplayTimes};
use crate::ledger::{Feedback, FeedbackKind, SampleTrace};

/// The format version of the JSON and the CSV rows. Raise it when a key or a column changes its meaning.
pub(crate) const VERSION: u32 = 1;

const DISPLAY_IS_MEASURED: &str = "Present is when the window system has the frame. Display is when, by that system's \
    word, the frame's scan-out began. Scan-out and the panel come after that, and only a light sensor can time them.";
const DISPLAY_IS_ESTIMATED: &str = "Present is when the window system has the frame. This system did not tell when each \
    frame was displayed, so that time is an estimate, to which a compositor may add a refresh or more. Scan-out and the \
    panel come later still. A light sensor can time them all.";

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
    /// Until the display began to scan out the first frame that showed the sample.
    pub arrival_to_display_ms: Spread,
    /// Whether the system told those times. If not, every figure that ends at the display is an estimate.
    pub display_is_measured: bool,
    #[serde(serialize_with = "as_text")]
    pub display_basis: DisplayBasis,
    #[serde(serialize_with = "by_stage")]
    pub stages: [Spread; 6],
    /// Whether the first stage is measured. If not, it is a lower bound.
    pub capture_is_measured: bool,
    pub arrival_to_wireframe_ms: Option<Spread>,
    /// From the sample that completed the dwell.
    pub arrival_to_blue_ms: Option<Spread>,
    /// As the two above, which end at present, but until the display.
    pub arrival_to_wireframe_display_ms: Option<Spread>,
    pub arrival_to_blue_display_ms: Option<Spread>,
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

fn as_text<S: serde::Serializer>(basis: &DisplayBasis, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(basis.text())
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
        displays: &DisplayTimes,
        refresh_hz: Option<f64>,
        conditions: Map<String, Value>,
    ) -> Option<Self> {
        let arrival_to_present_ms = Spread::of(traces.iter().map(SampleTrace::arrival_to_present_ms))?;
        let stage = |stage: usize| Spread::of(traces.iter().map(|trace| trace.stages_ms()[stage]));
        let of_kind = |kind| Spread::of(feedback.iter().filter(|it| it.kind == kind).map(Feedback::ms));
        let delayed = traces.iter().filter(|trace| trace.sample.added_delay_s > 0.0);
        let basis = displays.basis(traces.iter().map(|trace| trace.frame.stamps.presented_s), refresh_hz);
        let displayed_of_kind = |kind| {
            let of_kind = feedback.iter().filter(|it| it.kind == kind);
            Spread::of(of_kind.filter_map(|it| displays.arrival_to_display_ms(it.sample, it.presented_s, basis)))
        };
        Some(Self {
            version: VERSION,
            arrival_to_present_ms,
            arrival_to_display_ms: Spread::of(
                traces.iter().filter_map(|it| it.arrival_to_display_ms(displays, basis)),
            )?,
            display_is_measured: basis == DisplayBasis::Measured,
            display_basis: basis,
            stages: (0..STAGES.len()).map(stage).collect::<Option<Vec<_>>>()?.try_into().ok()?,
            capture_is_measured: traces.iter().all(|trace| trace.sample.capture_is_measured),
            arrival_to_wireframe_ms: of_kind(FeedbackKind::Wireframe),
            arrival_to_blue_ms: of_kind(FeedbackKind::Blue),
            arrival_to_wireframe_display_ms: displayed_of_kind(FeedbackKind::Wireframe),
            arrival_to_blue_display_ms: displayed_of_kind(FeedbackKind::Blue),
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
        let is_webcam = self.conditions.get("is_webcam") == Some(&Value::Bool(true));
        let capture = match (self.capture_is_measured, is_webcam) {
            (true, true) => "measured: the camera's share, from its driver's stamp",
            (true, false) => "measured from the tracker's tick",
            (false, _) => "estimated: a lower bound",
        };
        let publication = if is_webcam { "measured: decoding the picture and finding the eyes" } else { "measured" };
        let stages = STAGES.iter().zip(self.stages).enumerate().map(move |(index, (stage, spread))| Line {
            name: stage.name,
            spread,
            basis: [capture, publication].get(index).unwrap_or(&"measured"),
        });
        let display = self.display_basis.text();
        let others = [
            ("arrival to present", Some(self.arrival_to_present_ms), "measured"),
            ("arrival to display", Some(self.arrival_to_display_ms), display),
            ("arrival to wireframe", self.arrival_to_wireframe_ms, "measured, from the sample that begins the look"),
            ("wireframe on display", self.arrival_to_wireframe_display_ms, display),
            ("arrival to blue", self.arrival_to_blue_ms, "measured, from the sample that ends the dwell"),
            ("blue on display", self.arrival_to_blue_display_ms, display),
            ("added delay's error", self.added_delay_error_ms, "measured at publication"),
            ("frame interval", self.frame_interval_ms, "measured"),
            ("frame cost", self.frame_cost_ms, "measured"),
        ];
        stages.chain(others.into_iter().filter_map(|(name, spread, basis)| Some(Line { name, spread: spread?, basis })))
    }

    /// What the figures leave out.
    pub(crate) fn caveat(&self) -> &'static str {
        if self.display_is_measured { DISPLAY_IS_MEASURED } else { DISPLAY_IS_ESTIMATED }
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
        writeln!(out, "\n{}\n", self.caveat())?;
        for (name, value) in self.condition_lines() {
            writeln!(out, "{name:<24}{value}")?;
        }
        Ok(())
    }
}
