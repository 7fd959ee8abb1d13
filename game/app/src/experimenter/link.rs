//! The participant's end: it starts the other process, sends it statuses, and takes its commands.

use std::io;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;

use zr_lab::study::ExperimenterCommand;

use super::pipe::{self, STATUSES_PER_S};
use crate::ui::ParticipantStatus;

pub struct ExperimenterLink {
    process: Child,
    statuses: SyncSender<ParticipantStatus>,
    commands: Receiver<ExperimenterCommand>,
    next_status_s: f64,
}

pub struct WindowClosed;

impl ExperimenterLink {
    pub fn open(monitor: u32) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.args(["study", "console", &monitor.to_string()]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn()?;
        let mut to = process.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let from = process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let (statuses, queue) = mpsc::sync_channel(1);
        let forward = move || queue.iter().try_for_each(|status| pipe::send(&mut to, &status));
        thread::Builder::new().name("console".into()).spawn(forward)?;
        Ok(Self { process, statuses, commands: pipe::receive(from)?, next_status_s: 0.0 })
    }

    pub fn wants_status(&self, now_s: f64) -> bool {
        now_s >= self.next_status_s
    }

    /// Sends `status` to the experimenter's window, or drops it if the last one has not been taken yet.
    pub fn show(&mut self, status: ParticipantStatus, now_s: f64) {
        self.next_status_s = now_s + 1.0 / STATUSES_PER_S;
        let _ = self.statuses.try_send(status);
    }

    pub fn next_command(&mut self) -> Result<Option<ExperimenterCommand>, WindowClosed> {
        match self.commands.try_recv() {
            Ok(command) => Ok(Some(command)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => Err(WindowClosed),
        }
    }
}

impl Drop for ExperimenterLink {
    fn drop(&mut self) {
        let _ = self.process.kill();
    }
}
