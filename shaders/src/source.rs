//! The WGSL files, built in or read from a folder, and how they join into modules.

use std::io;
use std::path::Path;

macro_rules! files {
    ($($name:literal),+) => { &[$(($name, include_str!(concat!("../wgsl/", $name)))),+] };
}

type Files = &'static [(&'static str, &'static str)];

const SCENE: Files =
    files!("globals.wgsl", "atmosphere.wgsl", "placement.wgsl", "scenery.wgsl", "actor.wgsl", "sprite.wgsl");
const OVERLAY: Files = files!("globals.wgsl", "overlay.wgsl");

/// The WGSL of both shader modules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sources {
    /// Scenery, actors, sky and sprites.
    pub scene: Source,
    /// What is drawn at the window's own resolution: the stretched scene, shade, text, gaze marker and photodiode squares.
    pub overlay: Source,
}

/// One module, as the name and text of each of its files.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source(Vec<(&'static str, String)>);

impl Sources {
    pub fn built_in() -> Self {
        let source = |files: Files| Source(files.iter().map(|&(name, text)| (name, text.to_owned())).collect());
        Self { scene: source(SCENE), overlay: source(OVERLAY) }
    }

    /// The folder must hold every file of `shaders/wgsl`.
    pub fn read(folder: &Path) -> io::Result<Self> {
        let file = |&(name, _): &(&'static str, &str)| {
            let path = folder.join(name);
            let named = |error: io::Error| io::Error::new(error.kind(), format!("{}: {error}", path.display()));
            Ok((name, std::fs::read_to_string(&path).map_err(named)?.trim_start_matches('\u{feff}').to_owned()))
        };
        let source = |files: Files| files.iter().map(file).collect::<io::Result<_>>().map(Source);
        Ok(Self { scene: source(SCENE)?, overlay: source(OVERLAY)? })
    }
}

impl Source {
    pub fn text(&self) -> String {
        self.0.iter().flat_map(|(_, text)| text.lines()).flat_map(|line| [line, "\n"]).collect()
    }

    /// The file that a line of [`text`](Self::text) comes from, and its line there. Lines count from 1.
    pub fn origin(&self, line: usize) -> Option<(&'static str, usize)> {
        let mut lines = self.0.iter().flat_map(|(name, text)| (1..=text.lines().count()).map(|line| (*name, line)));
        lines.nth(line.checked_sub(1)?)
    }
}
