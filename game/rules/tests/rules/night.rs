use std::sync::Arc;

use glam::Vec2;
use proptest::prelude::*;
use zr_rules::night::{Conduct, Lesson, Night, Phase, Pick, Threat, apart};
use zr_rules::{Ending, GazeDevice, State};

use super::*;

/// Under the path, where nothing comes.
pub const NOWHERE: WindowPx = WindowPx { x: 960.0, y: 1050.0 };

/// A night whose first leg teaches these lessons, and then sends only their kinds.
pub fn teaching(lessons: &[Lesson], seed: u64) -> RunConfig {
    let mut config = RunConfig::new(Mode::Night, seed);
    Arc::make_mut(config.tuning.night.as_mut().unwrap()).legs[0].lessons = lessons.to_vec();
    config
}

impl Run {
    pub fn night(&self) -> &Night {
        self.world.night().unwrap()
    }

    pub fn threat(&self, id: ThingId) -> Threat {
        *self.night().threat(id)
    }

    /// Looks nowhere until it is so.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Self) -> bool) {
        let give_up_s = self.time_s() + 120.0;
        while !done(self) {
            assert!(self.time_s() < give_up_s, "it never happened");
            self.gaze(1, |_| NOWHERE);
        }
    }

    pub fn meet(&mut self, kind: Kind) -> ThingId {
        let find =
            |run: &Self| run.world.screen().outlines.iter().find(|it| it.kind == kind && it.in_range).map(|it| it.id);
        self.until(|run| find(run).is_some());
        find(self).unwrap()
    }

    /// Follows a thing for this long, or while it is there.
    pub fn watch(&mut self, id: ThingId, seconds: f64) {
        self.gaze((seconds * 60.0) as u32, |run| run.outline(id).map_or(NOWHERE, |it| it.rects[0].centre()));
    }

    pub fn mark(&mut self, kind: Kind) -> ThingId {
        let id = self.meet(kind);
        self.watch(id, 0.42);
        assert!(self.threat(id).marked_at_s.is_some());
        id
    }

    pub fn fire(&mut self) {
        self.send(Input::Trigger(true));
        self.send(Input::Trigger(false));
        self.frame();
        self.gaze(17, |_| NOWHERE);
    }

    pub fn count(&self, is_counted: impl Fn(Happening) -> bool) -> usize {
        self.events.iter().filter(|event| is_counted(event.happening)).count()
    }

    /// Plays a frame with no reaction time: it looks at the most urgent thing, or takes the first option.
    pub fn play_perfectly(&mut self) {
        let screen = self.world.screen();
        let wanted = screen.outlines.iter().filter(|it| !it.noticed && self.threat(it.id).conduct != Conduct::Wails);
        let held = wanted.clone().find(|it| self.threat(it.id).is_watched);
        let next = held.or(wanted.max_by(|a, b| a.urgency.total_cmp(&b.urgency)));
        let card = screen.night.as_ref().unwrap().cards.first().map(|card| card.text);
        let point = card.or(next.map(|it| it.rects[0].centre())).unwrap_or(NOWHERE);
        self.send(Input::Trigger(self.frames.is_multiple_of(2)));
        self.gaze(1, |_| point);
    }
}

#[test]
fn a_look_marks_but_glances_fade_and_only_what_is_marked_can_be_shot() {
    let mut run = Run::new(teaching(&[Lesson::Mark], 1));
    let id = run.meet(Kind::Walker);
    for _ in 0..4 {
        run.watch(id, 0.25);
        run.fire();
    }
    assert!(run.had(Happening::Seen { id }) && !run.had(Happening::Shot) && run.world.summary().noticed == 0);
    run.mark(Kind::Walker);
    run.wait(1.0);
    assert!(!run.had(Happening::Shot), "a press with nothing marked is not kept");
    run.fire();
    assert!(run.had(Happening::Killed { id }));
    assert_eq!(run.count(|it| matches!(it, Happening::NoticedAt { x: 0.5, y, .. } if (0.5..0.6).contains(&y))), 1);
}

#[test]
fn one_volley_kills_all_that_are_marked_and_scores_more_than_single_shots() {
    let scores = [true, false].map(|saves_up| {
        let mut run = Run::new(teaching(&[Lesson::Volley], 1));
        for kind in [Kind::Bat, Kind::Spider, Kind::Ghoul] {
            run.mark(kind);
            if !saves_up || kind == Kind::Ghoul {
                run.fire();
            }
            if !saves_up {
                run.until(|run| run.world.screen().night.as_ref().unwrap().is_loaded);
            }
        }
        assert_eq!((run.world.summary().kills, run.had(Happening::Volley { bolts: 3 })), (3, saves_up));
        run.world.summary().score
    });
    assert_eq!(scores, [225, 75]);
}

#[test]
fn a_brute_is_marked_twice_but_noticed_once() {
    let mut run = Run::new(teaching(&[Lesson::Brute], 1));
    let id = run.mark(Kind::Brute);
    run.fire();
    assert!(run.had(Happening::Hurt { id }) && run.threat(id).marked_at_s.is_none());
    run.mark(Kind::Brute);
    run.fire();
    assert!(!run.had(Happening::Killed { id }), "the crossbow is still being loaded");
    run.wait(0.7);
    assert!(run.had(Happening::Killed { id }));
    assert_eq!(run.world.summary().noticed, 1);
}

#[test]
fn the_first_lessons_are_harmless_and_a_death_names_its_cause() {
    let mut run = Run::new(RunConfig::new(Mode::Night, 1));
    run.until(|run| run.count(|it| matches!(it, Happening::Spared { .. })) == 4);
    assert_eq!(run.world.status().health, 5);
    run.until(|run| run.world.status().ending == Some(Ending::Died));
    let blows: Vec<_> = run.events.iter().filter(|it| matches!(it.happening, Happening::Attacked { .. })).collect();
    assert!(blows.len() == 5 && blows.windows(2).all(|pair| pair[1].time_s - pair[0].time_s >= 1.5));
    let Happening::Attacked { id, .. } = blows[4].happening else { unreachable!() };
    run.wait(3.0);
    assert_eq!(run.night().killer().unwrap().kind, run.world.thing(id).unwrap().kind);
    assert!(run.night().gaze_trail().iter().all(|at| at.y > 0.95) && !run.night().gaze_trail().is_empty());
}

#[test]
fn a_banshee_forgives_a_glance_and_a_doubtful_look_but_not_a_stare() {
    for (seconds, screams) in [(0.4, false), (0.7, true)] {
        let mut run = Run::new(teaching(&[Lesson::Banshee], 1));
        let id = run.meet(Kind::Banshee);
        run.watch(id, seconds);
        run.until(|run| run.outline(id).is_none());
        assert_eq!([run.had(Happening::Screamed { id }), run.had(Happening::Avoided { id })], [screams, !screams]);
    }
    let mut run = Run::new(teaching(&[Lesson::Banshee], 1));
    run.send(Input::Device(GazeDevice::Webcam(None)));
    let id = run.meet(Kind::Banshee);
    let start = run.threat(id).at;
    run.gaze(120, |run| WindowPx { y: run.outline(id).unwrap().rects[0].max.y + 80.0, ..run.middle(id) });
    assert!(run.had(Happening::Seen { id }) && run.threat(id).focus == 0.0);
    assert!(run.threat(id).at.y > start.y + 0.1, "she drifts toward the gaze");
}

#[test]
fn a_mourner_moves_only_while_unwatched_even_in_a_blink_and_looks_at_her_add_up() {
    let mut run = Run::new(teaching(&[Lesson::Mourner], 1));
    let id = run.meet(Kind::Mourner);
    run.watch(id, 0.1);
    let before = run.threat(id).progress;
    run.watch(id, 1.0);
    assert_eq!(run.threat(id).progress, before);
    run.send(Input::Gaze { point: run.middle(id), label: Label::Blink });
    run.wait(0.1);
    assert!(run.threat(id).progress > before);
    run.gaze(120, |_| NOWHERE);
    run.watch(id, 0.85);
    assert!(run.had(Happening::Killed { id }));
}

#[test]
fn a_moth_burns_only_if_it_is_followed() {
    let mut run = Run::new(teaching(&[Lesson::Moth], 1));
    let id = run.meet(Kind::Moth);
    run.gaze(8 * 60, |_| WindowPx { x: 960.0, y: 400.0 });
    assert!(run.had(Happening::Seen { id }) && !run.had(Happening::Killed { id }));
    run.watch(id, 1.4);
    assert!(run.had(Happening::Killed { id }));
}

#[test]
fn wisps_heal_and_a_full_lantern_waits_until_it_is_needed() {
    let mut run = Run::new(RunConfig::new(Mode::Night, 1));
    while run.night().ledger().light < 8 {
        run.play_perfectly();
    }
    assert_eq!(run.count(|it| matches!(it, Happening::Healed { .. })), 0);
    run.until(|run| run.count(|it| matches!(it, Happening::Attacked { health: 4, .. })) == 1);
    assert_eq!((run.world.status().health, run.night().ledger().light), (5, 0));
}

#[test]
fn with_the_eyes_alone_a_stare_fires_and_so_does_a_marked_enemys_warning() {
    let eyes_only = || {
        let mut config = teaching(&[Lesson::Mark], 1);
        config.options.eyes_only.on = true;
        let mut run = Run::new(config);
        let id = run.mark(Kind::Walker);
        (run, id)
    };
    let (mut run, id) = eyes_only();
    run.watch(id, 0.8);
    assert!(run.had(Happening::Killed { id }) && run.world.summary().standard_rules);
    let (mut run, id) = eyes_only();
    run.until(|run| run.outline(id).is_none());
    assert!(run.time_s() > 10.0 && run.had(Happening::Shot));
}

fn at_the_fork(adjust: impl Fn(&mut RunConfig)) -> (Run, [WindowPx; 2], Pick) {
    let mut config = endless(Mode::Night, 1);
    adjust(&mut config);
    let mut run = Run::new(config);
    run.until(|run| matches!(run.night().phase(), Phase::Choosing(_)));
    let Phase::Choosing(choice) = run.night().phase() else { unreachable!() };
    let card = run.world.screen().night.as_ref().unwrap().cards[1];
    let option = choice.options[1];
    run.gaze(1, |_| NOWHERE);
    (run, [card.text, card.target], option)
}

#[test]
fn reading_a_card_chooses_nothing_but_its_target_or_a_late_press_does() {
    for switch in [false, true] {
        let (mut run, [text, target], option) = at_the_fork(|config| {
            config.options.eyes_only.on = true;
            config.options.eyes_only.switch = switch;
        });
        run.fire();
        run.gaze(20 * 60, |_| text);
        assert_eq!(run.count(|it| matches!(it, Happening::Chose { .. })), 0);
        run.gaze(65, |_| target);
        assert_eq!(run.had(Happening::Chose { option, timed_out: false }), !switch);
        run.gaze(1, |_| text);
        run.send(Input::Trigger(true));
        run.wait(0.6);
        let Pick::Route(route) = option else { unreachable!() };
        assert!(run.had(Happening::Leg { leg: 2, route: Some(route) }));
    }
    let (mut run, [text, _], _) = at_the_fork(|_| {});
    for press in 0..12 {
        run.gaze(34, |_| if press < 5 { text } else { NOWHERE });
        run.send(Input::Trigger(true));
        run.send(Input::Trigger(false));
    }
    run.until(|run| run.count(|it| matches!(it, Happening::Chose { timed_out: true, .. })) == 1);
}

#[test]
fn neither_the_field_of_view_nor_a_wide_window_moves_a_thing_or_changes_its_size() {
    let [usual, wide_view, wide_window] =
        [(1.0, 1920.0), (1.3, 1920.0), (1.0, 2560.0)].map(|(field_of_view, width_px)| {
            let mut config = teaching(&[Lesson::Volley], 1);
            config.options.comfort.field_of_view = field_of_view;
            let mut run = Run::new(config);
            run.send(Input::Geometry(Geometry::full_screen([width_px, 1080.0])));
            run.wait(3.0);
            let rect = run.world.screen().outlines.iter().find(|it| it.kind == Kind::Spider).unwrap().rects[0];
            [rect.min, rect.max].map(|corner| corner - Vec2::X * width_px / 2.0)
        });
    for other in [wide_view, wide_window] {
        assert!(usual[0].distance(other[0]) < 8.0 && usual[1].distance(other[1]) < 8.0, "{usual:?}, {other:?}");
    }
}

#[test]
fn a_whole_night_fells_both_bosses_ends_in_dawn_and_allocates_nothing() {
    let mut run = Run::new(endless(Mode::Night, 1));
    run.events.reserve(20_000);
    let allocations = allocation_counter::measure(|| {
        while run.world.status().ending.is_none() && run.time_s() < 900.0 {
            run.play_perfectly();
        }
    });
    let feats = run.night().ledger().feats;
    assert_eq!((run.world.status().ending, feats.bosses, allocations.count_total), (Some(Ending::Completed), 2, 0));
    assert!((520.0..680.0).contains(&run.time_s()) && run.world.summary().night.unwrap().completed);
    assert_eq!(run.night().perks().iter().count(), 4);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 12, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn waves_come_away_from_the_gaze_and_apart_and_no_banshee_covers_another_thing(seed: u64, x in 0.0..1.0_f32, y in 0.0..1.0_f32) {
        let mut config = teaching(&[Lesson::Banshee], seed);
        config.invulnerable = true;
        Arc::make_mut(config.tuning.night.as_mut().unwrap()).legs[0].lessons.insert(0, Lesson::Volley);
        let mut run = Run::new(config);
        while run.time_s() < 45.0 {
            run.gaze(6, |_| WindowPx { x: 1920.0 * x, y: 1080.0 * y });
            let living = run.world.things().filter(|thing| thing.state == State::Ahead);
            let threats: Vec<_> = living.map(|thing| run.threat(thing.id)).collect();
            for (index, threat) in threats.iter().enumerate() {
                let is_new = threat.lesson.is_none() && run.time_s() < threat.emerges_s;
                prop_assert!(!is_new || apart(threat.at, Vec2::new(x, y)) > 0.27);
                prop_assert!(threats[..index].iter().all(|other| apart(other.at, threat.at) > 0.22));
            }
        }
        prop_assert!(run.world.summary().spawned > 10);
    }
}
