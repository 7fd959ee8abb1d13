//! Holds off the screen saver and the display's sleep, since no system counts gaze or a pad as activity.

#[cfg(target_os = "macos")]
mod macos;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(windows)]
mod windows;
#[cfg(target_os = "linux")]
mod x11;

use std::sync::Arc;

use winit::window::Window;

/// Dropping it lets the display sleep. Where the system offers no way to stay awake, it does nothing.
pub struct IdleInhibitor {
    #[cfg(target_os = "linux")]
    wayland: Option<wayland::SurfaceInhibitor>,
    #[cfg(target_os = "linux")]
    x11: Option<x11::IdleTimer>,
    #[cfg(windows)]
    request: Option<windows::DisplayRequest>,
    #[cfg(target_os = "macos")]
    request: Option<macos::DisplayRequest>,
}

#[cfg(target_os = "linux")]
impl IdleInhibitor {
    pub fn open(window: &Arc<Window>) -> Self {
        Self { wayland: wayland::SurfaceInhibitor::open(window), x11: x11::IdleTimer::open(window) }
    }

    /// Call it for every frame. It never waits.
    pub fn keep_awake(&mut self, is_wanted: bool, now_s: f64) {
        if let Some(inhibitor) = &mut self.wayland {
            inhibitor.set(is_wanted);
        }
        if let Some(timer) = self.x11.as_mut().filter(|_| is_wanted) {
            timer.keep_resetting(now_s);
        }
    }
}

#[cfg(any(windows, target_os = "macos"))]
impl IdleInhibitor {
    pub fn open(_: &Arc<Window>) -> Self {
        Self { request: None }
    }

    /// Call it for every frame. It never waits.
    pub fn keep_awake(&mut self, is_wanted: bool, _now_s: f64) {
        if is_wanted != self.request.is_some() {
            self.request = is_wanted.then(Default::default);
        }
    }
}
