use zr_lab::recording::CalibrationQuality;
use zr_lab::study::{Answer, ExperimenterCommand, Prompt, Reply, Roster, pilot};

use super::sessions::play;
use super::*;

const CONSENT: &str = "{ kind = 'consent', text = 'May we?', accept = 'Gladly' }";
const SCREENING: &str = "{ kind = 'screening', name = 's', closing = 'Sorry', items = [
    { text = 'Age?', free_text = true, at_least = 18, at_most = 65 },
    { text = 'Seizures?', choices = ['Yes', 'No'], eligible = ['no'] },
] }";

fn answer(session: &mut Session, text: &str) {
    session.reply(Reply::Answer(Some(Answer::Text(text.into()))));
}

fn entries(session: &mut Session) -> Vec<String> {
    session.close().unwrap();
    let log = fs::read_to_string(session.folder().join("log.jsonl")).unwrap();
    let entry = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["entry"].as_str().unwrap().to_owned();
    log.lines().map(entry).collect()
}

fn quality(verdict: &str) -> Option<CalibrationQuality> {
    serde_json::from_value(serde_json::json!({ "loss": 0, "verdict": verdict })).ok()
}

#[test]
fn nothing_is_stored_unless_every_consent_is_given() {
    let lab = Lab::new();
    let study = lab.study(&format!("steps = [{CONSENT}, {CONSENT}, {{ kind = 'rest' }}]"));
    for declines in [false, true] {
        let mut session = lab.open(&study, "p");
        assert!(
            matches!(session.prompt(), Prompt::Consent { accept, decline, .. } if accept == "Gladly" && decline == "I do not agree")
        );
        session.reply(Reply::Consent { is_given: true });
        session.command(ExperimenterCommand::Note("hesitates".into()));
        if declines {
            session.reply(Reply::Consent { is_given: false });
            session.command(ExperimenterCommand::Redo);
            session.reply(Reply::Consent { is_given: true });
            assert!(matches!(session.prompt(), Prompt::EndedEarly { .. }));
        }
        session.close().unwrap();
        assert!(!lab.path("results").exists() && session.unstored_notes().eq(["hesitates"]));
    }
}

#[test]
fn only_the_participant_gets_past_consent_and_it_is_logged() {
    let lab = Lab::new();
    let mut session = lab.open(&lab.study(&format!("steps = [{CONSENT}, {{ kind = 'rest' }}]")), "p");
    for command in
        [ExperimenterCommand::Skip, ExperimenterCommand::Recalibrate, ExperimenterCommand::Note("early".into())]
    {
        session.command(command);
    }
    session.reply(Reply::Continue);
    session.reply(Reply::Consent { is_given: true });
    session.command(ExperimenterCommand::Back);
    assert_eq!(entries(&mut session), ["opened", "note", "consented", "done"]);
}

#[test]
fn a_screening_is_judged_at_its_end_and_an_ineligible_id_cannot_go_on() {
    let lab = Lab::new();
    let study = lab.study(&format!("steps = [{SCREENING}, {{ kind = 'rest' }}]"));
    for (id, age, seizures, is_eligible) in
        [("a", "18", "No", true), ("b", "17,9", "No", false), ("c", "66", "No", false), ("d", "30", "Yes", false)]
    {
        let mut session = lab.open(&study, id);
        answer(&mut session, age);
        assert!(matches!(session.prompt(), Prompt::Question { number: 2, item, .. } if item.required));
        answer(&mut session, seizures);
        assert_eq!(matches!(session.prompt(), Prompt::EndedEarly { text } if text == "Sorry"), !is_eligible);
        assert_eq!(session.allows(&ExperimenterCommand::Skip), is_eligible);
        drop(session);
        let refusal = Session::open(&study, &lab.enrolment(id)).err();
        assert_eq!(refusal.is_some_and(|fault| fault.cause().contains("was not eligible")), !is_eligible);
    }
    let mut session = lab.open(&study, "slip");
    answer(&mut session, "3");
    answer(&mut session, "No");
    session.command(ExperimenterCommand::Redo);
    assert!(matches!(session.prompt(), Prompt::Question { number: 1, .. }));
}

#[test]
fn a_poor_validation_is_followed_by_a_calibration_unless_the_study_says_not() {
    for (keys, verdict, recalibrates) in
        [("", "poor", true), ("", "usable", false), (", recalibrate = false", "poor", false)]
    {
        let lab = Lab::new();
        let mut session =
            lab.open(&lab.study(&format!("steps = [{{ kind = 'validation'{keys} }}, {{ kind = 'rest' }}]")), "p");
        session.reply(Reply::Validated(None));
        assert!(matches!(session.prompt(), Prompt::Validation { tries: 1, may_go_on: false, .. }));
        session.reply(Reply::Validated(quality(verdict)));
        session.reply(Reply::Continue);
        assert_eq!(matches!(session.prompt(), Prompt::Calibration { may_go_on: false, .. }), recalibrates);
        assert_eq!(session.calibration(), Some(quality(verdict).unwrap()));
        assert_eq!(entries(&mut session)[1..4], ["validated", "validated", "done"]);
    }
}

#[test]
fn constant_stimuli_give_each_delay_once_in_every_shuffled_round() {
    let lab = Lab::new();
    let study = lab.study("steps = [{ kind = 'constant-stimuli', delays_ms = [20, 40, 80, 160], repeats = 3 }]");
    let mut session = lab.open(&study, "p");
    let mut delays_ms = Vec::new();
    while matches!(session.prompt(), Prompt::Cue(_)) {
        let [first, second] = [(); 2].map(|()| {
            session.reply(Reply::Continue);
            play(&mut session, 5.0, 0, 0).config.gaze_delay.fixed_ms as u32
        });
        assert_eq!(first.min(second), 0);
        delays_ms.push(first + second);
        session.reply(Reply::Choice { second: second > 0 });
    }
    session.close().unwrap();
    let log = fs::read_to_string(session.folder().join("log.jsonl")).unwrap();
    assert_eq!(log.matches("\"delay_ms\":80.0,\"right\":true").count(), 3);
    assert!(delays_ms[..4] != delays_ms[4..8] || delays_ms[..4] != delays_ms[8..]);
    delays_ms.chunks_mut(4).for_each(<[u32]>::sort);
    assert_eq!(delays_ms, [20, 40, 80, 160].repeat(3));
}

#[test]
fn pilots_get_through_every_kind_of_step_with_one_reading_of_the_roster() {
    let lab = Lab::new();
    let trials = "{ kind = 'constant-stimuli', delays_ms = [20, 40], repeats = 1, seconds = 1 }";
    let tlx = "{ kind = 'questionnaire', file = 'nasa-tlx' }";
    let study = lab.study(&format!("steps = [{CONSENT}, {SCREENING}, {{ kind = 'validation' }}, {trials}, {tlx}]"));
    let mut roster = Roster::read(&study, &lab.enrolment("")).unwrap();
    for (number, id) in (1..).zip(["a", "b", "c"]) {
        let mut session = Session::open_among(&mut roster, &study, &lab.enrolment(id)).unwrap();
        pilot(&mut session, PlayerKind::Novice).unwrap();
        assert!(session.number() == number && matches!(session.prompt(), Prompt::Finished));
    }
    assert!(
        Session::open_among(&mut roster, &study, &lab.enrolment("B")).err().unwrap().cause().contains("has finished")
    );
}

#[test]
fn a_step_that_cannot_work_is_refused_with_its_cause() {
    let asks =
        |kind: &str, item: &str| format!("{{ kind = '{kind}', name = 'q', items = [{{ text = '?', {item} }}] }}");
    let scale = |keys: &str| asks("questionnaire", &format!("scale = {{ {keys} }}"));
    for (steps, cause) in [
        (format!("{{ kind = 'rest' }}, {CONSENT}"), "consent must come first"),
        (format!("{{ kind = 'block', conditions = ['a'], steps = [{CONSENT}] }}"), "outside any block"),
        (asks("screening", "free_text = true"), "needs an item with eligible"),
        (asks("questionnaire", "free_text = true, at_least = 1"), "need kind = \"screening\""),
        (asks("screening", "choices = ['a', 'b'], eligible = ['c']"), "it takes a, b"),
        (asks("screening", "scale = { from = 1, to = 5 }, at_least = 6"), "no answer to this item is eligible"),
        ("{ kind = 'constant-stimuli', delays_ms = [20, 20] }".into(), "each once"),
        ("{ kind = 'constant-stimuli', delays_ms = [0, 20] }".into(), "from 2 to 500"),
        (scale("from = 0, to = 100"), "style = \"slider\""),
        (scale("from = 0, to = 1001, style = 'analogue'"), "2 to 1001 points"),
        (scale("from = 0, to = 10, step = 3"), "do not end at 10"),
        (scale("from = 0, to = 10, step = 0"), "1 or more"),
    ] {
        let message = Lab::new()
            .read(format!("version = 1\ngaze = 'gp3'\nconditions.a = {{}}\nsteps = [{steps}]"))
            .err()
            .unwrap();
        assert!(message.contains("s.toml, line 4") && message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_scale_is_refused_or_runs_in_its_steps_from_end_to_end(from: i16, points in -1..1100_i32, step in -1..70_i32) {
        let to = i32::from(from) + (points - 1) * step;
        let scale = format!("{{ from = {from}, to = {to}, step = {step}, style = 'slider' }}");
        let lab = Lab::new();
        let read = zr_lab::study::Questionnaire::read(&lab.file("q.toml", format!("version = 1\nitems = [{{ text = '?', scale = {scale} }}]")));
        prop_assert_eq!(read.is_ok(), step > 0 && (2..=1001).contains(&points) && i16::try_from(to).is_ok());
        if read.is_ok() {
            let prompt = lab.open(&lab.study("steps = [{ kind = 'questionnaire', file = 'q.toml' }]"), "p").prompt();
            let Prompt::Question { item, .. } = prompt else { panic!() };
            prop_assert!(item.slider().unwrap().points.into_iter().map(i32::from).eq((0..points).map(|it| i32::from(from) + it * step)));
        }
    }
}
