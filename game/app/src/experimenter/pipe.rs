//! The messages between the two processes, as lines of JSON.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde::Serialize;
use serde::de::DeserializeOwned;

pub const STATUSES_PER_S: f64 = 20.0;

pub fn send(to: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    to.write_all((serde_json::to_string(message)? + "\n").as_bytes())?;
    to.flush()
}

/// The channel closes with the pipe. Whatever else a graphics driver prints into the pipe is passed over.
pub fn receive<T: DeserializeOwned + Send + 'static>(from: impl Read + Send + 'static) -> io::Result<Receiver<T>> {
    let (sender, receiver) = mpsc::channel();
    let lines = BufReader::new(from).lines().map_while(Result::ok);
    let mut messages = lines.filter_map(|line| serde_json::from_str(&line).ok());
    thread::Builder::new()
        .name("console".into())
        .spawn(move || messages.try_for_each(|message| sender.send(message)))?;
    Ok(receiver)
}
