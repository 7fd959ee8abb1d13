//! Describes monitors, including the size in millimetres, which winit does not report.

use winit::monitor::MonitorHandle;

/// A reported width outside this range is false: some monitors report their aspect ratio or zero, and projectors guess.
const WIDTH_MM: std::ops::Range<f32> = 200.0..1300.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Monitor {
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
            None => reported_size_mm(position).filter(|size| WIDTH_MM.contains(&size[0]) && size[1] > 0.0),
        };
        Self { name, position, size_px, size_mm }
    }
}

#[cfg(target_os = "linux")]
fn reported_size_mm(position: [i32; 2]) -> Option<[f32; 2]> {
    use x11rb::connection::Connection;
    use x11rb::protocol::randr::ConnectionExt;

    let (connection, screen) = x11rb::connect(None).ok()?;
    let monitors =
        connection.randr_get_monitors(connection.setup().roots.get(screen)?.root, true).ok()?.reply().ok()?.monitors;
    let monitor = monitors.into_iter().find(|monitor| [monitor.x, monitor.y].map(i32::from) == position)?;
    Some([monitor.width_in_millimeters as f32, monitor.height_in_millimeters as f32])
}

#[cfg(any(windows, target_os = "macos"))]
fn reported_size_mm([x, y]: [i32; 2]) -> Option<[f32; 2]> {
    let display = display_info::DisplayInfo::from_point(x, y).ok()?;
    Some([display.width_mm as f32, display.height_mm as f32])
}
