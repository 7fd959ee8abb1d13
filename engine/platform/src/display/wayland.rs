//! Wayland's feedback: `wp_presentation` tells each frame's time of display, and a frame callback that the compositor
//! wants another.

use std::collections::VecDeque;
use std::sync::Arc;

use rustix::time::{ClockId, clock_gettime};
use wayland_client::globals::registry_queue_init;
use wayland_client::protocol::wl_callback::{self, WlCallback};
use wayland_client::{Connection, Dispatch, EventQueue, QueueHandle};
use wayland_protocols::wp::presentation_time::client::wp_presentation::{self, WpPresentation};
use wayland_protocols::wp::presentation_time::client::wp_presentation_feedback::{self, WpPresentationFeedback};
use winit::window::Window;

use super::{DisplayFeedback, FrameFate, Shown};
use crate::wayland_window::{WaylandWindow, ignore_registry_events};

pub(super) struct WaylandFeedback {
    /// Absent with a compositor that does not offer it.
    presentation: Option<WpPresentation>,
    queue: EventQueue<Received>,
    received: Received,
    /// The rest is made from it, so it is dropped last.
    window: WaylandWindow,
}

#[derive(Default)]
struct Received {
    /// The clock that the compositor's times are on.
    clock: Option<ClockId>,
    fates: VecDeque<FrameFate>,
    awaits_callback: bool,
}

impl WaylandFeedback {
    /// `None` for a window that is not on Wayland.
    pub(super) fn open(window: &Arc<Window>) -> Option<Self> {
        let window = WaylandWindow::of(window)?;
        let (globals, queue) = registry_queue_init(&window.connection).ok()?;
        let presentation = globals.bind(&queue.handle(), 1..=1, ()).ok();
        Some(Self { presentation, queue, received: Received::default(), window })
    }

    /// A broken connection is left for winit to report.
    fn receive(&mut self) {
        let _ = self.queue.flush();
        if let Some(socket) = self.queue.prepare_read() {
            let _ = socket.read();
        }
        let _ = self.queue.dispatch_pending(&mut self.received);
    }
}

impl DisplayFeedback for WaylandFeedback {
    fn name(&self) -> &'static str {
        "wp_presentation"
    }

    /// Both requests apply to the surface's next commit, which the driver makes as it presents.
    fn before_present(&mut self, frame: u64) {
        if let Some(presentation) = &self.presentation {
            presentation.feedback(&self.window.surface, &self.queue.handle(), frame);
        }
        if !self.received.awaits_callback {
            self.window.surface.frame(&self.queue.handle(), ());
            self.received.awaits_callback = true;
        }
    }

    fn poll(&mut self, now_s: f64) -> Option<FrameFate> {
        // Read before the socket, which takes time, so that it is the same moment as `now_s`.
        let compositor_now = self.received.clock.map(clock_gettime);
        if self.received.fates.is_empty() {
            self.receive();
        }
        let compositor_now = compositor_now?;
        let mut fate = self.received.fates.pop_front()?;
        if let Some(shown) = &mut fate.shown {
            shown.at_s += now_s - (compositor_now.tv_sec as f64 + compositor_now.tv_nsec as f64 * 1e-9);
        }
        Some(fate)
    }

    fn is_holding_back(&self) -> bool {
        self.received.awaits_callback
    }
}

impl Dispatch<WpPresentationFeedback, u64> for Received {
    fn event(
        received: &mut Self,
        _: &WpPresentationFeedback,
        event: wp_presentation_feedback::Event,
        &frame: &u64,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let shown = match event {
            wp_presentation_feedback::Event::Presented { tv_sec_hi, tv_sec_lo, tv_nsec, refresh, .. } => Some(Shown {
                at_s: (u64::from(tv_sec_hi) << 32 | u64::from(tv_sec_lo)) as f64 + f64::from(tv_nsec) * 1e-9,
                // Version 1 of the protocol gives 0 for a variable refresh rate.
                refresh_s: (refresh > 0).then(|| f64::from(refresh) * 1e-9),
                is_measured: true,
            }),
            wp_presentation_feedback::Event::Discarded => None,
            _ => return,
        };
        received.fates.push_back(FrameFate { frame, shown });
    }
}

impl Dispatch<WpPresentation, ()> for Received {
    fn event(
        received: &mut Self,
        _: &WpPresentation,
        event: wp_presentation::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        if let wp_presentation::Event::ClockId { clk_id } = event {
            received.clock = ClockId::try_from(clk_id.cast_signed()).ok();
        }
    }
}

impl Dispatch<WlCallback, ()> for Received {
    fn event(
        received: &mut Self,
        _: &WlCallback,
        _: wl_callback::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        received.awaits_callback = false;
    }
}

ignore_registry_events!(Received);
