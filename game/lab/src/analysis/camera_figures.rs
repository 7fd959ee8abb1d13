//! How well some lives were played under a camera, and how it moved.

use serde::Serialize;

use crate::recording::LifeTotals;

/// Figures over all of the lives together. One that would divide by zero is `None`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CameraFigures {
    pub hit_rate: Option<f64>,
    /// All of the time, also that of clearings in which the player died, over those that were cleared.
    pub seconds_a_clearing: Option<f64>,
    pub damage_a_clearing: Option<f64>,
    pub speed_deg_per_s: Option<f64>,
    pub jerk_deg_per_s3: Option<f64>,
}

impl CameraFigures {
    pub(crate) fn of(lives: &[LifeTotals]) -> Self {
        let sum = |of: fn(&LifeTotals) -> f64| lives.iter().map(of).sum::<f64>();
        let ratio = |part, whole| Some(sum(part) / sum(whole)).filter(|ratio| ratio.is_finite());
        Self {
            hit_rate: ratio(|it| it.hits.into(), |it| it.shots.into()),
            seconds_a_clearing: ratio(|it| it.t_s, |it| it.clearings.into()),
            damage_a_clearing: ratio(|it| it.damage.into(), |it| it.clearings.into()),
            speed_deg_per_s: ratio(|it| it.turned_deg, |it| it.t_s),
            jerk_deg_per_s3: ratio(|it| it.jerk_deg_per_s3.powi(2) * it.t_s, |it| it.t_s).map(f64::sqrt),
        }
    }
}
