//! Left, centre and right.

use serde::{Deserialize, Serialize};

/// A lane of the path or of a clearing, or the third of the screen on the same side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Lane {
    Left,
    Centre,
    Right,
}
