//! Writes `gaze.csv` and `paused-gaze.csv`.

use std::fmt::{self, Display};
use std::path::Path;

use zr_gaze::{Eye, Label, RawSample, Sample, WindowPx};
use zr_rules::World;

use super::file_names::{GAZE, PAUSED_GAZE};
use super::line_file::{LineFile, OrBlank};
use super::true_time::SampleTimes;
use crate::files::Fault;

const EYE_COLUMNS: &str = "left_x,left_y,left_pupil_mm,left_pupil_size,right_x,right_y,right_pupil_mm,right_pupil_size";

struct EyeCells(Eye);

impl Display for EyeCells {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Eye { point, pupil_mm, pupil_size, .. } = self.0;
        let x = OrBlank(point.map(|it| it.x));
        let y = OrBlank(point.map(|it| it.y));
        write!(out, "{x:.5},{y:.5},{},{}", OrBlank(pupil_mm), OrBlank(pupil_size))
    }
}

/// `x`, `y` and `valid`.
struct RawCells(RawSample);

impl Display for RawCells {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let point = Some(self.0.point).filter(|_| self.0.valid);
        let x = OrBlank(point.map(|it| it.x));
        let y = OrBlank(point.map(|it| it.y));
        write!(out, "{x:.5},{y:.5},{}", u8::from(self.0.valid))
    }
}

/// A gaze record of the journal.
#[derive(Clone, Copy)]
pub(super) struct PlayedGaze {
    pub(super) time_s: f64,
    pub(super) point: WindowPx,
    pub(super) label: Label,
    /// Absent for the pointer.
    pub(super) sample: Option<Sample>,
    pub(super) times: SampleTimes,
}

pub(super) struct GazeTables {
    pub(super) played: LineFile,
    pub(super) paused: LineFile,
}

impl GazeTables {
    pub(super) fn create(folder: &Path) -> Result<Self, Fault> {
        let played = format!(
            "t_s,x,y,valid,filtered_x,filtered_y,label,window_x,window_y,thing,sample,{EYE_COLUMNS},\
             true_s,delivered_s,true_thing,previous_label"
        );
        let paused = format!("true_s,delivered_s,x,y,valid,sample,{EYE_COLUMNS}");
        Ok(Self {
            played: LineFile::create(folder.join(GAZE), &played)?,
            paused: LineFile::create(folder.join(PAUSED_GAZE), &paused)?,
        })
    }

    /// `world` has just taken the record.
    pub(super) fn add(&mut self, gaze: PlayedGaze, world: &World) {
        let PlayedGaze { time_s, point, label, times: SampleTimes { taken_s, delivered_s, .. }, .. } = gaze;
        let geometry = world.geometry();
        let is_seen = label != Label::Blink;
        let sample = gaze.sample.unwrap_or_else(|| {
            let mut pointer = Sample::default();
            pointer.point = geometry.to_screen(point);
            pointer.raw = RawSample { time_s, point: pointer.point, valid: is_seen };
            pointer
        });
        let thing_at = |time_s| OrBlank(world.looked_at(point, time_s).filter(|_| is_seen).map(u32::from));
        let thing = thing_at(time_s);
        let delay_s = world.config().gaze_delay.fixed_ms / 1e3;
        let true_thing = if delay_s > 0.0 { thing_at(time_s - delay_s) } else { OrBlank(thing.0) };
        let corrected = world.corrected(point);
        let number = OrBlank(Some(sample.stamps.number).filter(|&it| it > 0));
        let [left, right] = sample.each_eye.map(EyeCells);
        let previous_label = OrBlank(gaze.sample.map(|sample| sample.previous_label));
        self.played.line(format_args!(
            "{time_s:.6},{},{:.5},{:.5},{label},{:.4},{:.4},{thing},{number},{left},{right},\
             {taken_s:.6},{delivered_s:.6},{true_thing},{previous_label}",
            RawCells(sample.raw),
            sample.point.x,
            sample.point.y,
            corrected.x / geometry.window_px[0],
            corrected.y / geometry.window_px[1],
        ));
    }

    pub(super) fn add_paused(&mut self, sample: &Sample, SampleTimes { taken_s, delivered_s, .. }: SampleTimes) {
        let [left, right] = sample.each_eye.map(EyeCells);
        let number = sample.stamps.number;
        self.paused
            .line(format_args!("{taken_s:.6},{delivered_s:.6},{},{number},{left},{right}", RawCells(sample.raw)));
    }
}
