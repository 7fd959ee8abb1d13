//! An expedition's own tables: the features of each frame, and those derived from them.

use std::collections::VecDeque;
use std::path::Path;

use zr_rules::World;
use zr_rules::expedition::{Derived, Features, Totals};

use super::sink::{Maybe, Sink};
use super::{DERIVED, FEATURES, SPANS};
use crate::camera::Sums;
use crate::files::Fault;

const FEATURE_COLUMNS: &str = "t_s,weapon,gaze_x,gaze_y,reticle_x,reticle_y,reticle_z,location_x,location_y,location_z,\
    normal_x,normal_y,normal_z,health,reticle_on_enemy,gaze_on_weapon,gaze_on_enemy,gaze_on_hud,gaze_on_supply,\
    enemies_active,enemies_in_frame,mean_enemy_distance_m,room_m2,kills,camera,steered_x_deg,steered_y_deg";
const SUM_COLUMNS: &str = "shots,hits,damage,clearings,turned_deg,jerk_deg_per_s3";
/// Of the mean health. The camera's speed is of the last second.
const HEALTH_OVER_S: usize = 10;

pub(super) struct FeatureTables {
    /// As they were at each of the last rows, oldest first.
    recent: VecDeque<Totals>,
    spans_written: u32,
    pub(super) sinks: [Sink; 3],
}

fn cells(derived: Derived) -> String {
    derived.0.map(|value| format!("{:.3}", Maybe(value))).join(",")
}

impl FeatureTables {
    pub(super) fn create(folder: &Path) -> Result<Self, Fault> {
        let sink = |name, columns: &str| Sink::create(folder.join(name), columns);
        let derived = Derived::NAMES.join(",");
        let sinks = [
            sink(FEATURES, FEATURE_COLUMNS)?,
            sink(DERIVED, &format!("t_s,{derived},{SUM_COLUMNS}"))?,
            sink(SPANS, &format!("t_s,{derived}"))?,
        ];
        Ok(Self { recent: [Totals::default()].into(), spans_written: 0, sinks })
    }

    pub(super) fn add_frame(&mut self, world: &World) {
        let Some((expedition, features)) = world.expedition().zip(world.features()) else { return };
        let Features {
            time_s,
            reticle,
            location,
            ground_normal,
            health,
            enemies_active,
            enemies_in_frame,
            room_m2,
            kills,
            camera,
            ..
        } = features;
        let weapon = features.weapon.kind;
        let [x, y] = [0, 1].map(|axis| Maybe(features.gaze.map(|gaze| gaze[axis])));
        let vectors =
            [reticle, location, ground_normal].map(|it| format!("{:.4},{:.4},{:.4}", it.x, it.y, it.z)).join(",");
        let flags = [
            features.reticle_on_enemy,
            features.gaze_on_weapon,
            features.gaze_on_enemy,
            features.gaze_on_hud,
            features.gaze_on_supply,
        ];
        let flags = flags.map(|flag| if flag { "1" } else { "0" }).join(",");
        let distance_m = Maybe(features.mean_enemy_distance_m);
        let steered_deg = expedition.steered_deg();
        self.sinks[0].line(format_args!(
            "{time_s:.6},{weapon},{x:.4},{y:.4},{vectors},{health},{flags},{enemies_active},{enemies_in_frame},{distance_m:.2},{room_m2},{kills},{camera},{:.3},{:.3}",
            steered_deg.x, steered_deg.y
        ));

        let totals = expedition.totals();
        let whole = |seconds: f64| (seconds + 1e-6).floor();
        if self.recent.back().is_some_and(|last| whole(last.seconds) < whole(totals.seconds)) {
            self.add_derived(totals);
        }
        let span_ends_s = f64::from(self.spans_written + 1) * Derived::SPAN_S;
        if let Some(span) = expedition.last_span().filter(|_| whole(totals.seconds) >= span_ends_s) {
            self.sinks[2].line(format_args!("{span_ends_s},{}", cells(span)));
            self.spans_written += 1;
        }
    }

    /// The last row is of the whole run.
    pub(super) fn finish(&mut self, world: &World) {
        if let Some(totals) =
            world.expedition().map(|it| it.totals()).filter(|totals| self.recent.back() != Some(totals))
        {
            self.add_derived(totals);
        }
    }

    fn add_derived(&mut self, totals: Totals) {
        let mut derived = totals.since(&Totals::default());
        for (feature, since) in
            [(Derived::CAMERA_SPEED, self.recent.back()), (Derived::MEAN_HEALTH, self.recent.front())]
        {
            derived.0[feature] = since.and_then(|since| totals.since(since).0[feature]);
        }
        let Sums { t_s, shots, hits, damage, clearings, turned_deg, jerk_deg_per_s3 } = Sums::of(totals);
        self.sinks[1].line(format_args!(
            "{t_s:.6},{},{shots},{hits},{damage},{clearings},{turned_deg:.2},{jerk_deg_per_s3:.1}",
            cells(derived)
        ));
        self.recent.push_back(totals);
        self.recent.drain(..self.recent.len().saturating_sub(HEALTH_OVER_S));
    }
}
