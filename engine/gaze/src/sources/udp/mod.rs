//! The source for any program that sends lines of text over UDP. `docs/trackers.md` gives the format.

mod gate;
pub(crate) mod line;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};

use self::gate::Gate;
use self::line::Line;
use crate::socket::wait_for_bytes;
use crate::tcp::is_transient;
use crate::{DeviceName, GazeSource, Problem, Sink, SourceEvent, SourceInfo, SourceKind};

pub(crate) const KIND: SourceKind = SourceKind {
    name: "udp",
    usage: "udp[:PORT]",
    is_searched: false,
    open: |text| Ok(Box::new(Udp { address: address(text.unwrap_or("4243"))?, socket: None })),
};

const DATAGRAM_BYTES_MAX: usize = 65_536;
/// Holds a second at 2000 Hz, should this thread be kept from the processor.
const QUEUE_BYTES: usize = 2 << 20;
/// Bad lines are the cause of there being no gaze only after this long without a good one.
const COMPLAINS_AFTER_S: f64 = 0.5;
const NOTHING_ARRIVES: &str = "No gaze arrives by UDP. Start the program that sends it, and check its port.";

/// A port alone is on the loopback interface, which no other machine can reach.
fn address(text: &str) -> Result<SocketAddr, String> {
    let on_loopback = text.parse().map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    let address = on_loopback.or_else(|_| text.parse()).ok().filter(|address| address.port() != 0);
    address.ok_or_else(|| {
        "expected a port from 1 to 65535, like udp:4243, or to let other machines send, udp:0.0.0.0:4243".into()
    })
}

struct Udp {
    address: SocketAddr,
    /// It stays open through a silence, so that the first samples after one are not lost.
    socket: Option<UdpSocket>,
}

impl GazeSource for Udp {
    fn info(&self) -> SourceInfo {
        SourceInfo { title: "UDP", ..SourceInfo::new(KIND.name, self.address.to_string()) }
    }

    fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
        let socket = match &self.socket {
            Some(socket) => socket,
            None => self.socket.insert(listen(self.address, sink)?),
        };
        let mut lines = Lines::new(sink.now_s());
        let mut datagram = [0; DATAGRAM_BYTES_MAX];
        while sink.keep_reading() {
            let length = match wait_for_bytes(socket).and_then(|()| socket.recv(&mut datagram)) {
                Err(error) if is_transient(&error) => 0,
                other => other?,
            };
            lines.take(&datagram[..length], sink);
        }
        Ok(())
    }
}

fn listen(address: SocketAddr, sink: &mut Sink) -> io::Result<UdpSocket> {
    let socket = UdpSocket::bind(address).inspect_err(|error| {
        sink.set_problem(Some(Problem::new(format!("The UDP port {address} cannot be opened: {error}."))));
    })?;
    socket.set_nonblocking(true)?;
    // A system may grant less, or refuse.
    _ = rustix::net::sockopt::set_socket_recv_buffer_size(&socket, QUEUE_BYTES);
    sink.set_problem(Some(Problem::new(NOTHING_ARRIVES)));
    Ok(socket)
}

/// Passes the lines of each datagram to the sink, and says what is wrong while none of them is a sample.
struct Lines {
    gate: Gate,
    name: DeviceName,
    last_sample_s: f64,
    last_fault: &'static str,
    /// What the sink was last told. Absent until it has been told anything.
    problem: Option<Option<&'static str>>,
}

impl Lines {
    fn new(now_s: f64) -> Self {
        Self {
            gate: Gate::new(now_s),
            name: DeviceName::default(),
            last_sample_s: now_s,
            last_fault: NOTHING_ARRIVES,
            problem: None,
        }
    }

    fn take(&mut self, datagram: &[u8], sink: &mut Sink) {
        let now_s = sink.stamp_arrival();
        for text in datagram.split(|&byte| byte == b'\n').filter(|text| !text.trim_ascii().is_empty()) {
            match line::parse(text) {
                Ok(Line::Sample(reading)) => {
                    match self.gate.admit(reading.tracker_s, now_s) {
                        Ok(()) => sink.push(reading),
                        Err(loss) => sink.count_loss(loss),
                    }
                    self.last_sample_s = now_s;
                    self.last_fault = NOTHING_ARRIVES;
                    self.tell(None, sink);
                }
                Ok(Line::Name(name)) if name == self.name => {}
                Ok(Line::Name(name)) => {
                    self.name = name;
                    sink.report(SourceEvent::Named(name));
                }
                Err(fault) => {
                    self.last_fault = fault;
                    sink.count_unreadable();
                }
            }
        }
        if now_s - self.last_sample_s > COMPLAINS_AFTER_S {
            self.tell(Some(self.last_fault), sink);
        }
    }

    fn tell(&mut self, problem: Option<&'static str>, sink: &mut Sink) {
        if self.problem.replace(problem) != Some(problem) {
            sink.set_problem(problem.map(Problem::new));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Clock, Geometry, handoff};

    #[test]
    fn only_a_whole_address_reaches_beyond_this_machine() {
        assert_eq!(address("9").unwrap().to_string(), "127.0.0.1:9");
        assert_eq!(address("0.0.0.0:9").unwrap().to_string(), "0.0.0.0:9");
        assert!(["", "0", "70000", "host:9", "0.0.0.0"].iter().all(|text| address(text).is_err()));
    }

    #[test]
    fn samples_and_garbage_allocate_nothing() {
        let clock = Clock::start();
        let (sender, receiver) = handoff::pair(std::thread::current(), clock);
        let mut sink = Sink::new(sender, Geometry::default(), false, clock, None).unwrap();
        let datagram = b"name,Mine\n2,0.5,0.5\n\xff\n1.5,,,0.5,0.5,3,0.5,0.5,3\n";
        let allocations = allocation_counter::measure(|| Lines::new(-1.0).take(datagram, &mut sink));
        assert_eq!((allocations.count_total, receiver.counts().samples, receiver.counts().dropped()), (0, 1, 2));
    }
}
