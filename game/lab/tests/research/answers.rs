use zr_lab::analysis::AnswerTable;
use zr_lab::study::Questionnaire;

use super::*;

fn scores(name: &str, text: impl AsRef<[u8]>) -> Result<String, String> {
    let lab = Lab::new();
    let table = AnswerTable::read(&lab.file("a.csv", text), Questionnaire::read(name.as_ref()).unwrap());
    let lines = table.map_err(|fault| fault.to_string())?.scores().into_iter().map(|it| {
        let [mean, se] = [it.mean, it.se].map(|value| value.map_or("-".into(), |value| format!("{value:.3}")));
        format!("{} {} {} {mean} {se}\n", it.condition, it.component, it.n)
    });
    Ok(lines.collect())
}

const CLEAN: &str = "participant,condition,1,2,3,4,5,6,7,8,9,10
p1,gaze,4,2,0,1,,0,,4,1,
p2,gaze,2,4,1,1,,2,2,3,1,
";

#[test]
fn a_blank_is_missing_and_a_reversed_item_counts_from_the_other_end() {
    let expected = "gaze control 2 3.000 1.000\ngaze absorption 2 2.500 0.500\ngaze demand 2 0.500 0.500\ngaze enjoyment 2 2.000 0.000\ngaze strain 0 - -\n";
    assert_eq!(scores("experience", CLEAN).unwrap(), expected);
}

#[test]
fn the_geq_keys_cover_each_item_once() {
    let core: &[usize] =
        &[6, 0, 1, 6, 2, 6, 5, 5, 5, 0, 4, 1, 2, 6, 0, 5, 0, 1, 1, 6, 0, 3, 4, 3, 2, 4, 1, 2, 3, 1, 2, 4, 4];
    for (name, components) in [("geq-core", core), ("geq-post", &[0, 1, 3, 1, 0, 1, 0, 0, 3, 2, 1, 0, 2, 1, 1, 0, 3])] {
        let header: String = (1..=components.len()).map(|item| format!(",{item}")).collect();
        for (item, &component) in components.iter().enumerate() {
            let lines = scores(
                name,
                format!(
                    "participant,condition{header}\np,c{},4{}",
                    ",".repeat(item),
                    ",".repeat(components.len() - item - 1)
                ),
            )
            .unwrap();
            let scored: Vec<_> =
                lines.lines().enumerate().filter(|line| line.1.contains("4.000")).map(|line| line.0).collect();
            assert_eq!(scored, [component], "item {} of {name}", item + 1);
        }
    }
}

#[test]
fn tables_as_spreadsheets_save_them_score_the_same() {
    let (header, rows) = CLEAN.split_once('\n').unwrap();
    let variants = [
        format!(
            "\u{feff}Pilot \"answers;;\r\n\r\n{}",
            CLEAN.replace(',', ";").replace(";4;", ";4,0;").replace('\n', "\r\n;;;\r\n")
        ),
        CLEAN.replace(',', "\t").replace('\n', "\r"),
        format!("{}\n{}", header.replace(',', ", Q").replace("Qcondition", "CONDITION"), rows.replace(",,", ", NA ,")),
        CLEAN.replace("p2,gaze", "p2,Ｇaze. ").replace('\n', ",,\n"),
        CLEAN.replace("p2", &format!("{header}\np2")),
    ];
    for text in variants {
        assert_eq!(scores("experience", &text), scores("experience", CLEAN), "{text}");
    }
}

#[test]
fn a_fault_names_its_cell() {
    let cases = [
        (
            "p2,gaze,2,4",
            "p2,gaze,2,5",
            "a.csv, line 3: cell D3 (participant \"p2\", item 2) holds \"5\", which is off the scale of 0 to 4",
        ),
        ("p2,gaze,2", "\np2,gaze,2.5", "line 4: cell C4"),
        ("p2,gaze", "p2,", "cell B3 names no condition"),
        ("p2", "P1", "already has a row for \"gaze\", on line 2"),
        (",7,", ",seven,", "line 1: no column is named 7"),
        (",7,", ",6,", "two columns are named 6"),
        (",10", ",10,11", "another questionnaire"),
        ("3,1,", "3,1,,9", "more cells than the header"),
        ("3,1,", "3", "ends before its last item"),
        ("participant", "who", "no row names the columns"),
    ];
    for (old, new, cause) in cases {
        let message = scores("experience", CLEAN.replace(old, new)).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_table_with_a_stray_character_is_scored_or_blamed(at: prop::sample::Index, stray in "[\",;\n\r\t0-9é-]") {
        let (head, tail) = CLEAN.split_at(at.index(CLEAN.len()));
        let outcome = scores("experience", [head, &stray, tail].concat());
        prop_assert!(outcome.as_ref().map_or_else(|fault| fault.contains("a.csv"), |lines| !lines.contains("NaN")), "{outcome:?}");
    }
}
