//! An expedition's own tables: the features of each frame, and those derived from them.

use std::collections::VecDeque;
use std::path::Path;

use serde::Deserialize;
use zr_rules::World;
use zr_rules::expedition::{Derived, Features, Totals};

use super::file_names::{DERIVED, FEATURES, SPANS};
use super::line_file::{LineFile, OrBlank};
use crate::files::Fault;

const FEATURE_COLUMNS: &str = "t_s,weapon,gaze_x,gaze_y,reticle_x,reticle_y,reticle_z,location_x,location_y,location_z,\
    normal_x,normal_y,normal_z,health,reticle_on_enemy,gaze_on_weapon,gaze_on_enemy,gaze_on_hud,gaze_on_supply,\
    enemies_active,enemies_in_frame,mean_enemy_distance_m,room_m2,kills,camera,steered_x_deg,steered_y_deg";
const SUM_COLUMNS: &str = "shots,hits,damage,clearings,turned_deg,jerk_deg_per_s3";
/// The mean health is over this many seconds. The camera's speed is over the last one.
const HEALTH_OVER_S: usize = 10;

/// The totals of one life so far, named as in `derived.csv`.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct LifeTotals {
    pub(crate) t_s: f64,
    pub(crate) shots: u32,
    pub(crate) hits: u32,
    pub(crate) damage: u32,
    pub(crate) clearings: u32,
    pub(crate) turned_deg: f64,
    pub(crate) jerk_deg_per_s3: f64,
}

impl LifeTotals {
    pub(crate) fn is_sound(&self) -> bool {
        self.hits <= self.shots
            && [self.t_s, self.turned_deg, self.jerk_deg_per_s3].iter().all(|value| (0.0..1e12).contains(value))
    }

    pub(crate) fn of(totals: Totals) -> Self {
        let Totals { seconds, shots, hits, damage, clearings, turned_deg, .. } = totals;
        Self { t_s: seconds, shots, hits, damage, clearings, turned_deg, jerk_deg_per_s3: totals.jerk_deg_per_s3() }
    }
}

pub(super) struct FeatureTables {
    /// The totals at each of the last rows, oldest first.
    recent: VecDeque<Totals>,
    spans_written: u32,
    features: LineFile,
    derived: LineFile,
    spans: LineFile,
}

fn cells(derived: Derived) -> String {
    derived.0.map(|value| format!("{:.3}", OrBlank(value))).join(",")
}

impl FeatureTables {
    pub(super) fn create(folder: &Path) -> Result<Self, Fault> {
        let file = |name, columns: &str| LineFile::create(folder.join(name), columns);
        let derived = Derived::NAMES.join(",");
        Ok(Self {
            recent: [Totals::default()].into(),
            spans_written: 0,
            features: file(FEATURES, FEATURE_COLUMNS)?,
            derived: file(DERIVED, &format!("t_s,{derived},{SUM_COLUMNS}"))?,
            spans: file(SPANS, &format!("t_s,{derived}"))?,
        })
    }

    pub(super) fn files(&mut self) -> [&mut LineFile; 3] {
        [&mut self.features, &mut self.derived, &mut self.spans]
    }

    pub(super) fn add_frame(&mut self, world: &World) {
        let Some(expedition) = world.expedition() else { return };
        let Some(features) = world.features() else { return };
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
        let [x, y] = [0, 1].map(|axis| OrBlank(features.gaze.map(|gaze| gaze[axis])));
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
        let distance_m = OrBlank(features.mean_enemy_distance_m);
        let steered_deg = expedition.steered_deg();
        self.features.line(format_args!(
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
            self.spans.line(format_args!("{span_ends_s},{}", cells(span)));
            self.spans_written += 1;
        }
    }

    /// Adds a last row, which covers the whole run.
    pub(super) fn finish(&mut self, world: &World) {
        let Some(expedition) = world.expedition() else { return };
        let totals = expedition.totals();
        if self.recent.back() != Some(&totals) {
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
        let LifeTotals { t_s, shots, hits, damage, clearings, turned_deg, jerk_deg_per_s3 } = LifeTotals::of(totals);
        self.derived.line(format_args!(
            "{t_s:.6},{},{shots},{hits},{damage},{clearings},{turned_deg:.2},{jerk_deg_per_s3:.1}",
            cells(derived)
        ));
        self.recent.push_back(totals);
        self.recent.drain(..self.recent.len().saturating_sub(HEALTH_OVER_S));
    }
}
