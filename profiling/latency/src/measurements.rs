//! Everything that one latency measurement collects, and the forms in which it is saved.

use std::io::{self, Write};

use serde_json::{Map, Value};
use zr_profiling::FrameStamps;

use crate::display::DisplayTimes;
use crate::ledger::{Feedback, SampleTrace};
use crate::report::Report;
use crate::{page, rows};

#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Measurements {
    /// The trace of each sample that was shown, in order of arrival.
    pub ways: Vec<SampleTrace>,
    pub feedback: Vec<Feedback>,
    /// A list for each stretch of play between pauses.
    pub frames: Vec<Vec<FrameStamps>>,
    pub displays: DisplayTimes,
    /// For an estimate of the time of display, where the system tells none.
    pub refresh_hz: Option<f64>,
}

impl Measurements {
    /// `conditions` says what was measured, and on what. Gives `None` if no sample was shown.
    pub fn report(&self, conditions: Map<String, Value>) -> Option<Report> {
        Report::new(&self.ways, &self.feedback, &self.frames, &self.displays, self.refresh_hz, conditions)
    }

    /// One self-contained HTML page.
    pub fn page(&self, report: &Report) -> String {
        page::render(&self.ways, &self.displays, report)
    }

    /// CSV with a row for each sample.
    pub fn write_samples(&self, out: impl Write) -> io::Result<()> {
        rows::write_samples(&self.ways, &self.displays, out)
    }

    /// CSV with a row for each piece of feedback.
    pub fn write_feedback(&self, out: impl Write) -> io::Result<()> {
        rows::write_feedback(&self.feedback, &self.displays, out)
    }
}
