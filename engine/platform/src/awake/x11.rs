//! Keeps an X11 display on by resetting the server's idle time, which screen savers and power managers go by.

use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{ConnectionExt, ScreenSaver};
use x11rb::rust_connection::RustConnection;

/// The shortest timeout that can be set is a second.
const RESET_EVERY_S: f64 = 0.5;

pub(super) struct IdleTimer {
    connection: RustConnection,
    reset_at_s: f64,
}

impl IdleTimer {
    /// `None` for a window that is not on X11.
    pub(super) fn open(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(_) = window.window_handle().ok()?.as_raw() else { return None };
        Some(Self { connection: x11rb::connect(None).ok()?.0, reset_at_s: 0.0 })
    }

    /// A broken connection is left for winit to report.
    pub(super) fn keep_resetting(&mut self, now_s: f64) {
        if now_s >= self.reset_at_s {
            self.reset_at_s = now_s + RESET_EVERY_S;
            let _ = self.connection.force_screen_saver(ScreenSaver::RESET).map(|request| request.ignore_error());
            let _ = self.connection.flush();
        }
    }
}
