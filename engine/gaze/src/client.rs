//! The gaze thread: read, stamp, scan, filter, publish, wake.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::calibration::PATIENCE_S;
use crate::clock::ClockMap;
use crate::eyetribe::EyeTribe;
use crate::handoff::Publisher;
use crate::opengaze::OpenGaze;
use crate::protocol::{Command, Decoded, News, Protocol};
use crate::{Clock, Filter, Geometry, Link, RawSample, Sample, Stamps, TrackerKind, host};

const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_AFTER: Duration = Duration::from_millis(400);
/// How often a thread with nothing to read looks up to see whether it should stop.
const READ_TIMEOUT: Duration = Duration::from_millis(100);
/// A tracker sends records even with nobody before it, so this much silence means that it is gone.
const SILENT_AFTER_S: f64 = 0.75;
const RECONNECT_AFTER_S: f64 = 3.0;
/// Room for the longest burst of requests, a nine-point calibration.
const REQUEST_BYTES: usize = 2048;

pub(crate) struct Client {
    publisher: Publisher,
    geometry: Geometry,
    clock: Clock,
    stop: Arc<AtomicBool>,
    /// Only then can the tracker's ticks be this machine's.
    is_local: bool,
}

impl Client {
    pub(crate) fn new(publisher: Publisher, geometry: Geometry, clock: Clock, stop: Arc<AtomicBool>) -> Self {
        Self { publisher, geometry, clock, stop, is_local: false }
    }

    pub(crate) fn run(mut self, kind: TrackerKind, address: &str) {
        zr_profiling::name_thread("gaze");
        host::raise_thread_priority();
        let mut requests = Vec::with_capacity(REQUEST_BYTES);
        while !self.stop.load(Ordering::Relaxed) {
            let stream = open(address);
            let peer = stream.as_ref().and_then(|stream| stream.peer_addr().ok());
            self.is_local = peer.is_some_and(|peer| peer.ip().is_loopback());
            let link = match (stream, kind) {
                (None, _) => Link::Unreachable,
                (Some(stream), TrackerKind::Gp3) => self.stream(OpenGaze::new(), &stream, &stream, &mut requests),
                (Some(stream), TrackerKind::EyeTribe) => {
                    self.stream(EyeTribe::default(), &stream, &stream, &mut requests)
                }
            };
            self.publisher.set_link(link);
            self.publisher.wake();
            std::thread::park_timeout(RETRY_AFTER);
            // A calibration that was asked of the old connection must not start unseen on the new one.
            while self.next_command().is_some() {}
        }
    }

    fn next_command(&mut self) -> Option<Command> {
        let command = self.publisher.commands.pop().ok()?;
        if let Command::Geometry(geometry) = command {
            self.geometry = geometry;
        }
        Some(command)
    }

    /// Publishes until the connection is of no more use, and says why.
    fn stream(
        &mut self,
        mut protocol: impl Protocol,
        mut from: impl Read,
        mut to: impl Write,
        requests: &mut Vec<u8>,
    ) -> Link {
        let mut bytes = [0; 16 * 1024];
        let mut clock_map = ClockMap::default();
        let mut filter = Filter::new(self.geometry);
        // Silence counts from here. A tracker may send no gaze while it calibrates.
        let mut expected_from_s = self.clock.now_s();

        while !self.stop.load(Ordering::Relaxed) {
            let command = self.next_command();
            match command {
                Some(Command::Geometry(geometry)) => filter = Filter::new(geometry),
                Some(Command::Calibrate(_)) => expected_from_s = self.clock.now_s() + PATIENCE_S,
                Some(Command::StopCalibrating) => expected_from_s = self.clock.now_s(),
                Some(Command::Watch(..) | Command::Mark(_)) | None => {}
            }
            requests.clear();
            protocol.speak(self.clock.now_s(), command, requests);
            if to.write_all(requests).is_err() {
                return Link::Unreachable;
            }

            let length = match from.read(&mut bytes) {
                Ok(length @ 1..) => length,
                Err(error) if is_passing(&error) => 0,
                Ok(0) | Err(_) => return Link::Unreachable,
            };
            let arrival_s = self.clock.now_s();
            zr_profiling::zone!("gaze: scan and publish");
            let mut published = false;
            for decoded in bytes[..length].iter().filter_map(|&byte| protocol.push(byte)) {
                match decoded {
                    Decoded::Reading(reading) => {
                        if reading.vendor_filtered {
                            self.publisher.count_vendor_filtered();
                        }
                        let time_s = clock_map.map(reading.tracker_s, arrival_s);
                        let tick_s = reading.tick_clock_s.filter(|_| self.is_local);
                        let captured_s = tick_s.and_then(|tick_s| self.clock.captured_s(tick_s, arrival_s));
                        let stamps = Stamps {
                            captured_s: captured_s.unwrap_or(time_s),
                            capture_is_measured: captured_s.is_some(),
                            arrived_s: arrival_s,
                            ..Stamps::default()
                        };
                        let sample = {
                            zr_profiling::zone!("gaze: filter");
                            filter.push(RawSample { time_s, point: reading.point, valid: reading.valid })
                        };
                        self.publisher.publish(Sample {
                            eyes: reading.eyes,
                            each_eye: reading.each_eye,
                            stamps,
                            ..sample
                        });
                        self.publisher.count_missed(reading.missed);
                        published = true;
                    }
                    Decoded::News(news) => {
                        if matches!(news, News::PointStarted(..) | News::PointDone) {
                            expected_from_s = arrival_s + PATIENCE_S;
                        }
                        if self.publisher.news.push(news).is_err() {
                            self.publisher.count_unreadable();
                        }
                    }
                    Decoded::Unreadable => self.publisher.count_unreadable(),
                    Decoded::Other => {}
                }
            }
            if published {
                expected_from_s = expected_from_s.max(arrival_s);
                self.publisher.set_link(Link::Streaming);
                self.publisher.wake();
            } else if arrival_s - expected_from_s > RECONNECT_AFTER_S {
                break;
            } else if arrival_s - expected_from_s > SILENT_AFTER_S {
                self.publisher.set_link(Link::Silent);
            }
        }
        Link::Silent
    }
}

fn open(address: &str) -> Option<TcpStream> {
    let connect = |address| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT).ok();
    let stream = address.to_socket_addrs().ok()?.find_map(connect)?;
    stream.set_nodelay(true).ok()?;
    stream.set_read_timeout(Some(READ_TIMEOUT)).ok()?;
    stream.set_write_timeout(Some(CONNECT_TIMEOUT)).ok()?;
    Some(stream)
}

pub(crate) fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::thread;

    use super::*;
    use crate::handoff::{self, RING_SAMPLES, Receiver};

    fn client_waking(frame_thread: thread::Thread) -> (Client, Receiver) {
        let clock = Clock::start();
        let (publisher, receiver) = handoff::pair(frame_thread, clock);
        (Client::new(publisher, Geometry::default(), clock, Arc::default()), receiver)
    }

    fn record(count: usize) -> String {
        let x = if count.is_multiple_of(2) { 0.25 } else { 0.75 };
        format!("<REC CNT=\"{count}\" TIME=\"{count}\" BPOGX=\"{x}\" BPOGY=\"0.5\" BPOGV=\"1\" />\r\n")
    }

    #[test]
    fn a_stream_cut_at_any_byte_gives_the_same_samples() {
        let text = (0..3).map(record).collect::<String>();
        for cut in 1..text.len() {
            let (mut client, mut receiver) = client_waking(thread::current());
            let (head, tail) = text.as_bytes().split_at(cut);
            assert_eq!(
                client.stream(OpenGaze::new(), head.chain(tail), io::sink(), &mut Vec::new()),
                Link::Unreachable
            );
            assert_eq!(receiver.drain().map(|sample| sample.raw.point.x).collect::<Vec<_>>(), [0.25, 0.75, 0.25]);
            assert_eq!(receiver.counts().dropped(), 0);
        }
    }

    #[test]
    fn a_stalled_frame_loses_counted_samples_and_comes_back_to_the_newest() {
        let (mut client, mut receiver) = client_waking(thread::current());
        let last = "<REC BPOGX=\"0.5\" BPOGY=\"0.9\" BPOGV=\"1\" />";
        let text = (0..5000).map(record).collect::<String>() + last;
        client.stream(OpenGaze::new(), text.as_bytes(), io::sink(), &mut Vec::new());
        assert_eq!(receiver.counts().overflowed, 5001 - RING_SAMPLES as u64);
        assert_eq!(receiver.newest().unwrap().raw.point.y, 0.9);
        assert_eq!(receiver.drain().count(), RING_SAMPLES);
    }

    fn allocations(protocol: impl Protocol + Send + 'static, greeting: &str, message: impl Fn(usize) -> String) -> u64 {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (mut client, receiver) = client_waking(thread::current());
        let gaze_thread = thread::spawn(move || {
            let stream = open(&address).unwrap();
            let mut requests = Vec::with_capacity(REQUEST_BYTES);
            allocation_counter::measure(|| _ = client.stream(protocol, &stream, &stream, &mut requests))
        });
        let (mut server, _) = listener.accept().unwrap();
        server.write_all(greeting.as_bytes()).unwrap();
        // Each sample waits for its wake, so the parked case is the one measured; the ring overflows too.
        for count in 0..1500 {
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
        use crate::eyetribe::tests::{SCREEN, frame};
        assert_eq!(allocations(OpenGaze::new(), "", |count| record(count) + "garbage\r\n"), 0);
        assert_eq!(allocations(EyeTribe::default(), SCREEN, |count| frame(33 * count as u64, 7, 480.5, 270.25)), 0);
    }
}
