//! MediaPipe's two models, read from the files that Google publishes under the Apache License 2.0.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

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

/// It names each file that is needed, with its address.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct ModelError(Vec<String>);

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
        files => Err(ModelError(files.into_iter().filter_map(Result::err).collect())),
    }
}

impl ModelFile {
    pub(crate) fn read(&self, folder: &Path) -> Result<Vec<u8>, String> {
        let path = folder.join(self.name);
        let cause = match self.bytes_of(&path) {
            Ok(bytes) if self.is(&bytes) => return Ok(bytes),
            Ok(_) => "it is damaged, or is another version of the model".into(),
            Err(error) if error.kind() == ErrorKind::NotFound => "it is missing".into(),
            Err(error) => error.to_string(),
        };
        Err(format!("{}: {cause}. Put the file from {} there.", path.display(), self.address(MODELS_ADDRESS)))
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
        assert!(
            refusal().contains("short_range.tflite: it is missing. Put the file from https://storage.googleapis.com/")
        );
        assert!(refusal().contains("with_attention.tflite: it is missing"));
        File::create(folder.path().join(DETECTOR.name)).unwrap().set_len(DETECTOR.bytes).unwrap();
        assert!(refusal().contains("short_range.tflite: it is damaged"));
    }
}
