//! A model of a person at play: eyes, hands, and the tracker that watches the eyes.

use glam::Vec2;
use rand_pcg::Pcg32;
use zr_gaze::{Degrees, Geometry, WindowPx};
use zr_rules::Screen;

use crate::action::{Action, GroundTruth};
use crate::explorer::Explorer;
use crate::eye::{Eye, Lid};
use crate::gaze_planner::GazePlanner;
use crate::hand::Hand;
use crate::night_watch::{Moment, NightWatch};
use crate::skill::Skill;
use crate::tracker::Tracker;

/// The eye counts as on its thing when it is this near the spot that it wants.
const ON_TARGET_DEG: f32 = 1.0;

pub(crate) struct Human {
    planner: GazePlanner,
    /// Absent until the first sample, when the window is known.
    eye: Option<Eye>,
    tracker: Tracker,
    /// The hand that plays the runner's modes. An observer has none.
    hand: Option<Hand>,
    /// The part of the player that plays an expedition.
    explorer: Explorer,
    watch: NightWatch,
}

impl Human {
    pub(crate) fn new(skill: Skill, rng: &mut Pcg32) -> Self {
        Self {
            planner: GazePlanner::new(skill),
            eye: None,
            tracker: Tracker::new(skill.tracker_errors, rng),
            hand: skill.observer_look_s.is_none().then(|| Hand::new(skill)),
            explorer: Explorer::new(skill),
            watch: NightWatch::new(skill.night),
        }
    }

    pub(crate) fn take_hand_away(&mut self) {
        self.hand = None;
    }

    /// Fills in all of `action` but its gaze. Returns the point that the tracker measures, if it sees the eyes.
    pub(crate) fn act(
        &mut self,
        screen: &Screen,
        geometry: &Geometry,
        time_s: f64,
        elapsed_s: f64,
        rng: &mut Pcg32,
        action: &mut Action,
    ) -> Option<WindowPx> {
        let px_per_deg = geometry.length_px(Degrees(1.0));
        let in_window = |deg: Vec2| WindowPx { x: deg.x * px_per_deg, y: deg.y * px_per_deg };
        let night = screen.night.as_ref().map(|panel| Moment { screen, panel, time_s, px_per_deg });
        let (goal_px, thing) = match &night {
            Some(now) => self.watch.goal(now, rng),
            None => self.planner.goal(screen, self.explorer.interest, time_s, px_per_deg, rng),
        };
        // People begin with their eyes on the path ahead.
        let eye = self.eye.get_or_insert_with(|| Eye::resting_at(screen.camera.window_px / 2.0 / px_per_deg));
        eye.turn_toward(goal_px / px_per_deg, time_s, elapsed_s as f32, rng);
        let lid = eye.lid(time_s, rng);
        let is_in_saccade = eye.is_in_saccade(time_s);
        let eye = eye.at;
        let attending = thing.filter(|_| lid == Lid::Open && eye.distance(goal_px / px_per_deg) < ON_TARGET_DEG);
        if attending.is_some() {
            self.planner.looked(elapsed_s);
        }
        if let Some(now) = &night {
            action.trigger = self.watch.trigger(now, rng);
        } else if let Some(bearings) = &screen.bearings {
            (action.moves, action.trigger) = self.explorer.act(screen, bearings, time_s, elapsed_s as f32, rng);
        } else if let Some(hand) = &mut self.hand {
            (action.aim, action.trigger) = hand.aim(screen, time_s, elapsed_s as f32, rng);
        }
        let gaze = (!is_in_saccade).then(|| in_window(eye));
        action.truth = GroundTruth { gaze, attending, bias_deg: self.tracker.bias() };
        self.tracker.measure(eye, lid, elapsed_s as f32, rng).map(in_window)
    }
}
