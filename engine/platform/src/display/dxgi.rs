//! Asks Windows when frames were shown: DXGI for a swap chain of DX12, or else the desktop compositor for its beat.
#![expect(unsafe_code, reason = "wgpu tells no time of display")]

use windows::Win32::Graphics::Dxgi::{DXGI_FRAME_STATISTICS, IDXGISwapChain3};
use windows_sys::Win32::Graphics::Dwm::{DWM_TIMING_INFO, DwmGetCompositionTimingInfo};
use windows_sys::Win32::System::Performance::{QueryPerformanceCounter, QueryPerformanceFrequency};

use super::DisplayFeedback;
use super::estimate::{EstimatedFeedback, Refresh, RefreshClock};
use super::statistics::{Statistics, StatisticsFeedback, SwapChain};

/// Measured times of display. It keeps the swap chain alive, so drop it before the window is given another.
pub fn swap_chain_feedback(swap_chain: IDXGISwapChain3) -> Box<dyn DisplayFeedback> {
    Box::new(StatisticsFeedback::new(swap_chain))
}

/// Estimates. `None` if the compositor does not tell its beat.
pub(super) fn compositor_feedback() -> Option<Box<dyn DisplayFeedback>> {
    Compositor.refresh()?;
    Some(Box::new(EstimatedFeedback::new(Compositor)))
}

impl SwapChain for IDXGISwapChain3 {
    fn now_s(&self) -> f64 {
        counter_now_s()
    }

    fn last_present(&self) -> Option<u32> {
        // SAFETY: the swap chain is alive while this reference to it is.
        unsafe { self.GetLastPresentCount() }.ok()
    }

    fn statistics(&self) -> Option<Statistics> {
        let mut raw = DXGI_FRAME_STATISTICS::default();
        // SAFETY: it writes one struct through a pointer to a local.
        unsafe { self.GetFrameStatistics(&mut raw) }.ok()?;
        Some(Statistics {
            present: raw.PresentCount,
            present_refresh: raw.PresentRefreshCount,
            sync_refresh: raw.SyncRefreshCount,
            sync_s: seconds(raw.SyncQPCTime),
        })
    }
}

/// It has one beat for the whole desktop, which need not be that of the window's monitor.
struct Compositor;

impl RefreshClock for Compositor {
    const NAME: &'static str = "DWM timing";

    fn now_s(&self) -> f64 {
        counter_now_s()
    }

    fn refresh(&mut self) -> Option<Refresh> {
        let mut timing = DWM_TIMING_INFO { cbSize: size_of::<DWM_TIMING_INFO>() as u32, ..Default::default() };
        // SAFETY: it writes one struct, which states its own size. Since Windows 8.1 the window must be null.
        let result = unsafe { DwmGetCompositionTimingInfo(std::ptr::null_mut(), &mut timing) };
        (result >= 0).then(|| Refresh {
            at_s: seconds(timing.qpcVBlank.cast_signed()),
            period_s: seconds(timing.qpcRefreshPeriod.cast_signed()),
        })
    }
}

fn counter_now_s() -> f64 {
    let mut ticks = 0;
    // SAFETY: it writes one integer through a pointer to a local.
    unsafe { QueryPerformanceCounter(&mut ticks) };
    seconds(ticks)
}

/// From ticks of the performance counter.
fn seconds(ticks: i64) -> f64 {
    let mut per_second = 1;
    // SAFETY: it writes one integer through a pointer to a local.
    unsafe { QueryPerformanceFrequency(&mut per_second) };
    ticks as f64 / per_second as f64
}
