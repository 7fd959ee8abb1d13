use super::*;

const CONDITIONS: &str = "conditions = { A = {}, b = {}, c = {}, x = {}, y = {}, All = {} }\n";
const REST: &str = "{ kind = 'rest' }";

fn block(keys: &str, inner: &str) -> String {
    format!("{{ kind = 'block', {keys}, steps = [{inner}] }}")
}

#[test]
fn factors_come_in_the_files_order_and_those_of_one_name_merge() {
    let inner = block("factor = 'Pace', conditions = ['y', 'x'], order = 'random'", REST);
    let steps = [
        block("factor = 'group', conditions = ['b', 'a'], between = true", &inner),
        "{ kind = 'pairs', condition = 'c', conditions = ['x', 'a'], question = '', seconds = 1 }".into(),
        block("factor = ' pace', conditions = ['c', 'x']", REST),
    ];
    let bench = Bench::new(&format!("{CONDITIONS}steps = [{}]", steps.join(", ")));
    drop(bench.open());
    let plan = bench.stored().0.analysis;
    let found: Vec<_> = plan.factors.iter().map(|it| (it.name.as_deref(), it.levels.concat(), it.between)).collect();
    let expected = [(Some("group"), "bA", true), (Some("Pace"), "yxc", false), (None, "c", false), (None, "xA", false)];
    assert_eq!(found, expected.map(|(name, levels, between)| (name, levels.to_owned(), between)));
    assert_eq!(plan, bench.study.analysis_plan());
}

#[test]
fn a_factor_that_a_report_could_not_tell_apart_is_refused() {
    let named = |name: &str, rest: &str| block(&format!("factor = '{name}', conditions = {rest}"), REST);
    for (steps, cause) in [
        (named("a:b", "['a']"), "with no colon"),
        (named("Occasion", "['a']"), "have a column"),
        (block("factor = 'f', conditions = ['a']", &named("F", "['b']")), "inside another"),
        (named("f", "['a']") + "," + &named("f", "['a'], between = true"), "agree on `between`"),
        (named("f", "['a']") + "," + &named("g", "['a']"), "is a level of the factor \"f\""),
    ] {
        let message = Bench::read(&format!("{CONDITIONS}steps = [{steps}]")).err().unwrap();
        assert!(message.contains("s.toml, line 4") && message.contains(cause), "{message}");
    }
}

#[test]
fn steps_under_no_condition_are_not_called_what_another_groups_condition_is() {
    for (levels, name) in [("['a', 'b']", "all"), ("['a', 'all']", "(no condition)")] {
        let groups = block(&format!("conditions = {levels}, between = true"), REST);
        let bench = Bench::new(&format!("{CONDITIONS}steps = [{REST}, {groups}]"));
        drop(bench.open());
        assert_eq!(bench.stored().0.steps.iter().map(Step::condition_or_all).collect::<Vec<_>>(), [name, "A"]);
        assert!(!bench.open().unwrap().has_old_plan());
    }
}

#[test]
fn keys_that_a_study_does_not_use_are_not_stored() {
    let bench = Bench::new(
        "steps = [{ kind = 'questionnaire', name = 'q', items = [{ text = '?', scale = { from = 1, to = 2 } }] }]",
    );
    let item = r#"{"text":"?","required":false,"free_text":false,"choices":[],"scale":{"from":1,"to":2,"labels":[]}}"#;
    let task = format!(r#"{{"questionnaire":{{"name":"q","lead":"","items":[{item}],"components":[]}}}}"#);
    assert_eq!(serde_json::to_string(&bench.study.plan(1)[0].task).unwrap(), task);
}

#[test]
fn only_a_pilot_has_a_known_threshold() {
    let bench = Bench::new(&format!("steps = [{REST}]"));
    drop(bench.open());
    let mut participant = bench.stored().0;
    assert_eq!(simulated_threshold_ms(&participant), None);
    participant.simulated_player = Some("novice".into());
    assert!(simulated_threshold_ms(&participant).is_some_and(|ms| (40.0..120.0).contains(&ms)));
}
