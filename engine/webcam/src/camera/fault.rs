//! Why a camera gives no pictures, in words for the player.

#[cfg(target_os = "linux")]
const TO_ALLOW: &str = "Add yourself to the group named video, and log in again.";
#[cfg(not(target_os = "linux"))]
const TO_ALLOW: &str = "Allow it in the system's settings, under Privacy and then Camera.";

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CameraFault {
    #[error("No camera was found. Plug one in, or look for a switch or a key that turns it on.")]
    Missing,
    #[error("There is no camera {asked}. Those that were found are {found}.")]
    NoSuchNumber { asked: u32, found: String },
    #[error("Another program is using the camera. Close it, or end its call.")]
    Busy,
    #[error("The system does not let this program use the camera. {TO_ALLOW}")]
    Forbidden,
    #[error("The camera was unplugged or switched off. It is used again as soon as it is back.")]
    Unplugged,
    /// Of a folder. The text names the file.
    #[error("{0}.")]
    BadPictures(String),
    #[error("The camera cannot be used: {0}.")]
    Other(String),
}

impl CameraFault {
    /// The capture library keeps only the text of the system's error. It holds Linux's number or Windows' HRESULT.
    pub(super) fn of_system(text: &str) -> Self {
        let known = [
            (["(os error 16)", "0xc00d3704", "0xc00d3ea3", "already in use"].as_slice(), Self::Busy),
            (&["(os error 1)", "(os error 13)", "0x80070005"], Self::Forbidden),
            (&["(os error 2)", "(os error 19)", "0xc00d3ea2"], Self::Unplugged),
        ];
        let lower = text.to_lowercase();
        let found = known.into_iter().find(|(signs, _)| signs.iter().any(|sign| lower.contains(sign)));
        found.map_or_else(|| Self::Other(text.trim_end_matches('.').into()), |(_, fault)| fault)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_systems_errors_are_told_apart() {
        let errors = [
            ("Could not open device 0: V4L2 Error: Permission denied (os error 13)", CameraFault::Forbidden),
            ("Could not open device stream: Device or resource busy (os error 16)", CameraFault::Busy),
            ("Could not capture frame: No such device (os error 19)", CameraFault::Unplugged),
            ("Could not open device 0: Access is denied. (0x80070005)", CameraFault::Forbidden),
            ("Could not capture frame: 0xC00D3704", CameraFault::Busy),
            ("Invalid argument (os error 22).", CameraFault::Other("Invalid argument (os error 22)".into())),
        ];
        for (text, fault) in errors {
            assert_eq!(CameraFault::of_system(text), fault);
        }
    }
}
