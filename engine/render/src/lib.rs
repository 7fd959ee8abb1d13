//! A draw list in, pixels out, in a window or offscreen. It knows nothing of what it draws.
//!
//! Each model is one instanced draw call, so their number does not grow with the scene.

mod buffers;
mod choices;
mod draw_list;
mod gpu;
mod offscreen;
mod pipelines;
mod renderer;
mod still;
mod targets;
mod timer;
mod ui;
mod window;

pub use choices::{BackEnd, DeviceWishes, PresentMode};
pub use draw_list::{Content, Detail, DrawList};
pub use gpu::{AdapterClass, Gpu, RenderError};
pub use offscreen::{Offscreen, Picture};
pub use renderer::FrameStats;
use renderer::Renderer;
pub use ui::UiFrame;
pub use window::{AcquiredFrame, WindowTarget};
