//! A simulated GP3 on the loopback interface, for tests and for trying the game with no hardware.

use std::collections::HashSet;
use std::fmt::Write as _;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use rand::{RngExt, SeedableRng};

use super::client::is_passing;
use super::scanner::{Message, Scanned, Scanner};
use crate::{Clock, ScreenFraction};

const TICKS_PER_SECOND: f64 = 1e7;
const GROUPS: [&str; 5] = ["COUNTER", "TIME", "TIME_TICK", "POG_BEST", "DATA"];

/// Gives the gaze at a time in seconds since the server started, or `None` for no eyes.
type Eyes = Arc<Mutex<dyn FnMut(f64) -> Option<ScreenFraction> + Send>>;

/// Serves any number of clients until it is dropped.
pub struct SimulatedTracker {
    address: SocketAddr,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl SimulatedTracker {
    /// Port 0 takes any free port.
    pub fn start(
        port: u16,
        rate_hz: f64,
        eyes: impl FnMut(f64) -> Option<ScreenFraction> + Send + 'static,
    ) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let (address, stop, clock) = (listener.local_addr()?, Arc::<AtomicBool>::default(), Clock::start());
        let (eyes, stopped): (Eyes, _) = (Arc::new(Mutex::new(eyes)), stop.clone());
        let thread = thread::spawn(move || {
            thread::scope(|scope| {
                while !stopped.load(Ordering::Relaxed) {
                    match listener.accept() {
                        Ok((stream, _)) => drop(scope.spawn(|| serve(stream, rate_hz, clock, &eyes, &stopped))),
                        Err(_) => thread::sleep(Duration::from_millis(10)),
                    }
                }
            });
        });
        Ok(Self { address, stop, thread: Some(thread) })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }
}

impl Drop for SimulatedTracker {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        self.thread.take().map(JoinHandle::join);
    }
}

fn serve(mut stream: TcpStream, rate_hz: f64, clock: Clock, eyes: &Eyes, stop: &AtomicBool) -> io::Result<()> {
    stream.set_nodelay(true)?;
    stream.set_nonblocking(true)?;
    let (mut scanner, mut enabled, mut bytes) = (Scanner::new(), HashSet::new(), [0; 1024]);
    let mut point = ScreenFraction::default();
    // Like the real counter, this one runs whether or not anybody listens.
    for count in (clock.now_s() * rate_hz) as u64 + 1.. {
        let time_s = count as f64 / rate_hz;
        thread::sleep(Duration::from_secs_f64((time_s - clock.now_s()).max(0.0)));
        let length = match stream.read(&mut bytes) {
            Ok(0) => break,
            Err(error) if is_passing(&error) => 0,
            other => other?,
        };
        if stop.load(Ordering::Relaxed) {
            break;
        }
        let mut reply = String::new();
        for &byte in &bytes[..length] {
            if let Some(Scanned::Message(request)) = scanner.push(byte) {
                reply += &answer(request, rate_hz, &mut enabled);
            }
        }
        if enabled.contains("DATA") {
            let seen = eyes.lock().ok().and_then(|mut eyes| eyes(time_s));
            point = seen.unwrap_or(point);
            reply += &record(&enabled, count, time_s, point, seen.is_some());
        }
        stream.write_all(reply.as_bytes())?;
    }
    Ok(())
}

fn answer(request: Message, rate_hz: f64, enabled: &mut HashSet<&'static str>) -> String {
    let id = String::from_utf8_lossy(request.value(b"ID").unwrap_or_default());
    let group = GROUPS.into_iter().find(|&group| id.strip_prefix("ENABLE_SEND_") == Some(group));
    let values = match (&*id, group) {
        (_, Some(group)) => {
            match (request.tag(), request.value(b"STATE")) {
                (b"SET", Some(b"1")) => enabled.insert(group),
                (b"SET", _) => enabled.remove(group),
                _ => false,
            };
            format!("STATE=\"{}\"", u8::from(enabled.contains(group)))
        }
        ("TIME_TICK_FREQUENCY", _) => format!("FREQ=\"{TICKS_PER_SECOND}\""),
        ("PRODUCT_ID", _) => format!("VALUE=\"SIMULATED\" RATE=\"{rate_hz}\""),
        ("API_ID", _) => "VALUE=\"2.0\"".into(),
        _ => return format!("<NACK ID=\"{id}\" />\r\n"),
    };
    format!("<ACK ID=\"{id}\" {values} />\r\n")
}

fn record(enabled: &HashSet<&str>, count: u64, time_s: f64, point: ScreenFraction, valid: bool) -> String {
    let fields = [
        format!("CNT=\"{count}\""),
        format!("TIME=\"{:.5}\"", time_s as f32),
        format!("TIME_TICK=\"{:.0}\"", time_s * TICKS_PER_SECOND),
        format!("BPOGX=\"{:.5}\" BPOGY=\"{:.5}\" BPOGV=\"{}\"", point.x, point.y, u8::from(valid)),
    ];
    let mut text = String::from("<REC ");
    for (_, field) in GROUPS.iter().zip(fields).filter(|(group, _)| enabled.contains(*group)) {
        let _ = write!(text, "{field} ");
    }
    text + "/>\r\n"
}

/// Eyes that hop about the middle of the screen, with a GP3's noise and a blink now and then.
pub struct Wanderer {
    rng: rand_pcg::Pcg32,
    target: Option<ScreenFraction>,
    until_s: f64,
}

impl Wanderer {
    pub fn new(seed: u64) -> Self {
        Self { rng: rand_pcg::Pcg32::seed_from_u64(seed), target: None, until_s: 0.0 }
    }

    pub fn gaze_at(&mut self, time_s: f64) -> Option<ScreenFraction> {
        let rng = &mut self.rng;
        if time_s >= self.until_s {
            let blink = self.target.is_some() && rng.random_bool(0.15);
            self.target =
                (!blink).then(|| ScreenFraction { x: rng.random_range(0.3..0.7), y: rng.random_range(0.35..0.55) });
            self.until_s = time_s + if blink { 0.22 } else { rng.random_range(0.3..1.0) };
        }
        let ScreenFraction { x, y } = self.target?;
        Some(ScreenFraction { x: x + rng.random_range(-0.012..0.012), y: y + rng.random_range(-0.02..0.02) })
    }
}
