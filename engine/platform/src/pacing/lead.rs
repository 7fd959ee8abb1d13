//! Learns how long before a refresh the compositor takes a frame. No system tells that, but every frame that is shown
//! proves that its own lead was enough.

/// While searching, each frame is presented this much later than the one before.
const SEARCH_STEP_S: f64 = 0.4e-3;
/// The search ends once this many frames in a row have proved no shorter lead.
const SEARCH_PATIENCE: u32 = 12;
/// Covers the jitter of the compositor's own timer.
const MARGIN_S: f64 = 0.3e-3;
/// An estimated time of display says nothing about the compositor, so the lead is a guess.
const ESTIMATED_MARGIN_S: f64 = 2e-3;
/// Of the last eight frames that were presented in time, this many must miss before the compositor is taken to have
/// become slower. Fewer are its ordinary hiccups, which no lead would have saved.
const MISSES_TO_BACK_OFF: u32 = 3;
const BACK_OFF_S: f64 = 1e-3;
/// A small back-off decays slowly, because only more missed frames show that it was still needed.
const BACK_OFF_DECAY_PER_S: f64 = 0.02e-3;
/// After a larger one the lead is searched for again, once frames have been on time for `CALM_S`. The compositor may
/// only have been busy for a moment.
const SMALL_BACK_OFF_S: f64 = 1.5e-3;
const CALM_S: f64 = 3.0;

#[derive(Debug, Default)]
pub(super) struct CompositorLead {
    /// The shortest time that any frame took from its present to the display.
    proved_s: Option<f64>,
    /// Counts the frames of the search since one proved a shorter lead.
    fruitless_frames: u32,
    back_off_s: f64,
    since_back_off_s: f64,
    /// A bit for each of the last frames that were presented in time, set if it missed.
    recent_misses: u8,
}

impl CompositorLead {
    pub(super) fn is_searching(&self) -> bool {
        self.fruitless_frames < SEARCH_PATIENCE
    }

    /// The lead that is believed to be just enough.
    pub(super) fn known_s(&self) -> f64 {
        self.proved_s.unwrap_or(0.0) + self.back_off_s
    }

    /// The lead to give the next frame.
    pub(super) fn aim_s(&self, is_measured: bool) -> f64 {
        match (self.is_searching(), is_measured) {
            (_, false) => self.back_off_s + ESTIMATED_MARGIN_S,
            (true, true) => self.known_s() - SEARCH_STEP_S * f64::from(self.fruitless_frames + 1),
            (false, true) => self.known_s() + MARGIN_S,
        }
    }

    /// A frame was shown `lead_s` after its present. Only one that `was_aimed` is a try of the search.
    pub(super) fn note_shown(&mut self, lead_s: f64, was_aimed: bool) {
        let lead_s = lead_s.max(0.0);
        let proved_s = self.proved_s.unwrap_or(f64::INFINITY);
        self.proved_s = Some(proved_s.min(lead_s));
        // Far less than was thought to be needed means that the compositor has changed, or that the search was misled.
        let gain_needed_s = if self.is_searching() { SEARCH_STEP_S / 2.0 } else { 5.0 * SEARCH_STEP_S };
        if lead_s < proved_s - gain_needed_s {
            self.fruitless_frames = 0;
        } else if was_aimed && self.is_searching() {
            self.fruitless_frames += 1;
        }
    }

    /// A frame was presented `lead_s` before the refresh that it was aimed at.
    pub(super) fn note_outcome(&mut self, lead_s: f64, has_missed: bool, period_s: f64) {
        self.back_off_s = (self.back_off_s - BACK_OFF_DECAY_PER_S * period_s).max(0.0);
        self.since_back_off_s += period_s;
        if self.back_off_s > SMALL_BACK_OFF_S && self.since_back_off_s > CALM_S {
            *self = Self::default();
        }
        if self.is_searching() || lead_s < self.known_s() {
            return;
        }
        self.recent_misses = self.recent_misses << 1 | u8::from(has_missed);
        if self.recent_misses.count_ones() >= MISSES_TO_BACK_OFF {
            self.recent_misses = 0;
            self.since_back_off_s = 0.0;
            self.back_off_s = (self.back_off_s + BACK_OFF_S).min(period_s);
        }
    }
}
