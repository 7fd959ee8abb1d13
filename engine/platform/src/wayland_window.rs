//! Lends winit's Wayland connection and surface to the protocols that winit does not speak.

use std::sync::Arc;

use wayland_backend::client::{Backend, ObjectId};
use wayland_client::protocol::wl_surface::WlSurface;
use wayland_client::{Connection, Proxy};
use winit::raw_window_handle::{HasDisplayHandle, HasWindowHandle, RawDisplayHandle, RawWindowHandle};
use winit::window::Window;

/// Whatever is made from it must be dropped before it.
pub(crate) struct WaylandWindow {
    pub(crate) surface: WlSurface,
    pub(crate) connection: Connection,
    /// It keeps the other two alive, so it is dropped last.
    _window: Arc<Window>,
}

impl WaylandWindow {
    /// `None` for a window that is not on Wayland.
    #[expect(unsafe_code, reason = "winit gives its connection and its surface only as pointers")]
    pub(crate) fn of(window: &Arc<Window>) -> Option<Self> {
        let RawDisplayHandle::Wayland(display) = window.display_handle().ok()?.as_raw() else { return None };
        let RawWindowHandle::Wayland(handle) = window.window_handle().ok()?.as_raw() else { return None };
        // SAFETY: both pointers are winit's own, of these types, and stay valid while `_window` is held.
        let backend = unsafe { Backend::from_foreign_display(display.display.as_ptr().cast()) };
        // SAFETY: as above.
        let surface = unsafe { ObjectId::from_ptr(WlSurface::interface(), handle.surface.as_ptr().cast()) }.ok()?;
        let connection = Connection::from_backend(backend);
        Some(Self { surface: WlSurface::from_id(&connection, surface).ok()?, connection, _window: window.clone() })
    }
}

/// For the state of an event queue that binds its globals once, and so need not hear of later ones.
macro_rules! ignore_registry_events {
    ($state:ty) => {
        const _: () = {
            use wayland_client::globals::GlobalListContents;
            use wayland_client::protocol::wl_registry::{Event, WlRegistry};
            use wayland_client::{Connection, Dispatch, QueueHandle};

            impl Dispatch<WlRegistry, GlobalListContents> for $state {
                fn event(
                    _: &mut Self,
                    _: &WlRegistry,
                    _: Event,
                    _: &GlobalListContents,
                    _: &Connection,
                    _: &QueueHandle<Self>,
                ) {
                }
            }
        };
    };
}
pub(crate) use ignore_registry_events;
