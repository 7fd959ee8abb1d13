//! Sky, light and fog, which change slowly from one stage to the next.

use glam::Vec3;
use zr_assets::{ModelId, SCENERIES, Scenery};
use zr_rules::World;
use zr_shaders::{Atmosphere, Instance};

use super::canvas::{Canvas, color, rgba8, to_moonlight};

const TRANSITION_S: f32 = 5.0;
const LANTERN_LIGHT: Vec3 = Vec3::new(0.5, 0.36, 0.17);
const MUZZLE_LIGHT: Vec3 = Vec3::new(0.55, 0.42, 0.2);
const MIST: u32 = 0x34385c;
const DAMAGE_LIGHT: Vec3 = Vec3::new(0.95, 0.16, 0.16);
const DAMAGE_FLASH_S: f32 = 0.3;

/// What a mode decides about the atmosphere.
pub(super) struct Lighting {
    /// The scenery that a transition starts from, and the current one.
    pub sceneries: [&'static Scenery; 2],
    /// For each of the two, a factor on the fog's distances.
    pub visibilities: [f32; 2],
    /// From 0 to 1.
    pub muzzle_flash: f32,
    /// From 0 to 1, at which it hides everything.
    pub mist: f32,
    /// Threats stand clear of the fog at any distance.
    pub shows_all_threats: bool,
    pub has_sun: bool,
}

impl Lighting {
    pub fn of_stage(stage: usize, visibilities: [f32; 2], muzzle_flash: f32) -> Self {
        let sceneries = [stage.saturating_sub(1), stage].map(scenery);
        Self { sceneries, visibilities, muzzle_flash, mist: 0.0, shows_all_threats: false, has_sun: false }
    }
}

/// The cross-fade from the previous stage's atmosphere to the current one's.
#[derive(Clone, Copy, Default)]
pub(super) struct StageTransition {
    started_s: f64,
}

impl StageTransition {
    pub fn start(&mut self, time_s: f64) {
        self.started_s = time_s;
    }
}

pub(super) fn draw(world: &World, lighting: Lighting, transition: StageTransition, canvas: &mut Canvas) {
    let progress = (canvas.since(transition.started_s) / TRANSITION_S).min(1.0);
    let [previous, current] = lighting.sceneries;
    let blend = |part: fn(&Scenery) -> u32| {
        color(part(previous)).lerp(color(part(current)), progress).lerp(color(MIST), lighting.mist)
    };
    let [previous_visibility, visibility] = lighting.visibilities;
    let visibility = previous_visibility + (visibility - previous_visibility) * progress;
    let visibility = visibility * ((1.0 - lighting.mist) * (1.0 - lighting.mist)).max(0.02);

    let redness = damage_flash(world, canvas);
    let padded = |color: Vec3| color.extend(0.0).into();
    let light = |part| padded(Vec3::lerp(blend(part), DAMAGE_LIGHT, redness));
    let attention = &world.config().tuning.attention;
    // The rules measure from the runner, and the shaders from the camera.
    let boom_m = canvas.camera.boom.z;
    canvas.list.atmosphere = Atmosphere {
        zenith: light(|scenery| scenery.zenith),
        fog: light(|scenery| scenery.fog),
        afterglow: light(|scenery| scenery.afterglow),
        ambient: light(|scenery| scenery.ambient),
        moonlight: light(|scenery| scenery.moonlight),
        lantern: padded(LANTERN_LIGHT + MUZZLE_LIGHT * lighting.muzzle_flash),
        to_moon: padded(to_moonlight()),
        fog_m: attention.fog_m * visibility + boom_m,
        clear_m: if lighting.shows_all_threats { attention.fog_m } else { attention.range_m * visibility + boom_m },
        wind: [1.1, 1.7].map(|radians_per_s| 0.1 * (canvas.time_s * radians_per_s).sin() as f32),
    };
    canvas.add(ModelId::Sky, Instance::default());
    let light = if lighting.has_sun { ModelId::Sun } else { ModelId::Moon };
    canvas.add(light, Instance { tint: rgba8(blend(|scenery| scenery.moon), 1.0), ..Instance::default() });
}

/// How far damage has turned the light red. A red overlay on the window would double a weak machine's frame time.
fn damage_flash(world: &World, canvas: &Canvas) -> f32 {
    match world.status().hurt_at_s {
        Some(at_s) if !world.config().options.calm => 0.45 * (1.0 - canvas.since(at_s) / DAMAGE_FLASH_S).max(0.0),
        _ => 0.0,
    }
}

pub(super) fn scenery(stage: usize) -> &'static Scenery {
    &SCENERIES[stage % SCENERIES.len()]
}
