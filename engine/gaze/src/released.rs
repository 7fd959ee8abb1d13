//! Names that an earlier release made public, kept so that programs written against it still compile.
#![allow(deprecated)]

use std::io;

use crate::sources::{eyetribe, gp3};
use crate::{AddedDelay, Clock, Delay, GazeSource, Geometry, ScreenFraction, SimulatedEyes, Tracker};

#[deprecated(note = "use `SOURCES` to choose a source, and `Tracker::info` to ask about one")]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TrackerKind {
    Gp3,
    EyeTribe,
}

impl TrackerKind {
    fn source(self, address: &str) -> Box<dyn GazeSource> {
        match self {
            Self::Gp3 => gp3::source(address),
            Self::EyeTribe => eyetribe::source(address),
        }
    }
}

impl Tracker {
    #[deprecated(note = "use `Tracker::start` with `AddedDelay::NONE`")]
    pub fn connect(kind: TrackerKind, address: &str, geometry: Geometry, clock: Clock) -> io::Result<Self> {
        Self::start(kind.source(address), geometry, clock, AddedDelay::NONE)
    }

    #[deprecated(note = "use `Tracker::start` with `AddedDelay::Fixed`")]
    pub fn connect_delayed(
        kind: TrackerKind,
        address: &str,
        geometry: Geometry,
        clock: Clock,
        delay: Delay,
    ) -> io::Result<Self> {
        Self::start(kind.source(address), geometry, clock, AddedDelay::Fixed(delay))
    }

    #[deprecated(note = "use `Tracker::start` with `AddedDelay::Adjustable`")]
    pub fn connect_adjustable(kind: TrackerKind, address: &str, geometry: Geometry, clock: Clock) -> io::Result<Self> {
        Self::start(kind.source(address), geometry, clock, AddedDelay::Adjustable)
    }

    /// Any source but a GP3 is given as an EyeTribe, the kind that takes no commands.
    #[deprecated(note = "use `Tracker::info`")]
    pub fn kind(&self) -> TrackerKind {
        if self.info().name == gp3::KIND.name { TrackerKind::Gp3 } else { TrackerKind::EyeTribe }
    }

    #[deprecated(note = "renamed to `select_monitor`")]
    pub fn watch_monitor(&mut self, position: [i32; 2], size_px: [u32; 2]) {
        self.select_monitor(position, size_px);
    }
}

#[deprecated(note = "renamed to `SimulatedEyes`")]
pub type Wanderer = SimulatedEyes;

impl SimulatedEyes {
    #[deprecated(note = "renamed to `gaze_on_target`")]
    pub fn gaze_drawn_to(&mut self, sight: Option<ScreenFraction>, time_s: f64) -> Option<ScreenFraction> {
        self.gaze_on_target(sight, time_s)
    }
}
