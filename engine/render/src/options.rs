//! What can be asked of the driver. It may grant something else.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

/// A graphics API. They are listed in the order in which they are tried.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[non_exhaustive]
pub enum BackEnd {
    Metal,
    Dx12,
    Vulkan,
    Gl,
}

impl BackEnd {
    /// Whether this build has it.
    pub fn is_built(self) -> bool {
        wgpu::Instance::enabled_backend_features().contains(self.flag())
    }

    pub(crate) fn flag(self) -> wgpu::Backends {
        match self {
            Self::Metal => wgpu::Backends::METAL,
            Self::Dx12 => wgpu::Backends::DX12,
            Self::Vulkan => wgpu::Backends::VULKAN,
            Self::Gl => wgpu::Backends::GL,
        }
    }
}

/// How a finished frame reaches the display.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString, VariantArray, VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[non_exhaustive]
pub enum PresentMode {
    /// Waits for the display. Every driver has it.
    Fifo,
    /// The same, but a late frame is shown at once and tears.
    FifoRelaxed,
    /// Never waits or tears: the display takes the newest frame.
    Mailbox,
    /// Never waits, and tears.
    Immediate,
}

impl PresentMode {
    pub fn waits_for_display(self) -> bool {
        matches!(self, Self::Fifo | Self::FifoRelaxed)
    }

    /// This one if it is offered, else the closest that is.
    pub(crate) fn nearest_in(self, offered: &[wgpu::PresentMode]) -> Self {
        let fallbacks: &[Self] = if self.waits_for_display() { &[] } else { &[Self::Immediate, Self::Mailbox] };
        let mut candidates = std::iter::once(self).chain(fallbacks.iter().copied());
        candidates.find(|mode| offered.contains(&mode.native())).unwrap_or(Self::Fifo)
    }

    pub(crate) fn native(self) -> wgpu::PresentMode {
        match self {
            Self::Fifo => wgpu::PresentMode::Fifo,
            Self::FifoRelaxed => wgpu::PresentMode::FifoRelaxed,
            Self::Mailbox => wgpu::PresentMode::Mailbox,
            Self::Immediate => wgpu::PresentMode::Immediate,
        }
    }
}

/// How to open the graphics device.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct DeviceOptions {
    /// The back end to try before the others.
    pub back_end: Option<BackEnd>,
    /// Time each pass on the GPU, if the adapter can. A build with Tracy always does.
    pub times_passes: bool,
}

#[cfg(test)]
mod tests {
    use super::PresentMode::*;

    #[test]
    fn a_mode_that_is_not_offered_gives_way_to_the_most_like_it() {
        let granted = |offered: &[super::PresentMode]| {
            let offered: Vec<_> = offered.iter().map(|mode| mode.native()).collect();
            [FifoRelaxed, Mailbox, Immediate].map(|mode| mode.nearest_in(&offered))
        };
        assert_eq!(granted(&[Fifo]), [Fifo; 3]);
        assert_eq!(granted(&[Fifo, Mailbox]), [Fifo, Mailbox, Mailbox]);
        assert_eq!(granted(&[Fifo, FifoRelaxed, Mailbox, Immediate]), [FifoRelaxed, Mailbox, Immediate]);
    }
}
