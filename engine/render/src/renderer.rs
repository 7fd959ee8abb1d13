//! One frame's passes, top to bottom.

use wgpu::{CommandEncoder, LoadOp, Operations, RenderPass, StoreOp, TextureView};
use zr_shaders::{Globals, Latch, Layer};

use crate::buffers::Buffers;
use crate::pipelines::{self, Pipelines};
use crate::targets::Targets;
use crate::ui::UiPainter;
use crate::{Content, Detail, DrawList, Gpu, UiFrame};

/// Of the scene and its shadows, without text and overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FrameStats {
    pub draw_calls: usize,
    pub triangles: usize,
}

pub(crate) struct Renderer {
    format: wgpu::TextureFormat,
    detail: Detail,
    globals_layout: wgpu::BindGroupLayout,
    pipelines: Pipelines,
    buffers: Buffers,
    targets: Option<Targets>,
    ui: UiPainter,
}

impl Renderer {
    pub(crate) fn new(gpu: &Gpu, format: wgpu::TextureFormat, content: &Content, detail: Detail) -> Self {
        let globals_layout = pipelines::globals_layout(gpu);
        let pipelines = Pipelines::new(gpu, format, &globals_layout, detail);
        let buffers = Buffers::new(gpu, content, &globals_layout);
        Self { format, detail, globals_layout, pipelines, buffers, targets: None, ui: UiPainter::new(gpu, format) }
    }

    pub(crate) fn set_detail(&mut self, gpu: &Gpu, detail: Detail) {
        if (detail.antialiasing, detail.shadows) != (self.detail.antialiasing, self.detail.shadows) {
            self.pipelines = Pipelines::new(gpu, self.format, &self.globals_layout, detail);
        }
        if detail != std::mem::replace(&mut self.detail, detail) {
            self.targets = None;
        }
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        window: &wgpu::Texture,
        list: &DrawList,
        ui: UiFrame,
        latch: impl FnOnce() -> Latch,
    ) -> FrameStats {
        zr_profiling::zone!("render: encode and submit");
        let window_px = [window.width(), window.height()];
        let kept = self.targets.take().filter(|targets| targets.window_px == window_px);
        let targets = kept
            .unwrap_or_else(|| Targets::new(gpu, &self.pipelines, self.format, window_px, self.detail.render_scale));
        let (window, mut stats) = (window.create_view(&Default::default()), FrameStats::default());
        let mut encoder = gpu.device.create_command_encoder(&Default::default());

        self.buffers.upload(gpu, list);
        self.ui.upload(gpu, &mut encoder, &ui, window_px);
        self.shadow_pass(&mut encoder, &targets, &mut stats);
        self.scene_pass(&mut encoder, &targets, &window, list, &mut stats);
        self.overlay_pass(&mut encoder, &targets, &window, &ui);
        let commands = encoder.finish();

        // The uniforms are written last, so that they can hold gaze that arrived during all of the above.
        let globals = Globals {
            view_projection: list.view_projection.to_cols_array(),
            shadow_projection: list.shadow_projection.to_cols_array(),
            eye: list.eye.extend(1.0).into(),
            window_px: [window_px[0] as f32, window_px[1] as f32, 0.0, 0.0],
            atmosphere: list.atmosphere,
            latch: latch(),
        };
        gpu.queue.write_buffer(&self.buffers.globals, 0, bytemuck::bytes_of(&globals));
        gpu.queue.submit([commands]);
        self.ui.release(ui);
        self.targets = Some(targets);
        stats
    }

    fn shadow_pass(&self, encoder: &mut CommandEncoder, targets: &Targets, stats: &mut FrameStats) {
        let (Some(casters), Some(map)) = (&self.pipelines.casters, &targets.shadow_map) else { return };
        let mut pass = self.begin(encoder, None, Some((&map.view, StoreOp::Store)));
        for (layer, pipeline) in [(Layer::Actor, &casters.actor), (Layer::Scenery, &casters.scenery)] {
            pass.set_pipeline(pipeline);
            self.buffers.draw_layer(&mut pass, layer, stats);
        }
    }

    fn scene_pass(
        &self,
        encoder: &mut CommandEncoder,
        targets: &Targets,
        window: &TextureView,
        list: &DrawList,
        stats: &mut FrameStats,
    ) {
        let output = targets.scaled.as_ref().map_or(window, |scaled| &scaled.view);
        let [r, g, b, _] = list.atmosphere.fog.map(f64::from);
        let load = LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let color = match &targets.multisampled {
            Some(view) => attachment(view, Some(output), Operations { load, store: StoreOp::Discard }),
            None => attachment(output, None, Operations { load, store: StoreOp::Store }),
        };
        let mut pass = self.begin(encoder, Some(color), Some((&targets.depth, StoreOp::Discard)));
        if let Some(map) = &targets.shadow_map {
            pass.set_bind_group(1, &map.binding, &[]);
        }
        // Front to back, with the sky last, so that few pixels are painted twice.
        let Pipelines { actor, scenery, sky, sprite, .. } = &self.pipelines;
        for (layer, pipeline) in
            [(Layer::Actor, actor), (Layer::Scenery, scenery), (Layer::Ground, scenery), (Layer::Sky, sky)]
        {
            pass.set_pipeline(pipeline);
            self.buffers.draw_layer(&mut pass, layer, stats);
        }
        pass.set_pipeline(sprite);
        self.buffers.draw_sprites(&mut pass, stats);
    }

    fn overlay_pass(&self, encoder: &mut CommandEncoder, targets: &Targets, window: &TextureView, ui: &UiFrame) {
        let color = attachment(window, None, Operations { load: LoadOp::Load, store: StoreOp::Store });
        let mut pass = self.begin(encoder, Some(color), None);
        if let Some(scaled) = &targets.scaled {
            pass.set_pipeline(&self.pipelines.stretch);
            pass.set_bind_group(1, &scaled.binding, &[]);
            pass.draw(0..4, 0..1);
        }
        self.ui.paint(&mut pass, ui, targets.window_px);
        // Last of all, so that nothing dims what a photodiode reads.
        pass.set_pipeline(&self.pipelines.latch);
        pass.set_bind_group(0, &self.buffers.binding, &[]);
        pass.draw(0..4, 0..3);
    }

    fn begin(
        &self,
        encoder: &mut CommandEncoder,
        color: Option<wgpu::RenderPassColorAttachment>,
        depth: Option<(&TextureView, StoreOp)>,
    ) -> RenderPass<'static> {
        let colors = [color];
        let descriptor = wgpu::RenderPassDescriptor {
            color_attachments: &colors[..colors.iter().flatten().count()],
            depth_stencil_attachment: depth.map(|(view, store)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(Operations { load: LoadOp::Clear(1.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        };
        let mut pass = encoder.begin_render_pass(&descriptor).forget_lifetime();
        pass.set_bind_group(0, &self.buffers.binding, &[]);
        pass
    }
}

fn attachment<'a>(
    view: &'a TextureView,
    resolve_target: Option<&'a TextureView>,
    ops: Operations<wgpu::Color>,
) -> wgpu::RenderPassColorAttachment<'a> {
    wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target, ops }
}
