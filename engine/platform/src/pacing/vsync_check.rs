//! Checks that presenting really waits for the display, and is not merely slow. A wait for the display ends at a
//! refresh however early the frame was drawn; a slow present moves with the frame.
//! All times are in refresh periods.

/// While in doubt, every second frame starts this much early.
const PROBE_SHIFT: f64 = 0.25;
/// Two frames must differ by this much for the answer to stand out from the noise of waking.
const SHIFT_MIN: f64 = 0.15;
const VOTES_NEEDED: i32 = 4;
/// A busy machine can mislead, so a check that failed is repeated after this many frames.
const FRAMES_BEFORE_RETRY: u32 = 3600;

#[derive(Debug, Default)]
pub(super) struct VsyncCheck {
    votes: i32,
    last: Option<FrameTiming>,
    is_shifted: bool,
    frames_to_retry: u32,
}

/// Times from the refresh that a frame was planned for.
#[derive(Clone, Copy, Debug)]
pub(super) struct FrameTiming {
    pub(super) drawn: f64,
    pub(super) acquired: f64,
}

impl VsyncCheck {
    /// Takes `None` for a frame that had no plan or did not wait.
    pub(super) fn record(&mut self, timing: Option<FrameTiming>) {
        self.frames_to_retry = self.frames_to_retry.saturating_sub(1);
        let Some((last, this)) = std::mem::replace(&mut self.last, timing).zip(timing) else { return };
        // Whole periods are ignored, since a frame that missed a refresh still ends at one.
        let within_period = |shift: f64| (shift - shift.round()).abs();
        let drawn = within_period(this.drawn - last.drawn);
        let acquired = within_period(this.acquired - last.acquired);
        if drawn > SHIFT_MIN {
            self.votes = (self.votes + if acquired < drawn / 2.0 { 1 } else { -1 }).min(VOTES_NEEDED);
        }
        if self.votes == -VOTES_NEEDED {
            *self = Self { frames_to_retry: FRAMES_BEFORE_RETRY, ..Self::default() };
        }
    }

    /// Whether presenting was found not to wait for the display.
    pub(super) fn is_refuted(&self) -> bool {
        self.frames_to_retry > 0
    }

    /// How much earlier than needed the next frame is to start.
    pub(super) fn next_shift(&mut self) -> f64 {
        self.is_shifted = !self.is_shifted && self.votes < VOTES_NEEDED;
        if self.is_shifted { PROBE_SHIFT } else { 0.0 }
    }
}
