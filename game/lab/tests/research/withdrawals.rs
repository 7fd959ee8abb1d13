use zr_lab::study::withdraw;

use super::*;

/// Enrols p1 and p11, each with a recording, and copies p1 to another computer's folder.
fn lab_with_a_copy() -> Lab {
    let lab = Lab::new();
    let study = lab.study("steps = [{ kind = 'rest' }]");
    for id in ["p1", "p11"] {
        let mut session = lab.open(&study, id);
        fs::create_dir_all(session.start_play()).unwrap();
        session.close().unwrap();
    }
    fs::create_dir_all(lab.path("laptop/renamed")).unwrap();
    for name in ["participant.json", "log.jsonl"] {
        fs::copy(lab.path("results/participant-p1").join(name), lab.path("laptop/renamed").join(name)).unwrap();
    }
    lab
}

fn names(folder: &Path) -> Vec<String> {
    let mut names: Vec<_> =
        fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn every_copy_goes_even_a_damaged_one_and_nothing_else_does() {
    let lab = lab_with_a_copy();
    fs::remove_file(lab.path("results/participant-p1/participant.json")).unwrap();
    let own = lab.file("laptop/renamed/analysis.R", "").canonicalize().unwrap();
    let withdrawal = withdraw(&[lab.path("results"), lab.path("")], " P1").unwrap();
    let marker = withdrawal.marker.file_name().unwrap().to_str().unwrap();
    assert_eq!(names(&lab.path("results")), ["participant-p11", marker]);
    assert_eq!((names(&lab.path("laptop")), names(&lab.path("laptop/renamed")).len()), (vec!["renamed".into()], 1));
    assert_eq!((withdrawal.removed.len(), withdrawal.kept), (2, vec![own]));
    assert_eq!(fs::read_to_string(&withdrawal.marker).unwrap(), "{\n  \"version\": 1\n}\n");
    assert!(withdraw(&[lab.path("")], "p1").unwrap_err().cause().contains("there is no participant \"p1\""));
}

#[test]
fn nothing_goes_while_the_participant_is_open_or_has_a_namesake() {
    let lab = lab_with_a_copy();
    let refusal = || withdraw(&[lab.path("")], "p1").unwrap_err().to_string();
    let session = lab.open(&lab.study("steps = [{ kind = 'rest' }]"), "p1");
    assert!(refusal().contains("open in another window"));
    drop(session);
    edit(&lab.path("laptop/renamed/participant.json"), |it| {
        it.replace("\"enrolled_unix_s\": ", "\"enrolled_unix_s\": 1")
    });
    assert!(refusal().contains("enrolled at another time"));
    assert_eq!([names(&lab.path("laptop/renamed")).len(), names(&lab.path("results")).len()], [2, 2]);
}

#[cfg(unix)]
#[test]
fn links_are_followed_to_the_real_data_and_not_in_circles() {
    use std::os::unix::fs::symlink;

    let lab = lab_with_a_copy();
    for (link, real) in [("results/participant-p1/recordings", "disk"), ("results/participant-p1", "elsewhere")] {
        fs::rename(lab.path(link), lab.path(real)).unwrap();
        symlink(lab.path(real), lab.path(link)).unwrap();
    }
    symlink(lab.path("results"), lab.path("results/participant-p11/up")).unwrap();
    withdraw(&[lab.path("results")], "p1").unwrap();
    assert_eq!(names(&lab.path("")), ["laptop", "results", "s.toml"]);
    assert!(matches!(&names(&lab.path("results"))[..], [other, _marker] if other == "participant-p11"));
}
