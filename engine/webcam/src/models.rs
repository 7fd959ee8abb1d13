//! MediaPipe's two models, read from the files that Google publishes under the Apache License 2.0.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use sha2::{Digest, Sha256};

use crate::network::Network;

/// The environment variable that names the models' folder.
pub const MODELS_VARIABLE: &str = "ZOMBIE_RUNNER_MODELS";

#[derive(Debug)]
struct ModelFile {
    name: &'static str,
    bytes: u64,
    sha256: &'static str,
    /// Picks the version of the file at Google's address.
    generation: u64,
}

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

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}. Put the file from {address} there", path.display())]
pub struct ModelError {
    path: PathBuf,
    cause: String,
    address: String,
}

impl Models {
    pub fn read(folder: &Path) -> Result<Self, ModelError> {
        Ok(Self { detector: DETECTOR.read(folder)?, mesh: MESH.read(folder)? })
    }
}

impl ModelFile {
    #[expect(unsafe_code, reason = "FlatBuffers are read without bounds checks")]
    fn read(&self, folder: &Path) -> Result<Network, ModelError> {
        let path = folder.join(self.name);
        let cause = match self.bytes_of(&path) {
            // SAFETY: these are the very bytes of a model that is known to be sound.
            Ok(bytes) if sha256(&bytes) == self.sha256 => return Ok(unsafe { Network::read(&bytes) }),
            Ok(_) => "it is damaged, or is another version of the model".into(),
            Err(error) if error.kind() == ErrorKind::NotFound => "it is missing".into(),
            Err(error) => error.to_string(),
        };
        let address =
            format!("https://storage.googleapis.com/mediapipe-assets/{}?generation={}", self.name, self.generation);
        Err(ModelError { path, cause, address })
    }

    /// One byte too many shows that a file is too long, however long that is.
    fn bytes_of(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        File::open(path)?.take(self.bytes + 1).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_or_damaged_model_is_named_with_its_address() {
        let folder = tempfile::tempdir().unwrap();
        let refusal = || Models::read(folder.path()).err().unwrap().to_string();
        assert!(
            refusal().contains("short_range.tflite: it is missing. Put the file from https://storage.googleapis.com/")
        );
        File::create(folder.path().join(DETECTOR.name)).unwrap().set_len(DETECTOR.bytes).unwrap();
        assert!(refusal().contains("short_range.tflite: it is damaged"));
    }
}
