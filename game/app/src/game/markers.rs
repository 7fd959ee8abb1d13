//! `--lsl-out`: publishes events and a study's steps, each stamped with the time at which its frame was displayed.

use std::collections::VecDeque;

use anyhow::{Context as _, Result};
use serde_json::Value;
use zr_lab::recording::write_event;
use zr_latency::{DisplayTimes, FeedbackKind};
use zr_lsl::MarkerOutlet;
use zr_rules::{Event, Happening};
use zr_runtime::{Context, FrameTrace};

const STREAM_NAME: &str = "ZombieRunner";
/// A window system tells of a frame within a few refreshes, if at all.
const WAIT_MAX_S: f64 = 0.25;

pub struct Markers {
    outlet: MarkerOutlet,
    waiting: Waiting,
    has_warned: bool,
}

impl Markers {
    pub fn open() -> Result<Self> {
        let outlet = MarkerOutlet::open(STREAM_NAME).context("cannot publish markers by LSL")?;
        eprintln!("Publishing markers to the local network, as the LSL stream {STREAM_NAME}.");
        Ok(Self { outlet, waiting: Waiting::default(), has_warned: false })
    }

    /// Call it after each frame, with what happened in it.
    pub fn add_frame(&mut self, steps: &[Value], events: &[Event], context: &Context) {
        let meter = &context.latency;
        let frame_s = meter.presented_s().unwrap_or(context.now_s);
        self.waiting.0.extend(steps.iter().map(|step| (step.to_string(), frame_s)));
        for &event in events {
            let presented_s = meter.frame().and_then(|frame| first_presented_s(event, frame)).unwrap_or(frame_s);
            self.waiting.0.extend(line_of(event).map(|line| (line, presented_s)));
        }
        self.send(context.clock.now_s() - WAIT_MAX_S, context);
    }

    pub fn close(mut self, context: &Context) {
        // No frame shows what happens as the window closes.
        self.has_warned = true;
        self.send(f64::INFINITY, context);
    }

    fn send(&mut self, overdue_before_s: f64, context: &Context) {
        while let Some(marker) = self.waiting.take(context.latency.recent_displays(), overdue_before_s) {
            if !marker.is_measured && !std::mem::replace(&mut self.has_warned, true) {
                eprintln!(
                    "The window system did not tell when a marker's frame was displayed, so its time is an estimate."
                );
            }
            self.outlet.push(marker.text, context.clock.monotonic_s(marker.time_s));
        }
        self.outlet.send();
    }
}

/// The late latch may show a wireframe a frame before the rules log that its thing was seen.
fn first_presented_s(event: Event, frame: &FrameTrace) -> Option<f64> {
    let Happening::Seen { id } = event.happening else { return None };
    let feedback = frame.feedback.iter().find(|it| (it.kind, it.id) == (FeedbackKind::Wireframe, id.into()))?;
    Some(feedback.presented_s)
}

/// `None` for an event that the log leaves out.
fn line_of(event: Event) -> Option<String> {
    let mut line = Vec::new();
    write_event(&mut line, event).ok()?;
    Some(str::from_utf8(&line).ok()?.strip_suffix('\n')?.to_owned())
}

/// Each marker's text and the present of its frame, in the order of the log.
#[derive(Default)]
struct Waiting(VecDeque<(String, f64)>);

struct Stamped {
    text: String,
    time_s: f64,
    is_measured: bool,
}

impl Waiting {
    /// The oldest marker, once its frame's display is known or has been waited for long enough. With no word from the
    /// window system, its time is that of the present.
    fn take(&mut self, displays: &DisplayTimes, overdue_before_s: f64) -> Option<Stamped> {
        let (text, presented_s) = self.0.pop_front_if(|&mut (_, presented_s)| {
            displays.is_settled(presented_s) || presented_s <= overdue_before_s
        })?;
        let display = displays.stamp(presented_s);
        let time_s = display.map_or(presented_s, |display| display.at_s);
        Some(Stamped { text, time_s, is_measured: display.is_some_and(|display| display.is_measured) })
    }
}

#[cfg(test)]
mod tests {
    use zr_latency::{DisplayQueue, DisplayStamp};

    use super::*;

    #[test]
    fn a_marker_waits_for_the_display_that_showed_it_but_not_for_ever() {
        let mut waiting =
            Waiting([("replaced", 1.0), ("shown", 2.0), ("untold", 3.0)].map(|(it, at_s)| (it.into(), at_s)).into());
        let mut queue = DisplayQueue::default();
        let mut displays = DisplayTimes::default();
        for presented_s in [1.0, 2.0, 3.0] {
            queue.add(presented_s);
        }
        assert!(waiting.take(&displays, 0.0).is_none());

        queue.tell(1.0, None);
        queue.tell(2.0, Some(DisplayStamp { at_s: 2.5, is_measured: true }));
        for frame in queue.take_settled() {
            displays.add(frame);
        }
        let mut take =
            |overdue_before_s| waiting.take(&displays, overdue_before_s).map(|it| (it.time_s, it.is_measured));
        assert_eq!(
            [0.0, 0.0, 0.0, 3.0].map(&mut take),
            [Some((2.5, true)), Some((2.5, true)), None, Some((3.0, false))]
        );
    }
}
