//! Asks macOS what each key types.
#![expect(unsafe_code, reason = "winit does not tell the layout, and the objc2 crates do not bind these calls")]

use std::ffi::{c_ulong, c_void};
use std::ptr::NonNull;

use objc2_core_foundation::{CFData, CFRetained, CFString, CFType};

const KEY_ACTION_DISPLAY: u16 = 3;
const NO_DEAD_KEYS: u32 = 1;

#[link(name = "Carbon", kind = "framework")]
unsafe extern "C" {
    static kTISPropertyUnicodeKeyLayoutData: &'static CFString;

    fn TISCopyCurrentKeyboardLayoutInputSource() -> Option<NonNull<CFType>>;
    fn TISGetInputSourceProperty(source: &CFType, key: &CFString) -> *const CFData;
    fn LMGetKbdType() -> u8;
    fn UCKeyTranslate(
        layout: *const c_void,
        key: u16,
        action: u16,
        modifiers: u32,
        keyboard_type: u32,
        options: u32,
        dead_keys: &mut u32,
        length_max: c_ulong,
        length: &mut c_ulong,
        text: *mut u16,
    ) -> i32;
}

/// In the current layout, with no modifier. Call it on the main thread.
pub(super) fn characters(scancodes: &[u32]) -> Option<Vec<Option<char>>> {
    // SAFETY: a function named Copy hands over its reference.
    let source = unsafe { CFRetained::from_raw(TISCopyCurrentKeyboardLayoutInputSource()?) };
    // SAFETY: this property is data, which lives as long as `source`.
    let layout = unsafe { TISGetInputSourceProperty(&source, kTISPropertyUnicodeKeyLayoutData).as_ref() }?;
    let character = |&scancode: &u32| {
        let mut text = [0; 4];
        let mut length = 0;
        // SAFETY: the data is a keyboard layout, and no more than the text's length is written.
        let status = unsafe {
            UCKeyTranslate(
                layout.byte_ptr().cast(),
                scancode as u16,
                KEY_ACTION_DISPLAY,
                0,
                LMGetKbdType().into(),
                NO_DEAD_KEYS,
                &mut 0,
                text.len() as c_ulong,
                &mut length,
                text.as_mut_ptr(),
            )
        };
        char::from_u32(text[0].into()).filter(|_| status == 0 && length == 1)
    };
    Some(scancodes.iter().map(character).collect())
}
