//! The tutorial sets one thing at a time before the player, and sets it again until it is dealt with.

use super::spawner::{Placement, Spawner};
use crate::run_state::{Listener, RunState};
use crate::{Ending, State};

#[derive(Clone, Default)]
pub(super) struct Tutorial {
    pub(super) lessons_passed: usize,
}

impl Tutorial {
    pub(super) fn step(&mut self, avatar_z: f64, spawner: &mut Spawner, run: &mut RunState, listener: &mut Listener) {
        let tuning = &run.config.tuning;
        let things = &mut run.things;
        // The lesson is judged once its thing is out of sight behind.
        if let Some(slot) = things.slots().next() {
            if things.position[slot].z < avatar_z + tuning.contact.enemy_m {
                return;
            }
            let dealt_with = !things.kind[slot].is_enemy() || matches!(things.state[slot], State::Killed { .. });
            self.lessons_passed += usize::from(dealt_with && things.is_noticed(slot));
            things.remove(slot);
        }
        let Some(&(kind, lane)) = tuning.tutorial.lessons.get(self.lessons_passed) else {
            return run.end(Ending::Completed);
        };
        let z = avatar_z - tuning.tutorial.spawn_ahead_m;
        let tile = (-z / tuning.track.tile_length_m) as u32 + 1;
        spawner.spawn(Placement::new(kind, lane, z, tuning), tile, run, listener);
    }
}
