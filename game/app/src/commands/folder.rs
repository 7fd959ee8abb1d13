//! The folder that `--out` names.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};

/// A command's output folder. It is made before the work starts, so that a bad path fails early. If it was new and is
/// still empty when dropped, it is removed.
pub struct Folder {
    pub path: PathBuf,
    is_new: bool,
}

impl Folder {
    /// Takes `path`, which must be new or empty. With no path, takes the first free one of `STEM-1`, `STEM-2`, etc.
    pub fn claim(path: Option<PathBuf>, default_stem: &str) -> Result<Self> {
        let numbered =
            || (1..).map(|number| PathBuf::from(format!("{default_stem}-{number}"))).find(|path| !path.exists());
        let path = path.or_else(numbered).unwrap_or_default();
        let is_new = !path.exists();
        let mut entries = fs::create_dir_all(&path)
            .and_then(|()| fs::read_dir(&path))
            .with_context(|| format!("cannot make the folder {}; choose another with --out", path.display()))?;
        ensure!(entries.next().is_none(), "{} is not empty; choose another with --out", path.display());
        Ok(Self { path, is_new })
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if self.is_new {
            let _ = fs::remove_dir(&self.path);
        }
    }
}
