//! The real binary, as a user runs it.

mod commands;
mod pictures;
mod support;
#[cfg(target_os = "linux")]
mod virtual_display;
#[cfg(target_os = "linux")]
mod wayland;
mod webcam;
#[cfg(target_os = "linux")]
mod window;
