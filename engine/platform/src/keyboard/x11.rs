//! Asks an X server what each key types.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::ConnectionExt;
use xkbcommon_dl::xkbcommon_option;

/// X11 numbers the keys this much higher than Linux does.
const KEYCODE_OFFSET: u32 = 8;

/// In the first of the user's layouts, with no modifier.
#[expect(unsafe_code, reason = "winit's binding of libxkbcommon is a raw one")]
pub(super) fn characters(scancodes: &[u32]) -> Option<Vec<Option<char>>> {
    let xkb = xkbcommon_option()?;
    let (connection, _) = x11rb::connect(None).ok()?;
    let first = connection.setup().min_keycode;
    let count = connection.setup().max_keycode - first + 1;
    let mapping = connection.get_keyboard_mapping(first, count).ok()?.reply().ok()?;
    let character = |scancode: &u32| {
        let row = (scancode + KEYCODE_OFFSET).checked_sub(first.into())? as usize;
        let keysym = *mapping.keysyms.get(row * usize::from(mapping.keysyms_per_keycode))?;
        // SAFETY: it takes any number, and returns one.
        char::from_u32(unsafe { (xkb.xkb_keysym_to_utf32)(keysym) })
    };
    Some(scancodes.iter().map(character).collect())
}
