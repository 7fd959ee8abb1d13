//! How accurate the tracker was last found to be. It holds only until the game closes, so it is never saved.

use zr_gaze::{Degrees, EyeChoice, Geometry, Link};
use zr_lab::recording::CalibrationQuality;
use zr_lab::recording::accuracy::ValidationReport;
use zr_rules::GazeDevice;
use zr_runtime::Context;

use crate::ui::TrackerView;

#[derive(Default)]
pub struct TrackerAccuracy {
    pub quality: Option<CalibrationQuality>,
    /// How many calibrations have been begun.
    pub calibrations: u32,
    /// The eye that gaze is taken from.
    eye: EyeChoice,
    /// The last validation's error, and the pixels in a degree then.
    error: Option<(Degrees, f32)>,
}

impl TrackerAccuracy {
    pub fn begin_calibration(&mut self) {
        *self = Self { calibrations: self.calibrations + 1, eye: self.eye, ..Self::default() };
    }

    /// What was measured with one eye says nothing of another.
    pub fn follow_eye(&mut self, eye: EyeChoice) {
        if std::mem::replace(&mut self.eye, eye) != eye {
            self.begin_calibration();
        }
    }

    pub fn take_validation(&mut self, report: &ValidationReport, geometry: &Geometry) {
        self.quality.insert(report.into()).eye = self.eye;
        self.set_error(report.error(), geometry);
    }

    /// Restores the quality of a study's calibration that was kept through a crash.
    pub fn restore(&mut self, quality: Option<CalibrationQuality>, geometry: &Geometry) {
        if self.quality != quality {
            self.quality = quality;
            self.set_error(quality.and_then(|quality| quality.error_deg).map(Degrees), geometry);
        }
    }

    fn set_error(&mut self, error: Option<Degrees>, geometry: &Geometry) {
        self.error = error.map(|error| (error, geometry.length_px(Degrees(1.0))));
    }

    /// What was really measured is pixels, so the angle follows a later correction of the screen's size or distance.
    pub fn error(&self, geometry: &Geometry) -> Option<Degrees> {
        let (error, px_per_deg) = self.error?;
        Some(Degrees(error.0 * px_per_deg / geometry.length_px(Degrees(1.0))))
    }

    /// What the rules are told about where gaze comes from.
    pub fn device(&self, context: &Context) -> GazeDevice {
        if context.gaze.is_pointer() {
            GazeDevice::Pointer
        } else if context.gaze.is_webcam() {
            GazeDevice::Webcam(self.error(&context.geometry))
        } else {
            GazeDevice::Tracker(self.error(&context.geometry))
        }
    }

    pub fn tracker_view(&self, context: &mut Context) -> Option<TrackerView> {
        let live = context.gaze.connected_mut()?;
        let link = live.tracker.link();
        let newest = live.tracker.newest().filter(|_| link == Link::Streaming);
        Some(TrackerView {
            source: live.tracker.info().clone(),
            name: live.device_name,
            problem: live.problem().cloned(),
            tells_eyes_apart: newest.is_some_and(|sample| sample.eyes.is_some()),
            link,
            in_use: !live.is_set_aside,
            rate_hz: live.rate_hz,
            eyes: newest.map(|sample| sample.eyes.unwrap_or([sample.raw.valid; 2])),
            gaze: newest.filter(|sample| sample.raw.valid).map(|sample| context.geometry.to_window(sample.point)),
            accuracy: self.error(&context.geometry),
            watches_another_monitor: context.monitors.tracker_watches_another_monitor(),
        })
    }
}
