//! Asks Windows what each key types.

use windows_sys::Win32::UI::Input::KeyboardAndMouse::{MAPVK_VK_TO_CHAR, MAPVK_VSC_TO_VK, MapVirtualKeyW};

/// In the calling thread's layout, with no modifier.
#[expect(unsafe_code, reason = "winit does not tell the layout")]
pub(super) fn characters(scancodes: &[u32]) -> Vec<Option<char>> {
    let character = |&scancode: &u32| {
        // SAFETY: it takes any numbers, and returns one.
        let typed = unsafe { MapVirtualKeyW(MapVirtualKeyW(scancode, MAPVK_VSC_TO_VK), MAPVK_VK_TO_CHAR) };
        // The upper half marks a dead key.
        char::from_u32(typed & 0xffff)
    };
    scancodes.iter().map(character).collect()
}
