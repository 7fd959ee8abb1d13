//! Asks the system to wake the frame thread on time.

/// On Windows a parked thread otherwise wakes on a 15.6 ms grid. Both requests end with the process.
#[cfg_attr(windows, expect(unsafe_code, reason = "the standard library has neither call"))]
pub fn ask_for_prompt_wakes() {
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
