//! Keys, pointer, pad, monitors, sound and frame pacing.

mod input;
mod monitors;
mod pacing;
mod pad;
mod render_scale;
mod scheduling;
mod speaker;
mod stick;
mod visibility;

pub use gilrs::Button as PadButton;
pub use input::{Button, InputEvent, Stick};
pub use monitors::Monitor;
pub use pacing::{Arrivals, Pacer, Pacing, PacingMode};
pub use pad::Pads;
pub use render_scale::ScaleGovernor;
pub use scheduling::ask_for_prompt_wakes;
pub use speaker::{Play, Speaker};
pub use stick::StickResponse;
pub use visibility::Visibility;
pub use winit::event::MouseButton;
pub use winit::keyboard::KeyCode;
