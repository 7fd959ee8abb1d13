//! The stamps of a frame, percentiles, and Tracy's instruments. See `README.md` beside this crate.
//!
//! Without the `tracy` feature each macro expands to nothing, and its arguments are not evaluated.

mod spread;
mod stamps;
mod tracy;

pub use spread::Spread;
pub use stamps::FrameStamps;
pub use tracy::{GpuZones, GraphicsApi, frame_mark, name_thread, start};
#[cfg(feature = "tracy")]
#[doc(hidden)]
pub use tracy_client;

/// Whether the `tracy` feature is on.
pub const TRACY: bool = cfg!(feature = "tracy");
