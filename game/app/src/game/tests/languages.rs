//! Studies in a made-up language, in which any English that is left stands out.

use zr_lab::recording::accuracy::Validation;
use zr_lab::study::ExperimenterCommand;

use super::research::study;
use super::*;
use crate::ui::Phase;

/// Every phrase, with a Cyrillic letter for each Latin one outside its placeholders.
fn phrases() -> String {
    let mut is_placeholder = false;
    let mut foreign = |letter: char| {
        is_placeholder = letter == '{' || (is_placeholder && letter != '}');
        if letter.is_ascii_alphabetic() && !is_placeholder { 'ж' } else { letter }
    };
    let phrases =
        zr_assets::PHRASES.lines().filter_map(|line| line.split_once(" = \"")).filter(|it| !it.0.contains(' '));
    phrases.map(|(id, text)| format!("{id} = \"{}\n", text.chars().map(&mut foreign).collect::<String>())).collect()
}

fn foreign_study(body: &str, source: GazeChoice) -> (Rig, tempfile::TempDir) {
    study(&format!("{body}\n[phrases]\n{}", phrases()), source)
}

impl Rig {
    /// What is printed on a key or a pad, such as W or RT, is no word.
    #[track_caller]
    fn watch_for_english(&mut self, seconds: f64) {
        for _ in 0..(seconds * 30.0) as u32 {
            self.frame();
            let texts = self.host.app.interface.texts();
            let mut words = texts.iter().flat_map(|text| text.split(|letter: char| !letter.is_ascii_alphabetic()));
            assert!(words.all(|word| word.len() <= 2 && word == word.to_uppercase()), "{texts:?}");
        }
    }

    /// Looks at what is up, and then at what each press of the pad leads to.
    #[track_caller]
    fn browse(&mut self, presses: &str) {
        self.watch_for_english(0.3);
        for press in presses.split_whitespace() {
            assert!(self.shows("ж"));
            self.pad(press);
            self.watch_for_english(0.3);
        }
    }
}

#[test]
fn no_page_of_a_translated_study_has_english() {
    let (mut rig, _folder) = foreign_study(
        "gaze = 'pointer'
        conditions = { a = {}, b = {} }
        steps = [
            { kind = 'consent', text = 'ж' },
            { kind = 'rest', seconds = 1 },
            { kind = 'screening', name = 's', items = [{ text = 'ж', free_text = true, at_most = 1 }] },
            { kind = 'questionnaire', name = 'q', items = [{ text = 'ж', choices = ['α', 'β'] }, { text = 'ж', scale = { from = 0, to = 10 } }, { text = 'ж', scale = { from = 0, to = 99, style = 'slider' } }] },
            { kind = 'pairs', conditions = ['a', 'b'], question = 'ж', seconds = 1 },
        ]",
        GazeChoice::Pointer,
    );
    rig.browse("dA");
    rig.watch_for_english(1.0);
    rig.browse("A A ulA dA uA dA dA r A");
    for _ in 0..2 {
        rig.watch_for_english(2.0);
        rig.until_prompt();
    }
    assert!(rig.shows("жжж жжжжжж"));
    rig.browse("dA");
    rig.command(ExperimenterCommand::Pause);
    rig.browse("A");
    rig.command(ExperimenterCommand::Resume);
    rig.command(ExperimenterCommand::Skip);
    rig.browse("A");
    assert!(rig.host.context.is_quitting);
}

#[test]
fn no_mode_of_a_translated_study_has_english() {
    for mode in ["survival", "tutorial", "expedition", "night"] {
        let settings = format!("settings = {{ mode = '{mode}', practice = true, invulnerable = true }}");
        let text = format!("gaze = 'pointer'\n{settings}\nsteps = [{{ kind = 'practice', text = 'ж' }}]");
        let (mut rig, _folder) = foreign_study(&text, GazeChoice::Pointer);
        rig.browse("A");
        rig.send(InputEvent::Pointer(Some(Vec2::new(640.0, 340.0))));
        for held in [Button::Key(KeyCode::KeyW), TRIGGER] {
            rig.host.input(InputEvent::Pressed(held));
            rig.watch_for_english(10.0);
        }
        rig.tap(Button::Pad(PadButton::Start));
        rig.browse("d d");
    }
}

#[test]
fn a_night_with_the_eyes_alone_has_no_english_up_to_its_first_fork() {
    let settings = "mode = 'night', invulnerable = true, game.eyes_only.on = true, text.captions = true";
    let text = format!("gaze = 'pointer'\nsettings = {{ {settings} }}\nsteps = [{{ kind = 'runs', seconds = 99 }}]");
    let (mut rig, _folder) = foreign_study(&text, GazeChoice::Pointer);
    rig.browse("A");
    while !rig.events.iter().any(|event| matches!(event, Happening::Chose { .. })) {
        rig.point_at_a_thing();
        rig.point_at_a_choice();
        rig.watch_for_english(0.2);
    }
    assert!(rig.world().summary().kills > 10);
}

#[test]
fn no_page_about_the_tracker_has_english() {
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let steps = "steps = [{ kind = 'calibration' }, { kind = 'validation' }, { kind = 'runs', seconds = 9 }]";
    let (mut rig, _folder) =
        foreign_study(&format!("gaze = 'gp3'\n{steps}"), gp3(silent.local_addr().unwrap().to_string()));
    for task in [Task::Calibrate { nine_points: true }, Task::Validate] {
        rig.browse("d");
        let Host { app, context, .. } = &mut rig.host;
        app.carry_out(Request::OpenSetup(task), context);
        let report = Validation::default().report(&context.geometry);
        let failure = zr_gaze::CalibrationError::Refused.to_string();
        for phase in [Phase::Instructions, Phase::Failed(failure), Phase::Validated(report)] {
            let progress = &mut rig.host.app.screens.setup_mut().unwrap().progress;
            progress.phase = phase;
            progress.residuals = Some([None; 2]);
            rig.browse("d");
        }
        assert!(rig.shows("жжжжжжж жжжж жж жж жжжжжжж"), "the degrees are marked as assumed");
        rig.command(ExperimenterCommand::Skip);
    }
    rig.browse("A");
    assert!(rig.gaze_loss().is_some() && rig.shows("127.0.0.1"));
}

#[test]
fn every_stage_and_weapon_has_a_phrase() {
    use strum::VariantArray;
    use zr_rules::expedition::{Element, WeaponKind};

    let stages =
        Tuning::built_in().progression.stages.iter().flat_map(|stage| [stage.name.clone(), stage.hint.clone()]);
    let weapons =
        Element::VARIANTS.iter().flat_map(|it| WeaponKind::VARIANTS.iter().map(move |kind| format!("{it} {kind}")));
    for english in stages.chain(weapons) {
        assert!(zr_assets::PHRASES.contains(&format!(" = \"{english}\"")), "{english}");
    }
}

#[test]
fn a_researchers_own_words_are_never_taken_for_a_phrase() {
    let question = "{ kind = 'questionnaire', name = 'q', items = [{ text = 'Rest', choices = ['Good', 'Poor'] }] }";
    let (rig, _folder) = foreign_study(&format!("gaze = 'pointer'\nsteps = [{question}]"), GazeChoice::Pointer);
    assert!(rig.shows("Rest") && rig.shows("Good"));
}
