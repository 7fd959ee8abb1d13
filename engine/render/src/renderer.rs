//! One frame's passes, top to bottom.

use wgpu::{CommandEncoder, LoadOp, Operations, RenderPass, StoreOp, TextureView};
use zr_shaders::{Globals, Latch, Layer, Sources};

use crate::buffers::Buffers;
use crate::pipelines::{self, Modules, Pipelines};
use crate::targets::{Targets, texture};
use crate::timer::{Pass, Timer};
use crate::ui::UiPainter;
use crate::{Content, Detail, DrawList, Gpu, RenderError, UiFrame};

/// The counts are of the scene and its shadows, without text and overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    pub draw_calls: usize,
    pub instances: usize,
    pub triangles: usize,
    /// By the GPU's own clock, if its passes are timed.
    pub gpu_s: Option<f64>,
}

pub(crate) struct Renderer {
    format: wgpu::TextureFormat,
    detail: Detail,
    globals_layout: wgpu::BindGroupLayout,
    modules: Modules,
    pipelines: Pipelines,
    buffers: Buffers,
    targets: Option<Targets>,
    ui: UiPainter,
    timer: Option<Timer>,
}

impl Renderer {
    pub(crate) fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        content: &Content,
        detail: Detail,
    ) -> Result<Self, RenderError> {
        let (globals_layout, modules) = (pipelines::globals_layout(gpu), Modules::compile(gpu, &Sources::built_in())?);
        let pipelines = Pipelines::new(gpu, &modules, format, &globals_layout, detail);
        let (buffers, ui) = (Buffers::new(gpu, content, &globals_layout), UiPainter::new(gpu, format));
        let mut renderer =
            Self { format, detail, globals_layout, modules, pipelines, buffers, targets: None, ui, timer: None };
        renderer.warm_up(gpu);
        renderer.timer = Timer::new(gpu);
        gpu.finish().map(|()| renderer)
    }

    /// Some drivers finish compiling a pipeline only when it first draws. A run's first frame uses all but
    /// the one that stretches a scaled scene.
    fn warm_up(&mut self, gpu: &Gpu) {
        let detail = self.detail;
        self.detail.render_scale = 0.5;
        let speck = texture(gpu, [4, 4], self.format, 1, wgpu::TextureUsages::empty());
        let ui = UiFrame { pixels_per_point: 1.0, ..UiFrame::default() };
        self.draw(gpu, &speck, &DrawList::default(), ui, Latch::default);
        self.set_detail(gpu, detail);
    }

    /// Returns whether it changed. Only another quality compiles pipelines; another scale does not.
    pub(crate) fn set_detail(&mut self, gpu: &Gpu, detail: Detail) -> bool {
        if (detail.antialiasing, detail.shadows) != (self.detail.antialiasing, self.detail.shadows) {
            self.pipelines = Pipelines::new(gpu, &self.modules, self.format, &self.globals_layout, detail);
        }
        let changed = detail != std::mem::replace(&mut self.detail, detail);
        self.targets.take_if(|_| changed);
        changed
    }

    /// On a fault the old shaders stay.
    pub(crate) fn set_shaders(&mut self, gpu: &Gpu, sources: &Sources) -> Result<(), RenderError> {
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let built = Modules::compile(gpu, sources)
            .map(|modules| (Pipelines::new(gpu, &modules, self.format, &self.globals_layout, self.detail), modules));
        let (fault, built) = (pollster::block_on(scope.pop()), built?);
        if let Some(fault) = fault {
            return Err(RenderError::Shader(fault.to_string().split_whitespace().collect::<Vec<_>>().join(" ")));
        }
        ((self.pipelines, self.modules), self.targets) = (built, None);
        Ok(())
    }

    /// Waits for the frame that [`draw`](Self::draw) submitted, and completes its figures.
    pub(crate) fn finish(&mut self, gpu: &Gpu, stats: &mut FrameStats) -> Result<(), RenderError> {
        gpu.finish()?;
        stats.gpu_s = self.timer.as_mut().map(|timer| timer.read_s(gpu)).transpose()?;
        zr_profiling::plot!("draw calls", stats.draw_calls);
        zr_profiling::plot!("instances", stats.instances);
        Ok(())
    }

    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        window: &wgpu::Texture,
        list: &DrawList,
        ui: UiFrame,
        latch: impl FnOnce() -> Latch,
    ) -> FrameStats {
        zr_profiling::zone!("render: encode");
        let window_px = [window.width(), window.height()];
        let kept = self.targets.take().filter(|targets| targets.window_px == window_px);
        let targets = kept
            .unwrap_or_else(|| Targets::new(gpu, &self.pipelines, self.format, window_px, self.detail.render_scale));
        let (window, mut stats) = (window.create_view(&Default::default()), FrameStats::default());
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });

        self.buffers.upload(gpu, list);
        self.ui.upload(gpu, &mut encoder, &ui, window_px);
        self.shadow_pass(&mut encoder, &targets, &mut stats);
        self.scene_pass(&mut encoder, &targets, &window, list, &mut stats);
        self.overlay_pass(&mut encoder, &targets, &window, &ui);
        if let Some(timer) = &mut self.timer {
            timer.resolve(&mut encoder, if self.detail.shadows { Pass::Shadows } else { Pass::Scene });
        }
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
        zr_profiling::zone!("render: submit");
        gpu.queue.write_buffer(&self.buffers.globals, 0, bytemuck::bytes_of(&globals));
        gpu.queue.submit([commands]);
        self.ui.release(ui);
        self.targets = Some(targets);
        stats
    }

    fn shadow_pass(&self, encoder: &mut CommandEncoder, targets: &Targets, stats: &mut FrameStats) {
        let (Some(casters), Some(map)) = (&self.pipelines.casters, &targets.shadow_map) else { return };
        let mut pass = self.begin(encoder, Pass::Shadows, None, Some((&map.view, StoreOp::Store)));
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
        let mut pass = self.begin(encoder, Pass::Scene, Some(color), Some((&targets.depth, StoreOp::Discard)));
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
        let mut pass = self.begin(encoder, Pass::Overlay, Some(color), None);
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
        pass: Pass,
        color: Option<wgpu::RenderPassColorAttachment>,
        depth: Option<(&TextureView, StoreOp)>,
    ) -> RenderPass<'static> {
        let colors = [color];
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(pass.label()),
            timestamp_writes: self.timer.as_ref().map(|timer| timer.writes(pass)),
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
