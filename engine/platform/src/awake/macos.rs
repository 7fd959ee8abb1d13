//! Keeps the display on, and the screen saver off, on macOS.

use objc2::rc::Retained;
use objc2::runtime::{NSObjectProtocol, ProtocolObject};
use objc2_foundation::{NSActivityOptions, NSProcessInfo, ns_string};

/// It holds until it is dropped. It also keeps App Nap from slowing the timers of a window that lacks the focus.
pub(super) struct DisplayRequest(Retained<ProtocolObject<dyn NSObjectProtocol>>);

impl Default for DisplayRequest {
    fn default() -> Self {
        let options = NSActivityOptions::UserInitiated | NSActivityOptions::IdleDisplaySleepDisabled;
        Self(
            NSProcessInfo::processInfo()
                .beginActivityWithOptions_reason(options, ns_string!("Gaze or a pad is in use")),
        )
    }
}

impl Drop for DisplayRequest {
    #[expect(unsafe_code, reason = "the binding cannot tell that the object is an activity")]
    fn drop(&mut self) {
        // SAFETY: the object is the one that began the activity.
        unsafe { NSProcessInfo::processInfo().endActivity(&self.0) };
    }
}
