//! Where gaze is to come from, as `--gaze` names it.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use zr_gaze::{GazeSource, SOURCES, SourceKind};

type Open = dyn Fn(Option<&str>) -> Result<Box<dyn GazeSource>, String> + Send + Sync;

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

/// One of the [built-in kinds](GazeChoice::kinds) of source, or one of the application's own.
#[derive(Clone)]
pub struct TrackerChoice {
    pub kind: &'static SourceKind,
    /// What follows the colon, such as an address.
    pub argument: Option<String>,
    open: Arc<Open>,
}

impl TrackerChoice {
    pub fn new(kind: &'static SourceKind, argument: Option<String>) -> Self {
        Self { kind, argument, open: Arc::new(kind.open) }
    }

    /// Makes the source by `open` and not by its kind's own function, so that it can be given settings.
    pub fn opened_by(
        self,
        open: impl Fn(Option<&str>) -> Result<Box<dyn GazeSource>, String> + Send + Sync + 'static,
    ) -> Self {
        Self { open: Arc::new(open), ..self }
    }

    pub fn open(&self) -> Result<Box<dyn GazeSource>, String> {
        (self.open)(self.argument.as_deref())
    }
}

impl GazeChoice {
    /// Every kind of source that can be chosen by name.
    pub fn kinds() -> impl Iterator<Item = &'static SourceKind> {
        SOURCES.iter().chain([&zr_lsl::KIND, &zr_webcam::KIND])
    }

    /// Every spelling that is understood, for help and errors.
    pub fn usage() -> String {
        let trackers: Vec<_> = Self::kinds().map(|kind| kind.usage).collect();
        format!("auto, pointer, {} or file:PATH", trackers.join(", "))
    }
}

impl FromStr for GazeChoice {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, argument) = text.split_once(':').map_or((text, None), |(name, rest)| (name, Some(rest)));
        let name = name.to_ascii_lowercase();
        if let Some(kind) = Self::kinds().find(|kind| kind.name == name) {
            // This only checks the argument. Nothing is connected until the source is started.
            (kind.open)(argument)?;
            return Ok(Self::Tracker(TrackerChoice::new(kind, argument.map(str::to_owned))));
        }
        match (name.as_str(), argument) {
            ("auto", None) => {
                let searched = Self::kinds().filter(|kind| kind.is_searched);
                Ok(Self::Auto(searched.map(|kind| TrackerChoice::new(kind, None)).collect()))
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
    fn auto_tries_only_the_two_servers_on_this_machine() {
        let Ok(GazeChoice::Auto(tried)) = "auto".parse() else { panic!() };
        let addresses: Vec<_> = tried.iter().map(|choice| choice.open().unwrap().info().address).collect();
        assert_eq!(addresses, ["127.0.0.1:4242", "127.0.0.1:6555"]);
    }

    #[test]
    fn sources_are_parsed_and_mistakes_refused() {
        assert_eq!(tracker("GP3"), ("gp3", None));
        assert_eq!(tracker("eyetribe"), ("eyetribe", None));
        assert_eq!(tracker("gp3:[::1]:9"), ("gp3", Some("[::1]:9".into())));
        assert!(matches!(r"file:C:\Gaze 1.csv".parse(), Ok(GazeChoice::File(path)) if path == *r"C:\Gaze 1.csv"));
        for text in
            ["", "gp3:", "gp3:host", "gp3::1", "gp3:host:0", "gp3:host:70000", "file:", "pointer:1", "lsl:", "udp:0"]
        {
            assert!(text.parse::<GazeChoice>().is_err(), "{text}");
        }
    }
}
