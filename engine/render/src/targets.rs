//! The textures that a frame passes through on its way to the window.

use glam::{UVec2, Vec2};
use wgpu::{TextureFormat, TextureUsages};

use crate::Gpu;
use crate::ahead::SceneryAhead;
use crate::pipelines::{DEPTH_FORMAT, Pipelines, picture_layout};

const SHADOW_MAP_PX: u32 = 2048;
/// Beyond each edge of a scene that may be turned, as a share of its width or height. It is about 2° of a usual view.
const MARGIN: f32 = 0.04;

/// A texture that one pass draws into and a later pass reads.
pub(crate) struct Sampled {
    pub(crate) view: wgpu::TextureView,
    pub(crate) binding: wgpu::BindGroup,
}

impl Sampled {
    pub(crate) fn new(
        gpu: &Gpu,
        texture: &wgpu::Texture,
        layout: &wgpu::BindGroupLayout,
        compare: Option<wgpu::CompareFunction>,
    ) -> Self {
        let view = texture.create_view(&Default::default());
        let filter = wgpu::FilterMode::Linear;
        let descriptor =
            wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, compare, ..Default::default() };
        let sampler = gpu.device.create_sampler(&descriptor);
        let resources = [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&sampler)];
        Self { binding: bind(gpu, layout, resources), view }
    }
}

/// What scenery and actors are drawn into.
pub(crate) struct SceneTarget {
    size_px: UVec2,
    pub(crate) depth: wgpu::TextureView,
    pub(crate) multisampled: Option<wgpu::TextureView>,
    /// Absent if the scene has the window's size, and goes straight into it.
    pub(crate) color: Option<Sampled>,
}

impl SceneTarget {
    fn new(gpu: &Gpu, pipelines: &Pipelines, window: &wgpu::Texture, size_px: UVec2) -> Self {
        let attachment = |format| {
            texture(gpu, size_px.into(), format, pipelines.samples, TextureUsages::empty())
                .create_view(&Default::default())
        };
        let color = || texture(gpu, size_px.into(), window.format(), 1, TextureUsages::TEXTURE_BINDING);
        let fits_window = size_px == UVec2::new(window.width(), window.height());
        Self {
            size_px,
            depth: attachment(DEPTH_FORMAT),
            multisampled: (pipelines.samples > 1).then(|| attachment(window.format())),
            color: (!fits_window).then(|| Sampled::new(gpu, &color(), &picture_layout(gpu), None)),
        }
    }

    /// Where the finished scene goes.
    pub(crate) fn output<'a>(&'a self, window: &'a wgpu::TextureView) -> &'a wgpu::TextureView {
        self.color.as_ref().map_or(window, |color| &color.view)
    }
}

pub(crate) struct Targets {
    pub(crate) window_px: [u32; 2],
    scene: SceneTarget,
    /// It is made when a view first turns.
    scene_with_margin: Option<SceneTarget>,
    pub(crate) shadow_map: Option<Sampled>,
    /// Set while the textures hold scenery that was drawn ahead.
    pub(crate) ahead: Option<SceneryAhead>,
}

impl Targets {
    pub(crate) fn new(gpu: &Gpu, pipelines: &Pipelines, window: &wgpu::Texture, scale: f32) -> Self {
        let window_px = [window.width(), window.height()];
        let scene_px = window_px.map(|side| ((side as f32 * scale).round() as u32).clamp(1, gpu.side_max_px()));
        let shadow_map = || {
            let map = texture(gpu, [SHADOW_MAP_PX; 2], DEPTH_FORMAT, 1, TextureUsages::TEXTURE_BINDING);
            Sampled::new(gpu, &map, &pipelines.shadow_layout, Some(wgpu::CompareFunction::LessEqual))
        };
        Self {
            window_px,
            scene: SceneTarget::new(gpu, pipelines, window, scene_px.into()),
            scene_with_margin: None,
            shadow_map: pipelines.casters.is_some().then(shadow_map),
            ahead: None,
        }
    }

    /// Makes the scene with a margin ready, and returns the share of its width and height that the view takes.
    /// `None` if it would be too large, or would pass for the window.
    pub(crate) fn add_margin(&mut self, gpu: &Gpu, pipelines: &Pipelines, window: &wgpu::Texture) -> Option<Vec2> {
        let view_px = self.scene.size_px;
        let size_px = view_px + 2 * (view_px.as_vec2() * MARGIN).as_uvec2();
        if size_px.max_element() > gpu.side_max_px() || size_px == self.window_px.into() {
            return None;
        }
        self.scene_with_margin.get_or_insert_with(|| SceneTarget::new(gpu, pipelines, window, size_px));
        Some(view_px.as_vec2() / size_px.as_vec2())
    }

    pub(crate) fn scene(&self, has_margin: bool) -> &SceneTarget {
        self.scene_with_margin.as_ref().filter(|_| has_margin).unwrap_or(&self.scene)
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
