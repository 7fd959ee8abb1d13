//! Names in a TOML file may be in any letter case, and the user's own text keeps its case.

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
