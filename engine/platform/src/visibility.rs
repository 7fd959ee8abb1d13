//! Finds out whether an X11 window is hidden, which winit reports only on Windows and macOS.

use winit::window::Window;

/// Follows whether a window is mapped. Without X11 it never reports one as hidden.
pub struct Visibility {
    #[cfg(target_os = "linux")]
    connection: Option<x11rb::rust_connection::RustConnection>,
    hidden: bool,
}

impl Visibility {
    #[cfg_attr(not(target_os = "linux"), expect(unused_variables))]
    pub fn watch(window: &Window) -> Self {
        Self {
            #[cfg(target_os = "linux")]
            connection: listen_to(window),
            hidden: false,
        }
    }

    /// Minimised, or on another desktop. It never waits.
    pub fn is_hidden(&mut self) -> bool {
        #[cfg(target_os = "linux")]
        {
            use x11rb::connection::Connection;
            use x11rb::protocol::Event;

            while let Some(event) = self.connection.as_ref().and_then(|x11| x11.poll_for_event().ok()?) {
                match event {
                    Event::UnmapNotify(_) => self.hidden = true,
                    Event::MapNotify(_) => self.hidden = false,
                    _ => {}
                }
            }
        }
        self.hidden
    }
}

#[cfg(target_os = "linux")]
fn listen_to(window: &Window) -> Option<x11rb::rust_connection::RustConnection> {
    use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
    use x11rb::protocol::xproto::{ChangeWindowAttributesAux, ConnectionExt, EventMask};

    let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
    let (connection, _) = x11rb::connect(None).ok()?;
    let attributes = ChangeWindowAttributesAux::new().event_mask(EventMask::STRUCTURE_NOTIFY);
    connection.change_window_attributes(handle.window.try_into().ok()?, &attributes).ok()?.check().ok()?;
    Some(connection)
}
