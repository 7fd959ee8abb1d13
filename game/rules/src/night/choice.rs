//! A choice at a fork or a shrine. Each option has a text, and well apart from it a target, so reading chooses nothing.

use arrayvec::ArrayVec;
use glam::{Vec2, vec2};
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_attention::DwellButtons;

use super::field::apart;
use super::names::Pick;
use super::panel::OPTIONS_MAX;
use super::step::Step;
use super::table::Table;

#[derive(Clone)]
#[non_exhaustive]
pub struct Choice {
    /// From left to right.
    pub options: ArrayVec<Pick, OPTIONS_MAX>,
    pub opened_s: f64,
    /// When the first option is taken, if none has been chosen.
    pub closes_s: f64,
    pub targets: DwellButtons<OPTIONS_MAX>,
    /// The option whose card or target the gaze is near. A press takes it.
    pub pointed: Option<usize>,
    /// The opening, or a later press that came too soon to count.
    disturbed_s: f64,
}

impl Choice {
    /// Offers `count` of `picks`, drawn by chance.
    pub(super) fn offer(
        picks: impl Iterator<Item = Pick>,
        count: usize,
        seconds: f64,
        rng: &mut Pcg32,
        step: &Step,
    ) -> Self {
        let mut left: ArrayVec<Pick, 32> = picks.collect();
        let options = (0..count.min(left.len())).map(|_| left.remove(rng.random_range(0..left.len() as u32) as usize));
        let seconds = if step.run.config.options.eyes_only.on { f64::INFINITY } else { seconds };
        Self {
            options: options.collect(),
            opened_s: step.now_s(),
            closes_s: step.now_s() + seconds / step.run.config.options.pace,
            targets: DwellButtons::default(),
            pointed: None,
            disturbed_s: step.now_s(),
        }
    }

    fn column(&self, option: usize) -> f32 {
        (option as f32 + 0.5) / self.options.len() as f32
    }

    pub(super) fn target_place(&self, option: usize, table: &Table) -> Vec2 {
        vec2(self.column(option), table.choice.target_y)
    }

    pub(super) fn text_place(&self, option: usize, table: &Table) -> Vec2 {
        vec2(self.column(option), table.choice.text_y)
    }

    /// Takes a sample of open eyes, and returns the option that it has chosen.
    pub(super) fn look(&mut self, at: Vec2, time_s: f64, is_webcam: bool, step: &Step) -> Option<usize> {
        let table = step.table;
        let pointed = ((at.x * self.options.len() as f32) as usize).min(self.options.len() - 1);
        let reach = if is_webcam { table.choice.webcam_reach } else { table.choice.reach };
        let is_near = |place: Vec2| ((at - place).abs() - vec2(0.03, 0.0)).max_element() < reach;
        let places = [self.target_place(pointed, table), self.text_place(pointed, table)];
        self.pointed = places.into_iter().any(is_near).then_some(pointed);
        let eyes = step.run.config.options.eyes_only;
        let is_on = apart(at, self.target_place(pointed, table)) < reach && !(eyes.on && eyes.switch);
        self.targets.sample(is_on.then_some(pointed), time_s, eyes.dwell_s)
    }

    /// The option that a press, or the end of the time, has chosen.
    pub(super) fn step(&mut self, is_pressed: bool, step: &Step) -> Option<usize> {
        let [calm_s, latest_s] = step.table.choice.arms_after_s;
        let is_armed = step.now_s() >= (self.disturbed_s + calm_s).min(self.opened_s + latest_s);
        if is_pressed {
            self.disturbed_s = step.now_s();
        }
        self.pointed.filter(|_| is_pressed && is_armed).or((step.now_s() >= self.closes_s).then_some(0))
    }
}
