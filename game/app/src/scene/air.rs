//! Sky, light and fog, which change slowly from one stage to the next.

use glam::Vec3;
use zr_assets::{ModelId, SCENERIES, Scenery, TO_MOON};
use zr_rules::{Event, Happening, World};
use zr_shaders::{Atmosphere, Instance};

use super::{Canvas, bytes, color};

const CHANGE_S: f32 = 5.0;
const LANTERN: Vec3 = Vec3::new(0.5, 0.36, 0.17);
const FLASH: Vec3 = Vec3::new(0.55, 0.42, 0.2);
const WOUND: Vec3 = Vec3::new(0.95, 0.16, 0.16);
const WOUND_FLASH_S: f32 = 0.3;

#[derive(Clone, Default)]
pub(super) struct Air {
    stage_began_s: f64,
}

impl Air {
    pub(super) fn listen(&mut self, event: Event) {
        match event.happening {
            Happening::Stage { .. } => self.stage_began_s = event.time_s,
            Happening::Gate { clearing: clearing @ 1.. }
                if stage_of_clearing(clearing) != stage_of_clearing(clearing - 1) =>
            {
                self.stage_began_s = event.time_s
            }
            _ => {}
        }
    }

    pub(super) fn draw(&self, world: &World, canvas: &mut Canvas) {
        let tuning = &world.config().tuning;
        let stage =
            world.expedition().map_or(world.status().stage, |it| stage_of_clearing(it.terrain().section().number));
        let before = stage.saturating_sub(1);
        let share = (canvas.since(self.stage_began_s) / CHANGE_S).min(1.0);
        let blend = |part: fn(&Scenery) -> u32| color(part(scenery(before))).lerp(color(part(scenery(stage))), share);
        let [from, to] = [before, stage].map(|stage| tuning.progression.stages[stage].visibility);
        let visibility = world.expedition().map_or(from + (to - from) * share, |it| it.table().visibility);
        // A blow reddens the light itself. A veil over the window would double a weak machine's frame time.
        let hurt_at_s = world.status().hurt_at_s.filter(|_| !world.config().options.calm);
        let reddened = hurt_at_s.map_or(0.0, |at_s| 0.45 * (1.0 - canvas.since(at_s) / WOUND_FLASH_S).max(0.0));
        let padded = |color: Vec3| color.extend(0.0).into();
        let lit = |part| padded(Vec3::lerp(blend(part), WOUND, reddened));
        canvas.list.atmosphere = Atmosphere {
            zenith: lit(|scenery| scenery.zenith),
            fog: lit(|scenery| scenery.fog),
            afterglow: lit(|scenery| scenery.afterglow),
            ambient: lit(|scenery| scenery.ambient),
            moonlight: lit(|scenery| scenery.moonlight),
            lantern: padded(LANTERN + FLASH * super::gun::flash(world)),
            to_moon: padded(to_moonlight()),
            fog_m: tuning.attention.fog_m * visibility,
            clear_m: tuning.attention.range_m * visibility,
            wind: [1.1, 1.7].map(|radians_per_s| 0.1 * (canvas.time_s * radians_per_s).sin() as f32),
        };
        canvas.add(ModelId::Sky, Instance::default());
        canvas.add(ModelId::Moon, Instance { tint: bytes(blend(|scenery| scenery.moon), 1.0), ..Instance::default() });
    }
}

/// Higher than the moon that is drawn, whose shadows would be so long as to cover everything.
pub(super) fn to_moonlight() -> Vec3 {
    (TO_MOON + Vec3::new(0.3, 0.45, 0.0)).normalize()
}

pub(super) fn scenery(stage: usize) -> &'static Scenery {
    &SCENERIES[stage % SCENERIES.len()]
}

/// The look changes every few clearings.
pub(super) fn stage_of_clearing(clearing: u8) -> usize {
    (usize::from(clearing) * 2 / 7).min(SCENERIES.len() - 1)
}
