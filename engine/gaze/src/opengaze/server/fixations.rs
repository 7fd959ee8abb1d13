//! Stands in for Gazepoint's fixation filter, whose point (FPOG) is the mean gaze since the fixation began.

use glam::DVec2;

use crate::ScreenFraction;

/// Gaze this far from the mean, in fractions of the screen, has left the fixation.
const DISPERSION_MAX: f64 = 0.06;
/// A GP3 takes about this long to report a fixation.
const DURATION_MIN_S: f64 = 0.045;

/// Gaze that has stayed in one place, though perhaps not yet for long enough to be reported.
struct Cluster {
    start_s: f64,
    mean: DVec2,
    samples: f64,
}

/// The last fixation that was reported. Its values stay while there is none.
#[derive(Default)]
pub(super) struct Fixations {
    cluster: Option<Cluster>,
    point: DVec2,
    start_s: f64,
    duration_s: f64,
    number: u64,
    is_valid: bool,
}

impl Fixations {
    pub(super) fn push(&mut self, time_s: f64, seen: Option<ScreenFraction>) {
        let was_valid = std::mem::take(&mut self.is_valid);
        let point = seen.map(|point| DVec2::new(point.x.into(), point.y.into()));
        self.cluster.take_if(|cluster| point.is_none_or(|point| point.distance(cluster.mean) > DISPERSION_MAX));
        let Some(point) = point else { return };
        let cluster = self.cluster.get_or_insert(Cluster { start_s: time_s, mean: point, samples: 0.0 });
        cluster.samples += 1.0;
        cluster.mean += (point - cluster.mean) / cluster.samples;
        if time_s - cluster.start_s >= DURATION_MIN_S {
            self.point = cluster.mean;
            self.start_s = cluster.start_s;
            self.duration_s = time_s - cluster.start_s;
            self.number += u64::from(!was_valid);
            self.is_valid = true;
        }
    }

    pub(super) fn fields(&self) -> String {
        let Self { point: DVec2 { x, y }, start_s, duration_s, number, .. } = self;
        let valid = u8::from(self.is_valid);
        format!(
            r#"FPOGX="{x:.5}" FPOGY="{y:.5}" FPOGS="{start_s:.5}" FPOGD="{duration_s:.5}" FPOGID="{number}" FPOGV="{valid}""#
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fixation_is_the_mean_gaze_until_a_saccade_or_a_blink_ends_it() {
        let mut fixations = Fixations::default();
        let mut times_s = (0..).map(|frame| f64::from(frame) * 0.02);
        let mut after = |xs: &[Option<f32>]| {
            for x in xs {
                fixations.push(times_s.next().unwrap(), x.map(|x| ScreenFraction { x, y: 0.5 }));
            }
            fixations.fields()
        };
        let first = r#"FPOGX="0.21000" FPOGY="0.50000" FPOGS="0.00000" FPOGD="0.06000" FPOGID="1""#;
        assert_eq!(after(&[0.2, 0.22, 0.2, 0.22].map(Some)), format!(r#"{first} FPOGV="1""#));
        assert_eq!(after(&[Some(0.8)]), format!(r#"{first} FPOGV="0""#));
        let second = r#"FPOGX="0.80000" FPOGY="0.50000" FPOGS="0.08000" FPOGD="0.08000" FPOGID="2""#;
        assert_eq!(after(&[Some(0.8); 4]), format!(r#"{second} FPOGV="1""#));
        assert_eq!(after(&[None, Some(0.8)]), format!(r#"{second} FPOGV="0""#));
    }
}
