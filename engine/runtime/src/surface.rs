//! The graphics device that draws into the window. It is dropped whole if it fails, or another back end is chosen.

use anyhow::Result;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use zr_platform::{Pacer, Queueing};
use zr_render::{AcquiredFrame, BackEnd, DeviceOptions, DrawList, PresentMode, UiFrame, WindowTarget};

use crate::display::DisplayLink;
use crate::window::AppWindow;
use crate::{Activity, Application, Config, Graphics, Host, Notice, ShaderFolder};

pub(crate) struct Surface {
    /// The swapchain image for the next frame. It comes first, since it must be dropped before the device.
    pub(crate) image: Option<AcquiredFrame>,
    pub(crate) drawn_ahead: Option<DrawnAhead>,
    pub(crate) target: WindowTarget<Window>,
    /// The one that was asked for, which may not be the one in use.
    pub(crate) back_end: Option<BackEnd>,
    pub(crate) display: DisplayLink,
    /// For an application that names none.
    best_present_mode: PresentMode,
    /// The window's size and monitor, on which the compositor's timing depends.
    placement: ([f32; 2], usize),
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
        #[cfg(windows)]
        let measured = target.dxgi_swap_chain().map(zr_platform::swap_chain_feedback);
        #[cfg(not(windows))]
        let measured = None;
        let display = DisplayLink::new(measured.or_else(|| zr_platform::display_feedback(window)));
        // A Wayland compositor never tears, and under Fifo it would hold each frame for a whole refresh. Elsewhere
        // Mailbox gains nothing over a queue that the pacer keeps empty.
        let is_wayland =
            window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)));
        let best_present_mode =
            if is_wayland && target.offers(PresentMode::Mailbox) { PresentMode::Mailbox } else { PresentMode::Fifo };
        Ok(Self {
            image: None,
            drawn_ahead: None,
            target,
            back_end,
            display,
            best_present_mode,
            placement: Default::default(),
            shaders,
        })
    }

    /// Gets the next swapchain image, unless one is held or the window has no size.
    pub(crate) fn acquire(&mut self, size_px: [u32; 2], config: &Config) -> Result<()> {
        if self.image.is_none() {
            self.image = self.target.acquire(size_px, config.present_mode.unwrap_or(self.best_present_mode))?;
        }
        Ok(())
    }

    /// How frames queue for the display. `None` if they are not to be aimed at its refreshes.
    pub(crate) fn queueing(&self, config: &Config, refresh_hz: f64) -> Option<Queueing> {
        // Whoever has turned vertical sync off, and set a frame cap, means that very rate.
        let has_own_rate =
            config.present_mode.is_some() && config.frames_per_s_max.is_some_and(|cap| cap != refresh_hz);
        match self.target.present_mode() {
            _ if config.activity == Activity::Idle => None,
            PresentMode::Mailbox => (!has_own_rate).then_some(Queueing::Replaces),
            mode => mode.waits_for_display().then_some(Queueing::Waits),
        }
    }

    /// Whether a present would block until the compositor asks for a frame, which it may never do.
    pub(crate) fn would_block(&self) -> bool {
        self.target.present_mode().waits_for_display() && self.display.is_holding_back()
    }

    /// Whether the window is hidden, as far as the compositor's silence tells.
    pub(crate) fn is_hidden(&mut self, size_px: [u32; 2], now_s: f64) -> bool {
        let is_resized = self.image.as_ref().is_some_and(|image| image.size_px() != size_px);
        if is_resized && !self.would_block() {
            self.display.assume_shown(now_s);
        }
        self.display.is_hidden(now_s)
    }

    /// Whether the window already shows this picture. Comparing takes time, so only an idle picture is compared.
    pub(crate) fn can_skip(&mut self, list: &DrawList, ui: &UiFrame, is_idle: bool) -> bool {
        if !is_idle {
            self.target.invalidate();
        }
        is_idle && self.target.already_shows(list, ui)
    }

    /// Tells the application what the driver granted, and gives the renderer any new detail or shaders.
    pub(crate) fn sync<A: Application>(&mut self, host: &mut Host<A>, pacer: &mut Pacer) -> Result<()> {
        let placement = (host.context.geometry.window_px, host.context.monitors.window_on);
        if self.placement != placement {
            self.placement = placement;
            pacer.relearn_compositor();
        }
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
