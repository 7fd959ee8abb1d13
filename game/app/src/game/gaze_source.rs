//! Where gaze comes from, as `--gaze` names it.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use zr_gaze::{FileError, FileFacts, TrackerKind};

const LOCAL_GP3: &str = "127.0.0.1:4242";
const LOCAL_EYE_TRIBE: &str = "127.0.0.1:6555";
pub const FPOG_WARNING: &str = "so FPOG is used. It trails the eye by 50 ms or more, and it is not valid during \
                                saccades, so those count as blinks and no label should be trusted.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GazeSource {
    /// Whichever of these answers first, and the pointer until one does.
    Auto(Vec<(TrackerKind, String)>),
    Pointer,
    Tracker(TrackerKind, String),
    File(PathBuf),
}

impl FromStr for GazeSource {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (kind, rest) = text.split_once(':').map_or((text, None), |(kind, rest)| (kind, Some(rest)));
        let tracker = |kind, local: &str| {
            let address = rest.unwrap_or(local);
            let is_sound = address
                .rsplit_once(':')
                .is_some_and(|(host, port)| !host.is_empty() && port.parse::<std::num::NonZeroU16>().is_ok());
            is_sound
                .then(|| Self::Tracker(kind, address.into()))
                .ok_or("expected HOST:PORT with a port from 1 to 65535, like gp3:127.0.0.1:4242")
        };
        match (kind.to_ascii_lowercase().as_str(), rest) {
            ("auto", None) => Ok(Self::Auto(vec![
                (TrackerKind::Gp3, LOCAL_GP3.into()),
                (TrackerKind::EyeTribe, LOCAL_EYE_TRIBE.into()),
            ])),
            ("pointer", None) => Ok(Self::Pointer),
            ("gp3", _) => tracker(TrackerKind::Gp3, LOCAL_GP3),
            ("eyetribe", _) => tracker(TrackerKind::EyeTribe, LOCAL_EYE_TRIBE),
            ("file", Some(path)) if !path.is_empty() => Ok(Self::File(path.into())),
            _ => Err("expected auto, pointer, gp3[:HOST:PORT], eyetribe[:HOST:PORT] or file:PATH"),
        }
    }
}

/// Reads the whole file, so that a fault in it is found before play and not during it.
pub fn check_recording(path: &Path) -> Result<FileFacts, FileError> {
    let facts = FileFacts::read(path)?;
    if facts.vendor_filtered {
        eprintln!("{} has no BPOG columns, {FPOG_WARNING}", path.display());
    }
    Ok(facts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_are_parsed_and_mistakes_refused() {
        assert_eq!("GP3".parse(), Ok(GazeSource::Tracker(TrackerKind::Gp3, "127.0.0.1:4242".into())));
        assert_eq!("eyetribe".parse(), Ok(GazeSource::Tracker(TrackerKind::EyeTribe, "127.0.0.1:6555".into())));
        assert_eq!("gp3:[::1]:9".parse(), Ok(GazeSource::Tracker(TrackerKind::Gp3, "[::1]:9".into())));
        assert_eq!(r"file:C:\Gaze 1.csv".parse(), Ok(GazeSource::File(r"C:\Gaze 1.csv".into())));
        for text in ["", "gp3:", "gp3:host", "gp3::1", "gp3:host:0", "gp3:host:70000", "file:", "pointer:1", "tobii"] {
            assert!(text.parse::<GazeSource>().is_err(), "{text}");
        }
    }
}
