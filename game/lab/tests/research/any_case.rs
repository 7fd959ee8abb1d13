//! A TOML file is read as people type and save it, in any letter case, and the user's own text stays as it is.

use zr_lab::files::TomlFile;

use super::*;

#[derive(Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Settings {
    title: String,
    window: [u32; 2],
    mode: Option<Mode>,
    monitors: BTreeMap<String, Monitor>,
    bindings: BTreeMap<Action, Vec<Button>>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Monitor {
    distance_cm: f32,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Fire,
    Reload,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Button {
    Key(Key),
}

#[derive(Debug, PartialEq, Deserialize)]
enum Key {
    Space,
    Enter,
}

fn parse(text: &str) -> Result<Settings, String> {
    TomlFile::new("s.toml".as_ref(), text.into()).parse().map_err(|fault| fault.to_string())
}

/// What stands between `<` and `>` is a name. Its letters are capitals where `capitals` says so.
fn spell(template: &str, capitals: &[bool]) -> String {
    let mut capitals = capitals.iter().cycle();
    let mut text = String::new();
    for (index, piece) in template.split(['<', '>']).enumerate() {
        for letter in piece.chars() {
            let is_capital = index % 2 == 1 && capitals.next() == Some(&true);
            text.push(if is_capital { letter.to_ascii_uppercase() } else { letter });
        }
    }
    text
}

const SETTINGS: &str = "<title> = 'Classic MODE'
<window> = [640, 360]
<mode> = '<no-gaze>'
<monitors> = { Title = { <distance_cm> = 60 }, 'DELL U24' = { <distance_cm> = 70.5 } }
[<bindings>]
<fire> = [{ <key> = 'Space' }]
<reload> = [{ <key> = 'Enter' }]";

/// The names of conditions and of questionnaires are the user's own, even where they are spelt like a key.
const STUDY: &str = "<version> = 1
<gaze> = '<gp3>'
<name> = 'Pace And MODE'
<settings> = { <head> = '<n>', <game> = { <pace> = 0.5, <attention> = '<angular>' } }
[<conditions>]
Mode = { <mode> = '<no-gaze>' }
'Far Away' = { <mode> = '<expedition>', <camera> = '<direct>' }
[[<steps>]]
<kind> = '<block>'
<order> = '<counterbalanced>'
<conditions> = ['<mode>', '<far away>']
[[<steps>.<steps>]]
<kind> = '<runs>'
<seconds> = 5
<text> = 'Classic'
[[<steps>]]
<kind> = '<questionnaire>'
<name> = 'Rest'
<items> = [{ <text> = 'Why?', <choices> = ['Fixed', 'RANDOM'] }, { <text> = 'Kind', <scale> = { <from> = 1, <to> = 2, <labels> = ['No', 'YES'] } }]";

/// The plan that a participant of the study is given, as it is stored.
fn stored_plan(text: &str) -> serde_json::Value {
    let lab = Lab::new();
    let session = lab.open(&lab.read(text).unwrap(), "p1");
    let record = fs::read_to_string(session.folder().join("participant.json")).unwrap();
    let record: serde_json::Value = serde_json::from_str(&record).unwrap();
    serde_json::json!([record["study"], record["fingerprint"], record["steps"]])
}

#[test]
fn the_users_own_text_and_names_keep_their_case() {
    let plan = stored_plan(&spell(STUDY, &[true])).to_string();
    for own in ["Pace And MODE", "Mode", "Far Away", "Classic", "Rest", "Why?", "Fixed", "RANDOM", "Kind", "YES"] {
        assert!(plan.contains(&format!("{own:?}")), "{own} in {plan}");
    }
}

#[test]
fn a_fault_among_capitals_has_its_own_line_and_cause() {
    for (right, wrong, message) in [
        ("<window> = [640, 360]", "<window> = [640,\n'wide']", "line 3: invalid type: string \"wide\", expected u32"),
        ("<window>", "<widow>", "line 2: unknown field `widow`"),
        ("<no-gaze>", "<no gaze>", "line 3: unknown variant `no gaze`"),
        ("<distance_cm> = 60", "", "line 4: missing field `distance_cm`"),
        ("<reload> = [{ <key> = 'Enter' }]", "<reload> = [{ <key> = 5 }]", "line 7: wanted string or table"),
        ("<reload>", "<jump>", "line 7: unknown variant `jump`"),
        ("<title> = 'Classic MODE'", "title = ''\n<title> = ''", "line 2: unknown field `TITLE`"),
        ("<reload>", "fire", "line 6: `fire` is given twice"),
    ] {
        let found = parse(&spell(&SETTINGS.replace(right, wrong), &[true])).unwrap_err();
        assert!(found.starts_with(&format!("s.toml, {message}")), "{found}");
    }
}

#[test]
fn there_is_no_limit_on_how_many_names_are_in_capitals() {
    let monitors: String = (0..2000).map(|number| format!("MONITORS.m{number}.DISTANCE_CM = 60\n")).collect();
    assert_eq!(parse(&monitors).unwrap().monitors.len(), 2000);
}

#[test]
fn a_variant_may_have_spaces_around_it_or_be_an_empty_table() {
    for text in ["mode = ' Classic '", "mode = { CLASSIC = {} }", "mode = { classic = [] }"] {
        assert_eq!(parse(text).unwrap().mode, Some(Mode::Classic), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn settings_in_any_case_are_what_toml_reads_in_lower_case(capitals in prop::collection::vec(any::<bool>(), 1..80)) {
        let expected: Settings = toml::from_str(&spell(SETTINGS, &[false])).unwrap();
        prop_assert_eq!(parse(&spell(SETTINGS, &capitals)), Ok(expected));
    }

    #[test]
    fn a_study_in_any_case_is_stored_alike(capitals in prop::collection::vec(any::<bool>(), 1..80)) {
        // TOML itself takes headers that are spelt differently for different arrays.
        let text = spell(&STUDY.replace("[<steps>", "[Steps"), &capitals);
        prop_assert_eq!(stored_plan(&text), stored_plan(&spell(STUDY, &[false])));
    }
}

#[test]
fn a_study_as_people_save_it_is_stored_alike() {
    let plain = spell(STUDY, &[false]).replace("head =", "invulnerable = true, gaze_delay_ms = 30, head =");
    let changes: [fn(&str) -> String; 9] = [
        |text| text.replace('\n', "\r"),
        |text| format!("```toml\n{text}\n```\n"),
        |text| text.replace(" = ", "\u{a0}=\u{202f}").replace('\n', "\n\u{200b}\u{3000}"),
        |text| text.replace("= 1\n", "= '1'\n").replace("0.5", "\"0.5\"").replace("= 30", "= ' 30 '"),
        |text| text.replace("'runs'", "'Runs.'").replace("'gp3'", "'ｇｐ３'"),
        |text| text.replace("seconds = 5", "ｓｅｃｏｎｄｓ＝５"),
        |text| text.replace("true", "TRUE"),
        |text| text.replace("true", "'True'"),
        |text| text.replace("'Far Away'", "‘Far Away’").replace("'Why?'", "„Why?“").replace("'Rest'", "\"Rest”"),
    ];
    for change in changes {
        assert_ne!(change(&plain), plain);
        assert_eq!(stored_plan(&change(&plain)), stored_plan(&plain));
    }
}

#[test]
fn what_stands_inside_quotation_marks_is_not_mended() {
    for (typed, title) in [
        ("'“Ａ”\u{a0}= TRUE ```' # “", "“Ａ”\u{a0}= TRUE ```"),
        ("“Say “go”, it’s #1.” # “no”", "Say “go”, it’s #1."),
        ("‘It’s five’", "It’s five"),
        ("“””\n```\nA “b”, c.\n”””", "```\nA “b”, c.\n"),
        ("'5'", "5"),
    ] {
        assert_eq!(parse(&format!("title = {typed}")).unwrap().title, title);
    }
    assert!(parse("monitors.True.distance_cm = 60").unwrap().monitors.contains_key("True"));
}

#[test]
fn a_fault_in_a_mended_file_keeps_its_line() {
    for (text, message) in [
        ("```toml\rtitle\u{a0}= “a”\r\rwindow = ['1', '2 px']\r```", "line 4: invalid type: string \"2 px\""),
        ("\nmonitors.a.distance_cm = '60,5'", "line 2: invalid type: string \"60,5\""),
        ("\ntitle = “open\nmode = “classic”", "line 2: "),
        ("window = [5², 1]", "line 1: "),
    ] {
        let found = parse(text).unwrap_err();
        assert!(found.starts_with(&format!("s.toml, {message}")), "{found}");
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_that_toml_writes_is_read_as_it_is(title in "[\"'“”‘’\\\\#=,`\n\r \u{a0}Ａa]{0,12}") {
        let text = toml::to_string(&BTreeMap::from([("title", &title)])).unwrap();
        prop_assert_eq!(parse(&text).map(|settings| settings.title), Ok(title));
    }

    #[test]
    fn a_jumble_is_read_or_blamed(text in "(title|=|TRUE|```|[\"'“”‘’\\\\#,\n\r \u{a0}\u{feff}＂é]){0,14}") {
        let outcome = parse(&text);
        prop_assert!(outcome.as_ref().err().is_none_or(|fault| fault.starts_with("s.toml, line")), "{outcome:?}");
    }
}
