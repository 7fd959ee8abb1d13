//! `log.jsonl`: all that happened in a participant's sittings. Lines are only ever added.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use serde::{Deserialize, Serialize};
use zr_rules::Summary;

use super::questionnaire::Answer;
use crate::files::Fault;
use crate::recording::CalibrationQuality;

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
    /// In a staircase: the added delay, and whether the delayed run was the one chosen.
    pub(crate) delay_ms: Option<f64>,
    pub(crate) right: Option<bool>,
}

/// The writer of the log. It has a thread of its own, because an experimenter's note may come during play.
pub(super) struct Log {
    path: PathBuf,
    lines: Sender<Line>,
    thread: Option<JoinHandle<io::Result<()>>>,
}

impl Log {
    pub(super) fn start(path: &Path, file: File) -> Result<Self, Fault> {
        let (lines, queue) = mpsc::channel();
        let thread = thread::Builder::new().name("study log".into()).spawn(move || write(file, &queue));
        Ok(Self { path: path.to_owned(), lines, thread: Some(thread.map_err(|error| Fault::new(path, error))?) })
    }

    pub(super) fn add(&self, line: Line) {
        // A thread that has ended tells why through `check`.
        let _ = self.lines.send(line);
    }

    pub(super) fn check(&mut self) -> Result<(), Fault> {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) { self.close() } else { Ok(()) }
    }

    pub(super) fn close(&mut self) -> Result<(), Fault> {
        // Dropping the sender ends the thread.
        self.lines = mpsc::channel().0;
        let outcome = self.thread.take().map_or(Ok(Ok(())), JoinHandle::join);
        outcome
            .unwrap_or_else(|_| Err(io::ErrorKind::Other.into()))
            .map_err(|error| Fault::unwritable(&self.path, error))
    }
}

impl Drop for Log {
    fn drop(&mut self) {
        let _ = self.close();
    }
}

fn write(mut file: File, queue: &Receiver<Line>) -> io::Result<()> {
    for first in queue {
        for line in [first].into_iter().chain(queue.try_iter()) {
            file.write_all((serde_json::to_string(&line)? + "\n").as_bytes())?;
        }
        file.sync_data()?;
    }
    Ok(())
}
