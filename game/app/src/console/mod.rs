//! The experimenter's window. It is a process of its own, at the other end of two pipes that only threads touch, so
//! neither its drawing nor its death can hold up the participant's frame.

mod view;

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zr_lab::recording::CalibrationQuality;
use zr_lab::study::Order;

pub use view::show;

const UPDATES_PER_S: f64 = 20.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Status {
    pub participant: String,
    pub step: String,
    pub activity: String,
    pub is_paused: bool,
    pub tracking: String,
    pub calibration: Option<CalibrationQuality>,
    pub has_tracker: bool,
    pub eyes: Option<[bool; 2]>,
    /// Of the participant's window, in whose pixels the rest is given.
    pub window_px: [f32; 2],
    pub gaze: Option<[f32; 2]>,
    /// The corners of each thing in range, and whether it is noticed.
    pub things: Vec<([[f32; 2]; 2], bool)>,
}

pub struct Console {
    process: Child,
    statuses: SyncSender<Status>,
    orders: Receiver<Order>,
    next_status_s: f64,
}

impl Console {
    pub fn open(monitor: u32) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["study", "console", &monitor.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn()?;
        let (mut to, from) = process.stdin.take().zip(process.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        let (statuses, queue) = mpsc::sync_channel(1);
        thread::Builder::new()
            .name("console".into())
            .spawn(move || queue.iter().try_for_each(|status| say(&mut to, &status)))?;
        Ok(Self { process, statuses, orders: listen(from)?, next_status_s: 0.0 })
    }

    pub fn wants_status(&self, now_s: f64) -> bool {
        now_s >= self.next_status_s
    }

    /// It is dropped if the last one has not been taken yet.
    pub fn show(&mut self, status: Status, now_s: f64) {
        self.next_status_s = now_s + 1.0 / UPDATES_PER_S;
        let _ = self.statuses.try_send(status);
    }

    /// An error once the window has closed.
    pub fn next_order(&mut self) -> Result<Option<Order>, ()> {
        self.orders.try_recv().map(Some).or_else(|error| if error == TryRecvError::Empty { Ok(None) } else { Err(()) })
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.process.kill();
    }
}

fn say(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all((serde_json::to_string(message)? + "\n").as_bytes()).and_then(|()| to.flush())
}

/// The channel closes with the pipe. A driver's chatter on it is passed over.
fn listen<T: DeserializeOwned + Send + 'static>(from: impl Read + Send + 'static) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    let mut messages =
        BufReader::new(from).lines().map_while(Result::ok).filter_map(|line| serde_json::from_str(&line).ok());
    thread::Builder::new()
        .name("console".into())
        .spawn(move || messages.try_for_each(|message| sender.send(message)))?;
    Ok(receiver)
}
