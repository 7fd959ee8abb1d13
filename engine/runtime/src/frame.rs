//! One frame, from top to bottom.

use std::thread;
use std::time::Duration;

use anyhow::Result;
use zr_platform::{Pacer, Pads};
use zr_profiling::FrameStamps;
use zr_render::DrawList;

use crate::surface::{DrawnAhead, Surface};
use crate::window::AppWindow;
use crate::{Activity, Application, Host};

/// How long to sleep while there is nothing to draw into.
const HIDDEN_SLEEP: Duration = Duration::from_millis(50);
/// Scenery that took longer than this met a stall, which tells nothing about the next frame.
const AHEAD_COST_MAX_S: f64 = 0.03;
/// How often to look whether the compositor has asked for a frame.
const HELD_BACK_SLEEP: Duration = Duration::from_micros(500);

/// What is carried from one frame to the next.
pub(crate) struct FrameLoop {
    pub(crate) pads: Pads,
    pacer: Pacer,
    list: DrawList,
    /// How many frames have been presented.
    frames: u64,
}

impl FrameLoop {
    pub(crate) fn new(pads: Pads) -> Self {
        Self { pads, pacer: Pacer::default(), list: DrawList::default(), frames: 0 }
    }

    /// The wait for the next frame comes last, because winit delivers input only between two calls. The step at the
    /// top therefore has input that is as fresh as it can be.
    pub(crate) fn run_frame<A: Application>(
        &mut self,
        host: &mut Host<A>,
        window: &mut AppWindow,
        surface: &mut Surface,
    ) -> Result<()> {
        let Self { pads, pacer, list, frames } = self;
        let clock = host.context.clock;
        let ahead = surface.drawn_ahead.take();
        let ahead_cost_s = ahead.map_or(0.0, |ahead| ahead.cost_s);
        let is_hidden = surface.is_hidden(window.drawable_px(), clock.now_s());
        let mut presented = None;

        if let Some(image) = surface.image.take_if(|_| !is_hidden) {
            zr_profiling::zone!("frame");
            // 1. Step, to the same moment as any scenery that is already in the image.
            let started_s = clock.now_s();
            while let Some(event) = pads.next_event() {
                host.input(event);
            }
            let ui = host.step(ahead.map_or(started_s, |ahead| ahead.shows_s), image.size_px(), list)?;

            // 2. Encode, latch the newest gaze, submit, wait for the GPU, and present.
            if surface.can_skip(list, &ui, host.config().activity == Activity::Idle) {
                surface.image = Some(image);
            } else {
                *frames += 1;
                surface.display.before_present(*frames);
                let stamps = FrameStamps { ahead_cost_s, started_s, ..FrameStamps::default() };
                presented = Some(surface.target.draw(image, list, ui, || host.latch(), stamps, || clock.now_s())?);
                zr_profiling::frame_mark();
            }
        }

        // 3. Acquire the next image at once. With no feedback, the pacer finds the refresh from how long that takes.
        let config = host.config();
        surface.acquire(window.drawable_px(), &config)?;
        let acquired_s = clock.now_s();

        // 4. Stamp the frame that was presented, and learn when those before it were shown.
        if let Some((stats, stamps)) = presented {
            host.stamp(stamps, stats, pacer)?;
            pacer.frame_drawn(stamps.started_s, stamps.drawn_s);
            pacer.frame_presented(*frames, stamps.presented_s);
            surface.display.after_present(*frames, stamps.presented_s);
        }
        surface.display.poll(&mut host.context, pacer);
        surface.display.queueing = surface.queueing(&config, host.context.monitors.refresh_hz_or_usual());
        pacer.set_queueing(surface.display.queueing);
        pacer.image_acquired(acquired_s, host.pacing());

        // 5. Do what the picture did not depend on.
        {
            zr_profiling::zone!("frame: tidy up");
            surface.sync(host, pacer)?;
            window.sync(&host.config(), &mut host.context.monitors, clock.now_s());
            host.after_frame()?;
        }
        let Some(image) = surface.image.as_ref().filter(|_| !surface.display.is_hidden(clock.now_s())) else {
            thread::sleep(HIDDEN_SLEEP);
            return host.step_hidden(clock.now_s());
        };

        // 6. Draw the next frame's scenery. It is most of the cost, and need not wait for gaze or aim.
        thread::sleep(pacer.rest_before_drawing_ahead(clock.now_s(), ahead_cost_s, host.pacing()));
        let began_s = clock.now_s();
        let ready_s = began_s + ahead_cost_s.min(AHEAD_COST_MAX_S);
        if let Some(shows_s) = pacer.expected_start_s(host.pacing()).map(|start_s| start_s.max(ready_s))
            && host.app.predict(shows_s, &host.context, list)
        {
            surface.target.draw_ahead(image, list)?;
            surface.drawn_ahead = Some(DrawnAhead { shows_s, cost_s: clock.now_s() - began_s });
        }

        // 7. Wait for the best moment to start. The gaze thread unparks this one when a sample arrives.
        zr_profiling::zone!("frame: wait");
        loop {
            surface.display.poll(&mut host.context, pacer);
            if surface.would_block() && !surface.display.is_hidden(clock.now_s()) {
                thread::sleep(HELD_BACK_SLEEP);
                continue;
            }
            let pacing = host.pacing();
            let Some(wait_s) = pacer.wait_s(clock.now_s(), pacing) else { return Ok(()) };
            thread::park_timeout(Duration::from_secs_f64(wait_s));
        }
    }
}
