//! Takes a simulated player's raw input through the live filter and into the journal.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use zr_gaze::{Filter, Geometry, Sample};
use zr_players::{GroundTruth, Moves, Player};
use zr_rules::{ActionButton, Input, Record, World};

/// A simulated player with its tracker, mouse and keys.
pub struct SimulatedInput {
    player: Player,
    pub(super) filter: Filter,
    rate_hz: f64,
    samples: u64,
    trigger: bool,
    moves: Moves,
    /// Gaze under an added delay, and when it is due.
    held: VecDeque<(f64, Sample)>,
    jitter: rand_pcg::Pcg32,
    delivered: Vec<Sample>,
    pub(crate) truth: GroundTruth,
}

impl SimulatedInput {
    /// `rate_hz` is that of the player's simulated tracker and mouse.
    pub fn new(player: Player, geometry: Geometry, rate_hz: f64) -> Self {
        let filter = Filter::new(geometry);
        let jitter = rand_pcg::Pcg32::seed_from_u64(1);
        Self {
            player,
            filter,
            rate_hz,
            samples: 0,
            trigger: false,
            moves: Moves::default(),
            held: VecDeque::new(),
            jitter,
            delivered: Vec::new(),
            truth: GroundTruth::default(),
        }
    }

    /// Adds what the player does, seeing the world's latest frame, up to the game time `until_s`.
    pub fn play(&mut self, world: &World, until_s: f64, journal: &mut Vec<Record>) {
        self.delivered.clear();
        while self.samples as f64 / self.rate_hz <= until_s {
            let time_s = self.samples as f64 / self.rate_hz;
            let delay = world.config().gaze_delay;
            self.samples += 1;
            let action = self.player.act(world.screen(), world.geometry(), time_s);
            let mut sample = self.filter.push(action.gaze);
            sample.raw.time_s += delay.fixed_ms / 1e3;
            let own_due_s = sample.raw.time_s + delay.jitter_ms / 1e3 * self.jitter.random::<f64>();
            let due_s = self.held.back().map_or(own_due_s, |&(before_s, _)| own_due_s.max(before_s));
            sample.stamps.added_delay_s = (due_s - time_s).max(0.0);
            self.held.push_back((due_s, sample));
            while let Some((_, sample)) = self.held.pop_front_if(|(due_s, _)| *due_s <= time_s) {
                let input = Input::Gaze { point: world.geometry().to_window(sample.point), label: sample.label };
                journal.push(Record { time_s: sample.raw.time_s, input });
                self.delivered.push(sample);
            }
            let trigger = (action.trigger != self.trigger).then_some(Input::Trigger(action.trigger));
            self.trigger = action.trigger;
            self.truth = action.truth;
            let now = action.moves;
            let before = std::mem::replace(&mut self.moves, action.moves);
            let button = |action_button, of: fn(&Moves) -> bool| {
                (of(&now) != of(&before)).then_some(Input::Do(action_button, of(&now)))
            };
            let inputs = [
                action.aim.map(Input::AimAt),
                (now.turn_deg != glam::Vec2::ZERO).then_some(Input::Turn(now.turn_deg)),
                (now.walk != before.walk).then_some(Input::Move(now.walk)),
                button(ActionButton::Sprint, |moves| moves.sprints),
                button(ActionButton::Reload, |moves| moves.reloads),
                button(ActionButton::Swap, |moves| moves.swaps),
                trigger,
            ];
            journal.extend(inputs.into_iter().flatten().map(|input| Record { time_s, input }));
        }
    }

    /// One for each gaze record that the last call to [`play`](Self::play) added.
    pub fn samples(&self) -> &[Sample] {
        &self.delivered
    }
}
