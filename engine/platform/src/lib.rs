//! What an application needs of the operating system: keys, pointer, pad, monitors, sound and frame pacing.

mod awake;
mod console;
mod display;
mod input;
mod keyboard;
mod monitors;
mod mouse;
mod pacing;
mod pad;
mod released;
mod render_scale;
mod scheduling;
mod speaker;
mod stick;
mod visibility;
#[cfg(target_os = "linux")]
mod wayland_window;
mod xinput;

pub use awake::IdleInhibitor;
pub use console::{catch_console_close, console_is_closing};
#[cfg(windows)]
pub use display::swap_chain_feedback;
pub use display::{DisplayFeedback, FrameFate, Shown, display_feedback};
pub use gilrs::Button as PadButton;
pub use input::{Button, InputEvent, Stick};
pub use keyboard::KeyboardLayout;
pub use monitors::Monitor;
pub use mouse::MouseSteps;
pub use pacing::{Arrivals, Pacer, Pacing, PacingMode, Queueing};
pub use pad::Pads;
pub use released::*;
pub use render_scale::ScaleGovernor;
pub use scheduling::reduce_wake_latency;
pub use speaker::{Play, Speaker};
pub use stick::StickResponse;
pub use visibility::Visibility;
pub use winit::event::MouseButton;
pub use winit::keyboard::KeyCode;
