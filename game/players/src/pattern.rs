//! The players that take no notice of the screen.

use glam::Vec2;

/// A sweep reads the window as a page of so many fixations across and down.
const SWEEP_GRID: [u32; 2] = [8, 4];
/// That of a fixation in reading, with its saccade.
pub(crate) const SWEEP_FIXATION_S: f64 = 0.28;

#[derive(Clone, Copy)]
pub(crate) enum Pattern {
    EyesShut,
    Stare(Vec2),
    Sweep { fixation_s: f64 },
}

impl Pattern {
    /// Where the eyes are, in fractions of the window.
    pub(crate) fn at(self, time_s: f64) -> Option<Vec2> {
        match self {
            Self::EyesShut => None,
            Self::Stare(place) => Some(place),
            Self::Sweep { fixation_s } => {
                let [columns, rows] = SWEEP_GRID;
                let fixation = (time_s / fixation_s) as u32;
                let cell = Vec2::new((fixation % columns) as f32, (fixation / columns % rows) as f32);
                Some((cell + 0.5) / Vec2::new(columns as f32, rows as f32))
            }
        }
    }
}
