//! What night's head-up display tells a player, apart from the things themselves.

use arrayvec::ArrayVec;
use zr_gaze::WindowPx;

/// The most options that a choice has.
pub(super) const OPTIONS_MAX: usize = 3;

#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Panel {
    pub marks: usize,
    pub marks_max: usize,
    pub is_loaded: bool,
    /// A stare at a marked enemy looses the volley.
    pub fires_by_gaze: bool,
    /// Targets fill under the gaze. Otherwise they need a press.
    pub chooses_by_gaze: bool,
    /// The options of the choice that is open, if one is.
    pub cards: ArrayVec<Card, OPTIONS_MAX>,
}

/// Where one option of a choice is read, and where it is chosen.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Card {
    pub text: WindowPx,
    pub target: WindowPx,
}
