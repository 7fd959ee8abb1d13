//! True time: seconds since a run began, on a clock that no pause, stall or added delay changes.

use zr_gaze::Sample;

/// Converts game time, and the stamps of samples and frames, to true time.
#[derive(Default)]
pub(super) struct TrueClock {
    /// What the clock of the stamps read as the run began.
    origin_s: Option<f64>,
    /// How far game time has fallen behind, through pauses and stalls.
    pub(super) lost_s: f64,
}

/// In true time.
#[derive(Clone, Copy)]
pub(super) struct SampleTimes {
    /// When the eyes were there.
    pub(super) taken_s: f64,
    /// When the game could have the sample, after any added delay.
    pub(super) delivered_s: f64,
    pub(super) added_delay_s: f64,
}

impl TrueClock {
    /// The clock of the stamps read `clock_s` at the game time `game_s`.
    pub(super) fn note_frame(&mut self, clock_s: f64, game_s: f64) {
        let offset_s = clock_s - game_s;
        self.lost_s = (offset_s - *self.origin_s.get_or_insert(offset_s)).max(0.0);
    }

    pub(super) fn of_game_time(&self, game_s: f64) -> f64 {
        game_s + self.lost_s
    }

    /// `None` unless the sample is a live tracker's.
    pub(super) fn of_live_sample(&self, sample: &Sample) -> Option<SampleTimes> {
        let stamps = sample.stamps;
        let origin_s = self.origin_s.filter(|_| stamps.number > 0)?;
        Some(SampleTimes {
            taken_s: stamps.captured_s - origin_s,
            delivered_s: stamps.published_s - origin_s,
            added_delay_s: stamps.added_delay_s,
        })
    }

    /// For gaze that is made in game time, as the pointer's, a file's and a simulated player's are.
    pub(super) fn of_made_sample(&self, taken_game_s: f64, added_delay_s: f64) -> SampleTimes {
        let taken_s = self.of_game_time(taken_game_s);
        SampleTimes { taken_s, delivered_s: taken_s + added_delay_s, added_delay_s }
    }
}
