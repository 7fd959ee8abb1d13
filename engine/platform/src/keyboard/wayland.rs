//! Asks a Wayland compositor for its keymap, and looks up what each key types.

use std::ffi::{CStr, CString};
use std::fs::File;
use std::os::unix::fs::FileExt;

use wayland_client::globals::registry_queue_init;
use wayland_client::protocol::wl_keyboard::{self, WlKeyboard};
use wayland_client::protocol::wl_seat::{self, Capability, WlSeat};
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum};
use xkbcommon_dl::xkb_context_flags::XKB_CONTEXT_NO_DEFAULT_INCLUDES;
use xkbcommon_dl::xkb_keymap_compile_flags::XKB_KEYMAP_COMPILE_NO_FLAGS;
use xkbcommon_dl::xkb_keymap_format::XKB_KEYMAP_FORMAT_TEXT_V1;
use xkbcommon_dl::xkbcommon_option;

use crate::wayland_window::ignore_registry_events;

/// A keymap numbers the keys this much higher than Linux does.
const KEYCODE_OFFSET: u32 = 8;

/// In the first of the user's layouts, with no modifier.
pub(super) fn characters(scancodes: &[u32]) -> Option<Vec<Option<char>>> {
    let connection = Connection::connect_to_env().ok()?;
    let (globals, mut queue) = registry_queue_init(&connection).ok()?;
    let _seat: WlSeat = globals.bind(&queue.handle(), 1..=1, ()).ok()?;
    let mut keymap = Keymap(None);
    // The first answer tells that the seat has a keyboard, and the second brings its keymap.
    queue.roundtrip(&mut keymap).ok()?;
    queue.roundtrip(&mut keymap).ok()?;
    look_up(&keymap.0?, scancodes)
}

#[expect(unsafe_code, reason = "winit's binding of libxkbcommon is a raw one")]
fn look_up(text: &CStr, scancodes: &[u32]) -> Option<Vec<Option<char>>> {
    let xkb = xkbcommon_option()?;
    // SAFETY: each object is checked for null before its use, and released once, after its last. A keymap keeps its
    // own reference to its context, and a state to its keymap.
    unsafe {
        let context = (xkb.xkb_context_new)(XKB_CONTEXT_NO_DEFAULT_INCLUDES).as_mut()?;
        let keymap = (xkb.xkb_keymap_new_from_string)(
            context,
            text.as_ptr(),
            XKB_KEYMAP_FORMAT_TEXT_V1,
            XKB_KEYMAP_COMPILE_NO_FLAGS,
        );
        (xkb.xkb_context_unref)(context);
        let state = (xkb.xkb_state_new)(keymap.as_mut()?);
        (xkb.xkb_keymap_unref)(keymap);
        if state.is_null() {
            return None;
        }
        let character = |code: &u32| char::from_u32((xkb.xkb_state_key_get_utf32)(state, code + KEYCODE_OFFSET));
        let characters = scancodes.iter().map(character).collect();
        (xkb.xkb_state_unref)(state);
        Some(characters)
    }
}

/// Its text, once that has come.
struct Keymap(Option<CString>);

impl Dispatch<WlSeat, ()> for Keymap {
    fn event(_: &mut Self, seat: &WlSeat, event: wl_seat::Event, _: &(), _: &Connection, queue: &QueueHandle<Self>) {
        if let wl_seat::Event::Capabilities { capabilities: WEnum::Value(capabilities) } = event
            && capabilities.contains(Capability::Keyboard)
        {
            seat.get_keyboard(queue, ());
        }
    }
}

impl Dispatch<WlKeyboard, ()> for Keymap {
    fn event(
        keymap: &mut Self,
        _: &WlKeyboard,
        event: wl_keyboard::Event,
        _: &(),
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        let wl_keyboard::Event::Keymap { fd, size, .. } = event else { return };
        let mut bytes = vec![0; size as usize];
        // Other programs may share the file's position, so it is read without moving that.
        if File::from(fd).read_exact_at(&mut bytes, 0).is_ok() {
            keymap.0 = CStr::from_bytes_until_nul(&bytes).ok().map(CStr::to_owned);
        }
    }
}

ignore_registry_events!(Keymap);
