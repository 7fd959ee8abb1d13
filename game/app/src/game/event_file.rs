//! The file that `--events` names.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zr_lab::write_event;
use zr_rules::Event;

use super::GazeSource;

pub struct EventFile {
    path: PathBuf,
    out: BufWriter<File>,
}

impl EventFile {
    pub fn create(path: &Path, source: &GazeSource) -> Result<Self> {
        if let (GazeSource::File(recording), Ok(existing)) = (source, path.canonicalize())
            && recording.canonicalize().is_ok_and(|recording| recording == existing)
        {
            bail!("{} is the gaze recording; give --events another file", path.display());
        }
        let file = File::create(path).with_context(|| format!("cannot write the event log {}", path.display()))?;
        Ok(Self { path: path.to_owned(), out: BufWriter::new(file) })
    }

    pub fn write(&mut self, events: &[Event]) -> Result<()> {
        let written =
            events.iter().try_for_each(|&event| write_event(&mut self.out, event)).and_then(|()| self.out.flush());
        written.with_context(|| format!("cannot write the event log {}", self.path.display()))
    }
}
