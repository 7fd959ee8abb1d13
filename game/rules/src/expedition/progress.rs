//! From one clearing to the next: the game is saved, enemies rise, and the gate opens once they are dead.

use super::adaptation::AdaptationState;
use super::arena::Arena;
use super::checkpoint::Checkpoint;
use super::director::{PlayerModel, Roster};
use super::enemy::Behaviour;
use super::layout::{CENTRE, ROWS};
use super::pickups::Pickups;
use super::routes::Navigation;
use super::step::Step;
use crate::{Happening, Journey, Kind, Stream};

#[derive(Clone)]
pub(super) struct Progress {
    pub(super) journey: Journey,
    /// The state of the expedition at the last gate.
    pub(super) checkpoint: Checkpoint,
    player_model: PlayerModel,
    /// When the current clearing was entered.
    entered_s: f64,
    /// The sum, over its enemies, of the time from first hit to kill.
    kill_times_s: f32,
}

impl Progress {
    pub(super) fn new(checkpoint: Checkpoint) -> Self {
        Self {
            journey: Journey::default(),
            checkpoint,
            player_model: checkpoint.knowledge,
            entered_s: 0.0,
            kill_times_s: 0.0,
        }
    }

    /// Opens the gate of a clearing that has been cleared, or enters the next once the player is through.
    pub(super) fn step(&mut self, arena: &mut Arena, adaptations: AdaptationState, step: &mut Step) {
        self.learn_from_kills(arena, step);
        raise_the_buried(arena, step);
        let is_anything_left = arena.lure.is_some() || !arena.buried.is_empty() || step.living().next().is_some();
        let is_cleared = arena.is_contested && !is_anything_left;
        let is_through_gate = arena.player_cell().y > ROWS;
        if is_cleared {
            self.finish_clearing(arena, step);
        } else if is_through_gate && !self.journey.completed && step.avatar.health > 0 {
            arena.terrain.pass_gate();
            self.enter_clearing(arena, adaptations, step);
        }
    }

    /// `adaptations` go into the checkpoint.
    pub(super) fn enter_clearing(&mut self, arena: &mut Arena, adaptations: AdaptationState, step: &mut Step) {
        let clearing = arena.terrain.current;
        self.checkpoint = Checkpoint {
            clearing,
            health: step.avatar.health,
            load: arena.arms.load,
            knowledge: self.player_model,
            adapted: adaptations,
        };
        self.entered_s = step.time_s;
        self.kill_times_s = 0.0;
        step.announce(Happening::Gate { clearing });

        arena.navigation = Navigation::new(&arena.terrain);
        arena.pickups = Pickups::of(arena.terrain.section(), arena.arms.load.weapon, step.table);
        arena.is_contested = true;
        let roster = self.choose_roster(arena, step);
        if step.second().is_some() {
            arena.buried = roster;
            return;
        }
        for (kind, post) in roster {
            arena.enemies.spawn_from_roster(kind, post, &arena.terrain, step);
        }
    }

    fn choose_roster(&mut self, arena: &Arena, step: &mut Step) -> Roster {
        let section = arena.terrain.section();
        let clearing = section.number;
        if clearing == 0 {
            let two_posts = section.posts.iter().step_by(section.posts.len() / 2 + 1);
            return two_posts.map(|&post| (Kind::Walker, post)).collect();
        }
        // A stream for each clearing, so that a saved game meets what it would have met.
        let mut rng = Stream::Director.seeded(step.config.seed.wrapping_add(u64::from(clearing) << 32));
        let setup = &step.config.expedition;
        let weapon = arena.arms.load.weapon;
        let choice = self.player_model.choose(setup.director, setup.variety, section, weapon, step.table, &mut rng);
        step.announce(Happening::Clearing {
            clearing,
            director: setup.director,
            enemies: choice.roster.len(),
            target: step.table.target(clearing),
            predicted: choice.predicted,
            repeats: choice.repeats,
        });
        choice.roster
    }

    fn finish_clearing(&mut self, arena: &mut Arena, step: &mut Step) {
        let clearing = arena.terrain.current;
        let weapon = arena.arms.load.weapon;
        self.journey.clearings += u32::from(clearing > 0);
        let has_enough = step.config.expedition.clearings.is_some_and(|wanted| self.journey.clearings >= wanted);
        self.journey.completed = has_enough || clearing == step.table.clearings;
        step.announce(Happening::Cleared {
            clearing,
            target: step.table.target(clearing),
            performance: step.table.performance(self.kill_times_s),
            seconds: (step.time_s - self.entered_s) as f32,
            health: step.avatar.health,
            weapon: weapon.kind,
            element: weapon.element,
        });
        arena.is_contested = false;
        arena.pickups.add_before_gate(arena.terrain.section());
        arena.terrain.is_gate_open = true;
    }

    fn learn_from_kills(&mut self, arena: &Arena, step: &Step) {
        let table = step.table;
        for happening in step.happenings.iter() {
            let &Happening::Defeated { id, kind, seconds, .. } = happening else { continue };
            let enemy = &arena.enemies[id.slot()];
            let Some(lane) = enemy.roster_lane else { continue };
            let seconds = seconds.min(table.director.kill_max_s);
            self.kill_times_s += seconds;
            self.player_model.note_kill(&table.enemies[&kind], seconds, table);
            if let Some(shown_s) = enemy.first_shown_s {
                // One that died unnoticed is taken as noticed a second later.
                let noticed_s = step.things.noticed_at_s[id.slot()].unwrap_or(step.time_s + 1.0);
                self.player_model.note_notice(lane, (noticed_s - shown_s).max(0.0) as f32, table);
            }
        }
    }
}

/// They rise together, once the player is so far into the clearing that they stand on every side.
fn raise_the_buried(arena: &mut Arena, step: &mut Step) {
    let Some(second) = step.second().filter(|_| !arena.buried.is_empty()) else { return };
    let distance_m = |cell| arena.terrain.section().middle_of(cell).distance(arena.body.foot.with_y(0.0));
    if distance_m(CENTRE) > second.ambush_within_m && arena.player_cell().y < CENTRE.y {
        return;
    }
    for (kind, wanted) in std::mem::take(&mut arena.buried) {
        let posts =
            arena.terrain.section().posts.iter().copied().filter(|&post| distance_m(post) > second.rise_beyond_m);
        let post = posts.min_by_key(|post| post.distance_squared(wanted)).unwrap_or(wanted);
        arena.enemies.spawn_from_roster(kind, post, &arena.terrain, step);
    }
    arena.enemies.set_all(Behaviour::Hunting, step.things);
}
