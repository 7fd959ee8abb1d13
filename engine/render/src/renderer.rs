//! Encodes and submits a frame's passes: shadows, scenery, actors and the overlay.

use wgpu::{CommandEncoder, LoadOp, Operations, RenderPass, StoreOp, TextureView};
use zr_shaders::{Globals, Instance, Latch, Layer, Sources, Sprite};

use crate::ahead::{Framing, SceneryAhead};
use crate::buffers::Buffers;
use crate::pipelines::{self, Modules, OverlayPipelines, Pipelines};
use crate::targets::{SceneTarget, Targets, texture};
use crate::timer::{GpuTimer, Pass};
use crate::ui::{self, UiPainter};
use crate::vertex_buffer::VertexBuffer;
use crate::{Content, Detail, DrawList, FrameStats, Gpu, RenderError, UiFrame};

const CLEAR_DEPTH: Operations<f32> = Operations { load: LoadOp::Clear(1.0), store: StoreOp::Store };
/// After a turn that was not predicted, more are likely. The scenery is drawn with a margin for this many frames.
const MARGIN_FRAMES: u32 = 120;

pub(crate) struct Renderer {
    format: wgpu::TextureFormat,
    detail: Detail,
    globals_layout: wgpu::BindGroupLayout,
    modules: Modules,
    pipelines: Pipelines,
    buffers: Buffers,
    targets: Option<Targets>,
    margin_frames_left: u32,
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
        let mut renderer = Self {
            format,
            detail,
            globals_layout,
            modules,
            pipelines,
            buffers,
            targets: None,
            margin_frames_left: 0,
            ui,
            timer: None,
        };
        renderer.warm_up(gpu, content);
        renderer.timer = GpuTimer::new(gpu);
        gpu.finish().map(|()| renderer)
    }

    /// Some drivers finish compiling a pipeline only when it first draws, so this draws with those that a first frame
    /// may not use.
    fn warm_up(&mut self, gpu: &Gpu, content: &Content) {
        let detail = self.detail;
        // Lavapipe compiles anew for a texture whose sides are not powers of two.
        let tiny_target = texture(gpu, [6, 6], self.format, 1, wgpu::TextureUsages::empty());
        let mut list = DrawList::default();
        list.sprites.push(Sprite::default());
        let actor = content.models.iter().position(|model| model.layer == Layer::Actor);
        for (render_scale, tag) in [(0.5, 0), (1.0, 1)] {
            self.set_detail(gpu, Detail { render_scale, ..detail });
            if let Some(model) = actor {
                list.add(model, Instance { tag, ..Instance::default() });
            }
            self.draw(gpu, &tiny_target, &list, ui::sample_frame(), Latch::default);
        }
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
        let may_turn = list.steered.is_some() && self.margin_frames_left > 0;
        let view_share = may_turn.then(|| targets.add_margin(gpu, &self.pipelines, window)).flatten();
        let framing = Framing::straight(list, view_share);
        let window = window.create_view(&Default::default());
        self.buffers.upload(gpu, list);
        self.shadow_pass(&mut encoder, &targets, &mut stats);
        self.scenery_pass(&mut encoder, &targets, &framing, &window, list, &mut stats);
        if let Some(timer) = &mut self.timer {
            timer.resolve(&mut encoder, Pass::first(self.detail), Pass::Scenery);
        }
        self.submit(gpu, encoder.finish(), &targets, &framing, list, Latch::default());
        self.finish(gpu, &mut stats)?;
        targets.ahead = Some(SceneryAhead::new(list, view_share, stats));
        self.targets = Some(targets);
        Ok(())
    }

    /// Scenery that was drawn ahead is kept if it serves `list`. Its lighting may be a frame old.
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
        let (framing, mut stats) = self.take_ahead(&mut targets, list);
        let scene = targets.scene(framing.has_margin);
        let window = window.create_view(&Default::default());
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label: Some("frame") });

        self.buffers.upload(gpu, list);
        self.buffers.stretch.set(gpu, framing.corners);
        self.ui.upload(gpu, &mut encoder, &ui, targets.window_px);
        if !stats.was_drawn_ahead {
            self.shadow_pass(&mut encoder, &targets, &mut stats);
            self.scenery_pass(&mut encoder, &targets, &framing, &window, list, &mut stats);
        }
        let mut pass = self.actor_pass(&mut encoder, scene, &window, &mut stats);
        // Each pass makes a software rasteriser wake its threads and wait for them, so the overlay shares one if it can.
        let shared = self.pipelines.overlay_with_actors.as_ref().filter(|_| scene.color.is_none() && !ui.needs_egui());
        if shared.is_none() {
            drop(pass);
            pass = self.overlay_pass(&mut encoder, scene, &window);
        }
        self.draw_overlay(pass, shared.unwrap_or(&self.pipelines.overlay), &ui, targets.window_px);
        if let Some(timer) = &mut self.timer {
            let first = if stats.was_drawn_ahead { Pass::Actors } else { Pass::first(self.detail) };
            timer.resolve(&mut encoder, first, if shared.is_some() { Pass::Actors } else { Pass::Overlay });
        }
        let commands = encoder.finish();

        // The uniforms are written last, so that they can hold gaze that arrived during all of the above.
        self.submit(gpu, commands, &targets, &framing, list, latch());
        self.ui.release(ui);
        self.targets = Some(targets);
        zr_profiling::plot!("draw calls", stats.draw_calls);
        zr_profiling::plot!("instances", stats.instances);
        stats
    }

    fn take_targets(&mut self, gpu: &Gpu, window: &wgpu::Texture) -> Targets {
        let kept = self.targets.take().filter(|targets| targets.window_px == [window.width(), window.height()]);
        kept.unwrap_or_else(|| Targets::new(gpu, &self.pipelines, window, self.detail.render_scale))
    }

    /// How to frame `list`, and what has been drawn of it already.
    fn take_ahead(&mut self, targets: &mut Targets, list: &DrawList) -> (Framing, FrameStats) {
        let whole = (Framing::straight(list, None), FrameStats::default());
        let Some(ahead) = targets.ahead.take() else { return whole };
        let has_turned = ahead.has_turned(list, targets.window_px);
        self.margin_frames_left = if has_turned { MARGIN_FRAMES } else { self.margin_frames_left.saturating_sub(1) };
        let Some(framing) = ahead.framing(list, targets.window_px, || self.buffers.holds_scenery_of(list)) else {
            return whole;
        };
        let stats = FrameStats { was_turned: framing.is_turned, ..ahead.stats };
        (framing, stats)
    }

    fn submit(
        &self,
        gpu: &Gpu,
        commands: wgpu::CommandBuffer,
        targets: &Targets,
        framing: &Framing,
        list: &DrawList,
        latch: Latch,
    ) {
        zr_profiling::zone!("render: submit");
        let globals = Globals {
            view_projection: framing.view_projection.to_cols_array(),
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
            self.buffers.draw_layer(&mut pass, layer, |_| pipeline, stats);
        }
    }

    fn scenery_pass(
        &self,
        encoder: &mut CommandEncoder,
        targets: &Targets,
        framing: &Framing,
        window: &TextureView,
        list: &DrawList,
        stats: &mut FrameStats,
    ) {
        let scene = targets.scene(framing.has_margin);
        let [r, g, b, _] = list.atmosphere.fog.map(f64::from);
        let operations = Operations { load: LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }), store: StoreOp::Store };
        let color = attachment(scene.multisampled.as_ref().unwrap_or(scene.output(window)), None, operations);
        let mut pass = self.begin(encoder, Pass::Scenery, Some(color), Some((&scene.depth, CLEAR_DEPTH)));
        if let Some(map) = &targets.shadow_map {
            pass.set_bind_group(1, &map.binding, &[]);
        }
        // Front to back, with the sky last, so that few pixels are painted twice.
        let Pipelines { scenery, sky, .. } = &self.pipelines;
        for (layer, pipeline) in [(Layer::Scenery, scenery), (Layer::Ground, scenery), (Layer::Sky, sky)] {
            self.buffers.draw_layer(&mut pass, layer, |_| pipeline, stats);
        }
        self.draw_sprites(&mut pass, &self.buffers.scenery_sprites, stats);
    }

    fn actor_pass(
        &self,
        encoder: &mut CommandEncoder,
        scene: &SceneTarget,
        window: &TextureView,
        stats: &mut FrameStats,
    ) -> RenderPass<'static> {
        let output = scene.output(window);
        let load = LoadOp::Load;
        let color = match &scene.multisampled {
            Some(view) => attachment(view, Some(output), Operations { load, store: StoreOp::Discard }),
            None => attachment(output, None, Operations { load, store: StoreOp::Store }),
        };
        let depth = Operations { load: LoadOp::Load, store: StoreOp::Discard };
        let mut pass = self.begin(encoder, Pass::Actors, Some(color), Some((&scene.depth, depth)));
        let Pipelines { actor, rigid_actor, .. } = &self.pipelines;
        self.buffers.draw_layer(&mut pass, Layer::Actor, |is_rigid| if is_rigid { rigid_actor } else { actor }, stats);
        self.draw_sprites(&mut pass, &self.buffers.sprites, stats);
        pass
    }

    fn draw_sprites(&self, pass: &mut RenderPass, sprites: &VertexBuffer<Sprite>, stats: &mut FrameStats) {
        if sprites.count() == 0 {
            return;
        }
        pass.set_pipeline(&self.pipelines.sprite);
        pass.set_vertex_buffer(0, sprites.slice());
        pass.draw(0..4, 0..sprites.count());
        stats.draw_calls += 1;
        stats.instances += sprites.items().len();
        stats.triangles += 2 * sprites.items().len();
    }

    /// It starts by bringing the scene into the window, unless it is there.
    fn overlay_pass(
        &self,
        encoder: &mut CommandEncoder,
        scene: &SceneTarget,
        window: &TextureView,
    ) -> RenderPass<'static> {
        // To load an image that nothing has drawn into, wgpu would first clear it in a pass of its own.
        let load = if scene.color.is_some() { LoadOp::Clear(wgpu::Color::BLACK) } else { LoadOp::Load };
        let color = attachment(window, None, Operations { load, store: StoreOp::Store });
        let mut pass = self.begin(encoder, Pass::Overlay, Some(color), None);
        if let Some(color) = &scene.color {
            pass.set_pipeline(&self.pipelines.stretch);
            pass.set_bind_group(1, &color.binding, &[]);
            pass.set_vertex_buffer(0, self.buffers.stretch.slice());
            pass.draw(0..4, 0..1);
        }
        pass
    }

    fn draw_overlay(
        &self,
        mut pass: RenderPass<'static>,
        pipelines: &OverlayPipelines,
        ui: &UiFrame,
        size_px: [u32; 2],
    ) {
        self.ui.paint(&mut pass, pipelines, ui, size_px);
        // Last of all, so that nothing dims what a photodiode reads.
        pass.set_pipeline(&pipelines.latch);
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
