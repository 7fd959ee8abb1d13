//! A simulated GP3 on the loopback interface, for tests and for trying the game with no hardware.

mod calibration;
mod fixations;
mod record;
mod replies;

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use self::replies::Session;
use super::scanner::{Scanned, Scanner};
use crate::tcp::is_transient;
use crate::{Clock, ScreenFraction};

/// A client that leaves this much unread misses frames until it has caught up.
const UNSENT_BYTES_MAX: usize = 1 << 20;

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
        let address = listener.local_addr()?;
        let stop = Arc::<AtomicBool>::default();
        let clock = Clock::start();
        let eyes: Eyes = Arc::new(Mutex::new(eyes));
        let stopped = stop.clone();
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
    let mut scanner = Scanner::new();
    let mut session = Session::new(rate_hz, clock.tick_origin_s);
    let mut bytes = [0; 4096];
    let mut unsent = Vec::<u8>::new();
    // Like the real counter, this one runs whether or not anybody listens.
    for count in (clock.now_s() * rate_hz) as u64 + 1.. {
        // Each frame has its own deadline, so one late wake does not delay those after it.
        let time_s = count as f64 / rate_hz;
        thread::sleep(Duration::from_secs_f64((time_s - clock.now_s()).max(0.0)));
        if stop.load(Ordering::Relaxed) {
            break;
        }
        if unsent.len() < UNSENT_BYTES_MAX {
            let length = match stream.read(&mut bytes) {
                Ok(0) => break,
                Err(error) if is_transient(&error) => 0,
                other => other?,
            };
            for &byte in &bytes[..length] {
                if let Some(Scanned::Message(request)) = scanner.push(byte) {
                    unsent.extend(session.answer(request, time_s).as_bytes());
                }
            }
            let frame = session.frame(count, time_s, || eyes.lock().ok().and_then(|mut eyes| eyes(time_s)));
            unsent.extend(frame.as_bytes());
        }
        match stream.write(&unsent) {
            Err(error) if is_transient(&error) => {}
            sent => drop(unsent.drain(..sent?)),
        }
    }
    Ok(())
}
