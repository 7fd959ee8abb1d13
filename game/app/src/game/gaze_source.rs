//! Where gaze comes from, as `--gaze` names it.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use zr_gaze::{FileError, FileFacts};

const LOCAL_GP3: &str = "127.0.0.1:4242";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GazeSource {
    /// The tracker at this address if it answers, and the pointer until it does.
    Auto(String),
    Pointer,
    Gp3(String),
    File(PathBuf),
}

impl FromStr for GazeSource {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (kind, rest) = text.split_once(':').map_or((text, None), |(kind, rest)| (kind, Some(rest)));
        match (kind.to_ascii_lowercase().as_str(), rest) {
            ("auto", None) => Ok(Self::Auto(LOCAL_GP3.into())),
            ("pointer", None) => Ok(Self::Pointer),
            ("gp3", None) => Ok(Self::Gp3(LOCAL_GP3.into())),
            ("gp3", Some(address)) => match address.rsplit_once(':') {
                Some((host, port)) if !host.is_empty() && port.parse::<std::num::NonZeroU16>().is_ok() => {
                    Ok(Self::Gp3(address.into()))
                }
                _ => Err("expected gp3:HOST:PORT with a port from 1 to 65535, like gp3:127.0.0.1:4242"),
            },
            ("file", Some(path)) if !path.is_empty() => Ok(Self::File(path.into())),
            _ => Err("expected auto, pointer, gp3, gp3:HOST:PORT or file:PATH"),
        }
    }
}

/// Reads the whole file, so that a fault in it is found before play and not during it.
pub fn check_recording(path: &Path) -> Result<FileFacts, FileError> {
    let facts = FileFacts::read(path)?;
    if facts.vendor_filtered {
        eprintln!("{} has no BPOG columns, so FPOG is used. It trails the eye by 50 ms or more.", path.display());
    }
    Ok(facts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sources_are_parsed_and_mistakes_refused() {
        assert_eq!("GP3".parse(), Ok(GazeSource::Gp3("127.0.0.1:4242".into())));
        assert_eq!("gp3:[::1]:9".parse(), Ok(GazeSource::Gp3("[::1]:9".into())));
        assert_eq!(r"file:C:\Gaze 1.csv".parse(), Ok(GazeSource::File(r"C:\Gaze 1.csv".into())));
        for text in ["", "gp3:", "gp3:host", "gp3::1", "gp3:host:0", "gp3:host:70000", "file:", "pointer:1", "tobii"] {
            assert!(text.parse::<GazeSource>().is_err(), "{text}");
        }
    }
}
