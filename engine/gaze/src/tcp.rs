//! A gaze source for any tracker that is reached over TCP. Each such tracker supplies its [`Protocol`].

use std::io::{self, ErrorKind, Read, Write};
use std::marker::PhantomData;
use std::net::{TcpStream, ToSocketAddrs};
use std::num::NonZeroU16;
use std::time::Duration;

use crate::protocol::{Decoded, Protocol};
use crate::socket::wait_for_bytes;
use crate::{Command, DeviceName, GazeSource, Problem, Reading, Sink, SourceEvent, SourceInfo};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
/// Room for the longest burst of requests, a nine-point calibration.
const REQUEST_BYTES: usize = 2048;

pub(crate) struct TcpSource<P> {
    info: SourceInfo,
    /// Kept between reads so that writing requests allocates nothing.
    requests: Vec<u8>,
    /// A server on another machine has that machine's clock, and tells of that machine's monitors.
    is_local: bool,
    protocol: PhantomData<fn() -> P>,
}

impl<P: Protocol> TcpSource<P> {
    /// `info.address` is the server's `HOST:PORT`.
    pub(crate) fn new(info: SourceInfo) -> Self {
        Self { info, requests: Vec::with_capacity(REQUEST_BYTES), is_local: false, protocol: PhantomData }
    }

    /// Writes requests and reads gaze until the connection is of no more use.
    fn exchange(&mut self, mut from: impl Read, mut to: impl Write, sink: &mut Sink) -> io::Result<()> {
        let mut protocol = P::default();
        let mut problem = None;
        sink.set_problem(None);
        let mut bytes = [0; 16 * 1024];
        while sink.keep_reading() {
            self.requests.clear();
            let command =
                sink.take_command().filter(|it| self.is_local || !matches!(it, Command::SelectMonitor { .. }));
            protocol.write_requests(sink.now_s(), command, &mut self.requests);
            to.write_all(&self.requests)?;

            let length = match from.read(&mut bytes) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Err(error) if is_transient(&error) => 0,
                other => other?,
            };
            sink.stamp_arrival();
            zr_profiling::zone!("gaze: scan and publish");
            for decoded in bytes[..length].iter().filter_map(|&byte| protocol.push(byte)) {
                match decoded {
                    Decoded::Reading(reading) if self.is_local => sink.push(reading),
                    Decoded::Reading(reading) => sink.push(Reading { captured_s: None, ..reading }),
                    Decoded::Event(SourceEvent::Monitor(_)) if !self.is_local => {}
                    Decoded::Event(event) => sink.report(event),
                    Decoded::Unreadable => sink.count_unreadable(),
                    Decoded::Other => {}
                }
            }
            if problem != protocol.problem() {
                problem = protocol.problem();
                sink.set_problem(problem.map(Problem::new));
            }
        }
        Ok(())
    }
}

impl<P: Protocol> GazeSource for TcpSource<P> {
    fn info(&self) -> SourceInfo {
        self.info.clone()
    }

    fn stream(&mut self, sink: &mut Sink) -> io::Result<()> {
        let outcome = connect(&self.info.address).and_then(|socket| {
            self.is_local = socket.peer_addr().is_ok_and(|peer| peer.ip().is_loopback());
            // It may be another device that answers this time.
            sink.report(SourceEvent::Named(DeviceName::default()));
            self.exchange(PolledSocket(&socket), &socket, sink)
        });
        // What a server said of its device holds only while that server answers.
        outcome.inspect_err(|_| sink.set_problem(None))
    }
}

/// Checks the form of `HOST:PORT`, without looking the host up.
pub(crate) fn check_address(address: &str) -> Result<&str, String> {
    match address.rsplit_once(':') {
        Some((host, port)) if !host.is_empty() && port.parse::<NonZeroU16>().is_ok() => Ok(address),
        _ => Err("expected HOST:PORT with a port from 1 to 65535, like gp3:127.0.0.1:4242".into()),
    }
}

fn connect(address: &str) -> io::Result<TcpStream> {
    let attempt = |address| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT).ok();
    let socket = address.to_socket_addrs()?.find_map(attempt).ok_or(ErrorKind::NotConnected)?;
    socket.set_nodelay(true)?;
    socket.set_write_timeout(Some(CONNECT_TIMEOUT))?;
    Ok(socket)
}

/// A socket whose reads time out.
struct PolledSocket<'a>(&'a TcpStream);

impl Read for PolledSocket<'_> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        wait_for_bytes(self.0)?;
        self.0.read(bytes)
    }
}

/// Whether a read that failed like this can be tried again.
pub(crate) fn is_transient(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::thread;

    use super::*;
    use crate::handoff::Request;
    use crate::handoff::{self, RING_SAMPLES, Receiver};
    use crate::sources::eyetribe::EyeTribe;
    use crate::sources::eyetribe::tests::{SCREEN, frame};
    use crate::sources::gp3::OpenGaze;
    use crate::{Clock, Geometry, Link, TrackedMonitor};

    /// A sink that wakes the calling thread, and the other end of its hand-off.
    fn sink() -> (Sink, Receiver) {
        let clock = Clock::start();
        let (sender, receiver) = handoff::pair(thread::current(), clock);
        (Sink::new(sender, Geometry::default(), false, clock, None).unwrap(), receiver)
    }

    fn source<P: Protocol>() -> TcpSource<P> {
        TcpSource::new(SourceInfo::new("test", ""))
    }

    fn record(count: usize) -> String {
        let x = if count.is_multiple_of(2) { 0.25 } else { 0.75 };
        format!("<REC CNT=\"{count}\" TIME=\"{count}\" BPOGX=\"{x}\" BPOGY=\"0.5\" BPOGV=\"1\" />\r\n")
    }

    #[test]
    fn a_stream_cut_at_any_byte_gives_the_same_samples() {
        let text = (0..3).map(record).collect::<String>();
        for cut in 1..text.len() {
            let (mut sink, mut receiver) = sink();
            let (head, tail) = text.as_bytes().split_at(cut);
            assert!(source::<OpenGaze>().exchange(head.chain(tail), io::sink(), &mut sink).is_err());
            sink.report_disconnection();
            assert_eq!(receiver.link(), Link::Unreachable);
            assert_eq!(receiver.drain().map(|sample| sample.raw.point.x).collect::<Vec<_>>(), [0.25, 0.75, 0.25]);
            assert_eq!(receiver.counts().dropped(), 0);
        }
    }

    #[test]
    fn a_stalled_frame_loses_counted_samples_and_comes_back_to_the_newest() {
        let (mut sink, mut receiver) = sink();
        let last = "<REC BPOGX=\"0.5\" BPOGY=\"0.9\" BPOGV=\"1\" />";
        let text = (0..5000).map(record).collect::<String>() + last;
        source::<OpenGaze>().exchange(text.as_bytes(), io::sink(), &mut sink).unwrap_err();
        assert_eq!(receiver.counts().overflowed, 5001 - RING_SAMPLES as u64);
        assert_eq!(receiver.newest().unwrap().raw.point.y, 0.9);
        assert_eq!(receiver.drain().count(), RING_SAMPLES);
    }

    #[test]
    fn the_monitors_of_another_computer_are_neither_taken_for_ours_nor_changed() {
        for is_local in [true, false] {
            let (mut sink, mut receiver) = sink();
            let command = Command::SelectMonitor { position: [0, 0], size_px: [800, 600] };
            assert!(receiver.requests.push(Request::Command(command)).is_ok());
            let answer = r#"<ACK ID="SCREEN_SIZE" X="1920" Y="0" WIDTH="1280" HEIGHT="1024" />"#;
            let mut sent = Vec::new();
            TcpSource { is_local, ..source::<OpenGaze>() }
                .exchange(answer.as_bytes(), &mut sent, &mut sink)
                .unwrap_err();
            let monitor = SourceEvent::Monitor(TrackedMonitor::At([1920, 0]));
            assert_eq!(receiver.events.pop().ok(), is_local.then_some(monitor));
            assert_eq!(String::from_utf8(sent).unwrap().contains(r#"SET ID="SCREEN_SIZE""#), is_local);
        }
    }

    #[test]
    fn a_silent_socket_times_out_and_then_still_gives_its_bytes_and_its_end() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let socket = connect(&listener.local_addr().unwrap().to_string()).unwrap();
        let (mut server, _) = listener.accept().unwrap();
        assert_eq!(PolledSocket(&socket).read(&mut [0]).unwrap_err().kind(), ErrorKind::TimedOut);
        server.write_all(b"gaze").unwrap();
        drop(server);
        assert_eq!(io::read_to_string(PolledSocket(&socket)).unwrap(), "gaze");
    }

    fn allocations<P: Protocol>(greeting: &str, message: impl Fn(usize) -> String) -> u64 {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (mut sink, receiver) = sink();
        let gaze_thread = thread::spawn(move || {
            let socket = connect(&address).unwrap();
            let mut source = source::<P>();
            allocation_counter::measure(|| _ = source.exchange(PolledSocket(&socket), &socket, &mut sink))
        });
        let (mut server, _) = listener.accept().unwrap();
        server.write_all(greeting.as_bytes()).unwrap();
        // Each sample waits for its wake, so the parked case is the one measured; the ring overflows too.
        for count in 0..RING_SAMPLES + 100 {
            server.write_all(message(count).as_bytes()).unwrap();
            while receiver.counts().samples <= count as u64 {
                thread::park();
            }
        }
        drop(server);
        gaze_thread.join().unwrap().count_total
    }

    #[test]
    fn the_thread_allocates_nothing_from_the_socket_to_the_wake() {
        assert_eq!(allocations::<OpenGaze>("", |count| record(count) + "garbage\r\n"), 0);
        assert_eq!(allocations::<EyeTribe>(SCREEN, |count| frame(33 * count as u64, 7, 480.5, 270.25)), 0);
    }
}
