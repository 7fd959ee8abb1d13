//! What the tests of gaze files share.

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};
use zr_gaze::{FileFacts, GazeFile, RawSample, Reading};

pub static SEEDED: LazyLock<Config> = LazyLock::new(|| Config { rng_seed: RngSeed::Fixed(1), ..Config::default() });

pub fn saved(bytes: impl AsRef<[u8]>) -> tempfile::NamedTempFile {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(file.path(), bytes).unwrap();
    file
}

pub fn readings(bytes: impl AsRef<[u8]>) -> Vec<(RawSample, Reading)> {
    let saved = saved(bytes);
    let mut file = GazeFile::open(saved.path()).unwrap();
    std::iter::from_fn(|| file.next_sample()).map(Result::unwrap).collect()
}

pub fn facts(text: &str) -> FileFacts {
    FileFacts::read(saved(text).path()).unwrap()
}

/// What follows the file's name in the message.
pub fn error_message(text: &str) -> String {
    let file = saved(text);
    let message = FileFacts::read(file.path()).unwrap_err().to_string();
    message.strip_prefix(file.path().to_str().unwrap()).expect("the file is named first").to_owned()
}
