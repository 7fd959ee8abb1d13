//! A participant's folder while a session writes to it.

use std::fs::File;
use std::io::{Seek, SeekFrom};
use std::path::PathBuf;

use super::contents;
use super::folder::{self, CONTENTS, LOCK, LOG};
use super::log::{Line, Log};
use super::participant::Participant;
use super::progress::Progress;
use crate::files::{self, Fault};

pub(super) struct Sitting {
    folder: PathBuf,
    log: Log,
    /// Of this sitting and all before it.
    log_lines: usize,
    _lock: File,
}

impl Sitting {
    /// Opens the log of a participant who is on the disk, and says where they stand.
    pub(super) fn open(participant: &Participant) -> Result<(Self, Progress), Fault> {
        let folder = participant.folder.clone();
        let open = |name| {
            let path = folder.join(name);
            let file = File::options().create(true).write(true).truncate(false).open(&path);
            file.map_err(|error| Fault::unwritable(&path, error))
        };
        let lock = open(LOCK)?;
        folder::take_lock(&lock, &folder)?;
        let progress = participant.progress()?;
        check_resumable(participant, &progress)?;

        let path = folder.join(LOG);
        let mut file = open(LOG)?;
        let whole = files::whole_lines(&path)?.limit();
        file.set_len(whole).and_then(|()| file.seek(SeekFrom::End(0))).map_err(|it| Fault::unwritable(&path, it))?;
        Ok((Self { log: Log::start(&path, file)?, log_lines: progress.lines.len(), folder, _lock: lock }, progress))
    }

    pub(super) fn add(&mut self, line: Line) {
        self.log.add(line);
        self.log_lines += 1;
    }

    pub(super) fn check(&mut self) -> Result<(), Fault> {
        self.log.check()
    }

    pub(super) fn close(&mut self) -> Result<(), Fault> {
        self.log.close()?;
        contents::write(&self.folder, self.log_lines)
    }
}

fn check_resumable(participant: &Participant, progress: &Progress) -> Result<(), Fault> {
    if let Some(shortfall) = progress.shortfall.clone() {
        return Err(shortfall.with_cure(&format!(
            "put back a whole copy of the log. To go on from this one, delete {CONTENTS}, and move the recordings \
            that it does not name out of the folder"
        )));
    }
    let state = match (progress.is_screened_out, progress.is_finished()) {
        (true, _) => "was not eligible for",
        (false, true) => "has finished",
        (false, false) => return Ok(()),
    };
    let cure = match participant.simulated_player {
        Some(_) => "pilot into a new folder with --out, or delete the old pilot",
        None => "choose another id",
    };
    Err(Fault::new(&participant.folder, format!("{:?} {state} this study; {cure}", participant.id)))
}
