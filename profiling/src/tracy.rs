//! Each of Tracy's instruments, and an empty stand-in for each when the feature is off.

#[cfg(feature = "tracy")]
use tracy_client::{Client, GpuContext, GpuContextType};

/// Starts the client, which listens on 127.0.0.1 and collects nothing until a profiler connects.
#[inline]
pub fn start() {
    #[cfg(feature = "tracy")]
    Client::start();
}

/// Marks the end of a frame.
#[inline]
pub fn frame_mark() {
    #[cfg(feature = "tracy")]
    if let Some(client) = Client::running() {
        client.frame_mark();
    }
}

/// Names the calling thread in the profiler.
#[inline]
#[cfg_attr(not(feature = "tracy"), expect(unused_variables))]
pub fn name_thread(name: &str) {
    #[cfg(feature = "tracy")]
    if let Some(client) = Client::running() {
        client.set_thread_name(name);
    }
}

/// What a GPU is driven through.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphicsApi {
    #[default]
    Vulkan,
    Direct3D12,
    Metal,
    OpenGl,
}

#[cfg(feature = "tracy")]
impl GraphicsApi {
    /// The row's name and type. No type is `Invalid`, on which a debug build of the profiler aborts.
    fn context(self) -> (&'static str, GpuContextType) {
        match self {
            Self::Vulkan => ("GPU", GpuContextType::Vulkan),
            Self::Direct3D12 => ("GPU", GpuContextType::Direct3D12),
            // The Rust client has no type for Metal, so the name says it.
            Self::Metal => ("GPU (Metal)", GpuContextType::Vulkan),
            Self::OpenGl => ("GPU", GpuContextType::OpenGL),
        }
    }
}

/// One GPU's row in the profiler.
#[derive(Default)]
pub struct GpuZones {
    #[cfg_attr(not(feature = "tracy"), expect(dead_code))]
    api: GraphicsApi,
    #[cfg(feature = "tracy")]
    context: Option<GpuContext>,
    #[cfg(feature = "tracy")]
    queries: u16,
}

impl GpuZones {
    pub fn new(api: GraphicsApi) -> Self {
        Self {
            api,
            #[cfg(feature = "tracy")]
            context: None,
            #[cfg(feature = "tracy")]
            queries: 0,
        }
    }

    /// Takes the name, start and end of each pass of a frame that has just been drawn, in nanoseconds.
    #[inline]
    #[cfg_attr(not(feature = "tracy"), expect(unused_variables))]
    pub fn report(&mut self, passes: &[(&str, [i64; 2])]) {
        #[cfg(feature = "tracy")]
        if let Some(client) = Client::running()
            && Client::is_connected()
            && let Some(&(_, [_, now_ns])) = passes.last()
        {
            let (row, kind) = self.api.context();
            // wgpu cannot read both clocks at once, so the first frame's end is taken to be now.
            let open = || client.new_gpu_context(Some(row), kind, now_ns, 1.0).ok();
            self.context = self.context.take().or_else(open);
            let Some(context) = &self.context else { return };
            for &(name, [start_ns, end_ns]) in passes {
                self.queries = self.queries.wrapping_add(2);
                context.begin_span_alloc(name, "", file!(), line!(), self.queries);
                context.end_span(self.queries + 1);
                context.upload_gpu_timestamp(self.queries, start_ns);
                context.upload_gpu_timestamp(self.queries + 1, end_ns);
            }
        }
    }
}

#[cfg(feature = "tracy")]
mod on {
    /// Times the rest of the enclosing block.
    #[macro_export]
    macro_rules! zone {
        ($name:literal) => {
            let _zone = $crate::tracy_client::Client::running()
                .map(|client| client.span($crate::tracy_client::span_location!($name), 0));
        };
    }

    /// Adds a number to the named plot.
    #[macro_export]
    macro_rules! plot {
        ($name:literal, $value:expr) => {
            if let Some(client) = $crate::tracy_client::Client::running() {
                client.plot($crate::tracy_client::plot_name!($name), $value as f64);
            }
        };
    }

    /// Puts a line on the timeline. It takes what `format!` takes.
    #[macro_export]
    macro_rules! message {
        ($($text:tt)+) => {
            if let Some(client) = $crate::tracy_client::Client::running() {
                client.message(&format!($($text)+), 0);
            }
        };
    }

    /// Declares a global allocator that reports to the profiler. A binary uses it once.
    #[macro_export]
    macro_rules! track_allocations {
        () => {
            #[global_allocator]
            static ALLOCATOR: $crate::tracy_client::ProfiledAllocator<std::alloc::System> =
                $crate::tracy_client::ProfiledAllocator::new(std::alloc::System, 0);
        };
    }
}

#[cfg(not(feature = "tracy"))]
mod off {
    #[macro_export]
    macro_rules! zone {
        ($name:literal) => {};
    }

    /// The closure is never called. It keeps the value type-checked, and its variables in use.
    #[macro_export]
    macro_rules! plot {
        ($name:literal, $value:expr) => {
            let _ = || $value;
        };
    }

    #[macro_export]
    macro_rules! message {
        ($($text:tt)+) => {
            let _ = || format!($($text)+);
        };
    }

    #[macro_export]
    macro_rules! track_allocations {
        () => {};
    }
}
