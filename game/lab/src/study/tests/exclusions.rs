use super::*;
use crate::recording::CalibrationQuality;
use crate::recording::accuracy::Verdict;
use crate::study::exclusion_rule::Exclusion;

const STEPS: &str = "steps = [
    { kind = 'questionnaire', name = 'Who', items = [{ text = 'Age?', free_text = true }, { text = 'Lenses?', choices = ['Yes', 'No'] }] },
    { kind = 'calibration' },
    { kind = 'runs', seconds = 5, count = 2 },
    { kind = 'validation' },
    { kind = 'rest' },
]\n";

fn quality(accuracy_deg: f32) -> Option<CalibrationQuality> {
    let accuracy_deg = Some(accuracy_deg);
    Some(CalibrationQuality {
        accuracy_deg,
        precision_deg: None,
        loss: 0.0,
        error_deg: None,
        verdict: Verdict::Good,
        eye: Default::default(),
    })
}

#[test]
fn each_rule_applies_just_beyond_its_limit() {
    let cases = [
        ("when = 'unfinished'", true, "did not finish"),
        ("when = 'accuracy_deg', above = 1.1", false, "accuracy above 1.1°"),
        ("when = 'Accuracy_Deg', above = 1, reason = 'drift'", true, "drift"),
        ("when = 'precision_deg', above = 0", false, "precision above 0°"),
        ("when = 'data_loss', above = 0.25", false, "data loss above 0.25"),
        ("when = 'data_loss', above = 0.2", true, "data loss above 0.2"),
        ("when = 'kill_ratio', below = 0.4, above = 0.4", false, "kill ratio below 0.4 or above 0.4"),
        ("when = 'kill_ratio', below = 0.41", true, "kill ratio below 0.41"),
        ("when = 'noticed_ratio', above = 0.74", true, "noticed ratio above 0.74"),
        ("when = 'answer', questionnaire = 'who', item = 1, below = 18", true, "item 1 of who answered below 18"),
        ("when = 'answer', questionnaire = 'who', item = 1, below = 17.5", false, "item 1 of who answered below 17.5"),
        ("when = 'answer', questionnaire = 'who', item = 2, answers = ['yes']", true, "item 2 of who answered \"yes\""),
        ("when = 'answer', questionnaire = 'who', item = 2, answers = ['No']", false, "item 2 of who answered \"No\""),
    ];
    let rules = cases.map(|case| format!("{{ {} }}", case.0)).join(", ");
    let bench = Bench::new(&format!("{STEPS}exclude = [{rules}]"));
    let mut session = bench.open().unwrap();
    // Nothing is played under the first calibration, so it does not count.
    for reply in [text("17,5"), text("Yes"), Reply::Calibrated(quality(5.0)), Reply::Calibrated(quality(0.5))] {
        session.reply(reply);
    }
    session.reply(Reply::Continue);
    play(&mut session, 2);
    play(&mut session, 6);
    session.reply(Reply::Validated(quality(1.1)));
    session.close().unwrap();

    let (participant, progress) = bench.stored();
    let judge = |rule: &Exclusion| (rule.applies_to(&participant, &progress, Some(0.25)), rule.reason());
    let verdicts: Vec<_> = participant.analysis.exclusions.iter().map(judge).collect();
    assert_eq!(verdicts, cases.map(|(_, applies, reason)| (applies, reason.to_owned())));
}

#[test]
fn a_rule_that_could_never_be_meant_is_refused_on_its_line() {
    for (rule, cause) in [
        ("when = 'data_loss', above = 25", "above must be from 0 to 1"),
        ("when = 'accuracy_deg', below = 1", "give only above"),
        ("when = 'kill_ratio'", "give above or below"),
        ("when = 'kill_ratio', below = 0.9, above = 0.1", "everybody"),
        ("when = 'unfinished', item = 1", "belong to when"),
        ("when = 'answer', questionnaire = 'what', item = 1, above = 1", "the study asks: Who"),
        ("when = 'answer', questionnaire = 'who', item = 0, above = 1", "has the items 1 to 2"),
        ("when = 'answer', questionnaire = 'who', item = 2, answers = ['Maybe']", "it takes Yes, No"),
        ("when = 'answer', questionnaire = 'who', item = 2, above = 1", "need a scale or free text"),
    ] {
        let message = Bench::read(&format!("exclude = [{{ {rule} }}]\n{STEPS}")).err().unwrap();
        assert!(message.contains("s.toml, line 3") && message.contains(cause), "{message}");
    }
    let message = Bench::read("exclude = [{ when = 'kill_ratio', below = 0.1 }]\nsteps = [{ kind = 'rest' }]").err();
    assert!(message.unwrap().contains("needs timed runs"));
}

proptest::proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_rule_on_a_number_applies_exactly_outside_its_limits(age in -5..40, below in 0..20, above in 20..35) {
        let rule = format!("{{ when = 'answer', questionnaire = 'who', item = 1, below = {below}, above = {above} }}");
        let rule = &Bench::new(&format!("{STEPS}exclude = [{rule}]")).study.analysis_plan().exclusions[0];
        proptest::prop_assert_eq!(rule.rules_out(&Answer::Text(format!(" {age} "))), age < below || age > above);
    }
}
