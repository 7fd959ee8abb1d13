//! Times each pass with the GPU's own clock.

use wgpu::BufferUsages;
use zr_profiling::{GpuZones, GraphicsApi};

use crate::{BackEnd, Detail, Gpu, RenderError};

const QUERIES: u32 = 2 * Pass::ALL.len() as u32;

#[derive(Clone, Copy)]
pub(crate) enum Pass {
    Shadows,
    Scenery,
    Actors,
    Overlay,
}

impl Pass {
    const ALL: [Self; 4] = [Self::Shadows, Self::Scenery, Self::Actors, Self::Overlay];

    pub(crate) fn first(detail: Detail) -> Self {
        if detail.shadows { Self::Shadows } else { Self::Scenery }
    }

    pub(crate) fn label(self) -> &'static str {
        ["shadows", "scenery", "actors", "overlay"][self as usize]
    }
}

pub(crate) struct GpuTimer {
    queries: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
    /// The passes of the submission in flight.
    passes: &'static [Pass],
    zones: GpuZones,
}

impl GpuTimer {
    pub(crate) fn new(gpu: &Gpu) -> Option<Self> {
        let label = Some("timestamps");
        let size = u64::from(QUERIES * wgpu::QUERY_SIZE);
        let buffer =
            |usage| gpu.device.create_buffer(&wgpu::BufferDescriptor { label, size, usage, mapped_at_creation: false });
        let descriptor = wgpu::QuerySetDescriptor { label, ty: wgpu::QueryType::Timestamp, count: QUERIES };
        gpu.device.features().contains(wgpu::Features::TIMESTAMP_QUERY).then(|| Self {
            queries: gpu.device.create_query_set(&descriptor),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::MAP_READ | BufferUsages::COPY_DST),
            passes: &[],
            zones: GpuZones::new(match gpu.back_end() {
                BackEnd::Metal => GraphicsApi::Metal,
                BackEnd::Dx12 => GraphicsApi::Direct3D12,
                BackEnd::Vulkan => GraphicsApi::Vulkan,
                BackEnd::Gl => GraphicsApi::OpenGl,
            }),
        })
    }

    pub(crate) fn writes(&self, pass: Pass) -> wgpu::RenderPassTimestampWrites<'_> {
        wgpu::RenderPassTimestampWrites {
            query_set: &self.queries,
            beginning_of_pass_write_index: Some(2 * pass as u32),
            end_of_pass_write_index: Some(2 * pass as u32 + 1),
        }
    }

    /// Call it after the last pass.
    pub(crate) fn resolve(&mut self, encoder: &mut wgpu::CommandEncoder, first: Pass, last: Pass) {
        self.passes = &Pass::ALL[first as usize..=last as usize];
        encoder.resolve_query_set(&self.queries, 2 * first as u32..2 * (last as u32 + 1), &self.resolved, 0);
        encoder.copy_buffer_to_buffer(&self.resolved, 0, &self.readable, 0, None);
        encoder.map_buffer_on_submit(&self.readable, wgpu::MapMode::Read, .., |_| {});
    }

    /// From the first pass's start to the last one's end. Call it once for each submission, when that is drawn.
    pub(crate) fn read_s(&mut self, gpu: &Gpu) -> Result<f64, RenderError> {
        let ns_per_tick = f64::from(gpu.queue.get_timestamp_period());
        let bytes = self.readable.get_mapped_range(..).map_err(RenderError::device)?;
        let ns = |query: usize| (u64::from_ne_bytes(bytes.as_chunks().0[query]) as f64 * ns_per_tick) as i64;
        let passes = self.passes.iter().enumerate();
        let spans: Vec<_> = passes.map(|(index, pass)| (pass.label(), [ns(2 * index), ns(2 * index + 1)])).collect();
        let elapsed_ns = ns(2 * spans.len() - 1).saturating_sub(ns(0));
        drop(bytes);
        self.readable.unmap();
        self.zones.report(&spans);
        Ok(elapsed_ns as f64 / 1e9)
    }
}
