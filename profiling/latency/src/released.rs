//! Names from earlier releases, kept so that programs written against them still compile.

use zr_gaze::Stamps;

use crate::{Ledger, SampleTrace};

impl Ledger {
    #[deprecated(note = "use `Ledger::trace`")]
    pub fn way_of(&self, sample: Stamps) -> Option<SampleTrace> {
        self.trace(sample)
    }
}
