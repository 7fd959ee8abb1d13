//! What is wrong with a gaze file, and where.

use std::io;
use std::path::{Path, PathBuf};

/// An error in a gaze file. It is displayed as the file, the line if one is at fault, and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}{}: {cause}", path.display(), line.map(|line| format!(", line {line}")).unwrap_or_default())]
pub struct FileError {
    path: PathBuf,
    line: Option<u64>,
    cause: String,
}

/// A [`FileError`] before it is given its file.
pub(super) struct Fault {
    line: Option<u64>,
    cause: String,
}

impl Fault {
    pub(super) fn at(line: u64, cause: impl Into<String>) -> Self {
        Self { line: Some(line), cause: cause.into() }
    }

    /// A fault of the file as a whole.
    pub(super) fn new(cause: impl Into<String>) -> Self {
        Self { line: None, cause: cause.into() }
    }

    pub(super) fn in_file(self, path: &Path) -> FileError {
        FileError { path: path.to_owned(), line: self.line, cause: self.cause }
    }
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        Self::new(format!("cannot be read: {error}"))
    }
}
