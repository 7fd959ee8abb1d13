//! The GPU buffers that hold the content and the current draw list.

use std::ops::Range;

use wgpu::BufferUsages;
use wgpu::util::DeviceExt;
use zr_shaders::{Globals, Instance, Layer, Sprite, StretchVertex, Vertex};

use crate::targets::bind;
use crate::vertex_buffer::{VertexBuffer, buffer};
use crate::{Content, DrawList, FrameStats, Gpu};

/// The rows of a joint's matrix that moves nothing.
const UNMOVED: [[f32; 4]; 3] = [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]];

/// One model's draw call.
struct Batch {
    layer: Layer,
    vertices: Range<u32>,
    instances: Range<u32>,
    /// The first pose leaves all of the model as it is.
    rests_in_first_pose: bool,
    /// None of its instances is posed, or can show the wireframe.
    is_rigid: bool,
}

pub(crate) struct Buffers {
    pub(crate) globals: wgpu::Buffer,
    pub(crate) binding: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    instances: VertexBuffer<Instance>,
    pub(crate) scenery_sprites: VertexBuffer<Sprite>,
    pub(crate) sprites: VertexBuffer<Sprite>,
    pub(crate) stretch: VertexBuffer<StretchVertex>,
    batches: Vec<Batch>,
}

impl Buffers {
    pub(crate) fn new(gpu: &Gpu, content: &Content, globals_layout: &wgpu::BindGroupLayout) -> Self {
        let mut vertices = Vec::<Vertex>::new();
        let mut batches = Vec::new();
        let first_pose = content.poses.texels.as_chunks().0;
        let rests = |vertex: &Vertex| first_pose.get(usize::from(vertex.joint)) == Some(&UNMOVED);
        for model in &content.models {
            let first = vertices.len() as u32;
            vertices.extend(&model.vertices);
            batches.push(Batch {
                layer: model.layer,
                vertices: first..vertices.len() as u32,
                instances: 0..0,
                rests_in_first_pose: model.vertices.iter().all(rests),
                is_rigid: false,
            });
        }
        let width = 3 * content.poses.joints;
        let descriptor = wgpu::TextureDescriptor {
            label: Some("poses"),
            size: wgpu::Extent3d { width, height: content.poses.texels.len() as u32 / width, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: wgpu::TextureFormat::Rgba32Float,
            usage: wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
        };
        let texels = bytemuck::cast_slice(&content.poses.texels);
        let poses = gpu.device.create_texture_with_data(&gpu.queue, &descriptor, Default::default(), texels);
        let globals = buffer(gpu, size_of::<Globals>(), BufferUsages::UNIFORM);
        let poses = wgpu::BindingResource::TextureView(&poses.create_view(&Default::default()));
        let vertex_buffer = buffer(gpu, size_of_val(&vertices[..]), BufferUsages::VERTEX);
        gpu.queue.write_buffer(&vertex_buffer, 0, bytemuck::cast_slice(&vertices));
        Self {
            binding: bind(gpu, globals_layout, [globals.as_entire_binding(), poses]),
            globals,
            vertices: vertex_buffer,
            instances: VertexBuffer::new(gpu),
            scenery_sprites: VertexBuffer::new(gpu),
            sprites: VertexBuffer::new(gpu),
            stretch: VertexBuffer::new(gpu),
            batches,
        }
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, list: &DrawList) {
        let is_plain = |it: &Instance| it.pose == [0.0; 3] && it.tag == 0 && it.material.wireframe == 0;
        let mut first = 0;
        for (model, batch) in self.batches.iter_mut().enumerate() {
            let instances = list.instances(model);
            batch.instances = first..first + instances.len() as u32;
            batch.is_rigid = batch.rests_in_first_pose && instances.iter().all(is_plain);
            first = batch.instances.end;
        }
        self.instances.set(gpu, (0..self.batches.len()).flat_map(|model| list.instances(model)).copied());
        self.scenery_sprites.set(gpu, list.scenery_sprites.iter().copied());
        self.sprites.set(gpu, list.sprites.iter().copied());
    }

    pub(crate) fn holds_scenery_of(&self, list: &DrawList) -> bool {
        let held =
            |batch: &Batch| &self.instances.items()[batch.instances.start as usize..batch.instances.end as usize];
        let mut batches = self.batches.iter().enumerate();
        batches.all(|(model, batch)| batch.layer == Layer::Actor || held(batch) == list.instances(model))
            && self.scenery_sprites.items() == list.scenery_sprites
    }

    /// `pipeline` is told whether a model's instances are all rigid.
    pub(crate) fn draw_layer<'a>(
        &self,
        pass: &mut wgpu::RenderPass,
        layer: Layer,
        pipeline: impl Fn(bool) -> &'a wgpu::RenderPipeline,
        stats: &mut FrameStats,
    ) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice());
        for batch in self.batches.iter().filter(|batch| batch.layer == layer && !batch.instances.is_empty()) {
            pass.set_pipeline(pipeline(batch.is_rigid));
            pass.draw(batch.vertices.clone(), batch.instances.clone());
            stats.draw_calls += 1;
            stats.instances += batch.instances.len();
            stats.triangles += batch.vertices.len() / 3 * batch.instances.len();
        }
    }
}
