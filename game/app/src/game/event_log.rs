//! Where a frame's events go: all to the file that `--events` names and to the stream of `--lsl-out`, and each run's
//! summary to standard output.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use zr_lab::recording::write_event;
use zr_rules::{Event, Happening};
use zr_runtime::GazeChoice;

use super::markers::Markers;
use crate::cli::WindowArgs;

pub struct EventLog {
    /// Those that are still to be written.
    pub events: Vec<Event>,
    /// Of tracker set-up, still to be printed.
    pub results: Vec<serde_json::Value>,
    /// The markers of a study's steps, still to be published.
    pub steps: Vec<serde_json::Value>,
    markers: Option<Markers>,
    file: Option<(PathBuf, BufWriter<File>)>,
    prints_summaries: bool,
}

impl EventLog {
    pub fn open(flags: &WindowArgs, prints_summaries: bool) -> Result<Self> {
        let open = |path: &Path| create(path, &flags.gaze).map(|file| (path.to_owned(), BufWriter::new(file)));
        Ok(Self {
            events: Vec::new(),
            results: Vec::new(),
            steps: Vec::new(),
            file: flags.events.as_deref().map(open).transpose()?,
            markers: flags.lsl_out.then(Markers::open).transpose()?,
            prints_summaries,
        })
    }

    /// Sends the markers that still wait for their time of display, and closes their stream.
    pub fn close(&mut self, context: &zr_runtime::Context) {
        if let Some(markers) = self.markers.take() {
            markers.close(context);
        }
    }

    pub fn write(&mut self, context: &zr_runtime::Context) -> Result<()> {
        if let Some(markers) = &mut self.markers {
            markers.add_frame(&self.steps, &self.events, context);
        }
        self.steps.clear();
        let mut logged = Ok(());
        if let Some((path, out)) = &mut self.file {
            let written = self.events.iter().try_for_each(|&event| write_event(out, event)).and_then(|()| out.flush());
            // Some systems go on taking writes to a file that has been deleted.
            let is_kept = || if self.events.is_empty() { Ok(()) } else { path.metadata().map(drop) };
            logged = written
                .and_then(|()| is_kept())
                .with_context(|| format!("cannot write the event log {}", path.display()));
        }
        // A game that was started from an icon may have nowhere to print, so failing to is no error.
        for event in self.events.drain(..) {
            if self.prints_summaries && matches!(event.happening, Happening::Summary(_)) {
                let _ = write_event(&mut io::stdout(), event).and_then(|()| io::stdout().flush());
            }
        }
        for result in self.results.drain(..) {
            let _ = writeln!(io::stdout(), "{result}");
        }
        logged
    }
}

fn create(path: &Path, gaze: &GazeChoice) -> Result<File> {
    if let (GazeChoice::File(recording), Ok(existing)) = (gaze, path.canonicalize())
        && recording.canonicalize().is_ok_and(|recording| recording == existing)
    {
        bail!("{} is the gaze recording; give --events another file", path.display());
    }
    File::create(path).with_context(|| format!("cannot write the event log {}", path.display()))
}
