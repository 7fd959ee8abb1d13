//! The participant's end: it starts the other process, sends it statuses, and takes its commands.

use std::io::{self, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, SyncSender, TryRecvError};
use std::thread;
use std::time::Duration;

use zr_lab::study::ExperimenterCommand;

use super::pipe::{self, STATUSES_PER_S};
use crate::ui::ParticipantStatus;

/// How long a window that is told to close may take over its last words.
const CLOSES_WITHIN: Duration = Duration::from_secs(5);

pub struct ExperimenterLink {
    process: Option<Child>,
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
        let to = process.stdin.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let from = process.stdout.take().ok_or(io::ErrorKind::BrokenPipe)?;
        let mut link = Self::over(to, from)?;
        link.process = Some(process);
        Ok(link)
    }

    /// A link to whatever is at the other end of two pipes.
    pub fn over(mut to: impl Write + Send + 'static, from: impl Read + Send + 'static) -> io::Result<Self> {
        let (statuses, queue) = mpsc::sync_channel(1);
        let forward = move || queue.iter().try_for_each(|status| pipe::send(&mut to, &status));
        thread::Builder::new().name("console".into()).spawn(forward)?;
        Ok(Self { process: None, statuses, commands: pipe::receive(from)?, next_status_s: 0.0 })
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

    /// Closes the experimenter's window, and returns the notes that were on their way or still being typed.
    pub fn close(mut self) -> Vec<ExperimenterCommand> {
        // Dropping the sender closes the pipe, which tells the window to quit.
        self.statuses = mpsc::sync_channel(0).0;
        let last_commands = std::iter::from_fn(|| self.commands.recv_timeout(CLOSES_WITHIN).ok());
        last_commands.filter(|command| matches!(command, ExperimenterCommand::Note(_))).collect()
    }
}

impl Drop for ExperimenterLink {
    fn drop(&mut self) {
        if let Some(process) = &mut self.process {
            let _ = process.kill();
        }
    }
}
