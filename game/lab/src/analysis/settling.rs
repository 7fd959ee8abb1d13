//! How the live filter does on a real Gazepoint recording, beside the vendor's own (FPOG).

use serde::Serialize;
use zr_gaze::{Filter, Geometry, Label, RawSample, Sample, ScreenFraction};

const JUMP_MIN_DEG: f32 = 4.0;
/// A jump counts if the raw gaze rests within this before it and after it.
const REST_DEG: f32 = 3.0;
/// A filter has settled once it is this near the new target and says that the eye is at rest.
const SETTLED_DEG: f32 = 1.5;
/// From the jump: the rest before it, and the rest after it, whose median is the new target.
const BEFORE_S: [f64; 2] = [-0.15, -0.05];
const AFTER_S: [f64; 2] = [0.1, 0.3];
/// For this long before a blink, the closing lid may drag the gaze away.
const DRAG_S: f64 = 0.1;

#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Settling {
    pub jumps: usize,
    /// Medians from the raw gaze's halfway crossing. A filter that has not settled after 300 ms is given that.
    pub ours_ms: Option<f64>,
    pub vendor_ms: Option<f64>,
    /// The median of the differences.
    pub sooner_ms: Option<f64>,
    /// The same for position alone, whatever either filter says of the eye.
    pub position_sooner_ms: Option<f64>,
    pub blinks: usize,
    /// The longest that filtered gaze passed for resting somewhere new in the 100 ms before a blink.
    pub drag_rest_max_ms: f64,
}

/// How long each filter took to settle after one jump.
struct JumpTimes {
    ours_ms: f64,
    vendor_ms: f64,
    /// By position alone, whatever the filter says of the eye.
    our_position_ms: f64,
    vendor_position_ms: f64,
}

/// `best` is the tracker's unfiltered gaze, and `vendor` has a sample for each of those.
pub fn settling(best: &[RawSample], vendor: &[RawSample], geometry: Geometry) -> Settling {
    let mut filter = Filter::new(geometry);
    let ours: Vec<Sample> = best.iter().map(|&raw| filter.push(raw)).collect();
    let apart = |a, b| geometry.angle_between(a, b).0;
    let between = |from_s: f64, to_s: f64| {
        best.partition_point(|it| it.time_s < from_s)..best.partition_point(|it| it.time_s < to_s)
    };
    let rest = |at_s: f64, [from_s, to_s]: [f64; 2]| {
        let samples = &best[between(at_s + from_s, at_s + to_s)];
        let middle = |part: fn(ScreenFraction) -> f32| {
            median(samples.iter().map(|it| part(it.point).into())).map(|it| it as f32)
        };
        let point = ScreenFraction { x: middle(|point| point.x)?, y: middle(|point| point.y)? };
        samples.iter().all(|it| it.valid && apart(it.point, point) < REST_DEG).then_some(point)
    };

    let mut jumps = Vec::new();
    let mut last_s = f64::NEG_INFINITY;
    for pair in best.windows(2) {
        let at_s = pair[1].time_s;
        let Some(from) = rest(at_s, BEFORE_S) else { continue };
        let Some(to) = rest(at_s, AFTER_S) else { continue };
        let is_jump = apart(from, to) > JUMP_MIN_DEG;
        let is_past_halfway = |sample: RawSample| sample.valid && apart(sample.point, to) < apart(sample.point, from);
        let crosses_halfway = !is_past_halfway(pair[0]) && is_past_halfway(pair[1]);
        if is_jump && crosses_halfway && at_s - last_s > AFTER_S[0] {
            last_s = at_s;
            let settled_ms = |reading: &dyn Fn(usize) -> (ScreenFraction, bool)| {
                let first = between(at_s, at_s + AFTER_S[1])
                    .find(|&index| reading(index).1 && apart(reading(index).0, to) < SETTLED_DEG);
                1e3 * first.map_or(AFTER_S[1], |index| best[index].time_s - at_s)
            };
            jumps.push(JumpTimes {
                ours_ms: settled_ms(&|index| (ours[index].point, is_at_rest(&ours[index]))),
                vendor_ms: settled_ms(&|index| (vendor[index].point, vendor[index].valid)),
                our_position_ms: settled_ms(&|index| (ours[index].point, true)),
                vendor_position_ms: settled_ms(&|index| (vendor[index].point, true)),
            });
        }
    }

    let losses: Vec<_> =
        best.windows(2).filter(|pair| pair[0].valid && !pair[1].valid).map(|pair| pair[1].time_s).collect();
    let drag_rest_s = |&lost_s: &f64| {
        let samples = &ours[between(lost_s - DRAG_S, lost_s)];
        let elsewhere = |it: &Sample| is_at_rest(it) && apart(it.point, samples[0].point) > REST_DEG;
        samples
            .windows(2)
            .filter(|pair| pair.iter().all(elsewhere))
            .map(|pair| pair[1].raw.time_s - pair[0].raw.time_s)
            .sum::<f64>()
    };
    let over_jumps = |figure: fn(&JumpTimes) -> f64| median(jumps.iter().map(figure)).map(f64::round);
    Settling {
        jumps: jumps.len(),
        ours_ms: over_jumps(|times| times.ours_ms),
        vendor_ms: over_jumps(|times| times.vendor_ms),
        sooner_ms: over_jumps(|times| times.vendor_ms - times.ours_ms),
        position_sooner_ms: over_jumps(|times| times.vendor_position_ms - times.our_position_ms),
        blinks: losses.len(),
        drag_rest_max_ms: (1e3 * losses.iter().map(drag_rest_s).fold(0.0, f64::max)).round(),
    }
}

fn is_at_rest(sample: &Sample) -> bool {
    matches!(sample.label, Label::Fixation | Label::Pursuit)
}

fn median(values: impl Iterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_vendor_that_is_six_samples_late_is_found_to_be() {
        let stream = |late: u32| -> Vec<_> {
            let x = |index: u32| [0.3, 0.7][(index.saturating_sub(late) / 60 % 2) as usize];
            (0..300)
                .map(|index| RawSample {
                    time_s: f64::from(index) / 60.0,
                    point: ScreenFraction { x: x(index), y: 0.5 },
                    valid: true,
                })
                .collect()
        };
        let figures = settling(&stream(0), &stream(6), Geometry::default());
        assert_eq!((figures.jumps, figures.vendor_ms, figures.position_sooner_ms), (4, Some(100.0), Some(100.0)));
    }
}
