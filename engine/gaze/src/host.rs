//! What the gaze threads need of the operating system.

/// This machine's monotonic clock in seconds, for [`Reading::captured_s`](crate::Reading::captured_s).
/// On Windows it is the performance counter, which a GP3's `TIME_TICK` also counts.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library hides the counter's value")]
pub fn monotonic_clock_s() -> f64 {
    use windows_sys::Win32::System::Performance::{QueryPerformanceCounter, QueryPerformanceFrequency};

    let mut ticks = 0;
    let mut per_second = 1;
    // SAFETY: each call writes one integer through a pointer to a local.
    unsafe {
        QueryPerformanceCounter(&mut ticks);
        QueryPerformanceFrequency(&mut per_second);
    }
    ticks as f64 / per_second as f64
}

/// This machine's monotonic clock in seconds, for [`Reading::captured_s`](crate::Reading::captured_s).
/// On Unix it is `CLOCK_MONOTONIC`.
#[cfg(unix)]
pub fn monotonic_clock_s() -> f64 {
    let now = rustix::time::clock_gettime(rustix::time::ClockId::Monotonic);
    now.tv_sec as f64 + now.tv_nsec as f64 * 1e-9
}

/// Lets the calling thread pre-empt drawing. Linux does that by default for a thread that mostly sleeps.
#[cfg_attr(windows, expect(unsafe_code, reason = "the standard library sets no priorities"))]
pub(crate) fn raise_thread_priority() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Threading::{GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_HIGHEST};
        // SAFETY: the handle stands for the calling thread, and is always valid.
        unsafe { SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_HIGHEST) };
    }
}
