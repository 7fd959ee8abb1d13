//! What is read from the newest gaze just before a frame is submitted.

use zr_gaze::Label;
use zr_shaders::Latch;

use super::Game;
use crate::scene;

/// What turns the first photodiode square white.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Photodiode {
    RightHalf,
    LostEyes,
}

impl Game {
    /// Asks, read-only, what the newest gaze points at. The photodiode squares use the same gaze.
    pub fn latch(&mut self) -> Latch {
        zr_profiling::zone!("frame: late latch");
        let newest = self.gaze.newest();
        let live = newest.map(|sample| (self.geometry.to_window(sample.point), sample.label));
        let gaze = live.or(self.run.as_ref().and_then(|run| run.gaze));
        let seen = gaze.filter(|&(_, label)| label != Label::Blink).map(|(point, _)| point);
        let shown = self.run.as_ref().filter(|_| self.is_playing());
        let mut latch = shown.map_or(Latch::default(), |run| scene::latch(&run.world, seen, self.settings.gaze.marker));

        let is_cut_off = self.gaze.is_tracker() && !self.gaze.is_streaming();
        if let Some((photodiode, flipped)) = &mut self.photodiode {
            *flipped = !*flipped;
            let is_white = match photodiode {
                Photodiode::RightHalf => gaze.is_some_and(|(point, _)| point.x >= self.geometry.window_px[0] / 2.0),
                // The label would stay a blink for a while after the eyes are found.
                Photodiode::LostEyes => is_cut_off || newest.map_or(seen.is_none(), |sample| !sample.raw.valid),
            };
            latch.squares = 1.0;
            latch.square_levels = [is_white, *flipped].map(f32::from);
        }
        if let Some(sample) = newest {
            zr_profiling::plot!("sample age at the latch, ms", (self.clock.now_s() - sample.stamps.arrived_s) * 1e3);
        }
        let latched = &mut self.instruments.latched;
        latched.sample = newest.map_or(0, |sample| sample.stamps.number);
        latched.wireframe = latch.tag;
        latch
    }
}
