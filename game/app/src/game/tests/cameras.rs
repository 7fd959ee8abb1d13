use zr_rules::expedition::{CameraKind, CameraModel};

use super::*;
use crate::ui::Ui;

const TO_EXPEDITION: &str = "dddA uuuA";

fn with_tracker(arguments: &str) -> (Rig, SimulatedTracker) {
    let server = SimulatedTracker::start(0, 60.0, |_| Some(ScreenFraction { x: 0.9, y: 0.5 })).unwrap();
    let mut rig = Rig::launch(arguments, gp3(server.address().to_string()));
    rig.until(|rig| rig.host.context.gaze.is_streaming());
    (rig, server)
}

#[test]
fn with_no_tracker_no_gaze_camera_can_be_chosen_and_a_flag_for_one_leaves_the_mouse_working() {
    let mut rig = Rig::new("");
    rig.pad(&format!("{TO_EXPEDITION} d rrA l"));
    assert_eq!((rig.page(), rig.settings().camera.kind), (Some(Page::Expedition), CameraKind::Manual));

    let mut rig = Rig::new("play --mode expedition --camera assisted");
    rig.send(InputEvent::MouseMoved(Vec2::X * 300.0));
    assert_eq!(rig.world().expedition().unwrap().steered_deg().x, 30.0);
    assert_eq!(rig.saved::<Settings>().camera.kind, CameraKind::Manual);
}

#[test]
fn with_a_tracker_the_chosen_camera_is_saved_and_follows_the_gaze() {
    let (mut rig, _server) = with_tracker("");
    rig.pad(&format!("{TO_EXPEDITION} d rr u A"));
    rig.until(|rig| rig.world().expedition().unwrap().steered_deg().x > 20.0);
    assert_eq!((rig.saved::<Settings>().camera.kind, rig.host.app.trainer.status.runs), (CameraKind::Assisted, 0));
}

#[test]
fn a_player_keeps_runs_trains_on_them_plays_with_the_model_and_is_forgotten() {
    let (mut rig, _server) = with_tracker("");
    let to_teaching = format!("{TO_EXPEDITION} uuu A");
    let runs = rig.folder.path().join("camera-runs");
    rig.pad(&format!("{to_teaching} A B ddd A"));
    rig.until(|_| runs.join("run-0001/features.csv").exists());
    rig.tap(Button::Pad(PadButton::Start));
    rig.pad(&format!("uA {to_teaching} d A"));
    rig.until(|rig| rig.host.app.trainer.status.outcome.is_some());
    assert!(rig.host.app.trainer.status.outcome.clone().unwrap().unwrap_err().contains("too little to learn from"));

    // A simulated player's runs stand in for four minutes at the keys.
    std::fs::remove_dir_all(&runs).unwrap();
    zr_lab::training::record_players(&runs, zr_rules::expedition::Edition::Second, 10.0, &mut |_| {}).unwrap();
    rig.pad("A");
    while rig.host.app.trainer.status.outcome.is_none() {
        std::thread::sleep(Duration::from_millis(50));
        rig.frame();
    }
    let own = CameraTrainer::open(Some(rig.folder.path())).status.model.unwrap();
    rig.pad("B uuuuuu l u A");
    assert!(rig.world().expedition().unwrap().camera_model() == Some(&own) && own != CameraModel::built_in());

    rig.tap(Button::Pad(PadButton::Start));
    rig.pad(&format!("uA {to_teaching} dd AAA"));
    assert!(rig.host.app.trainer.status.model.is_some());
    rig.pad("d A");
    assert!(rig.host.app.trainer.status.model.is_none() && std::fs::read_dir(runs).unwrap().count() == 0);
}

#[test]
fn a_run_that_cannot_be_kept_goes_on() {
    let mut rig = Rig::new("play --mode expedition");
    let folder = rig.folder.path().join("taken");
    std::fs::create_dir_all(folder.join("something")).unwrap();
    let Game { runs, settings, .. } = &mut rig.host.app;
    runs.recordings
        .start(folder, &runs.current.as_ref().unwrap().run.world, settings, None, &rig.host.context)
        .unwrap();
    rig.until(|rig| rig.host.app.runs.recordings.are_safe());
    assert!(rig.is_running() && rig.host.close().is_ok());
}

#[test]
fn a_damaged_model_of_the_players_is_named_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("camera-model.json"), "{").unwrap();
    let status = CameraTrainer::open(Some(folder.path())).status;
    assert!(status.model.is_none() && status.damage.unwrap().contains("camera-model.json: "));
    assert_eq!(std::fs::read(folder.path().join("camera-model.json")).unwrap(), b"{");
}

#[test]
fn all_of_the_display_but_its_middle_lies_where_the_cameras_hold_still() {
    for size_px in [[1280, 720], [1024, 768], [2560, 1080]] {
        let mut rig = Rig::new("play --mode expedition --seed 1");
        rig.size_px = size_px;
        rig.wait(0.2);
        let window_px = Vec2::from(size_px.map(|side| side as f32));
        let run = rig.run();
        let mut ui =
            Ui::new().frame(window_px.into(), |canvas| run.hud.draw(canvas, &run.world, &Settings::default(), false));
        ui.textures.clear();
        let meshes = ui
            .primitives
            .iter()
            .filter_map(|it| if let egui::epaint::Primitive::Mesh(mesh) = &it.primitive { Some(mesh) } else { None });
        let points: Vec<_> = meshes
            .flat_map(|mesh| &mesh.vertices)
            .map(|it| Vec2::new(it.pos.x, it.pos.y) * ui.pixels_per_point)
            .collect();
        let is_covered = |&Vec2 { x, y }: &Vec2| {
            run.world
                .expedition()
                .unwrap()
                .display_panels(window_px)
                .any(|panel| panel.distance_px(zr_gaze::WindowPx { x, y }) == 0.0)
        };
        let stray = points.iter().find(|point| point.distance(window_px / 2.0) > 40.0 && !is_covered(point));
        assert!(points.len() > 300 && stray.is_none(), "{stray:?} in {window_px}");
    }
}

#[test]
fn the_pause_sets_the_mouses_speed_and_switches_the_camera_and_the_recording_replays() {
    let folder = tempfile::tempdir().unwrap();
    let recording = folder.path().join("run");
    let (mut rig, _server) = with_tracker(&format!("play --mode expedition --record {}", recording.display()));
    rig.until(|rig| rig.host.app.runs.is_in_play());
    rig.tap(Button::Pad(PadButton::Start));
    rig.pad("uuuu rr u r B");
    rig.until(|rig| rig.world().expedition().unwrap().steered_deg().x > 20.0);
    let saved = rig.saved::<Settings>();
    assert!(saved.camera.kind == CameraKind::Assisted && saved.controls.mouse_speed > Some(1.0));
    rig.host.close().unwrap();
    let replayed = zr_lab::recording::replay(&zr_lab::recording::Recording::open(&recording).unwrap(), &mut |_| {});
    assert!(replayed.unwrap().divergence.is_none());
}

#[test]
fn the_practices_hints_never_go_back_and_an_expedition_keeps_its_score() {
    let mut rig = Rig::new("play --mode expedition --edition 1");
    rig.host.input(InputEvent::Pressed(Button::Key(KeyCode::KeyW)));
    while !rig.shows("Look at it") {
        assert!(rig.now_s < 20.0);
        rig.frame();
    }
    rig.send(InputEvent::Released(Button::Key(KeyCode::KeyW)));
    rig.send(InputEvent::MouseMoved(Vec2::X * 1800.0));
    rig.wait(0.2);
    assert!(rig.world().screen().outlines.is_empty() && rig.shows("Look at it") && !rig.shows("Walk with"));
    while rig.world().summary().noticed == 0 {
        assert!(rig.now_s < 90.0);
        let turn_deg = rig.world().screen().bearings.unwrap().heard.map_or(0.0, |heard| heard.0);
        rig.send(InputEvent::MouseMoved(Vec2::X * 5.0 * turn_deg));
    }
    rig.host.close().unwrap();
    let best = rig.saved::<crate::store::Scores>().best(Mode::Expedition);
    assert!(best.len() == 1 && best[0].clearings == Some(0) && best[0].own_rules);
}
