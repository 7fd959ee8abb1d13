//! Tables of answers are scored as spreadsheets and online forms save them.

use rust_xlsxwriter::{ExcelDateTime, Format, Formula, Workbook};
use zr_lab::analysis::{AnswerTable, ColumnNames};
use zr_lab::study::Questionnaire;

use super::*;

/// A key whose one component has the first item as it is and the second reversed, so a mix-up changes the score.
const EASE: &str = "version = 1
scale = { from = 0, to = 4, labels = ['Not true', 'Barely true', 'Half true', 'Mostly true', 'Wholly true'] }
components = [{ name = 'ease', items = [1, 2], reversed = [2] }]
items = [{ text = 'It was easy.' }, { text = 'It was easy to fail.' }]";
/// Of the answers 4 and 1 by one participant, and 2 and 1 by another.
const EASE_SCORES: &str = "gaze ease 2 3.000 0.500\n";

/// The scores, a line each, and then the notes. `key` is the name of a questionnaire, or a file's text.
fn scores_of(key: &str, file: &str, bytes: impl AsRef<[u8]>, names: &ColumnNames) -> Result<[String; 2], String> {
    let lab = Lab::new();
    let key = if key.contains('=') { lab.file("ease.toml", key) } else { key.into() };
    let table = AnswerTable::read_with(&lab.file(file, bytes), Questionnaire::read(&key).unwrap(), names);
    let table = table.map_err(|fault| fault.to_string())?;
    let lines = table.scores().into_iter().map(|it| {
        let [mean, se] = [it.mean, it.se].map(|value| value.map_or("-".into(), |value| format!("{value:.3}")));
        format!("{} {} {} {mean} {se}\n", it.condition, it.component, it.n)
    });
    Ok([lines.collect(), table.notes().join("\n")])
}

fn scores(key: &str, text: impl AsRef<[u8]>) -> Result<String, String> {
    scores_of(key, "a.csv", text, &ColumnNames::default()).map(|[scores, _]| scores)
}

/// The notes on a table that must have the [`EASE_SCORES`].
#[track_caller]
fn ease_notes(file: &str, bytes: impl AsRef<[u8]>) -> String {
    let [scores, notes] = scores_of(EASE, file, bytes, &ColumnNames::default()).unwrap();
    assert_eq!(scores, EASE_SCORES, "{notes}");
    notes
}

#[track_caller]
fn assert_says(message: &str, parts: &[&str]) {
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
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
fn a_condition_keeps_its_commonest_spelling() {
    let table = "participant,condition,1,2\np1,Ｇaze.,4,1\np2,gaze,4,1\np3,gaze,4,1";
    assert_eq!(scores(EASE, table).unwrap(), "gaze ease 3 3.500 0.000\n");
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

/// As Google Forms saves it.
fn form(headings: [&str; 2], answers: [&str; 2]) -> String {
    format!(
        "Timestamp,\"Participant ID\nNúmero\",\"Condição\nCondition\",\"{}\",\"{}\",Age\n\
         3/1/2026 10:15:02,1,gaze,\"{}\",\"{}\",31\n3/1/2026 11:02:40,2,gaze,2,1,24\n",
        headings[0], headings[1], answers[0], answers[1]
    )
}

const WORDING: [&str; 2] = ["It was easy.", "It was easy to fail."];

#[test]
fn a_column_is_found_by_its_question_wherever_it_stands() {
    for heading in ["@", "Say, how was it? [@]", "It was easy - @", "@\nFoi fácil.", "Foi? / @", "7. @ *", "@ (foi)"] {
        let [easy, fail] = WORDING.map(|text| heading.replace('@', text));
        let swapped = form([&fail.to_uppercase(), &easy.replace("was easy", "was  easy")], ["1", "4"]);
        assert_eq!(ease_notes("a.csv", swapped.replace("2,1,24", "1,2,24")), "", "{heading}");
    }
}

#[test]
fn a_translated_form_is_taken_by_its_numbers_or_in_order_with_a_note() {
    let numbered = form(["5. Diga [2. Falhei]", "5. Diga [1. Fácil]"], ["1", "4"]).replace("2,1,24", "1,2,24");
    assert_says(&ease_notes("a.csv", numbered), &["a.csv: the numbers in the headings"]);
    for headings in [["Fácil", "Falhei"], ["2. Fácil", "3. Falhei"]] {
        assert_says(&ease_notes("a.csv", form(headings, ["4", "1"])), &["from D (", "to E (", "in order"]);
    }
}

#[test]
fn an_answer_may_be_a_label_with_or_without_its_number() {
    for answer in [
        "Wholly true",
        " WHOLLY\u{a0}true.",
        "4 - Wholly true",
        "4 (Wholly true)",
        "Wholly true (4)",
        "4 = Sim",
        "Sim / Wholly true",
    ] {
        assert_eq!(ease_notes("a.csv", form(WORDING, [answer, "barely true"])), "", "{answer}");
    }
}

#[test]
fn a_key_without_wording_or_labels_takes_the_usual_five_in_order() {
    let header: String = (0..33).map(|item| format!(",How was it? [Question {item}]")).collect();
    let table =
        format!("Timestamp,Participant{header},Comments\nnow,p1,Not at all,Extremely{},Fun\n", ",slightly".repeat(31));
    let [lines, notes] = scores_of("geq-core", "a.csv", &table, &ColumnNames::default()).unwrap();
    assert_says(&lines, &["all competence 1 1.600", "all positive_affect 1 0.800", "all flow 1 1.000"]);
    assert_says(&notes, &["in order", "one condition, \"all\"", "not at all, slightly"]);
    let unknown = table.replace("slightly", "A bit");
    assert_says(&scores("geq-core", unknown).unwrap_err(), &["holds \"A bit\"", "has no labels", "`study copy`"]);
}

#[test]
fn what_could_be_read_in_two_ways_is_refused_with_its_cause() {
    let translated = form(["Fácil", "Falhei"], ["4", "1"]);
    for (table, parts) in [
        (form(WORDING, ["5 - Wholly true", "1"]), &["line 4: cell D2", "that label is point 4"][..]),
        (form(WORDING, ["Very true", "1"]), &["cell D2", "none of the scale's labels (not true, barely"]),
        (form(WORDING, ["2 or 3", "1"]), &["cell D2", "not one point"]),
        (form(WORDING, ["4", "Not true / Half true"]), &["cell E2", "both 0 and 2"]),
        (form(["It was easy.", "It was easy to win."], ["4", "1"]), &["no column is headed by item 2"]),
        (form(["2. It was easy.", "1. Falhei"], ["4", "1"]), &["no column is headed by item 2"]),
        (form(WORDING, ["4", "1"]).replace("Age", "It was easy. 2"), &["D, F are all headed by item 1"]),
        (form(WORDING, ["4", "1"]).replace("Age", "Participant's age"), &["B (", "F (", "--participant-column"]),
        (form(WORDING, ["4", "1"]).replace(",31", ",\"31"), &["line 4", "never closed"]),
        (translated.replace(",31", ",3").replace(",24", ",1"), &["2 items on a scale", "such answers are 3"]),
        ("participant,a,b,c\np1,1,,2".into(), &["column C (\"b\") among them is empty"]),
        ("participant,1,2\np1,1,2\np1,2,2".into(), &["already has a row", "--condition-column"]),
        ("who,1,2\nParticipant 1,1,2".into(), &["--participant-column", "Row 1 has \"who\""]),
    ] {
        assert_says(&scores(EASE, &table).unwrap_err(), parts);
    }
}

#[test]
fn the_participants_and_the_conditions_columns_can_be_named() {
    let table = "Código,Group size,Group,1,2\np1,9,gaze,4,1\np2,9,gaze,2,1";
    let read = |condition: &str| {
        let names = ColumnNames { participant: Some("CÓD".into()), condition: Some(condition.into()) };
        scores_of(EASE, "a.csv", table, &names).map(|[scores, _]| scores)
    };
    assert_eq!(read("group").unwrap(), EASE_SCORES);
    assert_says(&read("gr").unwrap_err(), &["all start with \"gr\""]);
    assert_says(&read("arm").unwrap_err(), &["no heading starts with \"arm\"", "\"Group\""]);
    assert_says(&read("cód").unwrap_err(), &["both participant and condition"]);
}

/// The ids Q1 and Q2 are those of the second item and the first.
const QUALTRICS: &str = r#"StartDate,Status,Finished,DistributionChannel,Q7,Q1,Q2,condition
Start Date,Response Type,Finished,Distribution Channel,Participant code,Rate - It was easy to fail.,Rate - It was easy.,condition
"{""ImportId"":""startDate"",""timeZone"":""Z""}","{""ImportId"":""status""}",,,,,,
2026-03-01 10:00:00,1,1,preview,p1,3,3,gaze
2026-03-01 10:05:00,0,0,anonymous,p1,,,gaze
2026-03-01 10:10:00,0,1,anonymous,p1,1,4,gaze
2026-03-01 10:15:00,0,0,anonymous,p2,1,2,gaze
"#;

#[test]
fn qualtrics_is_read_by_its_wording_and_not_its_ids() {
    let notes = ease_notes("a.csv", QUALTRICS);
    assert_says(&notes, &["form: row 4", "no answers: row 5", "as far as answered: row 7", "may be too high"]);
    let labels = QUALTRICS.replace("1,4,", "Barely true,Wholly true,").replace("1,2,", "Barely true,Half true,");
    assert!(!ease_notes("a.csv", labels).contains("too high"));
    let utf16: Vec<_> =
        format!("\u{feff}{QUALTRICS}").replace(',', "\t").encode_utf16().flat_map(u16::to_le_bytes).collect();
    ease_notes("a.tsv", utf16);
    assert_says(&scores(EASE, QUALTRICS.replace("1,4,", "1,5,")).unwrap_err(), &["cell G6", "counts from 1"]);
    let translated = QUALTRICS.replace("It was easy", "Foi").replace("1,4,", "4,1,").replace("1,2,", "2,1,");
    assert_says(&ease_notes("a.csv", translated.replace("Q1,Q2", "Q2,Q1")), &["from F (", "in order"]);
}

#[test]
fn fences_and_totals_are_left_out_with_a_note() {
    let table = "```\nParticipants, all of them\n|participant|condition|1|2|\n|---|:--|--|--|\n|p1|gaze|4|1|\n|SD|gaze|2|1|\n|Mean|gaze|3|1|\n|SD||1.4|0|\n```";
    assert_says(&ease_notes("a.md", table), &["Markdown: rows 4, 9", "totals: rows 7, 8"]);
}

/// Each sheet is given as CSV, with no quotation marks.
fn workbook(sheets: &[(&str, &str)]) -> Workbook {
    let mut workbook = Workbook::new();
    for (name, text) in sheets {
        let sheet = workbook.add_worksheet().set_name(*name).unwrap();
        for (row, line) in (0..).zip(text.lines()) {
            for (column, cell) in (0..).zip(line.split(',')) {
                match cell.parse::<f64>() {
                    Ok(number) => sheet.write(row, column, number).unwrap(),
                    Err(_) => sheet.write(row, column, cell).unwrap(),
                };
            }
        }
    }
    workbook
}

fn workbook_fault(mut workbook: Workbook) -> String {
    scores_of(EASE, "a.xlsx", workbook.save_to_buffer().unwrap(), &ColumnNames::default()).unwrap_err()
}

#[test]
fn every_sheet_of_answers_in_a_workbook_is_read() {
    let mut book = workbook(&[
        ("About", "Typed in March"),
        ("Monday", "\n,Participant,Condition,1,2\n,1,gaze,4,1,,checked"),
        ("Tuesday", "participant,condition,2,1\n2,gaze,1,Half true"),
        ("Ages", "participant,age\n1,31"),
        ("Old", "participant,condition,1,2\n3,gaze,0,0"),
        ("Blank", ""),
    ]);
    book.worksheet_from_name("Old").unwrap().set_hidden(true);
    let notes = ease_notes("A.XLSX", book.save_to_buffer().unwrap());
    assert_says(&notes, &["left out sheet \"About\"", "left out sheet \"Ages\"", "\"Old\": it is hidden"]);
    let two_header_rows: Vec<_> = QUALTRICS.lines().filter(|line| !line.contains("ImportId")).collect();
    ease_notes("a.xlsx", workbook(&[("Sheet0", &two_header_rows.join("\n"))]).save_to_buffer().unwrap());
}

#[test]
fn a_formula_counts_as_its_result_even_if_that_is_blank() {
    let mut book = workbook(&[("A", "participant,condition,1,2\np1,gaze")]);
    let sheet = book.worksheet_from_index(0).unwrap().set_formula_result_default("");
    sheet.write_formula(1, 2, Formula::new("=1+2").set_result("3")).unwrap();
    sheet.write_formula(1, 3, "=T(1)").unwrap();
    let [scores, _] = scores_of(EASE, "a.xlsx", book.save_to_buffer().unwrap(), &ColumnNames::default()).unwrap();
    assert_eq!(scores, "gaze ease 1 3.000 -\n");
}

#[test]
fn a_fault_in_a_workbook_names_its_sheet_and_cell() {
    let table = "participant,condition,1,2\np1,gaze,4,1";
    let twice = workbook_fault(workbook(&[("A", table), ("B", table)]));
    assert_says(&twice, &["a.xlsx: sheet \"B\", row 2", "on sheet \"A\", row 2"]);
    assert_says(&workbook_fault(workbook(&[("A", table), ("B", "participant,1\np2,3")])), &["no column is named 2"]);
    let mut dated = workbook(&[("A", table)]);
    let third_day = ExcelDateTime::from_serial_datetime(3).unwrap();
    let format = Format::new().set_num_format("yyyy-mm-dd");
    dated.worksheet_from_index(0).unwrap().write_with_format(1, 3, &third_day, &format).unwrap();
    assert_says(&workbook_fault(dated), &["cell D2", "date or time"]);
    for (file, cause) in [("a.xlsx", "cannot be read as an Excel workbook"), ("a.xls", "save the table as .xlsx")] {
        assert_says(&scores_of(EASE, file, table, &ColumnNames::default()).unwrap_err(), &[cause]);
    }
}

#[test]
fn a_small_workbook_that_holds_too_much_is_refused() {
    let filled = |rows: u32, column: u16, text: fn(u32) -> String| {
        let mut book = Workbook::new();
        book.add_worksheet().write_column(0, column, (0..rows).map(text)).unwrap();
        workbook_fault(book)
    };
    assert_says(&filled(200, 16_000, |_| "x".into()), &["2000000 cells"]);
    assert_says(&filled(600, 0, |_| "x".repeat(30_000)), &["16 MB of text"]);
    // An ampersand takes five bytes in XML.
    assert_says(&filled(450, 0, |row| format!("{row}{}", "&".repeat(30_000))), &["64 MB when it is unpacked"]);
    assert_says(&scores(EASE, "x\n".repeat(200_001)).unwrap_err(), &["more than 200000 rows"]);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn an_export_with_a_piece_replaced_is_scored_or_blamed(at: prop::sample::Index, lost in 0..40_usize, stray in "[\",;\n(/)0-9é-]{0,3}") {
        let (head, tail) = QUALTRICS.split_at(at.index(QUALTRICS.len()));
        let outcome = scores(EASE, [head, &stray, tail.get(lost..).unwrap_or_default()].concat());
        prop_assert!(outcome.as_ref().map_or_else(|fault| fault.contains("a.csv"), |lines| !lines.contains("NaN")), "{outcome:?}");
    }

    #[test]
    fn a_damaged_workbook_is_scored_rightly_or_blamed(at: prop::sample::Index, byte: u8) {
        let mut bytes = workbook(&[("A", "participant,condition,1,2\np1,gaze,4,1\np2,gaze,2,1")]).save_to_buffer().unwrap();
        *at.get_mut(&mut bytes) = byte;
        let outcome = scores_of(EASE, "a.xlsx", bytes, &ColumnNames::default());
        prop_assert!(outcome.as_ref().map_or_else(|fault| fault.contains("a.xlsx"), |it| it[0] == EASE_SCORES), "{outcome:?}");
    }

    #[test]
    fn a_table_with_a_stray_character_is_scored_or_blamed(at: prop::sample::Index, stray in "[\",;\n\r\t0-9é-]") {
        let (head, tail) = CLEAN.split_at(at.index(CLEAN.len()));
        let outcome = scores("experience", [head, &stray, tail].concat());
        prop_assert!(outcome.as_ref().map_or_else(|fault| fault.contains("a.csv"), |lines| !lines.contains("NaN")), "{outcome:?}");
    }
}
