//! The experimenter's window. It is a process of its own, at the other end of two pipes that only threads touch, so
//! neither its drawing nor a crash of it can hold up the participant's frame.

mod link;
mod pipe;
mod window;

pub use link::ExperimenterLink;
pub use window::show;
