//! A study's questions and pages, answered as people do.

use std::io::Write;

use serde_json::{Value, json};
use zr_lab::recording::Assumed;
use zr_lab::study::{ExperimenterCommand, Prompt};

use super::research::{log, study, study_with};
use super::*;
use crate::experimenter::ExperimenterLink;

fn asking(items: &str) -> (Rig, tempfile::TempDir) {
    let questions =
        format!("{{ kind = 'questionnaire', name = 'q', scale = {{ from = 1, to = 5 }}, items = [{items}] }}");
    study(&format!("gaze = 'pointer'\nsteps = [{questions}]"), GazeChoice::Pointer)
}

fn logged(rig: Rig, folder: &tempfile::TempDir, key: &str) -> Value {
    log(rig, folder).iter().filter_map(|line| line.get(key).cloned()).collect()
}

impl Rig {
    fn keys(&mut self, keys: &[KeyCode]) {
        keys.iter().for_each(|&key| self.tap(Button::Key(key)));
    }

    /// The window is 720 pixels high, so a pixel is a point.
    fn click(&mut self, x: f32, y: f32) {
        self.host.input(InputEvent::Pointer(Some(Vec2::new(x, y))));
        self.tap(Button::Mouse(MouseButton::Left));
    }

    pub(super) fn shows(&self, text: &str) -> bool {
        self.host.app.interface.texts().iter().any(|shown| shown.contains(text))
    }
}

#[test]
fn a_double_click_or_a_doubled_key_answers_one_question() {
    let (mut rig, folder) = asking(&["{ text = '?' }"; 6].join(", "));
    rig.click(100.0, 170.0);
    rig.wait(0.3);
    rig.click(100.0, 170.0);
    assert!(rig.shows("2 of 6"));
    rig.wait(0.2);
    rig.click(100.0, 170.0);
    rig.keys(&[KeyCode::Digit4, KeyCode::Digit4, KeyCode::Numpad5]);
    rig.wait(0.3);
    rig.keys(&[KeyCode::Numpad5, KeyCode::Digit6, KeyCode::Digit0]);
    assert_eq!(logged(rig, &folder, "answer"), json!([2, 2, 4, 5, 5]));
}

#[test]
fn a_doubled_button_turns_one_page_and_never_consents() {
    let steps = "{ kind = 'instructions', text = 'One' }, { kind = 'instructions', text = 'Two' }";
    let text =
        format!("gaze = 'pointer'\nsteps = [{steps}, {{ kind = 'consent', text = 'May we?' }}, {{ kind = 'rest' }}]");
    let (mut rig, folder) = study(&text, GazeChoice::Pointer);
    rig.pad("AA");
    assert!(rig.shows("Two"));
    rig.pad(".A.A");
    rig.command(ExperimenterCommand::Skip);
    assert!(rig.shows("May we?"));
    rig.pad("ddA");
    assert!(rig.shows("nothing has been stored"));
    rig.pad(".A");
    rig.host.close().unwrap();
    assert!(rig.host.context.is_quitting && !folder.path().join("participant-p").exists());
}

#[test]
fn digits_pick_choices_by_place_and_longer_numbers_wait_for_enter() {
    let (mut rig, folder) = asking(
        "{ text = '?', choices = ['Yes', 'No'] }, { text = '?', scale = { from = 0, to = 10 } },
        { text = '?', scale = { from = -3, to = 3 } }",
    );
    assert!(rig.host.app.interface.texts().windows(2).any(|pair| pair == ["2", "No"]));
    rig.keys(&[KeyCode::Digit2, KeyCode::Digit1, KeyCode::Digit0, KeyCode::Enter]);
    rig.send(InputEvent::Typed('-'));
    rig.keys(&[KeyCode::Digit2, KeyCode::Enter]);
    assert_eq!(logged(rig, &folder, "answer"), json!(["No", 10, -2]));
}

#[test]
fn going_back_shows_the_earlier_answer_and_is_logged() {
    let (mut rig, folder) = asking("{ text = 'A?' }, { text = 'B?' }");
    rig.keys(&[KeyCode::Digit3]);
    rig.pad("uA");
    assert!(rig.shows("A?") && rig.shows("3   (your earlier answer)"));
    rig.keys(&[KeyCode::Digit1]);
    assert_eq!(logged(rig, &folder, "entry"), json!(["opened", "answered", "retracted", "answered"]));
}

#[test]
fn a_line_has_no_answer_until_mouse_keys_or_pad_have_touched_it() {
    let slider = "{ text = '?', required = true, scale = { from = 0, to = 100, step = 5, style = 'slider' } }";
    let analogue = "{ text = '?', scale = { from = 0, to = 1000, style = 'analogue' } }";
    let (mut rig, folder) = asking(&[slider, slider, slider, analogue, analogue].join(", "));
    rig.pad("dA");
    assert!(rig.shows("1 of 5"));
    rig.pad("rrr");
    assert!(rig.shows("60"));
    rig.pad("A");
    rig.keys(&[KeyCode::Digit3, KeyCode::Digit5, KeyCode::Enter]);

    // The line runs from 68 to 894.
    rig.send(InputEvent::Pointer(Some(Vec2::new(100.0, 185.0))));
    rig.send(InputEvent::Pressed(Button::Mouse(MouseButton::Left)));
    rig.send(InputEvent::Pointer(Some(Vec2::new(1200.0, 500.0))));
    rig.send(InputEvent::Released(Button::Mouse(MouseButton::Left)));
    rig.send(InputEvent::Pointer(Some(Vec2::new(100.0, 185.0))));
    rig.pad("A");
    rig.click(68.0 + 826.0 / 4.0, 185.0);
    rig.keys(&[KeyCode::ArrowRight]);
    assert!(!rig.shows("251"));
    rig.pad("A");
    rig.send(InputEvent::Pressed(Button::Pad(PadButton::DPadLeft)));
    rig.wait(4.0);
    rig.send(InputEvent::Released(Button::Pad(PadButton::DPadLeft)));
    rig.pad("A");
    assert_eq!(logged(rig, &folder, "answer"), json!([60, 35, 100, 251, 0]));
}

#[test]
fn a_screening_asks_again_for_an_age_that_is_no_number() {
    let screening = "{ kind = 'screening', name = 's', items = [{ text = 'Age?', free_text = true, at_least = 18 }] }";
    let (mut rig, _folder) = study(&format!("gaze = 'pointer'\nsteps = [{screening}]"), GazeChoice::Pointer);
    for typed in ["x", "\u{8}17"] {
        assert!(rig.shows("Please type a number."));
        typed.chars().for_each(|letter| rig.send(InputEvent::Typed(letter)));
        rig.keys(&[KeyCode::Enter]);
    }
    assert!(matches!(rig.host.app.study.as_ref().unwrap().session().prompt(), Prompt::EndedEarly { .. }));
}

#[test]
fn a_note_is_logged_while_the_participants_window_is_hidden_and_as_it_closes() {
    let (mut statuses, to) = std::io::pipe().unwrap();
    let (from, mut commands) = std::io::pipe().unwrap();
    let link = ExperimenterLink::over(to, from).unwrap();
    let (mut rig, folder) =
        study_with("gaze = 'pointer'\nsteps = [{ kind = 'rest' }]", GazeChoice::Pointer, Some(link));
    writeln!(commands, r#"{{"Note":"hidden"}}"#).unwrap();
    let give_up = Instant::now() + Duration::from_secs(30);
    while !std::fs::read_to_string(folder.path().join("participant-p/log.jsonl")).unwrap().contains("hidden") {
        assert!(Instant::now() < give_up, "it was never logged");
        rig.host.step_hidden(rig.now_s).unwrap();
        std::thread::sleep(Duration::from_millis(5));
    }
    // Like the experimenter's window, it speaks only once it has been told to close.
    std::thread::spawn(move || {
        std::io::copy(&mut statuses, &mut std::io::sink()).unwrap();
        writeln!(commands, r#"{{"Note":"last"}}"#).unwrap();
    });
    assert_eq!(logged(rig, &folder, "text"), json!(["hidden", "last"]));
}

#[test]
fn only_what_nobody_stated_and_no_monitor_told_is_assumed() {
    let assumed = |rig: &Rig, size_mm| {
        let mut layout = zr_runtime::MonitorLayout::default();
        layout.monitors.push(zr_platform::Monitor {
            name: "m".into(),
            position: [0; 2],
            size_px: [1280, 720],
            size_mm,
        });
        let Assumed { screen_size, distance } = rig.host.app.settings.assumed(&layout);
        [screen_size, distance]
    };
    let stating =
        |keys: &str| study(&format!("gaze = 'pointer'\n{keys}\nsteps = [{{ kind = 'rest' }}]"), GazeChoice::Pointer);
    assert_eq!(assumed(&Rig::new(""), None), [true, true]);
    assert_eq!(assumed(&Rig::new(""), Some([530.0, 300.0])), [false, true]);
    assert_eq!(assumed(&stating("distance_cm = 65").0, None), [true, false]);
    assert_eq!(assumed(&stating("diagonal_in = 24").0, None), [false, true]);
}
