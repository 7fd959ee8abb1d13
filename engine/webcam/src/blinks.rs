//! Tells the pictures of a blink from those of open eyes. A lid that is on its way changes an eye's picture as much as
//! a look across the screen does, so those pictures are left out with the shut ones.

use std::collections::VecDeque;

use crate::Features;

const MEMORY_S: f64 = 0.11;
/// A lid is moving if the opening is under this share of the widest of the pictures just before.
const CLOSING_BELOW: f32 = 0.8;

#[derive(Default)]
pub(crate) struct Blinks {
    /// The time of each picture of the last `MEMORY_S`, how open its eyes were, and whether that is shut.
    recent: VecDeque<(f64, f32, bool)>,
}

impl Blinks {
    /// Call it for each picture with a face, in order.
    pub(crate) fn are_eyes_open(&mut self, features: &Features, taken_s: f64) -> bool {
        self.recent.retain(|&(then_s, ..)| taken_s - then_s < MEMORY_S);
        let opening = features.opening();
        self.recent.push_back((taken_s, opening, features.is_blink()));
        self.recent.iter().all(|&(_, earlier, was_shut)| !was_shut && opening >= CLOSING_BELOW * earlier)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judged(openings: &[f32]) -> String {
        let mut blinks = Blinks::default();
        let judge = |(frame, &opening)| {
            let features = Features { lids: [opening; 2], ..Features::looking(Default::default(), 0.0) };
            if blinks.are_eyes_open(&features, f64::from(frame) / 30.0) { 'o' } else { '-' }
        };
        (0..).zip(openings).map(judge).collect()
    }

    #[test]
    fn a_blink_is_left_out_from_the_lids_first_fall_until_they_are_up_again() {
        assert_eq!(judged(&[0.3, 0.29, 0.22, 0.1, 0.07, 0.14, 0.2, 0.26, 0.29, 0.3]), "oo------oo");
    }

    #[test]
    fn lids_that_follow_a_look_downward_cost_a_tenth_of_a_second() {
        assert_eq!(judged(&[0.3, 0.3, 0.2, 0.2, 0.2, 0.2, 0.21, 0.3]), "oo---ooo");
    }
}
