//! Tells a wait for the display from a present that is merely slow. The first ends on the beat however early
//! the frame was drawn; the second moves with the frame. All times are in refresh periods.

/// While in doubt, every second frame starts this much early.
const NUDGE: f64 = 0.25;
/// Two frames must differ by this much for the answer to stand out from the noise of waking.
const SHIFT_MIN: f64 = 0.15;
const VOTES_NEEDED: i32 = 4;
/// A busy machine can mislead, so a refuted beat is tried again after this many frames.
const FRAMES_BEFORE_RETRY: u32 = 3600;

#[derive(Debug, Default)]
pub(super) struct BeatCheck {
    votes: i32,
    last: Option<Landing>,
    nudged: bool,
    frames_to_retry: u32,
}

/// From the refresh that a frame was planned for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Landing {
    pub(super) drawn: f64,
    pub(super) acquired: f64,
}

impl BeatCheck {
    /// Takes `None` for a frame that had no plan or did not wait.
    pub(super) fn note(&mut self, landing: Option<Landing>) {
        self.frames_to_retry = self.frames_to_retry.saturating_sub(1);
        let Some((last, this)) = std::mem::replace(&mut self.last, landing).zip(landing) else { return };
        // A missed refresh is still on the beat.
        let [drawn, acquired] =
            [this.drawn - last.drawn, this.acquired - last.acquired].map(|shift| (shift - shift.round()).abs());
        if drawn > SHIFT_MIN {
            self.votes = (self.votes + if acquired < drawn / 2.0 { 1 } else { -1 }).min(VOTES_NEEDED);
        }
        if self.votes == -VOTES_NEEDED {
            *self = Self { frames_to_retry: FRAMES_BEFORE_RETRY, ..Self::default() };
        }
    }

    pub(super) fn is_refuted(&self) -> bool {
        self.frames_to_retry > 0
    }

    /// How much earlier than needed the next frame is to start.
    pub(super) fn next_nudge(&mut self) -> f64 {
        self.nudged = !self.nudged && self.votes < VOTES_NEEDED;
        if self.nudged { NUDGE } else { 0.0 }
    }
}
