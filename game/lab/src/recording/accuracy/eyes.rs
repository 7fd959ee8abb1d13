//! Validates each eye on its own, to find out whether another choice of eye would serve a person better.

use zr_gaze::{Eye, EyeChoice, Geometry, RawSample};

use super::validation::{Validation, ValidationReport};

/// Smaller gains come by chance, and are not worth another validation.
const GAIN_MIN_DEG: f32 = 0.3;
const GAIN_MIN_SHARE: f32 = 0.25;
/// A smaller difference in data loss is a blink or two.
const LOSS_TOLERANCE: f32 = 0.15;

/// One validation for each of [`EyeChoice::ALL`].
#[derive(Default)]
pub struct EyeComparison([Validation; 3]);

impl EyeComparison {
    /// `time_s` counts from the start.
    pub fn add(&mut self, time_s: f64, each_eye: [Eye; 2]) {
        for (validation, eye) in self.0.iter_mut().zip(EyeChoice::ALL) {
            let point = eye.point(each_eye);
            validation.add(RawSample { time_s, point: point.unwrap_or_default(), valid: point.is_some() });
        }
    }

    /// The best choice with its result, if that is clearly better than `measured`, the result with `in_use`.
    pub fn better_than(
        &self,
        in_use: EyeChoice,
        measured: &ValidationReport,
        geometry: &Geometry,
    ) -> Option<(EyeChoice, ValidationReport)> {
        let others = EyeChoice::ALL.into_iter().zip(&self.0).filter(|(eye, _)| *eye != in_use);
        let reports = others.map(|(eye, validation)| (eye, validation.report(geometry)));
        let better = reports.filter(|(_, report)| is_clearly_better(report, measured));
        better.min_by(|(_, one), (_, other)| error_deg(one).total_cmp(&error_deg(other)))
    }
}

fn error_deg(report: &ValidationReport) -> f32 {
    report.error().map_or(f32::INFINITY, |error| error.0)
}

fn is_clearly_better(other: &ValidationReport, measured: &ValidationReport) -> bool {
    let gain_deg = error_deg(measured) - error_deg(other);
    let is_more_accurate = gain_deg >= GAIN_MIN_DEG.max(GAIN_MIN_SHARE * error_deg(measured));
    let loses_more = other.loss > measured.loss + LOSS_TOLERANCE;
    let loses_less = other.loss < measured.loss - LOSS_TOLERANCE;
    (is_more_accurate && !loses_more) || (loses_less && gain_deg > -GAIN_MIN_DEG)
}

#[cfg(test)]
mod tests {
    use zr_gaze::ScreenFraction;

    use super::*;

    /// Each eye is off by a fraction of the screen's width (0.02 is nearly a degree), and is seen for a share of the time.
    fn offer(in_use: EyeChoice, eyes: [(f32, f64); 2]) -> Option<EyeChoice> {
        let mut comparison = EyeComparison::default();
        for time_s in (0..600).map(|index| f64::from(index) / 60.0) {
            let (target, _) = Validation::target(time_s).unwrap();
            let each_eye = eyes.map(|(offset, seen_share)| {
                let mut eye = Eye::default();
                let is_seen = (time_s * 5.0).fract() < seen_share;
                eye.point = is_seen.then_some(ScreenFraction { x: target.x + offset, ..target });
                eye
            });
            comparison.add(time_s, each_eye);
        }
        let geometry = &Geometry::default();
        let measured = comparison.0[in_use as usize].report(geometry);
        comparison.better_than(in_use, &measured, geometry).map(|(eye, _)| eye)
    }

    #[test]
    fn the_good_eye_is_offered_to_somebody_with_a_squint() {
        assert_eq!(offer(EyeChoice::Both, [(0.1, 1.0), (0.01, 1.0)]), Some(EyeChoice::Right));
        assert_eq!(offer(EyeChoice::Right, [(0.01, 1.0), (0.1, 1.0)]), Some(EyeChoice::Left));
    }

    #[test]
    fn a_small_gain_or_an_eye_that_is_seldom_seen_is_not_offered() {
        assert_eq!(offer(EyeChoice::Both, [(0.012, 1.0), (0.02, 1.0)]), None);
        assert_eq!(offer(EyeChoice::Both, [(0.0, 0.3), (0.04, 1.0)]), None);
        assert_eq!(offer(EyeChoice::Both, [(0.0, 0.0), (0.0, 0.0)]), None);
    }

    #[test]
    fn both_eyes_are_offered_again_when_they_do_best() {
        assert_eq!(offer(EyeChoice::Left, [(0.03, 1.0), (-0.03, 1.0)]), Some(EyeChoice::Both));
        assert!(offer(EyeChoice::Left, [(0.0, 0.0), (0.01, 1.0)]).is_some());
    }
}
