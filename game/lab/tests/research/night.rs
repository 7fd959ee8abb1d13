//! Night's balance on a few seeds, and its recordings. The example `nights` measures the balance on a hundred.

use std::path::Path;

use zr_gaze::Geometry;
use zr_lab::analysis::{Cohort, NightFigures};
use zr_lab::recording::{Headless, Recording, Source, replay};
use zr_players::{PlayerKind, PlayerSpec};
use zr_rules::night::Mission;
use zr_rules::{Input, Mode, RunConfig};

fn on_a_webcam() -> PlayerSpec {
    let mut player = PlayerSpec::from(PlayerKind::Expert);
    player.tracker_error_deg = Some(3.5);
    player
}

#[test]
fn neither_a_parked_gaze_nor_a_sweep_notices_much() {
    for (player, share_max) in [("stare:0.5,0.53", 0.25), ("stare:0.14,0.19", 0.25), ("sweep", 0.4)] {
        let night = NightFigures::of(player.parse().unwrap(), 1, |config| {
            config.seconds = Some(240.0);
            config.invulnerable = true;
        });
        assert!(night.spawned > 60 && f64::from(night.noticed) < share_max * f64::from(night.spawned), "{night:?}");
    }
}

#[test]
fn the_expert_is_kept_busy_all_over_the_screen_and_outlasts_the_novice() {
    let [experts, novices] = [PlayerKind::Expert, PlayerKind::Novice]
        .map(|kind| [3, 4, 5].map(|seed| NightFigures::of(kind.into(), seed, |_| {})));
    assert!(experts.iter().all(|it| it.longest_gap_s < 6.0 && it.noticed_in_middle * 5 < it.noticed), "{experts:?}");
    assert!(experts.iter().any(|night| night.reached_dawn));
    assert!(novices.iter().all(|night| !night.reached_dawn && night.seconds > 60.0), "{novices:?}");
}

#[test]
fn the_eyes_alone_reach_the_dawn_on_a_webcam() {
    let play = |seed| NightFigures::of(on_a_webcam(), seed, |config| config.options.eyes_only.on = true);
    assert!((1..4).map(play).any(|night| night.reached_dawn));
}

#[test]
fn a_simulated_webcam_gives_30_samples_a_second_60_ms_late_and_its_player_has_no_hands() {
    let mut config = RunConfig::new(Mode::Night, 1);
    config.options.eyes_only.on = true;
    let mut run = Headless::of(config, on_a_webcam(), Geometry::default());
    let mut ages_s = Vec::new();
    for frame in 0..1200 {
        for record in run.frame(&mut |_| {}) {
            assert!(!matches!(record.input, Input::Trigger(_) | Input::AimAt(_)));
            ages_s.extend(matches!(record.input, Input::Gaze { .. }).then(|| f64::from(frame) / 60.0 - record.time_s));
        }
    }
    assert!((595..=600).contains(&ages_s.len()) && ages_s.iter().all(|age_s| (0.06..0.07).contains(age_s)));
    assert!(run.world().summary().kills > 5);
}

#[test]
fn a_night_with_rewards_replays_exactly() {
    let mut config = RunConfig::new(Mode::Night, 5);
    config.seconds = Some(70.0);
    config.options.eyes_only.on = true;
    config.night.missions = [Mission::Warden, Mission::Wisps].into_iter().collect();
    config.night.is_harder = true;
    let folder = tempfile::tempdir().unwrap();
    let mut run = Headless::of(config, on_a_webcam(), Geometry::default());
    run.record(folder.path().join("run"), Source::SimulatedPlayer("expert".into()), &mut |_| {}).unwrap();
    let replayed = replay(&Recording::open(&folder.path().join("run")).unwrap(), &mut |_| {}).unwrap();
    assert!(replayed.divergence.is_none() && replayed.summary.kills > 20, "{replayed:?}");
    assert_eq!(replayed.summary, run.world().summary());
}

#[test]
fn the_stored_night_replays_exactly() {
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/night-1");
    let replayed = replay(&Recording::open(&stored).unwrap(), &mut |_| {}).unwrap();
    assert!(replayed.divergence.is_none() && !replayed.is_cut_short && replayed.summary.kills > 3, "{replayed:?}");
}

#[test]
fn the_tables_keep_a_nights_choices_and_places() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let mut config = RunConfig::new(Mode::Night, 3);
    config.seconds = Some(70.0);
    let mut run = Headless::of(config, PlayerKind::Expert.into(), Geometry::default());
    run.record(path("run"), Source::SimulatedPlayer("expert".into()), &mut |_| {}).unwrap();
    let route = serde_json::json!(run.world().night().unwrap().course().route.unwrap());
    let route = route.as_str().unwrap();
    std::fs::create_dir(path("report")).unwrap();
    zr_lab::analysis::report::write(&mut Cohort::find(&[path("run")]).unwrap(), &[], &path("report"), &mut || {})
        .unwrap();
    let read = |name| std::fs::read_to_string(path(name)).unwrap();
    assert!(read("run/events.csv").lines().any(|line| line.contains(",chose,") && line.ends_with(route)));
    assert!(read("report/nights.csv").contains(route));
    assert_eq!(read("report/night-notices.csv").lines().count() as u32, run.world().summary().noticed + 1);
}
