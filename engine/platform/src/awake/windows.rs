//! Keeps the display on, and the screen saver off, on Windows.
#![expect(unsafe_code, reason = "winit holds off only the screen saver, and only in full screen")]

use windows_sys::Win32::Foundation::{CloseHandle, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Power::{
    PowerCreateRequest, PowerRequestDisplayRequired, PowerRequestSystemRequired, PowerSetRequest,
};
use windows_sys::Win32::System::Threading::{POWER_REQUEST_CONTEXT_SIMPLE_STRING, REASON_CONTEXT, REASON_CONTEXT_0};

/// It holds until it is dropped. Unlike a thread's execution state, it stops the screen saver and the lock screen too.
pub(super) struct DisplayRequest(HANDLE);

impl Default for DisplayRequest {
    fn default() -> Self {
        let reason = REASON_CONTEXT {
            Version: 0,
            Flags: POWER_REQUEST_CONTEXT_SIMPLE_STRING,
            Reason: REASON_CONTEXT_0 { SimpleReasonString: windows_sys::w!("Gaze or a pad is in use").cast_mut() },
        };
        // SAFETY: the reason's text is static and is only read. A handle that is invalid makes the other calls fail.
        unsafe {
            let request = PowerCreateRequest(&reason);
            PowerSetRequest(request, PowerRequestDisplayRequired);
            PowerSetRequest(request, PowerRequestSystemRequired);
            Self(request)
        }
    }
}

impl Drop for DisplayRequest {
    fn drop(&mut self) {
        if self.0 != INVALID_HANDLE_VALUE {
            // SAFETY: the handle is this value's own, and is not used again.
            unsafe { CloseHandle(self.0) };
        }
    }
}
