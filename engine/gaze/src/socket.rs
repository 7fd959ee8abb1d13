//! Waits for a socket to have something to read.

use std::io::{self, ErrorKind};

use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::fd::AsFd;

use crate::Sink;

/// Waits [`Sink::READ_TIMEOUT`] at most. A timeout on the read itself would do on Unix, but Winsock leaves a socket in
/// an undefined state after one, and may lose bytes.
pub(crate) fn wait_for_bytes(socket: &impl AsFd) -> io::Result<()> {
    let timeout = Timespec::try_from(Sink::READ_TIMEOUT).map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(socket, PollFlags::IN)], Some(&timeout))? {
        0 => Err(ErrorKind::TimedOut.into()),
        _ => Ok(()),
    }
}
