//! A camera's model on disk.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use serde::{Deserialize, Serialize};
use zr_rules::expedition::CameraModel;

use crate::files::{self, Fault};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct ModelFile<M> {
    version: u32,
    /// A checksum of the numbers, because a model with a wrong digit would load and then steer badly.
    crc32: u32,
    model: M,
}

fn checksum(model: &CameraModel) -> u32 {
    let mut crc = flate2::Crc::new();
    for number in model.numbers() {
        // Adding zero turns -0.0 into 0.0.
        crc.update(&(number + 0.0).to_le_bytes());
    }
    crc.sum()
}

/// Refuses a model that is damaged or from a later release.
pub fn read_camera_model(path: &Path) -> Result<CameraModel, Fault> {
    let cure = "`camera train` writes a camera's model";
    let file: ModelFile<CameraModel> = files::read_versioned(path, VERSION).map_err(|fault| fault.with_cure(cure))?;
    match file.model.fault().or((checksum(&file.model) != file.crc32).then_some("its numbers have been changed")) {
        Some(cause) => Err(Fault::new(path, format!("the model is damaged: {cause}")).with_cure("train it again")),
        None => Ok(file.model),
    }
}

/// Replaces any file at `path` atomically.
pub fn write_camera_model(path: &Path, model: &CameraModel) -> Result<(), Fault> {
    let draft = path.with_added_extension("draft");
    let write = || {
        let text = serde_json::to_string(&ModelFile { version: VERSION, crc32: checksum(model), model })?;
        let mut file = File::create(&draft)?;
        file.write_all((text + "\n").as_bytes()).and_then(|()| file.sync_all())?;
        drop(file);
        fs::rename(&draft, path)
    };
    write().inspect_err(|_| _ = fs::remove_file(&draft)).map_err(|error| Fault::unwritable(path, error))
}
