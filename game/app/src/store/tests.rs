use std::fs;

use proptest::prelude::*;
use zr_platform::{Button, KeyCode};
use zr_rules::{Feedback, Mode};

use super::bindings::Bindings;
use super::*;
use crate::scene::Quality;

fn store_with(name: &str, bytes: impl AsRef<[u8]>) -> (Store, tempfile::TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), bytes).unwrap();
    (Store::new(Some(folder.path().to_owned())), folder)
}

fn score(mode: Mode, score: u64) -> Score {
    Score { clearings: None, mode, score, seconds: 61, noticed: 3, kills: 2, avoided: 1, own_rules: false }
}

#[test]
fn files_of_version_1_open_whole_and_are_saved_unchanged() {
    let settings_text = include_str!("../../tests/stored/settings-1.toml");
    let scores_text = include_str!("../../tests/stored/scores-1.toml");
    let (mut store, folder) = store_with("settings.toml", settings_text);
    fs::write(folder.path().join("scores.toml"), scores_text).unwrap();
    let settings = store.load::<Settings>();
    let scores = store.load::<Scores>();
    assert_eq!(store.messages, [""; 0]);
    assert_eq!((settings.display.quality, settings.game.feedback), (Some(Quality::High), Feedback::Subtle));
    assert_eq!(settings.controls.bindings.of(Action::Fire)[0], Button::Key(KeyCode::KeyF));
    assert_eq!(scores.best(Mode::Survival)[0], score(Mode::Survival, 4200));

    store.save(&settings);
    store.save(&scores);
    for (name, text) in [("settings.toml", settings_text), ("scores.toml", scores_text)] {
        let saved = fs::read_to_string(folder.path().join(name)).unwrap();
        assert_eq!(saved.parse::<toml::Table>().unwrap(), text.parse().unwrap());
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn a_saved_expedition_of_version_1_opens_whole_and_is_saved_as_of_the_first_edition() {
    let text = include_str!("../../tests/stored/expedition-1.toml");
    let (mut store, folder) = store_with("expedition.toml", text);
    let game = store.load::<SavedGame>();
    let gate = game.setup.checkpoint.unwrap();
    assert_eq!((game.seed(), gate.clearing, gate.load.spare), (335_525, 1, 25));
    store.save(&game);
    let saved = fs::read_to_string(folder.path().join("expedition.toml")).unwrap();
    assert_eq!(
        saved.parse::<toml::Table>().unwrap(),
        text.replace("[setup]\n", "[setup]\nedition = 1\n").parse().unwrap()
    );
}

#[test]
fn a_webcam_calibration_of_version_1_opens_whole_and_one_with_a_number_missing_is_set_aside() {
    let text = include_str!("../../tests/stored/webcam-1.toml");
    let (mut store, folder) = store_with("webcam.toml", text);
    let calibration = store.load::<WebcamCalibration>();
    assert!(calibration.map.is_some());
    store.save(&calibration);
    let saved = fs::read_to_string(folder.path().join("webcam.toml")).unwrap();
    assert_eq!(saved.parse::<toml::Table>().unwrap(), text.parse().unwrap());

    let (mut store, _folder) = store_with("webcam.toml", text.replacen(", ", "] # ", 1));
    assert_eq!(store.load::<WebcamCalibration>().map, None);
    assert!(store.messages[0].contains("must each have 269 numbers"), "{:?}", store.messages);
}

#[test]
fn a_short_file_as_notepad_saves_it_is_read() {
    let text = "\u{feff}version = 1\r\n\r\nvolume = 0\r\n[game.chances]\r\nthing = 0.5\r\n";
    for bytes in [text.into(), text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()] {
        let (mut store, _folder) = store_with("settings.toml", bytes);
        assert_eq!(store.load::<Settings>().volume, 0.0);
    }
}

#[test]
fn names_may_be_in_any_letter_case() {
    let text = "Version = 1\n[Display]\nQuality = 'HIGH'\n[controls.bindings]\nfire = [{ key = 'KeyF' }]\n";
    let (mut store, _folder) = store_with("settings.toml", text);
    let settings = store.load::<Settings>();
    assert_eq!(settings.display.quality, Some(Quality::High));
    assert_eq!(settings.controls.bindings.of(Action::Fire), [Button::Key(KeyCode::KeyF)]);
}

#[test]
fn a_damaged_file_is_set_aside_with_its_line_and_cause() {
    let cases = [
        ("version = 1\nvolume = \n", "line 2: "),
        ("version = 1\n[game]\ndwel_s = 1\n", "line 3: unknown field `dwel_s`"),
        ("version = 1\n\n[game]\ndwell_s = 9\n", "line 4: game.dwell_s must be from 0.1 to 1.5"),
        ("version = 1\nvolume = nan\n", "line 2: volume must be from 0 to 1"),
        ("", "missing field `version`"),
    ];
    let (mut store, folder) = store_with("settings.toml", "");
    for (number, (text, cause)) in (1..).zip(cases) {
        fs::write(folder.path().join("settings.toml"), text).unwrap();
        assert_eq!(store.load::<Settings>(), Settings::default());
        let message = store.messages.pop().unwrap();
        let kept = format!("settings.toml.damaged-{number}");
        assert!(message.contains(cause) && message.contains(&kept), "{message}");
        store.save(&Settings::default());
        assert_eq!(fs::read_to_string(folder.path().join(kept)).unwrap(), text);
    }
}

#[test]
fn a_file_from_a_later_release_is_left_alone() {
    let text = "version = 2\nnew_thing = true\n";
    let (mut store, folder) = store_with("scores.toml", text);
    let scores = store.load::<Scores>();
    store.save(&scores);
    assert!(store.messages[0].contains("later release"));
    assert_eq!(fs::read_to_string(folder.path().join("scores.toml")).unwrap(), text);
}

#[test]
fn a_failed_save_is_reported() {
    let (_, folder) = store_with("file", "");
    let mut store = Store::new(Some(folder.path().join("file")));
    store.save(&Settings::default());
    assert!(store.messages[0].contains("settings.toml could not be saved"));
}

#[test]
fn each_mode_keeps_its_own_best() {
    let mut scores = Scores::default();
    assert!(scores.add(score(Mode::Classic, 5)));
    assert!((10..30).all(|points| scores.add(score(Mode::Survival, points))));
    assert!(!scores.add(score(Mode::Survival, 29)));
    let points: Vec<_> = scores.best(Mode::Survival).iter().map(|run| run.score).collect();
    assert_eq!(points, [29, 29, 28, 27, 26, 25, 24, 23]);
    assert_eq!(scores.best(Mode::Classic).len(), 1);
}

#[test]
fn binding_a_used_key_swaps_the_two_and_leaves_other_devices() {
    let mut bindings = Bindings::default();
    bindings.bind(Action::Fire, Button::Key(KeyCode::KeyP));
    let names = |action| bindings.of(action).iter().map(Button::to_string).collect::<Vec<_>>();
    assert_eq!(names(Action::Fire), ["Left click", "RT", "P"]);
    assert_eq!(names(Action::Pause), ["Start", "Space"]);
    let before = bindings.clone();
    assert!(!bindings.bind(Action::Pause, Button::Mouse(zr_platform::MouseButton::Left)) && bindings == before);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_corrupted_file_is_either_valid_or_kept(at: prop::sample::Index, byte: u8) {
        let mut bytes = include_bytes!("../../tests/stored/settings-1.toml").to_vec();
        *at.get_mut(&mut bytes) = byte;
        let (mut store, folder) = store_with("settings.toml", &bytes);
        prop_assert_eq!(store.load::<Settings>().fault(), None);
        let file = fs::read_dir(folder.path()).unwrap().next().unwrap().unwrap();
        prop_assert_eq!(fs::read(file.path()).unwrap(), bytes);
    }
}

#[test]
fn what_was_saved_for_a_slot_stays_with_its_monitor_and_goes_to_no_other() {
    let layout = |slot: &str, device: &str| {
        let mut layout = zr_runtime::MonitorLayout::default();
        layout.monitors =
            vec![zr_platform::Monitor { name: slot.into(), position: [0, 0], size_px: [1920, 1080], size_mm: None }];
        layout.device_names = vec![Some(device.into())];
        layout
    };
    let near = zr_runtime::Viewing { diagonal_in: Some(15.0), distance_cm: 50.0 };
    let mut gaze = Settings::default().gaze;
    gaze.monitors.insert("DISPLAY1".into(), near);
    assert_eq!(gaze.viewing(&layout("DISPLAY1", "laptop")), Some(near));
    gaze.set_viewing(&layout("DISPLAY1", "laptop"), near);
    assert_eq!(gaze.viewing(&layout("DISPLAY2", "laptop")), Some(near));
    assert_eq!(gaze.viewing(&layout("DISPLAY1", "projector")), None);
}
