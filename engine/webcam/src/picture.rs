//! A picture, and the turned squares that are cut from it for the models.

use std::fs::File;
use std::io::{self, BufRead, Cursor, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};

use glam::{Vec2, Vec3};
use image::error::{LimitError, LimitErrorKind};
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits, RgbImage};

/// No webcam's picture is wider or higher.
const SIDE_MAX_PX: u32 = 8192;
const PIXELS_MAX: u64 = 33_000_000;
/// Of a file, and of its pixels.
const BYTES_MAX: u64 = 100_000_000;
const LUMA: Vec3 = Vec3::new(0.299, 0.587, 0.114);

/// As the camera gives it, and not mirrored. A pixel's centre has whole coordinates, from the top left.
pub struct Picture(RgbImage);

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct PictureError {
    path: PathBuf,
    cause: String,
}

impl Picture {
    /// Reads a JPEG or PNG file, whatever its name.
    pub fn open(path: &Path) -> Result<Self, PictureError> {
        read(path).map(Self).map_err(|error| {
            let cause = match error {
                ImageError::Limits(_) => {
                    format!("it is too large; a picture may have {SIDE_MAX_PX} pixels a side, and 33 million in all")
                }
                ImageError::Unsupported(_) => "it is not a JPEG or PNG picture".into(),
                ImageError::IoError(error) if error.kind() != ErrorKind::UnexpectedEof => error.to_string(),
                other => format!("the picture is damaged: {other}"),
            };
            PictureError { path: path.to_owned(), cause }
        })
    }

    pub(crate) fn from_jpeg(bytes: &[u8]) -> Option<Self> {
        decode(ImageReader::with_format(Cursor::new(bytes), ImageFormat::Jpeg)).ok().map(Self)
    }

    /// `rgb` has three bytes for each pixel, row by row. `None` if there are too few for that size, or it has no pixels.
    pub fn from_rgb([width, height]: [u32; 2], rgb: Vec<u8>) -> Option<Self> {
        RgbImage::from_raw(width, height, rgb).filter(|_| width > 0 && height > 0).map(Self)
    }

    /// Three bytes for each pixel, row by row.
    pub fn rgb(&self) -> &[u8] {
        &self.0
    }

    pub fn size_px(&self) -> Vec2 {
        Vec2::new(self.0.width() as f32, self.0.height() as f32)
    }

    /// Red, green and blue from 0 to 1, read bilinearly. Outside the picture its edge is repeated.
    pub(crate) fn colour_at(&self, at: Vec2) -> Vec3 {
        let last = self.size_px() - 1.0;
        let at = at.max(Vec2::ZERO).min(last);
        let [left, top] = [at.x as u32, at.y as u32];
        let right = (left + 1).min(last.x as u32);
        let bottom = (top + 1).min(last.y as u32);
        let pixel = |x, y| Vec3::from(self.0.get_pixel(x, y).0.map(f32::from));
        let row = |y| pixel(left, y).lerp(pixel(right, y), at.x - left as f32);
        row(top).lerp(row(bottom), at.y - top as f32) / 255.0
    }

    /// Its brightness, from 0 to 1.
    pub(crate) fn grey_at(&self, at: Vec2) -> f32 {
        self.colour_at(at).dot(LUMA)
    }

    /// Like [`colour_at`](Self::colour_at), but it is black outside.
    pub(crate) fn colour_or_black_at(&self, at: Vec2) -> Vec3 {
        let beyond_px = (-at).max(at - (self.size_px() - 1.0)).clamp(Vec2::ZERO, Vec2::ONE);
        self.colour_at(at) * (1.0 - beyond_px).element_product()
    }
}

fn read(path: &Path) -> Result<RgbImage, ImageError> {
    let mut bytes = Vec::new();
    File::open(path)?.take(BYTES_MAX).read_to_end(&mut bytes)?;
    let reader = ImageReader::new(Cursor::new(&bytes)).with_guessed_format()?;
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let picture = decode(reader)?;
    if is_jpeg && is_cut_short(&bytes) {
        return Err(io::Error::new(ErrorKind::UnexpectedEof, "the file ends too early").into());
    }
    Ok(picture)
}

/// The decoder fills what a JPEG lacks with grey, and says nothing. A whole one has an end marker after its last
/// frame's header. An earlier header may be a thumbnail's.
fn is_cut_short(jpeg: &[u8]) -> bool {
    let last_header = jpeg.windows(5).rposition(|it| matches!(it, [0xff, 0xc0..=0xc2, 0, 11 | 17, 8]));
    !jpeg[last_header.unwrap_or(0)..].windows(2).any(|it| it == [0xff, 0xd9])
}

fn decode(mut reader: ImageReader<impl BufRead + Seek>) -> Result<RgbImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(SIDE_MAX_PX);
    limits.max_image_height = Some(SIDE_MAX_PX);
    limits.max_alloc = Some(BYTES_MAX);
    reader.limits(limits.clone());
    let mut decoder = reader.into_decoder()?;
    limits.reserve(decoder.total_bytes())?;
    let (width, height) = decoder.dimensions();
    if u64::from(width) * u64::from(height) > PIXELS_MAX {
        return Err(ImageError::Limits(LimitError::from_kind(LimitErrorKind::DimensionError)));
    }
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    Ok(picture.into_rgb8())
}

/// A turned square of a picture.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Crop {
    pub(crate) centre: Vec2,
    pub(crate) side_px: f32,
    /// The direction of its rows, with a length of 1.
    pub(crate) across: Vec2,
}

impl Crop {
    /// Where a place in it lies in the picture. `share` is in fractions of its side, from its top left.
    pub(crate) fn place(&self, share: Vec2) -> Vec2 {
        self.centre + self.side_px * self.across.rotate(share - 0.5)
    }

    /// The places at which it is read for a model's input of `side` pixels, row by row.
    pub(crate) fn places(self, side: usize) -> impl Iterator<Item = Vec2> {
        let shares = (0..side).flat_map(move |row| (0..side).map(move |column| Vec2::new(column as f32, row as f32)));
        shares.map(move |pixel| self.place(pixel / side as f32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outside_a_picture_its_edge_is_repeated_or_it_is_black() {
        let picture = Picture::from_rgb([2, 1], vec![0, 0, 0, 255, 255, 255]).unwrap();
        let greys = |read: fn(&Picture, Vec2) -> Vec3| [0.25, 1.5, 9.0].map(|x| read(&picture, Vec2::new(x, 0.0)).x);
        assert_eq!(
            [greys(Picture::colour_at), greys(Picture::colour_or_black_at)],
            [[0.25, 1.0, 1.0], [0.25, 0.5, 0.0]]
        );
    }

    #[test]
    fn a_huge_cut_or_foreign_file_is_refused_with_its_cause() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("face.png");
        let refusal = || Picture::open(&path).err().unwrap().to_string();
        RgbImage::new(SIDE_MAX_PX + 1, 1).save(&path).unwrap();
        assert!(refusal().contains("face.png: it is too large"));
        image::GrayImage::new(6000, 6000).save(&path).unwrap();
        assert!(refusal().contains("face.png: it is too large"));
        for format in [ImageFormat::Png, ImageFormat::Jpeg] {
            RgbImage::from_fn(64, 64, |x, y| [(x * y) as u8; 3].into()).save_with_format(&path, format).unwrap();
            let whole = std::fs::read(&path).unwrap();
            std::fs::write(&path, [&whole[..], b"padding"].concat()).unwrap();
            assert!(Picture::open(&path).is_ok());
            std::fs::write(&path, &whole[..whole.len() * 3 / 4]).unwrap();
            assert!(refusal().contains("the picture is damaged"), "{}", refusal());
        }
        std::fs::write(&path, "GIF89a").unwrap();
        assert!(refusal().contains("not a JPEG or PNG"));
    }
}
