//! What a camera gives. A frame is decoded only when it is used, so one that is passed over costs nothing.

use std::path::PathBuf;

use nokhwa::pixel_format::RgbFormat;
use nokhwa::utils::FrameFormat;

use super::fault::CameraFault;
use crate::Picture;

/// Something that takes pictures. It is opened and read on a thread of its own.
pub trait Camera {
    /// Its maker's name for it.
    fn name(&self) -> String;

    /// Waits for the next picture.
    fn next_frame(&mut self) -> Result<Frame, CameraFault>;
}

pub struct Frame {
    pub(super) content: Content,
    /// On [`zr_gaze::monotonic_clock_s`].
    pub(crate) captured_s: f64,
}

pub(super) enum Content {
    Picture(Picture),
    File(PathBuf),
    Buffer(nokhwa::Buffer),
}

impl Frame {
    /// `captured_s` is on [`zr_gaze::monotonic_clock_s`].
    pub fn new(picture: Picture, captured_s: f64) -> Self {
        Self { content: Content::Picture(picture), captured_s }
    }

    /// A camera sends a broken frame now and then, which gives `None`. A broken file is a fault.
    pub(crate) fn decode(self) -> Result<Option<Picture>, CameraFault> {
        match self.content {
            Content::Picture(picture) => Ok(Some(picture)),
            Content::File(path) => {
                Picture::open(&path).map(Some).map_err(|error| CameraFault::BadPictures(error.to_string()))
            }
            Content::Buffer(buffer) if buffer.source_frame_format() == FrameFormat::MJPEG => {
                Ok(Picture::from_jpeg(buffer.buffer()))
            }
            Content::Buffer(buffer) => {
                let rgb = buffer.decode_image::<RgbFormat>().ok();
                Ok(rgb.and_then(|rgb| Picture::from_rgb([rgb.width(), rgb.height()], rgb.into_raw())))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;
    use nokhwa::utils::Resolution;
    use proptest::prelude::*;

    use super::*;

    fn decoded(format: FrameFormat, bytes: &[u8]) -> Option<Picture> {
        let content = Content::Buffer(nokhwa::Buffer::new(Resolution::new(4, 2), bytes, format));
        Frame { content, captured_s: 0.0 }.decode().unwrap()
    }

    #[test]
    fn each_format_of_a_camera_gives_its_colour() {
        let mut jpeg = std::io::Cursor::new(Vec::new());
        image::RgbImage::from_pixel(4, 2, [255, 0, 0].into()).write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
        let reds = [
            (FrameFormat::MJPEG, jpeg.into_inner()),
            (FrameFormat::YUYV, [81, 90, 81, 240].repeat(4)),
            (FrameFormat::NV12, [[81; 8].as_slice(), &[90, 240, 90, 240]].concat()),
            (FrameFormat::RAWBGR, [0, 0, 255].repeat(8)),
        ];
        for (format, bytes) in reds {
            let colour = decoded(format, &bytes).unwrap().colour_at(Vec2::ONE);
            assert!(colour.distance(glam::Vec3::X) < 0.03, "{format}: {colour}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]
        #[test]
        fn a_frame_that_is_cut_short_is_passed_over(bytes in prop::collection::vec(any::<u8>(), 0..12)) {
            for format in [FrameFormat::MJPEG, FrameFormat::YUYV, FrameFormat::NV12, FrameFormat::RAWBGR] {
                prop_assert!(decoded(format, &bytes).is_none());
            }
        }
    }
}
