//! What the second edition adds and mends.

use super::*;
use crate::expedition::layout::block;

impl Scene {
    fn of_edition(edition: Edition, seed: u64, clearing: u8) -> Self {
        let mut config = RunConfig::new(Mode::Expedition, seed);
        config.expedition.edition = edition;
        config.invulnerable = true;
        let mut checkpoint = Self::start(config.clone()).expedition.checkpoint();
        checkpoint.clearing = clearing;
        config.expedition.checkpoint = Some(checkpoint);
        Self::start(config)
    }

    fn foot(&self) -> Vec3 {
        self.expedition.arena.body.foot
    }

    fn find(&self, is_it: fn(Cell) -> bool) -> IVec2 {
        all_cells().find(|&cell| is_it(self.expedition.terrain().section().cell(cell))).unwrap()
    }

    /// Walks where the arrow points, with no jump and no turn.
    fn follow_guide(&mut self, until: impl Fn(&Self) -> bool) -> bool {
        let give_up_s = self.run.time_s + 40.0;
        while !until(self) && self.run.time_s < give_up_s {
            let way = Vec2::from_angle(self.expedition.bearings(&self.run).guide_deg.to_radians());
            self.send(Input::Move(Vec2::new(way.y, way.x)));
            self.wait(0.05);
        }
        self.send(Input::Move(Vec2::ZERO));
        until(self)
    }

    fn hold(&mut self, kind: WeaponKind) {
        self.expedition.arena.arms =
            Arms::new(Load::full(Weapon { kind, element: Element::Poison }, &self.expedition.table));
    }
}

#[test]
fn a_ladder_is_climbed_held_and_left() {
    let mut scene = Scene::of_edition(Edition::Second, 1, 1);
    scene.stand(scene.find(|cell| matches!(cell, Cell::Ladder { .. })));
    let mut after = |walk: Vec2, seconds: f64| {
        scene.send(Input::Move(walk));
        scene.wait(seconds);
        (scene.foot().y, scene.count(|it| *it == Happening::Climbed))
    };
    let (halfway_m, _) = after(Vec2::Y, 0.7);
    assert!((1.0..2.0).contains(&halfway_m) && after(Vec2::ZERO, 1.0) == (halfway_m, 0));
    assert!(after(Vec2::NEG_Y, 0.1).0 < halfway_m);
    assert_eq!(after(Vec2::Y, 0.8), (ROOF_M, 1));
}

#[test]
fn a_lift_carries_whoever_stands_on_it_and_comes_back_for_one_who_fell_off() {
    let mut scene = Scene::of_edition(Edition::Second, 1, 2);
    let lift = scene.find(|cell| matches!(cell, Cell::Lift { .. }));
    for rides in 1..=2 {
        scene.stand(lift);
        scene.wait(2.0);
        assert_eq!((scene.foot().y, scene.count(|it| *it == Happening::Rode)), (ROOF_M, rides));
        scene.stand(lift - 2 * IVec2::Y);
        scene.wait(2.0);
        assert_eq!(scene.expedition.terrain().ground(lift).y, 0.0);
    }
}

#[test]
fn enemies_rise_on_every_side_and_on_roofs_and_climb_after_the_player() {
    let mut sides = [0; 4];
    for seed in 0..40 {
        let mut scene = Scene::of_edition(Edition::Second, seed, 1);
        assert!(scene.follow_guide(|scene| scene.run.things.living().next().is_some()));
        for enemy in scene.expedition.arena.enemies.living(&scene.run.things) {
            assert!(enemy.foot.distance(scene.foot()) > 7.9);
            sides[(scene.expedition.arena.body.bearing_deg(enemy.foot).abs() / 60.1) as usize] += 1;
            sides[3] += usize::from(enemy.foot.y == ROOF_M);
        }
    }
    assert!(sides.iter().all(|&count| count >= 8), "ahead, beside, behind and above: {sides:?}");

    for overhang_m in [0.0, 1.3] {
        let mut scene = Scene::of_edition(Edition::Second, 1, 1);
        scene.stand(scene.find(|cell| cell == Cell::Roof));
        scene.expedition.arena.body.foot.z += overhang_m;
        scene.put(Kind::Runner, CENTRE);
        scene.wait(15.0);
        assert!(scene.count(|it| matches!(it, Happening::Attacked { .. })) > 0);
    }
}

#[test]
fn only_the_first_edition_lets_a_sword_waste_ammunition_and_a_brute_shrug_off_poison() {
    let [first, second] = [Edition::First, Edition::Second].map(|edition| {
        let mut scene = Scene::of_edition(edition, 1, 1);
        for slot in scene.run.things.slots() {
            scene.expedition.arena.enemies[slot].frozen_until_s = f64::MAX;
        }
        scene.hold(WeaponKind::Sword);
        scene.send(Input::Trigger(true));
        scene.wait(9.0);
        scene.send(Input::Trigger(false));
        let strides_m = [0.0, f64::MAX].map(|poisoned_until_s| {
            let brute = scene.put(Kind::Brute, path(4)).slot();
            scene.expedition.arena.enemies[brute].poisoned_until_s = poisoned_until_s;
            scene.wait(0.5);
            let speed_mps = scene.run.things.velocity[brute].length();
            scene.run.things.remove(brute);
            speed_mps
        });
        (scene.fired(Adaptation::FireControl), strides_m[1] < 0.7 * strides_m[0])
    });
    assert_eq!([first, second], [(true, false), (false, true)]);
}

#[test]
fn a_crawler_at_the_feet_is_below_the_view_and_the_bearings_say_so() {
    let mut scene = Scene::with(WeaponKind::Pistol);
    scene.put(Kind::Crawler, path(4));
    while scene.count(|it| matches!(it, Happening::WindUp { .. })) == 0 {
        scene.wait(0.01);
    }
    assert!(scene.expedition.bearings(&scene.run).heard_down_deg > Bearings::ABOVE_OR_BELOW_DEG);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn all_of_every_level_can_be_reached_and_left_and_no_two_clearings_or_offers_are_alike(seed: u64) {
        let mut terrain = Terrain::new(Edition::Second, seed, 20, 0);
        for clearing in 0..=20 {
            terrain.current = clearing;
            let section = terrain.section();
            let links = Links::of(&terrain);
            let is_ground = |&cell: &IVec2| {
                !matches!(section.cell(cell), Cell::Wall | Cell::Cover | Cell::Pillar | Cell::Gate | Cell::Landmark)
            };
            let to_gate = Routes::to(path(ROWS - 2), &links, |_| 0);
            prop_assert!(all_cells().filter(is_ground).all(|cell| to_gate.reaches(cell)), "{clearing}");
            let roofs = all_cells().filter(|&cell| section.cell(cell) == Cell::Roof).step_by(3);
            for goal in roofs.chain(section.posts.iter().copied().step_by(23)).chain(section.alcoves) {
                prop_assert!(Routes::to(goal, &links, |_| 0).reaches(path(1)), "{clearing}: {goal}");
            }
            let next = &terrain.sections()[usize::from(clearing) + 1];
            prop_assert!(section.landmark.is_some() && section.landmark != next.landmark, "{clearing}");
            prop_assert!(block(ivec2(0, MOUTH), ivec2(COLUMNS, ROWS)).any(|cell| section.cell(cell) == Cell::Roof));
            for &kind in WeaponKind::VARIANTS {
                let held = Weapon { kind, element: Element::Ice };
                let offer = section.offer_to(held);
                prop_assert!(offer.kind != kind && [held, offer].iter().all(|&it| next.offer_to(it).kind != offer.kind));
            }
        }
    }

    #[test]
    fn a_body_that_follows_the_arrow_gets_through_by_ladder_and_by_lift(seed: u64, later in 3..=20_u8) {
        for clearing in [1, 2, later] {
            let mut scene = Scene::of_edition(Edition::Second, seed, clearing);
            prop_assert!(scene.follow_guide(|scene| scene.run.things.living().next().is_some()));
            let needed = [Happening::Climbed, Happening::Rode].get(usize::from(clearing) - 1).copied();
            prop_assert!(needed.is_none_or(|it| scene.heard.contains(&it)));
            for slot in scene.run.things.slots() {
                scene.run.things.remove(slot);
            }
            prop_assert!(scene.follow_guide(|scene| scene.expedition.terrain().section().number != clearing || scene.expedition.progress.journey.completed));
        }
    }
}
