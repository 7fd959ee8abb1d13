//! A vertex buffer that grows as needed, and is written only when its contents change.

use bytemuck::{Pod, cast_slice};
use wgpu::BufferUsages;

use crate::Gpu;

/// Enough for most frames, so that a buffer seldom grows during play.
const FIRST_CAPACITY: usize = 1024;

pub(crate) struct VertexBuffer<T> {
    buffer: wgpu::Buffer,
    items: Vec<T>,
    /// The items before these, kept for their memory.
    spare: Vec<T>,
}

impl<T: Pod> VertexBuffer<T> {
    pub(crate) fn new(gpu: &Gpu) -> Self {
        let buffer = buffer(gpu, FIRST_CAPACITY * size_of::<T>(), BufferUsages::VERTEX);
        Self { buffer, items: Vec::new(), spare: Vec::new() }
    }

    pub(crate) fn set(&mut self, gpu: &Gpu, items: impl IntoIterator<Item = T>) {
        std::mem::swap(&mut self.items, &mut self.spare);
        self.items.clear();
        self.items.extend(items);
        let bytes: &[u8] = cast_slice(&self.items);
        if bytes.is_empty() || bytes == cast_slice::<T, u8>(&self.spare) {
            return;
        }
        if bytes.len() as u64 > self.buffer.size() {
            self.buffer = buffer(gpu, 2 * bytes.len(), BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.buffer, 0, bytes);
    }

    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn count(&self) -> u32 {
        self.items.len() as u32
    }

    pub(crate) fn slice(&self) -> wgpu::BufferSlice<'_> {
        self.buffer.slice(..)
    }
}

/// An empty buffer that the queue can write to.
pub(crate) fn buffer(gpu: &Gpu, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage,
        mapped_at_creation: false,
    })
}
