//! An X server that a test starts for itself, and the game on it.

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::support::{events_in, temp_folder, zombie_runner};

/// A child process that is killed when the test ends, however it ends.
pub struct Process(pub Child);

impl Process {
    /// Starts a server, and returns the first line that it prints.
    fn start_server(command: &mut Command) -> (Self, String) {
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect("scripts/test installs it");
        let mut line = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        (Self(child), line.trim().to_owned())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// An X server, and a folder for the game's files.
pub struct VirtualDisplay {
    _xvfb: Process,
    /// The value for `DISPLAY`.
    pub name: String,
    pub folder: tempfile::TempDir,
    _lock: MutexGuard<'static, ()>,
}

impl VirtualDisplay {
    pub fn new() -> Self {
        // The tests run one at a time, because windows drawn in software starve each other on a small machine.
        static LOCK: Mutex<()> = Mutex::new(());
        let lock = LOCK.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let (xvfb, number) = Process::start_server(
            Command::new("Xvfb").args("-displayfd 1 -screen 0 640x360x24 -nolisten tcp -noreset".split(' ')),
        );
        Self { _xvfb: xvfb, name: format!(":{number}"), folder: temp_folder(), _lock: lock }
    }

    pub fn game(&self, arguments: &str) -> Command {
        let mut command =
            zombie_runner(&self.folder, &format!("{arguments} --window 640x360 --quality low --events events.jsonl"));
        command.env("DISPLAY", &self.name);
        command
    }

    pub fn start(&self, arguments: &str) -> Process {
        Process(self.game(arguments).stdout(Stdio::null()).spawn().unwrap())
    }

    pub fn tracker(&self, arguments: &str) -> (Process, String) {
        Process::start_server(&mut zombie_runner(&self.folder, &format!("gaze serve {arguments}")))
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        let output = Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.name).output().unwrap();
        String::from_utf8(output.stdout).unwrap().trim().to_owned()
    }

    pub fn to_window(&self, arguments: &str) -> String {
        self.xdotool(&format!("search --name ^Zombie {arguments}"))
    }

    pub fn events(&self) -> Vec<Value> {
        events_in(&std::fs::read_to_string(self.folder.path().join("events.jsonl")).unwrap_or_default())
    }

    pub fn count(&self, name: &str) -> usize {
        self.events().iter().filter(|event| event["event"] == name).count()
    }

    #[track_caller]
    pub fn wait_until(&self, mut done: impl FnMut() -> bool) {
        let give_up = Instant::now() + Duration::from_secs(120);
        while !done() {
            assert!(Instant::now() < give_up, "it never happened; the title is {:?}", self.to_window("getwindowname"));
            std::thread::sleep(Duration::from_millis(100));
        }
    }

    #[track_caller]
    pub fn wait_for_title(&self, suffix: &str) {
        self.wait_until(|| self.to_window("getwindowname") == format!("Zombie Runner{suffix}"));
    }

    #[track_caller]
    pub fn wait_for_more_tiles(&self) {
        let before = self.count("tile");
        self.wait_until(|| self.count("tile") > before);
    }
}
