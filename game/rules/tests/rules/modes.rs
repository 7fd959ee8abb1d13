use std::collections::BTreeSet;

use strum::VariantArray;
use zr_rules::{Feedback, Simulation, Tuning};

use super::*;

fn played(mode: Mode, seconds: f64) -> Run {
    let mut run = Run::new(endless(mode, 4));
    run.gaze((seconds * 60.0) as u32, |_| WindowPx { x: 960.0, y: 480.0 });
    run
}

#[test]
fn the_table_covers_every_mode_and_kind() {
    let tuning = Tuning::built_in();
    assert!(Mode::VARIANTS.iter().all(|mode| tuning.modes.contains_key(mode)));
    for kind in Kind::VARIANTS {
        assert!(matches!(tuning.kinds[kind].boxes.len(), 1 | 2));
        assert_eq!(tuning.kinds[kind].hit_points > 0, kind.is_enemy());
    }
}

#[test]
fn every_enemy_and_no_obstacle_has_a_gait_and_a_voice() {
    for kind in Kind::VARIANTS.iter().filter(|kind| !matches!(kind, Kind::Wisp | Kind::Heart)) {
        assert_eq!([kind.model(0).gait.is_some(), kind.voice(0).is_some()], [kind.is_enemy(); 2], "{kind:?}");
    }
}

#[test]
fn the_mode_chooses_the_simulation() {
    for &mode in Mode::VARIANTS {
        let world = World::new(RunConfig::new(mode, 1), Geometry::default());
        assert_eq!(matches!(world.simulation(), Simulation::Expedition(_)), mode == Mode::Expedition);
        assert_eq!(matches!(world.simulation(), Simulation::Night(_)), mode == Mode::Night);
    }
}

#[test]
fn gaze_practice_has_only_obstacles_and_aim_practice_nothing() {
    let summary = played(Mode::GazePractice, 120.0).world.summary();
    assert!(summary.spawned > 25 && summary.enemies == 0);
    assert_eq!(played(Mode::AimPractice, 120.0).world.summary().spawned, 0);
}

#[test]
fn without_gaze_everything_is_noticed_by_itself_and_the_eyes_change_nothing() {
    let looking = played(Mode::NoGaze, 120.0);
    let mut blind = Run::new(endless(Mode::NoGaze, 4));
    blind.wait(120.0);
    let summary = blind.world.summary();
    assert!(summary.spawned > 25 && summary.noticed == summary.spawned && summary.avoided > 5);
    assert_eq!(looking.events, blind.events);
}

#[test]
fn no_effects_is_classic_unseen() {
    let plain = played(Mode::NoEffects, 60.0);
    let classic = played(Mode::Classic, 60.0);
    assert_eq!(plain.events, classic.events);
    assert_eq!((plain.world.config().feedback(), classic.world.config().feedback()), (Feedback::None, Feedback::Full));
}

#[test]
fn survival_grows_faster_and_denser_and_brings_something_new_each_minute() {
    let run = played(Mode::Survival, 420.0);
    for stage in 1..=5 {
        let at_s = run.when(Happening::Stage { stage }).unwrap();
        assert!((at_s - 60.0 * stage as f64).abs() < 2.0, "{at_s}");
    }
    let kinds = |from_s: f64, to_s: f64| -> Vec<Kind> {
        let within = run.events.iter().filter(|event| (from_s..to_s).contains(&event.time_s));
        within
            .filter_map(|event| if let Happening::Spawn { kind, .. } = event.happening { Some(kind) } else { None })
            .collect()
    };
    assert!(kinds(0.0, 45.0).iter().all(|&kind| kind <= Kind::Runner));
    let of_the_runner = [Kind::Rock, Kind::Tree, Kind::Walker, Kind::Runner, Kind::Crawler, Kind::Brute, Kind::Stalker];
    assert_eq!(BTreeSet::from_iter(kinds(0.0, 420.0)), BTreeSet::from(of_the_runner));
    assert!(kinds(300.0, 420.0).len() * 2 > 3 * kinds(0.0, 120.0).len());
    assert!(run.world.status().speed_mps > 1.4 * played(Mode::Survival, 1.0).world.status().speed_mps);
    assert_eq!(played(Mode::Classic, 130.0).world.status().stage, 0);
}

#[test]
fn a_run_ends_exactly_at_its_time_limit() {
    let mut config = endless(Mode::Classic, 1);
    config.seconds = Some(3.21);
    let mut run = Run::new(config);
    run.send_at(50.0, Input::Frame);
    run.send_at(60.0, Input::Stop);
    assert_eq!(run.events.last(), Some(&Event { time_s: 3.21, happening: Happening::Summary(run.world.summary()) }));
    assert_eq!(run.world.summary().seconds, 3.21);
}

#[test]
fn with_the_eyes_alone_the_runner_shoots_what_it_notices_and_its_score_is_starred() {
    for (switch, shoots) in [(false, true), (true, false)] {
        let (mut run, id) = Run::facing(Kind::Walker, |config| {
            config.options.eyes_only.on = true;
            config.options.eyes_only.switch = switch;
        });
        run.wait(0.3);
        assert!(!run.had(Happening::Shot));
        run.notice(id);
        run.wait(0.5);
        assert_eq!(run.had(Happening::Killed { id }), shoots);
        run.send(Input::Trigger(true));
        run.wait(0.5);
        assert!(run.had(Happening::Killed { id }) && !run.world.summary().standard_rules);
    }
}
