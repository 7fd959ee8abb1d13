//! Tracy zones and frame marks. Without the `tracy` feature every call here compiles to nothing.

#[cfg(feature = "tracy")]
#[doc(hidden)]
pub use tracy_client;

/// Starts the client, which listens on 127.0.0.1 and collects nothing until a profiler connects.
pub fn start() {
    #[cfg(feature = "tracy")]
    tracy_client::Client::start();
}

/// Marks the end of a frame.
pub fn frame_mark() {
    #[cfg(feature = "tracy")]
    if let Some(client) = tracy_client::Client::running() {
        client.frame_mark();
    }
}

/// Names the calling thread in the profiler.
#[cfg_attr(not(feature = "tracy"), expect(unused_variables))]
pub fn name_thread(name: &str) {
    #[cfg(feature = "tracy")]
    if let Some(client) = tracy_client::Client::running() {
        client.set_thread_name(name);
    }
}

/// Times the rest of the enclosing block.
#[cfg(feature = "tracy")]
#[macro_export]
macro_rules! zone {
    ($name:literal) => {
        let _zone = $crate::tracy_client::Client::running()
            .map(|client| client.span($crate::tracy_client::span_location!($name), 0));
    };
}

/// Times the rest of the enclosing block.
#[cfg(not(feature = "tracy"))]
#[macro_export]
macro_rules! zone {
    ($name:literal) => {};
}
