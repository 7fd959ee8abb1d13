use glam::Vec2;
use zr_rules::Ending;

use super::*;

/// Runs past the thing, and returns the lowest and the highest that the body went.
fn run_past(run: &mut Run) -> (f32, f32) {
    (0..300).fold((0.0, 0.0), |(low, high), _| {
        run.frame();
        (run.world.status().lift_m.min(low), run.world.status().lift_m.max(high))
    })
}

#[test]
fn a_noticed_rock_is_jumped_and_a_noticed_branch_ducked() {
    for (kind, jumps) in [(Kind::Rock, true), (Kind::Tree, false)] {
        let (mut run, id) = Run::facing(kind, |_| {});
        run.notice(id);
        let (low, high) = run_past(&mut run);
        assert_eq!((high > 0.7, low < -0.6), (jumps, !jumps));
        assert!(run.had(Happening::Avoided { id }));
        assert_eq!(run.world.status().health, 3);
    }
}

#[test]
fn an_unnoticed_obstacle_costs_a_third_even_if_it_was_seen() {
    for kind in [Kind::Rock, Kind::Tree] {
        let (mut run, id) = Run::facing(kind, |_| {});
        run.gaze(10, |run| run.middle(id));
        assert_eq!(run_past(&mut run), (0.0, 0.0));
        assert!(run.had(Happening::Crashed { id, health: 2 }) && !run.had(Happening::Avoided { id }));
    }
}

#[test]
fn three_crashes_kill() {
    let mut run = Run::new(RunConfig::new(Mode::GazePractice, 1));
    run.wait(90.0);
    let health =
        |event: &Event| if let Happening::Crashed { health, .. } = event.happening { Some(health) } else { None };
    assert_eq!(run.events.iter().filter_map(health).collect::<Vec<_>>(), [2, 1, 0]);
    assert_eq!(run.world.status().ending, Some(Ending::Died));
}

#[test]
fn automatic_avoidance_needs_no_look() {
    let (mut run, id) = Run::facing(Kind::Rock, |config| config.options.avoid_all = true);
    assert!(run_past(&mut run).1 > 0.7 && run.had(Happening::Avoided { id }));
}

#[test]
fn a_noticed_enemy_dies_of_one_hit_and_an_unnoticed_one_of_two() {
    for kind in [Kind::Walker, Kind::Runner] {
        let (mut run, id) = Run::facing(kind, |_| {});
        run.notice(id);
        run.shoot(id);
        assert!(run.had(Happening::Killed { id }) && !run.had(Happening::Hurt { id }));

        let (mut run, id) = Run::facing(kind, |_| {});
        run.shoot(id);
        assert!(run.had(Happening::Hurt { id }) && !run.had(Happening::Killed { id }));
        run.shoot(id);
        run.wait(5.0);
        assert!(run.had(Happening::Killed { id }));
        assert_eq!(run.world.status().health, 3);
    }
}

#[test]
fn a_noticed_enemy_takes_a_third_and_an_unnoticed_one_kills() {
    let (mut run, id) = Run::facing(Kind::Walker, |_| {});
    run.notice(id);
    run.wait(5.0);
    assert!(run.had(Happening::Attacked { id, health: 2 }) && !run.had(Happening::Died));

    let (mut run, id) = Run::facing(Kind::Walker, |_| {});
    run.wait(15.0);
    let last: Vec<_> = run.events.iter().rev().take(3).map(|event| event.happening).collect();
    assert_eq!(last, [Happening::Summary(run.world.summary()), Happening::Died, Happening::Attacked { id, health: 0 }]);
    assert_eq!(Some(run.world.summary().seconds), run.when(Happening::Died));
}

#[test]
fn blows_to_the_invulnerable_are_announced_and_take_nothing() {
    let (mut run, id) = Run::facing(Kind::Walker, |config| config.invulnerable = true);
    run.wait(5.0);
    assert!(run.had(Happening::Attacked { id, health: 3 }) && !run.had(Happening::Died));
}

#[test]
fn enemies_come_at_the_avatar_and_runners_twice_as_fast() {
    let speed = |kind| {
        let (mut run, id) = Run::facing(kind, |_| {});
        let velocity = run.world.thing(id).unwrap().velocity;
        run.wait(4.0);
        assert!(velocity.z > 0.0 && run.world.thing(id).unwrap().position.x.abs() < 0.7);
        velocity.length()
    };
    assert_eq!(speed(Kind::Runner), 2.0 * speed(Kind::Walker));
}

#[test]
fn bullets_take_time_and_can_miss() {
    let (mut run, id) = Run::facing(Kind::Walker, |_| {});
    run.send(Input::AimAt(WindowPx { x: run.middle(id).x + 150.0, ..run.middle(id) }));
    run.send(Input::Trigger(true));
    run.wait(0.7);
    run.send(Input::Trigger(false));
    run.wait(0.25);
    assert_eq!(run.events.iter().filter(|event| event.happening == Happening::Shot).count(), 4);
    assert!(!run.had(Happening::Hurt { id }));
    let fired_s = run.time_s();
    run.shoot(id);
    assert!(run.when(Happening::Hurt { id }).unwrap() - fired_s > 0.15);
}

#[test]
fn aiming_moves_the_crosshair_within_the_window_and_not_the_view() {
    let mut aiming = Run::new(endless(Mode::Classic, 1));
    let mut idle = Run::new(endless(Mode::Classic, 1));
    aiming.send(Input::AimSpeed(Vec2::new(0.5, -2.0)));
    aiming.wait(1.0);
    idle.wait(1.0);
    let crosshair = aiming.world.screen().crosshair;
    assert_eq!((crosshair.x.round(), crosshair.y), (960.0 + 540.0, 0.0));
    assert_eq!(aiming.world.screen().camera, idle.world.screen().camera);
}

#[test]
fn a_pause_lets_go_of_the_trigger() {
    let mut run = Run::new(endless(Mode::AimPractice, 1));
    run.send(Input::Trigger(true));
    run.send(Input::Pause);
    run.wait(1.0);
    assert!(!run.had(Happening::Shot));
}

#[test]
fn a_kill_scores_more_when_it_was_noticed() {
    let score = |notices: bool| {
        let (mut run, id) = Run::facing(Kind::Walker, |_| {});
        if notices {
            run.notice(id)
        } else {
            run.shoot(id)
        }
        run.shoot(id);
        run.wait(12.0 - run.time_s());
        run.world.summary().score
    };
    assert_eq!(score(true) - score(false), 90);
}
