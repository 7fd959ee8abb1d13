//! Drawing into a window: its surface, through resizing, hiding and loss.

use std::fmt::Debug;
use std::sync::Arc;

use wgpu::CurrentSurfaceTexture as Current;
use wgpu::rwh::{HasDisplayHandle, HasWindowHandle};
use zr_shaders::Latch;

use crate::{Content, Detail, DrawList, FrameStats, Gpu, RenderError, Renderer, UiFrame, gpu};

pub struct WindowTarget<W> {
    surface: Option<wgpu::Surface<'static>>,
    configuration: wgpu::SurfaceConfiguration,
    stale: bool,
    renderer: Renderer,
    gpu: Gpu,
    window: Arc<W>,
}

/// The image that the next frame goes into.
pub struct AcquiredFrame(wgpu::SurfaceTexture);

impl<W: HasWindowHandle + HasDisplayHandle + Debug + Send + Sync + 'static> WindowTarget<W> {
    /// `detail` is asked once the adapter is known.
    pub fn open(
        window: &Arc<W>,
        size_px: [u32; 2],
        content: &Content,
        detail: impl Fn(&Gpu) -> Detail,
    ) -> Result<Self, RenderError> {
        let attempt = |back_end| {
            let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(window.clone()));
            let instance = gpu::instance(descriptor, back_end);
            let surface = instance.create_surface(window.clone()).map_err(RenderError::device)?;
            let gpu = Gpu::open(instance, Some(&surface))?;
            let [width, height] = size_px.map(|side| side.clamp(1, gpu.side_max_px()));
            let mut configuration = surface.get_default_config(&gpu.adapter, width, height).ok_or_else(no_format)?;
            let formats = surface.get_capabilities(&gpu.adapter).formats;
            let plain = [wgpu::TextureFormat::Bgra8Unorm, wgpu::TextureFormat::Rgba8Unorm];
            configuration.format = formats.into_iter().find(|format| plain.contains(format)).ok_or_else(no_format)?;
            configuration.present_mode = wgpu::PresentMode::Fifo;
            configuration.desired_maximum_frame_latency = 1;
            surface.configure(&gpu.device, &configuration);
            let renderer = Renderer::new(&gpu, configuration.format, content, detail(&gpu));
            gpu.finish()?;
            Ok(Self { surface: Some(surface), configuration, stale: false, renderer, gpu, window: window.clone() })
        };
        gpu::first_working(attempt, |target| target.gpu.class())
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    pub fn set_detail(&mut self, detail: Detail) {
        self.renderer.set_detail(&self.gpu, detail);
    }

    /// Waits for the last frame to be drawn, so only one is ever in flight, and then for a free image.
    /// `None` means that there is nothing to draw into just now.
    pub fn acquire(&mut self, size_px: [u32; 2], vsync: bool) -> Result<Option<AcquiredFrame>, RenderError> {
        zr_profiling::zone!("render: acquire");
        self.gpu.finish()?;
        if size_px.contains(&0) {
            return Ok(None);
        }
        let [width, height] = size_px.map(|side| side.min(self.gpu.side_max_px()));
        let present_mode = if vsync { wgpu::PresentMode::Fifo } else { wgpu::PresentMode::AutoNoVsync };
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(self.gpu.instance.create_surface(self.window.clone()).map_err(RenderError::device)?),
        };
        let current = &mut self.configuration;
        if self.stale || (current.width, current.height, current.present_mode) != (width, height, present_mode) {
            (current.width, current.height, current.present_mode) = (width, height, present_mode);
            surface.configure(&self.gpu.device, current);
        }
        let acquired = surface.get_current_texture();
        self.stale = !matches!(acquired, Current::Success(_) | Current::Timeout | Current::Occluded);
        match acquired {
            Current::Success(texture) | Current::Suboptimal(texture) => return Ok(Some(AcquiredFrame(texture))),
            Current::Lost => self.surface = None,
            Current::Timeout | Current::Occluded | Current::Outdated | Current::Validation => {}
        }
        Ok(None)
    }

    /// Encodes, calls `latch`, submits and presents.
    pub fn draw(
        &mut self,
        frame: AcquiredFrame,
        list: &DrawList,
        ui: UiFrame,
        latch: impl FnOnce() -> Latch,
    ) -> FrameStats {
        let stats = self.renderer.draw(&self.gpu, &frame.0.texture, list, ui, latch);
        zr_profiling::zone!("render: present");
        self.gpu.queue.present(frame.0);
        stats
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
