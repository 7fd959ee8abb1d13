//! Whole runs by the simulated players.

use std::collections::BTreeSet;

use zr_gaze::Geometry;
use zr_lab::recording::{Headless, write_event};
use zr_players::PlayerKind;
use zr_rules::{Ending, Event, Happening, Kind, Lane, Mode, RunConfig, Summary, World};

fn config(mode: Mode, seed: u64, seconds: f64, invulnerable: bool) -> RunConfig {
    let mut config = RunConfig::new(mode, seed);
    config.seconds = Some(seconds);
    config.invulnerable = invulnerable;
    config
}

fn finish(mut run: Headless) -> (Vec<Event>, Summary) {
    let mut events = Vec::new();
    while !run.is_over() {
        run.frame(&mut |event| events.push(event));
    }
    (events, run.world().summary())
}

fn play(config: RunConfig, player: PlayerKind) -> (Vec<Event>, Summary) {
    finish(Headless::new(config, player, Geometry::default()))
}

fn log(events: &[Event]) -> String {
    let mut text = Vec::new();
    for &event in events {
        write_event(&mut text, event).unwrap();
    }
    String::from_utf8(text).unwrap()
}

fn noticed_share(events: &[Event], counts: impl Fn(Kind) -> bool) -> f64 {
    let mut spawned = BTreeSet::new();
    let mut noticed = 0;
    for event in events {
        match event.happening {
            Happening::Spawn { id, kind, .. } if counts(kind) => drop(spawned.insert(id)),
            Happening::Noticed { id } => noticed += u32::from(spawned.contains(&id)),
            _ => {}
        }
    }
    assert!(spawned.len() > 50);
    f64::from(noticed) / spawned.len() as f64
}

#[test]
fn the_same_seed_gives_the_same_log_and_another_seed_another() {
    let run = |seed| log(&play(config(Mode::Survival, seed, 200.0, true), PlayerKind::Novice).0);
    assert_eq!(run(5), run(5));
    assert_ne!(run(5), run(6));
}

#[test]
fn the_journal_alone_gives_the_run_again() {
    let config = config(Mode::Survival, 3, 90.0, true);
    let mut run = Headless::new(config.clone(), PlayerKind::Novice, Geometry::default());
    let mut journal = Vec::new();
    let mut played = Vec::new();
    let mut replayed = Vec::new();
    while !run.is_over() {
        journal.extend_from_slice(run.frame(&mut |event| played.push(event)));
    }
    let mut world = World::new(config, Geometry::default());
    for record in journal {
        world.apply(record, &mut |event| replayed.push(event));
    }
    assert!(world.summary().kills > 5);
    assert_eq!(played, replayed);
}

#[test]
fn the_expert_notices_nearly_everything_at_any_frame_and_tracker_rate() {
    for (frames_per_s, gaze_hz) in [(60.0, 60.0), (20.0, 150.0), (144.0, 60.0)] {
        let config = config(Mode::Classic, 1, 900.0, true);
        let run = Headless::with_rates(
            config,
            zr_players::Player::new(PlayerKind::Expert, 1),
            Geometry::default(),
            frames_per_s,
            gaze_hz,
        );
        assert!(noticed_share(&finish(run).0, |_| true) > 0.95);
    }
}

#[test]
fn staring_at_the_centre_misses_most_side_trees() {
    let (events, _) = play(config(Mode::Classic, 1, 1800.0, true), PlayerKind::StareCentre);
    assert!(noticed_share(&events, |kind| kind == Kind::Tree) < 0.5);
    assert!(noticed_share(&events, |kind| kind == Kind::Rock) > 0.5);
}

#[test]
fn staring_at_one_side_sends_everything_to_the_other_or_the_centre() {
    for (player, shunned) in [(PlayerKind::StareLeft, Lane::Left), (PlayerKind::StareRight, Lane::Right)] {
        let (events, summary) = play(config(Mode::Classic, 2, 300.0, true), player);
        let late = events.iter().filter(|event| event.time_s > 5.0);
        assert!(summary.spawned > 50);
        assert!(
            !late.into_iter().any(|event| matches!(event.happening, Happening::Spawn { lane, .. } if lane == shunned))
        );
    }
}

#[test]
fn the_blind_player_notices_and_kills_nothing_and_dies() {
    let (_, summary) = play(config(Mode::Classic, 1, 300.0, false), PlayerKind::Blind);
    assert_eq!((summary.noticed, summary.kills, summary.avoided, summary.deaths), (0, 0, 0, 1));
}

#[test]
fn in_survival_a_novice_lasts_one_to_three_minutes_and_an_expert_three_times_as_long() {
    let median_s = |player| {
        let mut seconds: Vec<_> =
            (1..=21).map(|seed| play(config(Mode::Survival, seed, 1800.0, false), player).1.seconds).collect();
        seconds.sort_by(f64::total_cmp);
        seconds[10]
    };
    let novice_s = median_s(PlayerKind::Novice);
    let expert_s = median_s(PlayerKind::Expert);
    assert!((60.0..=180.0).contains(&novice_s), "{novice_s}");
    assert!((3.0 * novice_s..1800.0).contains(&expert_s), "{expert_s} against {novice_s}");
}

#[test]
fn the_tutorial_takes_a_novice_under_a_minute_and_waits_for_one_who_never_looks() {
    let ending = |player, seed| {
        let mut run = Headless::new(config(Mode::Tutorial, seed, 60.0, false), player, Geometry::default());
        while !run.is_over() {
            run.frame(&mut |_| {});
        }
        run.world().status().ending
    };
    assert!((1..=10).all(|seed| ending(PlayerKind::Novice, seed) == Some(Ending::Completed)));
    assert_eq!(ending(PlayerKind::Blind, 1), Some(Ending::Stopped));
}

#[test]
fn the_log_has_the_documented_keys_and_ends_with_the_summary() {
    let text = log(&play(config(Mode::Classic, 1, 120.0, true), PlayerKind::Novice).0);
    let lines: Vec<serde_json::Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    for line in &lines {
        let keys: &[&str] = match line["event"].as_str().unwrap() {
            "tile" => &["tile", "markers", "trees"],
            "spawn" => &["id", "tile", "kind", "lane"],
            "seen" | "noticed" | "avoided" | "hurt" | "killed" => &["id"],
            "crashed" | "attacked" => &["id", "health"],
            "summary" => &["seconds", "spawned", "noticed", "enemies", "kills", "avoided", "deaths", "version"],
            other => panic!("{other} is not documented"),
        };
        assert!(keys.iter().all(|key| !line[key].is_null()), "{line}");
    }
    assert!(lines.is_sorted_by_key(|line| line["t"].as_f64()));
    let count = |name| lines.iter().filter(|line| line["event"] == name).count();
    let summary = lines.last().unwrap();
    assert_eq!(summary["seconds"], 120.0);
    for (key, event) in [("spawned", "spawn"), ("noticed", "noticed"), ("kills", "killed"), ("avoided", "avoided")] {
        assert_eq!(summary[key], count(event), "{key}");
    }
}

#[test]
fn in_the_third_person_the_body_hides_no_threat_and_the_expert_notices_as_much() {
    for mode in [Mode::Classic, Mode::Survival, Mode::Night] {
        let [first, third] = [zr_rules::View::First, zr_rules::View::Third].map(|view| {
            let mut config = RunConfig::new(mode, 7);
            config.seconds = Some(240.0);
            config.invulnerable = true;
            config.options.view = view;
            let mut run = Headless::new(config, PlayerKind::Expert, Geometry::default());
            while !run.is_over() {
                run.frame(&mut |_| {});
                let screen = run.world().screen();
                let Some(body) = screen.body else { continue };
                // One that is this near has all but reached the runner.
                for rect in screen.outlines.iter().filter(|it| it.distance_m > 3.0).map(|it| it.rects[0]) {
                    let covered = (rect.max.min(body.max) - rect.min.max(body.min)).max(glam::Vec2::ZERO);
                    assert!(covered.element_product() < 0.8 * (rect.max - rect.min).element_product(), "{screen:?}");
                }
            }
            let summary = run.world().summary();
            f64::from(summary.noticed) / f64::from(summary.spawned)
        });
        assert!(third >= 0.9 * first, "{mode}: {third} against {first}");
    }
}
