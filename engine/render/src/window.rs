//! Draws into a window, and keeps its surface working when it is resized, hidden or lost.

use std::fmt::Debug;
use std::sync::Arc;

use wgpu::CurrentSurfaceTexture as Current;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};
use zr_profiling::FrameStamps;
use zr_shaders::{Latch, Sources};

use crate::cached_frame::CachedFrame;
use crate::renderer::Renderer;
use crate::{
    BackEnd, Content, Detail, DeviceOptions, DrawList, FrameStats, Gpu, PresentMode, RenderError, UiFrame, gpu,
};

/// A window to draw into. Each frame is [`acquire`](Self::acquire) and then [`draw`](Self::draw).
pub struct WindowTarget<W> {
    surface: Option<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    offered_modes: Vec<wgpu::PresentMode>,
    present_mode: PresentMode,
    needs_configuring: bool,
    cached_frame: Option<CachedFrame>,
    renderer: Renderer,
    gpu: Gpu,
    window: Arc<W>,
}

/// The image that the next frame goes into.
pub struct AcquiredFrame(wgpu::SurfaceTexture);

impl<W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> WindowTarget<W> {
    /// `detail` is called once the adapter is known, so that it can suit the hardware.
    pub fn open(
        window: &Arc<W>,
        size_px: [u32; 2],
        content: &Content,
        options: DeviceOptions,
        detail: impl Fn(&Gpu) -> Detail,
    ) -> Result<Self, RenderError> {
        let attempt = |back_end| {
            let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone()));
            let instance = gpu::instance(descriptor, back_end);
            let surface = instance.create_surface(window.clone()).map_err(RenderError::device)?;
            let gpu = Gpu::open(instance, Some(&surface), options)?;
            let [width, height] = size_px.map(|side| side.clamp(1, gpu.side_max_px()));
            let mut configuration = surface.get_default_config(&gpu.adapter, width, height).ok_or_else(no_format)?;
            let wgpu::SurfaceCapabilities { formats, present_modes, .. } = surface.get_capabilities(&gpu.adapter);
            let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
            configuration.format = formats.into_iter().find(|format| plain.contains(format)).ok_or_else(no_format)?;
            configuration.present_mode = wgpu::PresentMode::Fifo;
            // Metal makes one more image than this. With two, the display holds one and the compositor the other.
            configuration.desired_maximum_frame_latency = if gpu.back_end() == BackEnd::Metal { 2 } else { 1 };
            surface.configure(&gpu.device, &configuration);
            Ok(Self {
                surface: Some(surface),
                renderer: Renderer::new(&gpu, configuration.format, content, detail(&gpu))?,
                configuration,
                offered_modes: present_modes,
                present_mode: PresentMode::Fifo,
                needs_configuring: false,
                cached_frame: None,
                gpu,
                window: window.clone(),
            })
        };
        gpu::first_working(options.back_end, attempt, |target| target.gpu.class())
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// DXGI's own swap chain, which tells when frames were shown. `None` on any back end but DX12.
    #[cfg(windows)]
    #[expect(unsafe_code, reason = "wgpu lends it only through its hal")]
    pub fn dxgi_swap_chain(&self) -> Option<windows::Win32::Graphics::Dxgi::IDXGISwapChain3> {
        // SAFETY: nothing is destroyed, and the reference that is returned is counted.
        unsafe { self.surface.as_ref()?.as_hal::<wgpu::hal::api::Dx12>() }?.swap_chain()
    }

    /// The present mode that the driver granted.
    pub fn present_mode(&self) -> PresentMode {
        self.present_mode
    }

    pub fn offers(&self, mode: PresentMode) -> bool {
        self.offered_modes.contains(&mode.native())
    }

    pub fn set_detail(&mut self, detail: Detail) {
        if self.renderer.set_detail(&self.gpu, detail) {
            self.invalidate();
        }
    }

    /// If the new shaders do not compile, the old ones stay in use.
    pub fn set_shaders(&mut self, sources: &Sources) -> Result<(), RenderError> {
        self.invalidate();
        self.renderer.set_shaders(&self.gpu, sources)
    }

    /// Whether the last call was given this same picture. If not, it must now be drawn.
    pub fn already_shows(&mut self, list: &DrawList, ui: &UiFrame) -> bool {
        let shows = self.cached_frame.as_ref().is_some_and(|cached| cached.matches(list, ui));
        if !shows {
            self.cached_frame = Some(CachedFrame::new(list, ui));
        }
        shows
    }

    /// Makes the next [`already_shows`](Self::already_shows) false. Call it when the window's picture has changed or is lost.
    pub fn invalidate(&mut self) {
        self.cached_frame = None;
    }

    /// Waits for a free image. `None` means that there is nothing to draw into just now.
    pub fn acquire(&mut self, size_px: [u32; 2], wanted: PresentMode) -> Result<Option<AcquiredFrame>, RenderError> {
        zr_profiling::zone!("render: acquire");
        if size_px.contains(&0) {
            return Ok(None);
        }
        let [width, height] = size_px.map(|side| side.min(self.gpu.side_max_px()));
        self.present_mode = wanted.nearest_in(&self.offered_modes);
        let present_mode = self.present_mode.native();
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.gpu.instance.create_surface(self.window.clone()).map_err(RenderError::device)?),
        };
        let current = &mut self.configuration;
        let is_resized = current.width != width || current.height != height;
        if self.needs_configuring || is_resized || current.present_mode != present_mode {
            current.width = width;
            current.height = height;
            current.present_mode = present_mode;
            surface.configure(&self.gpu.device, current);
            self.cached_frame = None;
        }
        let acquired = surface.get_current_texture();
        self.needs_configuring = !matches!(acquired, Current::Success(_) | Current::Timeout | Current::Occluded);
        match acquired {
            Current::Success(texture) | Current::Suboptimal(texture) => return Ok(Some(AcquiredFrame(texture))),
            Current::Lost => self.surface = None,
            Current::Timeout | Current::Occluded | Current::Outdated | Current::Validation => {}
        }
        // A lost device gives no image either, and must not be taken for a hidden window.
        self.gpu.finish().map(|()| None)
    }

    /// Draws the scenery into `frame`, which must be the next one given to [`draw`](Self::draw). That has then only
    /// actors, sprites and text left, unless its list has moved the view or the scenery. A
    /// [`SteeredView`](crate::SteeredView) may have turned a little.
    pub fn draw_ahead(&mut self, frame: &AcquiredFrame, list: &DrawList) -> Result<(), RenderError> {
        self.renderer.draw_ahead(&self.gpu, &frame.0.texture, list)
    }

    /// Encodes, calls `latch`, submits, waits for the GPU, and presents. So only one frame is ever in flight, and
    /// its cost is known even with drivers that wait for the display inside present. It fills in `stamps` from the
    /// latch on.
    pub fn draw(
        &mut self,
        frame: AcquiredFrame,
        list: &DrawList,
        ui: UiFrame,
        latch: impl FnOnce() -> Latch,
        mut stamps: FrameStamps,
        now_s: impl Fn() -> f64,
    ) -> Result<(FrameStats, FrameStamps), RenderError> {
        let mut stats = self.renderer.draw(&self.gpu, &frame.0.texture, list, ui, || {
            let latched = latch();
            stamps.latched_s = now_s();
            latched
        });
        stamps.submitted_s = now_s();
        self.renderer.finish(&self.gpu, &mut stats)?;
        stamps.drawn_s = now_s();
        zr_profiling::zone!("render: present");
        self.gpu.queue.present(frame.0);
        stamps.presented_s = now_s();
        Ok((stats, stamps))
    }
}

impl AcquiredFrame {
    pub fn size_px(&self) -> [u32; 2] {
        [self.0.texture.width(), self.0.texture.height()]
    }
}

fn no_format() -> RenderError {
    RenderError::device("the window offers no 8-bit colour format")
}
