use zr_lab::recording::{self, Recorder, Replayed};

use super::*;

fn replay(folder: &Path) -> Result<(Vec<u8>, Replayed), String> {
    let mut log = Vec::new();
    let replayed = Recording::open(folder)
        .and_then(|it| recording::replay(&it, &mut |event| write_event(&mut log, event).unwrap()));
    replayed.map(|replayed| (log, replayed)).map_err(|fault| fault.to_string())
}

#[test]
fn the_stored_recording_of_version_1_replays_exactly() {
    let (_, replayed) = replay("tests/stored/recording-1".as_ref()).unwrap();
    assert_eq!((replayed.divergence, replayed.is_cut_short, replayed.summary.seconds), (None, false, 8.0));
    assert!(replayed.summary.noticed > 0 && replayed.summary.kills > 0);
}

#[test]
fn the_stored_expedition_of_version_1_replays_exactly() {
    let (_, replayed) = replay("tests/stored/expedition-1".as_ref()).unwrap();
    assert_eq!((replayed.divergence, replayed.is_cut_short, replayed.summary.kills), (None, false, 2));
}

#[test]
fn every_mode_replays_to_the_same_bytes() {
    let lab = Lab::new();
    for mode in [
        Mode::Classic,
        Mode::Survival,
        Mode::NoGaze,
        Mode::NoEffects,
        Mode::GazePractice,
        Mode::Tutorial,
        Mode::Expedition,
    ] {
        let log = lab.record(&mode.to_string(), mode, 40.0);
        let folder = lab.path(&mode.to_string());
        let (again, replayed) = replay(&folder).unwrap();
        assert!(again == log && fs::read(folder.join("events.jsonl")).unwrap() == log, "{mode}");
        assert_eq!((replayed.divergence, replayed.is_cut_short), (None, false));
    }
}

#[test]
fn the_tables_agree_with_each_other_and_open_as_gaze() {
    let lab = Lab::new();
    lab.record("r", Mode::Classic, 20.0);
    let gaze = table(&lab.path("r/gaze.csv"));
    let feedback = table(&lab.path("r/feedback.csv"));
    let looks =
        column(&lab.path("r/events.csv"), "event").into_iter().filter(|name| name == "seen" || name == "noticed");
    assert_eq!(looks.collect::<Vec<_>>(), column(&lab.path("r/feedback.csv"), "event"));
    let first = feedback.iter().find(|row| row["event"] == "noticed").unwrap();
    assert!(first["in_range_s"].parse::<f64>().unwrap() >= 0.5);
    assert!(gaze.iter().filter(|row| row["thing"] == first["id"]).count() >= 20);
    assert_eq!(zr_gaze::GazeFile::open(&lab.path("r/gaze.csv")).unwrap().map(Result::unwrap).count(), gaze.len());
}

#[test]
fn the_first_divergence_is_named_by_line_and_time() {
    let lab = Lab::new();
    let log = String::from_utf8(lab.record("r", Mode::Classic, 20.0)).unwrap();
    let line = log.lines().position(|line| line.contains("seen")).unwrap() + 1;
    edit(&lab.path("r/journal.jsonl"), |text| {
        text.lines().filter(|it| !it.contains("gaze")).map(|it| format!("{it}\n")).collect()
    });
    let divergence = replay(&lab.path("r")).unwrap().1.divergence.unwrap().to_string();
    assert!(divergence.contains("events.jsonl, line ") && divergence.contains("diverges at t = "), "{divergence}");
    assert!(divergence.split("line ").nth(1).unwrap().split(':').next().unwrap().parse::<usize>().unwrap() <= line);

    lab.record("s", Mode::Classic, 20.0);
    edit(&lab.path("s/events.jsonl"), |text| text.replacen("seen", "hurt", 1));
    assert!(replay(&lab.path("s")).unwrap().1.divergence.unwrap().to_string().contains(&format!("line {line}: ")));
}

#[test]
fn a_recording_cut_in_the_middle_of_a_line_still_opens() {
    let lab = Lab::new();
    lab.record("r", Mode::Classic, 20.0);
    edit(&lab.path("r/journal.jsonl"), |text| text[..text.find("\"time_s\":10.0,").unwrap() + 5].into());
    edit(&lab.path("r/events.jsonl"), |text| text[..text.find("\"t\":8.").unwrap() + 5].into());
    let (log, replayed) = replay(&lab.path("r")).unwrap();
    assert_eq!((replayed.divergence, replayed.is_cut_short, replayed.summary.seconds.round()), (None, true, 10.0));
    assert!(String::from_utf8(log).unwrap().lines().last().unwrap().contains("summary"));
}

#[test]
fn damage_is_named_and_nothing_is_overwritten() {
    let cases = [
        ("recording.json", "\"version\": 1", "\"version\": 2", "later release"),
        ("recording.json", "\"pace\": 1.0", "\"pace\": 1e300", "out of range"),
        ("tuning.json", "\"tiles\":15", "\"tiles\":0", "changed or damaged"),
        ("journal.jsonl", "0.0,", "1e300,", "journal.jsonl, line 1: the time leaps"),
        ("journal.jsonl", "\"frame\"", "frame", "journal.jsonl, line 2: "),
    ];
    for (file, old, new, cause) in cases {
        let lab = Lab::new();
        lab.record("r", Mode::Classic, 1.0);
        edit(&lab.path("r").join(file), |text| text.replacen(old, new, 1));
        let message = replay(&lab.path("r")).unwrap_err();
        assert!(message.contains(cause), "{message}");
        assert!(Recorder::claim(&lab.path("r")).unwrap_err().to_string().contains("not empty"));
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn a_changed_byte_gives_a_replay_or_a_fault_in_the_folder(file in "journal\\.jsonl|recording\\.json", at: prop::sample::Index, byte in "[0-9e.,\"-]") {
        let lab = Lab::new();
        lab.record("r", Mode::Classic, 0.5);
        edit(&lab.path("r").join(&file), |mut text| {
            let at = at.index(text.len());
            text.replace_range(at..=at, &byte);
            text
        });
        prop_assert!(replay(&lab.path("r")).err().is_none_or(|message| message.contains(&file) || message.contains("tuning.json")));
    }
}
