//! The part of a player that plays night: what it makes out, where it looks next, and when it fires.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_gaze::WindowPx;
use zr_rules::night::Panel;
use zr_rules::{Kind, Outline, Screen, ThingId};

use crate::skill::NightSkill;

/// An idle eye that a banshee comes this near to moves away.
const FLEES_WITHIN_DEG: f32 = 4.0;
/// A careful player leaves a wisp alone, and fires what is marked, once an enemy is this far through its time.
const WISP_BELOW_URGENCY: f32 = 0.45;
const FIRES_AT_URGENCY: f32 = 0.6;
/// A careful player breaks off a long look for an enemy that is this much further through its time.
const BREAKS_OFF_FOR_URGENCY: f32 = 0.3;

/// A thing on the screen, as the player knows it.
struct Sighting {
    id: ThingId,
    /// When the corner of the eye has made it out, and a saccade to it can start.
    known_s: f64,
    /// For a banshee, how long the eyes are drawn to her. For a wisp, any time above 0 says that it is wanted.
    lure_s: f64,
}

#[derive(Clone, Copy)]
struct Look {
    id: ThingId,
    /// When a look that has done its work, or a glance at a banshee, ends.
    ends_s: Option<f64>,
}

pub(crate) struct NightWatch {
    skill: NightSkill,
    sightings: Vec<Sighting>,
    look: Option<Look>,
    goal: Option<Vec2>,
    /// No new look starts before this.
    free_s: f64,
    next_glance_s: f64,
    /// When the finger, having been told to, will press.
    presses_s: Option<f64>,
    /// When the choice that is open was first seen, and the option that will be taken.
    choice: Option<(f64, usize)>,
}

/// What the player has before them at one moment.
pub(crate) struct Moment<'a> {
    pub(crate) screen: &'a Screen,
    pub(crate) panel: &'a Panel,
    pub(crate) time_s: f64,
    pub(crate) px_per_deg: f32,
}

impl NightWatch {
    pub(crate) fn new(skill: NightSkill) -> Self {
        Self {
            skill,
            sightings: Vec::new(),
            look: None,
            goal: None,
            free_s: 0.0,
            next_glance_s: 0.0,
            presses_s: None,
            choice: None,
        }
    }

    /// The point that the eyes should be on, and the thing there, if any.
    pub(crate) fn goal(&mut self, now: &Moment, rng: &mut Pcg32) -> (Vec2, Option<ThingId>) {
        let mut goal = self.goal.unwrap_or(now.screen.camera.window_px / 2.0);
        self.make_out(goal, now, rng);
        self.end_look(now, rng);
        if self.look.is_none() && now.time_s >= self.free_s {
            self.look = self.next_look(goal, now);
        }
        if now.panel.cards.is_empty() {
            self.choice = None;
        }
        if let Some(outline) = self.look.and_then(|look| outline_of(look.id, now)) {
            goal = middle(outline);
            self.next_glance_s = now.time_s + 0.6;
        } else if !now.panel.cards.is_empty() {
            goal = self.read_cards(now, rng).unwrap_or(goal);
        } else if now.time_s >= self.free_s {
            goal = self.wander(goal, now, rng);
        }
        (*self.goal.insert(goal), self.look.map(|look| look.id))
    }

    fn make_out(&mut self, eye: Vec2, now: &Moment, rng: &mut Pcg32) {
        let skill = &self.skill;
        self.sightings.retain(|sighting| outline_of(sighting.id, now).is_some());
        for outline in &now.screen.outlines {
            if self.sightings.iter().any(|sighting| sighting.id == outline.id) {
                continue;
            }
            let off_deg = middle(outline).distance(eye) / now.px_per_deg;
            let mut delay_s = between(skill.reaction_s, rng) + skill.slower_s_per_deg * f64::from(off_deg);
            delay_s += if outline.kind == Kind::Heart { between(skill.search_s, rng) } else { 0.0 };
            delay_s += if rng.random_bool(skill.lapse_chance) { between(skill.lapse_s, rng) } else { 0.0 };
            let lure_s = match outline.kind {
                Kind::Banshee | Kind::Hag if rng.random_bool(skill.glance_chance) => between(skill.glance_s, rng),
                Kind::Wisp => f64::from(rng.random_bool(skill.wisp_chance)),
                _ => 0.0,
            };
            self.sightings.push(Sighting { id: outline.id, known_s: now.time_s + delay_s, lure_s });
        }
    }

    /// The things that have been made out, each with its lure.
    fn known<'a>(&'a self, now: &'a Moment) -> impl Iterator<Item = (&'a Outline, f64)> {
        let known = self.sightings.iter().filter(|sighting| now.time_s >= sighting.known_s);
        known.filter_map(|sighting| Some((outline_of(sighting.id, now)?, sighting.lure_s)))
    }

    /// The enemies that are known to need a look.
    fn unmarked<'a>(&'a self, now: &'a Moment) -> impl Iterator<Item = &'a Outline> {
        self.known(now).map(|known| known.0).filter(|it| it.kind.is_enemy() && !is_forbidden(it) && !it.noticed)
    }

    fn wants_to_fire(&self, now: &Moment) -> bool {
        let panel = now.panel;
        let is_pressed = now.screen.outlines.iter().any(|it| it.noticed && it.urgency > FIRES_AT_URGENCY);
        let is_done = self.unmarked(now).all(takes_a_long_look);
        panel.marks > 0 && (!self.skill.is_careful || panel.marks >= panel.marks_max || is_pressed || is_done)
    }

    /// The eyes leave a thing one reaction time after they have seen that the look has done its work.
    fn end_look(&mut self, now: &Moment, rng: &mut Pcg32) {
        let Some(mut look) = self.look.take() else { return };
        let Some(outline) = outline_of(look.id, now) else {
            self.free_s = look.ends_s.unwrap_or_else(|| now.time_s + between(self.skill.reaction_s, rng));
            return;
        };
        let stares = now.panel.fires_by_gaze && self.wants_to_fire(now) && (now.panel.is_loaded || self.is_idle(now));
        let is_overtaken = self.skill.is_careful
            && (takes_a_long_look(outline) || outline.kind == Kind::Wisp)
            && self.unmarked(now).any(|other| other.urgency > outline.urgency + BREAKS_OFF_FOR_URGENCY);
        if (outline.noticed && !stares) || is_overtaken {
            look.ends_s.get_or_insert_with(|| now.time_s + between(self.skill.reaction_s, rng));
        }
        self.look = look.ends_s.is_none_or(|ends_s| now.time_s < ends_s).then_some(look);
    }

    fn is_idle(&self, now: &Moment) -> bool {
        self.unmarked(now).next().is_none()
    }

    fn next_look(&mut self, eye: Vec2, now: &Moment) -> Option<Look> {
        let lure = self.known(now).find(|&(outline, lure_s)| is_forbidden(outline) && lure_s > 0.0);
        if let Some((id, lure_s)) = lure.map(|(outline, lure_s)| (outline.id, lure_s)) {
            self.sightings.iter_mut().find(|sighting| sighting.id == id)?.lure_s = 0.0;
            return Some(Look { id, ends_s: Some(now.time_s + lure_s) });
        }
        let by_urgency = |a: &&Outline, b: &&Outline| a.urgency.total_cmp(&b.urgency);
        let wanted = self.known(now).filter(|&(outline, lure_s)| outline.kind == Kind::Wisp && lure_s > 0.0);
        let mut wisps = wanted.map(|wisp| wisp.0);
        let must_stare = now.panel.fires_by_gaze && now.panel.is_loaded && self.wants_to_fire(now);
        let target = if must_stare {
            now.screen.outlines.iter().filter(|outline| outline.noticed).max_by(by_urgency)
        } else if self.skill.is_careful {
            let enemy = self.unmarked(now).max_by(by_urgency);
            wisps.next().filter(|_| enemy.is_none_or(|enemy| enemy.urgency < WISP_BELOW_URGENCY)).or(enemy)
        } else {
            let distance_px = |outline: &Outline| middle(outline).distance(eye);
            self.unmarked(now).chain(wisps).min_by(|a, b| distance_px(a).total_cmp(&distance_px(b)))
        };
        Some(Look { id: target?.id, ends_s: None })
    }

    /// Reads each card in turn, and then looks at the target of one that is picked by chance.
    fn read_cards(&mut self, now: &Moment, rng: &mut Pcg32) -> Option<Vec2> {
        let cards = &now.panel.cards;
        let (seen_s, option) = *self.choice.get_or_insert_with(|| (now.time_s, rng.random_range(0..cards.len())));
        let reading_s = now.time_s - seen_s - self.skill.reaction_s[1];
        let card = cards.get((reading_s / self.skill.card_s) as usize);
        let WindowPx { x, y } = card.map_or(cards[option.min(cards.len() - 1)].target, |card| card.text);
        (reading_s >= 0.0).then_some(Vec2::new(x, y))
    }

    /// With nothing to look at, the eyes roam the middle of the screen, and keep clear of a banshee.
    fn wander(&mut self, eye: Vec2, now: &Moment, rng: &mut Pcg32) -> Vec2 {
        let clearance_deg = |spot: Vec2| {
            let banshees = self.known(now).filter(|known| is_forbidden(known.0));
            let distances_px = banshees.map(|known| known.0.distance_px(WindowPx { x: spot.x, y: spot.y }));
            distances_px.fold(f32::INFINITY, f32::min) / now.px_per_deg
        };
        if now.time_s < self.next_glance_s && clearance_deg(eye) > FLEES_WITHIN_DEG {
            return eye;
        }
        let spot = |_| Vec2::new(rng.random_range(0.2..0.8), rng.random_range(0.25..0.7)) * now.screen.camera.window_px;
        let goal = (0..8).map(spot).find(|&spot| clearance_deg(spot) > FLEES_WITHIN_DEG).unwrap_or(eye);
        self.next_glance_s = now.time_s + rng.random_range(0.25..0.7);
        goal
    }

    /// Whether the trigger is down. A player with the eyes alone has none.
    pub(crate) fn trigger(&mut self, now: &Moment, rng: &mut Pcg32) -> bool {
        let panel = now.panel;
        if self.presses_s.take_if(|presses_s| now.time_s >= *presses_s).is_some() {
            return true;
        }
        let has_read = self.choice.is_some_and(|(seen_s, _)| {
            now.time_s > seen_s + 2.0 * self.skill.reaction_s[1] + self.skill.card_s * panel.cards.len() as f64
        });
        if !panel.fires_by_gaze && (self.wants_to_fire(now) || has_read) {
            self.presses_s.get_or_insert_with(|| now.time_s + between(self.skill.reaction_s, rng));
        }
        false
    }
}

fn outline_of<'a>(id: ThingId, now: &Moment<'a>) -> Option<&'a Outline> {
    now.screen.outlines.iter().find(|outline| outline.id == id)
}

fn middle(outline: &Outline) -> Vec2 {
    outline.rects[0].min.midpoint(outline.rects[0].max)
}

fn is_forbidden(outline: &Outline) -> bool {
    matches!(outline.kind, Kind::Banshee | Kind::Hag)
}

fn takes_a_long_look(outline: &Outline) -> bool {
    matches!(outline.kind, Kind::Mourner | Kind::Moth)
}

fn between([least, most]: [f64; 2], rng: &mut Pcg32) -> f64 {
    rng.random_range(least..=most)
}
