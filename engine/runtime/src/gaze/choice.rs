//! Where gaze is to come from, as `--gaze` names it.

use std::path::PathBuf;
use std::str::FromStr;

use zr_gaze::{SOURCES, SourceKind};

#[derive(Clone)]
#[non_exhaustive]
pub enum GazeChoice {
    /// Whichever of these answers first, and the pointer until one does.
    Auto(Vec<TrackerChoice>),
    Pointer,
    Tracker(TrackerChoice),
    /// A recording, whose screen is taken to be the window.
    File(PathBuf),
}

/// One of [`SOURCES`], or a source of the application's own.
#[derive(Clone)]
pub struct TrackerChoice {
    pub kind: &'static SourceKind,
    /// What follows the colon, such as an address.
    pub argument: Option<String>,
}

impl GazeChoice {
    /// Every spelling that is understood, for help and errors.
    pub fn usage() -> String {
        let trackers: Vec<_> = SOURCES.iter().map(|kind| kind.usage).collect();
        format!("auto, pointer, {} or file:PATH", trackers.join(", "))
    }
}

impl FromStr for GazeChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, argument) = text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest)));
        let name = name.to_ascii_lowercase();
        if let Some(kind) = SOURCES.iter().find(|kind| kind.name == name) {
            // This only checks the argument. Nothing is connected until the source is started.
            (kind.open)(argument)?;
            return Ok(Self::Tracker(TrackerChoice { kind, argument: argument.map(str::to_owned) }));
        }
        match (name.as_str(), argument) {
            ("auto", None) => {
                let searched = SOURCES.iter().filter(|kind| kind.is_searched);
                Ok(Self::Auto(searched.map(|kind| TrackerChoice { kind, argument: None }).collect()))
            }
            ("pointer", None) => Ok(Self::Pointer),
            ("file", Some(path)) if !path.is_empty() => Ok(Self::File(path.into())),
            _ => Err(format!("expected {}", Self::usage())),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tracker(text: &str) -> (&'static str, Option<String>) {
        let Ok(GazeChoice::Tracker(choice)) = text.parse() else { panic!("{text} names no tracker") };
        (choice.kind.name, choice.argument)
    }

    #[test]
    fn sources_are_parsed_and_mistakes_refused() {
        assert_eq!(tracker("GP3"), ("gp3", None));
        assert_eq!(tracker("eyetribe"), ("eyetribe", None));
        assert_eq!(tracker("gp3:[::1]:9"), ("gp3", Some("[::1]:9".into())));
        assert!(matches!(r"file:C:\Gaze 1.csv".parse(), Ok(GazeChoice::File(path)) if path == *r"C:\Gaze 1.csv"));
        for text in ["", "gp3:", "gp3:host", "gp3::1", "gp3:host:0", "gp3:host:70000", "file:", "pointer:1", "tobii"] {
            assert!(text.parse::<GazeChoice>().is_err(), "{text}");
        }
    }
}
