//! Names that a release had, kept so that programs written against it still compile.
//!
//! An enum is re-exported rather than aliased, because its variants cannot be imported through an alias.

#![allow(deprecated)]

use crate::ThingId;
use crate::expedition::{Enemy, Expedition};

#[deprecated(note = "use `ActionButton`")]
pub use crate::ActionButton as Deed;

#[deprecated(note = "use `Enemy`")]
pub type Foe = Enemy;

#[deprecated(note = "use `Behaviour`")]
pub use crate::expedition::Behaviour as Mind;

impl Expedition {
    #[deprecated(note = "use `enemy`")]
    pub fn foe(&self, id: ThingId) -> &Foe {
        self.enemy(id)
    }
}

impl crate::Tuning {
    #[doc(hidden)]
    #[deprecated(note = "use `CameraKind::Still`")]
    pub fn hold_the_camera_still(&mut self) {
        std::sync::Arc::make_mut(&mut self.cameras).gain_per_s = 0.0;
    }
}

#[test]
fn a_renamed_enums_variants_are_still_imported_by_the_old_name() {
    use crate::Deed::Jump;
    use crate::expedition::Mind::Hunting;
    assert_eq!((Jump, Hunting), (crate::ActionButton::Jump, crate::expedition::Behaviour::Hunting));
}
