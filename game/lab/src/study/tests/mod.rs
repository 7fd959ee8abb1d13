//! What only the analysis sees of a study: its factors, who is left out, and damage. The rest is in `tests/research`.

mod damage;
mod exclusions;
mod factors;

use std::fs;

use serde::Deserialize;
use tempfile::TempDir;
use zr_rules::Summary;

use super::*;

#[derive(Deserialize)]
struct Host {}

impl HostSettings for Host {
    const KEYS: &[&str] = &[];

    fn study_defaults() -> serde_json::Map<String, serde_json::Value> {
        Default::default()
    }

    fn objection(&self) -> Option<(String, String)> {
        None
    }
}

/// A study, and a folder for its participant `p`.
struct Bench {
    study: Study,
    folder: TempDir,
}

impl Bench {
    fn read(body: &str) -> Result<Self, String> {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("s.toml");
        fs::write(&path, format!("version = 1\ngaze = 'gp3'\n{body}")).unwrap();
        Ok(Self { study: Study::read::<Host>(&path).map_err(|mistakes| mistakes.to_string())?, folder })
    }

    #[track_caller]
    fn new(body: &str) -> Self {
        Self::read(body).unwrap()
    }

    fn enrolment(&self) -> Enrolment {
        Enrolment { results: Some(self.folder.path().to_owned()), id: "p".into(), ..Enrolment::default() }
    }

    fn open(&self) -> Result<Session, crate::files::Fault> {
        Session::open(&self.study, &self.enrolment())
    }

    fn path(&self, name: &str) -> std::path::PathBuf {
        self.folder.path().join("participant-p").join(name)
    }

    fn stored(&self) -> (Participant, Progress) {
        let participant = Participant::read(&self.path("")).unwrap();
        let progress = participant.progress().unwrap();
        (participant, progress)
    }
}

/// Passes the page or cue, and plays five seconds with 10 enemies among 20 things, of which 15 are noticed.
fn play(session: &mut Session, kills: u32) {
    session.reply(Reply::Continue);
    let mut summary = Summary::default();
    summary.seconds = 5.0;
    summary.spawned = 20;
    summary.noticed = 15;
    summary.enemies = 10;
    summary.kills = kills;
    fs::create_dir_all(session.start_play()).unwrap();
    session.reply(Reply::Played(summary));
}

fn number(point: i16) -> Reply {
    Reply::Answer(Some(Answer::Number(point)))
}

fn text(text: &str) -> Reply {
    Reply::Answer(Some(Answer::Text(text.into())))
}

fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
