use std::sync::{Arc, LazyLock};

use zr_lab::recording::{self, CAMERA_MODEL_FILE, read_camera_model, write_camera_model};
use zr_lab::training::{self, Outcome, Trained, Trial};
use zr_rules::expedition::CameraKind::{self, Assisted, Direct, Learned, Manual};
use zr_rules::expedition::{CameraModel, Derived, Edition};

use super::*;

const STORED: &str = "tests/stored/learned-1";

fn train(folders: &[PathBuf], seed: u64) -> Result<Trained, String> {
    training::train(folders, seed, &mut |_| {}).map_err(|fault| fault.to_string())
}

impl Lab {
    fn record_camera(&self, name: &str, camera: CameraKind, model: Option<Arc<CameraModel>>, seconds: f64) -> PathBuf {
        let mut config = RunConfig::new(Mode::Expedition, 3);
        config.seconds = Some(seconds);
        config.expedition.camera = camera;
        config.camera_model = model;
        let mut run = Headless::new(config, PlayerKind::Expert, Geometry::default());
        run.record(self.path(name), Source::SimulatedPlayer("expert".into()), &mut |_| {}).unwrap();
        self.path(name)
    }
}

#[test]
fn a_model_beats_both_baselines_on_whole_recordings_that_it_never_saw_and_is_seeded() {
    let lab = Lab::new();
    training::record_players(&lab.path("runs"), Edition::First, 10.0, &mut |_| {}).unwrap();
    let mut shares = Vec::new();
    let Trained { model, evaluation } =
        training::train(&[lab.path("runs")], 1, &mut |it| shares.push(it.share)).unwrap();
    assert!(shares.is_sorted() && shares.len() > 10);
    assert!(model.origin.simulated && !evaluation.holds_out_people);
    assert!(evaluation.held_out_error_deg.linear < evaluation.held_out_error_deg.still);
    // The gain depends much on which of four short recordings is held out, and the seed chooses that.
    let second = train(&[lab.path("runs")], 2).unwrap().evaluation;
    assert_ne!(second.held_out, evaluation.held_out);
    let gains = [&evaluation, &second].map(|it| it.held_out_error_deg.gain());
    assert!(gains[0] > 0.0 && gains[1] > 0.0 && (gains[0] + gains[1]) / 2.0 > 0.1, "{gains:?}");
    assert_eq!((evaluation.held_out.len(), model.origin.recordings), (1, 3));

    // Other play in the place of the held-out recording changes the error, and nothing in the model.
    fs::remove_dir_all(&evaluation.held_out[0]).unwrap();
    fs::rename(lab.record_camera("other", Manual, None, 140.0), &evaluation.held_out[0]).unwrap();
    let mut folders: Vec<_> = fs::read_dir(lab.path("runs")).unwrap().map(|it| it.unwrap().path()).collect();
    folders.sort_by(|a, b| b.cmp(a));
    let again = train(&folders, 1).unwrap();
    assert!(again.model == model && again.evaluation.held_out_error_deg != evaluation.held_out_error_deg);
}

#[test]
fn too_little_is_refused_with_what_was_left_out_and_why() {
    let lab = Lab::new();
    lab.record("runs/classic", Mode::Classic, 1.0);
    for (name, camera, seconds) in [
        ("a", Manual, 30.0),
        ("copy", Manual, 20.0),
        ("reseeded", Manual, 12.0),
        ("short", Manual, 5.0),
        ("gaze", Direct, 1.0),
        ("damaged", Manual, 1.0),
    ] {
        lab.record_camera(&format!("runs/{name}"), camera, None, seconds);
    }
    edit(&lab.path("runs/damaged/journal.jsonl"), |text| text.replacen("\"frame\"", "frame", 1));
    edit(&lab.path("runs/reseeded/recording.json"), |text| text.replace("\"seed\": 3", "\"seed\": 4"));
    let mut config = RunConfig::new(Mode::Expedition, 1);
    config.seconds = Some(12.0);
    let source = Source::SimulatedPlayer("blind".into());
    Headless::new(config, PlayerKind::Blind, Geometry::default())
        .record(lab.path("runs/blind"), source, &mut |_| {})
        .unwrap();
    let message = train(&[lab.path("runs")], 1).err().unwrap();
    let causes = [
        "0.4 minutes",
        "needs 4 minutes",
        "not of an expedition: 1",
        "manual camera: 1",
        "another: 1",
        "under 10 s",
        "without gaze: 1",
        "reseeded",
        "events.jsonl, line",
    ];
    assert!(causes.iter().all(|cause| message.contains(cause)), "{message}");
}

#[test]
fn the_gaze_cameras_keep_up_with_manual_are_smoother_than_direct_and_turn_about_as_a_still_one_cannot() {
    for player in [PlayerKind::Expert, PlayerKind::Novice] {
        let outcomes: Vec<_> =
            Trial::in_edition(Edition::First, player, None).iter().map(|trial| trial.play(10)).collect();
        let [manual, direct, assisted, learned, still] = outcomes[..] else { unreachable!() };
        for it in [assisted, learned] {
            let over = |other: Outcome, of: fn(Outcome) -> Option<f64>| of(it).unwrap() / of(other).unwrap();
            assert!(over(manual, |it| it.figures.hit_rate) > 0.9, "{player}: {it} against {manual}");
            assert!(over(manual, |it| it.figures.seconds_a_clearing) < 1.2, "{player}: {it} against {manual}");
            assert!(over(direct, |it| it.figures.jerk_deg_per_s3) < 0.5, "{player}: {it} against {direct}");
            assert!(over(still, |it| it.about_turn_s) < 0.6, "{player}: {it} against {still}");
        }
    }
}

#[test]
fn every_camera_replays_exactly_and_learned_with_the_model_that_it_was_played_with() {
    let lab = Lab::new();
    let mut own = (*CameraModel::built_in()).clone();
    own.layers[2].biases[0] += 9.0;
    let replay = |folder: &Path| {
        recording::replay(&Recording::open(folder).unwrap(), &mut |_| {})
            .map(|it| (it.divergence.is_some(), it.summary.kills > 2))
    };
    for camera in [Direct, Assisted, Learned] {
        assert_eq!(
            replay(&lab.record_camera(&camera.to_string(), camera, Some(own.clone().into()), 45.0)),
            Ok((false, true))
        );
    }
    write_camera_model(&lab.path("learned").join(CAMERA_MODEL_FILE), &CameraModel::built_in()).unwrap();
    assert!(replay(&lab.path("learned")).unwrap().0);
    assert_eq!(replay(STORED.as_ref()), Ok((false, false)));
}

#[test]
fn a_recording_has_the_papers_features_as_tables() {
    let lab = Lab::new();
    let folder = lab.record_camera("r", Assisted, None, 65.5);
    let [frames, derived, spans] =
        ["features", "derived", "spans"].map(|name| table(&folder.join(format!("{name}.csv"))));
    assert_eq!([frames.len(), derived.len(), spans.len()], [table(&folder.join("frames.csv")).len(), 66, 2]);
    let number = |row: &BTreeMap<String, String>, name: &str| row[name].parse::<f64>().unwrap();
    for name in frames[0].keys().filter(|name| {
        !["camera", "weapon", "health"].contains(&name.as_str()) && !name.starts_with("normal") && *name != "location_y"
    }) {
        assert!(frames.iter().any(|row| row[name] != frames[0][name]), "{name} never changes");
    }
    let last = derived.last().unwrap();
    let events = column(&folder.join("events.csv"), "event");
    let count = |name: &str| events.iter().filter(|event| *event == name).count() as f64;
    assert_eq!(
        ["enemies_killed", "enemies_spawned", "weapons_picked_up"].map(|it| number(last, it)),
        ["killed", "spawn", "swapped"].map(count)
    );
    let on_enemies_s = frames.iter().map(|row| number(row, "gaze_on_enemy")).sum::<f64>() / 60.0;
    assert!((number(last, "watching_enemies_s") / on_enemies_s - 1.0).abs() < 0.05);
    assert!(Derived::NAMES.iter().all(|name| spans[1].contains_key(*name) && !last[*name].is_empty()));
    assert!(
        (number(&spans[0], "searching_s") + number(&spans[1], "searching_s") - number(&derived[59], "searching_s"))
            .abs()
            < 0.01
    );
}

static MODEL_TEXT: LazyLock<String> =
    LazyLock::new(|| fs::read_to_string(Path::new(STORED).join(CAMERA_MODEL_FILE)).unwrap());

#[test]
fn the_built_in_model_is_sound_and_says_that_it_is_simulated() {
    let lab = Lab::new();
    let model = read_camera_model(&lab.file("m.json", zr_assets::CAMERA_MODEL)).unwrap();
    assert!(model == *CameraModel::built_in() && model.origin.simulated);
    let second = read_camera_model(&lab.file("m.json", zr_assets::SECOND_CAMERA_MODEL)).unwrap();
    assert!(second == *CameraModel::built_in_for(Edition::Second) && second != model && second.origin.simulated);
}

#[test]
fn the_stored_recording_of_the_second_edition_replays_exactly() {
    let mut events = Vec::new();
    let recording = Recording::open("tests/stored/edition-2-1".as_ref()).unwrap();
    let replayed = recording::replay(&recording, &mut |event| events.push(event.happening)).unwrap();
    assert!(
        replayed.divergence.is_none() && replayed.summary.kills > 0 && events.contains(&zr_rules::Happening::Climbed)
    );
}

#[test]
fn a_report_keeps_the_editions_apart_and_names_them() {
    let lab = Lab::new();
    std::fs::create_dir(lab.path("report")).unwrap();
    let mut cohort = zr_lab::analysis::Cohort::find(&[STORED.into(), "tests/stored/edition-2-1".into()]).unwrap();
    zr_lab::analysis::report::write(&mut cohort, &[], &lab.path("report"), &mut || {}).unwrap();
    let mut conditions = column(&lab.path("report/runs.csv"), "condition");
    conditions.sort();
    assert_eq!(conditions, ["expedition+edition-2+learned", "expedition+learned"]);
    let methods = fs::read_to_string(lab.path("report/methods.txt")).unwrap();
    assert!(methods.contains("edition 1 or 2") || methods.contains("edition 2 or 1"), "{methods}");
}

#[test]
fn a_study_is_of_the_first_edition_unless_it_says_otherwise() {
    let lab = Lab::new();
    let text =
        |key: &str| format!("settings = {{ mode = 'expedition'{key} }}\nsteps = [{{ kind = 'runs', seconds = 1 }}]");
    for (key, other, edition) in [("", ", edition = 2", Edition::First), (", edition = 2", "", Edition::Second)] {
        let lab = Lab::new();
        let mut session = lab.open(&lab.study(&text(key)), "a");
        zr_lab::study::pilot(&mut session, PlayerKind::Expert).unwrap();
        let recording = Recording::open(&session.folder().join("recordings/step-001-001")).unwrap();
        assert_eq!(recording.header().expedition.unwrap().edition, edition);
        let refusal = zr_lab::study::Session::open(&lab.study(&text(other)), &lab.enrolment("b")).err().unwrap();
        assert!(refusal.to_string().contains(&format!("set `edition = {edition}`")), "{refusal}");
    }
    let refusal = lab.read(format!("version = 1\ngaze = 'pointer'\n{}", text(", edition = 3"))).err().unwrap();
    assert!(refusal.contains("line 3") && refusal.contains("must be 1 or 2"), "{refusal}");
}

#[test]
fn a_damaged_model_is_named_with_its_cause() {
    let cases = [
        (MODEL_TEXT.replace("\"version\":1", "\"version\":2"), "later release"),
        (MODEL_TEXT[..500].into(), "line 1"),
        (MODEL_TEXT.replacen("\"weights\":[", "\"weights\":[1,", 1), "do not fit"),
        (MODEL_TEXT.replacen("\"deviation\":", "\"deviation\":-", 1), "out of range"),
        (MODEL_TEXT.replacen("\"deviation\":", "\"deviation\":1", 1), "have been changed"),
        ("{\"version\": 1}".into(), "`camera train` writes"),
    ];
    for (text, cause) in cases {
        let message = read_camera_model(&Lab::new().file("m.json", text)).unwrap_err().to_string();
        assert!(message.contains("m.json") && message.contains(cause), "{message}");
    }
}

#[test]
fn a_study_keeps_its_own_model_and_a_gaze_camera_needs_a_tracker() {
    let lab = Lab::new();
    let steps = "settings = { mode = 'expedition', camera = 'Learned' }\nsteps = [{ kind = 'runs', seconds = 1 }]";
    assert!(
        lab.read(format!("version = 1\ngaze = 'pointer'\n{steps}"))
            .err()
            .unwrap()
            .contains("line 4: a gaze camera needs a tracker")
    );
    assert!(
        lab.read(format!("version = 1\ngaze = 'gp3'\ncamera_model = 'own.json'\n{steps}"))
            .err()
            .unwrap()
            .contains("line 3: ")
    );

    let mut own = (*CameraModel::built_in()).clone();
    own.origin.seed = 77;
    write_camera_model(&lab.path("own.json"), &own).unwrap();
    drop(lab.open(&lab.study(&format!("camera_model = 'own.json'\n{steps}")), "p"));
    let mut session = lab.open(&lab.study(steps), "p");
    assert!(session.has_old_plan());
    zr_lab::study::pilot(&mut session, PlayerKind::Expert).unwrap();
    assert_eq!(read_camera_model(&session.folder().join("recordings/step-001-001").join(CAMERA_MODEL_FILE)), Ok(own));
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_model_with_a_changed_byte_is_refused_or_computes_the_same(at: prop::sample::Index, byte in "[0-9e.,\"\\]-]") {
        let lab = Lab::new();
        let mut text = MODEL_TEXT.clone();
        let at = at.index(text.len());
        text.replace_range(at..=at, &byte);
        let whole = read_camera_model(&Path::new(STORED).join(CAMERA_MODEL_FILE)).unwrap();
        prop_assert!(read_camera_model(&lab.file("m.json", text)).ok().is_none_or(|model| model.numbers().eq(whole.numbers())));
    }
}
