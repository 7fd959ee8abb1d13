//! Keeps a Wayland display on through the idle-inhibit protocol, which holds while the window can be seen.

use std::sync::Arc;

use wayland_client::globals::registry_queue_init;
use wayland_client::{EventQueue, delegate_noop};
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibit_manager_v1::ZwpIdleInhibitManagerV1;
use wayland_protocols::wp::idle_inhibit::zv1::client::zwp_idle_inhibitor_v1::ZwpIdleInhibitorV1;
use winit::window::Window;

use crate::wayland_window::{WaylandWindow, ignore_registry_events};

pub(super) struct SurfaceInhibitor {
    inhibitor: Option<ZwpIdleInhibitorV1>,
    manager: ZwpIdleInhibitManagerV1,
    queue: EventQueue<NoEvents>,
    window: WaylandWindow,
}

impl SurfaceInhibitor {
    /// `None` for a window that is not on Wayland, or whose compositor lacks the protocol.
    pub(super) fn open(window: &Arc<Window>) -> Option<Self> {
        let window = WaylandWindow::of(window)?;
        let (globals, queue) = registry_queue_init(&window.connection).ok()?;
        Some(Self { inhibitor: None, manager: globals.bind(&queue.handle(), 1..=1, ()).ok()?, queue, window })
    }

    /// winit sends the request with its own.
    pub(super) fn set(&mut self, is_wanted: bool) {
        if is_wanted {
            let surface = &self.window.surface;
            self.inhibitor.get_or_insert_with(|| self.manager.create_inhibitor(surface, &self.queue.handle(), ()));
        } else if let Some(inhibitor) = self.inhibitor.take() {
            inhibitor.destroy();
        }
    }
}

impl Drop for SurfaceInhibitor {
    fn drop(&mut self) {
        self.set(false);
        self.manager.destroy();
    }
}

struct NoEvents;

delegate_noop!(NoEvents: ZwpIdleInhibitManagerV1);
delegate_noop!(NoEvents: ZwpIdleInhibitorV1);

ignore_registry_events!(NoEvents);
