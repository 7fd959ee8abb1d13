//! Whatever is lost from a folder of results is named, and the rest is still reported.

use zr_lab::analysis::Cohort;
use zr_lab::recording::{Batch, Header, Recorder, replay};
use zr_rules::World;

use super::*;

const STUDY: &str =
    "steps = [{ kind = 'runs', seconds = 20, settings = { mode = 'expedition', invulnerable = true } }]";

fn first_half(text: String) -> String {
    text.split_inclusive('\n').take(text.lines().count() / 2).collect()
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() { copy(&entry.path(), &to) } else { fs::copy(entry.path(), to).map(|_| ()).unwrap() }
    }
}

/// Each file in turn is shortened, emptied and removed.
fn with_each_damage(folder: &Path, mut check: impl FnMut(&str)) {
    for entry in fs::read_dir(folder).unwrap().map(Result::unwrap).collect::<Vec<_>>() {
        let whole = fs::read_to_string(entry.path()).unwrap();
        for damaged in [Some(first_half(whole.clone())), Some(String::new()), None] {
            match damaged {
                Some(text) => fs::write(entry.path(), text).unwrap(),
                None => fs::remove_file(entry.path()).unwrap(),
            }
            check(&entry.file_name().to_string_lossy());
            fs::write(entry.path(), &whole).unwrap();
        }
    }
}

fn failure_of_replay(folder: &Path) -> Option<String> {
    let replayed = Recording::open(folder).and_then(|recording| replay(&recording, &mut |_| {}));
    replayed.map_or_else(Some, |replayed| replayed.divergence).map(|fault| fault.to_string())
}

#[test]
fn every_shortened_emptied_or_missing_file_of_a_recording_is_named() {
    let lab = Lab::new();
    lab.record("run", Mode::Expedition, 4.0);
    with_each_damage(&lab.path("run"), |name| {
        let failure = failure_of_replay(&lab.path("run")).unwrap_or_default();
        assert!(failure.contains(name), "{name}: {failure}");
    });
    edit(&lab.path("run/gaze.csv"), |text| text.replace('\n', "\r\n"));
    assert_eq!(failure_of_replay(&lab.path("run")), None);
    edit(&lab.path("run/gaze.csv"), |text| text.replacen("0.5", "0.6", 1));
    assert!(failure_of_replay(&lab.path("run")).unwrap().contains("gaze.csv: it has been changed"));
}

#[test]
fn a_recording_of_the_first_release_is_held_against_its_journal() {
    let lab = Lab::new();
    copy("tests/stored/recording-1".as_ref(), &lab.path("run"));
    assert_eq!(failure_of_replay(&lab.path("run")), None);
    with_each_damage(&lab.path("run"), |name| {
        let failure = failure_of_replay(&lab.path("run")).unwrap_or_default();
        assert!(failure.contains(name), "{name}: {failure}");
    });
}

#[test]
fn a_damaged_life_counts_in_no_table_of_gaze_and_is_named_once() {
    let lab = Lab::new();
    let study = lab.study(STUDY);
    for id in ["p1", "p2", "p3"] {
        lab.pilot(&study, id);
    }
    edit(&lab.path("results/participant-p2/recordings/step-001-001/events.jsonl"), |log| log.replacen('{', "?", 1));
    fs::remove_file(lab.path("results/participant-p3/participant.json")).unwrap();
    let cohort = lab.report();
    let [participant, recording] = cohort.warnings() else { panic!("{:?}", cohort.warnings()) };
    assert!(participant.contains("participant-p3") && recording.contains("events.jsonl"));
    assert!(fs::read_to_string(lab.path("report/report.html")).unwrap().contains(recording));
    for table in ["expeditions", "cameras", "eye-movements"] {
        assert_eq!(lab.column(table, "participant"), ["p1"]);
    }
    assert_eq!(lab.column("runs", "participant"), ["p1", "p2"], "the log's counts are sound");
    assert_eq!(lab.column("exclusions", "n"), ["3", "1", "2"]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_once_and_a_broken_one_is_named() {
    let lab = Lab::new();
    lab.record("elsewhere", Mode::Classic, 1.0);
    lab.record("results/here", Mode::Classic, 2.0);
    for (target, name) in [("elsewhere", "linked"), ("elsewhere", "twice"), ("results", "circle"), ("gone", "broken")] {
        std::os::unix::fs::symlink(lab.path(target), lab.path("results").join(name)).unwrap();
    }
    let cohort = Cohort::find(&[lab.path("results")]).unwrap();
    assert_eq!((cohort.recordings(), cohort.warnings().len()), (2, 1));
    assert!(cohort.warnings()[0].contains("broken: this link leads nowhere"));
}

#[cfg(unix)]
#[test]
fn a_recording_that_is_removed_while_it_is_written_fails() {
    let lab = Lab::new();
    let world = World::new(RunConfig::new(Mode::Classic, 1), Geometry::default());
    let mut recorder = Recorder::start(lab.path("run"), Header::new(&world, Source::Pointer), &world).unwrap();
    recorder.add(Batch::default()).unwrap();
    while !lab.path("run/recording.json").exists() {
        std::thread::yield_now();
    }
    fs::remove_file(lab.path("run/frames.csv")).unwrap();
    assert!(recorder.finish().unwrap_err().to_string().contains("frames.csv: it was moved or deleted"));
}
