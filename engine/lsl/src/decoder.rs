//! Turns the values of one stream's samples into readings.

use zr_gaze::{Eye, Reading, ScreenFraction};

use crate::layout::{EyeChannels, Layout};
use crate::stamps::Stamps;
use crate::{Origin, Unit};

/// An EyeLink sends -32768 or 1e8 for a lost eye. No screen has this many pixels.
const COORDINATE_MAX: f64 = 3e4;
const LOST_POINTS: [[f64; 2]; 2] = [[0.0; 2], [-1.0; 2]];
/// A point beyond this is a vote for pixels.
const FRACTION_MAX: f64 = 5.0;
/// After this many votes the unit stays as it is.
const VOTES_MAX: u32 = 200;

pub(crate) struct Decoder {
    layout: Layout,
    votes: u32,
    votes_for_pixels: u32,
    stamps: Stamps,
    last: Option<Last>,
    device_clock_runs: bool,
}

/// What tells a repeated sample from a new one.
#[derive(Clone, Copy)]
struct Last {
    stamp_s: f64,
    device_time: Option<f64>,
    reading: Reading,
}

impl Decoder {
    pub(crate) fn new(layout: Layout) -> Self {
        Self { layout, votes: 0, votes_for_pixels: 0, stamps: Stamps::default(), last: None, device_clock_runs: false }
    }

    /// `None` for a sample that the connector has sent before. `values` has one number for each channel.
    pub(crate) fn decode(&mut self, stamp_s: f64, values: &[f64], monitor_px: [f32; 2]) -> Option<Reading> {
        let Layout { both, eyes, .. } = self.layout;
        let [both_point, left_point, right_point] = [both, eyes[0], eyes[1]].map(|side| self.raw_point(side, values));
        if let Some(point) = both_point.or(left_point).or(right_point) {
            self.vote(point);
        }
        let on_screen = |point: Option<[f64; 2]>| point.map(|point| self.on_screen(point, monitor_px));
        let each_eye =
            [(eyes[0], left_point), (eyes[1], right_point)].map(|(side, point)| eye(side, on_screen(point), values));

        let has_eye_points = eyes.iter().any(|side| side.point.is_some());
        let mut reading = if has_eye_points { Reading::of_eyes(each_eye) } else { Reading::new(None) };
        reading.each_eye = each_eye;
        if let Some(point) = on_screen(both_point) {
            reading.point = point;
            reading.valid = true;
        }
        let device_time = self.layout.device_time.map(|index| values[index]);
        if self.is_repeat(Last { stamp_s, device_time, reading }) {
            return None;
        }
        reading.tracker_s = Some(self.stamps.time_of(stamp_s));
        Some(reading)
    }

    /// In the stream's own unit. Connectors mark a lost eye by NaN, by a point of their own, by a huge number, or by a
    /// low confidence.
    fn raw_point(&self, side: EyeChannels, values: &[f64]) -> Option<[f64; 2]> {
        let point = side.point?.map(|index| values[index]);
        let is_measured = !LOST_POINTS.contains(&point) && point.iter().all(|value| value.abs() < COORDINATE_MAX);
        let mut confidences = [side.confidence, self.layout.both.confidence].into_iter().flatten();
        (is_measured && confidences.all(|index| values[index] >= self.layout.confidence_min)).then_some(point)
    }

    fn vote(&mut self, [x, y]: [f64; 2]) {
        if self.votes < VOTES_MAX {
            self.votes += 1;
            self.votes_for_pixels += u32::from(x.abs().max(y.abs()) > FRACTION_MAX);
        }
    }

    fn on_screen(&self, point: [f64; 2], monitor_px: [f32; 2]) -> ScreenFraction {
        let by_vote = if 2 * self.votes_for_pixels > self.votes { Unit::Pixels } else { Unit::Fractions };
        let [width, height] = match self.layout.unit.unwrap_or(by_vote) {
            Unit::Fractions => [1.0; 2],
            Unit::Pixels => self.layout.screen_px.unwrap_or(monitor_px),
        };
        let x = point[0] as f32 / width;
        let y = point[1] as f32 / height;
        match self.layout.origin {
            Origin::TopLeft => ScreenFraction { x, y },
            Origin::BottomLeft => ScreenFraction { x, y: 1.0 - y },
            Origin::Centre => ScreenFraction { x: 0.5 + x, y: 0.5 - y },
        }
    }

    /// A connector that polls its device stamps a sample anew each time, so only the device's time shows the repeat.
    /// Equal values alone do not: a lost eye gives those too.
    fn is_repeat(&mut self, new: Last) -> bool {
        let Some(last) = self.last.replace(new) else { return false };
        self.device_clock_runs |= new.device_time > last.device_time;
        // A whole chunk of lost samples may have one stamp.
        let has_same_stamp = new.stamp_s == last.stamp_s && new.reading.valid;
        let has_same_time = if self.device_clock_runs { new.device_time == last.device_time } else { has_same_stamp };
        has_same_time && new.reading == last.reading
    }
}

fn eye(side: EyeChannels, point: Option<ScreenFraction>, values: &[f64]) -> Eye {
    let pupil = side.pupil.map(|index| values[index] as f32).filter(|&size| size > 0.0 && size.is_finite());
    let mut eye = Eye::default();
    eye.point = point;
    eye.pupil_mm = pupil.filter(|_| side.pupil_is_in_mm);
    eye.pupil_size = pupil.filter(|_| !side.pupil_is_in_mm);
    eye
}
