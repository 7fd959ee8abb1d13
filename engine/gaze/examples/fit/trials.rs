//! The labelled trials, and variants of them that stand in for other trackers.

use std::error::Error;
use std::path::Path;

use rand::RngExt;
use zr_gaze::internals::{Cues, Motion, run_filter};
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

    pub fn filtered(&self, motion: Motion) -> Vec<(Sample, Option<Cues>)> {
        run_filter(LUND, motion, &self.samples)
    }

    /// Adds noise of `deg` on each axis, with this `correlation` between neighbouring samples.
    /// The share `repeats` of the samples repeat the one before.
    pub fn with_noise(&self, deg: f32, correlation: f32, repeats: f64, rng: &mut rand_pcg::Pcg32) -> Self {
        let mut trial = self.clone();
        let mut noise = [0.0; 2];
        let mut last = None;
        for sample in trial.samples.iter_mut().filter(|sample| sample.valid) {
            let mut normal = || (0..12).map(|_| rng.random::<f32>()).sum::<f32>() - 6.0;
            noise = noise.map(|noise| correlation * noise + (1.0 - correlation * correlation).sqrt() * deg * normal());
            let [x, y] = [0, 1].map(|axis| noise[axis].to_radians() * LUND.distance_mm / LUND.monitor_mm[axis]);
            let moved = ScreenFraction { x: sample.point.x + x, y: sample.point.y + y };
            sample.point = *last.insert(last.filter(|_| rng.random_bool(repeats)).unwrap_or(moved));
        }
        trial
    }

    /// Ten seconds on one spot, with the eye's own slow drift. The trials have too few long fixations,
    /// and from them alone any stretch with no saccade would be learned as pursuit.
    pub fn staring(rng: &mut rand_pcg::Pcg32) -> Self {
        let still = |index| RawSample {
            time_s: f64::from(index) / 60.0,
            point: ScreenFraction { x: 0.5, y: 0.5 },
            valid: true,
        };
        let trial = Self { samples: (0..600).map(still).collect(), truth: vec![Some(Label::Fixation); 600] };
        trial.with_noise(rng.random_range(0.0..0.45), 0.99, 0.0, rng)
    }

    pub fn at_half_rate(&self) -> Self {
        Self {
            samples: self.samples.iter().copied().step_by(2).collect(),
            truth: self.truth.iter().copied().step_by(2).collect(),
        }
    }
}
