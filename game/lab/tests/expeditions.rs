//! Whole expeditions by simulated players. `docs/performance.md` has the same figures over 100 seeds.

use zr_lab::analysis::expeditions::{Batch, SteeringFigures};
use zr_players::PlayerKind::{Expert, Novice};
use zr_rules::expedition::{CameraKind, Director, Edition, Setup};

fn setup(director: Director, adapt: bool, variety: bool) -> Setup {
    let mut setup = Setup::default();
    setup.director = director;
    setup.adapt = adapt;
    setup.variety = variety;
    setup
}

#[test]
fn adaptation_brings_the_novice_nearer_to_the_expert() {
    let [off, on] = [false, true]
        .map(|adapt| [Novice, Expert].map(|player| Batch::play(setup(Director::Skill, adapt, true), player, 1..=12)));
    let completed = [&off[0], &off[1], &on[0], &on[1]].map(|batch| batch.completed);
    assert!(
        completed[0] <= 4 && completed[1] >= 10 && completed[2] >= completed[0] + 3 && completed[3] >= 8,
        "{completed:?}"
    );
    assert!(
        off.iter().all(|batch| batch.adaptations.is_empty()) && on.iter().chain(&off).all(|batch| batch.stalled == 0)
    );
}

#[test]
fn skill_follows_the_curve_better_than_chance_and_variety_lowers_repeats() {
    let [skill, plain, random] = [(Director::Skill, true), (Director::Skill, false), (Director::Random, true)]
        .map(|(director, variety)| Batch::play(setup(director, false, variety), Expert, 1..=4));
    assert!(skill.off_curve() < 0.8 * random.off_curve() && skill.repeats() < 0.8 * plain.repeats());
}

#[test]
fn in_the_second_edition_adaptation_helps_the_novice_and_nobody_is_stuck() {
    let [off, on, expert] = [(Novice, false), (Novice, true), (Expert, true)].map(|(player, adapt)| {
        let mut setup = setup(Director::Skill, adapt, true);
        setup.edition = Edition::Second;
        Batch::play(setup, player, 1..=5)
    });
    assert!(on.completed >= off.completed + 2 && expert.completed >= 4, "{off:?} {on:?} {expert:?}");
    assert_eq!(off.stalled + on.stalled + expert.stalled, 0);
}

#[test]
fn in_the_second_edition_a_view_that_never_turns_falls_behind_and_the_gaze_cameras_keep_up() {
    use CameraKind::{Assisted, Direct, Learned, Manual, Still};
    let [manual, direct, assisted, learned, still] =
        [Manual, Direct, Assisted, Learned, Still].map(|camera| SteeringFigures::of(Edition::Second, camera, 1..=3));
    assert!(still.clearings <= 0.5 * manual.clearings, "{still:?}");
    for it in [assisted, learned] {
        assert!(it.clearings >= 0.8 * manual.clearings && it.jerk_deg_per_s3 < 0.5 * direct.jerk_deg_per_s3, "{it:?}");
    }
}
