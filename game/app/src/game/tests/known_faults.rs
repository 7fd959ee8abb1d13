//! Faults that other people's gaze software has met with windows, monitors and logs. Those of the
//! protocol are in the gaze crate's `known_faults`.

use std::io::Write;
use std::net::{TcpListener, TcpStream};

use zr_gaze::WindowPx;
use zr_platform::Monitor;
use zr_render::Offscreen;

use super::*;
use crate::ui::Phase;

/// A game connected to a mock that the test speaks for.
struct Mocked {
    rig: Rig,
    stream: TcpStream,
}

impl Mocked {
    fn new(arguments: &str, monitors: &[([i32; 2], [u32; 2])]) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mut rig = Rig::launch(arguments, gp3(listener.local_addr().unwrap().to_string()));
        let monitor = |&(position, size_px): &([i32; 2], _)| Monitor {
            name: format!("at {}", position[0]),
            position,
            size_px,
            size_mm: None,
        };
        rig.host.context.monitors.monitors = monitors.iter().map(monitor).collect();
        Self { rig, stream: listener.accept().unwrap().0 }
    }

    fn send(&mut self, text: &str) {
        self.stream.write_all(text.as_bytes()).unwrap();
    }

    /// Where gaze at this fraction of the tracked monitor lands in the window.
    fn lands(&mut self, x: f32, y: f32) -> [f32; 2] {
        let count = |rig: &mut Rig| rig.host.context.gaze.connected_mut().unwrap().tracker.counts().samples;
        let before = count(&mut self.rig);
        self.send(&format!("<REC BPOGX=\"{x}\" BPOGY=\"{y}\" BPOGV=\"1\" />\r\n").repeat(100));
        while count(&mut self.rig) < before + 100 {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.rig.until(|rig| rig.host.context.gaze.is_streaming());
        self.rig.wait(0.1);
        self.rig.host.latch().marker_px.map(f32::round)
    }
}

impl Rig {
    fn wanted_monitor(&self) -> Option<usize> {
        self.host.context.monitors.chosen_or_tracked(self.host.config().monitor)
    }
}

const PLAY: &str = "play --photodiode";
const FULL_HD: ([i32; 2], [u32; 2]) = ([0, 0], [1920, 1080]);

#[test]
fn a_server_that_sends_only_its_filtered_point_is_warned_of_once() {
    let mut mocked = Mocked::new(PLAY, &[FULL_HD]);
    mocked.lands(0.5, 0.5);
    assert_eq!(mocked.rig.host.context.gaze.connected_mut().unwrap().tracker.counts().vendor_filtered, 0);
    mocked.send("<REC FPOGX=\"0.5\" FPOGY=\"0.5\" FPOGV=\"1\" />\r\n");
    let live = mocked.rig.host.context.gaze.connected_mut().unwrap();
    while live.tracker.counts().samples <= 100 {
        std::thread::sleep(Duration::from_millis(1));
    }
    assert!(live.take_warning().unwrap().contains("sends no BPOG"));
    assert_eq!(live.take_warning(), None);
}

#[test]
fn the_window_is_not_taken_for_the_monitor() {
    let mut mocked = Mocked::new(PLAY, &[FULL_HD]);
    mocked.rig.size_px = [960, 540];
    mocked.rig.host.context.monitors.window_at = [480, 270];
    assert_eq!(mocked.lands(0.75, 0.5), [960.0, 270.0]);
}

#[test]
fn moving_the_window_moves_the_gaze_the_other_way_also_on_a_monitor_to_the_left() {
    for left in [0, -1920] {
        let mut mocked = Mocked::new(PLAY, &[FULL_HD, ([-1920, 0], [1920, 1080])]);
        mocked.send(&format!(r#"<ACK ID="SCREEN_SIZE" X="{left}" Y="0" WIDTH="1920" HEIGHT="1080" />"#));
        for moved in [0, 200] {
            mocked.rig.host.context.monitors.window_at = [left + 100 + moved, 0];
            assert_eq!(mocked.lands(0.5, 0.5), [(860 - moved) as f32, 540.0]);
        }
        assert_eq!(mocked.rig.wanted_monitor(), Some(usize::from(left < 0)));
    }
}

#[test]
fn a_chosen_monitor_wins_over_the_tracked_one_and_a_missing_one_is_refused() {
    let mut mocked = Mocked::new("play --monitor 2", &[FULL_HD, ([1920, 0], [1280, 1024])]);
    mocked.send(r#"<ACK ID="SCREEN_SIZE" X="0" Y="0" />"#);
    mocked.lands(0.5, 0.5);
    assert_eq!(mocked.rig.wanted_monitor(), Some(1));
    mocked.rig.host.context.monitors.monitors.pop();
    assert!(mocked.rig.host.notify(Notice::WindowOpened).unwrap_err().to_string().contains("choose from 1 (at 0)"));
}

#[test]
fn display_scaling_in_the_trackers_screen_size_changes_nothing() {
    for size in [r#"WIDTH="1920" HEIGHT="1080""#, r#"WIDTH="1280" HEIGHT="720""#] {
        let mut mocked = Mocked::new(PLAY, &[FULL_HD]);
        mocked.rig.size_px = [1920, 1080];
        mocked.send(&format!(r#"<ACK ID="SCREEN_SIZE" X="0" Y="0" {size} />"#));
        assert_eq!(mocked.lands(0.9, 0.9), [1728.0, 972.0]);
    }
}

#[test]
fn the_mapping_follows_a_monitor_that_changes_during_a_run() {
    let mut mocked = Mocked::new(PLAY, &[FULL_HD]);
    assert_eq!(mocked.lands(0.5, 0.5), [960.0, 540.0]);
    mocked.rig.host.context.monitors.monitors[0].size_px = [2560, 1440];
    assert_eq!(mocked.lands(0.5, 0.5), [1280.0, 720.0]);
}

#[test]
fn gaze_far_off_the_screen_stays_signed_and_is_on_nothing() {
    let mut mocked = Mocked::new("play --photodiode --seed 1", &[([0, 0], [1280, 720])]);
    mocked.rig.wait(6.5);
    let world = mocked.rig.world();
    assert!(world.pointed_at(WindowPx { x: 640.0, y: 330.0 }).is_some());
    assert_eq!((mocked.lands(-0.2, -1.4), mocked.rig.host.latch().tag), ([-256.0, -1008.0], 0));
    assert_eq!((mocked.lands(1.8, 3.4), mocked.rig.host.latch().tag), ([2304.0, 2448.0], 0));
}

#[test]
fn events_within_one_millisecond_are_all_in_the_games_own_log_in_order() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("events.jsonl");
    let _mocked = Mocked::new(&format!("{PLAY} --events {}", path.display()), &[FULL_HD]);
    let lines: Vec<serde_json::Value> =
        std::fs::read_to_string(path).unwrap().lines().map(|line| line.parse().unwrap()).collect();
    let at_once = lines.iter().filter(|line| line["event"] == "tile" && line["t"] == 0.0);
    assert!(at_once.map(|line| line["tile"].as_u64().unwrap()).eq(1..=15));
}

#[test]
fn a_calibration_target_is_a_small_dot_at_its_fraction_of_the_monitor_at_any_resolution() {
    for size_px in [[640, 360], [1280, 1024]] {
        let mut mocked = Mocked::new("", &[([0, 0], size_px)]);
        mocked.rig.size_px = size_px;
        mocked.lands(0.5, 0.5);
        assert_eq!(mocked.rig.page(), Some(Page::Tracker), "a new monitor is asked about");
        mocked.rig.pad("ddA A");
        mocked.send(r#"<CAL ID="CALIB_START_PT" PT="1" CALX="0.85" CALY="0.15" />"#);
        mocked.lands(0.5, 0.5);

        let host = &mut mocked.rig.host;
        let mut list = DrawList::default();
        let mut gpu =
            Offscreen::open(size_px, &crate::scene::content(), Default::default(), |_| Quality::Low.detail(1.0))
                .unwrap();
        host.notify(Notice::GraphicsClosed).unwrap();
        let ui = host.step(mocked.rig.now_s, size_px, &mut list).unwrap();
        gpu.draw(&list, ui, || host.latch()).unwrap();
        let pixels = gpu.picture().unwrap().pixels;
        let [width, height] = size_px.map(|side| side as usize);
        let lit: Vec<_> = (0..pixels.len()).filter(|&index| pixels[index][0] > 128).collect();
        let at =
            |index: usize| Vec2::new((index % width) as f32 / width as f32, (index / width) as f32 / height as f32);
        assert!(lit.len() > 30 && lit.iter().all(|&index| at(index).distance(Vec2::new(0.85, 0.15)) < 0.06));
        assert!(
            (lit.iter().map(|&index| at(index)).sum::<Vec2>() / lit.len() as f32).distance(Vec2::new(0.85, 0.15))
                < 0.004
        );
    }
}

#[test]
fn a_measurement_that_the_player_could_not_see_gives_no_result() {
    let mut mocked = Mocked::new("", &[([0, 0], [1280, 720])]);
    mocked.lands(0.5, 0.5);
    mocked.rig.pad("ddddA A");
    assert!(mocked.rig.host.app.screens.is_measuring());
    mocked.rig.host.step_hidden(mocked.rig.now_s + 11.0).unwrap();
    assert!(matches!(mocked.rig.host.app.screens.setup().unwrap().progress.phase, Phase::Failed(_)));
    assert!(mocked.rig.host.app.runs.log.results.is_empty());
    assert!(mocked.rig.host.app.accuracy.error(&mocked.rig.host.context.geometry).is_none());
}
