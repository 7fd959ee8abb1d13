//! Sends the lessons of a leg and then its waves, to the places that the gaze has left alone.

use arrayvec::ArrayVec;
use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;

use super::gaze::Gaze;
use super::names::{Conduct, Lesson, Place};
use super::step::Step;
use super::threats::Threats;
use crate::{Kind, Stream};

const WAVE_MAX: usize = 16;
/// A route makes the kinds that it favours this many times as likely.
const FAVOUR: f32 = 3.0;

#[derive(Clone)]
pub(super) struct Director {
    rng: Pcg32,
    /// The number of the night's legs that have begun.
    legs_begun: usize,
    lessons_given: usize,
    /// What is still to come of this wave. `None` is whatever has room when its turn comes.
    queue: ArrayVec<(Option<Kind>, Option<Lesson>), WAVE_MAX>,
    next_spawn_s: f64,
    /// The next wave comes then, even if this one is not beaten.
    wave_due_s: f64,
    /// The last time at which there was something to fight.
    busy_s: f64,
}

impl Director {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            rng: Stream::Director.seeded(seed),
            legs_begun: 0,
            lessons_given: 0,
            queue: ArrayVec::new(),
            next_spawn_s: 0.0,
            wave_due_s: 0.0,
            busy_s: 0.0,
        }
    }

    /// Legs count from 0.
    pub(super) fn begin_leg(&mut self, leg: usize, now_s: f64) {
        self.legs_begun = leg + 1;
        self.lessons_given = 0;
        self.wave_due_s = now_s;
    }

    /// Whether nothing is left to fight. A banshee or a wisp holds nothing up.
    pub(super) fn is_quiet(&self, threats: &Threats, step: &Step) -> bool {
        let is_harmless = |slot: usize| matches!(threats.slots[slot].conduct, Conduct::Wails | Conduct::Glows);
        self.queue.is_empty() && step.run.things.living().all(is_harmless)
    }

    /// `left_m` is the distance to the end of the leg.
    pub(super) fn step(&mut self, left_m: f64, threats: &mut Threats, gaze: &Gaze, step: &mut Step) {
        let table = &step.table.director;
        if !self.is_quiet(threats, step) {
            self.busy_s = self.busy_s.max(step.now_s());
        }
        let is_due = step.now_s() >= self.wave_due_s.min(self.busy_s + table.breath_s);
        if is_due && self.queue.is_empty() && left_m > table.last_wave_m {
            self.plan_wave(step);
        }
        if step.now_s() >= self.next_spawn_s
            && let Some((kind, lesson)) = self.queue.pop_at(0)
        {
            self.next_spawn_s = step.now_s() + table.stagger_s / f64::from(step.haste);
            let kind = kind.or_else(|| self.choose_kind(left_m > table.last_runner_m, threats, gaze, step));
            if let Some(kind) = kind {
                self.send(kind, lesson, threats, gaze, step);
            }
        }
    }

    fn plan_wave(&mut self, step: &Step) {
        if let Some(&lesson) = step.leg.lessons.get(self.lessons_given) {
            self.lessons_given += 1;
            self.wave_due_s = f64::INFINITY;
            self.busy_s = step.now_s() + step.table.director.lesson_s;
            self.queue.extend(step.table.lessons[&lesson].kinds.iter().map(|&kind| (Some(kind), Some(lesson))));
            return;
        }
        self.wave_due_s = step.now_s() + step.leg.wave_s / f64::from(step.haste);
        let [least, most] = step.leg.pack;
        let enemies = self.rng.random_range(least..=most) + step.route.extra;
        let wisps = if self.rng.random_bool(step.table.director.wisp_chance) { step.route.wisps } else { 0 };
        // The wisp comes while the wave is still to be fought, so that it has a price.
        let kinds = (0..enemies).map(|_| None).chain((0..wisps).map(|_| Some(Kind::Wisp)));
        self.queue.extend(kinds.take(WAVE_MAX).map(|kind| (kind, None)));
    }

    fn choose_kind(&mut self, has_runners: bool, threats: &Threats, gaze: &Gaze, step: &Step) -> Option<Kind> {
        let lessons = step.table.legs[..self.legs_begun].iter().flat_map(|leg| &leg.lessons);
        let known = lessons.flat_map(|lesson| &step.table.lessons[lesson].kinds).copied();
        let is_present = |conduct| step.run.things.living().any(|slot| threats.slots[slot].conduct == conduct);
        let weight = |kind: Kind| {
            let traits = &step.table.kinds[&kind];
            let is_welcome = match traits.conduct {
                // A moth would lead the eyes across a banshee.
                Conduct::Flutters | Conduct::Wails => !is_present(Conduct::Flutters) && !is_present(Conduct::Wails),
                Conduct::Creeps => !is_present(Conduct::Creeps),
                _ => has_runners || !traits.is_grounded,
            };
            let has_room = traits.places.iter().any(|&place| is_open(place, threats, gaze, step));
            let favour = if step.route.favours.contains(&kind) { FAVOUR } else { 1.0 };
            traits.weight * favour * f32::from(is_welcome && has_room)
        };
        draw(known, weight, &mut self.rng)
    }

    /// Nothing is sent if the kind's places are all taken, or all near the gaze. A lesson minds no gaze, though.
    pub(super) fn send(
        &mut self,
        kind: Kind,
        lesson: Option<Lesson>,
        threats: &mut Threats,
        gaze: &Gaze,
        step: &mut Step,
    ) {
        let table = step.table;
        let weight = |place: Place| {
            if is_open(place, threats, gaze, step) {
                1.0 + gaze.neglect_s(place, step.now_s()).min(table.director.neglect_max_s) as f32
            } else {
                1e-3 * f32::from(lesson.is_some())
            }
        };
        let Some(place) = draw(table.kinds[&kind].places.iter().copied(), weight, &mut self.rng) else { return };
        threats.spawn(kind, table.places[&place], step, |threat| {
            threat.lesson = lesson;
            threat.rate *= lesson.map_or(1.0, |lesson| table.lessons[&lesson].haste);
        });
    }

    /// A wisp anywhere in the field, for the dawn.
    pub(super) fn scatter_wisp(&mut self, threats: &mut Threats, step: &mut Step) {
        let is_free = |place: Vec2| f32::from(!threats.crowds(place, step));
        if let Some(place) = draw(step.table.places.values().copied(), is_free, &mut self.rng) {
            threats.spawn(Kind::Wisp, place, step, |_| {});
        }
    }
}

fn is_open(place: Place, threats: &Threats, gaze: &Gaze, step: &Step) -> bool {
    let at = step.table.places[&place];
    !gaze.is_near(at, step.table) && !threats.crowds(at, step)
}

/// One of `choices`, by their weights. `None` if all are 0.
pub(super) fn draw<T: Copy>(
    choices: impl Iterator<Item = T> + Clone,
    weight: impl Fn(T) -> f32,
    rng: &mut Pcg32,
) -> Option<T> {
    let mut roll = rng.random::<f32>() * choices.clone().map(&weight).sum::<f32>();
    choices.filter(|&choice| weight(choice) > 0.0).find(|&choice| {
        roll -= weight(choice);
        roll <= 0.0
    })
}
