use super::*;

/// A participant who has done all but the closing rest.
fn nearly_finished() -> Bench {
    let bench = Bench::new(
        "steps = [
            { kind = 'questionnaire', name = 'q', items = [{ text = 'A?', scale = { from = 0, to = 20, step = 5 } }, { text = 'B?', choices = ['Yes', 'No'] }] },
            { kind = 'runs', seconds = 5 },
            { kind = 'staircase', trials_max = 1 },
            { kind = 'rest' },
        ]",
    );
    let mut session = bench.open().unwrap();
    for reply in [number(5), Reply::PreviousQuestion, number(10), text("No")] {
        session.reply(reply);
    }
    for kills in [7, 1, 1] {
        play(&mut session, kills);
    }
    session.reply(Reply::Choice { second: true });
    session.close().unwrap();
    bench
}

impl Bench {
    fn edit_log(&self, change: impl FnOnce(String) -> String) {
        fs::write(self.path("log.jsonl"), change(fs::read_to_string(self.path("log.jsonl")).unwrap())).unwrap();
    }

    #[track_caller]
    fn progress_with_damage(&self, place: &str, cause: &str) -> Progress {
        let progress = self.stored().1;
        let told: Vec<_> = progress.damage.iter().map(ToString::to_string).collect();
        assert!(matches!(&told[..], [only] if only.contains(place) && only.contains(cause)), "{told:?}");
        progress
    }
}

#[test]
fn a_sound_log_has_no_damage_even_with_a_note_redacted() {
    let bench = nearly_finished();
    let mut session = bench.open().unwrap();
    session.command(ExperimenterCommand::Note("knows Ann".into()));
    session.close().unwrap();
    bench.edit_log(|log| log.replace("Ann", "somebody"));
    let progress = bench.stored().1;
    assert_eq!(progress.damage, []);
    assert_eq!([0, 1].map(|item| progress.outcomes[0].times_retracted(item)), [1, 0]);
}

#[test]
fn a_released_participant_has_no_damage() {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/participant-1");
    let progress = Participant::read(&folder).unwrap().progress().unwrap();
    assert_eq!((progress.is_finished(), progress.damage), (true, Vec::new()));
}

#[test]
fn an_answer_that_cannot_have_been_given_is_missing_and_the_other_stays() {
    let sound = [Answer::Number(10), Answer::Text("No".into())];
    for (old, new, item, cause) in [
        ("\"answer\":10", "\"answer\":44", 0, "off the scale of 0 to 20"),
        ("\"answer\":10", "\"answer\":11", 0, "by 5"),
        ("\"answer\":10", "\"answer\":1e9", 0, "cannot be read"),
        ("\"answer\":10", "\"answer\":\"10\"", 0, "off the scale"),
        ("\"No\"", "\"Maybe\"", 1, "not among the choices"),
        ("\"item\":2", "\"item\":1", 1, "logged for item 1"),
    ] {
        let bench = nearly_finished();
        bench.edit_log(|log| log.replace(old, new));
        let progress = bench.progress_with_damage(&format!("log.jsonl, line {}", 4 + item), cause);
        let mut expected = sound.clone().map(Some);
        expected[item] = None;
        assert_eq!((&progress.outcomes[0].answers[..], progress.step), (&expected[..], 3));
    }
}

#[test]
fn an_impossible_count_or_choice_takes_its_step_out_and_no_other() {
    for (old, new, step, cause) in [
        ("\"kills\":7", "\"kills\":11", 1, "more kills than enemies"),
        ("\"kills\":7", "\"kills\":-7", 1, "invalid value"),
        ("\"seconds\":5.0", "\"seconds\":50.0", 1, "that long"),
        ("\"second\":true", "\"second\":false", 2, "does not agree"),
        ("\"delay_ms\":200.0", "\"delay_ms\":20.0", 2, "does not agree"),
    ] {
        let bench = nearly_finished();
        bench.edit_log(|log| log.replacen(old, new, 1));
        let progress = bench.progress_with_damage("log.jsonl, line", cause);
        let mut expected = [(Status::Done, 0), (Status::Done, 1), (Status::Done, 2), (Status::Open, 0)];
        expected[step] = (Status::Damaged, 0);
        assert_eq!(progress.outcomes.iter().map(|it| (it.status, it.lives.len())).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn a_shortened_log_is_found_by_its_count_or_else_by_the_recordings_and_is_not_resumed() {
    let bench = nearly_finished();
    bench.edit_log(|log| log.split_inclusive('\n').take(10).collect());
    assert_eq!(
        bench.progress_with_damage("log.jsonl", "it has 10 lines, but contents.json says that it had 18").step,
        2
    );
    assert!(bench.open().err().unwrap().cause().contains("put back a whole copy"));
    fs::remove_file(bench.path("contents.json")).unwrap();
    bench.progress_with_damage("log.jsonl", "step-003-001 and 1 more");
    fs::remove_file(bench.path("log.jsonl")).unwrap();
    bench.progress_with_damage("log.jsonl", "it is missing");
    assert!(bench.open().is_err() && !bench.path("log.jsonl").exists());

    assert!(!Participant::is_damaged_in(&bench.path("")));
    fs::remove_file(bench.path("participant.json")).unwrap();
    assert!(Participant::is_damaged_in(&bench.path("")) && !Participant::is_damaged_in(bench.folder.path()));
    assert!(bench.open().err().unwrap().cause().contains("no participant.json"));
}

#[cfg(unix)]
#[test]
fn a_log_that_is_removed_during_a_sitting_is_told() {
    let bench = nearly_finished();
    let mut session = bench.open().unwrap();
    fs::remove_file(bench.path("log.jsonl")).unwrap();
    assert!(session.close().unwrap_err().cause().contains("removed or replaced") && session.check().is_err());
}

proptest::proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_line_of_a_closed_log_can_go_unnoticed(lost in 0..18_usize) {
        let bench = nearly_finished();
        bench.edit_log(|log| log.split_inclusive('\n').enumerate().filter(|line| line.0 != lost).map(|line| line.1).collect());
        let progress = Participant::read(&bench.path("")).unwrap().progress();
        proptest::prop_assert!(!progress.is_ok_and(|progress| progress.damage.is_empty()));
    }
}
