//! Night: a run from dusk to dawn, in which threats come from every part of the screen and looking is the skill.

mod boss;
mod choice;
mod course;
mod crossbow;
mod director;
mod field;
mod fight;
mod gaze;
mod itinerary;
mod ledger;
mod missions;
mod names;
mod panel;
mod set;
mod step;
mod table;
mod threats;

use std::sync::Arc;

use glam::{DVec3, Vec2, Vec3};
use zr_gaze::{Degrees, Label, WindowPx};

pub use boss::BossFight;
pub use choice::Choice;
pub use course::Course;
pub use crossbow::{Bolt, Crossbow};
pub use field::{Field, apart};
pub use fight::{Killer, WARNING_S};
pub use itinerary::Phase;
pub use ledger::Ledger;
pub use missions::{Feats, Mission, Reward, Setup};
pub use names::{Conduct, Lesson, Perk, Pick, Route};
pub use panel::{Card, Panel};
pub use set::Set;
pub use table::{Leg, Table};
pub use threats::Threat;

use self::fight::Fight;
use self::gaze::Gaze;
use self::itinerary::Itinerary;
use self::step::Step;
use crate::avatar::Avatar;
use crate::camera::Stance;
use crate::crosshair::Crosshair;
use crate::mechanics::Mechanics;
use crate::run_state::{Listener, RunState};
use crate::screen::Exposure;
use crate::track::Track;
use crate::{Camera, GazeDevice, Input, NightOutcome, RunConfig, STEP_S, Screen, Status, Summary, ThingId, Tile, View};

/// How far the view turns toward the chosen side of a fork.
const VEER_DEG: f32 = 24.0;

/// The state that only night has.
#[derive(Clone)]
pub struct Night {
    table: Arc<Table>,
    itinerary: Itinerary,
    fight: Fight,
    gaze: Gaze,
    track: Track,
    /// It aims nothing. A player with no tracker steers it, and the game sends it back as their gaze.
    crosshair: Crosshair,
    device: GazeDevice,
    /// The time of the last step.
    stepped_s: f64,
}

impl Night {
    pub(crate) fn new(table: Arc<Table>, config: &RunConfig, avatar: &mut Avatar) -> Self {
        avatar.health = table.health;
        Self {
            table,
            itinerary: Itinerary::new(config.seed),
            fight: Fight::new(config.seed),
            gaze: Gaze::default(),
            track: Track::new(config.seed, &config.tuning.track),
            crosshair: Crosshair::default(),
            device: GazeDevice::Tracker(None),
            stepped_s: 0.0,
        }
    }

    pub fn table(&self) -> &Table {
        &self.table
    }

    pub fn phase(&self) -> &Phase {
        &self.itinerary.phase
    }

    pub fn course(&self) -> &Course {
        &self.itinerary.course
    }

    /// False at the shrine with which a night may begin.
    pub fn has_set_out(&self) -> bool {
        self.itinerary.has_set_out
    }

    pub fn field(&self, camera: &Camera) -> Field {
        Field::new(camera, self.table.vertical_fov_deg)
    }

    /// For a thing that is still in the world.
    pub fn threat(&self, id: ThingId) -> &Threat {
        &self.fight.threats.slots[id.slot()]
    }

    pub fn crossbow(&self) -> &Crossbow {
        &self.fight.crossbow
    }

    pub fn ledger(&self) -> &Ledger {
        &self.fight.ledger
    }

    pub fn perks(&self) -> Set<Perk> {
        self.fight.perks
    }

    /// Whether the next blow will take no health.
    pub fn has_ward(&self) -> bool {
        self.fight.has_ward
    }

    pub fn killer(&self) -> Option<Killer> {
        self.fight.killer
    }

    /// The place that open eyes were last on.
    pub fn gaze(&self) -> Option<Vec2> {
        self.gaze.at
    }

    /// The places of the gaze over the last second and a half of the run, oldest first.
    pub fn gaze_trail(&self) -> &[Vec2] {
        &self.gaze.trail
    }

    pub(crate) fn tiles(&self) -> impl Iterator<Item = &Tile> {
        self.track.tiles.iter()
    }

    fn lay_tiles(&mut self, run: &RunState) {
        let tuning = &run.config.tuning.track;
        self.track.remove_passed(self.itinerary.course.z, run.time_s, tuning);
        while let Some(near_z) = self.track.gap_z(tuning) {
            self.track.lay(near_z, 0, tuning);
        }
    }

    fn is_webcam(&self) -> bool {
        matches!(self.device, GazeDevice::Webcam(_))
    }

    /// Lends the parts a [`Step`].
    fn with_step(
        &mut self,
        run: &mut RunState,
        listener: &mut Listener,
        act: impl FnOnce(&mut Itinerary, &mut Fight, &Gaze, &mut Step),
    ) {
        let table = &*self.table;
        let factor = |applies: bool, factor: f32| if applies { factor } else { 1.0 };
        let haste = run.config.options.pace as f32
            * factor(self.is_webcam(), table.webcam_haste)
            * factor(run.config.night.is_harder, table.harder_haste);
        let course = &self.itinerary.course;
        let mut step = Step {
            field: self.field(&run.screen.camera),
            run,
            listener,
            table,
            leg: course.current(table),
            route: course.route_traits(table),
            runner_z: course.z,
            runner_mps: course.speed_mps,
            haste,
        };
        act(&mut self.itinerary, &mut self.fight, &self.gaze, &mut step);
    }

    /// The thing that a sample is on. Passing over a thing in a saccade begins no look.
    fn looked_at(&self, point: WindowPx, label: Label, time_s: f64, run: &RunState) -> Option<ThingId> {
        let id = run.attention.looked_at(point, time_s, &run.things)?;
        let outline = run.screen.outlines.iter().find(|outline| outline.id == id)?;
        let reach_px = run.geometry().length_px(Degrees(self.table.looking.banshee_reach_deg));
        let is_doubtful =
            self.threat(id).conduct == Conduct::Wails && outline.distance_px(run.attention.corrected(point)) > reach_px;
        (!is_doubtful && (label != Label::Saccade || self.gaze.on == Some(id))).then_some(id)
    }

    fn panel(&self, field: &Field, run: &RunState) -> Panel {
        let eyes = run.config.options.eyes_only;
        let threats = run.things.living().map(|slot| &self.fight.threats.slots[slot]);
        let mut panel = Panel {
            marks: threats.filter(|threat| threat.marked_at_s.is_some() && !threat.is_doomed).count(),
            marks_max: self.fight.marks_max(&self.table),
            is_loaded: run.time_s >= self.fight.crossbow.loaded_at_s,
            fires_by_gaze: eyes.dwells(),
            chooses_by_gaze: !(eyes.on && eyes.switch),
            cards: Default::default(),
        };
        if let Phase::Choosing(choice) = self.phase() {
            panel.cards.extend((0..choice.options.len()).map(|option| Card {
                text: field.in_window(choice.text_place(option, &self.table)),
                target: field.in_window(choice.target_place(option, &self.table)),
            }));
        }
        panel
    }
}

impl Mechanics for Night {
    fn begin(&mut self, run: &mut RunState, _: &mut Listener) {
        self.lay_tiles(run);
    }

    fn take_input(&mut self, input: Input, run: &RunState) {
        match input {
            Input::AimAt(point) => self.crosshair.move_to(point, run.window_px()),
            Input::AimSpeed(speed) => self.crosshair.speed = speed,
            Input::Trigger(is_held) => self.fight.crossbow.set_trigger(is_held),
            Input::Device(device) => self.device = device,
            Input::Pause => {
                self.stop();
                self.gaze.on = None;
                if let Phase::Choosing(choice) = &mut self.itinerary.phase {
                    choice.targets = Default::default();
                }
            }
            _ => {}
        }
    }

    fn take_gaze(&mut self, point: WindowPx, label: Label, time_s: f64, run: &mut RunState, listener: &mut Listener) {
        let elapsed_s = self.gaze.clock(time_s, run.time_s).min(run.config.tuning.attention.sample_gap_max_s);
        let at = self.field(&run.screen.camera).place_of(run.attention.corrected(point));
        if label == Label::Blink || !at.is_finite() {
            self.gaze.on = None;
            return;
        }
        self.gaze.on = self.looked_at(point, label, time_s, run);
        self.gaze.move_to(at, &self.table);
        let is_webcam = self.is_webcam();
        self.with_step(run, listener, |itinerary, fight, gaze, step| {
            fight.look(gaze.on, elapsed_s as f32, step);
            if let Phase::Choosing(choice) = &mut itinerary.phase
                && let Some(option) = choice.look(at, time_s, is_webcam, step)
            {
                itinerary.choose(option, fight, step);
            }
        });
    }

    fn step(&mut self, run: &mut RunState, listener: &mut Listener) {
        if run.is_over() {
            // All stands still, so that the player can see what killed them.
            self.itinerary.course.speed_mps = 0.0;
            run.things.velocity.fill(Vec3::ZERO);
            return;
        }
        self.stepped_s = run.time_s;
        self.crosshair.step(STEP_S, run.window_px());
        self.itinerary.stride(self.table.speed_mps * run.config.options.pace);
        self.lay_tiles(run);
        self.with_step(run, listener, |itinerary, fight, gaze, step| {
            itinerary.step(fight, gaze, step);
            fight.step(gaze, step);
        });
    }

    fn stop(&mut self) {
        self.fight.crossbow.let_go();
        self.crosshair.speed = Vec2::ZERO;
    }

    fn stance(&self, ahead_s: f64, config: &RunConfig) -> Stance {
        let course = self.course();
        let veer = match *self.phase() {
            Phase::Leaving { since_s, veer, .. } if !config.options.calm => {
                let progress = ((self.stepped_s + ahead_s - since_s) / self.table.mist_s) as f32;
                veer * progress * progress
            }
            _ => 0.0,
        };
        Stance {
            foot: DVec3::Z * (course.z - course.speed_mps * ahead_s),
            eye_m: config.tuning.avatar.eye_height_m,
            yaw_deg: -VEER_DEG * veer,
            pitch_deg: 0.0,
            bob: (course.speed_mps / self.table.speed_mps).min(1.0) as f32,
            fov_deg: self.table.vertical_fov_deg,
            knockback: 0.5,
            // Night's things have their places in the window, so the camera stays, and the runner is drawn before it.
            boom: (config.options.view == View::Third).then_some(Vec3::ZERO),
        }
    }

    fn screen(&self, camera: Camera, run: &RunState) -> Screen {
        let field = self.field(&camera);
        let gaze = self.gaze.at.filter(|_| self.device != GazeDevice::Pointer).map(|at| field.in_window(at));
        let crosshair = gaze.unwrap_or(self.crosshair.point(run.ahead_s(), run.window_px()));
        let mut screen = Screen::new(run.time_s, camera, crosshair);
        let threats = &self.fight.threats.slots;
        screen.outline_things(&run.things, run.ahead_s(), 1.0, &run.config.tuning, |slot, _| {
            let takes_looks = threats[slot].conduct != Conduct::Looms && !threats[slot].is_doomed;
            if takes_looks { Exposure::InTheOpen } else { Exposure::Unseen }
        });
        for outline in &mut screen.outlines {
            let threat = self.threat(outline.id);
            outline.in_range = run.time_s >= threat.emerges_s;
            outline.noticed = threat.marked_at_s.is_some();
            outline.hidden = false;
            outline.urgency = threat.progress;
        }
        screen.night = Some(self.panel(&field, run));
        screen
    }

    fn status(&self, run: &RunState) -> Status {
        Status {
            speed_mps: self.course().speed_mps,
            fired_at_s: self.fight.crossbow.fired_at_s,
            multiplier: self.fight.ledger.multiplier(&self.table) * self.course().route_traits(&self.table).score,
            stage: self.course().leg,
            ..run.status()
        }
    }

    fn summary(&self, run: &RunState) -> Summary {
        let feats = self.fight.ledger.feats;
        let night = NightOutcome { completed: feats.has_seen_dawn, leg: self.course().leg + 1, wisps: feats.wisps };
        Summary { score: self.fight.ledger.score, night: Some(night), ..run.summary(0) }
    }
}
