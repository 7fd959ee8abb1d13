//! Keys, pointer, pad, monitors, sound and frame pacing.

mod input;
mod monitors;
mod pacing;
mod pad;
mod speaker;
mod stick;

pub use gilrs::Button as PadButton;
pub use input::{Button, InputEvent, Stick};
pub use monitors::Monitor;
pub use pacing::{Pacer, Pacing};
pub use pad::Pads;
pub use speaker::{Play, Speaker};
pub use stick::StickResponse;
pub use winit::event::MouseButton;
pub use winit::keyboard::KeyCode;
