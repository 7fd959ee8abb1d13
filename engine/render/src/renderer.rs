//! Encodes and submits a frame's passes: shadows, scenery, actors and the overlay.

use wgpu::{CommandEncoder, LoadOp, Operations, RenderPass, StoreOp, TextureView};
use zr_shaders::{Globals, Latch, Layer, Sources};

use crate::buffers::Buffers;
use crate::pipelines::{self, Modules, Pipelines};
use crate::targets::{Targets, texture};
use crate::timer::{GpuTimer, Pass};
use crate::ui::UiPainter;
use crate::{Content, Detail, DrawList, FrameStats, Gpu, RenderError, UiFrame};

const CLEAR_DEPTH: Operations<f32> = Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store };

pub(crate) struct Renderer {
    format: wgpu::TextureFormat,
    detail: Detail,
    globals_layout: wgpu::BindGroupLayout,
    modules: Modules,
    pipelines: Pipelines,
    buffers: Buffers,
    targets: Option<Targets>,
    ui: UiPainter,
    timer: Option<GpuTimer>,
}

impl Renderer {
    pub(crate) fn new(
        gpu: &Gpu,
        format: wgpu::TextureFormat,
        content: &Content,
        detail: Detail,
    ) -> Result<Self, RenderError> {
        let globals_layout = pipelines::globals_layout(gpu);
        let modules = Modules::compile(gpu, &Sources::built_in())?;
        let pipelines = Pipelines::new(gpu, &modules, format, &globals_layout, detail);
        let buffers = Buffers::new(gpu, content, &globals_layout);
        let ui = UiPainter::new(gpu, format);
        let mut renderer =
            Self { format, detail, globals_layout, modules, pipelines, buffers, targets: None, ui, timer: None };
        renderer.warm_up(gpu);
        renderer.timer = GpuTimer::new(gpu);
        gpu.finish().map(|()| renderer)
    }

    /// Some drivers finish compiling a pipeline only when it first draws. Any first frame uses all but
    /// the `stretch` and `shade` pipelines, so this draws with those too.
    fn warm_up(&mut self, gpu: &Gpu) {
        let detail = self.detail;
        self.detail.render_scale = 0.5;
        let tiny_target = texture(gpu, [4, 4], self.format, 1, wgpu::TextureUsages::empty());
        let mut ui = UiFrame { pixels_per_point: 1.0, ..UiFrame::default() };
        ui.shade.add_colored_rect(egui::Rect::ZERO.expand(4.0), egui::Color32::BLACK);
        self.draw(gpu, &tiny_target, &DrawList::default(), ui, Latch::default);
        self.set_detail(gpu, detail);
    }

    /// Returns whether it changed. A change of render scale alone compiles no pipelines.
    pub(crate) fn set_detail(&mut self, gpu: &Gpu, detail: Detail) -> bool {
        if detail.antialiasing != self.detail.antialiasing || detail.shadows != self.detail.shadows {
            self.pipelines = Pipelines::new(gpu, &self.modules, self.format, &self.globals_layout, detail);
        }
        let changed = detail != std::mem::replace(&mut self.detail, detail);
        if changed {
            self.targets = None;
        }
        changed
    }

    /// If the new shaders do not compile, the old ones stay in use.
    pub(crate) fn set_shaders(&mut self, gpu: &Gpu, sources: &Sources) -> Result<(), RenderError> {
        let scope = gpu.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let built = Modules::compile(gpu, sources)
            .map(|modules| (Pipelines::new(gpu, &modules, self.format, &self.globals_layout, self.detail), modules));
        let error = pollster::block_on(scope.pop());
        let (pipelines, modules) = built?;
        if let Some(error) = error {
            return Err(RenderError::Shader(error.to_string().split_whitespace().collect::<Vec<_>>().join(" ")));
        }
        self.pipelines = pipelines;
        self.modules = modules;
        self.targets = None;
        Ok(())
    }

    /// Waits for what was last submitted, and adds its GPU time to `stats`.
    pub(crate) fn finish(&mut self, gpu: &Gpu, stats: &mut FrameStats) -> Result<(), RenderError> {
        gpu.finish()?;
        if let Some(timer) = &mut self.timer {
            *stats.gpu_s.get_or_insert_default() += timer.read_s(gpu)?;
        }
        Ok(())
    }

    /// Draws the scenery of a coming frame, and waits for it. `window` must be that frame's.
    pub(crate) fn draw_ahead(&mut self, gpu: &Gpu, window: &wgpu::Texture, list: &DrawList) -> Result<(), RenderError> {
        zr_profiling::zone!("render: scenery ahead");
        let mut targets = self.take_targets(gpu, window);
        let mut stats = FrameStats::default();
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("ahead") });
        self.buffers.upload(gpu, list);
        self.shadow_pass(&mut encoder, &targets, &mut stats);
        self.scenery_pass(&mut encoder, &targets, &window.create_view(&Default::default()), list, &mut stats);
        if let Some(timer) = &mut self.timer {
            timer.resolve(&mut encoder, Pass::first(self.detail), Pass::Scenery);
        }
        self.submit(gpu, encoder.finish(), &targets, list, Latch::default());
        self.finish(gpu, &mut stats)?;
        targets.drawn_ahead = Some((list.view_projection, FrameStats { was_drawn_ahead: true, ..stats }));
        self.targets = Some(targets);
        Ok(())
    }

    /// Scenery that was drawn ahead is kept if `list` has the same view and scenery. Its lighting may be a frame old.
    pub(crate) fn draw(
        &mut self,
        gpu: &Gpu,
        window: &wgpu::Texture,
        list: &DrawList,
        ui: UiFrame,
        latch: impl FnOnce() -> Latch,
    ) -> FrameStats {
        zr_profiling::zone!("render: encode");
        let mut targets = self.take_targets(gpu, window);
        let ahead = targets.drawn_ahead.take();
        let ahead = ahead.filter(|(view, _)| *view == list.view_projection && self.buffers.holds_scenery_of(list));
        let mut stats = ahead.map_or(FrameStats::default(), |(_, stats)| stats);
        let window = window.create_view(&Default::default());
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });

        self.buffers.upload(gpu, list);
        self.buffers.upload_shade(gpu, &ui);
        self.ui.upload(gpu, &mut encoder, &ui, targets.window_px);
        if ahead.is_none() {
            self.shadow_pass(&mut encoder, &targets, &mut stats);
            self.scenery_pass(&mut encoder, &targets, &window, list, &mut stats);
        }
        self.actor_pass(&mut encoder, &targets, &window, &mut stats);
        self.overlay_pass(&mut encoder, &targets, &window, &ui);
        if let Some(timer) = &mut self.timer {
            let first = if ahead.is_some() { Pass::Actors } else { Pass::first(self.detail) };
            timer.resolve(&mut encoder, first, Pass::Overlay);
        }
        let commands = encoder.finish();

        // The uniforms are written last, so that they can hold gaze that arrived during all of the above.
        self.submit(gpu, commands, &targets, list, latch());
        self.ui.release(ui);
        self.targets = Some(targets);
        zr_profiling::plot!("draw calls", stats.draw_calls);
        zr_profiling::plot!("instances", stats.instances);
        stats
    }

    fn take_targets(&mut self, gpu: &Gpu, window: &wgpu::Texture) -> Targets {
        let window_px = [window.width(), window.height()];
        let kept = self.targets.take().filter(|targets| targets.window_px == window_px);
        kept.unwrap_or_else(|| Targets::new(gpu, &self.pipelines, self.format, window_px, self.detail.render_scale))
    }

    fn submit(&self, gpu: &Gpu, commands: wgpu::CommandBuffer, targets: &Targets, list: &DrawList, latch: Latch) {
        zr_profiling::zone!("render: submit");
        let globals = Globals {
            view_projection: list.view_projection.to_cols_array(),
            shadow_projection: list.shadow_projection.to_cols_array(),
            eye: list.eye.extend(1.0).into(),
            window_px: [targets.window_px[0] as f32, targets.window_px[1] as f32, 0.0, 0.0],
            atmosphere: list.atmosphere,
            latch,
        };
        gpu.queue.write_buffer(&self.buffers.globals, 0, bytemuck::bytes_of(&globals));
        gpu.queue.submit([commands]);
    }

    fn shadow_pass(&self, encoder: &mut CommandEncoder, targets: &Targets, stats: &mut FrameStats) {
        let Some(casters) = &self.pipelines.casters else { return };
        let Some(map) = &targets.shadow_map else { return };
        let mut pass = self.begin(encoder, Pass::Shadows, None, Some((&map.view, CLEAR_DEPTH)));
        for (layer, pipeline) in [(Layer::Actor, &casters.actor), (Layer::Scenery, &casters.scenery)] {
            pass.set_pipeline(pipeline);
            self.buffers.draw_layer(&mut pass, layer, stats);
        }
    }

    fn scenery_pass(
        &self,
        encoder: &mut CommandEncoder,
        targets: &Targets,
        window: &TextureView,
        list: &DrawList,
        stats: &mut FrameStats,
    ) {
        let [r, g, b, _] = list.atmosphere.fog.map(f64::from);
        let operations = Operations { load: LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), store: StoreOp::Store };
        let color = attachment(targets.multisampled.as_ref().unwrap_or(targets.scene(window)), None, operations);
        let mut pass = self.begin(encoder, Pass::Scenery, Some(color), Some((&targets.depth, CLEAR_DEPTH)));
        if let Some(map) = &targets.shadow_map {
            pass.set_bind_group(1, &map.binding, &[]);
        }
        // Front to back, with the sky last, so that few pixels are painted twice.
        let Pipelines { scenery, sky, .. } = &self.pipelines;
        for (layer, pipeline) in [(Layer::Scenery, scenery), (Layer::Ground, scenery), (Layer::Sky, sky)] {
            pass.set_pipeline(pipeline);
            self.buffers.draw_layer(&mut pass, layer, stats);
        }
    }

    fn actor_pass(
        &self,
        encoder: &mut CommandEncoder,
        targets: &Targets,
        window: &TextureView,
        stats: &mut FrameStats,
    ) {
        let output = targets.scene(window);
        let load = LoadOp::Load;
        let color = match &targets.multisampled {
            Some(view) => attachment(view, Some(output), Operations { load, store: StoreOp::Discard }),
            None => attachment(output, None, Operations { load, store: StoreOp::Store }),
        };
        let depth = Operations { load: LoadOp::Load, store: StoreOp::Discard };
        let mut pass = self.begin(encoder, Pass::Actors, Some(color), Some((&targets.depth, depth)));
        pass.set_pipeline(&self.pipelines.actor);
        self.buffers.draw_layer(&mut pass, Layer::Actor, stats);
        pass.set_pipeline(&self.pipelines.sprite);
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
        pass.set_pipeline(&self.pipelines.shade);
        self.buffers.draw_shade(&mut pass);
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
        depth: Option<(&TextureView, Operations<f32>)>,
    ) -> RenderPass<'static> {
        let colors = [color];
        let descriptor = wgpu::RenderPassDescriptor {
            label: Some(pass.label()),
            timestamp_writes: self.timer.as_ref().map(|timer| timer.writes(pass)),
            color_attachments: &colors[..colors.iter().flatten().count()],
            depth_stencil_attachment: depth.map(|(view, operations)| wgpu::RenderPassDepthStencilAttachment {
                view,
                depth_ops: Some(operations),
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
