//! Steps a world through a journal, and notes what became of each thing and each shot.

use zr_gaze::Label;
use zr_rules::{Event, Input, Record, World};

use super::shot_log::ShotLog;
use super::thing_log::ThingLog;
use super::true_time::{SampleTimes, TrueClock};

/// The recorder has one, and so has whatever reads a recording that lacks these tables.
#[derive(Default)]
pub(super) struct Observer {
    pub(super) clock: TrueClock,
    pub(super) things: ThingLog,
    pub(super) shots: ShotLog,
}

impl Observer {
    /// `world` has just taken `record`, and announced `events`. `times` are those of a gaze record's sample.
    pub(super) fn observe(&mut self, record: Record, events: &[Event], times: Option<SampleTimes>, world: &World) {
        for &event in events {
            self.shots.listen(event, world, &self.things, &self.clock);
            self.things.listen(event, times, &self.clock);
        }
        self.shots.settle(record.time_s);
        match record.input {
            Input::Gaze { point, label } => self.shots.gaze = (label != Label::Blink).then_some((point, record.time_s)),
            Input::Frame => self.things.note_frame(world, &self.clock),
            Input::Pause => self.things.note_pause(world),
            _ => {}
        }
    }

    /// Finishes the rows of all that is still there at the end.
    pub(super) fn finish(&mut self) {
        self.things.finish();
        self.shots.settle(f64::INFINITY);
    }
}
