//! An application with its context. It has no window, so a test can drive it with plain events and its own clock.

use anyhow::Result;
use serde_json::{Map, Value, json};
use zr_gaze::{Label, WindowPx};
use zr_latency::Measurements;
use zr_platform::{InputEvent, Pacer, Pacing};
use zr_profiling::FrameStamps;
use zr_render::{AdapterClass, Detail, DrawList, FrameStats, UiFrame};
use zr_shaders::Latch;

use crate::{Activity, Application, Config, Context, Notice};

pub struct Host<A> {
    pub app: A,
    pub context: Context,
    /// The second photodiode square, which flips on every frame.
    frame_square_is_white: bool,
}

impl<A: Application> Host<A> {
    pub fn new(app: A, context: Context) -> Self {
        Self { app, context, frame_square_is_white: false }
    }

    pub fn config(&self) -> Config {
        self.app.config(&self.context)
    }

    pub fn detail(&self, adapter: AdapterClass) -> Detail {
        self.context.within_budget(self.app.detail(adapter), &self.config())
    }

    pub fn input(&mut self, event: InputEvent) {
        if let InputEvent::Pointer(pointer) = event {
            self.context.gaze.pointer = pointer.map(|point| WindowPx { x: point.x, y: point.y });
        }
        self.app.input(event, &mut self.context);
    }

    pub fn notify(&mut self, notice: Notice) -> Result<()> {
        match &notice {
            Notice::Hint(message) | Notice::Warning(message) => eprintln!("{message}"),
            Notice::GazeProblem(problem) => eprintln!("{}", problem.cause),
            Notice::GazeChanged => eprintln!("{}", self.context.gaze.describe()),
            _ => {}
        }
        self.app.notify(notice, &mut self.context)
    }

    /// Takes in the tracker's samples, and steps the application to `now_s`.
    pub fn step(&mut self, now_s: f64, window_px: [u32; 2], list: &mut DrawList) -> Result<UiFrame> {
        self.poll_gaze(now_s)?;
        let config = self.config();
        self.context.geometry = self.context.monitors.geometry(window_px, config.viewing);
        if let Some(live) = self.context.gaze.connected_mut() {
            live.tracker.set_geometry(self.context.geometry);
            live.tracker.set_eye(config.eye);
        }
        let ui = self.app.step(&mut self.context, list)?;
        let is_timed = self.config().activity == Activity::Interactive;
        self.context.latency.advance(now_s, is_timed);
        Ok(ui)
    }

    /// Stands in for a step while the window is hidden. The tracker is still read, so that its ring stays empty.
    pub fn step_hidden(&mut self, now_s: f64) -> Result<()> {
        self.poll_gaze(now_s)?;
        self.context.latency.advance(now_s, false);
        self.notify(Notice::WindowHidden)
    }

    fn poll_gaze(&mut self, now_s: f64) -> Result<()> {
        self.context.now_s = now_s;
        if self.context.gaze.poll(now_s) {
            self.notify(Notice::GazeChanged)?;
        }
        let Some(live) = self.context.gaze.connected_mut() else { return Ok(()) };
        self.context.monitors.set_tracked(live.tracker.monitor());
        let notices = [live.take_warning().map(Notice::Warning), live.take_new_problem().map(Notice::GazeProblem)];
        notices.into_iter().flatten().try_for_each(|notice| self.notify(notice))
    }

    /// Reads the newest gaze, and asks the application what to show for it. The photodiode squares use the same gaze.
    pub fn latch(&mut self) -> Latch {
        zr_profiling::zone!("frame: late latch");
        let context = &mut self.context;
        let sample = context.gaze.newest_sample();
        let live = sample.map(|sample| (context.geometry.to_window(sample.point), sample.label));
        let gaze = live.or(context.gaze.latest);
        let seen = gaze.filter(|&(_, label)| label != Label::Blink).map(|(point, _)| point);
        let mut latch = self.app.latch(seen, context);

        if let Some(photodiode) = context.photodiode {
            self.frame_square_is_white = !self.frame_square_is_white;
            let gaze_square_is_white = photodiode.is_white(gaze, sample, &context.gaze, &context.geometry);
            latch.squares = 1.0;
            latch.square_levels = [gaze_square_is_white, self.frame_square_is_white].map(f32::from);
        }
        if let Some(sample) = sample {
            zr_profiling::plot!("sample age at the latch, ms", (context.clock.now_s() - sample.stamps.arrived_s) * 1e3);
        }
        context.latency.note_latch(sample.map_or(0, |sample| sample.stamps.number), latch.tag);
        latch
    }

    /// Enters a frame that has been presented in the latency ledger, and adapts the render scale to its cost.
    pub fn stamp(&mut self, stamps: FrameStamps, stats: FrameStats, pacer: &Pacer) -> Result<()> {
        let config = self.config();
        if config.activity != Activity::Interactive {
            self.context.latency.await_display(stamps.presented_s);
            return Ok(());
        }
        let render_scale = self.detail(self.context.adapter_class()).render_scale;
        zr_profiling::plot!("render scale", render_scale);
        let context = &mut self.context;
        if let Some(budget_s) = config.frame_budget_s {
            context.governor.record_frame(stamps.ahead_cost_s + stamps.drawn_s - stamps.started_s, budget_s);
        }
        let warning = context.latency.note_pacing(pacer, config.pacing);
        context.latency.add_frame(stamps, stats, render_scale, &context.gaze);
        match warning {
            Some(warning) => self.notify(Notice::Warning(warning.into())),
            None => Ok(()),
        }
    }

    pub fn after_frame(&mut self) -> Result<()> {
        let outcome = self.app.after_frame(&mut self.context);
        self.context.latency.end_frame();
        outcome
    }

    /// What the pacer needs to choose when the next frame starts.
    pub fn pacing(&mut self) -> Pacing {
        let config = self.config();
        let Context { gaze, graphics, monitors, .. } = &mut self.context;
        let waits_for_display = graphics.as_ref().is_some_and(|graphics| graphics.present_mode.waits_for_display());
        Pacing {
            mode: config.pacing,
            frames_per_s_max: config.frames_per_s_max.unwrap_or(monitors.refresh_hz_or_usual()),
            vsync_hz: monitors.refresh_hz.filter(|_| waits_for_display && config.activity != Activity::Idle),
            arrivals: gaze.arrivals().filter(|_| config.activity == Activity::Interactive),
        }
    }

    pub fn close(&mut self) -> Result<()> {
        let closed = self.app.close(&mut self.context);
        let counts = self.context.gaze.in_use().map(|live| live.tracker.counts()).unwrap_or_default();
        if counts.dropped() > 0 {
            eprintln!("{} gaze records were dropped: {}.", counts.dropped(), counts.describe_dropped());
        }
        closed
    }

    /// What was kept since [`LatencyMeter::keep_everything`](crate::LatencyMeter::keep_everything), and the
    /// conditions for its report, as they stand now.
    pub fn take_measurements(&mut self) -> (Measurements, Map<String, Value>) {
        let (measurements, mut conditions) = self.context.latency.take_measurements(self.context.monitors.refresh_hz);
        let Context { gaze, graphics, monitors, geometry, .. } = &self.context;
        let setup = [
            ("adapter", json!(graphics.as_ref().map(|graphics| &graphics.adapter))),
            ("present_mode", json!(graphics.as_ref().map(|graphics| graphics.present_mode))),
            ("display_hz", json!(monitors.refresh_hz)),
            ("window", json!(geometry.window_px.map(|side| side as u32))),
            ("dropped_samples", json!(gaze.dropped())),
        ];
        conditions.extend(setup.map(|(key, value)| (key.to_owned(), value)));
        conditions.extend(gaze.is_webcam().then(|| ("is_webcam".to_owned(), json!(true))));
        (measurements, conditions)
    }
}
