//! Finds a back end that works.

use std::sync::{Arc, OnceLock};

use strum::VariantArray;
use wgpu::Backends;

use crate::{BackEnd, DeviceWishes};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdapterClass {
    Software,
    Integrated,
    Discrete,
}

pub struct Gpu {
    pub(crate) instance: wgpu::Instance,
    pub(crate) adapter: wgpu::Adapter,
    pub(crate) device: wgpu::Device,
    pub(crate) queue: wgpu::Queue,
    fault: Arc<OnceLock<String>>,
}

impl Gpu {
    pub(crate) fn open(
        instance: wgpu::Instance,
        surface: Option<&wgpu::Surface>,
        wishes: DeviceWishes,
    ) -> Result<Self, RenderError> {
        let power_preference = wgpu::PowerPreference::from_env().unwrap_or(wgpu::PowerPreference::HighPerformance);
        let options =
            wgpu::RequestAdapterOptions { power_preference, compatible_surface: surface, ..Default::default() };
        let adapter =
            pollster::block_on(instance.request_adapter(&options)).map_err(|_| RenderError::device("no adapter"))?;
        let mut required_features = adapter.features() & wgpu::Features::TIMESTAMP_QUERY;
        if !(wishes.times_passes || zr_profiling::TRACY) {
            required_features = wgpu::Features::empty();
        }
        let descriptor = wgpu::DeviceDescriptor {
            required_features,
            required_limits: wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits()),
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).map_err(RenderError::device)?;

        // wgpu would panic on these. Keeping the first lets the caller open the device again, or another.
        let fault = Arc::<OnceLock<String>>::default();
        let on_error = fault.clone();
        let on_loss = fault.clone();
        device.on_uncaptured_error(Arc::new(move |error| drop(on_error.set(error.to_string()))));
        device.set_device_lost_callback(move |_, message| drop(on_loss.set(message)));
        Ok(Self { instance, adapter, device, queue, fault })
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

    /// Waits until all that was submitted is drawn, and reports the device's first fault.
    pub(crate) fn finish(&self) -> Result<(), RenderError> {
        zr_profiling::zone!("render: wait for the GPU");
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(RenderError::device)?;
        self.fault.get().map_or(Ok(()), |fault| Err(RenderError::device(fault)))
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
