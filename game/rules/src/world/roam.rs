//! The world's side of an expedition: it lends its things and its avatar, and announces what came of the step.

use zr_gaze::{Degrees, Label, WindowPx};

use super::{Listener, World};
use crate::expedition::{Cues, Features, Glimpse, Turn};
use crate::{Ending, Happening, Input};

impl World {
    /// Of an expedition's latest frame.
    pub fn features(&self) -> Option<Features> {
        Some(self.expedition()?.features(&self.things, self.screen(), self.avatar.health))
    }

    /// What a camera's model would be told now, in an expedition.
    #[doc(hidden)]
    pub fn cues(&self) -> Option<Cues> {
        Some(self.expedition()?.cues(&self.things, self.screen(), self.avatar.health, self.time_s))
    }

    pub(super) fn show_gaze(&mut self, measured: WindowPx, label: Label, time_s: f64) {
        let seen = self.expedition().map(|_| (self.corrected(measured), self.looked_at(measured, time_s)));
        if let Some((expedition, (point, enemy))) = self.expedition.as_mut().zip(seen) {
            let screen = self.history.at(time_s);
            let px_per_eye_deg = self.geometry.length_px(Degrees(1.0));
            expedition.see(&Glimpse { point, label, enemy, screen, px_per_eye_deg, now_s: self.time_s });
        }
    }

    pub(super) fn steer(&mut self, input: Input) {
        if let Some(expedition) = &mut self.expedition {
            expedition.take(input);
        }
    }

    pub(super) fn roam(&mut self, listener: &mut Listener) {
        zr_profiling::zone!("rules: step");
        let Some(expedition) = &mut self.expedition else { return };
        let things = &mut self.things;
        let avatar = &mut self.avatar;
        let screen = self.history.newest();
        let mut turn =
            Turn { things, avatar, screen, config: &self.config, time_s: self.time_s, said: Default::default() };
        expedition.step(&mut turn);
        let is_won = expedition.is_won();
        turn.said.into_iter().for_each(|happening| self.announce(happening, listener));
        if self.end.is_none() && self.avatar.health == 0 {
            self.avatar.died_at_s = Some(self.time_s);
            self.announce(Happening::Died, listener);
            self.finish(Ending::Died, listener);
        } else if self.end.is_none() && is_won {
            self.finish(Ending::Completed, listener);
        }
    }
}
