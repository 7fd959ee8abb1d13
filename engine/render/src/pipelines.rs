//! Builds every pipeline before the first frame so that none is compiled during play.

use wgpu::{
    BindGroupLayout, BindingType, CompareFunction, RenderPipeline, TextureSampleType, VertexBufferLayout,
    VertexStepMode,
};
use zr_shaders::{Instance, ShadeVertex, Source, Sources, Sprite, StretchVertex, TextVertex, Vertex};

use crate::{Detail, Gpu, RenderError};

pub(crate) const DEPTH_FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;
const SAMPLES: u32 = 4;

const MODEL_BUFFERS: &[Option<VertexBufferLayout>] = &[
    Some(VertexBufferLayout {
        array_stride: size_of::<Vertex>() as u64,
        step_mode: VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Snorm8x4, 2 => Unorm8x4, 3 => Unorm8x4],
    }),
    Some(VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![
            4 => Float32x3, 5 => Uint32, 6 => Float32x4, 7 => Float32x3, 8 => Unorm8x4, 9 => Float32x3, 10 => Unorm8x4,
        ],
    }),
];

const SPRITE_BUFFERS: &[Option<VertexBufferLayout>] = &[Some(VertexBufferLayout {
    array_stride: size_of::<Sprite>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Uint32, 2 => Float32x3, 3 => Unorm8x4, 4 => Float32x3],
})];

const SHADE_BUFFERS: &[Option<VertexBufferLayout>] = &[Some(VertexBufferLayout {
    array_stride: size_of::<ShadeVertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
})];

const TEXT_BUFFERS: &[Option<VertexBufferLayout>] = &[Some(VertexBufferLayout {
    array_stride: size_of::<TextVertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Unorm8x4],
})];

const STRETCH_BUFFERS: &[Option<VertexBufferLayout>] = &[Some(VertexBufferLayout {
    array_stride: size_of::<StretchVertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32],
})];

/// What lies over the scene.
pub(crate) struct OverlayPipelines {
    pub(crate) shade: RenderPipeline,
    pub(crate) text: RenderPipeline,
    pub(crate) latch: RenderPipeline,
}

pub(crate) struct ShadowCasters {
    pub(crate) actor: RenderPipeline,
    pub(crate) scenery: RenderPipeline,
}

pub(crate) struct Pipelines {
    pub(crate) samples: u32,
    pub(crate) shadow_layout: BindGroupLayout,
    pub(crate) casters: Option<ShadowCasters>,
    pub(crate) actor: RenderPipeline,
    pub(crate) rigid_actor: RenderPipeline,
    pub(crate) scenery: RenderPipeline,
    pub(crate) sky: RenderPipeline,
    pub(crate) sprite: RenderPipeline,
    pub(crate) stretch: RenderPipeline,
    pub(crate) overlay: OverlayPipelines,
    /// The same for the actors' pass, which has a depth buffer. Absent if that pass is multisampled.
    pub(crate) overlay_with_actors: Option<OverlayPipelines>,
}

/// What a pipeline does with its pass's depth buffer.
#[derive(Clone, Copy, PartialEq)]
enum Depth {
    Absent,
    Ignored,
    Tested,
    Written,
}

/// What differs from one pipeline to another.
#[derive(Clone, Copy)]
struct PipelineSpec<'a> {
    module: &'a wgpu::ShaderModule,
    vertex: &'a str,
    fragment: Option<&'a str>,
    second_group: Option<&'a BindGroupLayout>,
    buffers: &'a [Option<VertexBufferLayout<'a>>],
    primitive: wgpu::PrimitiveState,
    blends: bool,
    depth: Depth,
    samples: u32,
}

pub(crate) struct Modules {
    scene: wgpu::ShaderModule,
    overlay: wgpu::ShaderModule,
    /// Draws text and the stretched scene. It is `overlay`, unless that was copied from a release that lacked them.
    pictures: wgpu::ShaderModule,
    /// False for shaders that were copied from such a release.
    has_rigid_actors: bool,
}

impl Modules {
    pub(crate) fn compile(gpu: &Gpu, sources: &Sources) -> Result<Self, RenderError> {
        let module = |label, source: &Source| {
            let wgsl = wgpu::ShaderSource::Wgsl(source.text().into());
            let module = gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source: wgsl });
            let mut messages = pollster::block_on(module.get_compilation_info()).messages.into_iter();
            let Some(error) = messages.find(|it| it.message_type == wgpu::CompilationMessageType::Error) else {
                return Ok(module);
            };
            let origin = error.location.and_then(|at| source.origin(at.line_number as usize));
            let place = origin.map_or(String::new(), |(file, line)| format!("{file}, line {line}: "));
            // The rest of the message quotes the joined files, with line numbers that would mislead.
            Err(RenderError::Shader(place + error.message.trim().lines().next().unwrap_or_default()))
        };
        let scene = module(Some("scene"), &sources.scene)?;
        let overlay = module(Some("overlay"), &sources.overlay)?;
        let pictures = if sources.overlay.text().contains("fn text_vertex") {
            overlay.clone()
        } else {
            module(Some("pictures"), &Sources::built_in().overlay)?
        };
        Ok(Self { scene, overlay, pictures, has_rigid_actors: sources.scene.text().contains("fn rigid_actor_vertex") })
    }
}

impl Pipelines {
    pub(crate) fn new(
        gpu: &Gpu,
        modules: &Modules,
        format: wgpu::TextureFormat,
        globals: &BindGroupLayout,
        detail: Detail,
    ) -> Self {
        zr_profiling::zone!("render: compile pipelines");
        let device = &gpu.device;
        let Modules { scene, overlay, pictures, has_rigid_actors } = modules;
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let shadow_layout = layout(gpu, [texture_binding(TextureSampleType::Depth), comparison]);
        let picture_layout = picture_layout(gpu);
        let can_multisample =
            |format| gpu.adapter.get_texture_format_features(format).flags.sample_count_supported(SAMPLES);
        let samples =
            if detail.antialiasing && can_multisample(format) && can_multisample(DEPTH_FORMAT) { SAMPLES } else { 1 };

        let build = |spec: PipelineSpec| spec.build(device, format, globals);
        let solid = PipelineSpec {
            module: scene,
            vertex: "scenery_vertex",
            fragment: Some("painted_fragment"),
            second_group: None,
            buffers: MODEL_BUFFERS,
            primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
            blends: false,
            depth: Depth::Written,
            samples,
        };
        let actor = PipelineSpec { vertex: "actor_vertex", fragment: Some("actor_fragment"), ..solid };
        let rigid_actor = PipelineSpec { vertex: "rigid_actor_vertex", ..solid };
        let shadowed = PipelineSpec {
            vertex: "shadowed_vertex",
            fragment: Some("shadowed_fragment"),
            second_group: Some(&shadow_layout),
            ..solid
        };
        let caster = |vertex| build(PipelineSpec { vertex, fragment: None, samples: 1, ..solid });
        let strips = wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() };
        let quads = PipelineSpec { primitive: strips, blends: true, depth: Depth::Tested, ..solid };
        let flat = PipelineSpec { module: overlay, buffers: &[], depth: Depth::Absent, samples: 1, ..quads };
        let overlay = |depth| {
            let triangles = PipelineSpec { primitive: Default::default(), depth, ..flat };
            OverlayPipelines {
                shade: build(PipelineSpec {
                    vertex: "shade_vertex",
                    fragment: Some("shade_fragment"),
                    buffers: SHADE_BUFFERS,
                    ..triangles
                }),
                text: build(PipelineSpec {
                    module: pictures,
                    vertex: "text_vertex",
                    fragment: Some("text_fragment"),
                    second_group: Some(&picture_layout),
                    buffers: TEXT_BUFFERS,
                    ..triangles
                }),
                latch: build(PipelineSpec { vertex: "latch_vertex", fragment: Some("latch_fragment"), depth, ..flat }),
            }
        };
        Self {
            samples,
            casters: detail.shadows.then(|| ShadowCasters {
                actor: caster("actor_caster_vertex"),
                scenery: caster("scenery_caster_vertex"),
            }),
            actor: build(actor),
            rigid_actor: build(if *has_rigid_actors { rigid_actor } else { actor }),
            scenery: build(if detail.shadows { shadowed } else { solid }),
            sky: build(PipelineSpec { vertex: "sky_vertex", depth: Depth::Tested, ..solid }),
            sprite: build(PipelineSpec {
                vertex: "sprite_vertex",
                fragment: Some("sprite_fragment"),
                buffers: SPRITE_BUFFERS,
                ..quads
            }),
            stretch: build(PipelineSpec {
                module: pictures,
                vertex: "stretch_vertex",
                fragment: Some("stretch_fragment"),
                second_group: Some(&picture_layout),
                buffers: STRETCH_BUFFERS,
                blends: false,
                ..flat
            }),
            overlay: overlay(Depth::Absent),
            overlay_with_actors: (samples == 1).then(|| overlay(Depth::Ignored)),
            shadow_layout,
        }
    }
}

impl PipelineSpec<'_> {
    fn build(self, device: &wgpu::Device, format: wgpu::TextureFormat, globals: &BindGroupLayout) -> RenderPipeline {
        let groups = [Some(globals), self.second_group];
        let bind_group_layouts = &groups[..groups.iter().flatten().count()];
        let layout =
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let blend = self.blends.then_some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let targets = [Some(wgpu::ColorTargetState { format, blend, write_mask: wgpu::ColorWrites::ALL })];
        let Self { module, buffers, .. } = self;
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.vertex),
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers,
            },
            fragment: self.fragment.map(|name| wgpu::FragmentState {
                module,
                entry_point: Some(name),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: self.primitive,
            depth_stencil: (self.depth != Depth::Absent).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(self.depth == Depth::Written),
                depth_compare: Some(if self.depth == Depth::Ignored {
                    CompareFunction::Always
                } else {
                    CompareFunction::Less
                }),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}

/// The uniforms and the baked poses.
pub(crate) fn globals_layout(gpu: &Gpu) -> BindGroupLayout {
    let uniform =
        BindingType::Buffer { ty: wgpu::BufferBindingType::Uniform, has_dynamic_offset: false, min_binding_size: None };
    layout(gpu, [uniform, texture_binding(TextureSampleType::Float { filterable: false })])
}

/// A colour texture and its sampler.
pub(crate) fn picture_layout(gpu: &Gpu) -> BindGroupLayout {
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    layout(gpu, [texture_binding(TextureSampleType::Float { filterable: true }), sampler])
}

fn texture_binding(sample_type: TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

fn layout(gpu: &Gpu, types: [BindingType; 2]) -> BindGroupLayout {
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entries = [0, 1].map(|binding| wgpu::BindGroupLayoutEntry {
        binding,
        visibility,
        ty: types[binding as usize],
        count: None,
    });
    gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}
