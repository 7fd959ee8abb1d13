//! Follows each shot until it has hit or is gone, for `shots.csv`.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};
use zr_gaze::WindowPx;
use zr_rules::{Event, Happening, Kind, Simulation, ThingId, World};

use super::thing_log::{ThingLog, rounded};
use super::true_time::TrueClock;

pub(super) const COLUMNS: &str =
    "shot,t_s,true_s,weapon,aim_x,aim_y,gaze_x,gaze_y,looked_at,hit,thing,was_noticed,killed";
/// No shot flies for longer.
const FLIGHT_MAX_S: f64 = 10.0;

/// A shot has one row for each thing that it hit, or else one that tells of its miss.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShotRow {
    pub(crate) shot: u32,
    pub(crate) t_s: f64,
    pub(crate) true_s: f64,
    pub(crate) weapon: String,
    pub(crate) aim_x: f64,
    pub(crate) aim_y: f64,
    pub(crate) gaze_x: Option<f64>,
    pub(crate) gaze_y: Option<f64>,
    pub(crate) looked_at: Option<u32>,
    /// A kind of thing, `terrain` or `nothing`.
    pub(crate) hit: String,
    pub(crate) thing: Option<u32>,
    pub(crate) was_noticed: Option<u8>,
    pub(crate) killed: u8,
}

impl ShotRow {
    pub(crate) fn is_on_enemy(&self) -> bool {
        serde_json::from_value(self.hit.as_str().into()).is_ok_and(Kind::is_enemy)
    }
}

struct Shot {
    /// The row that stands for it if it hits no thing.
    miss: ShotRow,
    hits: Vec<ShotRow>,
}

#[derive(Default)]
pub(super) struct ShotLog {
    fired: u32,
    in_flight: VecDeque<Shot>,
    /// The latest gaze and its game time, unless the eyes are shut.
    pub(super) gaze: Option<(WindowPx, f64)>,
    /// The time of the shot that struck last, and what it struck. A kill that is announced next is its doing.
    last_struck: Option<(f64, ThingId)>,
    pub(super) finished: Vec<ShotRow>,
}

impl ShotLog {
    pub(super) fn listen(&mut self, event: Event, world: &World, things: &ThingLog, clock: &TrueClock) {
        match event.happening {
            Happening::Shot => self.fire(event.time_s, world, clock),
            Happening::Struck { fired_at_s, id } => {
                self.last_struck = id.map(|id| (fired_at_s, id));
                let Some(Shot { miss, hits }) = self.fired_at(fired_at_s) else { return };
                match id.and_then(|id| things.get(id)) {
                    None => miss.hit = "terrain".into(),
                    Some(thing) if hits.iter().any(|hit| hit.thing == Some(thing.id)) => {}
                    Some(thing) => hits.push(ShotRow {
                        hit: thing.kind.clone(),
                        thing: Some(thing.id),
                        was_noticed: Some(thing.noticed),
                        ..miss.clone()
                    }),
                }
            }
            Happening::Killed { id } => {
                let shot = self.last_struck.filter(|struck| struck.1 == id).and_then(|struck| self.fired_at(struck.0));
                if let Some(hit) = shot.and_then(|shot| shot.hits.iter_mut().find(|hit| hit.thing == Some(id.into()))) {
                    hit.killed = 1;
                }
            }
            _ => {}
        }
    }

    fn fired_at(&mut self, time_s: f64) -> Option<&mut Shot> {
        self.in_flight.iter_mut().find(|shot| (shot.miss.t_s - time_s).abs() < 1e-5)
    }

    fn fire(&mut self, time_s: f64, world: &World, clock: &TrueClock) {
        let [width_px, height_px] = world.geometry().window_px;
        let in_window = |point: WindowPx| [point.x / width_px, point.y / height_px].map(|share| rounded(share.into()));
        let [aim_x, aim_y] = in_window(world.screen().crosshair);
        let gaze = self.gaze.map(|(point, _)| in_window(world.corrected(point)));
        self.fired += 1;
        let miss = ShotRow {
            shot: self.fired,
            t_s: rounded(time_s),
            true_s: rounded(clock.of_game_time(time_s)),
            weapon: match world.simulation() {
                Simulation::Runner(_) => "revolver".into(),
                Simulation::Expedition(expedition) => expedition.arms().load.weapon.kind.to_string(),
                Simulation::Night(_) => "crossbow".into(),
            },
            aim_x,
            aim_y,
            gaze_x: gaze.map(|gaze| gaze[0]),
            gaze_y: gaze.map(|gaze| gaze[1]),
            looked_at: self.gaze.and_then(|(point, time_s)| world.looked_at(point, time_s)).map(u32::from),
            hit: "nothing".into(),
            ..ShotRow::default()
        };
        self.in_flight.push_back(Shot { miss, hits: Vec::new() });
    }

    /// Call it after each record's events. A later death, as by poison, is no shot's kill.
    pub(super) fn settle(&mut self, time_s: f64) {
        self.last_struck = None;
        while let Some(Shot { miss, hits }) = self.in_flight.pop_front_if(|it| time_s - it.miss.t_s > FLIGHT_MAX_S) {
            self.finished.extend(if hits.is_empty() { vec![miss] } else { hits });
        }
    }
}
