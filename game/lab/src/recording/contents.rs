//! `contents.json`: what a finished recording holds, so that a file that was shortened, changed or lost is found.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::file_names::CONTENTS;
use crate::files::{self, Fault};

const VERSION: u32 = 1;

/// Counts the lines that are written to it, and sums the bytes.
#[derive(Default)]
pub(super) struct Tally {
    lines: u64,
    crc: flate2::Crc,
}

impl Tally {
    /// Carriage returns do not count, since git or a transfer between systems may add them.
    pub(super) fn add(&mut self, bytes: &[u8]) {
        self.lines += bytes.iter().filter(|&&byte| byte == b'\n').count() as u64;
        if !bytes.contains(&b'\r') {
            return self.crc.update(bytes);
        }
        for part in bytes.split(|&byte| byte == b'\r') {
            self.crc.update(part);
        }
    }

    pub(super) fn sum(&self) -> FileSum {
        FileSum { lines: self.lines, crc32: self.crc.sum() }
    }
}

impl io::Write for Tally {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.add(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) struct FileSum {
    pub(super) lines: u64,
    crc32: u32,
}

impl FileSum {
    pub(super) fn of(path: &Path) -> Result<Self, Fault> {
        let mut tally = Tally::default();
        match File::open(path).and_then(|mut file| io::copy(&mut file, &mut tally)) {
            Ok(_) => Ok(tally.sum()),
            Err(error) if error.kind() == ErrorKind::NotFound => Err(Fault::new(path, "it is missing")),
            Err(error) => Err(Fault::new(path, error)),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Contents {
    version: u32,
    files: BTreeMap<String, FileSum>,
}

impl Contents {
    pub(super) fn write(folder: &Path, files: BTreeMap<String, FileSum>) -> Result<(), Fault> {
        files::write_json(&folder.join(CONTENTS), &Self { version: VERSION, files })
    }

    /// `None` for a recording that was cut short, or that the first release made.
    pub(super) fn read(folder: &Path) -> Result<Option<Self>, Fault> {
        let path = folder.join(CONTENTS);
        path.exists().then(|| files::read_versioned(&path, VERSION)).transpose()
    }

    /// Fails at the first file that is not as it was written.
    pub(super) fn check(&self, folder: &Path) -> Result<(), Fault> {
        for (name, written) in &self.files {
            if Path::new(name).file_name() != Some(name.as_ref()) {
                return Err(Fault::new(&folder.join(CONTENTS), format!("{name:?} is not the name of a file")));
            }
            let path = folder.join(name);
            let found = FileSum::of(&path)?;
            if found.lines != written.lines {
                return Err(wrong_length(&path, found.lines, written.lines));
            } else if found != *written {
                return Err(Fault::new(&path, "it has been changed or damaged since the run"));
            }
        }
        Ok(())
    }
}

pub(super) fn wrong_length(path: &Path, found: u64, written: u64) -> Fault {
    Fault::new(path, format!("it has {found} lines, but the run wrote {written}; restore it from a copy"))
}
