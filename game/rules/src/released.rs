//! Names that a release had, kept so that programs written against it still compile.

#![allow(deprecated)]

use crate::expedition::{Behaviour, Enemy, Expedition};
use crate::{ActionButton, ThingId};

#[deprecated(note = "use `ActionButton`")]
pub type Deed = ActionButton;

#[deprecated(note = "use `Enemy`")]
pub type Foe = Enemy;

#[deprecated(note = "use `Behaviour`")]
pub type Mind = Behaviour;

impl Expedition {
    #[deprecated(note = "use `enemy`")]
    pub fn foe(&self, id: ThingId) -> &Foe {
        self.enemy(id)
    }
}
