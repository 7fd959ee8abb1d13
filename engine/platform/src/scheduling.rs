//! Asks the system to wake the frame thread on time.

/// On Windows, asks for 1 ms timers and raises the calling thread's priority. Elsewhere it does nothing.
/// A parked thread otherwise wakes on a 15.6 ms grid there. Both requests end with the process.
#[cfg_attr(windows, expect(unsafe_code, reason = "the standard library has neither call"))]
pub fn reduce_wake_latency() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::Media::timeBeginPeriod;
        use windows_sys::Win32::System::Threading::{
            GetCurrentThread, SetThreadPriority, THREAD_PRIORITY_ABOVE_NORMAL,
        };
        // SAFETY: neither takes a pointer, and the handle stands for the calling thread.
        unsafe {
            timeBeginPeriod(1);
            SetThreadPriority(GetCurrentThread(), THREAD_PRIORITY_ABOVE_NORMAL);
        }
    }
}
