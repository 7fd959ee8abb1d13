//! The textures that a frame passes through on its way to the window.

use wgpu::{TextureFormat, TextureUsages};

use crate::pipelines::{DEPTH_FORMAT, Pipelines};
use crate::{FrameStats, Gpu};

const SHADOW_MAP_PX: u32 = 2048;

/// A texture that one pass draws into and a later pass reads.
pub(crate) struct Sampled {
    pub(crate) view: wgpu::TextureView,
    pub(crate) binding: wgpu::BindGroup,
}

pub(crate) struct Targets {
    pub(crate) window_px: [u32; 2],
    pub(crate) depth: wgpu::TextureView,
    pub(crate) multisampled: Option<wgpu::TextureView>,
    /// Absent at a render scale of 1, when the scene goes straight into the window.
    pub(crate) scaled: Option<Sampled>,
    pub(crate) shadow_map: Option<Sampled>,
    /// Set while the textures hold scenery that was drawn ahead: its view-projection matrix, and its cost.
    pub(crate) drawn_ahead: Option<(glam::Mat4, FrameStats)>,
}

impl Targets {
    pub(crate) fn new(
        gpu: &Gpu,
        pipelines: &Pipelines,
        format: TextureFormat,
        window_px: [u32; 2],
        scale: f32,
    ) -> Self {
        let scene_px = window_px.map(|side| ((side as f32 * scale).round() as u32).clamp(1, gpu.side_max_px()));
        let attachment = |format| texture(gpu, scene_px, format, pipelines.samples, TextureUsages::empty());
        let sampled = |size_px, format, layout, compare| {
            let view =
                texture(gpu, size_px, format, 1, TextureUsages::TEXTURE_BINDING).create_view(&Default::default());
            let mag_filter = wgpu::FilterMode::Linear;
            let min_filter = wgpu::FilterMode::Linear;
            let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                compare,
                ..Default::default()
            });
            let binding = bind(
                gpu,
                layout,
                [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)],
            );
            Sampled { view, binding }
        };
        let shadow_test = Some(wgpu::CompareFunction::LessEqual);
        Self {
            window_px,
            depth: attachment(DEPTH_FORMAT).create_view(&Default::default()),
            multisampled: (pipelines.samples > 1).then(|| attachment(format).create_view(&Default::default())),
            scaled: (scene_px != window_px).then(|| sampled(scene_px, format, &pipelines.scene_layout, None)),
            shadow_map: pipelines
                .casters
                .as_ref()
                .map(|_| sampled([SHADOW_MAP_PX; 2], DEPTH_FORMAT, &pipelines.shadow_layout, shadow_test)),
            drawn_ahead: None,
        }
    }

    /// Where the finished scene goes.
    pub(crate) fn scene<'a>(&'a self, window: &'a wgpu::TextureView) -> &'a wgpu::TextureView {
        self.scaled.as_ref().map_or(window, |scaled| &scaled.view)
    }
}

pub(crate) fn texture(
    gpu: &Gpu,
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
    usage: TextureUsages,
) -> wgpu::Texture {
    gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: usage | TextureUsages::RENDER_ATTACHMENT,
        view_formats: &[],
    })
}

pub(crate) fn bind(
    gpu: &Gpu,
    layout: &wgpu::BindGroupLayout,
    [first, second]: [wgpu::BindingResource; 2],
) -> wgpu::BindGroup {
    let entries =
        [wgpu::BindGroupEntry { binding: 0, resource: first }, wgpu::BindGroupEntry { binding: 1, resource: second }];
    gpu.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
