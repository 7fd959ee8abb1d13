//! The game under a Wayland compositor, Weston, which each test starts for itself.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Duration;

use serde_json::Value;

use crate::support::output_of;
use crate::virtual_display::{Process, VirtualDisplay};

const SOCKET: &str = "wayland-test";
/// It fills the X server's screen, and with this repaint window takes a frame 60 times a second.
const ON_SCREEN: &str = "backend=x11-backend.so\nshell=kiosk-shell.so\nuse-pixman=true\nrepaint-window=10";
/// It shows no surface, and so never asks for a frame.
const HEADLESS: &str = "backend=headless-backend.so\nshell=kiosk-shell.so";

struct Weston {
    _process: Process,
    display: VirtualDisplay,
}

impl Weston {
    fn start(settings: &str) -> Self {
        let display = VirtualDisplay::new();
        let folder = display.folder.path();
        fs::write(folder.join("weston.ini"), format!("[core]\nidle-time=0\n{settings}\n")).unwrap();
        let mut command = Command::new("weston");
        command.args(["--socket", SOCKET, "--width=640", "--height=360"]).stderr(Stdio::null());
        command.env("DISPLAY", &display.name).env("XDG_RUNTIME_DIR", folder).env("XDG_CONFIG_HOME", folder);
        let mut process = Process(command.spawn().expect("scripts/test installs it"));
        display.wait_until(|| {
            assert_eq!(process.0.try_wait().unwrap(), None, "Weston did not start");
            folder.join(SOCKET).exists()
        });
        Self { _process: process, display }
    }

    fn game(&self, arguments: &str) -> Command {
        let mut command = self.display.game(arguments);
        command.env_remove("DISPLAY").env("WAYLAND_DISPLAY", SOCKET);
        command
    }
}

#[test]
fn the_compositor_paces_the_frames_and_tells_when_each_sample_was_displayed() {
    let weston = Weston::start(ON_SCREEN);
    let report: Value = output_of(&mut weston.game("latency --seconds 4 --json")).parse().unwrap();
    assert_eq!(report["display_is_measured"], true, "{report}");
    assert_eq!(report["conditions"]["pacing"], "feedback", "{report}");
    assert_eq!(report["conditions"]["present_mode"], "mailbox", "{report}");

    let table = fs::read_to_string(weston.display.folder.path().join("latency-1/samples.csv")).unwrap();
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split(',').collect()).collect();
    // Present is left out, since a busy machine may show a frame before the game has read its clock.
    let columns = ["arrival_s", "publication_s", "latch_s", "submission_s", "gpu_done_s", "display_s"]
        .map(|name| rows[0].iter().position(|&heading| heading == name).unwrap());
    let stamps = |row: &Vec<&str>| columns.iter().map(|&at| row[at].parse().ok()).collect::<Option<Vec<f64>>>();
    // The last samples have no time of display, because the run ended first.
    let displayed: Vec<_> = rows[1..].iter().filter_map(stamps).collect();
    assert_eq!(report["arrival_to_display_ms"]["n"], displayed.len());
    assert!(displayed.iter().all(|stamps| stamps.is_sorted()) && displayed.is_sorted_by_key(|stamps| stamps[5]));

    let mut times_ms: Vec<_> = displayed.iter().map(|stamps| (stamps[5] - stamps[0]) * 1e3).collect();
    times_ms.sort_by(f64::total_cmp);
    let median_ms = report["arrival_to_display_ms"]["p50"].as_f64().unwrap();
    assert!((times_ms[(times_ms.len() - 1) / 2] - median_ms).abs() < 0.01);
}

#[test]
fn a_game_whose_window_is_never_shown_still_ends_on_request_and_finishes_its_log() {
    for flags in ["", "--present-mode fifo"] {
        let weston = Weston::start(HEADLESS);
        let display = &weston.display;
        let mut command = weston.game(&format!("play --gaze pointer {flags}"));
        let mut game = Process(command.stdout(Stdio::null()).spawn().unwrap());
        display.wait_until(|| display.count("tile") > 0);
        // The first frames go through. It is a later one that could wait for the compositor for good.
        std::thread::sleep(Duration::from_millis(500));
        output_of(Command::new("sh").args(["-c", &format!("kill {}", game.0.id())]));
        display.wait_until(|| game.0.try_wait().unwrap().is_some());
        assert!(game.0.wait().unwrap().success(), "{flags}");
        assert_eq!(display.events().pop().unwrap()["event"], "summary", "{flags}");
    }
}
