//! Opens a graphics device, trying each back end until one works.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use strum::VariantArray;
use wgpu::Backends;

use crate::{BackEnd, DeviceOptions};

#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    #[error(
        "no graphics back end works; install or update the graphics driver (Vulkan, DirectX 12, Metal or OpenGL ES 3){0}"
    )]
    NoBackEnd(String),
    #[error("the graphics device failed: {0}")]
    Device(String),
    #[error("this graphics device draws at most {0} pixels a side")]
    TooLarge(u32),
    #[error("{0}")]
    Shader(String),
}

impl RenderError {
    pub(crate) fn device(cause: impl ToString) -> Self {
        Self::Device(cause.to_string())
    }
}

/// A rough guide to how fast an adapter is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdapterClass {
    Software,
    Integrated,
    Discrete,
}

/// An open graphics device.
pub struct Gpu {
    pub(crate) instance: wgpu::Instance,
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    /// The first error or loss that the device reported.
    first_error: Arc<OnceLock<String>>,
}

impl Gpu {
    pub(crate) fn open(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface>,
        options: DeviceOptions,
    ) -> Result<Self, RenderError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let request =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter =
            pollster::block_on(instance.request_adapter(&request)).map_err(|_| RenderError::device("no adapter"))?;
        let required_features = if options.times_passes || zr_profiling::TRACY {
            adapter.features() & wgpu::Features::TIMESTAMP_QUERY
        } else {
            wgpu::Features::empty()
        };
        let descriptor = wgpu::DeviceDescriptor {
            required_features,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(RenderError::device)?;

        // wgpu would panic on these. Keeping the first lets the caller open the device again, or another.
        let first_error = Arc::<OnceLock<String>>::default();
        let on_error = first_error.clone();
        let on_loss = first_error.clone();
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(message)));
        Ok(Self { instance, adapter, device, queue, first_error })
    }

    /// The adapter and its back end.
    pub fn name(&self) -> String {
        let info = self.adapter.get_info();
        format!("{} on {:?}", info.name, info.backend)
    }

    pub fn back_end(&self) -> BackEnd {
        let flag = Backends::from(self.adapter.get_info().backend);
        BackEnd::VARIANTS.iter().copied().find(|back_end| back_end.flag() == flag).unwrap_or(BackEnd::Gl)
    }

    pub fn class(&self) -> AdapterClass {
        match self.adapter.get_info().device_type {
            wgpu::DeviceType::Cpu => AdapterClass::Software,
            wgpu::DeviceType::DiscreteGpu => AdapterClass::Discrete,
            _ => AdapterClass::Integrated,
        }
    }

    /// Waits until all that was submitted is drawn, and reports the device's first error.
    pub(crate) fn finish(&self) -> Result<(), RenderError> {
        zr_profiling::zone!("render: wait for the GPU");
        self.check()?;
        // wgpu panics if the device is lost during the wait.
        let waited = catch_unwind(AssertUnwindSafe(|| self.device.poll(wgpu::PollType::wait_indefinitely())));
        self.check()?;
        waited.map_err(|_| RenderError::device("the device was lost"))?.map(drop).map_err(RenderError::device)
    }

    fn check(&self) -> Result<(), RenderError> {
        self.first_error.get().map_or(Ok(()), |first_error| Err(RenderError::device(first_error)))
    }

    pub(crate) fn side_max_px(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d
    }
}

/// Tries the chosen back end and then each that `WGPU_BACKEND` allows, and returns the first that `attempt` gets to work.
/// A software rasteriser is taken only if its back end is `chosen`, or no later one reaches real hardware.
pub(crate) fn first_working<T>(
    chosen: Option<BackEnd>,
    mut attempt: impl FnMut(Backends) -> Result<T, RenderError>,
    class: impl Fn(&T) -> AdapterClass,
) -> Result<T, RenderError> {
    // With no display device there is no hardware to find, and loading a second driver only costs time.
    let may_have_hardware = !cfg!(target_os = "linux") || std::path::Path::new("/dev/dri").exists();
    let allowed = Backends::all().with_env() & wgpu::Instance::enabled_backend_features();
    let mut software = None;
    let mut failures = String::new();
    let others =
        BackEnd::VARIANTS.iter().copied().filter(|&other| Some(other) != chosen && allowed.contains(other.flag()));
    for back_end in chosen.filter(|chosen| chosen.is_built()).into_iter().chain(others) {
        match attempt(back_end.flag()) {
            Ok(opened) if chosen == Some(back_end) => return Ok(opened),
            Ok(opened) if class(&opened) != AdapterClass::Software || !may_have_hardware => return Ok(opened),
            // It is dropped for now, as a window can have only one surface at a time.
            Ok(_) => software = software.or(Some(back_end.flag())),
            Err(error) => failures += &format!("\n  {back_end}: {error}"),
        }
    }
    software.map_or(Err(RenderError::NoBackEnd(failures)), attempt)
}

pub(crate) fn instance(descriptor: wgpu::InstanceDescriptor, backends: Backends) -> wgpu::Instance {
    // Nothing is drawn indirectly, and the check for it compiles shaders at start-up.
    let flags = descriptor.flags - wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
    wgpu::Instance::new(wgpu::InstanceDescriptor { backends, flags, ..descriptor })
}

#[test]
fn a_lost_device_is_an_error_from_then_on() {
    let open = |back_end| {
        let descriptor = wgpu::InstanceDescriptor::new_without_display_handle_from_env();
        Gpu::open(instance(descriptor, back_end), None, DeviceOptions::default())
    };
    let gpu = first_working(None, open, Gpu::class).unwrap();
    assert!(gpu.finish().is_ok());
    gpu.device.destroy();
    assert!(gpu.finish().is_err() && gpu.finish().is_err());
}
