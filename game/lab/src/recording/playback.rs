//! Puts a recorded journal through the rules again, one record at a time.

use zr_rules::{Event, Input, Record, World};

use super::file_names::JOURNAL;
use super::folder::Recording;
use super::header::{geometry_fault, options_fault};
use crate::files::{Fault, JsonLines};

/// A longer gap means that lines are missing: frames are never further apart than a quarter of a second.
const GAP_MAX_S: f64 = 10.0;

/// A recording's world, part of the way through its journal. The journal is streamed.
pub struct Playback {
    world: World,
    journal: JsonLines<Record>,
    next: Option<Record>,
    reached_s: f64,
}

impl Playback {
    pub fn start(recording: &Recording) -> Result<Self, Fault> {
        let world = recording.world()?;
        let journal = JsonLines::open(recording.folder().join(JOURNAL))?;
        let mut playback = Self { world, journal, next: None, reached_s: 0.0 };
        playback.read().map(|()| playback)
    }

    fn read(&mut self) -> Result<(), Fault> {
        self.next = self.journal.next().transpose()?;
        let Some(Record { time_s, input }) = self.next else { return Ok(()) };
        let finite_fault = |x: f32, y: f32| (!(x.is_finite() && y.is_finite())).then_some("a number is out of range");
        let fault = match input {
            _ if time_s > self.reached_s + GAP_MAX_S => Some("the time leaps ahead; are lines missing?"),
            Input::Options(options) => options_fault(&options),
            Input::Geometry(geometry) => geometry_fault(&geometry),
            Input::Gaze { point, .. } | Input::AimAt(point) => finite_fault(point.x, point.y),
            Input::AimSpeed(speed) | Input::Move(speed) | Input::Turn(speed) => finite_fault(speed.x, speed.y),
            _ => None,
        };
        fault.map_or(Ok(()), |cause| Err(self.journal.fault(cause)))
    }

    /// Applies the next record, and returns it.
    pub fn step(&mut self, listener: &mut impl FnMut(Event)) -> Result<Option<Record>, Fault> {
        let Some(record) = self.next else { return Ok(None) };
        self.reached_s = self.reached_s.max(record.time_s);
        self.world.apply(record, listener);
        self.read().map(|()| Some(record))
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Ends a run whose journal has no end.
    pub(super) fn stop(&mut self, listener: &mut impl FnMut(Event)) {
        self.world.apply(Record { time_s: self.reached_s, input: Input::Stop }, listener);
    }
}
