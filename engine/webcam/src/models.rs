//! MediaPipe's two models, read from the files that Google publishes under the Apache License 2.0.

use std::fmt;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::network::Network;

/// The environment variable that names the models' folder.
pub const MODELS_VARIABLE: &str = "ZOMBIE_RUNNER_MODELS";

/// Where Google serves the models.
pub const MODELS_ADDRESS: &str = "https://storage.googleapis.com/mediapipe-assets";

#[derive(Clone, Copy, Debug)]
pub(crate) struct ModelFile {
    pub(crate) name: &'static str,
    pub(crate) bytes: u64,
    pub(crate) sha256: &'static str,
    /// Picks the version of the file at Google's address.
    pub(crate) generation: u64,
}

pub(crate) const FILES: [ModelFile; 2] = [DETECTOR, MESH];
const DETECTOR: ModelFile = ModelFile {
    name: "face_detection_short_range.tflite",
    bytes: 229_714,
    sha256: "bbff11cebd1eb27a1e004cae0b0e63ec8c551cbf34a4451148b4908b8db3eca8",
    generation: 1_677_044_301_978_921,
};
const MESH: ModelFile = ModelFile {
    name: "face_landmark_with_attention.tflite",
    bytes: 2_495_106,
    sha256: "e06a804e0144f9929eda782122916b35d60c697c3c9344013ca2bbe76a6ce2b4",
    generation: 1_676_415_468_821_650,
};

/// The face detector, and the model that finds a face's landmarks.
pub struct Models {
    pub(crate) detector: Network,
    pub(crate) mesh: Network,
}

/// Its text says what is wrong with each file, and where to get it.
#[derive(Debug)]
pub struct ModelError {
    folder: PathBuf,
    causes: Vec<String>,
    addresses: Vec<String>,
}

impl fmt::Display for ModelError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let files = if self.addresses.len() > 1 { "these two files" } else { "this file" };
        writeln!(out, "{}", self.causes.join(" "))?;
        write!(out, "Put {files} into {}:\n{}", self.folder.display(), self.addresses.join("\n"))
    }
}

impl std::error::Error for ModelError {}

impl Models {
    #[expect(unsafe_code, reason = "FlatBuffers are read without bounds checks")]
    pub fn read(folder: &Path) -> Result<Self, ModelError> {
        let [detector, mesh] = sound_files(folder)?;
        // SAFETY: these are the very bytes of two models that are known to be sound.
        Ok(unsafe { Self { detector: Network::read(&detector), mesh: Network::read(&mesh) } })
    }

    /// Whether [`read`](Self::read) would succeed.
    pub fn check(folder: &Path) -> Result<(), ModelError> {
        sound_files(folder).map(drop)
    }
}

fn sound_files(folder: &Path) -> Result<[Vec<u8>; 2], ModelError> {
    match FILES.map(|file| file.read(folder)) {
        [Ok(detector), Ok(mesh)] => Ok([detector, mesh]),
        outcomes => {
            let faults =
                FILES.iter().zip(outcomes).filter_map(|(file, it)| Some((it.err()?, file.address(MODELS_ADDRESS))));
            let (causes, addresses) = faults.unzip();
            Err(ModelError { folder: folder.to_owned(), causes, addresses })
        }
    }
}

impl ModelFile {
    pub(crate) fn read(&self, folder: &Path) -> Result<Vec<u8>, String> {
        let cause = match self.bytes_of(&folder.join(self.name)) {
            Ok(bytes) if self.is(&bytes) => return Ok(bytes),
            Ok(_) => "is damaged, or is another version".into(),
            Err(error) if error.kind() == ErrorKind::NotFound => "is missing".into(),
            Err(error) => format!("cannot be read: {error}"),
        };
        Err(format!("The face model {} {cause}.", self.name))
    }

    pub(crate) fn address(&self, server: &str) -> String {
        format!("{}/{}?generation={}", server.trim_end_matches('/'), self.name, self.generation)
    }

    pub(crate) fn is(&self, bytes: &[u8]) -> bool {
        Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect::<String>() == self.sha256
    }

    /// One byte too many shows that a file is too long, however long that is.
    fn bytes_of(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(self.bytes + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_damaged_model_is_named_with_its_address() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = || Models::read(folder.path()).err().unwrap().to_string();
        for name in FILES.map(|file| file.name) {
            assert!(refusal().contains(&format!("{name} is missing")));
            assert!(
                refusal().contains(&format!("\nhttps://storage.googleapis.com/mediapipe-assets/{name}?generation="))
            );
        }
        assert!(refusal().contains(&format!("Put these two files into {}:", folder.path().display())));
        File::create(folder.path().join(DETECTOR.name)).unwrap().set_len(DETECTOR.bytes).unwrap();
        assert!(refusal().contains("short_range.tflite is damaged"));
    }
}
