//! The adaptations for an expert. Each happens once, when the place suits it, and then must be earned again.

use glam::{IVec2, ivec2};

use super::arena::Arena;
use super::difficulty::Difficulty;
use super::enemy::Behaviour;
use super::layout::{CENTRE, MIDDLE, MOUTH, index};
use super::routes::{Links, Routes};
use super::step::Step;
use super::table::Adaptation;
use crate::Happening;

/// Ambushers rise this far from the player.
const AMBUSHERS_M: std::ops::Range<f32> = 6.0..12.0;

pub(super) fn step(arena: &mut Arena, difficulty: &mut Difficulty, step: &mut Step) {
    let ambush_m = step.table.adaptation.ambush_m;
    if let Some(lure) = arena.lure
        && (lure.distance(arena.body.foot) < ambush_m || step.living().next().is_none())
    {
        spring_ambush(arena, step);
    }
    let is_under_way = arena.lure.is_some() || arena.enemies.any_is(Behaviour::Flanking, step.things);
    if is_under_way || !arena.is_contested {
        return;
    }
    let at = arena.player_cell();
    let is_at_mouth = at.y == MOUTH - 1 && ((at.x - MIDDLE).abs() <= 1 || step.second().is_some());
    let is_engaged = arena.enemies.any_is(Behaviour::Hunting, step.things);
    let is_far_from_centre = arena.terrain.ground(CENTRE).distance(arena.body.foot) > 1.5 * ambush_m;
    if is_at_mouth && arena.terrain.alcove_rocks.is_none() && difficulty.take_challenge(Adaptation::NarrowPath, step) {
        narrow_path(arena, step);
    } else if is_engaged && difficulty.take_challenge(Adaptation::Flank, step) {
        flank(arena, step);
    } else if is_engaged
        && is_far_from_centre
        && arena.buried.is_empty()
        && difficulty.take_challenge(Adaptation::Lure, step)
    {
        set_lure(arena, step);
    }
}

/// Rocks fill the alcoves, and enemies rise behind the player.
fn narrow_path(arena: &mut Arena, step: &mut Step) {
    // The ways are found as they will be once the rocks have risen.
    arena.terrain.alcove_rocks = Some(1.0);
    arena.navigation.links = Links::of(&arena.terrain);
    arena.terrain.alcove_rocks = Some(0.0);
    arena.navigation.hunt = Routes::NONE;
    for (index, &kind) in step.table.adaptation.rear_enemies.iter().enumerate() {
        let side = if index == 0 { -1 } else { 1 };
        // The second edition's path is long, so they rise in the player's own arm of it.
        let post = if step.second().is_some() {
            arena.player_cell().with_y(3 + index as i32 % 2)
        } else {
            ivec2(MIDDLE + side, 1)
        };
        arena.enemies.spawn_reinforcement(kind, post, &arena.terrain, step);
    }
}

/// The enemies come at the player by a way that is out of view.
fn flank(arena: &mut Arena, step: &Step) {
    let in_view = arena.cells_in_view();
    let toll = |cell: usize| 2 * step.table.adaptation.flank_detour * u16::from(in_view[cell]);
    arena.navigation.detour = Routes::to(arena.player_cell(), &arena.navigation.links, toll);
    arena.enemies.set_all(Behaviour::Flanking, step.things);
}

/// The enemies hide near the clearing's centre, where the lure appears.
fn set_lure(arena: &mut Arena, step: &Step) {
    let in_view = arena.cells_in_view();
    let posts = arena.terrain.section().posts.iter().copied();
    let hidden = posts.filter(|&post| index(post).is_some_and(|cell| !in_view[cell]));
    let hiding_place = hidden.min_by_key(|post| post.distance_squared(CENTRE)).unwrap_or(CENTRE);
    arena.navigation.detour = Routes::to(hiding_place, &arena.navigation.links, |_| 0);
    arena.lure = Some(arena.terrain.ground(CENTRE));
    arena.enemies.set_all(Behaviour::Lurking, step.things);
}

fn spring_ambush(arena: &mut Arena, step: &mut Step) {
    arena.lure = None;
    step.announce(Happening::Ambush);
    arena.enemies.set_all(Behaviour::Hunting, step.things);
    let is_near = |post: &IVec2| AMBUSHERS_M.contains(&arena.terrain.ground(*post).distance(arena.body.foot));
    let mut posts = arena.terrain.section().posts.iter().copied().filter(is_near);
    let first_and_last = [posts.next(), posts.next_back()];
    for (&kind, post) in step.table.adaptation.ambush_enemies.iter().zip(first_and_last.into_iter().flatten()) {
        arena.enemies.spawn_reinforcement(kind, post, &arena.terrain, step);
    }
}
