//! Scenes set up by hand, which only the module's own parts allow.

mod second_edition;

use glam::{IVec2, Vec3, ivec2};
use proptest::prelude::*;
use strum::VariantArray;
use zr_gaze::Geometry;

use super::layout::{CENTRE, COVER_M, MIDDLE, MOUTH, all_cells};
use super::routes::{Links, Routes};
use super::*;
use crate::{Happening, Kind, Mode, STEP_S, State};

struct Scene {
    expedition: Expedition,
    run: RunState,
    heard: Vec<Happening>,
}

impl Scene {
    fn start(config: RunConfig) -> Self {
        let mut avatar = Avatar::default();
        let expedition = Expedition::new(config.tuning.expedition.clone().unwrap(), &config, &mut avatar);
        let stance = expedition.stance(0.0, &config);
        let run = RunState::new(config, Geometry::default(), avatar, stance);
        let mut scene = Self { expedition, run, heard: Vec::new() };
        scene.wait(0.01);
        scene
    }

    /// The first clearing, emptied, with one harmless walker in a corner to keep its gate shut.
    fn new(kind: WeaponKind, element: Element) -> Self {
        let mut config = RunConfig::new(Mode::Expedition, 1);
        config.expedition.practice = false;
        let mut scene = Self::start(config);
        for slot in scene.run.things.slots() {
            scene.run.things.remove(slot);
        }
        let keeper = scene.put(Kind::Walker, ivec2(MIDDLE + 1, ROWS - 2));
        scene.expedition.arena.enemies[keeper.slot()].frozen_until_s = f64::MAX;
        scene.expedition.arena.arms = Arms::new(Load::full(Weapon { kind, element }, &scene.expedition.table));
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
        scene.run.things.remove(brute.slot());
        scene.expedition.difficulty.adaptations.evidence = scene.expedition.table.recognition.expert_at - 1;
        scene
    }

    /// Does something in the middle of the last step.
    fn act(&mut self, action: impl FnOnce(&mut Arena, &mut Difficulty, &mut Step)) {
        let Expedition { table, rng, arena, difficulty, .. } = &mut self.expedition;
        let mut happenings = Happenings::new();
        let mut step = Step::new(&mut self.run, table, rng, difficulty.adaptations, &mut happenings);
        action(arena, difficulty, &mut step);
        self.heard.extend(happenings);
    }

    fn send(&mut self, input: Input) {
        self.expedition.take_input(input, &self.run);
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds / STEP_S).ceil() as u32 {
            self.run.steps += 1;
            self.run.time_s += STEP_S;
            let mut happenings = Happenings::new();
            self.expedition.advance(&mut self.run, &mut happenings);
            self.heard.extend(happenings.drain(..));
        }
    }

    fn put(&mut self, kind: Kind, cell: IVec2) -> ThingId {
        self.act(|arena, _, step| arena.enemies.spawn_reinforcement(kind, cell, &arena.terrain, step));
        let Some(&Happening::Arrival { id, .. }) = self.heard.last() else { unreachable!() };
        self.expedition.arena.enemies[id.slot()].risen_at_s = 0.0;
        id
    }

    fn put_still(&mut self, kind: Kind, cell: IVec2) -> ThingId {
        let id = self.put(kind, cell);
        self.expedition.arena.enemies[id.slot()].risen_at_s = f64::MAX;
        id
    }

    fn stand(&mut self, cell: IVec2) {
        self.expedition.arena.body.foot = self.expedition.arena.terrain.ground(cell);
    }

    fn fire_at(&mut self, point: Vec3, then_s: f64) {
        let body = self.expedition.arena.body.clone();
        let offset = point - self.expedition.arena.body.eye();
        let down_deg = (-offset.y).atan2(offset.with_y(0.0).length()).to_degrees();
        self.send(Input::Turn(Vec2::new(
            body.bearing_deg(point),
            down_deg - body.view_deg(0.0, &self.expedition.table.body).y,
        )));
        self.send(Input::Trigger(true));
        self.send(Input::Trigger(false));
        self.wait(then_s);
    }

    fn shoot(&mut self, id: ThingId, then_s: f64) {
        self.fire_at(self.expedition.arena.enemies[id.slot()].chest(), then_s);
    }

    /// Kills a runner in the next cell along the path, with one shot from `from`.
    fn kill_from(&mut self, from: IVec2) {
        self.stand(from);
        let id = self.put_still(Kind::Runner, ivec2(MIDDLE, from.y + 1));
        self.shoot(id, 3.5);
        assert!(matches!(self.run.things.state[id.slot()], State::Killed { .. }));
    }

    fn fired(&self, wanted: Adaptation) -> bool {
        self.heard.iter().any(|it| matches!(it, Happening::Adaptation { name, .. } if *name == wanted))
    }

    fn count(&self, is_it: fn(&Happening) -> bool) -> usize {
        self.heard.iter().filter(|it| is_it(it)).count()
    }

    fn damage(&self, id: ThingId) -> f32 {
        ((1.0 - self.expedition.arena.enemies[id.slot()].health_share)
            * self.expedition.table.enemies[&self.run.things.kind[id.slot()]].hit_points)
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
        scene.fire_at(scene.expedition.arena.terrain.ground(path(row)), 1.5);
        let health = scene.run.avatar.health;
        assert_eq!((scene.fired(Adaptation::BlastRadius), health < 100), (is_caught, is_caught));
        scene.fire_at(scene.expedition.arena.terrain.ground(path(2)), 1.5);
        assert_eq!(scene.run.avatar.health == health, is_caught);
    }
}

#[test]
fn wasting_ammunition_brings_fire_control_and_a_few_hits_do_not() {
    for (hits, is_wasteful) in [(4, true), (5, false)] {
        let mut scene = Scene::with(WeaponKind::Pistol);
        let brute = scene.put_still(Kind::Brute, path(6));
        let sky = scene.expedition.arena.body.eye() + Vec3::new(0.0, 9.0, -3.0);
        for shot in 0..14 {
            if shot < hits { scene.shoot(brute, 1.8) } else { scene.fire_at(sky, 1.8) }
        }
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
        scene.expedition.arena.terrain.is_gate_open = true;
        scene.wait(2.5);
        let gate = scene.expedition.arena.terrain.section().middle_of(path(ROWS - 1));
        scene.expedition.arena.terrain.pass_gate();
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
            scene.act(|arena, difficulty, step| {
                step.wound_player(13.0, Some(walker), arena.terrain.current);
                difficulty.recognise(arena, step);
            });
            scene.wait(gap_s);
        }
        let is_weak = scene.fired(Adaptation::WeakerEnemies);
        scene.expedition.arena.enemies[walker.slot()].risen_at_s = 0.0;
        scene.run.config.invulnerable = true;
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
        let alcove = scene.expedition.arena.terrain.section().alcoves[0];
        scene.stand(if is_in_alcove { alcove } else { path(alcove.y) });
        scene.wait(0.1);
        scene.kill_from(path(alcove.y));
        scene.stand(path(MOUTH - 1));
        scene.wait(1.1);
        let behind = scene.run.things.slots().filter(|&slot| {
            scene.run.things.state[slot] == State::Ahead
                && scene.expedition.arena.enemies[slot].foot.z > scene.expedition.arena.body.foot.z
        });
        let seen = (
            scene.fired(Adaptation::NarrowPath),
            scene.expedition.arena.terrain.ground(alcove).y > 3.0,
            behind.count() == 2,
        );
        assert_eq!(seen, (is_in_alcove, is_in_alcove, is_in_alcove));
    }
}

#[test]
fn kills_from_one_spot_send_enemies_round_by_the_second_route() {
    for (rows, is_one_spot) in [([7, 7, 7], true), ([7, 7, 5], false)] {
        let mut scene = Scene::nearly_expert();
        scene.expedition.difficulty.adaptations.evidence -= 1;
        for row in rows {
            scene.kill_from(path(row));
        }
        assert_eq!(scene.fired(Adaptation::Flank), is_one_spot);
        if is_one_spot {
            let runner = scene.put(Kind::Runner, CENTRE + IVec2::Y * 4).slot();
            scene.expedition.arena.enemies[runner].mind = Behaviour::Flanking;
            while scene.expedition.arena.enemies[runner].mind == Behaviour::Flanking && scene.run.time_s < 60.0 {
                scene.wait(0.05);
            }
            assert!(scene.expedition.arena.enemies[runner].foot.z > scene.expedition.arena.body.foot.z);
        }
    }
}

#[test]
fn kills_from_safe_ground_bring_a_lure_and_an_ambush() {
    for (rows, is_safe) in [([3, 6], true), ([3, MOUTH], false)] {
        let mut scene = Scene::nearly_expert();
        for row in rows {
            scene.kill_from(path(row));
        }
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
        scene.run.config.expedition.adapt = adapt;
        scene.act(|arena, difficulty, step| {
            step.announce(Happening::GateStruck);
            difficulty.recognise(arena, step);
        });
        assert_eq!(
            (
                scene.expedition.difficulty.adaptations.level,
                scene.expedition.difficulty.adaptations.has(Adaptation::FireControl)
            ),
            (Level::Amateur, adapt)
        );
        for _ in 0..3 {
            scene.kill_from(path(7));
        }
        assert_eq!(
            (scene.expedition.difficulty.adaptations.level, scene.count(|it| matches!(it, Happening::Lifted { .. }))),
            (Level::Unknown, 2 * usize::from(adapt))
        );
    }
}

#[test]
fn help_outlives_a_death_and_is_announced_again() {
    let mut scene = Scene::with(WeaponKind::Launcher);
    scene.fire_at(scene.expedition.arena.terrain.ground(path(2)), 1.0);
    scene.run.config.expedition.checkpoint = Some(scene.expedition.checkpoint());
    let scene = Scene::start(scene.run.config);
    assert!(scene.run.avatar.health == 100 && scene.fired(Adaptation::BlastRadius));
}

#[test]
fn a_rifle_fires_three_and_a_noticed_enemy_takes_more() {
    let damage = |noticed_at_s| {
        let mut scene = Scene::with(WeaponKind::Rifle);
        let brute = scene.put_still(Kind::Brute, path(4));
        scene.run.things.noticed_at_s[brute.slot()] = noticed_at_s;
        scene.shoot(brute, 1.0);
        (scene.expedition.arena.arms.load.loaded, scene.damage(brute))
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
        let speed_mps = scene
            .expedition
            .arena
            .missiles
            .in_flight
            .first()
            .map(|missile| (2.0 * missile.velocity.length()).round() / 2.0);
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
    let cover = all_cells().find(|&cell| scene.expedition.arena.terrain.section().cell(cell) == Cell::Cover).unwrap();
    scene.stand(cover - IVec2::Y);
    scene.send(Input::Move(Vec2::Y));
    for (crouches, is_seen) in [(true, false), (false, true)] {
        scene.send(Input::Do(ActionButton::Crouch, crouches));
        scene.wait(1.0);
        let beyond = scene.expedition.arena.terrain.section().middle_of(cover + IVec2::Y) + Vec3::Y * 1.2;
        assert_eq!(
            (
                scene.expedition.arena.body.foot.y,
                scene.expedition.arena.terrain.is_clear(beyond, scene.expedition.arena.body.eye())
            ),
            (0.0, is_seen)
        );
    }
    scene.send(Input::Do(ActionButton::Jump, true));
    scene.wait(0.6);
    assert_eq!(scene.expedition.arena.body.foot.y, COVER_M);
}

#[test]
fn choice_and_attention_pick_by_the_weapon_and_the_blind_spot() {
    let scene = Scene::with(WeaponKind::Pistol);
    let table = &scene.expedition.table;
    let mut rng = Stream::Director.seeded(1);
    let mut share = |director, knowledge: PlayerModel, kind, clearing: u8, is_it: &dyn Fn(&(Kind, IVec2)) -> bool| {
        let weapon = Weapon { kind, element: Element::Ice };
        let mut section = scene.expedition.arena.terrain.sections()[usize::from(clearing)].clone();
        section.offer.1 = weapon;
        let enemies: Vec<_> = (0..300)
            .flat_map(|_| knowledge.clone().choose(director, true, &section, weapon, table, &mut rng).roster)
            .collect();
        enemies.iter().filter(|it| is_it(it)).count() as f32 / enemies.len() as f32
    };
    let crawlers = [WeaponKind::Shotgun, WeaponKind::Sniper]
        .map(|kind| share(Director::Choice, PlayerModel::default(), kind, 1, &|it| it.0 == Kind::Crawler));
    assert!(crawlers[0] > 1.5 * crawlers[1], "{crawlers:?}");

    let mut slow_on_the_left = PlayerModel::default();
    for _ in 0..9 {
        slow_on_the_left.note_notice(crate::Lane::Left, 2.0, table);
    }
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
            let terrain = Terrain::new(Edition::First, seed, clearing, clearing);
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
