use zr_lab::recording::Recording;
use zr_lab::study::{Enrolment, ExperimenterCommand, Session, Study};

use super::*;
use crate::experimenter::ExperimenterLink;

pub(super) fn study(text: &str, source: GazeChoice) -> (Rig, tempfile::TempDir) {
    study_with(text, source, None)
}

pub(super) fn study_with(text: &str, source: GazeChoice, link: Option<ExperimenterLink>) -> (Rig, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let mut enrolment = Enrolment::default();
    std::fs::write(folder.path().join("s.toml"), format!("version = 1\n{text}")).unwrap();
    enrolment.results = Some(folder.path().to_owned());
    enrolment.id = "p".into();
    let session = Session::open(&Study::read::<Settings>(&folder.path().join("s.toml")).unwrap(), &enrolment).unwrap();
    let mut window = Cli::parse_from(["zombie-runner"]).window;
    window.gaze = source;
    let [diagonal_in, distance_cm] = session.viewing();
    let viewing = zr_runtime::Viewing { diagonal_in, distance_cm: distance_cm.unwrap_or(65.0) };
    (Rig::of(Launch { study: Some((StudyScreen::new(session, link), viewing)), ..Launch::menu(window) }), folder)
}

pub(super) fn log(mut rig: Rig, folder: &tempfile::TempDir) -> Vec<serde_json::Value> {
    rig.host.close().unwrap();
    let text = std::fs::read_to_string(folder.path().join("participant-p/log.jsonl")).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

impl Rig {
    /// On the test's clock, but giving the recorder's thread real time.
    #[track_caller]
    fn until_game(&mut self, done: impl Fn(&Game) -> bool) {
        for _ in 0..20_000 {
            if done(&self.host.app) {
                return self.wait(0.8);
            }
            std::thread::sleep(Duration::from_millis(1));
            self.frame();
        }
        panic!("it stayed at {:?}", self.host.config().title);
    }

    #[track_caller]
    fn until_play(&mut self) {
        self.until_game(|game| {
            game.screens.is_empty() && game.runs.current.is_some() && !game.runs.recordings.are_safe()
        });
    }

    #[track_caller]
    pub(super) fn until_prompt(&mut self) {
        self.until_game(|game| {
            let shows_prompt = matches!(game.screens.top(), Some(Screen::Study));
            shows_prompt && game.runs.current.is_none() && game.runs.recordings.are_safe()
        });
    }

    /// As if from the experimenter's window.
    pub(super) fn command(&mut self, command: ExperimenterCommand) {
        let Host { app, context, .. } = &mut self.host;
        for request in app.study.as_mut().unwrap().take_command(command, app.runs.is_in_play(), &mut context.gaze) {
            app.carry_out_for_study(request, context).unwrap();
        }
    }
}

#[test]
fn a_whole_study_is_done_by_pad_and_each_run_replays() {
    let (mut rig, folder) = study(
        "gaze = 'pointer'
        conditions = { a = { head = 'u' }, b = { head = 'n' } }
        steps = [
            { kind = 'instructions', text = 'Hello' },
            { kind = 'questionnaire', name = 'q', items = [{ text = 'A?', free_text = true, required = true }, { text = 'B?', scale = { from = 1, to = 5 } }] },
            { kind = 'practice', text = '' },
            { kind = 'runs', seconds = 25 },
            { kind = 'rest', seconds = 3 },
            { kind = 'pairs', conditions = ['a', 'b'], question = '?', seconds = 1, watch = true },
        ]",
        GazeChoice::Pointer,
    );
    rig.pad("A ulA  rA ddA rAB dddlA");
    rig.pad(".A dddA .A");
    rig.until_play();
    rig.tap(Button::Pad(PadButton::Start));
    rig.pad("dA");
    rig.until_prompt();
    rig.pad("A");
    rig.until_play();
    rig.until_prompt();
    rig.pad("A");
    rig.wait(2.5);
    rig.pad("A");
    for choice in ["dA", "uA"] {
        for _ in 0..2 {
            rig.until_play();
            rig.tap(Button::Pad(PadButton::RightTrigger2));
            rig.until_prompt();
        }
        rig.pad(choice);
    }
    rig.pad(".A");
    assert!(rig.host.context.is_quitting && rig.shots() == 0);

    let log = log(rig, &folder);
    let of = |entry: &str, key: &str| {
        log.iter().filter(|line| line["entry"] == entry).map(|line| line[key].clone()).collect::<Vec<_>>()
    };
    assert_eq!(
        serde_json::json!([of("answered", "answer"), of("chose", "second")]),
        serde_json::json!([["Q", 3], [false, true]])
    );
    let lives: Vec<_> = log.iter().filter(|line| line["entry"] == "played" && line["step"] == 4).collect();
    assert!(
        lives.len() > 1
            && (lives.iter().map(|life| life["seconds"].as_f64().unwrap()).sum::<f64>() - 25.0).abs() < 0.25
    );
    for name in of("played", "recording") {
        let recording =
            Recording::open(&folder.path().join("participant-p/recordings").join(name.as_str().unwrap())).unwrap();
        let replayed = zr_lab::recording::replay(&recording, &mut |_| {}).unwrap();
        assert_eq!((replayed.divergence, replayed.is_cut_short), (None, false));
    }
}

#[test]
fn only_the_experimenter_ends_the_experimenters_pause() {
    let (mut rig, folder) =
        study("gaze = 'pointer'\nsteps = [{ kind = 'runs', seconds = 60, count = 2 }]", GazeChoice::Pointer);
    rig.pad("A");
    rig.command(ExperimenterCommand::Pause);
    rig.pad("A B");
    assert!(!rig.is_running());
    rig.command(ExperimenterCommand::Resume);
    rig.pad(".A");
    assert!(rig.is_running());
    rig.command(ExperimenterCommand::Skip);
    rig.until_prompt();
    let entries: Vec<_> = log(rig, &folder).iter().map(|line| line["entry"].as_str().unwrap().to_owned()).collect();
    assert_eq!(entries, ["opened", "ready", "started", "paused", "resumed", "interrupted", "skipped"]);
}

#[test]
fn a_study_waits_for_its_tracker_and_marks_each_runs_ends_there() {
    use std::io::{BufRead, Write};

    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let source = gp3(listener.local_addr().unwrap().to_string());
    let (mut rig, _folder) = study("gaze = 'gp3'\nsteps = [{ kind = 'runs', seconds = 1 }]", source);
    rig.pad("A");
    assert!(!rig.is_running() && !rig.host.context.gaze.is_pointer() && !rig.settings().timing.adaptive_scale);

    let server = std::thread::spawn(move || {
        let mut markers = Vec::new();
        for mut stream in listener.incoming().flatten() {
            let requests = std::io::BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
            std::thread::spawn(move || {
                while stream.write_all(b"<REC BPOGX=\"0.5\" BPOGY=\"0.5\" BPOGV=\"1\" />\r\n").is_ok() {
                    std::thread::sleep(Duration::from_millis(16));
                }
            });
            markers.extend(
                requests.filter_map(|line| Some(line.split_once("VALUE=")?.1.to_owned())).take(2 - markers.len()),
            );
            if markers.last().is_some_and(|marker| marker.contains("end")) {
                break;
            }
        }
        markers
    });
    rig.until(|_| server.is_finished());
    assert_eq!(server.join().unwrap(), ["\"p_step_001_001_start\" />", "\"p_step_001_001_end\" />"]);
}

#[test]
fn one_window_records_each_run_with_its_pauses_and_changes_of_size() {
    let folder = tempfile::tempdir().unwrap();
    let mut rig = Rig::new(&format!("play --invulnerable --seed 1 --record {}", folder.path().display()));
    rig.send(InputEvent::Pointer(Some(Vec2::new(640.0, 330.0))));
    rig.wait(7.0);
    rig.tap(Button::Mouse(MouseButton::Left));
    rig.size_px = [800, 600];
    rig.tap(Button::Pad(PadButton::Start));
    rig.pad("A");
    rig.wait(1.0);
    rig.tap(Button::Pad(PadButton::Start));
    rig.pad("dA");
    rig.wait(1.0);
    rig.host.close().unwrap();
    for (number, pauses) in [(1, 2), (2, 0)] {
        let replayed = zr_lab::recording::replay(
            &Recording::open(&Recording::folder_of_run(folder.path(), number)).unwrap(),
            &mut |_| {},
        )
        .unwrap();
        assert_eq!((replayed.divergence, replayed.is_cut_short, replayed.summary.pauses), (None, false, pauses));
    }
}

#[test]
fn an_expedition_is_walked_by_keys_or_pad_and_goes_on_from_its_saved_gate() {
    let mut rig = Rig::new("");
    rig.pad("dddA uuuA uuuuu A ddddd A");
    let eye = |rig: &Rig| rig.world().screen().camera.eye;
    let start = eye(&rig);
    let seed = rig.world().config().seed;
    for (event, undo) in [
        (InputEvent::Pressed(Button::Key(KeyCode::KeyW)), InputEvent::Released(Button::Key(KeyCode::KeyW))),
        (InputEvent::Stick(Stick::Left, Vec2::NEG_Y), InputEvent::Stick(Stick::Left, Vec2::ZERO)),
    ] {
        rig.send(event);
        rig.wait(0.5);
        rig.send(undo);
    }
    rig.send(InputEvent::MouseMoved(Vec2::X * 900.0));
    assert!(
        (4.0..6.0).contains(&(start.z - eye(&rig).z))
            && (rig.world().screen().camera.rotation * glam::Vec3::NEG_Z).x > 0.99
    );
    assert_eq!(rig.saved::<SavedGame>().setup.checkpoint, rig.world().expedition().map(|it| it.checkpoint()));

    rig.tap(Button::Pad(PadButton::Start));
    rig.pad("uA dddA uuuA A");
    assert_eq!((rig.world().config().seed, rig.world().expedition().unwrap().terrain().section().number), (seed, 1));
}

#[test]
fn a_typed_answer_can_be_edited_in_its_middle_and_stops_at_its_limit() {
    let items = "[{ text = 'A?', free_text = true }, { text = 'B?', free_text = true }]";
    let (mut rig, folder) = study(
        &format!("gaze = 'pointer'\nsteps = [{{ kind = 'questionnaire', name = 'q', items = {items} }}]"),
        GazeChoice::Pointer,
    );
    let type_text = |rig: &mut Rig, text: &str| {
        for letter in text.chars() {
            rig.host.input(InputEvent::Typed(letter));
            rig.frame();
        }
    };
    type_text(&mut rig, "caxé");
    rig.tap(Button::Key(KeyCode::ArrowLeft));
    type_text(&mut rig, "\u{8}f");
    rig.tap(Button::Key(KeyCode::Enter));
    type_text(&mut rig, &"ab ".repeat(334));
    rig.tap(Button::Key(KeyCode::Enter));
    let log = log(rig, &folder);
    let answers: Vec<_> = log.iter().filter_map(|line| line["answer"].as_str()).collect();
    assert_eq!(answers, ["café", &"ab ".repeat(334)[..1000]]);
}
