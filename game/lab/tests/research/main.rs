//! Recordings, studies and their analysis, through the crate's public side.

mod analysis;
mod answers;
mod any_case;
mod cameras;
mod damage;
mod languages;
mod night;
mod papers;
mod recordings;
mod sessions;
mod steps;
mod study_files;
mod true_times;
mod withdrawals;

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use proptest::prelude::*;
use serde::Deserialize;
use tempfile::TempDir;
use zr_gaze::Geometry;
use zr_lab::recording::{Headless, Recording, Source, write_event};
use zr_lab::study::{Enrolment, HostSettings, Session, Study};
use zr_players::PlayerKind;
use zr_rules::{Mode, Options, RunConfig};

#[derive(Default, Deserialize)]
#[serde(default)]
struct Host {
    game: Options,
}

impl HostSettings for Host {
    const KEYS: &[&str] = &["game", "gaze", "volume"];

    fn study_defaults() -> serde_json::Map<String, serde_json::Value> {
        Default::default()
    }

    fn objection(&self) -> Option<(String, String)> {
        (!(0.25..=2.0).contains(&self.game.pace)).then(|| ("game.pace".into(), "is out of range".into()))
    }
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

struct Lab(TempDir);

impl Lab {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        fs::write(self.path(name), bytes).unwrap();
        self.path(name)
    }

    fn read(&self, text: impl AsRef<[u8]>) -> Result<Study, String> {
        Study::read::<Host>(&self.file("s.toml", text)).map_err(|mistakes| mistakes.to_string())
    }

    #[track_caller]
    fn study(&self, body: &str) -> Study {
        self.read(format!("version = 1\ngaze = 'gp3'\n{body}")).unwrap()
    }

    fn enrolment(&self, id: &str) -> Enrolment {
        let mut enrolment = Enrolment::default();
        enrolment.results = Some(self.path("results"));
        enrolment.id = id.into();
        enrolment
    }

    #[track_caller]
    fn open(&self, study: &Study, id: &str) -> Session {
        Session::open(study, &self.enrolment(id)).unwrap()
    }

    /// Returns the run's event log.
    fn record(&self, name: &str, mode: Mode, seconds: f64) -> Vec<u8> {
        let mut config = RunConfig::new(mode, 3);
        let mut log = Vec::new();
        config.seconds = Some(seconds);
        let mut run = Headless::new(config, PlayerKind::Novice, Geometry::default());
        let source = Source::SimulatedPlayer("novice".into());
        run.record(self.path(name), source, &mut |event| write_event(&mut log, event).unwrap()).unwrap();
        log
    }
}

fn table(path: &Path) -> Vec<BTreeMap<String, String>> {
    csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect()
}

fn column(path: &Path, name: &str) -> Vec<String> {
    table(path).into_iter().map(|row| row[name].clone()).collect()
}

fn edit(path: &Path, change: impl FnOnce(String) -> String) {
    fs::write(path, change(fs::read_to_string(path).unwrap())).unwrap();
}
