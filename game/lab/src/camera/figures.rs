//! How well some lives were played under a camera, and how it moved.

use serde::{Deserialize, Serialize};
use zr_rules::expedition::Totals;

/// Of one life so far, named as in `derived.csv`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct Sums {
    pub(crate) t_s: f64,
    pub(crate) shots: u32,
    pub(crate) hits: u32,
    pub(crate) damage: u32,
    pub(crate) clearings: u32,
    pub(crate) turned_deg: f64,
    pub(crate) jerk_deg_per_s3: f64,
}

impl Sums {
    pub(crate) fn is_sound(&self) -> bool {
        self.hits <= self.shots
            && [self.t_s, self.turned_deg, self.jerk_deg_per_s3].iter().all(|value| (0.0..1e12).contains(value))
    }

    pub(crate) fn of(totals: Totals) -> Self {
        let Totals { seconds, shots, hits, damage, clearings, turned_deg, .. } = totals;
        Self { t_s: seconds, shots, hits, damage, clearings, turned_deg, jerk_deg_per_s3: totals.jerk_deg_per_s3() }
    }
}

/// Over all runs together. A figure that would divide by nothing is missing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Figures {
    pub hit_rate: Option<f64>,
    /// All of the time, also that of clearings in which the player died, over those that were cleared.
    pub seconds_a_clearing: Option<f64>,
    pub damage_a_clearing: Option<f64>,
    pub speed_deg_per_s: Option<f64>,
    pub jerk_deg_per_s3: Option<f64>,
}

impl Figures {
    pub(crate) fn of(lives: &[Sums]) -> Self {
        let sum = |of: fn(&Sums) -> f64| lives.iter().map(of).sum::<f64>();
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
