//! Where pictures come from: a real camera, a folder, or whatever else implements [`Camera`].

mod capture;
mod choice;
mod device;
mod fault;
mod folder;
mod frame;

pub(crate) use capture::{Capture, OpenCamera};
pub use choice::CameraChoice;
pub use device::connected_cameras;
pub use fault::CameraFault;
pub use frame::{Camera, Frame};
