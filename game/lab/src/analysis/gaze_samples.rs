//! A recording's gaze, as the analysis reads it.

use serde::Deserialize;
use zr_gaze::{Label, ScreenFraction};

use super::statistics::{mean, median};
use crate::files::Fault;
use crate::recording::Recording;
use crate::recording::file_names::GAZE;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct GazeSample {
    pub(crate) game_s: f64,
    /// True time. For a recording of the first release it is game time, less any fixed delay.
    pub(crate) time_s: f64,
    /// Absent if the tracker found no eye.
    pub(crate) raw: Option<ScreenFraction>,
    pub(crate) filtered: ScreenFraction,
    /// As the game judged it at once.
    pub(crate) live_label: Label,
    /// As judged one sample later, where that was recorded.
    pub(crate) label: Label,
    /// In fractions of the window, after drift correction.
    pub(crate) in_window: [f32; 2],
    /// What the eyes were on, in the frame that they saw.
    pub(crate) thing: Option<u32>,
    /// The mean of the eyes: in millimetres, and in the tracker's own unit.
    pub(crate) pupil: [Option<f32>; 2],
}

#[derive(Deserialize)]
struct Row {
    t_s: f64,
    x: Option<f32>,
    y: Option<f32>,
    filtered_x: f32,
    filtered_y: f32,
    label: Label,
    window_x: f32,
    window_y: f32,
    thing: Option<u32>,
    left_pupil_mm: Option<f32>,
    left_pupil_size: Option<f32>,
    right_pupil_mm: Option<f32>,
    right_pupil_size: Option<f32>,
    true_s: Option<f64>,
    true_thing: Option<u32>,
    previous_label: Option<Label>,
}

fn of_both_eyes(left: Option<f32>, right: Option<f32>) -> Option<f32> {
    left.zip(right).map(|(left, right)| left.midpoint(right)).or(left).or(right).filter(|size| size.is_finite())
}

pub(crate) fn read(recording: &Recording) -> Result<Vec<GazeSample>, Fault> {
    let delay_s = recording.header().gaze_delay_ms / 1e3;
    let mut samples = Vec::<GazeSample>::new();
    recording.each_row(GAZE, |row: Row| {
        if let Some((previous, label)) = samples.last_mut().zip(row.previous_label) {
            previous.label = label;
        }
        samples.push(GazeSample {
            game_s: row.t_s,
            time_s: row.true_s.unwrap_or(row.t_s - delay_s),
            raw: row.x.zip(row.y).map(|(x, y)| ScreenFraction { x, y }),
            filtered: ScreenFraction { x: row.filtered_x, y: row.filtered_y },
            live_label: row.label,
            label: row.label,
            in_window: [row.window_x, row.window_y],
            thing: if row.true_s.is_some() { row.true_thing } else { row.thing },
            pupil: [
                of_both_eyes(row.left_pupil_mm, row.right_pupil_mm),
                of_both_eyes(row.left_pupil_size, row.right_pupil_size),
            ],
        });
    })?;
    let is_finite = |it: &GazeSample| {
        let raw = it.raw.unwrap_or_default();
        (it.time_s
            + it.game_s
            + f64::from(raw.x + raw.y + it.filtered.x + it.filtered.y + it.in_window[0] + it.in_window[1]))
        .is_finite()
    };
    match samples.iter().position(|sample| !is_finite(sample)) {
        Some(index) => Err(Fault::at(&recording.folder().join(GAZE), index as u64 + 2, "a number is out of range")),
        None => Ok(samples),
    }
}

/// A longer time between samples is a gap at any tracker's rate.
const GAP_S: f64 = 0.1;
/// The rate at which many Windows clocks tick. No tracker has it.
const COARSE_CLOCK_HZ: f64 = 64.0;

/// The tracker's usual time from one sample to the next: the mean of the intervals that are near their median, so that
/// a dropped sample does not move it. If a coarse clock or bursts have bunched the times, single intervals say nothing,
/// and it is the mean of all but the gaps.
pub(crate) fn sampling_interval_s(times_s: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let intervals_s: Vec<_> = times_s.clone().zip(times_s.skip(1)).map(|(earlier, later)| later - earlier).collect();
    let mean_of = |is_kept: &dyn Fn(f64) -> bool| {
        mean(&intervals_s.iter().copied().filter(|&interval_s| is_kept(interval_s)).collect::<Vec<_>>())
    };
    let median_s = median(&intervals_s)?;
    let overall_s = mean_of(&|interval_s| interval_s <= GAP_S).unwrap_or(median_s);
    let in_bursts = intervals_s.iter().filter(|&&interval_s| interval_s < overall_s / 4.0).count();
    let is_bunched = 10 * in_bursts > intervals_s.len() || (median_s * COARSE_CLOCK_HZ - 1.0).abs() < 0.005;
    let usual_s = mean_of(&|interval_s| (interval_s / median_s - 1.0).abs() < 0.75).filter(|_| !is_bunched);
    Some(usual_s.unwrap_or(overall_s)).filter(|&interval_s| interval_s > 0.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rate_is_right_with_a_coarse_clock_and_with_dropped_samples() {
        for rate_hz in [30.0, 60.9, 150.0, 1200.0, 2000.0] {
            let times_s = (0..5000).map(move |index| f64::from(index) / rate_hz);
            let error = |interval_s: Option<f64>| (interval_s.unwrap() * rate_hz - 1.0).abs();
            for ticks_hz in [64.0, 1000.0] {
                let coarse_s = times_s.clone().map(|time_s| (time_s * ticks_hz).floor() / ticks_hz);
                assert!(error(sampling_interval_s(coarse_s)) < 0.01, "{rate_hz} Hz on a clock of {ticks_hz} Hz");
            }
            let kept_s = times_s.enumerate().filter(|(index, _)| index % 7 > 0).map(|(_, time_s)| time_s);
            assert!(error(sampling_interval_s(kept_s)) < 1e-6);
        }
    }
}
