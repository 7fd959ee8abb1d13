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

/// The tracker's usual time from one sample to the next: the mean of the intervals that are near their median, so that
/// neither a dropped sample nor the rounding of a clock moves it.
pub(crate) fn sampling_interval_s(times_s: impl Iterator<Item = f64> + Clone) -> Option<f64> {
    let mut intervals_s: Vec<_> =
        times_s.clone().zip(times_s.skip(1)).map(|(earlier, later)| later - earlier).collect();
    let median_s = median(&intervals_s).filter(|&median_s| median_s > 0.0)?;
    intervals_s.retain(|interval_s| (interval_s / median_s - 1.0).abs() < 0.75);
    mean(&intervals_s).or(Some(median_s))
}
