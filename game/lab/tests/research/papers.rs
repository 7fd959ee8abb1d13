//! What a paper needs of a report: factors, exclusions, eye movements, shots, plots and a workbook.

use calamine::{Data, Reader};
use zr_lab::analysis::{AnswerTable, Cohort, report};
use zr_lab::study::{Answer, Questionnaire, Reply};

use super::*;

const MIXED: &str = "conditions = { zebra = {}, apple = {}, slow = {}, mid = {}, fast = {} }
[[steps]]
kind = 'block'
factor = 'group'
between = true
conditions = ['zebra', 'apple']
[[steps.steps]]
kind = 'block'
factor = '=pace<'
order = 'counterbalanced'
conditions = ['slow', 'mid', 'fast']
[[steps.steps.steps]]
kind = 'questionnaire'
name = 'q'
items = [{ text = '?', scale = { from = 0, to = 10 } }]
components = [{ name = 'c', items = [1] }]
";

/// Each participant's answers under slow, mid and fast. Odd numbers are in the group zebra.
fn answer_mixed(lab: &Lab, more: &str, answers: &[(u32, [Option<i16>; 3])]) -> Study {
    let study = lab.study(&format!("{MIXED}{more}"));
    for (number, own) in answers {
        let mut session = lab.open(&study, &format!("p{number}"));
        for _ in own {
            let step = session.describe_step();
            let place = ["slow", "mid", "fast"].iter().position(|level| step.contains(level)).unwrap();
            session.reply(Reply::Answer(own[place].map(Answer::Number)));
        }
    }
    study
}

const ANSWERS: [(u32, [Option<i16>; 3]); 7] = [
    (2, [Some(2), Some(2), Some(3)]),
    (3, [Some(1), Some(4), Some(7)]),
    (4, [Some(3), Some(5), Some(4)]),
    (5, [Some(2), Some(6), Some(10)]),
    (6, [Some(1), Some(2), Some(2)]),
    (7, [Some(3), Some(5), Some(7)]),
    (8, [Some(9), None, Some(9)]),
];

#[test]
fn a_mixed_design_gets_its_anova_in_the_studys_order_without_those_who_lack_a_cell() {
    let lab = Lab::new();
    answer_mixed(&lab, "", &ANSWERS);
    lab.report();
    assert_eq!(lab.column("anova", "effect"), ["group", "'=pace<", "group:=pace<"]);
    // As pingouin's mixed_anova gives them.
    assert_eq!(lab.column("anova", "F"), ["6.681818", "27.75", "14.25"]);
    assert_eq!([lab.column("anova", "n"), lab.column("anova", "n_left_out")], [["6"; 3], ["1"; 3]]);
    assert_eq!(lab.column("anova-left-out", "participant"), ["p8"]);
    assert_eq!(lab.column("components", "condition")[..4], ["zebra+slow", "zebra+mid", "zebra+fast", "apple+slow"]);
    let first = &table(&lab.path("report/measures.csv"))[0];
    assert_eq!([&first["participant"], &first["group"], &first["'=pace<"]], ["p3", "zebra", "slow"]);
    let follow_ups = table(&lab.path("report/follow-ups.csv"));
    let simple = follow_ups.iter().find(|row| row["at"] == "group = zebra" && row["levels"] == "slow − fast").unwrap();
    assert_eq!([&simple["difference"], &simple["t"]], ["-6.0", "-5.196152"]);
}

#[test]
fn a_participant_or_a_level_with_no_value_at_all_is_listed_as_left_out() {
    let lab = Lab::new();
    let no_mid =
        ANSWERS.map(|(number, [slow, _, fast])| (number, [slow, None, fast].map(|it| it.filter(|_| number != 8))));
    answer_mixed(&lab, "", &no_mid);
    lab.report();
    assert_eq!([lab.column("anova", "n_left_out"), lab.column("anova", "df1")], [["1"; 3], ["1.0"; 3]]);
    assert_eq!(lab.column("anova-left-out", "participant"), ["", "p8"]);
    assert!(lab.column("anova-left-out", "reason")[0].contains("=pace< = mid"));
}

#[test]
fn a_rating_in_no_component_is_compared_across_its_conditions() {
    let lab = Lab::new();
    let study = lab.study(MIXED.split_once("components").unwrap().0);
    for (id, answer) in [("p1", 2), ("p3", 4)] {
        let mut session = lab.open(&study, id);
        for _ in 0..3 {
            session.reply(Reply::Answer(Some(Answer::Number(answer))));
        }
    }
    lab.report();
    assert_eq!([lab.column("means", "measure"), lab.column("means", "mean")], [["q: item 1"; 3], ["3.0"; 3]]);
}

#[test]
fn stray_faults_and_a_broken_copy_add_nobody_to_those_who_took_part() {
    let lab = Lab::new();
    answer_mixed(&lab, "", &ANSWERS[..1]);
    for broken in ["participant-p2 (copy)", "participant-p9"] {
        fs::create_dir(lab.path("results").join(broken)).unwrap();
    }
    lab.file("results/participant-p2 (copy)/participant.json", "{");
    lab.report();
    assert_eq!(lab.column("exclusions", "n"), ["2", "1", "1"]);
    assert!(!fs::read_to_string(lab.path("report/methods.txt")).unwrap().contains("ANOVA"));
}

#[test]
fn the_answers_of_somebody_who_withdrew_do_not_come_back_through_a_table() {
    let lab = Lab::new();
    answer_mixed(&lab, "", &ANSWERS[..2]);
    zr_lab::study::withdraw(&[lab.path("results")], "p2").unwrap();
    let mood = lab.file("mood.toml", "version = 1\nitems = [{ text = '?', scale = { from = 1, to = 5 } }]");
    let rows = lab.file("mood.csv", "participant,condition,1\np2,zebra+slow,1\np3,zebra+slow,5\n");
    let answers = AnswerTable::read(&rows, Questionnaire::read(&mood).unwrap()).unwrap();
    let cohort = lab.report_with(&[lab.path("results")], &[answers]).unwrap();
    assert!(cohort.warnings()[0].ends_with("are left out.") && lab.column("answers", "participant") == ["p3"; 4]);
}

#[test]
fn trials_are_not_pooled_with_timed_runs_and_each_life_names_its_run() {
    let lab = Lab::new();
    let steps =
        "steps = [{ kind = 'staircase', seconds = 1, trials_max = 4 }, { kind = 'runs', count = 2, seconds = 2 }]";
    let mut enrolment = lab.enrolment("sim");
    enrolment.simulated_player = Some("expert".into());
    zr_lab::study::pilot(&mut Session::open(&lab.study(steps), &enrolment).unwrap(), PlayerKind::Expert).unwrap();
    lab.report();
    let lives = ["life", "step", "run", "recording"].map(|name| lab.column("lives", name));
    assert_eq!(lives, [["1", "2"], ["2", "3"], ["1", "2"], ["step-002-001", "step-003-001"]]);
}

#[test]
fn the_workbook_and_the_plots_keep_a_users_text_as_text() {
    let lab = Lab::new();
    answer_mixed(&lab, "", &ANSWERS);
    lab.report();
    let mut workbook = calamine::open_workbook_auto(lab.path("report/summary.xlsx")).unwrap();
    let anova = workbook.worksheet_range("anova").unwrap();
    assert_eq!([&anova[(2, 1)], &anova[(2, 3)]], [&Data::String("=pace<".into()), &Data::Float(6.0)]);
    assert!(workbook.worksheet_formula("anova").unwrap().is_empty());
    let plot = fs::read_to_string(lab.path("report/figures/02-q-c-by-group-and-pace.svg")).unwrap();
    assert!(plot.starts_with("<svg xmlns=") && plot.contains(">=pace&lt;<") && plot.contains(">zebra<"));
    let page = fs::read_to_string(lab.path("report/report.html")).unwrap();
    assert_eq!(page.matches("<svg").count(), fs::read_dir(lab.path("report/figures")).unwrap().count());
    let dictionary = table(&lab.path("report/dictionary.csv"));
    assert!(dictionary.iter().any(|row| row["table"] == "measures" && row["column"] == "group"));
}

#[test]
fn an_exclusion_rule_takes_people_out_of_every_figure_and_is_counted() {
    let lab = Lab::new();
    let rule = "[[exclude]]\nwhen = 'answer'\nquestionnaire = 'q'\nitem = 1\nabove = 8\nreason = 'too keen'";
    answer_mixed(&lab, "", &ANSWERS);
    let mut cohort = Cohort::find(&[lab.path("results")]).unwrap();
    cohort.use_study(&lab.study(&format!("{MIXED}{rule}"))).unwrap();
    fs::create_dir(lab.path("report")).unwrap();
    report::write(&mut cohort, &[], &lab.path("report"), &mut || {}).unwrap();
    assert_eq!(
        [lab.column("exclusions", "reason"), lab.column("exclusions", "n")],
        [["", "too keen", ""], ["7", "2", "5"]]
    );
    assert_eq!(lab.column("excluded", "participant"), ["p5", "p8"]);
    assert!(lab.column("measures", "participant").iter().all(|id| id != "p5" && id != "p8"));
    let methods = fs::read_to_string(lab.path("report/methods.txt")).unwrap();
    assert!(methods.starts_with("7 participants took part. We left out 2 (too keen: 2), and analysed 5."), "{methods}");
}

#[test]
fn shots_and_things_agree_with_the_event_log_and_are_the_same_when_found_by_replay() {
    for mode in [Mode::Classic, Mode::Expedition] {
        let lab = Lab::new();
        lab.record("results", mode, 60.0);
        lab.report();
        let events = table(&lab.path("results/events.csv"));
        let ids_of = |name: &str| {
            let mut ids: Vec<_> =
                events.iter().filter(|row| row["event"] == name).map(|row| row["id"].clone()).collect();
            ids.sort_by_key(|id| id.parse::<u32>().unwrap());
            ids
        };
        let shots = table(&lab.path("report/shots.csv"));
        let killed: Vec<_> = shots.iter().filter(|row| row["killed"] == "1").map(|row| &row["thing"]).collect();
        assert!(!killed.is_empty() && killed.iter().all(|id| ids_of("killed").contains(id)));
        assert!(ids_of("hurt").iter().all(|id| shots.iter().any(|row| row["thing"] == *id)));
        assert!(mode != Mode::Classic || killed.len() == ids_of("killed").len());
        let things = table(&lab.path("report/things.csv"));
        let noticed: Vec<_> = things.iter().filter(|row| row["noticed"] == "1").collect();
        assert_eq!(noticed.iter().map(|row| row["thing"].clone()).collect::<Vec<_>>(), ids_of("noticed"));
        assert!(noticed.iter().all(|row| row["missed"] == "0"));

        // Without these it is like a recording of the first release.
        for name in ["contents.json", "things.csv", "shots.csv"] {
            fs::remove_file(lab.path("results").join(name)).unwrap();
        }
        fs::remove_dir_all(lab.path("report")).unwrap();
        lab.report();
        assert_eq!([table(&lab.path("report/shots.csv")), table(&lab.path("report/things.csv"))], [shots, things]);
    }
}

#[test]
fn a_fixation_on_a_thing_lies_at_its_place_on_the_screen() {
    let lab = Lab::new();
    lab.record("results", Mode::Classic, 20.0);
    let mut extras = report::Extras::default();
    extras.positions = true;
    fs::create_dir(lab.path("report")).unwrap();
    report::write_with(&mut Cohort::find(&[lab.path("results")]).unwrap(), extras, &lab.path("report"), &mut || {})
        .unwrap();
    let positions = table(&lab.path("report/positions.csv"));
    let looks = table(&lab.path("report/looks.csv"));
    assert!(looks.len() > 3);
    for look in looks {
        let place = positions
            .iter()
            .find(|row| (&row["onset_s"], &row["thing"]) == (&look["onset_s"], &look["thing"]))
            .unwrap();
        let at = |name: &str| place[name].parse::<f64>().unwrap();
        assert!(
            (at("left") - 0.06..at("right") + 0.06).contains(&at("window_x")) && place["in_range"] == "1",
            "{place:?}"
        );
        assert!((at("eye_z_m") - at("world_z_m") - at("distance_m")).abs() < 1.0);
    }
    assert_eq!(lab.column("eye-movements", "degrees_assumed"), ["1"]);
    let blinks_ms = lab.numbers("blinks", "duration_ms");
    assert!(blinks_ms.len() >= 2 && blinks_ms.iter().all(|ms| (200.0..450.0).contains(ms)), "{blinks_ms:?}");
}

#[test]
fn a_pilots_known_threshold_lies_in_the_fitted_interval() {
    let lab = Lab::new();
    let study = lab.study(
        "steps = [{ kind = 'constant-stimuli', delays_ms = [25, 50, 75, 110, 160], repeats = 24, seconds = 1 }]",
    );
    lab.pilot(&study, "p1");
    lab.report();
    let [low, truth, high] =
        ["threshold_low_ms", "true_threshold_ms", "threshold_high_ms"].map(|name| lab.numbers("psychometric", name)[0]);
    assert!(low < truth && truth < high && high < 2.2 * low, "{low} {truth} {high}");
    assert_eq!(lab.column("constant-stimuli", "trial").len(), 120);
}

#[test]
fn degrees_are_marked_unless_the_study_states_both_the_screen_and_the_distance() {
    for (stated, assumed) in [("distance_cm = 65", "1"), ("distance_cm = 65\ndiagonal_in = 24", "0")] {
        let lab = Lab::new();
        lab.pilot(&lab.study(&format!("{stated}\nsteps = [{{ kind = 'runs', seconds = 3 }}]")), "p");
        lab.report();
        assert!(
            ["saccades", "eye-movements", "data-quality"]
                .iter()
                .all(|it| lab.column(it, "degrees_assumed")[0] == assumed)
        );
        let [page, methods] =
            ["report.html", "methods.txt"].map(|it| fs::read_to_string(lab.path("report").join(it)).unwrap());
        let marks =
            [page.contains("assumed screen size. "), page.contains("deg (assumed"), methods.contains("assumed, not")];
        assert_eq!(marks, [assumed == "1"; 3]);
    }
}
