//! Draws with no display, and reads the picture back.

use std::io::Write;

use zr_shaders::{Latch, Sources};

use crate::renderer::Renderer;
use crate::targets::texture;
use crate::{Content, Detail, DeviceOptions, DrawList, FrameStats, Gpu, RenderError, UiFrame, gpu};

const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// An image to draw into, for screenshots, benchmarks and tests.
pub struct Offscreen {
    target: wgpu::Texture,
    renderer: Renderer,
    gpu: Gpu,
}

/// An 8-bit RGB image.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub size_px: [u32; 2],
    /// Row by row, from the top.
    pub pixels: Vec<[u8; 3]>,
}

impl Offscreen {
    /// `detail` is called once the adapter is known, so that it can suit the hardware.
    pub fn open(
        size_px: [u32; 2],
        content: &Content,
        options: DeviceOptions,
        detail: impl Fn(&Gpu) -> Detail,
    ) -> Result<Self, RenderError> {
        let attempt = |back_end| {
            let gpu = Gpu::open(
                gpu::instance(wgpu::InstanceDescriptor::new_without_display_handle_from_env(), back_end),
                None,
                options,
            )?;
            if size_px.iter().any(|&side| side > gpu.side_max_px()) {
                return Err(RenderError::TooLarge(gpu.side_max_px()));
            }
            let target = texture(&gpu, size_px, FORMAT, 1, wgpu::TextureUsages::COPY_SRC);
            let renderer = Renderer::new(&gpu, FORMAT, content, detail(&gpu))?;
            Ok(Self { target, renderer, gpu })
        };
        gpu::first_working(options.back_end, attempt, |offscreen| offscreen.gpu.class())
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// If the new shaders do not compile, the old ones stay in use.
    pub fn set_shaders(&mut self, sources: &Sources) -> Result<(), RenderError> {
        self.renderer.set_shaders(&self.gpu, sources)
    }

    /// Draws the scenery of the next frame, which then has only its actors, sprites and text left.
    pub fn draw_ahead(&mut self, list: &DrawList) -> Result<(), RenderError> {
        self.renderer.draw_ahead(&self.gpu, &self.target, list)
    }

    /// Encodes, calls `latch`, submits, and returns once the frame is drawn.
    pub fn draw(
        &mut self,
        list: &DrawList,
        ui: UiFrame,
        latch: impl FnOnce() -> Latch,
    ) -> Result<FrameStats, RenderError> {
        let mut stats = self.renderer.draw(&self.gpu, &self.target, list, ui, latch);
        self.renderer.finish(&self.gpu, &mut stats).map(|()| stats)
    }

    /// The last frame drawn.
    pub fn picture(&self) -> Result<Picture, RenderError> {
        let Gpu { device, queue, .. } = &self.gpu;
        let width = self.target.width();
        let height = self.target.height();
        let row_bytes = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("picture"),
            size: u64::from(row_bytes) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        let destination = wgpu::TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(self.target.as_image_copy(), destination, self.target.size());
        queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.gpu.finish()?;

        let bytes = buffer.get_mapped_range(..).map_err(RenderError::device)?;
        let rgba = bytes.chunks(row_bytes as usize).flat_map(|row| &row.as_chunks::<4>().0[..width as usize]);
        Ok(Picture {
            size_px: [width, height],
            pixels: rgba.map(|&[red, green, blue, _]| [red, green, blue]).collect(),
        })
    }
}

impl Picture {
    pub fn write_png(&self, out: impl Write) -> std::io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size_px[0], self.size_px[1]);
        encoder.set_color(png::ColorType::Rgb);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(self.pixels.as_flattened())?;
        Ok(writer.finish()?)
    }
}
