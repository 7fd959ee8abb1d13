//! The rules, driven through the journal as any player drives them.

mod attention;
mod cameras;
mod combat;
mod head;
mod invariants;
mod modes;
mod night;
mod night_perks;
mod spawning;

use zr_gaze::{Geometry, Label, WindowPx};
use zr_rules::{Chances, Event, Happening, Input, Kind, Mode, Outline, Record, RunConfig, ThingId, World};

/// A run at 60 frames a second that keeps its events.
struct Run {
    world: World,
    events: Vec<Event>,
    frames: u64,
}

impl Run {
    fn new(config: RunConfig) -> Self {
        let mut run = Self { world: World::new(config, Geometry::default()), events: Vec::new(), frames: 0 };
        run.send(Input::Frame);
        run
    }

    /// A run whose first thing is of this kind, advanced until that thing can be made out.
    fn facing(kind: Kind, adjust: impl Fn(&mut RunConfig)) -> (Self, ThingId) {
        let first_is_alone = |seed| {
            let mut config = RunConfig::new(Mode::Classic, seed);
            adjust(&mut config);
            let mut run = Self::new(config);
            let spawns: Vec<_> = run.world.things().collect();
            let &[thing] = spawns.as_slice() else { return None };
            let mut options = run.world.config().options;
            options.chances = Chances { thing: 0.0, ..options.chances };
            run.send(Input::Options(options));
            (thing.kind == kind).then_some((run, thing.id))
        };
        let (mut run, id) = (0..).find_map(first_is_alone).unwrap();
        while !run.outline(id).is_some_and(|outline| outline.in_range) {
            run.frame();
        }
        (run, id)
    }

    fn time_s(&self) -> f64 {
        self.frames as f64 / 60.0
    }

    fn send_at(&mut self, time_s: f64, input: Input) {
        self.world.apply(Record { time_s, input }, &mut |event| self.events.push(event));
    }

    fn send(&mut self, input: Input) {
        self.send_at(self.time_s(), input);
    }

    fn frame(&mut self) {
        self.frames += 1;
        self.send(Input::Frame);
    }

    fn wait(&mut self, seconds: f64) {
        for _ in 0..(seconds * 60.0).round() as u32 {
            self.frame();
        }
    }

    fn outline(&self, id: ThingId) -> Option<&Outline> {
        self.world.screen().outlines.iter().find(|outline| outline.id == id)
    }

    fn middle(&self, id: ThingId) -> WindowPx {
        self.outline(id).unwrap().rects[0].centre()
    }

    /// Sends one sample and shows one frame, `samples` times.
    fn gaze(&mut self, samples: u32, point: impl Fn(&Self) -> WindowPx) {
        for _ in 0..samples {
            self.send(fixation(point(self)));
            self.frame();
        }
    }

    fn notice(&mut self, id: ThingId) {
        self.gaze(31, |run| run.middle(id));
        assert!(self.had(Happening::Noticed { id }));
    }

    /// Fires once and waits for the bullet.
    fn shoot(&mut self, id: ThingId) {
        self.send(Input::AimAt(self.middle(id)));
        self.send(Input::Trigger(true));
        self.send(Input::Trigger(false));
        self.wait(0.35);
    }

    fn when(&self, happening: Happening) -> Option<f64> {
        self.events.iter().find(|event| event.happening == happening).map(|event| event.time_s)
    }

    fn had(&self, happening: Happening) -> bool {
        self.when(happening).is_some()
    }
}

fn fixation(point: WindowPx) -> Input {
    Input::Gaze { point, label: Label::Fixation }
}

fn endless(mode: Mode, seed: u64) -> RunConfig {
    let mut config = RunConfig::new(mode, seed);
    config.invulnerable = true;
    config
}
