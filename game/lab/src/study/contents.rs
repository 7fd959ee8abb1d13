//! `contents.json`: how long the log was when a sitting last closed. With it a shortened log is found.

use std::collections::BTreeSet;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::folder::{self, CONTENTS, LOG};
use super::log::{Entry, Line};
use crate::files::{self, Fault};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct ContentsFile {
    version: u32,
    /// A count and no checksum, because a researcher may have to redact a note.
    log_lines: usize,
}

pub(super) fn write(participant: &Path, log_lines: usize) -> Result<(), Fault> {
    folder::replace(participant, CONTENTS, &ContentsFile { version: VERSION, log_lines })
}

/// What the rest of a participant's folder says of the log. Read it first, since an open sitting adds to both.
pub(super) struct Contents {
    log_lines: Result<usize, Fault>,
    recordings: BTreeSet<String>,
}

impl Contents {
    pub(super) fn read(participant: &Path) -> Self {
        let path = participant.join(CONTENTS);
        let stated = || files::read_versioned(&path, VERSION).map(|file: ContentsFile| file.log_lines);
        Self { log_lines: if path.exists() { stated() } else { Ok(0) }, recordings: folder::recordings_in(participant) }
    }

    /// The fault of a `contents.json` that cannot be read.
    pub(super) fn damage(&self) -> Option<Fault> {
        self.log_lines.clone().err()
    }

    /// Present if the log has lost lines.
    pub(super) fn shortfall(mut self, participant: &Path, lines: &[Line]) -> Option<Fault> {
        let path = participant.join(LOG);
        let state = if path.exists() { format!("it has {} lines", lines.len()) } else { "it is missing".into() };
        if let Some(stated) = self.log_lines.ok().filter(|&stated| stated > lines.len()) {
            return Some(Fault::new(&path, format!("{state}, but {CONTENTS} says that it had {stated}")));
        }
        for line in lines {
            if let Entry::Started { recording } = &line.entry {
                self.recordings.remove(recording);
            }
        }
        // A copy that somebody made beside a recording says nothing about the log.
        self.recordings.retain(|name| name["step".len()..].chars().all(|it| it == '-' || it.is_ascii_digit()));
        let unknown = match (self.recordings.first()?, self.recordings.len() - 1) {
            (only, 0) => format!("the recording {only}"),
            (first, more) => format!("the recording {first} and {more} more"),
        };
        Some(Fault::new(&path, format!("{state}, and nothing tells of {unknown}, so the log has lost lines")))
    }
}
