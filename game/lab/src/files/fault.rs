//! The error of everything in this crate that reads or writes a file.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// Longer causes are cut, because a parser may quote all of a long value.
const CAUSE_CHARS_MAX: usize = 700;

/// What is wrong with a file or folder, and on which line if that is known.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct Fault {
    path: PathBuf,
    line: Option<u64>,
    cause: String,
}

impl Fault {
    pub(crate) fn new(path: &Path, cause: impl Display) -> Self {
        Self {
            path: path.to_owned(),
            line: None,
            cause: cause.to_string().trim().chars().take(CAUSE_CHARS_MAX).collect(),
        }
    }

    pub(crate) fn at(path: &Path, line: u64, cause: impl Display) -> Self {
        Self { line: Some(line), ..Self::new(path, cause) }
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The message without the path and the line.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Adds what the user can do about it.
    pub(crate) fn with_cure(self, cure: &str) -> Self {
        Self { cause: format!("{}; {cure}", self.cause), ..self }
    }

    pub(crate) fn unwritable(path: &Path, error: io::Error) -> Self {
        let cure = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                " The disk is full: free some space, or choose another. What was written before is kept."
            }
            _ => "",
        };
        Self::new(path, format_args!("cannot be written: {error}.{cure}"))
    }
}

pub(crate) fn later_release(version: impl Display) -> String {
    format!("its format, version {version}, is from a later release")
}
