//! A real camera, through `nokhwa`: Video4Linux, Media Foundation or AVFoundation.

use std::sync::mpsc;
use std::time::UNIX_EPOCH;

use nokhwa::NokhwaError;
use nokhwa::pixel_format::RgbFormat;
use nokhwa::utils::{ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType};
use zr_gaze::monotonic_clock_s;

use super::fault::CameraFault;
use super::frame::{Camera, Content, Frame};

/// The method was measured on pictures of this height, and larger ones cost more to decode.
const HEIGHT_PX: u32 = 480;
const RATE_HZ: u32 = 30;
/// A stamp that is older than this is on another clock.
const AGE_MAX_S: f64 = 1.0;

pub(super) struct Device(nokhwa::Camera);

/// The number and the name of each camera. None is opened for it.
pub fn connected_cameras() -> Vec<(u32, String)> {
    let mut cameras = all_devices();
    // Linux lists each camera a second time, for its metadata.
    cameras.dedup_by(|later, earlier| cfg!(target_os = "linux") && later.1 == earlier.1);
    cameras
}

fn all_devices() -> Vec<(u32, String)> {
    let listed = nokhwa::query(ApiBackend::Auto).unwrap_or_default();
    let mut devices: Vec<_> =
        listed.iter().filter_map(|it| Some((it.index().as_index().ok()?, it.human_name()))).collect();
    devices.sort();
    devices
}

impl Device {
    /// With no number, it is the system's first camera.
    pub(super) fn open(number: Option<u32>) -> Result<Self, CameraFault> {
        // On macOS this asks the user, and waits for the answer.
        let (answer, is_allowed) = mpsc::channel();
        nokhwa::nokhwa_initialize(move |yes| _ = answer.send(yes));
        if is_allowed.recv() != Ok(true) {
            return Err(CameraFault::Forbidden);
        }

        let devices = all_devices();
        let asked = number.unwrap_or(devices.first().ok_or(CameraFault::Missing)?.0);
        if devices.iter().all(|device| device.0 != asked) {
            let found: Vec<_> = connected_cameras().iter().map(|(number, name)| format!("{number} ({name})")).collect();
            return Err(CameraFault::NoSuchNumber { asked, found: found.join(", ") });
        }
        start(asked).map(Self).map_err(fault)
    }
}

fn start(number: u32) -> Result<nokhwa::Camera, NokhwaError> {
    let request = RequestedFormat::new::<RgbFormat>;
    let mut camera = nokhwa::Camera::new(CameraIndex::Index(number), request(RequestedFormatType::None))?;
    if let Some(format) = best_format(camera.compatible_camera_formats()?) {
        camera.set_camera_requset(request(RequestedFormatType::Exact(format)))?;
    }
    camera.open_stream()?;
    Ok(camera)
}

/// Enough rows come first, and then enough pictures a second. Compression blurs the eyes and costs time.
fn best_format(formats: Vec<CameraFormat>) -> Option<CameraFormat> {
    formats.into_iter().filter(|format| format.format() != FrameFormat::GRAY).min_by_key(|format| {
        (
            HEIGHT_PX.saturating_sub(format.height()),
            RATE_HZ.saturating_sub(format.frame_rate()),
            format.width() * format.height(),
            format.format() == FrameFormat::MJPEG,
            format.frame_rate(),
        )
    })
}

fn fault(error: NokhwaError) -> CameraFault {
    CameraFault::of_system(&error.to_string())
}

impl Camera for Device {
    fn name(&self) -> String {
        self.0.info().human_name()
    }

    fn next_frame(&mut self) -> Result<Frame, CameraFault> {
        let buffer = self.0.frame().map_err(fault)?;
        // The library gives the driver's stamp as a time of day.
        let age = buffer.capture_timestamp().and_then(|stamp| (UNIX_EPOCH + stamp).elapsed().ok());
        let age_s = age.map(|age| age.as_secs_f64()).filter(|&age_s| age_s < AGE_MAX_S).unwrap_or(0.0);
        Ok(Frame { content: Content::Buffer(buffer), captured_s: monotonic_clock_s() - age_s })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_format_is_the_smallest_that_is_sharp_and_quick_enough() {
        use FrameFormat::{GRAY, MJPEG, YUYV};
        let best_first = [
            (640, 480, YUYV, 30),
            (640, 480, YUYV, 60),
            (640, 480, MJPEG, 30),
            (1280, 720, MJPEG, 30),
            (1280, 720, YUYV, 10),
            (320, 240, YUYV, 30),
            (640, 480, GRAY, 30),
        ]
        .map(|(width, height, format, rate)| CameraFormat::new_from(width, height, format, rate));
        for first in 0..best_first.len() {
            let offered = best_first[first..].iter().rev().copied().collect();
            assert_eq!(best_format(offered), Some(best_first[first]).filter(|it| it.format() != GRAY));
        }
    }
}
