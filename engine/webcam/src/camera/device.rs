//! A real camera, through `nokhwa`: Video4Linux, Media Foundation or AVFoundation.

use std::sync::mpsc;
use std::time::UNIX_EPOCH;

use nokhwa::NokhwaError;
use nokhwa::pixel_format::RgbFormat;
use nokhwa::utils::{
    ApiBackend, CameraFormat, CameraIndex, FrameFormat, RequestedFormat, RequestedFormatType, Resolution,
};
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
    let listed = nokhwa::query(ApiBackend::Auto).unwrap_or_default();
    let numbered = listed.iter().filter_map(|it| Some((it.index().as_index().ok()?, it.human_name())));
    let mut cameras: Vec<_> = numbered.filter(|camera| !is_metadata(camera.0)).collect();
    cameras.sort();
    cameras
}

/// Linux gives each camera a second device, which has no pictures.
fn is_metadata(number: u32) -> bool {
    let place = || std::fs::read_to_string(format!("/sys/class/video4linux/video{number}/index"));
    cfg!(target_os = "linux") && place().is_ok_and(|place| place.trim() == "1")
}

impl Device {
    /// With no number, it is the first camera that gives colour pictures. One for infrared does not.
    pub(super) fn open(number: Option<u32>) -> Result<Self, CameraFault> {
        // On macOS this asks the user, and waits for the answer.
        let (answer, is_allowed) = mpsc::channel();
        nokhwa::nokhwa_initialize(move |yes| _ = answer.send(yes));
        if is_allowed.recv() != Ok(true) {
            return Err(CameraFault::Forbidden);
        }

        let cameras = connected_cameras();
        let chosen = cameras.iter().map(|camera| camera.0).filter(|&it| number.is_none_or(|asked| asked == it));
        match (first_that_works(chosen.map(start)), number) {
            (Err(CameraFault::Missing), Some(asked)) if !cameras.is_empty() => {
                let found: Vec<_> = cameras.iter().map(|(number, name)| format!("{number} ({name})")).collect();
                Err(CameraFault::NoSuchNumber { asked, found: found.join(", ") })
            }
            (outcome, _) => outcome.map(Self),
        }
    }
}

/// It goes on only past a fault that has no known cause. A camera that is busy or forbidden is the user's to mend.
fn first_that_works<T>(tries: impl IntoIterator<Item = Result<T, CameraFault>>) -> Result<T, CameraFault> {
    let mut first_fault = None;
    for outcome in tries {
        match outcome {
            Err(fault @ CameraFault::Other(_)) => _ = first_fault.get_or_insert(fault),
            settled => return settled,
        }
    }
    Err(first_fault.unwrap_or(CameraFault::Missing))
}

fn start(number: u32) -> Result<nokhwa::Camera, CameraFault> {
    let open =
        |wish| nokhwa::Camera::new(CameraIndex::Index(number), RequestedFormat::new::<RgbFormat>(wish)).map_err(fault);
    // A camera's formats can be listed only once it is open in one of them. The first two take a size's highest rate,
    // which is the only one that macOS accepts.
    let openers = [
        RequestedFormatType::HighestResolution(Resolution::new(640, HEIGHT_PX)),
        RequestedFormatType::HighestResolution(Resolution::new(1280, 720)),
        RequestedFormatType::None,
        RequestedFormatType::AbsoluteHighestFrameRate,
    ];
    let mut camera = first_that_works(openers.into_iter().map(open))?;
    // On macOS the library's list is wrong.
    let offered = camera.compatible_camera_formats().ok().filter(|_| !cfg!(target_os = "macos"));
    if let Some(best) = offered.and_then(best_format).filter(|&best| best != camera.camera_format()) {
        drop(camera);
        let wishes = [RequestedFormatType::Exact(best)].into_iter().chain(openers);
        camera = first_that_works(wishes.map(open))?;
    }
    camera.open_stream().map_err(fault)?;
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
        // The library gives the driver's stamp as a time of day. On Windows that is off by the camera's start-up time.
        let age =
            buffer.capture_timestamp().filter(|_| !cfg!(windows)).and_then(|stamp| (UNIX_EPOCH + stamp).elapsed().ok());
        let age_s = age.map(|age| age.as_secs_f64()).filter(|&age_s| age_s < AGE_MAX_S).unwrap_or(0.0);
        Ok(Frame { content: Content::Buffer(buffer), captured_s: monotonic_clock_s() - age_s })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_camera_that_fails_for_no_known_cause_is_passed_over_and_a_busy_one_is_not() {
        let odd = |text: &str| Err(CameraFault::Other(text.into()));
        assert_eq!(first_that_works([odd("infrared"), Ok(2), Ok(4)]), Ok(2));
        assert_eq!(first_that_works([Err(CameraFault::Busy), Ok(2)]), Err(CameraFault::Busy));
        assert_eq!(first_that_works([odd("first"), odd("second")]), odd("first"));
        assert_eq!(first_that_works::<u32>([]), Err(CameraFault::Missing));
    }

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
