//! Keeps a person's map up to date: it fits the calibration together with the looks that are learned from afterward.

use zr_gaze::ScreenFraction;

use crate::look::Look;
use crate::{Examples, Features, GazeMap};

/// Each new look fades the earlier ones by this factor, so that together they weigh at most 20. The calibration never
/// fades, since only it reaches the screen's edges.
const FADE: f64 = 0.95;
/// A look whose gaze lies further than this from its point, in fractions of the screen, was at something else.
const MISS_MAX: f32 = 0.35;
/// A stored map is corrected only once the looks weigh this much, because fewer would move it by their own error.
const WEIGHT_MIN: f64 = 2.5;

#[derive(Default)]
pub(crate) struct Learner {
    /// A map from an earlier day. Its examples are gone, so the fit is then of what it gets wrong.
    stored: Option<GazeMap>,
    calibration: Examples,
    later: Examples,
    map: Option<GazeMap>,
}

impl Learner {
    pub(crate) fn from_stored(map: Option<GazeMap>) -> Self {
        Self { stored: map.clone(), map, ..Self::default() }
    }

    pub(crate) fn calibrated(looks: &[Look]) -> Self {
        let mut calibration = Examples::default();
        for look in looks {
            look.add_to(&mut calibration, |_| look.point);
        }
        Self { map: calibration.fit(), calibration, ..Self::default() }
    }

    pub(crate) fn map(&self) -> Option<&GazeMap> {
        self.map.as_ref()
    }

    /// Nothing is learned before a calibration.
    pub(crate) fn learn(&mut self, look: &Look) {
        let Some(map) = &self.map else { return };
        let gaze = look.mean(|picture| map.gaze(picture));
        if (gaze.x - look.point.x).hypot(gaze.y - look.point.y) > MISS_MAX {
            return;
        }
        let earlier = std::mem::take(&mut self.later);
        self.later.add_all(&earlier, FADE);
        look.add_to(&mut self.later, |picture| left_to_fit(self.stored.as_ref(), picture, look.point));

        let mut all = self.calibration.clone();
        all.add_all(&self.later, 1.0);
        if let Some(fitted) = Some(all).filter(|all| all.weight() >= WEIGHT_MIN).and_then(|all| all.fit()) {
            self.map = Some(self.stored.as_ref().map(|stored| stored.plus(&fitted)).unwrap_or(fitted));
        }
    }
}

fn left_to_fit(stored: Option<&GazeMap>, picture: &Features, point: ScreenFraction) -> ScreenFraction {
    let given = stored.map(|map| map.unclamped(picture)).unwrap_or_default();
    ScreenFraction { x: point.x - given.x, y: point.y - given.y }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::CALIBRATION_POINTS;

    const MOVED: f32 = 0.2;

    fn look(eyes_on: ScreenFraction, point: ScreenFraction, head_x: f32) -> Look {
        Look::new(point, vec![Features::looking(eyes_on, head_x)]).unwrap()
    }

    fn calibrated() -> Learner {
        Learner::calibrated(&CALIBRATION_POINTS.map(|point| look(point, point, 0.0)))
    }

    fn error(learner: &Learner, head_x: f32) -> f32 {
        (learner.map().unwrap().gaze(&Features::looking(ScreenFraction { x: 0.3, y: 0.6 }, head_x)).x - 0.3).abs()
    }

    #[test]
    fn a_few_looks_make_up_for_a_moved_head_after_a_calibration_or_on_another_day() {
        for mut learner in [calibrated(), Learner::from_stored(calibrated().map)] {
            assert!(error(&learner, MOVED) > 0.19);
            for point in [0.4, 0.5, 0.6, 0.45].map(|x| ScreenFraction { x, y: 0.5 }) {
                learner.learn(&look(point, point, MOVED));
            }
            assert!(error(&learner, MOVED) < 0.02, "{}", error(&learner, MOVED));
        }
    }

    #[test]
    fn a_click_with_the_eyes_elsewhere_or_before_a_calibration_teaches_nothing() {
        let stray = look(ScreenFraction { x: 0.9, y: 0.2 }, ScreenFraction { x: 0.2, y: 0.5 }, 0.0);
        for mut learner in [calibrated(), Learner::default()] {
            let before = learner.map.clone();
            (0..5).for_each(|_| learner.learn(&stray));
            assert_eq!(learner.map, before);
        }
    }
}
