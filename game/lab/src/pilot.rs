//! Takes a simulated player's raw input through the live filter and into the journal.

use zr_gaze::{Filter, Geometry};
use zr_players::{Player, Truth};
use zr_rules::{Input, Record, World};

pub struct Pilot {
    player: Player,
    filter: Filter,
    rate_hz: f64,
    samples: u64,
    trigger: bool,
    pub(crate) truth: Truth,
}

impl Pilot {
    /// `rate_hz` is that of the player's simulated tracker and mouse.
    pub fn new(player: Player, geometry: Geometry, rate_hz: f64) -> Self {
        Self { player, truth: Truth::default(), filter: Filter::new(geometry), rate_hz, samples: 0, trigger: false }
    }

    /// Adds what the player does, seeing the world's latest frame, up to the game time `until_s`.
    pub fn play(&mut self, world: &World, until_s: f64, journal: &mut Vec<Record>) {
        while self.samples as f64 / self.rate_hz <= until_s {
            let time_s = self.samples as f64 / self.rate_hz;
            self.samples += 1;
            let action = self.player.act(world.screen(), world.geometry(), time_s);
            let sample = self.filter.push(action.gaze);
            let gaze = Input::Gaze { point: world.geometry().to_window(sample.point), label: sample.label };
            let trigger = (action.trigger != self.trigger).then_some(Input::Trigger(action.trigger));
            (self.trigger, self.truth) = (action.trigger, action.truth);
            let inputs = [Some(gaze), action.aim.map(Input::AimAt), trigger];
            journal.extend(inputs.into_iter().flatten().map(|input| Record { time_s, input }));
        }
    }
}
