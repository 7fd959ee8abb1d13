use super::*;

fn steps(study: &Study, number: u32) -> Vec<String> {
    study.describe(number).lines().filter_map(|line| Some(line.trim().split_once("  ")?.1.to_owned())).collect()
}

#[test]
fn the_head_movement_study_has_each_ordered_pair_three_times_and_a_rest_after_every_twenty() {
    let study = Study::read::<Host>("Head-Movement".as_ref()).unwrap();
    let all = steps(&study, 1);
    let mut counts = BTreeMap::<_, u32>::new();
    for pair in all.iter().filter(|step| step.starts_with("pair")) {
        *counts.entry(pair).or_default() += 1;
    }
    assert_eq!(counts.into_values().collect::<Vec<_>>(), [3; 20]);
    assert_eq!((0..all.len()).filter(|&at| all[at].starts_with("rest")).collect::<Vec<_>>(), [22, 43]);
    assert!(all == steps(&study, 1) && all != steps(&study, 2));
}

#[test]
fn a_between_factor_crosses_with_a_counterbalanced_one() {
    let study = Lab::new().study(
        "conditions = { a = {}, b = {}, x = {}, y = {} }
        [[steps]]
        kind = 'block'
        conditions = ['a', 'b']
        between = true
        steps = [{ kind = 'block', conditions = ['x', 'y'], order = 'counterbalanced', steps = [{ kind = 'rest' }] }]",
    );
    let orders = [1, 2, 3, 4, 5].map(|number| steps(&study, number).concat().replace("rest, 0 s ", ""));
    assert_eq!(orders, ["(a+x)(a+y)", "(b+x)(b+y)", "(a+y)(a+x)", "(b+y)(b+x)", "(a+x)(a+y)"]);
    assert!(study.describe(1).contains("after every 4 participants"));
}

#[test]
fn every_mistake_is_found_at_once_with_its_line() {
    let text = "version = 1
gaze = 'pointer'
[settings]
moed = 'classic'
[conditions.fast]
game.pace = 9
[conditions.odd]
mode = 'clasic'
[[steps]]
kind = 'runs'
seconds = 0
[[steps]]
kind = 'runs'
second = 5
[[steps]]
kind = 'dance'
[[steps]]
kind = 'pairs'
conditions = ['fast', 'slow']
[[steps]]
kind = 'calibration'
[[steps]]
kind = 'questionnaire'
file = 'geq-core'
[[steps]]
kind = 'questionnaire'
name = 'own'
items = [{ text = 'Why?', free_text = true }]
components = [{ name = 'c', items = [1] }]
[[steps]]
kind = 'questionnaire'
file = 'absent.toml'";
    let expected = [
        (4, "unknown setting `moed`"),
        (6, "game.pace is out of range"),
        (8, "unknown variant `clasic`"),
        (11, "seconds must be from 1 to 3600"),
        (14, "unknown field `second`"),
        (16, "unknown variant `dance`"),
        (19, "there is no [conditions.slow]"),
        (20, "a calibration needs a tracker"),
        (22, "item 1 of geq-core has no wording"),
        (29, "there is no item 1 on a scale"),
        (32, "there is no such file"),
    ];
    let message = Lab::new().read(text).err().unwrap();
    assert!(message.starts_with("11 mistakes"), "{message}");
    for (found, (line, cause)) in message.lines().skip(1).zip(expected) {
        assert!(found.contains(&format!("s.toml, line {line}: ")) && found.contains(cause), "{found}");
    }
}

#[test]
fn letter_case_and_notepads_encoding_change_nothing() {
    let text = "version = 1\ngaze = 'gp3'\nconditions.a = { mode = 'no-gaze' }\n[[steps]]\nkind = 'runs'\ncondition = 'a'\nseconds = 5\n";
    let typed = format!("\u{feff}{}", text.to_uppercase().replace(".A", ".a").replace('\n', "\r\n"));
    let lab = Lab::new();
    let study = lab.read(typed.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>()).unwrap();
    assert_eq!(steps(&study, 1), ["run 1, 5 s (a)"]);
}

#[test]
fn a_study_past_its_limits_is_refused() {
    let block = |inner: &str| format!("[{{ kind = 'block', conditions = ['a', 'b', 'c'], steps = {inner} }}]");
    let runs = "[{ kind = 'runs', count = 100, seconds = 1 }]";
    let head = "version = 1\ngaze = 'gp3'\nconditions = { a = {}, b = {}, c = {} }\nsteps = ";
    let deep = block(&block(&block(runs)));
    for (steps, cause) in [
        (deep.clone(), "more than 2000 steps"),
        (block(&deep), "at most 3 deep"),
        ("#".repeat(1 << 20), "larger than 1 MB"),
    ] {
        assert!(Lab::new().read(format!("{head}{steps}")).err().unwrap().contains(cause), "{cause}");
    }
}

#[test]
fn an_accent_that_is_saved_apart_from_its_letter_is_joined_to_it() {
    let study = Lab::new().study("steps = [{ kind = 'instructions', title = 'Gru\u{308}n', text = '' }]");
    assert!(study.describe(1).contains("Gr\u{fc}n"));
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn a_shipped_study_with_a_line_lost_or_a_number_changed_is_planned_or_blamed(study in 0..zr_assets::STUDIES.len(), at: prop::sample::Index, number in "|0|-1|1e9|nan|''|\\[\\]") {
        let mut lines: Vec<_> = zr_assets::STUDIES[study].1.lines().map(String::from).collect();
        let line = at.get_mut(&mut lines);
        *line = line.split_once('=').filter(|_| !number.is_empty()).map_or(String::new(), |(key, _)| format!("{key}= {number}"));
        match Lab::new().read(lines.join("\n")) {
            Ok(study) => prop_assert!(!steps(&study, 7).is_empty()),
            Err(message) => prop_assert!(message.contains("s.toml"), "{message}"),
        }
    }
}

#[test]
fn blocks_in_a_row_cross_unless_they_have_the_same_conditions() {
    let block = |names: &str| {
        format!("{{ kind = 'block', conditions = [{names}], between = true, steps = [{{ kind = 'rest' }}] }}")
    };
    let blocks = ["'a', 'b'", "'x', 'y'", "'a', 'b'"].map(block).join(", ");
    let study =
        Lab::new().study(&format!("conditions = {{ a = {{}}, b = {{}}, x = {{}}, y = {{}} }}\nsteps = [{blocks}]"));
    let groups = [1, 2, 3, 4].map(|number| steps(&study, number).concat().replace("rest, 0 s ", ""));
    assert_eq!(groups, ["(a)(x)(a)", "(b)(x)(b)", "(a)(y)(a)", "(b)(y)(b)"]);
    assert!(study.describe(1).contains("after every 4 participants"));
}

#[test]
fn a_letter_that_cannot_be_shown_and_a_staircase_without_gaze_are_mistakes() {
    let text = "version = 1\ngaze = 'gp3'\nsteps = [{ kind = 'instructions', text = 'Zoë – 字' }, { kind = 'staircase', settings.mode = 'no-gaze' }]";
    let message = Lab::new().read(text).err().unwrap();
    assert!(message.contains("no '字'") && message.contains("a mode with gaze"), "{message}");
}

#[test]
fn the_stored_study_and_its_questionnaire_open_and_keep_to_the_first_edition() {
    let lab = Lab::new();
    let stored = |name: &str| fs::read_to_string(Path::new("tests/stored/study-1").join(name)).unwrap();
    lab.file("own.toml", stored("experience.toml"));
    let text = stored("kazmi.toml").replace("\"experience\"", "\"own.toml\"").replace("seconds = 1800", "seconds = 2");
    let mut session = lab.open(&lab.read(text).unwrap(), "p");
    zr_lab::study::pilot(&mut session, PlayerKind::Expert).unwrap();
    let run = fs::read_dir(session.folder().join("recordings")).unwrap().next().unwrap().unwrap().path();
    let setup = Recording::open(&run).unwrap().header().expedition.unwrap();
    assert_eq!(setup.edition, zr_rules::expedition::Edition::First);
}
