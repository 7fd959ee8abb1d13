//! What the last frames showed. Gaze is resolved against the frame that was up when the sample was
//! taken, so neither a moving camera nor a slow frame can move a target from under the eye.

use std::collections::VecDeque;

/// Nearly half a second at 144 frames a second.
const FRAMES_KEPT: usize = 64;

/// A value for each of the last frames, looked up by time. It is never empty.
#[derive(Clone, Debug)]
pub struct History<T> {
    /// Each frame's value, with the time at which the frame was shown, newest first.
    frames: VecDeque<(f64, T)>,
}

impl<T> History<T> {
    /// `first` stands for all the time before the first frame.
    pub fn new(first: T) -> Self {
        let mut frames = VecDeque::with_capacity(FRAMES_KEPT);
        frames.push_front((f64::NEG_INFINITY, first));
        Self { frames }
    }

    /// Adds the frame shown at `time_s`, and drops the oldest if there is no room.
    pub fn push(&mut self, time_s: f64, frame: T) {
        self.frames.truncate(FRAMES_KEPT - 1);
        self.frames.push_front((time_s, frame));
    }

    /// The frame that was up at `time_s`, or the oldest one kept.
    pub fn at(&self, time_s: f64) -> &T {
        let index = self.frames.iter().position(|(shown_s, _)| *shown_s <= time_s);
        &self.frames[index.unwrap_or(self.frames.len() - 1)].1
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.frames.iter_mut().map(|(_, frame)| frame)
    }
}
