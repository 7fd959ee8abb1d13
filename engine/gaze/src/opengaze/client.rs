//! The gaze thread: read, stamp, scan, filter, publish, wake.

use std::io::{self, ErrorKind, Read, Write};
use std::net::{TcpStream, ToSocketAddrs};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::decoder::{Decoded, Decoder};
use super::scanner::{Scanned, Scanner};
use crate::clock::ClockMap;
use crate::handoff::Publisher;
use crate::{Clock, Filter, Geometry, Link, RawSample};

/// Sent in one write, with no wait for answers. Data goes on last, or the first records are empty.
const SET_UP: &[u8] = b"<GET ID=\"TIME_TICK_FREQUENCY\" />\r\n\
    <SET ID=\"ENABLE_SEND_COUNTER\" STATE=\"1\" />\r\n\
    <SET ID=\"ENABLE_SEND_TIME\" STATE=\"1\" />\r\n\
    <SET ID=\"ENABLE_SEND_TIME_TICK\" STATE=\"1\" />\r\n\
    <SET ID=\"ENABLE_SEND_POG_BEST\" STATE=\"1\" />\r\n\
    <SET ID=\"ENABLE_SEND_DATA\" STATE=\"1\" />\r\n";

const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);
const RETRY_AFTER: Duration = Duration::from_millis(400);
/// How often a thread with nothing to read looks up to see whether it should stop.
const READ_TIMEOUT: Duration = Duration::from_millis(100);
/// A tracker sends records even with nobody before it, so this much silence means that it is gone.
const SILENT_AFTER_S: f64 = 0.75;
const RECONNECT_AFTER_S: f64 = 3.0;

pub(crate) struct Client {
    publisher: Publisher,
    geometry: Geometry,
    clock: Clock,
    stop: Arc<AtomicBool>,
}

impl Client {
    pub(crate) fn new(publisher: Publisher, geometry: Geometry, clock: Clock, stop: Arc<AtomicBool>) -> Self {
        Self { publisher, geometry, clock, stop }
    }

    pub(crate) fn run(mut self, address: &str) {
        zr_profiling::name_thread("gaze");
        while !self.stop.load(Ordering::Relaxed) {
            let link = open(address).map_or(Link::Unreachable, |stream| self.stream(stream));
            self.publisher.set_link(link);
            self.publisher.wake();
            std::thread::park_timeout(RETRY_AFTER);
        }
    }

    /// Publishes until the connection is of no more use, and says why.
    fn stream(&mut self, mut stream: impl Read) -> Link {
        let mut bytes = [0; 16 * 1024];
        let (mut scanner, mut decoder) = (Scanner::new(), Decoder::default());
        let (mut clock_map, mut filter) = (ClockMap::default(), Filter::new(self.geometry));
        let mut last_sample_s = self.clock.now_s();

        while !self.stop.load(Ordering::Relaxed) {
            let length = match stream.read(&mut bytes) {
                Ok(length @ 1..) => length,
                Err(error) if is_passing(&error) => 0,
                Ok(0) | Err(_) => return Link::Unreachable,
            };
            let arrival_s = self.clock.now_s();
            zr_profiling::zone!("gaze: scan, filter, publish");
            let mut published = false;
            for &byte in &bytes[..length] {
                let decoded = match scanner.push(byte) {
                    Some(Scanned::Message(message)) => decoder.decode(message),
                    Some(Scanned::Unreadable) => Decoded::Unreadable,
                    None => continue,
                };
                match decoded {
                    Decoded::Reading(reading) => {
                        let time_s = clock_map.map(reading.tracker_s, arrival_s);
                        let raw = RawSample { time_s, point: reading.point, valid: reading.valid };
                        self.publisher.publish(filter.push(raw));
                        self.publisher.count_missed(reading.missed);
                        published = true;
                    }
                    Decoded::Unreadable => self.publisher.count_unreadable(),
                    Decoded::Other => {}
                }
            }
            if published {
                last_sample_s = arrival_s;
                self.publisher.set_link(Link::Streaming);
                self.publisher.wake();
            } else if arrival_s - last_sample_s > RECONNECT_AFTER_S {
                break;
            } else if arrival_s - last_sample_s > SILENT_AFTER_S {
                self.publisher.set_link(Link::Silent);
            }
        }
        Link::Silent
    }
}

fn open(address: &str) -> Option<TcpStream> {
    let connect = |address| TcpStream::connect_timeout(&address, CONNECT_TIMEOUT).ok();
    let mut stream = address.to_socket_addrs().ok()?.find_map(connect)?;
    stream.set_nodelay(true).ok()?;
    stream.set_read_timeout(Some(READ_TIMEOUT)).ok()?;
    stream.set_write_timeout(Some(CONNECT_TIMEOUT)).ok()?;
    stream.write_all(SET_UP).ok()?;
    Some(stream)
}

pub(super) fn is_passing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted)
}

#[cfg(test)]
mod tests {
    use std::net::TcpListener;
    use std::thread;

    use super::*;
    use crate::handoff::{self, RING_SAMPLES, Receiver};

    fn client_waking(frame_thread: thread::Thread) -> (Client, Receiver) {
        let (publisher, receiver) = handoff::pair(frame_thread);
        (Client::new(publisher, Geometry::default(), Clock::start(), Arc::default()), receiver)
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
            assert_eq!(client.stream(head.chain(tail)), Link::Unreachable);
            assert_eq!(receiver.drain().map(|sample| sample.point.x).collect::<Vec<_>>(), [0.25, 0.75, 0.25]);
            assert_eq!(receiver.counts().dropped(), 0);
        }
    }

    #[test]
    fn a_stalled_frame_loses_counted_samples_and_comes_back_to_the_newest() {
        let (mut client, mut receiver) = client_waking(thread::current());
        let last = "<REC BPOGX=\"0.5\" BPOGY=\"0.9\" BPOGV=\"1\" />";
        client.stream(((0..5000).map(record).collect::<String>() + last).as_bytes());
        assert_eq!(receiver.counts().overflowed, 5001 - RING_SAMPLES as u64);
        assert_eq!(receiver.newest().unwrap().point.y, 0.9);
        assert_eq!(receiver.drain().count(), RING_SAMPLES);
    }

    #[test]
    fn the_thread_allocates_nothing_from_the_socket_to_the_wake() {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (mut client, receiver) = client_waking(thread::current());
        let gaze_thread = thread::spawn(move || {
            let stream = open(&address).unwrap();
            allocation_counter::measure(|| {
                client.stream(&stream);
            })
        });
        let (mut server, _) = listener.accept().unwrap();
        server.read_exact(&mut [0; SET_UP.len()]).unwrap();
        // Each record waits for its wake, so the parked case is the one measured; the ring overflows too.
        for count in 0..1500 {
            server.write_all((record(count) + "garbage\r\n").as_bytes()).unwrap();
            while receiver.counts().samples <= count as u64 {
                thread::park();
            }
        }
        drop(server);
        assert_eq!(gaze_thread.join().unwrap().count_total, 0);
        assert_eq!(receiver.counts().unreadable, 1500);
    }
}
