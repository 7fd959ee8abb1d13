//! X11's feedback: the Present extension tells when each pixmap that the driver presented was put on the display.
//! A driver that copies its pictures to the server instead, as software ones do, causes no event.

use std::collections::VecDeque;

use rustix::time::{ClockId, clock_gettime};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;
use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::Event;
use x11rb::protocol::present::{CompleteKind, CompleteMode, CompleteNotifyEvent, ConnectionExt, EventMask};
use x11rb::rust_connection::RustConnection;

use super::{DisplayFeedback, FrameFate, Shown};

/// A frame that has had no event by then will get none.
const FORGET_AFTER_S: f64 = 0.5;
/// The refresh period is measured over this many refreshes, and a longer gap between two frames starts that anew.
const REFRESHES_MEASURED: u64 = 16;
/// Two measurements that differ by more than this share show a variable refresh rate.
const STEADY_WITHIN: f64 = 0.01;

pub(super) struct PresentFeedback {
    connection: RustConnection,
    /// Each present causes one event, in order. With the time of each on the monotonic clock.
    presented: VecDeque<(u64, f64)>,
    refresh: RefreshMeter,
    /// XWayland does not know when its compositor shows a frame.
    is_xwayland: bool,
}

impl PresentFeedback {
    /// `None` for a window that is not on X11, or whose server lacks the extension.
    pub(super) fn open(window: &Window) -> Option<Self> {
        let RawWindowHandle::Xlib(handle) = window.window_handle().ok()?.as_raw() else { return None };
        Self::listen(None, handle.window.try_into().ok()?)
    }

    /// It has a connection of its own, so that it takes no event from winit or the driver.
    fn listen(display: Option<&str>, window: u32) -> Option<Self> {
        let (connection, _) = x11rb::connect(display).ok()?;
        connection.present_query_version(1, 0).ok()?.reply().ok()?;
        let id = connection.generate_id().ok()?;
        connection.present_select_input(id, window, EventMask::COMPLETE_NOTIFY).ok()?.check().ok()?;
        let is_xwayland = connection.extension_information("XWAYLAND").ok()?.is_some();
        Some(Self { connection, presented: VecDeque::new(), refresh: RefreshMeter::default(), is_xwayland })
    }

    fn next_completion(&self) -> Option<CompleteNotifyEvent> {
        loop {
            match self.connection.poll_for_event().ok()?? {
                Event::PresentCompleteNotify(event) if event.kind == CompleteKind::PIXMAP => return Some(event),
                _ => {}
            }
        }
    }
}

fn monotonic_s() -> f64 {
    let now = clock_gettime(ClockId::Monotonic);
    now.tv_sec as f64 + now.tv_nsec as f64 * 1e-9
}

impl DisplayFeedback for PresentFeedback {
    fn name(&self) -> &'static str {
        "X11 Present"
    }

    fn before_present(&mut self, frame: u64) {
        let now_s = monotonic_s();
        self.presented.retain(|&(_, at_s)| now_s - at_s < FORGET_AFTER_S);
        self.presented.push_back((frame, now_s));
    }

    fn poll(&mut self, now_s: f64) -> Option<FrameFate> {
        let server_now_s = monotonic_s();
        let event = self.next_completion()?;
        let (frame, _) = self.presented.pop_front()?;
        if event.mode == CompleteMode::SKIP {
            return Some(FrameFate { frame, shown: None });
        }
        let at_s = event.ust as f64 * 1e-6;
        // A server on another machine has another clock.
        if (server_now_s - at_s).abs() > FORGET_AFTER_S {
            return None;
        }
        let refresh_s = self.refresh.measure(event.msc, at_s);
        // A copy may have gone to a compositing window manager, which shows it later.
        let is_measured = event.mode == CompleteMode::FLIP && !self.is_xwayland;
        Some(FrameFate { frame, shown: Some(Shown { at_s: at_s + now_s - server_now_s, refresh_s, is_measured }) })
    }
}

/// The server counts refreshes but does not state their period.
#[derive(Default)]
struct RefreshMeter {
    /// The count and the time at which this measurement began.
    since: Option<(u64, f64)>,
    last_s: f64,
    steady_s: Option<f64>,
}

impl RefreshMeter {
    fn measure(&mut self, count: u64, at_s: f64) -> Option<f64> {
        let (first_count, first_s) = *self.since.get_or_insert((count, at_s));
        // Another monitor has another counter.
        let refreshes = count.wrapping_sub(first_count);
        if refreshes >= REFRESHES_MEASURED {
            if refreshes < 2 * REFRESHES_MEASURED {
                let period_s = (at_s - first_s) / refreshes as f64;
                self.steady_s = ((period_s / self.last_s - 1.0).abs() < STEADY_WITHIN).then_some(period_s);
                self.last_s = period_s;
            }
            self.since = Some((count, at_s));
        }
        self.steady_s
    }
}

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader};
    use std::process::{Command, Stdio};
    use std::time::{Duration, Instant};

    use x11rb::protocol::xproto::{ConnectionExt as _, CreateWindowAux, WindowClass};

    use super::*;

    #[test]
    fn a_steady_refresh_is_measured_and_a_variable_one_is_not() {
        let period_of = |interval_s: fn(u64) -> f64| {
            let mut meter = RefreshMeter::default();
            let mut at_s = 0.0;
            let periods = (0..70).map(|count| {
                at_s += interval_s(count);
                meter.measure(count, at_s)
            });
            periods.fold(None, |_, period_s| period_s)
        };
        assert!((period_of(|_| 1.0 / 144.0).unwrap() - 1.0 / 144.0).abs() < 1e-9);
        assert_eq!(period_of(|count| 0.007 + count as f64 * 1e-4), None);
    }

    /// The test presents pixmaps as a driver would, on a virtual server.
    #[test]
    fn each_presented_pixmap_is_told_in_order_with_a_time_on_the_callers_clock() {
        let arguments = "-displayfd 1 -screen 0 64x64x24 -nolisten tcp -terminate".split(' ');
        let mut server =
            Command::new("Xvfb").args(arguments).stdout(Stdio::piped()).spawn().expect("scripts/test installs it");
        let number = BufReader::new(server.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let (driver, _) = x11rb::connect(Some(&display)).unwrap();
        let root = driver.setup().roots[0].root;
        let window = driver.generate_id().unwrap();
        let pixmap = driver.generate_id().unwrap();
        driver
            .create_window(24, window, root, 0, 0, 64, 64, 0, WindowClass::INPUT_OUTPUT, 0, &CreateWindowAux::new())
            .unwrap();
        driver.create_pixmap(24, pixmap, window, 64, 64).unwrap();
        driver.map_window(window).unwrap().check().unwrap();

        let mut feedback = PresentFeedback::listen(Some(&display), window).unwrap();
        let clock = Instant::now();
        for frame in 7..10 {
            let presented_s = clock.elapsed().as_secs_f64();
            feedback.before_present(frame);
            driver.present_pixmap(window, pixmap, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, &[]).unwrap().check().unwrap();
            let fate = loop {
                assert!(clock.elapsed() < Duration::from_secs(30), "no event came");
                if let Some(fate) = feedback.poll(clock.elapsed().as_secs_f64()) {
                    break fate;
                }
                std::thread::sleep(Duration::from_millis(1));
            };
            assert_eq!((fate.frame, fate.shown.unwrap().is_measured), (frame, false));
            assert!((presented_s - 0.05..clock.elapsed().as_secs_f64() + 0.05).contains(&fate.shown.unwrap().at_s));
        }
        drop((feedback, driver));
        server.wait().unwrap();
    }
}
