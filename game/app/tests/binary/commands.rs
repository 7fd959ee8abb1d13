//! The commands that need neither a display nor a GPU.

use serde_json::Value;

use crate::support::{events_in, output_of, temp_folder, zombie_runner};

/// The standard error of a command that must fail cleanly.
#[track_caller]
fn error_of(folder: &tempfile::TempDir, arguments: &str) -> String {
    let output = zombie_runner(folder, arguments).output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)) && output.stdout.is_empty(), "{arguments}: {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn simulate_prints_the_same_log_for_the_same_seed() {
    let log = |seed| {
        output_of(&mut zombie_runner(
            &temp_folder(),
            &format!("simulate --seconds 60 --player novice --invulnerable --seed {seed}"),
        ))
    };
    assert_eq!(log(7), log(7));
    assert_ne!(log(7), log(8));
    let summary = events_in(&log(7)).pop().unwrap();
    assert_eq!((summary["event"].as_str(), summary["t"].as_f64()), (Some("summary"), Some(60.0)));
}

#[test]
fn head_motion_prints_a_table() {
    let table = output_of(&mut zombie_runner(&temp_folder(), "head-motion U --seconds 2"));
    let lines: Vec<_> = table.lines().collect();
    assert_eq!(
        lines[..2],
        ["t_s,tx_cm,ty_cm,tz_cm,rx_deg,ry_deg,rz_deg", "0.00,0.0000,0.0000,-1.5000,0.0000,0.0000,0.0000"]
    );
    assert_eq!(lines.len(), 202);
}

#[test]
fn mistakes_are_refused_with_their_cause() {
    let folder = temp_folder();
    std::fs::write(folder.path().join("bad.csv"), "t_s,x,y,valid\n0,0.5,0.5,1\n0.01,0.5,high,1\n").unwrap();
    let cases = [
        ("simulate --mode clasic", "classic"),
        ("simulate --seconds NaN", "from 0 to 86400"),
        ("simulate --seconds 1e9", "from 0 to 86400"),
        ("screenshot --window 0x0", "each side from 64"),
        ("screenshot --window 64x64 --seconds 0 --out no/such/folder.png", "cannot write no/such/folder.png"),
        ("play --gaze gp3:nowhere", "HOST:PORT"),
        ("bench --compare bad.csv", "bad.csv is not what `bench --json` prints: expected ident at line 1"),
        ("latency --gaze pointer", "a tracker's samples"),
        ("latency --out .", "is not empty"),
        ("latency --gaze-delay 501", "from 0 to 500"),
        ("play --gaze pointer --shaders .", "globals.wgsl"),
        ("play --gaze pointer --frame-cap 0", "10..=1000"),
        ("gaze inspect bad.csv", "bad.csv, line 3: \"high\" in column y is not a number"),
        ("gaze serve missing.csv --port 0", "missing.csv: cannot be read"),
    ];
    for (arguments, cause) in cases {
        assert!(error_of(&folder, arguments).contains(cause), "{}", error_of(&folder, arguments));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_names_the_commands_that_need_none() {
    for arguments in ["--gaze pointer", "play --gaze pointer"] {
        let message = error_of(&temp_folder(), arguments);
        assert!(["no display", "simulate", "screenshot"].iter().all(|word| message.contains(word)), "{message}");
    }
}

#[test]
fn classify_gives_a_row_for_each_sample_that_no_later_sample_but_the_next_can_change() {
    let folder = temp_folder();
    let classified = |rows: u32| {
        let row = |index: u32| {
            format!(
                "{},{},0.5,{}\n",
                7.0 + f64::from(index) / 50.0,
                if index < 30 { 0.3 } else { 0.7 },
                u8::from(!(60..70).contains(&index))
            )
        };
        std::fs::write(
            folder.path().join("gaze.csv"),
            format!("t_s,x,y,valid\n{}", (0..rows).map(row).collect::<String>()),
        )
        .unwrap();
        output_of(&mut zombie_runner(&folder, "gaze classify gaze.csv --screen-mm 380x300 --distance-mm 670"))
    };
    let whole = classified(100);
    let cut = classified(32);
    let lines: Vec<_> = whole.lines().collect();
    assert_eq!((lines.len(), lines[0], lines[1]), (101, "t_s,x,y,label", "7.00000,0.30000,0.50000,fixation"));
    assert!(
        lines[30..33].iter().any(|line| line.ends_with("saccade"))
            && lines[61..71].iter().all(|line| line.ends_with("blink"))
    );
    assert!(cut.lines().take(32).eq(whole.lines().take(32)));
}

#[test]
fn a_researcher_goes_from_a_copy_of_a_study_to_a_report_with_no_display() {
    let folder = temp_folder();
    let run = |arguments: &str| output_of(&mut zombie_runner(&folder, arguments));
    let stderr_of =
        |arguments: &str| String::from_utf8(zombie_runner(&folder, arguments).output().unwrap().stderr).unwrap();
    let log = run("simulate --seconds 10 --record run");
    assert_eq!([run("simulate --seconds 10"), run("replay run --headless")], [log.clone(), log]);
    assert!(stderr_of("simulate --record run").contains("not empty"));

    for name in ["antunes", "head-movement", "gaze-delay", "marques", "kazmi", "alston"] {
        assert!(run(&format!("study check {}", run(&format!("study copy {name}")))).ends_with("No mistakes.\n"));
    }
    assert!(stderr_of("study copy antunes").contains("cannot write antunes.toml"));
    assert!(stderr_of("study run antunes --participant p --gaze pointer").contains("this study's gaze is gp3"));
    assert!(
        stderr_of("study run antunes --participant p").contains("no display")
            && !folder.path().join("antunes-results").exists()
    );
    run("study run antunes.toml --participant sim --player expert");
    assert!(folder.path().join(run("report antunes-pilot").trim()).is_file());
    assert!(folder.path().join(run("export bids run --out bids").trim()).join("participants.tsv").is_file());

    let items: String = (1..=33).map(|item| format!(",{item}")).collect();
    std::fs::write(
        folder.path().join("a.csv"),
        format!("participant,condition{items}\np1,gaze,1{0}\np2,gaze,3{0}", ",".repeat(32)),
    )
    .unwrap();
    let scores: Value = serde_json::from_str(&run("study score a.csv --questionnaire geq-core --json")).unwrap();
    assert_eq!(scores["gaze"]["positive_affect"], serde_json::json!({ "n": 2, "mean": 2.0, "se": 1.0 }));
}

#[test]
fn a_camera_is_trained_and_played_with_and_no_other_file_is_replaced() {
    let folder = temp_folder();
    let run = |arguments: &str| output_of(&mut zombie_runner(&folder, arguments));
    run("camera record --minutes 5 --out runs");
    assert!(error_of(&folder, "camera train runs/001-individual").contains("too little to learn from: 2.4 minutes"));
    assert!(error_of(&folder, "camera train runs --out runs/001-individual/gaze.csv").contains("is not a sound model"));
    assert!(error_of(&folder, "camera train runs --out runs").contains("is a folder"));
    assert!(error_of(&folder, "camera train runs --out nowhere/m.json").contains("cannot write nowhere/m.json"));
    assert!(
        error_of(&folder, "simulate --camera-model runs/001-individual/recording.json")
            .contains("`camera train` writes")
    );

    let result: Value = serde_json::from_str(&run("camera train runs --out m.json --json")).unwrap();
    assert!(result["holds_out_people"] == true && result["edition"] == 2);
    assert!(
        ["learned", "linear", "direct", "still"]
            .iter()
            .all(|name| result["held_out_error_deg"][name].as_f64() > Some(1.0))
    );
    let log = run("simulate --mode expedition --camera-model m.json --seconds 60 --record own");
    assert!(
        log == run("replay own --headless") && log != run("simulate --mode expedition --camera learned --seconds 60")
    );
}
