//! Gives a program time to close its files when its console is closed on Windows.

use std::sync::atomic::{AtomicBool, Ordering};

static IS_CLOSING: AtomicBool = AtomicBool::new(false);

/// Call it after any handler for Ctrl-C has been set, since Windows asks the newest handler first.
/// Elsewhere it does nothing, as a closed terminal sends a signal that ends no process that catches it.
#[cfg_attr(windows, expect(unsafe_code, reason = "the ctrlc crate's handler returns at once"))]
pub fn catch_console_close() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{CTRL_CLOSE_EVENT, SetConsoleCtrlHandler};

        /// Windows ends the process as soon as this returns from a close, or else after five seconds.
        extern "system" fn hold_process(event: u32) -> windows_sys::core::BOOL {
            if event != CTRL_CLOSE_EVENT {
                return 0;
            }
            IS_CLOSING.store(true, Ordering::Relaxed);
            loop {
                std::thread::park();
            }
        }

        // SAFETY: the handler is a plain function, which any thread may call.
        unsafe { SetConsoleCtrlHandler(Some(hold_process), 1) };
    }
}

/// Once this is true, the program has five seconds left.
pub fn console_is_closing() -> bool {
    IS_CLOSING.load(Ordering::Relaxed)
}
