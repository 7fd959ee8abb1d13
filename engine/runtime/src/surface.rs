//! The graphics device that draws into the window. It is dropped whole if it fails, or another back end is chosen.

use anyhow::Result;
use winit::window::Window;
use zr_render::{AcquiredFrame, BackEnd, DeviceOptions, DrawList, UiFrame, WindowTarget};

use crate::window::AppWindow;
use crate::{Application, Graphics, Host, Notice, ShaderFolder};

pub(crate) struct Surface {
    /// The swapchain image for the next frame. It comes first, since it must be dropped before the device.
    pub(crate) image: Option<AcquiredFrame>,
    pub(crate) drawn_ahead: Option<DrawnAhead>,
    pub(crate) target: WindowTarget<Window>,
    /// The one that was asked for, which may not be the one in use.
    pub(crate) back_end: Option<BackEnd>,
    shaders: Option<ShaderFolder>,
}

/// Scenery that is already in the acquired image.
#[derive(Clone, Copy)]
pub(crate) struct DrawnAhead {
    pub(crate) shows_s: f64,
    pub(crate) cost_s: f64,
}

impl Surface {
    pub(crate) fn open<A: Application>(
        window: &AppWindow,
        host: &Host<A>,
        shaders: Option<ShaderFolder>,
    ) -> Result<Self> {
        let window = window.handle();
        let back_end = host.config().back_end;
        let options = DeviceOptions { back_end, times_passes: false };
        let size_px = window.inner_size().into();
        let target = WindowTarget::open(window, size_px, &host.app.content(), options, |gpu| host.detail(gpu.class()))?;
        Ok(Self { image: None, drawn_ahead: None, target, back_end, shaders })
    }

    /// Whether the window already shows this picture. Comparing takes time, so only an idle picture is compared.
    pub(crate) fn can_skip(&mut self, list: &DrawList, ui: &UiFrame, is_idle: bool) -> bool {
        if !is_idle {
            self.target.invalidate();
        }
        is_idle && self.target.already_shows(list, ui)
    }

    /// Tells the application what the driver granted, and gives the renderer any new detail or shaders.
    pub(crate) fn sync<A: Application>(&mut self, host: &mut Host<A>) -> Result<()> {
        let gpu = self.target.gpu();
        let class = gpu.class();
        let present_mode = self.target.present_mode();
        if host.context.graphics.as_ref().is_none_or(|known| known.present_mode != present_mode) {
            host.context.graphics =
                Some(Graphics { adapter: gpu.name(), class, back_end: gpu.back_end(), present_mode });
            host.notify(Notice::GraphicsChanged)?;
        }
        self.target.set_detail(host.detail(class));

        let now_s = host.context.clock.now_s();
        let Some(sources) = self.shaders.as_mut().and_then(|folder| folder.changed(now_s)) else { return Ok(()) };
        host.notify(match self.target.set_shaders(sources) {
            Ok(()) => Notice::Hint("Shaders loaded.".into()),
            Err(error) => Notice::Warning(format!("The shaders stay as they were. {error}")),
        })
    }
}
