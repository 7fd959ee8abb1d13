use std::io::Read;

use serde_json::{Value, json};
use zr_lab::analysis::{AnswerTable, Cohort};
use zr_lab::study::{Answer, ExperimenterCommand, Prompt, Questionnaire, Reply, pilot};

use super::sessions::{QUESTIONS, play};
use super::*;

impl Lab {
    pub(super) fn report_with(&self, folders: &[PathBuf], on_paper: &[AnswerTable]) -> Result<Cohort, String> {
        fs::create_dir_all(self.path("report")).unwrap();
        let mut cohort = Cohort::find(folders).map_err(|fault| fault.to_string())?;
        zr_lab::analysis::report::write(&mut cohort, on_paper, &self.path("report"), &mut || {})
            .map_err(|fault| fault.to_string())?;
        Ok(cohort)
    }

    pub(super) fn report(&self) -> Cohort {
        self.report_with(&[self.path("results")], &[]).unwrap()
    }

    pub(super) fn column(&self, table: &str, name: &str) -> Vec<String> {
        column(&self.path(&format!("report/{table}.csv")), name)
    }

    pub(super) fn numbers(&self, table: &str, name: &str) -> Vec<f64> {
        self.column(table, name).iter().map(|cell| cell.parse().unwrap()).collect()
    }

    pub(super) fn pilot(&self, study: &Study, id: &str) {
        let mut enrolment = self.enrolment(id);
        enrolment.simulated_player = Some("novice".into());
        pilot(&mut Session::open(study, &enrolment).unwrap(), PlayerKind::Novice).unwrap();
    }
}

#[test]
fn each_shipped_study_is_piloted_through_to_a_report_marked_as_simulated() {
    for (name, table, rows) in
        [("antunes", "runs", 14), ("head-movement", "choices", 120), ("gaze-delay", "thresholds", 2)]
    {
        let lab = Lab::new();
        let text = zr_assets::STUDIES.iter().find(|study| study.0 == name).unwrap().1;
        let study = lab
            .read(
                text.replace("seconds = 120", "seconds = 15")
                    .replace("seconds = 10", "seconds = 1")
                    .replace("seconds = 5", "seconds = 1"),
            )
            .unwrap();
        for id in ["s1", "s2"] {
            lab.pilot(&study, id);
        }
        assert_eq!(lab.report().warnings(), [""; 0]);
        assert_eq!(lab.column("participants", "state"), ["finished"; 2]);
        assert_eq!(lab.column(table, "simulated"), vec!["1"; rows]);
        let page = fs::read_to_string(lab.path("report/report.html")).unwrap();
        assert!(
            page.contains("Simulated") && !["NaN", "src=", "http", "<script"].iter().any(|word| page.contains(word))
        );
    }
}

#[test]
fn means_errors_and_tests_come_from_the_runs_that_count() {
    let lab = Lab::new();
    let study = lab.study("conditions = { a = {}, b = {} }\nsteps = [{ kind = 'block', conditions = ['a', 'b'], steps = [{ kind = 'runs', seconds = 9 }] }]");
    for (id, kills) in [("1", [9, 4]), ("2", [7, 5]), ("3", [8, 6])] {
        let mut session = lab.open(&study, id);
        session.reply(Reply::Continue);
        play(&mut session, 3.0, 0, 1);
        session.command(ExperimenterCommand::Redo);
        for kills in kills {
            session.reply(Reply::Continue);
            play(&mut session, 4.0, kills, 1);
            play(&mut session, 5.0, kills, 0);
        }
    }
    lab.open(&study, "4").command(ExperimenterCommand::Skip);
    assert_eq!(lab.report().warnings().len(), 12, "the recordings' folders are empty");
    assert_eq!(lab.column("participants", "state")[2..], ["finished", "at step 2"]);
    let means = |name| lab.column("runs-by-condition", name);
    assert_eq!(
        [means("kill_ratio"), means("kill_ratio_se"), means("deaths")],
        [["0.8", "0.5"], ["0.05773503"; 2], ["1.0"; 2]]
    );
    assert_eq!(
        [lab.column("tests", "test"), lab.column("tests", "p")],
        [["paired t", "Wilcoxon signed-rank"], ["0.09546597", "0.25"]]
    );
}

#[test]
fn text_stays_text_in_the_page_and_the_tables() {
    let lab = Lab::new();
    let text = "=HYPERLINK(\"x\"),\n<script>";
    let mut session = lab.open(&lab.study(&format!("steps = [{QUESTIONS}]")), "@<img src>");
    session.command(ExperimenterCommand::Note("-1+1".into()));
    session.reply(Reply::Answer(Some(Answer::Text(text.into()))));
    drop(session);
    lab.report();
    assert_eq!(
        [lab.column("answers", "participant"), lab.column("answers", "answer")],
        [["'@<img src>".to_owned()], [format!("'{text}")]]
    );
    assert_eq!(lab.column("interventions", "note"), ["'-1+1"]);
    let page = fs::read_to_string(lab.path("report/report.html")).unwrap();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<img"));
}

#[test]
fn folders_from_several_computers_merge_with_answers_on_paper() {
    let here = Lab::new();
    let there = Lab::new();
    let study = here.study("steps = [{ kind = 'rest' }]");
    for (lab, id) in [(&here, "p1"), (&here, "p2"), (&here, "p3")] {
        drop(lab.open(&study, id));
    }
    std::thread::sleep(std::time::Duration::from_millis(2));
    drop(there.open(&study, "p2"));
    there.pilot(&study, "sim");
    edit(&here.path("results/participant-p3/log.jsonl"), |log| log + "?\n");
    let paper = here.file("a.csv", "participant,condition,1,2,3,4,5,6,7,8,9,10\nP1,c,4,,,,,,,,,");
    let paper = AnswerTable::read(&paper, Questionnaire::read("experience".as_ref()).unwrap()).unwrap();

    let folders = [here.path("results"), there.path("results"), here.path("results/participant-p1")];
    let warnings = here.report_with(&folders, &[paper]).unwrap().warnings().join("\n");
    assert_eq!(here.column("participants", "participant"), ["p1", "p2", "p2 (2)"]);
    assert!(
        ["log.jsonl, line 2", "people took part too: 1", "Two people", "the same number", "the condition \"c\""]
            .iter()
            .all(|part| warnings.contains(part)),
        "{warnings}"
    );
    assert_eq!([here.column("measures", "participant"), here.column("measures", "value")], [["p1"], ["4.0"]]);

    drop(there.open(&there.study("name = 'other'\nsteps = [{ kind = 'rest' }]"), "p9"));
    assert!(there.report_with(&folders, &[]).err().unwrap().contains("take one at a time"));
}

#[test]
fn the_stored_results_with_consent_factors_true_times_and_a_withdrawal_are_reported_whole() {
    let lab = Lab::new();
    assert!(lab.report_with(&["tests/stored/results-1".into()], &[]).unwrap().warnings().is_empty());
    assert_eq!(lab.column("exclusions", "n"), ["2", "1", "1"]);
    assert_eq!(lab.column("answers", "answer"), ["Yes", "55"]);
    assert_eq!(lab.column("validations", "verdict"), ["poor"]);
    assert_eq!(lab.column("measures", "delay")[..2], ["prompt", "late"]);
}

#[test]
fn the_stored_results_of_version_1_are_reported_whole() {
    let lab = Lab::new();
    assert_eq!(
        lab.report_with(&["tests/stored/participant-1".into()], &[]).unwrap().warnings(),
        ["The last calibration was poor, failed or was skipped for: 1."]
    );
    assert_eq!(lab.column("participants", "state"), ["finished"]);
    assert_eq!(lab.column("answers", "answer"), ["Fine", "4", "No"]);
    assert_eq!(
        [
            lab.column("choices", "chosen").len(),
            lab.column("staircases", "delay_ms").len(),
            lab.column("runs", "run").len()
        ],
        [2, 1, 1]
    );
    assert_eq!(lab.column("calibrations", "verdict"), ["poor"]);

    let run = Lab::new();
    run.report_with(&["tests/stored/recording-1".into()], &[]).unwrap();
    assert_eq!(
        run.column("latency", "time"),
        ["arrival to present", "gaze to wireframe", "gaze to blue", "frame interval"]
    );
}

#[test]
fn bids_has_what_its_validator_does_not_check() {
    let lab = Lab::new();
    let stored = PathBuf::from("tests/stored/recording-1");
    fs::create_dir(lab.path("bids")).unwrap();
    zr_lab::analysis::bids::export(
        &mut Cohort::find(std::slice::from_ref(&stored)).unwrap(),
        &lab.path("bids"),
        &mut || {},
    )
    .unwrap();
    let file = |ending: &str| lab.path(&format!("bids/sub-001/beh/sub-001_task-classic_run-1_{ending}"));
    let sidecar = |ending: &str| serde_json::from_slice::<Value>(&fs::read(file(ending)).unwrap()).unwrap();
    let screen = &sidecar("events.json")["StimulusPresentation"];
    assert_eq!(
        [&screen["ScreenResolution"], &screen["ScreenSize"], &screen["ScreenDistance"]],
        [&json!([1280, 720]), &json!([0.3387, 0.1905]), &json!(0.65)]
    );

    let gaze = table(&stored.join("gaze.csv"));
    for (eye, name, x, columns) in [(1, "cyclopean", "x", 3), (2, "left", "left_x", 4), (3, "right", "right_x", 4)] {
        let about = sidecar(&format!("recording-eye{eye}_physio.json"));
        let mut text = String::new();
        assert_eq!(
            ["timestamp", "x_coordinate", "y_coordinate"].map(|it| about[it]["Units"].as_str().unwrap()),
            ["s", "pixel", "pixel"]
        );
        assert_eq!(
            (about["RecordedEye"].as_str(), about["SamplingFrequency"].as_f64().map(f64::round)),
            (Some(name), Some(20.0))
        );
        flate2::read::GzDecoder::new(fs::File::open(file(&format!("recording-eye{eye}_physio.tsv.gz"))).unwrap())
            .read_to_string(&mut text)
            .unwrap();
        let rows: Vec<Vec<Option<f64>>> =
            text.lines().map(|line| line.split('\t').map(|cell| cell.parse().ok()).collect()).collect();
        assert!(
            rows.len() == gaze.len()
                && rows.iter().all(|row| row.len() == columns)
                && rows.windows(2).all(|pair| pair[0][0] < pair[1][0])
        );
        assert_eq!(about["StartTime"].as_f64(), rows[0][0]);
        assert!((rows[0][1].unwrap() - 1280.0 * gaze[0][x].parse::<f64>().unwrap()).abs() < 0.01);
    }
}

#[test]
fn before_and_after_stay_apart_a_mistaken_step_back_loses_nothing_and_a_changed_file_is_told() {
    let lab = Lab::new();
    let asked = "{ kind = 'questionnaire', name = 'q', items = [{ text = '?', scale = { from = 1, to = 5 } }], components = [{ name = 'c', items = [1] }] }";
    let mut session = lab.open(&lab.study(&format!("steps = [{asked}, {asked}]")), "p1");
    session.reply(Reply::Answer(Some(Answer::Number(1))));
    for command in [ExperimenterCommand::Back, ExperimenterCommand::Skip] {
        session.command(command);
    }
    session.reply(Reply::Answer(Some(Answer::Number(5))));
    drop((session, lab.open(&lab.study("steps = [{ kind = 'rest' }]"), "p2")));
    assert!(lab.report().warnings()[0].contains("The study file changed"));
    assert_eq!(
        [lab.column("components", "condition"), lab.column("components", "mean")],
        [["all #1", "all #2"], ["1.0", "5.0"]]
    );
}

#[test]
fn a_deleted_run_hides_no_later_one() {
    let lab = Lab::new();
    for name in ["results", "results/run-3"] {
        drop(lab.record(name, Mode::Classic, 1.0));
    }
    assert_eq!(lab.report().recordings(), 2);
}

#[test]
fn the_expedition_studies_end_by_clearings_and_by_lives() {
    let piloted = |name: &str, old: &str, new: &str| {
        let lab = Lab::new();
        let text = zr_assets::STUDIES.iter().find(|study| study.0 == name).unwrap().1;
        lab.pilot(&lab.read(text.replace(old, new)).unwrap(), "s1");
        lab.report();
        lab
    };
    let marques = piloted("marques", "clearings = 20", "clearings = 4");
    assert_eq!(marques.column("clearings", "condition"), ["skill"; 4]);
    assert!(
        marques.column("decisions", "name").contains(&"skill".into()) && marques.column("defeats", "kind").len() >= 8
    );
    assert_eq!(
        piloted("kazmi", "seconds = 1800", "seconds = 60").column("expeditions", "practice"),
        ["1", "0", "0", "0"]
    );
}

#[test]
fn the_cameras_study_reports_each_camera_and_the_styles() {
    let lab = Lab::new();
    let text = zr_assets::STUDIES.iter().find(|study| study.0 == "alston").unwrap().1;
    let study = lab.read(text.replace("seconds = 180", "seconds = 95")).unwrap();
    for id in ["s1", "s2"] {
        lab.pilot(&study, id);
    }
    assert_eq!(lab.report().warnings(), [""; 0]);
    assert_eq!(lab.column("cameras", "camera"), ["manual", "assisted", "assisted", "manual"]);
    assert!(lab.column("cameras", "seconds").iter().all(|it| (it.parse::<f64>().unwrap() - 95.0).abs() < 0.3));
    let jerks: Vec<f64> =
        lab.column("cameras-by-condition", "jerk_deg_per_s3").iter().map(|it| it.parse().unwrap()).collect();
    assert!(jerks[1] < jerks[0] && lab.column("comparisons", "measure").contains(&"accuracy".into()));
    assert_eq!(lab.column("styles", "feature").len(), 15);

    let damaged = lab.path("results/participant-s1/recordings/step-005-001/derived.csv");
    // Without these it is like a recording of the first release, which has no checksums.
    for name in ["contents.json", "things.csv"] {
        fs::remove_file(damaged.with_file_name(name)).unwrap();
    }
    let whole = fs::read_to_string(&damaged).unwrap();
    let cut_short: String = whole.split_inclusive('\n').take(3).collect();
    let absurd = format!("{},nan\n", whole.rsplit_once(',').unwrap().0);
    for (text, cause) in [
        (whole.replacen("\n1.0", "\nx", 1), "derived.csv, line 2"),
        (cut_short, "rows missing"),
        (absurd, "out of range"),
    ] {
        fs::write(&damaged, text).unwrap();
        fs::remove_dir_all(lab.path("report")).unwrap();
        assert!(lab.report().warnings()[0].contains(cause), "{cause}");
    }
}

#[test]
fn a_recalibration_follows_the_study_and_the_report_names_who_went_on_without_one() {
    let lab = Lab::new();
    let study = lab.study(
        "steps = [{ kind = 'calibration', points = 5, tries = 1 }, { kind = 'runs', seconds = 9 }, { kind = 'rest' }]",
    );
    let mut session = lab.open(&study, "p1");
    for reply in [Reply::Calibrated(None), Reply::Continue] {
        session.reply(reply);
    }
    session.reply(Reply::Continue);
    session.start_play();
    let mut summary = zr_rules::Summary::default();
    summary.seconds = 9.0;
    session.reply(Reply::Played(summary));
    session.command(ExperimenterCommand::Recalibrate);
    assert!(matches!(session.prompt(), Prompt::Calibration { nine_points: false, is_usable: false, .. }));
    drop(session);
    assert!(lab.report().warnings()[0].ends_with("skipped for: p1."));
    assert!(lab.read("version = 1\nitems = []").err().unwrap().contains("line 2: this is a questionnaire"));
}

#[test]
fn a_report_still_has_every_table_and_column_of_the_stored_one() {
    let lab = Lab::new();
    lab.report_with(&["tests/stored/recording-1".into()], &[]).unwrap();
    let stored: Vec<_> = fs::read_dir("tests/stored/report-1").unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(stored.len() > 15);
    for path in stored.iter().filter(|path| path.extension().is_some_and(|ending| ending == "csv")) {
        let [old, new] = [path.clone(), lab.path("report").join(path.file_name().unwrap())].map(|path| table(&path));
        assert!(old[0].keys().all(|column| new[0].contains_key(column)), "{path:?}");
    }
}
