//! When frames really reach the display, as each window system tells it.

mod feedback;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::Arc;

use winit::window::Window;

pub use feedback::{DisplayFeedback, FrameFate, Shown};

/// The feedback that this window's system offers, if any.
#[cfg(target_os = "linux")]
pub fn display_feedback(window: &Arc<Window>) -> Option<Box<dyn DisplayFeedback>> {
    match wayland::WaylandFeedback::open(window) {
        Some(feedback) => Some(Box::new(feedback)),
        None => Some(Box::new(x11::PresentFeedback::open(window)?)),
    }
}

#[cfg(not(target_os = "linux"))]
pub fn display_feedback(_: &Arc<Window>) -> Option<Box<dyn DisplayFeedback>> {
    None
}
