//! Hot reloading: a copy of the WGSL folder that is read again whenever it changes.

use std::path::PathBuf;

use anyhow::Result;
use zr_shaders::Sources;

const READ_EVERY_S: f64 = 0.5;

#[derive(Clone)]
pub struct ShaderFolder {
    path: PathBuf,
    /// What was last handed out.
    given: Option<Sources>,
    read_at_s: f64,
}

impl ShaderFolder {
    pub fn open(path: PathBuf) -> Result<Self> {
        Sources::read(&path)?;
        Ok(Self { path, given: None, read_at_s: 0.0 })
    }

    /// A file that cannot be read is passed over, since many editors remove one for a moment as they save it.
    pub(crate) fn changed(&mut self, now_s: f64) -> Option<&Sources> {
        if now_s < self.read_at_s {
            return None;
        }
        self.read_at_s = now_s + READ_EVERY_S;
        let sources = Sources::read(&self.path).ok().filter(|sources| Some(sources) != self.given.as_ref())?;
        Some(self.given.insert(sources))
    }
}
