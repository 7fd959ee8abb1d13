//! The GPU buffers that hold the content and the current draw list.

use std::ops::Range;

use wgpu::BufferUsages;
use wgpu::util::DeviceExt;
use zr_shaders::{Globals, Instance, Layer, ShadeVertex, Sprite, Vertex};

use crate::targets::bind;
use crate::{Content, DrawList, FrameStats, Gpu, UiFrame};

/// One model's draw call.
struct Batch {
    layer: Layer,
    vertices: Range<u32>,
    instances: Range<u32>,
}

pub(crate) struct Buffers {
    pub(crate) globals: wgpu::Buffer,
    pub(crate) binding: wgpu::BindGroup,
    vertices: wgpu::Buffer,
    instances: wgpu::Buffer,
    sprites: wgpu::Buffer,
    sprite_count: u32,
    shade: wgpu::Buffer,
    shade_corners: Vec<ShadeVertex>,
    batches: Vec<Batch>,
    uploaded_instances: Vec<Instance>,
}

impl Buffers {
    pub(crate) fn new(gpu: &Gpu, content: &Content, globals_layout: &wgpu::BindGroupLayout) -> Self {
        let mut vertices = Vec::<Vertex>::new();
        let mut batches = Vec::new();
        for model in &content.models {
            let first = vertices.len() as u32;
            vertices.extend(&model.vertices);
            batches.push(Batch { layer: model.layer, vertices: first..vertices.len() as u32, instances: 0..0 });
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
        let mut buffers = Self {
            binding: bind(gpu, globals_layout, [globals.as_entire_binding(), poses]),
            globals,
            vertices: buffer(gpu, size_of_val(&vertices[..]), BufferUsages::VERTEX),
            instances: buffer(gpu, 1024 * size_of::<Instance>(), BufferUsages::VERTEX),
            sprites: buffer(gpu, 1024 * size_of::<Sprite>(), BufferUsages::VERTEX),
            sprite_count: 0,
            shade: buffer(gpu, 4096 * size_of::<ShadeVertex>(), BufferUsages::VERTEX),
            shade_corners: Vec::new(),
            batches,
            uploaded_instances: Vec::new(),
        };
        write_growing(gpu, &mut buffers.vertices, &vertices);
        buffers
    }

    pub(crate) fn upload(&mut self, gpu: &Gpu, list: &DrawList) {
        self.uploaded_instances.clear();
        for (model, batch) in self.batches.iter_mut().enumerate() {
            let first = self.uploaded_instances.len() as u32;
            self.uploaded_instances.extend(list.instances(model));
            batch.instances = first..self.uploaded_instances.len() as u32;
        }
        self.sprite_count = list.sprites.len() as u32;
        write_growing(gpu, &mut self.instances, &self.uploaded_instances);
        write_growing(gpu, &mut self.sprites, &list.sprites);
    }

    pub(crate) fn upload_shade(&mut self, gpu: &Gpu, ui: &UiFrame) {
        let corners = ui.shade.indices.iter().map(|&index| ui.shade.vertices[index as usize]);
        self.shade_corners.clear();
        self.shade_corners.extend(corners.map(|corner| ShadeVertex {
            at_px: (corner.pos * ui.pixels_per_point).into(),
            color: corner.color.to_array(),
        }));
        write_growing(gpu, &mut self.shade, &self.shade_corners);
    }

    pub(crate) fn draw_shade(&self, pass: &mut wgpu::RenderPass) {
        pass.set_vertex_buffer(0, self.shade.slice(..));
        pass.draw(0..self.shade_corners.len() as u32, 0..1);
    }

    pub(crate) fn holds_scenery_of(&self, list: &DrawList) -> bool {
        let held =
            |batch: &Batch| &self.uploaded_instances[batch.instances.start as usize..batch.instances.end as usize];
        let mut batches = self.batches.iter().enumerate();
        batches.all(|(model, batch)| batch.layer == Layer::Actor || held(batch) == list.instances(model))
    }

    pub(crate) fn draw_layer(&self, pass: &mut wgpu::RenderPass, layer: Layer, stats: &mut FrameStats) {
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.set_vertex_buffer(1, self.instances.slice(..));
        for batch in self.batches.iter().filter(|batch| batch.layer == layer && !batch.instances.is_empty()) {
            pass.draw(batch.vertices.clone(), batch.instances.clone());
            stats.draw_calls += 1;
            stats.instances += batch.instances.len();
            stats.triangles += batch.vertices.len() / 3 * batch.instances.len();
        }
    }

    pub(crate) fn draw_sprites(&self, pass: &mut wgpu::RenderPass, stats: &mut FrameStats) {
        pass.set_vertex_buffer(0, self.sprites.slice(..));
        pass.draw(0..4, 0..self.sprite_count);
        stats.draw_calls += 1;
        stats.instances += self.sprite_count as usize;
        stats.triangles += 2 * self.sprite_count as usize;
    }
}

fn buffer(gpu: &Gpu, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage,
        mapped_at_creation: false,
    })
}

fn write_growing<T: bytemuck::Pod>(gpu: &Gpu, target: &mut wgpu::Buffer, items: &[T]) {
    if size_of_val(items) as u64 > target.size() {
        *target = buffer(gpu, 2 * size_of_val(items), target.usage());
    }
    gpu.queue.write_buffer(target, 0, bytemuck::cast_slice(items));
}
