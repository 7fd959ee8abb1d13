//! Opens a recording's folder, and reads its header, its starting world and its tables.

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use zr_rules::{Tuning, World};

use super::camera_model::read_camera_model;
use super::file_names::{CAMERA_MODEL_FILE, HEADER, JOURNAL, TUNING};
use super::header::{self, Header};
use crate::files::{self, Fault};

/// A recording on disk whose header has been read and checked.
pub struct Recording {
    folder: PathBuf,
    header: Header,
}

impl Recording {
    pub(crate) fn is_in(folder: &Path) -> bool {
        folder.join(HEADER).is_file()
    }

    /// Whether the folder has been a recording, and has lost its header.
    pub(crate) fn is_damaged_in(folder: &Path) -> bool {
        !Self::is_in(folder) && [JOURNAL, TUNING].iter().any(|name| folder.join(name).is_file())
    }

    /// The folder of a run when several in a row are recorded into `folder`. Runs count from 1.
    pub fn folder_of_run(folder: &Path, number: u32) -> PathBuf {
        if number == 1 { folder.to_owned() } else { folder.join(format!("run-{number}")) }
    }

    pub fn open(folder: &Path) -> Result<Self, Fault> {
        if !Self::is_in(folder) {
            return Err(Fault::new(folder, format!("it is not a recording: it holds no {HEADER}")));
        }
        let header: Header = files::read_versioned(&folder.join(HEADER), header::VERSION)?;
        match header.fault() {
            Some(cause) => Err(Fault::new(&folder.join(HEADER), cause)),
            None => Ok(Self { folder: folder.to_owned(), header }),
        }
    }

    pub fn header(&self) -> &Header {
        &self.header
    }

    pub(crate) fn folder(&self) -> &Path {
        &self.folder
    }

    /// The world as it was before the first record.
    pub(super) fn world(&self) -> Result<World, Fault> {
        let path = self.folder.join(TUNING);
        let text = files::read_text(&path, 1).map_err(|error| Fault::new(&path, error))?;
        // The rules do not validate their tuning, so a changed one must not reach them.
        if files::checksum(&text) != self.header.tuning_crc32 {
            return Err(Fault::new(&path, "it has been changed or damaged since the run"));
        }
        let tuning: Tuning = serde_json::from_str(&text).map_err(|error| Fault::new(&path, error))?;
        let has_model = self.header.expedition.is_some_and(|setup| setup.needs_model());
        let model = has_model.then(|| read_camera_model(&self.folder.join(CAMERA_MODEL_FILE))).transpose()?;
        Ok(self.header.world(tuning, model))
    }

    /// Gives each row of a table, as the columns that `T` names.
    pub(crate) fn each_row<T: DeserializeOwned>(&self, table: &str, mut on_row: impl FnMut(T)) -> Result<(), Fault> {
        let path = self.folder.join(table);
        for row in csv::Reader::from_reader(files::whole_lines(&path)?).deserialize() {
            on_row(row.map_err(|error| match (error.position(), error.kind()) {
                (Some(at), csv::ErrorKind::Deserialize { err, .. }) => Fault::at(&path, at.line(), err),
                _ => Fault::new(&path, error),
            })?);
        }
        Ok(())
    }
}
