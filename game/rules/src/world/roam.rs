//! The world's side of an expedition: it lends its things and its avatar, and announces what came of the step.

use super::{Listener, World};
use crate::expedition::Turn;
use crate::{Ending, Happening, Input};

impl World {
    pub(super) fn steer(&mut self, input: Input) {
        if let Some(expedition) = &mut self.expedition {
            expedition.take(input);
        }
    }

    pub(super) fn roam(&mut self, listener: &mut Listener) {
        zr_profiling::zone!("rules: step");
        let Some(expedition) = &mut self.expedition else { return };
        let (things, avatar, screen) = (&mut self.things, &mut self.avatar, self.history.newest());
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
