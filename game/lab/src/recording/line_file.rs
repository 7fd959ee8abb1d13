//! A growing file that is given only whole lines, so that it still opens if the process is killed.

use std::fmt::{self, Display};
use std::fs::File;
use std::io::Write;
use std::path::PathBuf;

use serde::Serialize;

use super::contents::{FileSum, Tally};
use crate::files::Fault;

/// A cell that is blank if its value is missing.
pub(super) struct OrBlank<T>(pub(super) Option<T>);

impl<T: Display> Display for OrBlank<T> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.as_ref().map_or(Ok(()), |value| value.fmt(out))
    }
}

pub(super) struct LineFile {
    path: PathBuf,
    file: File,
    written: u64,
    tally: Tally,
    pub(super) pending: Vec<u8>,
}

impl LineFile {
    pub(super) fn create(path: PathBuf, first_line: &str) -> Result<Self, Fault> {
        let file = File::create_new(&path).map_err(|error| Fault::unwritable(&path, error))?;
        let mut lines = Self { path, file, written: 0, tally: Tally::default(), pending: Vec::new() };
        if !first_line.is_empty() {
            lines.line(format_args!("{first_line}"));
        }
        lines.flush()?;
        Ok(lines)
    }

    pub(super) fn line(&mut self, text: fmt::Arguments) {
        // Writing to memory cannot fail.
        let _ = writeln!(self.pending, "{text}");
    }

    pub(super) fn json(&mut self, value: &impl Serialize) {
        let _ = serde_json::to_writer(&mut self.pending, value);
        self.pending.push(b'\n');
    }

    pub(super) fn rows<T: Serialize>(&mut self, rows: &mut Vec<T>) {
        if !rows.is_empty() {
            let mut csv = csv::WriterBuilder::new().has_headers(false).from_writer(&mut self.pending);
            let _ = rows.drain(..).try_for_each(|row| csv.serialize(row));
        }
    }

    pub(super) fn flush(&mut self) -> Result<(), Fault> {
        if let Err(error) = self.file.write_all(&self.pending) {
            // A full disk may have taken part of a line, so cut that off.
            let _ = self.file.set_len(self.written);
            return Err(Fault::unwritable(&self.path, error));
        }
        self.written += self.pending.len() as u64;
        self.tally.add(&self.pending);
        self.pending.clear();
        // Some systems go on taking writes to a file that has been deleted.
        if !self.path.exists() {
            return Err(Fault::new(&self.path, "it was moved or deleted while the run was being recorded"));
        }
        Ok(())
    }

    /// Its name, and what has been flushed.
    pub(super) fn entry(&self) -> (String, FileSum) {
        (self.path.file_name().unwrap_or_default().to_string_lossy().into(), self.tally.sum())
    }

    pub(super) fn sync(&self) -> Result<(), Fault> {
        self.file.sync_data().map_err(|error| Fault::unwritable(&self.path, error))
    }
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_named_with_its_cure() {
        let file = File::options().write(true).open("/dev/full").unwrap();
        let mut lines =
            LineFile { path: "run/gaze.csv".into(), file, written: 0, tally: Tally::default(), pending: b"1\n".into() };
        let message = lines.flush().unwrap_err().to_string();
        assert!(message.starts_with("run/gaze.csv: cannot be written") && message.contains("The disk is full"));
    }
}
