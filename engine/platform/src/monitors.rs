//! Describes monitors, including what winit does not report: the size in millimetres, and which device each one is.

use winit::monitor::MonitorHandle;

/// A reported width outside this range is false: some monitors report their aspect ratio or zero, and projectors guess.
const WIDTH_MM: std::ops::Range<f32> = 200.0..1300.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Monitor {
    /// On Linux and Windows it names the socket or the slot, which another monitor may take.
    pub name: String,
    /// Its top left on the desktop, in physical pixels.
    pub position: [i32; 2],
    pub size_px: [u32; 2],
    /// `None` if the system reports no believable size.
    pub size_mm: Option<[f32; 2]>,
}

impl Monitor {
    /// `known` saves asking the system again about monitors that have not changed.
    pub fn describe(handle: &MonitorHandle, known: &[Self]) -> Self {
        let name = handle.name().unwrap_or_default();
        let position = handle.position().into();
        let size_px = handle.size().into();
        let is_same = |other: &&Self| other.name == name && other.position == position && other.size_px == size_px;
        let size_mm = match known.iter().find(is_same) {
            Some(unchanged) => unchanged.size_mm,
            None => reported_size_mm(handle).filter(|size| WIDTH_MM.contains(&size[0]) && size[1] > 0.0),
        };
        Self { name, position, size_px, size_mm }
    }

    /// A name that stays with the device, and goes to no other. It waits for the system's answer.
    /// `None` if the system tells nothing better than [`name`](Self::name).
    pub fn device_name(handle: &MonitorHandle) -> Option<String> {
        reported_device_name(handle)
    }
}

#[cfg(target_os = "linux")]
fn reported_size_mm(handle: &MonitorHandle) -> Option<[f32; 2]> {
    let (_, monitor) = x11_monitor(handle)?;
    Some([monitor.width_in_millimeters as f32, monitor.height_in_millimeters as f32])
}

#[cfg(target_os = "linux")]
fn reported_device_name(handle: &MonitorHandle) -> Option<String> {
    use x11rb::protocol::randr::ConnectionExt as _;
    use x11rb::protocol::xproto::{AtomEnum, ConnectionExt as _};

    let (connection, monitor) = x11_monitor(handle)?;
    let edid = connection.intern_atom(true, b"EDID").ok()?.reply().ok()?.atom;
    let request =
        connection.randr_get_output_property(*monitor.outputs.first()?, edid, AtomEnum::ANY, 0, 4, false, false);
    name_in_edid(&request.ok()?.reply().ok()?.data)
}

/// The maker's three letters, the model and the serial number, which follow an EDID's header of eight bytes.
#[cfg(target_os = "linux")]
fn name_in_edid(edid: &[u8]) -> Option<String> {
    let maker = u16::from_be_bytes(*edid.get(8..)?.first_chunk()?);
    let model = u16::from_le_bytes(*edid.get(10..)?.first_chunk()?);
    let serial = u32::from_le_bytes(*edid.get(12..)?.first_chunk()?);
    let letters = String::from_iter([10, 5, 0].map(|shift| char::from(b'@' + (maker >> shift & 0x1f) as u8)));
    // Many makers give every monitor of a model one of these.
    let is_unique = !matches!(serial, 0 | 0x0101_0101);
    is_unique.then(|| format!("{letters}{model:04X}-{serial:08X}"))
}

#[cfg(target_os = "linux")]
fn x11_monitor(
    handle: &MonitorHandle,
) -> Option<(x11rb::rust_connection::RustConnection, x11rb::protocol::randr::MonitorInfo)> {
    use x11rb::connection::Connection;
    use x11rb::protocol::randr::ConnectionExt;

    let (connection, screen) = x11rb::connect(None).ok()?;
    let monitors =
        connection.randr_get_monitors(connection.setup().roots.get(screen)?.root, true).ok()?.reply().ok()?.monitors;
    let position: [i32; 2] = handle.position().into();
    let monitor = monitors.into_iter().find(|monitor| [monitor.x, monitor.y].map(i32::from) == position)?;
    Some((connection, monitor))
}

#[cfg(windows)]
fn reported_size_mm(handle: &MonitorHandle) -> Option<[f32; 2]> {
    let display = display_info::DisplayInfo::from_name(handle.name()?).ok()?;
    Some([display.width_mm as f32, display.height_mm as f32])
}

/// The model and its connection, from a path like `\\?\DISPLAY#DEL40F7#5&1a2b3c&0&UID4352#{...}`.
#[cfg(windows)]
#[expect(unsafe_code, reason = "neither winit nor display-info tells a monitor's device")]
fn reported_device_name(handle: &MonitorHandle) -> Option<String> {
    use windows_sys::Win32::Graphics::Gdi::{DISPLAY_DEVICEW, EnumDisplayDevicesW};
    use windows_sys::Win32::UI::WindowsAndMessaging::EDD_GET_DEVICE_INTERFACE_NAME;

    let slot: Vec<u16> = handle.name()?.encode_utf16().chain([0]).collect();
    let mut device = DISPLAY_DEVICEW { cb: size_of::<DISPLAY_DEVICEW>() as u32, ..Default::default() };
    // SAFETY: the slot's name ends in a zero, and `device` states its own size. A failure leaves its path empty.
    unsafe { EnumDisplayDevicesW(slot.as_ptr(), 0, &mut device, EDD_GET_DEVICE_INTERFACE_NAME) };
    let path = String::from_utf16_lossy(&device.DeviceID);
    let mut parts = path.split('#').skip(1);
    Some(format!("{}-{}", parts.next()?, parts.next()?))
}

/// Found by its number, since winit gives a position in pixels and macOS wants one in points.
#[cfg(target_os = "macos")]
fn reported_size_mm(handle: &MonitorHandle) -> Option<[f32; 2]> {
    use winit::platform::macos::MonitorHandleExtMacOS;

    let display =
        display_info::DisplayInfo::all().ok()?.into_iter().find(|display| display.id == handle.native_id())?;
    Some([display.width_mm as f32, display.height_mm as f32])
}

/// winit's name there is already the model's number.
#[cfg(target_os = "macos")]
fn reported_device_name(_: &MonitorHandle) -> Option<String> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn an_edid_names_its_maker_model_and_serial_number() {
        let edid = [0, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0, 0x10, 0xac, 0xf7, 0x40, 0x4c, 0x32, 0x31, 0x30];
        assert_eq!(name_in_edid(&edid).as_deref(), Some("DEL40F7-3031324C"));
        assert_eq!(name_in_edid(&edid[..15]), None);
    }
}
