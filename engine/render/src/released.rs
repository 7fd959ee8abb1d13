//! Names that an earlier release made public, kept so that programs written against it still compile.

use std::fmt::Debug;

use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};

use crate::{DeviceOptions, WindowTarget};

#[deprecated(note = "renamed to `DeviceOptions`")]
pub type DeviceWishes = DeviceOptions;

impl<W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> WindowTarget<W> {
    #[deprecated(note = "renamed to `invalidate`")]
    pub fn forget_picture(&mut self) {
        self.invalidate();
    }
}
