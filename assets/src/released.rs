//! Names from earlier releases, kept so that programs written against them still compile.

use crate::ModelId;

impl ModelId {
    #[deprecated(note = "renamed to `low_detail`")]
    pub fn glimpsed(self) -> Self {
        self.low_detail()
    }
}
