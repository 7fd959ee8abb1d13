//! Draws a [`DrawList`] into a window ([`WindowTarget`]) or an image ([`Offscreen`]). It knows nothing of the game.
//!
//! Each model is one instanced draw call, so the number of draw calls does not grow with the scene.

mod ahead;
mod buffers;
mod cached_frame;
mod draw_list;
mod gpu;
mod offscreen;
mod options;
mod pipelines;
mod released;
mod renderer;
mod stats;
mod targets;
mod timer;
mod ui;
mod vertex_buffer;
mod window;

pub use draw_list::{Content, Detail, DrawList, SteeredView};
pub use gpu::{AdapterClass, Gpu, RenderError};
pub use offscreen::{Offscreen, Picture};
pub use options::{BackEnd, DeviceOptions, PresentMode};
pub use released::*;
pub use stats::FrameStats;
pub use ui::UiFrame;
pub use window::{AcquiredFrame, WindowTarget};
