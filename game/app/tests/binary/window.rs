//! The game in a real window, on an X server that each test starts for itself.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::support::{events_in, output_of, zombie_runner};
use crate::virtual_display::{Process, VirtualDisplay};

#[test]
fn gaze_from_a_tracker_sees_notices_and_avoids_on_vulkan_and_gl() {
    for (back_end, rate_hz) in [("vulkan", 60), ("gl", 150)] {
        let display = VirtualDisplay::new();
        let (_tracker, address) = display.tracker(&format!("--port 0 --rate {rate_hz} --hold 0.5,0.46"));
        let arguments = format!("play --gaze gp3:{address} --mode gaze-practice --seed 1 --seconds 9");
        let printed = output_of(display.game(&arguments).env("WGPU_BACKEND", back_end));
        let events = display.events();
        let events_of_first_thing: Vec<_> =
            events.iter().filter(|event| event["id"] == 1).map(|event| event["event"].as_str().unwrap()).collect();
        assert_eq!(events_of_first_thing, ["spawn", "seen", "noticed", "avoided"], "{back_end}");
        assert_eq!(events.last(), events_in(&printed).last());
    }
}

#[test]
fn gaze_off_the_screen_notices_nothing_and_does_not_pause() {
    let display = VirtualDisplay::new();
    let (_tracker, address) = display.tracker("--port 0 --hold 0.5,-0.54");
    output_of(&mut display.game(&format!("play --gaze gp3:{address} --mode gaze-practice --seed 1 --seconds 9")));
    assert_eq!(["seen", "noticed", "crashed"].map(|name| display.count(name)), [0, 0, 1]);
}

#[test]
fn the_run_waits_for_a_tracker_that_went_away_and_goes_on_when_it_is_back() {
    let display = VirtualDisplay::new();
    let (tracker, address) = display.tracker("--port 0");
    let _game = display.start(&format!("play --gaze gp3:{address} --invulnerable"));
    display.wait_until(|| display.count("tile") > 15);
    drop(tracker);
    display.wait_for_title(" - waiting for the tracker");
    let _tracker = display.tracker(&format!("--port {}", address.rsplit_once(':').unwrap().1));
    display.wait_for_more_tiles();
    let changes: Vec<_> = display.events().into_iter().filter(|event| event["event"] == "tracker").collect();
    let [.., lost, found] = &changes[..] else { panic!("{changes:?}") };
    assert_eq!((lost["state"].as_str(), found["state"].as_str()), (Some("lost"), Some("connected")));
    assert!(found["t"].as_f64().unwrap() - lost["t"].as_f64().unwrap() < 0.01);
}

#[test]
fn mouse_and_keys_go_from_the_menu_through_a_run_a_pause_and_a_death_to_a_restart() {
    let display = VirtualDisplay::new();
    let mut game = display.start("--gaze pointer");
    display.wait_for_title(" - menu");
    display.to_window("windowfocus --sync");
    // More modes, and then Classic.
    display.xdotool("mousemove 60 173 click 1 sleep 1 mousemove 60 92 click 1");
    display.wait_for_title("");

    display.xdotool("mousemove 5 350 key Escape");
    display.wait_for_title(" - paused");
    display.xdotool("key Return");
    display.wait_for_title(" - game over");
    display.wait_until(|| display.count("died") == 1);

    display.wait_until(|| {
        display.xdotool("key r");
        display.to_window("getwindowname") == "Zombie Runner"
    });
    display.wait_until(|| {
        display.events().iter().filter(|event| event["event"] == "tile" && event["tile"] == 1).count() == 2
    });
    display.xdotool("key p");
    display.wait_for_title(" - paused");
    display.xdotool("key Up Return");
    display.wait_for_title(" - menu");
    display.xdotool("key Up Return");
    assert!(game.0.wait().unwrap().success());
    assert_eq!(display.count("summary"), 2);
    assert!(
        std::fs::read_to_string(display.folder.path().join("zombie-runner/scores.toml")).unwrap().contains("classic")
    );
}

#[test]
fn resizing_and_hiding_the_window_are_survived() {
    let display = VirtualDisplay::new();
    let mut game = display.start("play --player expert --invulnerable");
    display.wait_for_more_tiles();
    for change in
        ["windowsize 333 201", "windowsize 1 1", "windowunmap --sync", "windowmap --sync", "windowsize 640 360"]
    {
        display.to_window(change);
        if change != "windowunmap --sync" {
            display.wait_for_more_tiles();
        }
    }
    assert!(game.0.try_wait().unwrap().is_none());
}

#[test]
fn a_new_tracker_opens_its_page_from_which_it_is_calibrated_validated_and_checked() {
    let display = VirtualDisplay::new();
    let (_tracker, address) = display.tracker("--port 0 --hold 0.5,0.42");
    let mut game = Process(display.game(&format!("--gaze gp3:{address}")).stdout(Stdio::piped()).spawn().unwrap());
    let mut results =
        BufReader::new(game.0.stdout.take().unwrap()).lines().map(|line| line.unwrap().parse::<Value>().unwrap());
    display.wait_for_title(" - eye tracker");
    display.to_window("windowfocus --sync");
    display.xdotool("key Down Right Down Return Return");
    display.wait_for_title(" - measuring");
    display.wait_for_title(" - eye tracker");
    // The simulated gaze stays on the third of the five points.
    let validation = results.next().unwrap();
    assert_eq!(validation["result"]["verdict"], "poor");
    assert!(validation["result"]["points"][2]["accuracy_deg"].as_f64().unwrap() < 0.01);

    display.xdotool("key Escape Down Down Down Down Return Return");
    display.wait_for_title(" - measuring");
    display.xdotool("key Escape");
    display.wait_for_title(" - eye tracker");
    assert_eq!(results.next().unwrap()["measure"], "moving_target");
    display.xdotool("key Escape Escape");
    display.wait_for_title(" - menu");
    let settings = display.folder.path().join("zombie-runner/settings.toml");
    display.wait_until(|| std::fs::read_to_string(&settings).is_ok_and(|text| text.contains("distance_cm = 66")));
}

#[test]
fn a_request_to_terminate_still_finishes_the_log() {
    let display = VirtualDisplay::new();
    let mut game = display.start("play --gaze pointer");
    display.wait_until(|| display.count("tile") > 0);
    output_of(Command::new("sh").args(["-c", &format!("kill {}", game.0.id())]));
    assert!(game.0.wait().unwrap().success());
    assert_eq!(display.events().pop().unwrap()["event"], "summary");
}

#[test]
fn latency_reports_every_stage_and_writes_rows_from_which_its_median_follows() {
    let display = VirtualDisplay::new();
    let arguments =
        "latency --seconds 8 --mode gaze-practice --gaze-delay 30 --backend gl --present-mode mailbox --json";
    let report: Value = output_of(&mut display.game(arguments)).parse().unwrap();
    let median = |spread: &Value| spread["p50"].as_f64().unwrap();
    assert!(report["stages"].as_object().unwrap().values().filter(|stage| median(stage) > 0.0).count() == 6);
    assert!(median(&report["stages"]["arrival_to_publication_ms"]) >= 30.0 && report["capture_is_measured"] == true);
    assert!(median(&report["arrival_to_wireframe_ms"]) > 30.0 && median(&report["arrival_to_blue_ms"]) > 30.0);
    assert!(
        report["conditions"]["adapter"].as_str().unwrap().ends_with("Gl")
            && report["conditions"]["present_mode"] == "fifo"
    );

    assert!(median(&report["arrival_to_display_ms"]) > 30.0);
    assert_eq!(
        report["display_is_measured"] == false,
        report["display_basis"].as_str().unwrap().starts_with("estimated")
    );

    let count = |number: &Value| number.as_f64().unwrap();
    assert!(count(&report["conditions"]["frames_drawn_ahead"]) > 0.9 * count(&report["frame_cost_ms"]["n"]));

    let read = |name: &str| std::fs::read_to_string(display.folder.path().join("latency-1").join(name)).unwrap();
    let stamps = |row: &str| row.split(',').skip(1).take(7).map(|cell| cell.parse().unwrap()).collect::<Vec<f64>>();
    let rows: Vec<_> = read("samples.csv").lines().skip(1).map(stamps).collect();
    assert!(rows.iter().all(|row| row.is_sorted()));
    let mut times_ms: Vec<_> = rows.iter().map(|row| (row[6] - row[1]) * 1e3).collect();
    times_ms.sort_by(f64::total_cmp);
    assert!((times_ms[(times_ms.len() - 1) / 2] - median(&report["arrival_to_present_ms"])).abs() < 0.01);
    assert!(read("latency.html").contains("<svg") && read("feedback.csv").contains("blue,1,"));
}

#[test]
fn latency_gives_up_on_a_tracker_that_sends_nothing_and_leaves_no_folder() {
    let display = VirtualDisplay::new();
    let silent_tracker = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let output = display
        .game(&format!("latency --seconds 3600 --gaze gp3:{}", silent_tracker.local_addr().unwrap()))
        .output()
        .unwrap();
    assert!(output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains("no gaze to time"));
    assert!(!display.folder.path().join("latency-1").exists());
}

#[test]
fn a_study_that_is_killed_resumes_and_what_it_recorded_replays() {
    let display = VirtualDisplay::new();
    let steps = "{ kind = 'questionnaire', name = 'q', items = [{ text = '?', free_text = true }] }, { kind = 'runs', seconds = 4 }";
    std::fs::write(
        display.folder.path().join("s.toml"),
        format!("version = 1\ngaze = 'gp3'\nsettings.gaze_delay_ms = 30\nsteps = [{steps}]"),
    )
    .unwrap();
    let (_tracker, address) = display.tracker("--port 0");
    let command = |arguments: &str| {
        let mut command = zombie_runner(&display.folder, arguments);
        command.env("DISPLAY", &display.name);
        command
    };
    let read = |name: &str| {
        std::fs::read_to_string(display.folder.path().join("s-results/participant-p").join(name)).unwrap_or_default()
    };
    let run_study = format!("study run s.toml --participant p --gaze gp3:{address} --window 640x360");
    let start = |more: &str| {
        let game = Process(command(&format!("{run_study} {more}")).stdout(Stdio::null()).spawn().unwrap());
        display.wait_for_title(" - study");
        game
    };
    let enter_until = |done: &dyn Fn() -> bool| {
        display.wait_until(|| done() || display.to_window("windowfocus --sync key --window 0 Return") == "never")
    };

    let game = start("");
    display.to_window("windowfocus --sync type --window 0 was");
    enter_until(&|| read("log.jsonl").contains("started"));
    display.wait_until(|| read("recordings/step-002-001/latency.csv").lines().count() > 30);
    drop(game);
    assert!(
        read("log.jsonl").contains(r#""answer":"was""#)
            && read("recordings/step-002-001/latency.csv").contains(",30.000,")
    );
    assert!(
        output_of(&mut command("replay s-results/participant-p/recordings/step-002-001 --headless"))
            .contains("summary")
    );

    let game = start("--experimenter");
    display.wait_until(|| !display.xdotool("search --name ^Experimenter").is_empty());
    display.xdotool("search --name ^Experimenter windowraise windowfocus --sync key --window 0 h i Return");
    display.wait_until(|| read("log.jsonl").contains(r#""text":"hi""#));
    enter_until(&|| read("log.jsonl").contains("played"));
    drop(game);
    let replayed = output_of(&mut command("replay s-results/participant-p/recordings/step-002-002 --headless"));
    assert_eq!(replayed, read("recordings/step-002-002/events.jsonl"));
    assert!(String::from_utf8(command(&run_study).output().unwrap().stderr).unwrap().contains("has finished"));

    let mut replay = Process(command("replay s-results/participant-p/recordings/step-002-002").spawn().unwrap());
    display.wait_for_title(" - replay");
    display.to_window("windowfocus --sync key --window 0 Right Escape");
    assert!(replay.0.wait().unwrap().success());
}

#[test]
fn a_count_of_the_mouse_turns_a_tenth_of_a_degree_although_x11_sends_it_twice() {
    let display = VirtualDisplay::new();
    let mut game = display.start("play --mode expedition --gaze pointer --invulnerable --record run");
    display.wait_for_title("");
    let read_table = || std::fs::read_to_string(display.folder.path().join("run/features.csv")).unwrap_or_default();
    // winit asks for raw motion only once it has heard of the focus, so some frames must pass first.
    display.to_window("windowfocus --sync");
    let rows = read_table().lines().count();
    display.wait_until(|| read_table().lines().count() > rows + 2);
    display.xdotool("sleep 0.1 mousemove_relative 10 0 ".repeat(10).trim_end());
    display.xdotool("sleep 0.3 key Escape");
    display.wait_for_title(" - paused");
    output_of(Command::new("sh").args(["-c", &format!("kill {}", game.0.id())]));
    assert!(game.0.wait().unwrap().success());
    let table = read_table();
    let mut last_row = table.lines().next().unwrap().split(',').zip(table.lines().last().unwrap().split(','));
    let turned_deg: f64 = last_row.find(|(heading, _)| *heading == "steered_x_deg").unwrap().1.parse().unwrap();
    assert!((turned_deg - 10.0).abs() < 0.5, "{turned_deg}");
}
