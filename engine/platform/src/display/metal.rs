//! Asks macOS for the beat of the window's display, through a display link.
//!
//! A drawable could tell its own time of display, but wgpu keeps its drawables private.
#![expect(unsafe_code, reason = "wgpu tells no time of display")]
#![expect(deprecated, reason = "the display link that replaces this one needs macOS 14")]

use std::ffi::c_void;
use std::ptr::{self, NonNull};
use std::sync::{Arc, Mutex};

use objc2_core_foundation::CFRetained;
use objc2_core_video::{
    CVDisplayLink, CVGetCurrentHostTime, CVGetHostClockFrequency, CVOptionFlags, CVReturn, CVTimeStamp,
    kCVReturnSuccess,
};
use winit::platform::macos::MonitorHandleExtMacOS;
use winit::window::Window;

use super::DisplayFeedback;
use super::estimate::{EstimatedFeedback, Refresh, RefreshClock};

const FIND_DISPLAY_EVERY_S: f64 = 0.5;

/// Written by the link's own thread. It is static, so that a late call can never outlive it.
static NEXT_REFRESH: Mutex<Option<Refresh>> = Mutex::new(None);

/// Estimates. `None` if no link can be started.
pub(super) fn display_link_feedback(window: &Arc<Window>) -> Option<Box<dyn DisplayFeedback>> {
    let display = window.current_monitor()?.native_id();
    let mut made = ptr::null_mut();
    // SAFETY: it writes one pointer, to a link whose reference it hands over, or leaves it null.
    let link = unsafe {
        CVDisplayLink::create_with_cg_display(display, NonNull::from(&mut made));
        CFRetained::from_raw(NonNull::new(made)?)
    };
    // SAFETY: the callback reads no user data.
    unsafe { link.set_output_callback(Some(note_refresh), ptr::null_mut()) };
    if link.start() != kCVReturnSuccess {
        return None;
    }
    Some(Box::new(EstimatedFeedback::new(DisplayLink { link, display, window: window.clone(), find_at_s: 0.0 })))
}

struct DisplayLink {
    link: CFRetained<CVDisplayLink>,
    display: u32,
    window: Arc<Window>,
    /// When to look again which display the window is on.
    find_at_s: f64,
}

impl RefreshClock for DisplayLink {
    const NAME: &'static str = "display link";

    fn now_s(&self) -> f64 {
        seconds(CVGetCurrentHostTime())
    }

    fn refresh(&mut self) -> Option<Refresh> {
        let now_s = self.now_s();
        if now_s >= self.find_at_s {
            self.find_at_s = now_s + FIND_DISPLAY_EVERY_S;
            let display = self.window.current_monitor()?.native_id();
            if std::mem::replace(&mut self.display, display) != display {
                self.link.set_current_cg_display(display);
            }
        }
        *NEXT_REFRESH.lock().ok()?
    }
}

impl Drop for DisplayLink {
    fn drop(&mut self) {
        self.link.stop();
    }
}

unsafe extern "C-unwind" fn note_refresh(
    _: NonNull<CVDisplayLink>,
    _: NonNull<CVTimeStamp>,
    output: NonNull<CVTimeStamp>,
    _: CVOptionFlags,
    _: NonNull<CVOptionFlags>,
    _: *mut c_void,
) -> CVReturn {
    // SAFETY: the stamp is valid during the call.
    let output = unsafe { output.as_ref() };
    if let Ok(mut next) = NEXT_REFRESH.lock()
        && output.videoTimeScale > 0
    {
        let period_s = output.videoRefreshPeriod as f64 / f64::from(output.videoTimeScale);
        *next = Some(Refresh { at_s: seconds(output.hostTime), period_s });
    }
    kCVReturnSuccess
}

fn seconds(host_ticks: u64) -> f64 {
    host_ticks as f64 / CVGetHostClockFrequency()
}
