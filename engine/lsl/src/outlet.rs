//! Publishes a stream of text markers.

use std::collections::VecDeque;
use std::io;
use std::time::Duration;

use labstream::{Channel, Format, Outlet, StreamInfo};

const HELD_MAX: usize = 4096;
/// The library throws away what it has not sent by the time that an outlet closes, and cannot be asked to flush.
const LINGER: Duration = Duration::from_millis(300);

/// A stream of type `Markers`. It listens on every network interface, and anyone who can reach one may read it.
pub struct MarkerOutlet {
    outlet: Outlet,
    /// What was pushed while nobody read. A recorder takes a second to connect, and would miss a run's first markers.
    held: VecDeque<(String, f64)>,
}

impl MarkerOutlet {
    pub fn open(name: &str) -> io::Result<Self> {
        let builder = StreamInfo::builder(name, "Markers", Format::String).channels([Channel::new("marker")]);
        // By this id a recorder finds the stream again after a restart, and not that of the next computer.
        let host = builder.clone().build().map_err(io::Error::other)?.hostname().to_owned();
        let info = builder.source_id(&format!("{name} on {host}")).build().map_err(io::Error::other)?;
        Ok(Self { outlet: Outlet::new(info).map_err(io::Error::other)?, held: VecDeque::new() })
    }

    /// `monotonic_s` is on the machine's [monotonic clock](zr_gaze::monotonic_clock_s), which is LSL's too.
    pub fn push(&mut self, text: String, monotonic_s: f64) {
        if self.held.len() == HELD_MAX {
            self.held.pop_front();
        }
        self.held.push_back((text, monotonic_s));
    }

    /// Sends what has been pushed, if anyone reads the stream. It does not wait for the network.
    pub fn send(&mut self) {
        if !self.held.is_empty() && self.outlet.has_consumers() {
            for (text, monotonic_s) in self.held.drain(..) {
                // It fails only for a stream of several channels.
                _ = self.outlet.push_text_at(&text, monotonic_s);
            }
        }
    }
}

impl Drop for MarkerOutlet {
    fn drop(&mut self) {
        self.send();
        if self.outlet.has_consumers() {
            std::thread::sleep(LINGER);
        }
    }
}
