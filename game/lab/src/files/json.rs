//! JSON files that carry a format version, and JSON Lines.

use std::fmt::Display;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Take};
use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::fault::{Fault, later_release};
use super::text::{LINE_BYTES_MAX, read_text, whole_lines, write_new};

const JSON_MB_MAX: u64 = 32;

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<(), Fault> {
    write_new(path, serde_json::to_string_pretty(value).map_err(|error| Fault::new(path, error))? + "\n")
}

/// Writes `draft` and then moves it over `path`, so that a crash leaves one whole file or the other.
pub(crate) fn replace_json(path: &Path, draft: &Path, value: &impl Serialize) -> Result<(), Fault> {
    let _ = fs::remove_file(draft);
    write_json(draft, value)?;
    let synced = File::options().write(true).open(draft).and_then(|file| file.sync_all());
    synced.and_then(|()| fs::rename(draft, path)).map_err(|error| Fault::unwritable(path, error))
}

/// Reads a JSON object whose `version` is at most `newest`.
pub(crate) fn read_versioned<T: DeserializeOwned>(path: &Path, newest: u32) -> Result<T, Fault> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }

    let text = read_text(path, JSON_MB_MAX).map_err(|error| Fault::new(path, error))?;
    let Versioned { version } = serde_json::from_str(&text).map_err(|error| Fault::new(path, error))?;
    if version > newest {
        return Err(Fault::new(path, later_release(version)));
    }
    serde_json::from_str(&text).map_err(|error| Fault::new(path, error))
}

/// The values of a JSON Lines file, read one at a time.
pub(crate) struct JsonLines<T> {
    path: PathBuf,
    reader: BufReader<Take<File>>,
    bytes: Vec<u8>,
    line: u64,
    value: PhantomData<T>,
}

impl<T> JsonLines<T> {
    pub(crate) fn open(path: PathBuf) -> Result<Self, Fault> {
        Ok(Self { reader: BufReader::new(whole_lines(&path)?), path, bytes: Vec::new(), line: 0, value: PhantomData })
    }

    /// A fault on the line that was read last.
    pub(crate) fn fault(&self, cause: impl Display) -> Fault {
        Fault::at(&self.path, self.line, cause)
    }
}

impl<T: DeserializeOwned> Iterator for JsonLines<T> {
    type Item = Result<T, Fault>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            self.bytes.clear();
            self.line += 1;
            match (&mut self.reader).take(LINE_BYTES_MAX).read_until(b'\n', &mut self.bytes) {
                Ok(0) => return None,
                Ok(_) if self.bytes.trim_ascii().is_empty() => {}
                Ok(_) => break,
                Err(error) => return Some(Err(self.fault(error))),
            }
        }
        let parsed = serde_json::from_slice(self.bytes.trim_ascii());
        Some(parsed.map_err(|error| self.fault(error.to_string().replace("line 1 ", ""))))
    }
}
