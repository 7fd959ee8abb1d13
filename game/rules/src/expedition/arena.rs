//! Everything that has a place in the level, and the questions that take several of those parts to answer.

use glam::{IVec2, Vec3, ivec2};

use super::arms::{Arms, Load};
use super::bearings::Bearings;
use super::body::Body;
use super::director::Roster;
use super::enemies::Enemies;
use super::enemy::{Behaviour, Enemy, Surroundings};
use super::layout::{CELLS, CENTRE, Cell, MIDDLE, ROWS, all_cells};
use super::missiles::Missiles;
use super::pickups::Pickups;
use super::routes::{Navigation, Routes};
use super::steering::CameraKind;
use super::step::Step;
use super::table::Table;
use super::terrain::Terrain;
use crate::Happening;
use crate::things::Things;

/// The player comes no nearer than this to an enemy.
const CLEARANCE_M: f32 = 1.1;
/// Feet this near above a lift are on it.
const ON_LIFT_M: f32 = 0.55;
/// An enemy on the hunt is heard from this far.
const HEARD_M: f32 = 14.0;

#[derive(Clone)]
pub(super) struct Arena {
    pub(super) terrain: Terrain,
    pub(super) navigation: Navigation,
    pub(super) body: Body,
    pub(super) arms: Arms,
    pub(super) enemies: Enemies,
    /// The enemies that are still underground. In the second edition they wait until the player is among them.
    pub(super) buried: Roster,
    pub(super) missiles: Missiles,
    pub(super) pickups: Pickups,
    /// The bait that draws an expert into an ambush.
    pub(super) lure: Option<Vec3>,
    /// The current clearing has yet to be cleared.
    pub(super) is_contested: bool,
}

impl Arena {
    pub(super) fn new(terrain: Terrain, load: Load, eye_m: f32) -> Self {
        Self {
            navigation: Navigation::new(&terrain),
            body: Body::at(terrain.ground(ivec2(MIDDLE, 1)), eye_m),
            terrain,
            arms: Arms::new(load),
            enemies: Enemies::new(),
            buried: Roster::new(),
            missiles: Missiles::default(),
            pickups: Pickups::default(),
            lure: None,
            is_contested: false,
        }
    }

    pub(super) fn player_cell(&self) -> IVec2 {
        self.terrain.section().cell_at(self.body.foot)
    }

    pub(super) fn move_player(&mut self, step: &mut Step) {
        let body = &mut self.body;
        let is_over_lift = matches!(self.terrain.cell_under(body.foot), Cell::Lift { .. });
        let is_on_lift = is_over_lift && body.foot.y < self.terrain.lift.height_m + ON_LIFT_M;
        if self.terrain.lift.step(is_on_lift, step.table.second.lift_mps) {
            step.announce(Happening::Rode);
        }
        if body.step(&self.terrain, step.config.tuning.avatar.eye_height_m, step.table) {
            step.announce(Happening::Climbed);
        }
        for enemy in self.enemies.living(step.things) {
            let apart = (body.foot - enemy.foot).with_y(0.0);
            let is_level = (body.foot.y - enemy.foot.y).abs() < 1.0;
            let overlap_m = (CLEARANCE_M - apart.length()).max(0.0) * f32::from(is_level);
            body.foot = self.terrain.slide(body.foot, apart.normalize_or_zero() * overlap_m.min(0.1));
        }
    }

    pub(super) fn move_enemies(&mut self, step: &mut Step) {
        let around =
            Surroundings { terrain: &self.terrain, navigation: &self.navigation, player: &self.body, arms: &self.arms };
        self.enemies.step(&around, &mut self.missiles, step);
    }

    /// Brings the routes up to date with where the player and the enemies are.
    pub(super) fn replan(&mut self, things: &Things) {
        let player = self.terrain.roof_under(self.body.foot).unwrap_or(self.player_cell());
        let objective = self.objective(things);
        let navigation = &mut self.navigation;
        if navigation.hunt.goal != player && self.enemies.any_is(Behaviour::Hunting, things) {
            navigation.hunt = Routes::to(player, &navigation.links, |_| 0);
        }
        if navigation.guide.goal != objective {
            navigation.guide = Routes::to(objective, &navigation.links, |_| 0);
        }
        self.enemies.end_flanking(navigation, &self.terrain, things);
    }

    /// Where the guide on the screen leads: to the lure or the clearing, to the nearest enemy, or to the gate.
    fn objective(&self, things: &Things) -> IVec2 {
        if self.lure.is_some() || (!self.buried.is_empty() && things.living().next().is_none()) {
            return CENTRE;
        }
        let foot = self.body.foot;
        let places = self.enemies.living(things).map(|enemy| enemy.foot);
        let nearest = places.min_by(|a, b| a.distance(foot).total_cmp(&b.distance(foot)));
        nearest.map_or(ivec2(MIDDLE, ROWS - 3), |place| self.terrain.section().cell_at(place))
    }

    pub(super) fn bearings(&self, things: &Things, table: &Table, camera: CameraKind) -> Bearings {
        let foot = self.body.foot;
        let hunters = self.enemies.living(things).filter(|enemy| enemy.mind == Behaviour::Hunting);
        let distance_m = |enemy: &Enemy| enemy.foot.distance(foot);
        let audible = hunters.filter(|enemy| distance_m(enemy) < HEARD_M);
        let heard = audible.min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
        Bearings {
            guide_deg: self.body.bearing_deg(self.next_waypoint()),
            heard: heard.map(|enemy| (self.body.bearing_deg(enemy.foot), distance_m(enemy))),
            heard_down_deg: heard.map_or(0.0, |enemy| self.body.depression_deg(enemy.chest())),
            is_ambush_ahead: !self.buried.is_empty(),
            pitch_deg: self.body.pitch_deg(),
            enemies: things.living().count(),
            load: self.arms.load,
            range_m: self.arms.load.traits(table).range_m,
            offer: self.pickups.offer_within_reach(foot),
            camera,
            edition: self.terrain.edition,
        }
    }

    fn next_waypoint(&self) -> Vec3 {
        let Navigation { guide, links, .. } = &self.navigation;
        let at = self.player_cell();
        let is_at_gate = !self.is_contested && at.y >= ROWS - 3 && (at.x - MIDDLE).abs() <= 1;
        let next = guide.next(self.body.foot, links, &self.terrain).filter(|_| !is_at_gate);
        let beyond = if self.is_contested { guide.goal.max(IVec2::ZERO) } else { ivec2(MIDDLE, ROWS + 3) };
        next.unwrap_or(self.terrain.section().middle_of(beyond))
    }

    pub(super) fn mean_enemy_distance_m(&self, things: &Things) -> Option<f32> {
        let sum_m: f32 = self.enemies.living(things).map(|enemy| enemy.foot.distance(self.body.foot)).sum();
        let count = things.living().count();
        (count > 0).then(|| sum_m / count as f32)
    }

    /// For each cell, whether the player would see an enemy that stood there.
    pub(super) fn cells_in_view(&self) -> [bool; CELLS] {
        let mut in_view = [false; CELLS];
        for (is_in_view, cell) in in_view.iter_mut().zip(all_cells()) {
            let chest = self.terrain.ground(cell) + Vec3::Y * 1.3;
            *is_in_view = self.body.bearing_deg(chest).abs() < 90.0 && self.terrain.is_clear(self.body.eye(), chest);
        }
        in_view
    }
}
