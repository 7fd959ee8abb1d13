//! Game time: the wall clock without its pauses and stalls.

/// A longer stall counts as this long, so that the application does not jump ahead of its user.
const FRAME_MAX_S: f64 = 0.25;

/// An application keeps one for each thing that can be paused, and advances it once a frame.
#[derive(Debug, Default)]
pub struct GameClock {
    /// The wall time of the last frame, unless the run was paused then.
    wall_s: Option<f64>,
    /// The game time of the current frame.
    pub game_s: f64,
    /// The game time of the frame before.
    pub previous_s: f64,
    resumed_at_s: f64,
}

impl GameClock {
    /// `rate` is 1 for real time. The first call after a pause only starts the clock again.
    pub fn advance(&mut self, now_s: f64, rate: f64) {
        self.previous_s = self.game_s;
        match self.advanced_s(now_s, rate) {
            Some(game_s) => self.game_s = game_s,
            None => self.resumed_at_s = self.game_s,
        }
        self.wall_s = Some(now_s);
    }

    /// The game time that [`advance`](Self::advance) would reach, unless paused.
    pub fn advanced_s(&self, now_s: f64, rate: f64) -> Option<f64> {
        Some(self.game_s + rate * (now_s - self.wall_s?).clamp(0.0, FRAME_MAX_S))
    }

    pub fn is_paused(&self) -> bool {
        self.wall_s.is_none()
    }

    /// Returns whether it was running.
    pub fn pause(&mut self) -> bool {
        self.previous_s = self.game_s;
        self.wall_s.take().is_some()
    }

    /// The game time of a moment on the wall clock, unless it fell in a pause.
    pub fn game_time(&self, wall_s: f64) -> Option<f64> {
        let game_s = self.game_s - (self.wall_s? - wall_s).max(0.0);
        (game_s >= self.resumed_at_s).then_some(game_s)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_and_stalls_take_no_game_time_and_samples_from_a_pause_are_refused() {
        let mut clock = GameClock::default();
        for now_s in [10.0, 10.125, 15.0] {
            clock.advance(now_s, 1.0);
        }
        assert_eq!(clock.game_s, 0.375);
        clock.pause();
        for now_s in [20.0, 20.125] {
            clock.advance(now_s, 1.0);
        }
        assert_eq!([19.9, 20.0625].map(|wall_s| clock.game_time(wall_s)), [None, Some(0.4375)]);
    }
}
