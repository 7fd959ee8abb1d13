use strum::VariantArray;
use zr_rules::night::{Lesson, Mission, Perk, Phase, Pick};

use super::night::{NOWHERE, teaching};
use super::*;

/// A night that has begun at a shrine, where the player took this perk.
fn with(perk: Perk, lessons: &[Lesson]) -> Run {
    let taking = |seed| {
        let mut config = teaching(lessons, seed);
        config.night.missions = Mission::VARIANTS.iter().copied().collect();
        let mut run = Run::new(config);
        run.gaze(50, |_| NOWHERE);
        let Phase::Choosing(choice) = run.night().phase() else { panic!("a head start is a shrine") };
        let option = choice.options.iter().position(|&option| option == Pick::Perk(perk))?;
        run.gaze(1, |run| run.world.screen().night.as_ref().unwrap().cards[option].text);
        run.fire();
        assert!(run.night().perks().contains(perk));
        Some(run)
    };
    (0..).find_map(taking).unwrap()
}

/// How far the spider of the lesson on volleys comes in the half second after `act`.
fn spiders_progress(perk: Perk, act: impl Fn(&mut Run)) -> f32 {
    let mut run = with(perk, &[Lesson::Volley]);
    let spider = run.meet(Kind::Spider);
    run.wait(2.0);
    let before = run.threat(spider).progress;
    act(&mut run);
    run.wait(0.5);
    run.threat(spider).progress - before
}

#[test]
fn a_new_player_is_offered_no_perk_that_a_mission_unlocks() {
    let mut run = Run::new(endless(Mode::Night, 2));
    while run.night().course().leg < 5 {
        run.play_perfectly();
    }
    let is_offered = |perk| run.had(Happening::Offered { option: Pick::Perk(perk) });
    assert!(Perk::VARIANTS[..6].iter().any(|&perk| is_offered(perk)));
    assert!(!Perk::VARIANTS[6..].iter().any(|&perk| is_offered(perk)));
}

#[test]
fn cold_stare_gorgon_and_heavy_bolts_hold_enemies_back() {
    let marks_spider = |run: &mut Run| assert!(run.mark(Kind::Spider) == run.meet(Kind::Spider));
    let shoots_bat = |run: &mut Run| {
        run.mark(Kind::Bat);
        run.fire();
    };
    assert!(spiders_progress(Perk::ColdStare, marks_spider) < 0.7 * spiders_progress(Perk::Ward, marks_spider));
    assert!(spiders_progress(Perk::Gorgon, shoots_bat) < 0.85 * spiders_progress(Perk::Ward, shoots_bat));
    assert!(spiders_progress(Perk::HeavyBolts, shoots_bat) < 0.0);
    let mut run = with(Perk::HeavyBolts, &[Lesson::Brute]);
    let id = run.mark(Kind::Brute);
    run.fire();
    assert!(run.had(Happening::Killed { id }));
}

#[test]
fn a_forked_bolt_kills_one_more_and_a_harvest_lights_the_lantern() {
    for (perk, kinds, light) in [
        (Perk::ForkedBolt, &[Kind::Ghoul, Kind::Bat][..], 0),
        (Perk::Harvest, &[Kind::Ghoul, Kind::Bat, Kind::Spider], 1),
    ] {
        let mut run = with(perk, &[Lesson::Volley]);
        for &kind in kinds {
            run.mark(kind);
        }
        run.fire();
        assert_eq!((run.world.summary().kills, run.night().ledger().light), (3, light));
    }
}

#[test]
fn a_quick_eye_marks_sooner_and_a_deep_quiver_holds_more_and_reloads_sooner() {
    for (perk, marks_max) in [(Perk::QuickEye, 4), (Perk::DeepQuiver, 6)] {
        let mut run = with(perk, &[Lesson::Mark]);
        let id = run.meet(Kind::Walker);
        run.watch(id, 0.3);
        assert_eq!(run.threat(id).marked_at_s.is_some(), perk == Perk::QuickEye);
        run.mark(Kind::Walker);
        run.fire();
        run.wait(0.7);
        let panel = run.world.screen().night.as_ref().unwrap();
        assert_eq!((panel.marks_max, panel.is_loaded), (marks_max, perk == Perk::DeepQuiver));
    }
}

#[test]
fn a_ward_takes_one_blow() {
    let mut run = with(Perk::Ward, &[Lesson::Brute]);
    let id = run.meet(Kind::Brute);
    run.until(|run| run.world.status().health < 5);
    assert!(run.had(Happening::Spared { id }) && !run.night().has_ward());
}

#[test]
fn wisp_fire_marks_the_enemies() {
    let mut run = with(Perk::WispFire, &[Lesson::Wisp]);
    let [imp, wisp] = [Kind::Imp, Kind::Wisp].map(|kind| run.meet(kind));
    run.watch(wisp, 0.42);
    assert!(run.had(Happening::Marked { id: imp, marks: 1 }));
}

#[test]
fn a_mirror_and_wildfire_take_the_enemies_along() {
    for (perk, lesson, kind) in
        [(Perk::Mirror, Lesson::Banshee, Kind::Banshee), (Perk::Wildfire, Lesson::Moth, Kind::Moth)]
    {
        let mut run = with(perk, &[Lesson::Volley, lesson]);
        let in_range =
            |run: &Run| run.world.screen().outlines.iter().filter(|it| it.in_range).map(|it| it.kind).collect();
        loop {
            let kinds: Vec<_> = in_range(&run);
            match kinds.contains(&kind) {
                true if kinds.contains(&Kind::Spider) || kinds.contains(&Kind::Ghoul) => break,
                true if perk == Perk::Mirror => run.gaze(1, |_| NOWHERE),
                true if kinds.len() > 1 => run.gaze(1, |_| NOWHERE),
                _ => run.play_perfectly(),
            }
        }
        let before = run.world.summary().kills;
        let id = run.meet(kind);
        run.send(Input::Trigger(false));
        run.watch(id, 1.4);
        assert!(run.had(Happening::Killed { id }) && run.world.summary().kills >= before + 2, "{perk:?}");
        assert_eq!(run.count(|it| matches!(it, Happening::Attacked { id: by, .. } if by == id)), 0);
    }
}

#[test]
fn nerve_turns_a_close_call_into_a_reload_and_a_wisp() {
    let mut run = with(Perk::Nerve, &[Lesson::Mark]);
    let id = run.mark(Kind::Walker);
    run.until(|run| run.threat(id).seconds_left() < 0.05);
    run.fire();
    assert!(run.had(Happening::CloseCall { id }) && run.world.screen().night.as_ref().unwrap().is_loaded);
    assert_eq!((run.night().ledger().light, run.world.summary().score), (1, 125));
}
