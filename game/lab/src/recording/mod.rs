//! A run on disk: a folder with a header, the input journal, the event log and tables. `docs/recordings.md`
//! describes each file.

mod features;
mod header;
mod recorder;
mod replay;
mod sink;
mod tables;

use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use zr_rules::expedition::CameraKind;
use zr_rules::{Tuning, World};

pub use header::{CalibrationQuality, Header, Source};
pub use recorder::{Batch, Recorder, Shown};
pub use replay::{Playback, Replayed};

use crate::camera;
use crate::files::{self, Fault};

const HEADER: &str = "recording.json";
const TUNING: &str = "tuning.json";
const JOURNAL: &str = "journal.jsonl";
pub(crate) const EVENT_LOG: &str = "events.jsonl";
pub(crate) const EVENTS: &str = "events.csv";
pub(crate) const GAZE: &str = "gaze.csv";
pub(crate) const FRAMES: &str = "frames.csv";
pub(crate) const LATENCY: &str = "latency.csv";
pub(crate) const FEEDBACK: &str = "feedback.csv";
pub(crate) const FEATURES: &str = "features.csv";
pub(crate) const DERIVED: &str = "derived.csv";
pub(crate) const SPANS: &str = "spans.csv";

pub struct Recording {
    folder: PathBuf,
    header: Header,
}

impl Recording {
    pub(crate) fn is_in(folder: &Path) -> bool {
        folder.join(HEADER).is_file()
    }

    /// Where a sitting that records into `folder` puts its run of this number. They count from 1.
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

    /// As it was before the first record.
    fn world(&self) -> Result<World, Fault> {
        let path = self.folder.join(TUNING);
        let text = files::read_text(&path, 1).map_err(|error| Fault::new(&path, error))?;
        // The rules trust their tuning, so nothing but what they were played with may reach them.
        if files::checksum(&text) != self.header.tuning_crc32 {
            return Err(Fault::new(&path, "it has been changed or damaged since the run"));
        }
        let tuning: Tuning = serde_json::from_str(&text).map_err(|error| Fault::new(&path, error))?;
        let is_learned = self.header.expedition.is_some_and(|setup| setup.camera == CameraKind::Learned);
        let model = is_learned.then(|| camera::read_model(&self.folder.join(camera::MODEL_FILE))).transpose()?;
        Ok(self.header.world(tuning, model))
    }

    /// Gives each row of a table, as the columns that `T` names.
    pub(crate) fn each_row<T: DeserializeOwned>(&self, table: &str, mut take: impl FnMut(T)) -> Result<(), Fault> {
        let path = self.folder.join(table);
        csv::Reader::from_reader(files::whole_lines(&path)?).deserialize().try_for_each(|row| {
            row.map(&mut take).map_err(|error| match (error.position(), error.kind()) {
                (Some(at), csv::ErrorKind::Deserialize { err, .. }) => Fault::at(&path, at.line(), err),
                _ => Fault::new(&path, error),
            })
        })
    }
}
