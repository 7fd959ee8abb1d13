//! Opens the renderer with no window.

use anyhow::{Result, ensure};
use zr_render::{DeviceOptions, Offscreen};

use crate::scene;
use crate::settings::LayeredSettings;

/// Unlike a window, it takes no other back end than the one that was asked for.
pub fn open_offscreen(settings: &LayeredSettings, times_passes: bool) -> Result<Offscreen> {
    let back_end = settings.effective().timing.back_end;
    let options = DeviceOptions { back_end, times_passes };
    let size_px = settings.effective().display.window;
    let gpu = Offscreen::open(size_px, &scene::content(), options, |gpu| settings.detail(gpu.class()))?;
    let granted = gpu.gpu().back_end();
    let asked = back_end.unwrap_or(granted);
    ensure!(asked == granted, "the back end {asked} does not work here, but {granted} does");
    Ok(gpu)
}
