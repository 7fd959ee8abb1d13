//! `log.jsonl`: all that happened in a participant's sittings. Lines are only ever added.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use zr_rules::Summary;

use super::item::Answer;
use crate::files::Fault;
use crate::recording::CalibrationQuality;

/// How often the writer looks whether its file is still in its place.
const LOOK_EVERY: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Line {
    pub(crate) unix_s: f64,
    /// The step's number, from 1.
    pub(crate) step: usize,
    #[serde(flatten)]
    pub(crate) entry: Entry,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "entry", rename_all = "snake_case")]
pub(crate) enum Entry {
    Opened {
        build: String,
        #[serde(default)]
        viewing: [Option<f32>; 2],
    },
    /// The page or cue before play is over.
    Ready,
    Consented,
    /// It ends a screening, and the study, in place of `Done`.
    ScreenedOut,
    Answered {
        item: usize,
        answer: Option<Answer>,
    },
    /// The participant went back to the last question.
    Retracted,
    /// Without a quality if the tracker failed.
    Calibrated {
        quality: Option<CalibrationQuality>,
    },
    /// The same for a validation step.
    Validated {
        quality: Option<CalibrationQuality>,
    },
    Started {
        recording: String,
    },
    Played(LifeCounts),
    Chose(Choice),
    /// Play was broken off. Only the step's first `kept` recordings still count.
    Interrupted {
        kept: usize,
    },
    Done,
    Paused,
    Resumed,
    Recalibrate,
    Recalibrated,
    Redo,
    Back,
    Skipped,
    Note {
        text: String,
    },
    /// It stands in for a line that cannot be true, and is never written.
    #[serde(skip)]
    Unsound,
}

/// What happened in one life.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LifeCounts {
    pub(crate) recording: String,
    pub(crate) seconds: f64,
    pub(crate) spawned: u32,
    pub(crate) noticed: u32,
    pub(crate) enemies: u32,
    pub(crate) kills: u32,
    pub(crate) deaths: u32,
    #[serde(default)]
    pub(crate) clearings: u32,
}

impl LifeCounts {
    pub(crate) fn new(recording: String, summary: Summary) -> Self {
        let Summary { seconds, spawned, noticed, enemies, kills, deaths, .. } = summary;
        Self {
            recording,
            seconds,
            spawned,
            noticed,
            enemies,
            kills,
            deaths,
            clearings: summary.journey.map_or(0, |journey| journey.clearings),
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Choice {
    /// The second run was chosen, not the first.
    pub(crate) second: bool,
    /// In a trial of added delay: that delay, and whether the delayed run was the one chosen.
    pub(crate) delay_ms: Option<f64>,
    pub(crate) right: Option<bool>,
}

/// The writer of the log. It has a thread of its own, because an experimenter's note may come during play.
pub(super) struct Log {
    path: PathBuf,
    lines: Sender<Line>,
    thread: Option<JoinHandle<Result<(), Fault>>>,
    /// What the thread ended with.
    outcome: Result<(), Fault>,
}

impl Log {
    pub(super) fn start(path: &Path, file: File) -> Result<Self, Fault> {
        let (lines, queue) = mpsc::channel();
        let own_path = path.to_owned();
        let thread = thread::Builder::new().name("study log".into()).spawn(move || write(&own_path, file, &queue));
        let thread = Some(thread.map_err(|error| Fault::new(path, error))?);
        Ok(Self { path: path.to_owned(), lines, thread, outcome: Ok(()) })
    }

    pub(super) fn add(&self, line: Line) {
        // A thread that has ended tells why through `check`.
        let _ = self.lines.send(line);
    }

    pub(super) fn check(&mut self) -> Result<(), Fault> {
        if self.thread.as_ref().is_none_or(JoinHandle::is_finished) { self.close() } else { Ok(()) }
    }

    pub(super) fn close(&mut self) -> Result<(), Fault> {
        // Dropping the sender ends the thread.
        self.lines = mpsc::channel().0;
        if let Some(thread) = self.thread.take() {
            self.outcome = thread.join().unwrap_or_else(|_| Err(Fault::new(&self.path, "its writer has failed")));
        }
        self.outcome.clone()
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.close();
    }
}

fn write(path: &Path, mut file: File, queue: &Receiver<Line>) -> Result<(), Fault> {
    loop {
        let received = queue.recv_timeout(LOOK_EVERY);
        let is_closed = matches!(received, Err(RecvTimeoutError::Disconnected));
        if let Ok(first) = received {
            append(&mut file, [first].into_iter().chain(queue.try_iter())).map_err(|it| Fault::unwritable(path, it))?;
        }
        // Writing to a file that has been deleted or replaced succeeds, and the lines go nowhere.
        let written = file.metadata().map_err(|error| Fault::unwritable(path, error))?.len();
        if !fs::metadata(path).is_ok_and(|in_place| in_place.len() == written) {
            return Err(Fault::new(
                path,
                "it was removed or replaced during the sitting, so nothing more can be logged",
            ));
        }
        if is_closed {
            return Ok(());
        }
    }
}

fn append(file: &mut File, lines: impl Iterator<Item = Line>) -> io::Result<()> {
    for line in lines {
        file.write_all((serde_json::to_string(&line)? + "\n").as_bytes())?;
    }
    file.sync_data()
}
