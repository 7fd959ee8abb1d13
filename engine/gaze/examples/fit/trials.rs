//! The labelled trials.

use std::error::Error;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use glam::Vec2;
use zr_gaze::internals::{Model, filter_with};
use zr_gaze::{Geometry, Label, RawSample, Sample, ScreenFraction};

/// The Lund set-up. Its pixels play no part.
pub const LUND: Geometry = Geometry {
    monitor_px: [1024.0, 768.0],
    monitor_mm: [380.0, 300.0],
    distance_mm: 670.0,
    window_origin_px: [0.0; 2],
    window_px: [1024.0, 768.0],
};

#[derive(Clone)]
pub struct Trial {
    pub samples: Vec<RawSample>,
    /// `None` where the coder chose "other".
    pub truth: Vec<Option<Label>>,
}

/// One trial as recorded, and with noise added.
pub struct Pair {
    pub participant: String,
    pub is_image: bool,
    pub clean: Trial,
    pub noisy: Trial,
}

pub fn read(folder: &Path) -> Result<Vec<Pair>, Box<dyn Error>> {
    let entries = std::fs::read_dir(folder.join("clean"))
        .map_err(|error| format!("{}: {error}", folder.join("clean").display()))?;
    let mut names =
        entries.map(|entry| Ok(entry?.file_name().display().to_string())).collect::<std::io::Result<Vec<_>>>()?;
    names.sort();
    let pair = |name: &String| {
        let trial = |tier| {
            let path = folder.join(tier).join(name);
            Trial::read(&path).map_err(|error| format!("{}: {error}", path.display()))
        };
        let participant = name.split('_').nth(1).ok_or(format!("{name} names no participant"))?.to_owned();
        Ok(Pair { participant, is_image: name.starts_with("img"), clean: trial("clean")?, noisy: trial("noisy")? })
    };
    names.iter().map(pair).collect()
}

impl Trial {
    fn read(path: &Path) -> csv::Result<Self> {
        let rows = csv::Reader::from_path(path)?.into_deserialize().map(|row| {
            let (time_s, x, y, valid, label): (f64, f32, f32, u8, String) = row?;
            Ok((
                RawSample { time_s, point: ScreenFraction { x, y }, valid: valid == 1 },
                serde_json::from_value(label.into()).ok(),
            ))
        });
        let (samples, truth) = rows.collect::<csv::Result<_>>()?;
        Ok(Self { samples, truth })
    }

    pub fn filtered(&self, model: &Arc<Model>) -> Vec<Sample> {
        let mut filter = filter_with(LUND, Arc::clone(model));
        self.samples.iter().map(|&raw| filter.push(raw)).collect()
    }

    pub fn interval_s(&self) -> f32 {
        let last = self.samples.len() - 1;
        ((self.samples[last].time_s - self.samples[0].time_s) / last as f64) as f32
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        Self { samples: self.samples[range.clone()].to_vec(), truth: self.truth[range].to_vec() }
    }

    /// The trial as a tracker of another rate would have seen it, by cubic interpolation and the nearest label.
    pub fn at_rate(&self, rate_hz: f32) -> Self {
        let stride = 1.0 / (rate_hz * self.interval_s());
        let last = self.samples.len() - 1;
        let resampled = (0..=(last as f32 / stride) as usize).map(|index| {
            let place = index as f32 * stride;
            let nearest = (place.round() as usize).min(last);
            let around =
                [-1, 0, 1, 2].map(|offset| self.samples[(place as usize).saturating_add_signed(offset).min(last)]);
            let mut sample = RawSample { time_s: index as f64 / f64::from(rate_hz), ..self.samples[nearest] };
            if around.iter().all(|sample| sample.valid) {
                sample.point = to_screen(catmull_rom(around.map(|sample| to_degrees(sample.point)), place.fract()));
            }
            (sample, self.truth[nearest])
        });
        let (samples, truth) = resampled.collect();
        Self { samples, truth }
    }
}

/// Each sample's final label. As in `gaze classify`, the last sample keeps its provisional one.
pub fn settled_labels(samples: &[Sample]) -> Vec<Label> {
    let settled = samples[1..].iter().map(|sample| sample.previous_label);
    settled.chain(samples.last().map(|last| last.label)).collect()
}

/// The point that lies `share` of the way from the second point to the third, on a smooth curve through all four.
fn catmull_rom([a, b, c, d]: [Vec2; 4], share: f32) -> Vec2 {
    b + 0.5 * share * (c - a + share * (2.0 * a - 5.0 * b + 4.0 * c - d + share * (3.0 * (b - c) + d - a)))
}

/// From the middle of the screen, with every degree as long as it is there.
pub fn to_degrees(point: ScreenFraction) -> Vec2 {
    (Vec2::new(point.x, point.y) - 0.5) * screen_deg()
}

pub fn to_screen(degrees: Vec2) -> ScreenFraction {
    let point = degrees / screen_deg() + 0.5;
    ScreenFraction { x: point.x, y: point.y }
}

fn screen_deg() -> Vec2 {
    (Vec2::from(LUND.monitor_mm) / LUND.distance_mm).map(f32::to_degrees)
}
