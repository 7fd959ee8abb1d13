//! Hides and confines the pointer, in the way that each window system needs.

use anyhow::Result;
use winit::event_loop::ActiveEventLoop;
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::{Cursor, CursorGrabMode, CustomCursor, Window};
use zr_platform::MouseSteps;

use crate::PointerMode;

/// A grab fails while another program has one, as a window manager does while the user switches windows.
const GRAB_AGAIN_AFTER_S: f64 = 0.25;
const BLANK_SIDE_PX: u16 = 32;

pub(crate) struct Pointer {
    pub(crate) steps: MouseSteps,
    mode: PointerMode,
    /// On Windows winit pins a pointer that is both hidden and confined to the window's middle. One that must move
    /// is therefore given this blank image, and is not hidden. Absent on other systems.
    blank: Option<CustomCursor>,
    must_move: bool,
    /// Present while the grab that is wanted has failed.
    grab_again_at_s: Option<f64>,
}

impl Pointer {
    pub(crate) fn new(event_loop: &ActiveEventLoop) -> Result<Self> {
        let pixels = vec![0; usize::from(BLANK_SIDE_PX).pow(2) * 4];
        let image = CustomCursor::from_rgba(pixels, BLANK_SIDE_PX, BLANK_SIDE_PX, 0, 0)?;
        Ok(Self {
            steps: MouseSteps::default(),
            mode: PointerMode::Free,
            blank: cfg!(windows).then(|| event_loop.create_custom_cursor(image)),
            must_move: true,
            grab_again_at_s: None,
        })
    }

    pub(crate) fn sync(&mut self, window: &Window, mode: PointerMode, now_s: f64) {
        let must_move = mode != PointerMode::MouseLook || self.steps.is_absolute();
        let has_changed = self.mode != mode || self.must_move != must_move;
        if has_changed {
            self.mode = mode;
            self.must_move = must_move;
            self.set_image(window);
        }
        if has_changed || self.grab_again_at_s.is_some_and(|again_s| now_s >= again_s) {
            self.grab(window, now_s);
        }
    }

    fn set_image(&self, window: &Window) {
        let is_free = self.mode == PointerMode::Free;
        let blank = self.blank.clone().filter(|_| !is_free && self.must_move);
        window.set_cursor_visible(is_free || blank.is_some());
        if self.blank.is_some() {
            window.set_cursor(blank.map(Cursor::Custom).unwrap_or_default());
        }
    }

    /// Confining the pointer keeps a wild click off other windows. macOS can only lock it in place.
    fn grab(&mut self, window: &Window, now_s: f64) {
        let grab = match self.mode {
            PointerMode::Free => CursorGrabMode::None,
            _ if !cfg!(target_os = "macos") => CursorGrabMode::Confined,
            PointerMode::MouseLook => CursorGrabMode::Locked,
            PointerMode::Confined => CursorGrabMode::None,
        };
        let is_granted = window.set_cursor_grab(grab).is_ok();
        self.grab_again_at_s = (!is_granted).then_some(now_s + GRAB_AGAIN_AFTER_S);
        let is_x11 = window.window_handle().is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Xlib(_)));
        self.steps.comes_twice = is_x11 && is_granted && grab != CursorGrabMode::None;
    }
}
