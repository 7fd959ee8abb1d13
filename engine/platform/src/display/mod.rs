//! When frames really reach the display, as each window system tells it.

#[cfg(windows)]
mod dxgi;
#[cfg(any(windows, target_os = "macos", test))]
mod estimate;
mod feedback;
#[cfg(target_os = "macos")]
mod metal;
#[cfg(any(windows, test))]
mod statistics;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::Arc;

use winit::window::Window;

#[cfg(windows)]
pub use dxgi::swap_chain_feedback;
pub use feedback::{DisplayFeedback, FrameFate, Shown};

/// The feedback that this window's system offers, if any.
#[cfg(target_os = "linux")]
pub fn display_feedback(window: &Arc<Window>) -> Option<Box<dyn DisplayFeedback>> {
    match wayland::WaylandFeedback::open(window) {
        Some(feedback) => Some(Box::new(feedback)),
        None => Some(Box::new(x11::PresentFeedback::open(window)?)),
    }
}

/// Estimates, for a window with no DXGI swap chain to give to [`swap_chain_feedback`].
#[cfg(windows)]
pub fn display_feedback(_: &Arc<Window>) -> Option<Box<dyn DisplayFeedback>> {
    dxgi::compositor_feedback()
}

/// Estimates, from the beat of the window's display.
#[cfg(target_os = "macos")]
pub fn display_feedback(window: &Arc<Window>) -> Option<Box<dyn DisplayFeedback>> {
    metal::display_link_feedback(window)
}
