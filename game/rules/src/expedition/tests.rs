//! Scenes set up by hand, which only the module's own parts allow.

use glam::{IVec2, Vec3};
use proptest::prelude::*;
use strum::VariantArray;

use super::layout::{CENTRE, COVER_M, MIDDLE, MOUTH, all_cells};
use super::*;
use crate::{Camera, Kind, Mode, State, ThingId};

struct Scene {
    it: Expedition,
    things: Things,
    avatar: Avatar,
    screen: Screen,
    config: RunConfig,
    time_s: f64,
    heard: Vec<Happening>,
}

impl Scene {
    /// The first clearing, emptied, with one harmless walker in a corner to keep its gate shut.
    fn new(kind: WeaponKind, element: Element) -> Self {
        let mut config = RunConfig::new(Mode::Expedition, 1);
        config.expedition.practice = false;
        let mut avatar = Avatar::new(&config);
        let it = Expedition::new(&config, &mut avatar).unwrap();
        let screen = Screen::new(0.0, Camera::of(&avatar, it.stance(0.0), 0.0, Vec2::ONE, &config), Default::default());
        let mut scene = Self { it, things: Things::new(), avatar, screen, config, time_s: 0.0, heard: Vec::new() };
        scene.wait(0.01);
        scene.things.slots().for_each(|slot| scene.things.remove(slot));
        let keeper = scene.put(Kind::Walker, ivec2(MIDDLE + 1, ROWS - 2));
        scene.it.foes[keeper.slot()].frozen_until_s = f64::MAX;
        scene.it.arms = Arms::new(Load::full(Weapon { kind, element }, &scene.it.table));
        scene
    }

    fn with(kind: WeaponKind) -> Self {
        Self::new(kind, Element::Poison)
    }

    /// One sign short of being taken for an expert.
    fn nearly_expert() -> Self {
        let mut scene = Self::with(WeaponKind::Sniper);
        let brute = scene.put_still(Kind::Brute, path(3));
        scene.shoot(brute, 1.5);
        scene.things.remove(brute.slot());
        scene.it.adapted.evidence = scene.it.table.recognition.expert_at - 1;
        scene
    }

    fn act(&mut self, deed: impl FnOnce(&mut Expedition, &mut Turn)) {
        let Self { things, avatar, screen, config, time_s, .. } = self;
        let mut turn = Turn { things, avatar, screen, config, time_s: *time_s, said: ArrayVec::new() };
        deed(&mut self.it, &mut turn);
        self.heard.extend(turn.said);
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / STEP_S).ceil() as u32 {
            self.time_s += STEP_S;
            self.act(Expedition::step);
        }
    }

    fn put(&mut self, kind: Kind, cell: IVec2) -> ThingId {
        self.act(|it, turn| it.raise(kind, cell, false, turn));
        let Some(&Happening::Arrival { id, .. }) = self.heard.last() else { unreachable!() };
        self.it.foes[id.slot()].risen_at_s = 0.0;
        id
    }

    fn put_still(&mut self, kind: Kind, cell: IVec2) -> ThingId {
        let id = self.put(kind, cell);
        self.it.foes[id.slot()].risen_at_s = f64::MAX;
        id
    }

    fn stand(&mut self, cell: IVec2) {
        self.it.body.foot = self.it.terrain.ground(cell);
    }

    fn fire_at(&mut self, point: Vec3, then_s: f64) {
        let body = &mut self.it.body.clone();
        let offset = point - self.it.body.eye();
        let down_deg = (-offset.y).atan2(offset.with_y(0.0).length()).to_degrees();
        self.it.take(Input::Turn(Vec2::new(
            body.bearing_deg(point),
            down_deg - body.view_deg(0.0, &self.it.table.body).y,
        )));
        [true, false].into_iter().for_each(|is_pulled| self.it.take(Input::Trigger(is_pulled)));
        self.wait(then_s);
    }

    fn shoot(&mut self, id: ThingId, then_s: f64) {
        self.fire_at(self.it.foes[id.slot()].chest(), then_s);
    }

    /// With one shot from `from`, of a runner in the next cell along the path.
    fn kill_from(&mut self, from: IVec2) {
        self.stand(from);
        let id = self.put_still(Kind::Runner, ivec2(MIDDLE, from.y + 1));
        self.shoot(id, 3.5);
        assert!(matches!(self.things.state[id.slot()], State::Killed { .. }));
    }

    fn fired(&self, wanted: Adaptation) -> bool {
        self.heard.iter().any(|it| matches!(it, Happening::Adaptation { name, .. } if *name == wanted))
    }

    fn count(&self, is_it: fn(&Happening) -> bool) -> usize {
        self.heard.iter().filter(|it| is_it(it)).count()
    }

    fn damage(&self, id: ThingId) -> f32 {
        ((1.0 - self.it.foes[id.slot()].health_share) * self.it.table.enemies[&self.things.kind[id.slot()]].hit_points)
            .round()
    }
}

fn path(row: i32) -> IVec2 {
    ivec2(MIDDLE, row)
}

#[test]
fn being_caught_in_ones_own_blast_shrinks_it_and_a_near_miss_does_not() {
    for (row, is_caught) in [(2, true), (4, false)] {
        let mut scene = Scene::with(WeaponKind::Launcher);
        scene.fire_at(scene.it.terrain.ground(path(row)), 1.5);
        let health = scene.avatar.health;
        assert_eq!((scene.fired(Adaptation::BlastRadius), health < 100), (is_caught, is_caught));
        scene.fire_at(scene.it.terrain.ground(path(2)), 1.5);
        assert_eq!(scene.avatar.health == health, is_caught);
    }
}

#[test]
fn wasting_ammunition_brings_fire_control_and_a_few_hits_do_not() {
    for (hits, is_wasteful) in [(4, true), (5, false)] {
        let mut scene = Scene::with(WeaponKind::Pistol);
        let brute = scene.put_still(Kind::Brute, path(6));
        let sky = scene.it.body.eye() + Vec3::new(0.0, 9.0, -3.0);
        (0..14).for_each(|shot| if shot < hits { scene.shoot(brute, 1.8) } else { scene.fire_at(sky, 1.8) });
        assert_eq!(scene.fired(Adaptation::FireControl), is_wasteful);
        scene.fire_at(sky, 1.8);
        scene.shoot(brute, 1.8);
        assert_eq!(scene.count(|it| *it == Happening::Shot), if is_wasteful { 15 } else { 16 });
    }
}

#[test]
fn firing_into_a_closing_gate_is_a_sign_and_into_a_shut_one_is_not() {
    for (wait_s, is_closing) in [(1.3, true), (2.5, false)] {
        let mut scene = Scene::with(WeaponKind::Pistol);
        scene.it.terrain.is_gate_open = true;
        scene.wait(2.5);
        let gate = scene.it.terrain.section().middle_of(path(ROWS - 1));
        scene.it.terrain.pass_gate();
        scene.stand(path(3));
        scene.wait(wait_s);
        scene.fire_at(gate + Vec3::Y, 0.3);
        assert_eq!(scene.fired(Adaptation::FireControl), is_closing);
    }
}

#[test]
fn fast_harm_weakens_enemies_and_slow_harm_does_not() {
    let blows_in_a_minute = |gap_s: f64| {
        let mut scene = Scene::with(WeaponKind::Pistol);
        let walker = scene.put_still(Kind::Walker, path(2));
        for _ in 0..3 {
            scene.act(|it, turn| {
                it.wound_player(13.0, Some(walker), turn);
                it.recognise(turn);
            });
            scene.wait(gap_s);
        }
        let is_weak = scene.fired(Adaptation::WeakerEnemies);
        scene.it.foes[walker.slot()].risen_at_s = 0.0;
        scene.config.invulnerable = true;
        scene.wait(60.0);
        (is_weak, scene.count(|it| matches!(it, Happening::Attacked { .. })))
    };
    let [fast, slow] = [7.0, 8.0].map(blows_in_a_minute);
    assert!(fast.0 && !slow.0 && 2 * fast.1 < slow.1, "{fast:?} {slow:?}");
}

#[test]
fn a_counter_attack_from_an_alcove_closes_the_alcoves_and_brings_enemies_from_behind() {
    for is_in_alcove in [true, false] {
        let mut scene = Scene::nearly_expert();
        let alcove = scene.it.terrain.section().alcoves[0];
        scene.stand(if is_in_alcove { alcove } else { path(alcove.y) });
        scene.wait(0.1);
        scene.kill_from(path(alcove.y));
        scene.stand(path(MOUTH - 1));
        scene.wait(1.1);
        let behind = scene.things.slots().filter(|&slot| {
            scene.things.state[slot] == State::Ahead && scene.it.foes[slot].foot.z > scene.it.body.foot.z
        });
        let seen = (scene.fired(Adaptation::NarrowPath), scene.it.terrain.ground(alcove).y > 3.0, behind.count() == 2);
        assert_eq!(seen, (is_in_alcove, is_in_alcove, is_in_alcove));
    }
}

#[test]
fn kills_from_one_spot_send_enemies_round_by_the_second_route() {
    for (rows, is_one_spot) in [([7, 7, 7], true), ([7, 7, 5], false)] {
        let mut scene = Scene::nearly_expert();
        scene.it.adapted.evidence -= 1;
        rows.into_iter().for_each(|row| scene.kill_from(path(row)));
        assert_eq!(scene.fired(Adaptation::Flank), is_one_spot);
        if is_one_spot {
            let runner = scene.put(Kind::Runner, CENTRE + IVec2::Y * 4).slot();
            scene.it.foes[runner].mind = Mind::Flanking;
            while scene.it.foes[runner].mind == Mind::Flanking && scene.time_s < 60.0 {
                scene.wait(0.05);
            }
            assert!(scene.it.foes[runner].foot.z > scene.it.body.foot.z);
        }
    }
}

#[test]
fn kills_from_safe_ground_bring_a_lure_and_an_ambush() {
    for (rows, is_safe) in [([3, 6], true), ([3, MOUTH], false)] {
        let mut scene = Scene::nearly_expert();
        rows.into_iter().for_each(|row| scene.kill_from(path(row)));
        let arrivals = scene.count(|it| matches!(it, Happening::Arrival { .. }));
        assert_eq!((scene.fired(Adaptation::Lure), scene.count(|it| *it == Happening::Ambush)), (is_safe, 0));
        scene.stand(CENTRE);
        scene.wait(0.1);
        assert_eq!(scene.count(|it| matches!(it, Happening::Arrival { .. })) - arrivals, 2 * usize::from(is_safe));
    }
}

#[test]
fn help_is_lifted_when_the_level_is_revised_and_none_comes_with_adaptation_off() {
    for adapt in [true, false] {
        let mut scene = Scene::with(WeaponKind::Sniper);
        scene.config.expedition.adapt = adapt;
        scene.act(|it, turn| {
            turn.say(Happening::GateStruck);
            it.recognise(turn);
        });
        assert_eq!((scene.it.adapted.level, scene.it.adapted.has(Adaptation::FireControl)), (Level::Amateur, adapt));
        (0..3).for_each(|_| scene.kill_from(path(7)));
        assert_eq!(
            (scene.it.adapted.level, scene.count(|it| matches!(it, Happening::Lifted { .. }))),
            (Level::Unknown, 2 * usize::from(adapt))
        );
    }
}

#[test]
fn help_outlives_a_death_and_is_announced_again() {
    let mut scene = Scene::with(WeaponKind::Launcher);
    scene.fire_at(scene.it.terrain.ground(path(2)), 1.0);
    scene.config.expedition.checkpoint = Some(scene.it.checkpoint());
    scene.things = Things::new();
    scene.it = Expedition::new(&scene.config, &mut scene.avatar).unwrap();
    scene.heard = Vec::new();
    scene.wait(0.01);
    assert!(scene.avatar.health == 100 && scene.fired(Adaptation::BlastRadius));
}

#[test]
fn a_rifle_fires_three_and_a_noticed_enemy_takes_more() {
    let damage = |noticed_at_s| {
        let mut scene = Scene::with(WeaponKind::Rifle);
        let brute = scene.put_still(Kind::Brute, path(4));
        scene.things.noticed_at_s[brute.slot()] = noticed_at_s;
        scene.shoot(brute, 1.0);
        (scene.it.arms.load.loaded, scene.damage(brute))
    };
    assert_eq!([damage(None), damage(Some(0.0))], [(21, 23.0), (21, 35.0)]);
}

#[test]
fn fire_spreads_ice_holds_and_poison_slows_shots() {
    for &element in Element::VARIANTS {
        let mut scene = Scene::new(WeaponKind::Sniper, element);
        let spitter = scene.put(Kind::Spitter, path(7));
        let neighbour = scene.put_still(Kind::Walker, path(7) + IVec2::X);
        scene.shoot(spitter, 1.1);
        let speed_mps = scene.it.missiles.first().map(|missile| (2.0 * missile.velocity.length()).round() / 2.0);
        let expected = match element {
            Element::Fire => (33.0, Some(13.0)),
            Element::Ice => (0.0, None),
            Element::Poison => (0.0, Some(6.5)),
        };
        assert_eq!((scene.damage(neighbour), speed_mps), expected, "{element}");
    }
}

#[test]
fn cover_stops_a_walk_hides_a_crouch_and_can_be_jumped_onto() {
    let mut scene = Scene::with(WeaponKind::Pistol);
    let cover = all_cells().find(|&cell| scene.it.terrain.section().cell(cell) == Cell::Cover).unwrap();
    scene.stand(cover - IVec2::Y);
    scene.it.take(Input::Move(Vec2::Y));
    for (crouches, is_seen) in [(true, false), (false, true)] {
        scene.it.take(Input::Do(Deed::Crouch, crouches));
        scene.wait(1.0);
        let beyond = scene.it.terrain.section().middle_of(cover + IVec2::Y) + Vec3::Y * 1.2;
        assert_eq!((scene.it.body.foot.y, scene.it.terrain.is_clear(beyond, scene.it.body.eye())), (0.0, is_seen));
    }
    scene.it.take(Input::Do(Deed::Jump, true));
    scene.wait(0.6);
    assert_eq!(scene.it.body.foot.y, COVER_M);
}

#[test]
fn choice_and_attention_pick_by_the_weapon_and_the_blind_spot() {
    let scene = Scene::with(WeaponKind::Pistol);
    let table = &scene.it.table;
    let mut rng = Stream::Director.seeded(1);
    let mut share = |director, knowledge: Knowledge, kind, clearing: u8, is_it: &dyn Fn(&(Kind, IVec2)) -> bool| {
        let setup = Setup { director, ..Setup::default() };
        let weapon = Weapon { kind, element: Element::Ice };
        let mut section = scene.it.terrain.sections()[usize::from(clearing)].clone();
        section.offer.1 = weapon;
        let enemies: Vec<_> =
            (0..300).flat_map(|_| knowledge.clone().choose(&setup, &section, weapon, table, &mut rng).roster).collect();
        enemies.iter().filter(|it| is_it(it)).count() as f32 / enemies.len() as f32
    };
    let crawlers = [WeaponKind::Shotgun, WeaponKind::Sniper]
        .map(|kind| share(Director::Choice, Knowledge::default(), kind, 1, &|it| it.0 == Kind::Crawler));
    assert!(crawlers[0] > 1.5 * crawlers[1], "{crawlers:?}");

    let mut slow_on_the_left = Knowledge::default();
    (0..9).for_each(|_| slow_on_the_left.note_notice(crate::Lane::Left, 2.0, table));
    let left = [1, 20].map(|clearing| {
        share(Director::Attention, slow_on_the_left, WeaponKind::Rifle, clearing, &|it| it.1.x < MIDDLE - 2)
    });
    assert!(left[1] > left[0] + 0.15, "{left:?}");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_level_can_be_walked_through_and_has_a_second_route(seed: u64) {
        for clearing in 0..=20 {
            let terrain = Terrain::new(seed, clearing, clearing);
            let section = terrain.section();
            let links = Links::of(&terrain);
            let is_ground = |&cell: &IVec2| !matches!(section.cell(cell), Cell::Wall | Cell::Cover | Cell::Pillar | Cell::Gate);
            let from_entrance = |goal| Routes::to(goal, &links, |_| 0).reaches(path(1));
            let to_gate = Routes::to(path(ROWS - 2), &links, |_| 0);
            let ledge = all_cells().find(|&cell| section.cell(cell) == Cell::Ledge).unwrap();
            prop_assert!(all_cells().filter(is_ground).all(|cell| to_gate.reaches(cell)) && from_entrance(ledge) && from_entrance(section.offer.0));
            prop_assert!(section.posts.len() > 20 && section.posts.iter().step_by(7).all(|&post| from_entrance(post)));
            let is_mouth = |cell: usize| (MOUTH - 1) * COLUMNS + MIDDLE - 1 <= cell as i32 && cell as i32 <= (MOUTH - 1) * COLUMNS + MIDDLE + 1;
            prop_assert!(Routes::to(CENTRE, &links, |cell| (u16::MAX - 3) * u16::from(is_mouth(cell))).reaches(path(1)));
        }
    }
}
