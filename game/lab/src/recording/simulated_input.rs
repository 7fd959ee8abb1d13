//! Takes a simulated player's raw input through the live filter and into the journal.

use std::collections::VecDeque;

use rand::{RngExt, SeedableRng};
use zr_gaze::{Degrees, Delay, Filter, Geometry, RawSample, Sample};
use zr_players::{GroundTruth, Moves, Player, PlayerSpec};
use zr_rules::{ActionButton, GazeDevice, Input, Record, RunConfig, World};

/// The rate of a player's hands, and of their tracker unless it is a webcam.
const USUAL_HZ: f64 = 60.0;
/// A webcam gives every second sample, and this much later.
const WEBCAM_LATENCY_S: f64 = 0.06;

/// A simulated player with its tracker, mouse and keys.
pub struct SimulatedInput {
    player: Player,
    pub(super) filter: Filter,
    rate_hz: f64,
    is_webcam: bool,
    /// What the rules are still to be told of the tracker.
    device: Option<GazeDevice>,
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
            is_webcam: false,
            device: None,
            samples: 0,
            trigger: false,
            moves: Moves::default(),
            held: VecDeque::new(),
            jitter,
            delivered: Vec::new(),
            truth: GroundTruth::default(),
        }
    }

    /// The named player for this run. The game is told its tracker's error, as a validation would tell it.
    pub fn of(spec: PlayerSpec, config: &RunConfig, geometry: Geometry) -> Self {
        let player = Player::of(spec, config.seed);
        let player = if config.options.eyes_only.dwells() { player.without_hands() } else { player };
        let mut input = Self::new(player, geometry, USUAL_HZ);
        input.is_webcam = spec.has_webcam();
        let device = if input.is_webcam { GazeDevice::Webcam } else { GazeDevice::Tracker };
        input.device = spec.tracker_error_deg.map(|error_deg| device(Some(Degrees(error_deg))));
        if input.is_webcam {
            input.filter = Filter::for_webcam(geometry);
        }
        input
    }

    /// Filters a sample, and holds it until it is due.
    fn capture(&mut self, raw: RawSample, delay: Delay) {
        let mut sample = self.filter.push(raw);
        let latency_s = if self.is_webcam { WEBCAM_LATENCY_S } else { 0.0 };
        sample.raw.time_s += delay.fixed_ms / 1e3;
        let own_due_s = sample.raw.time_s + latency_s + delay.jitter_ms / 1e3 * self.jitter.random::<f64>();
        let due_s = self.held.back().map_or(own_due_s, |&(before_s, _)| own_due_s.max(before_s));
        sample.stamps.added_delay_s = (due_s - raw.time_s - latency_s).max(0.0);
        self.held.push_back((due_s, sample));
    }

    /// Adds what the player does, seeing the world's latest frame, up to the game time `until_s`.
    pub fn play(&mut self, world: &World, until_s: f64, journal: &mut Vec<Record>) {
        self.delivered.clear();
        journal.extend(self.device.take().map(|device| Record { time_s: 0.0, input: Input::Device(device) }));
        while self.samples as f64 / self.rate_hz <= until_s {
            let time_s = self.samples as f64 / self.rate_hz;
            self.samples += 1;
            let action = self.player.act(world.screen(), world.geometry(), time_s);
            if !(self.is_webcam && self.samples.is_multiple_of(2)) {
                self.capture(action.gaze, world.config().gaze_delay);
            }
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
