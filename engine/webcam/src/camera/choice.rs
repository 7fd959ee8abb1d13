//! Which camera is meant by the text after `webcam:`.

use std::fmt;
use std::path::PathBuf;

use super::device::Device;
use super::fault::CameraFault;
use super::folder::Folder;
use super::frame::Camera;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CameraChoice {
    First,
    /// As the system numbers them, from 0.
    Number(u32),
    /// Its pictures stand in for a camera, at 30 a second.
    Folder(PathBuf),
}

impl CameraChoice {
    pub fn parse(text: Option<&str>) -> Result<Self, String> {
        match text {
            None => Ok(Self::First),
            Some("") => Err("expected a camera's number or a folder of pictures after webcam:".into()),
            Some(text) => Ok(text.parse().map_or_else(|_| Self::Folder(text.into()), Self::Number)),
        }
    }

    pub(crate) fn open(&self) -> Result<Box<dyn Camera>, CameraFault> {
        Ok(match self {
            Self::First => Box::new(Device::open(None)?),
            Self::Number(number) => Box::new(Device::open(Some(*number))?),
            Self::Folder(path) => Box::new(Folder::new(path)),
        })
    }
}

/// It goes into recordings, so a folder's path is left out.
impl fmt::Display for CameraChoice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::First => write!(out, "the first camera"),
            Self::Number(number) => write!(out, "camera {number}"),
            Self::Folder(_) => write!(out, "a folder of pictures"),
        }
    }
}
