//! The movements of the zombies and the runner, baked into rows of joint matrices that the vertex shader blends.

use std::f32::consts::{PI, TAU};

use glam::{Mat4, Vec3, vec3};
use strum::VariantArray;
use zr_shaders::Poses;

use crate::skeleton::{ARM, CHEST, FOREARM, HEAD, HIPS, JAW, JOINTS, Pose, SHIN, SIDE, THIGH};

/// The number of intervals between a clip's keyframes. A clip has one row more, for its final pose.
const INTERVALS: u32 = 24;

/// An animation of the skeleton that all zombies share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, VariantArray)]
#[non_exhaustive]
pub enum Clip {
    Walk,
    Limp,
    Run,
    Crawl,
    Attack,
    Flinch,
    FallBack,
    Crumple,
    Spin,
    LoseHead,
    Slump,
    /// A bat's or a moth's wings.
    Flap,
    /// A spider's legs.
    Scuttle,
    /// A banshee's floating, with her arms spread.
    Wail,
    /// From a mourner's hands over her face to their reaching out.
    Unveil,
    /// The Gravewarden's breathing, with its arms held wide.
    Loom,
    /// The Moon Hag's swaying, with her arms raised.
    Conjure,
    /// The player's own run, and three poses that are blended over it.
    Stride,
    Stand,
    Leap,
    Duck,
}

impl Clip {
    /// The death animations of zombies that walk upright.
    pub const DEATHS: [Self; 4] = [Self::FallBack, Self::Crumple, Self::Spin, Self::LoseHead];

    /// The clip's row in [`poses`] at a `progress` from 0 to 1. Row 0 belongs to no clip: it is the rest pose.
    pub fn row(self, progress: f32) -> f32 {
        (1 + self as u32 * (INTERVALS + 1)) as f32 + progress.clamp(0.0, 1.0) * INTERVALS as f32
    }

    pub(crate) fn pose(self, t: f32) -> Pose {
        match self {
            Self::Walk => walk(t),
            Self::Limp => limp(t),
            Self::Run => run(t),
            Self::Crawl => crawl(t),
            Self::Attack => attack(t),
            Self::Flinch => walk(0.0).blend(&recoiling(), (t.sqrt() * PI).sin()),
            Self::FallBack => recoiling().blend(&lying(-90.0, vec3(0.0, 0.0, -0.9)), ease_in(t)),
            Self::Crumple => kneeling(t * 2.2).blend(&lying(90.0, vec3(0.0, 0.0, 0.4)), ease_in(t * 1.7 - 0.7)),
            Self::Spin => spin(t),
            Self::LoseHead => lose_head(t),
            Self::Slump => crawl(0.0).blend(&lying(90.0, vec3(0.0, 0.0, -0.4)), ease_in(t * 1.5)),
            Self::Flap => spreading(30.0 * (TAU * t).sin(), 0.0),
            Self::Scuttle => spreading(9.0 * (TAU * t).sin(), -18.0 * (TAU * t).sin()),
            Self::Wail => wail(t, 38.0),
            Self::Conjure => wail(t, 100.0),
            Self::Unveil => weeping().blend(&attack(0.25), t),
            Self::Loom => loom(t),
            Self::Stride => stride(t),
            Self::Stand => spreading(8.0, 0.0),
            Self::Leap => leap(),
            Self::Duck => duck(),
        }
    }
}

/// Bakes every clip into one table, with a row of joint matrices for each keyframe.
pub fn poses() -> Poses {
    let baked =
        Clip::VARIANTS.iter().flat_map(|clip| (0..=INTERVALS).map(|row| clip.pose(row as f32 / INTERVALS as f32)));
    let matrices = std::iter::once(Pose::default()).chain(baked).flat_map(|pose| pose.matrices());
    let texels = matrices.flat_map(|matrix| [0, 1, 2].map(|row| Mat4::from(matrix).row(row).to_array()));
    Poses { joints: JOINTS as u32, texels: texels.collect() }
}

/// Legs for any gait: each swings by `stride_deg`, and its knee bends on the way forward.
fn stepping(t: f32, stride_deg: f32, knee_deg: f32) -> Pose {
    let mut pose = Pose::default();
    for side in 0..2 {
        let (sin, cos) = (TAU * (t + 0.5 * side as f32)).sin_cos();
        pose.rotation_deg[THIGH[side]] = vec3(-8.0 - stride_deg * sin, 0.0, SIDE[side] * 4.0);
        pose.rotation_deg[SHIN[side]].x = 10.0 + knee_deg * cos.max(0.0);
    }
    pose.offset_m[HIPS].y = -0.04 + 0.025 * (2.0 * TAU * t).cos();
    pose
}

fn walk(t: f32) -> Pose {
    let mut pose = stepping(t, 24.0, 42.0);
    let (sin, cos) = (TAU * t).sin_cos();
    pose.rotation_deg[HIPS] = vec3(0.0, 7.0 * sin, 4.0 * cos);
    pose.rotation_deg[CHEST] = vec3(13.0, -9.0 * sin, 5.0 - 8.0 * cos);
    pose.rotation_deg[HEAD] = vec3(-12.0, 5.0 * sin, -16.0 + 6.0 * sin);
    pose.rotation_deg[JAW].x = 20.0 + 9.0 * (2.0 * TAU * t).sin();
    // Reaching a little apart, so that the arms show from the front.
    for side in 0..2 {
        pose.rotation_deg[ARM[side]] = vec3(-80.0 + SIDE[side] * (11.0 + 7.0 * sin), SIDE[side] * 20.0, 0.0);
        pose.rotation_deg[FOREARM[side]].x = -12.0 + 8.0 * cos;
    }
    pose
}

fn limp(t: f32) -> Pose {
    let mut pose = walk(t);
    let sin = (TAU * t).sin();
    pose.rotation_deg[THIGH[0]] = vec3(8.0 - 12.0 * sin, -25.0, -11.0);
    pose.rotation_deg[SHIN[0]].x = 14.0;
    pose.rotation_deg[CHEST].z = 13.0 + 8.0 * sin;
    pose.rotation_deg[HEAD].z = 14.0;
    pose.rotation_deg[ARM[0]] = vec3(-12.0 + 16.0 * sin, 0.0, -20.0);
    pose.rotation_deg[ARM[1]].x -= 22.0;
    pose
}

fn run(t: f32) -> Pose {
    let mut pose = stepping(t, 50.0, 85.0);
    let sin = (TAU * t).sin();
    pose.offset_m[HIPS].y = -0.06 - 0.05 * (2.0 * TAU * t).cos();
    pose.rotation_deg[CHEST] = vec3(32.0, -16.0 * sin, 5.0 * sin);
    pose.rotation_deg[HEAD] = vec3(-34.0, 12.0 * sin, 0.0);
    pose.rotation_deg[JAW].x = 34.0;
    for side in 0..2 {
        pose.rotation_deg[ARM[side]] = vec3(-35.0 - SIDE[side] * 62.0 * sin, 0.0, SIDE[side] * 32.0);
        pose.rotation_deg[FOREARM[side]].x = -50.0;
    }
    pose
}

fn stride(t: f32) -> Pose {
    let mut pose = stepping(t, 44.0, 85.0);
    let sin = (TAU * t).sin();
    pose.offset_m[HIPS].y = -0.05 - 0.035 * (2.0 * TAU * t).cos();
    pose.rotation_deg[CHEST] = vec3(12.0, -8.0 * sin, 0.0);
    pose.rotation_deg[ARM[1]] = vec3(-10.0 - 45.0 * sin, 0.0, 12.0);
    pose.rotation_deg[FOREARM[1]].x = -80.0;
    pose
}

fn leap() -> Pose {
    let mut pose = spreading(65.0, 10.0);
    pose.rotation_deg[CHEST].x = 20.0;
    for (side, thigh_deg) in [-85.0, -25.0].into_iter().enumerate() {
        pose.rotation_deg[THIGH[side]].x = thigh_deg;
        pose.rotation_deg[SHIN[side]].x = 100.0;
    }
    pose
}

fn duck() -> Pose {
    let mut pose = spreading(40.0, 0.0);
    pose.offset_m[HIPS].y = -0.5;
    pose.rotation_deg[CHEST].x = 58.0;
    for side in 0..2 {
        pose.rotation_deg[THIGH[side]] = vec3(-78.0, 0.0, SIDE[side] * 16.0);
        pose.rotation_deg[SHIN[side]].x = 130.0;
    }
    pose
}

fn crawl(t: f32) -> Pose {
    let mut pose = Pose::default();
    let (sin, cos) = (TAU * t).sin_cos();
    pose.offset_m[HIPS] = vec3(0.0, -0.52, -0.25);
    pose.rotation_deg[HIPS] = vec3(76.0, 7.0 * sin, 0.0);
    pose.rotation_deg[HEAD] = vec3(-72.0, 0.0, 12.0 * sin);
    pose.rotation_deg[JAW].x = 30.0;
    for side in 0..2 {
        pose.rotation_deg[ARM[side]] = vec3(-100.0 + SIDE[side] * 30.0 * sin, 0.0, SIDE[side] * 52.0);
        pose.rotation_deg[FOREARM[side]] = vec3(-18.0 * (SIDE[side] * cos).max(0.0), 0.0, SIDE[side] * -48.0);
        pose.rotation_deg[THIGH[side]] = vec3(-50.0 - SIDE[side] * 22.0 * sin, 0.0, SIDE[side] * 32.0);
        pose.rotation_deg[SHIN[side]].x = 68.0;
    }
    pose
}

fn attack(t: f32) -> Pose {
    let mut pose = stepping(0.2, 26.0, 20.0);
    pose.rotation_deg[CHEST] = vec3(16.0 - 9.0 * (2.0 * TAU * t).cos(), 20.0 * (TAU * t).sin(), 0.0);
    pose.rotation_deg[HEAD].x = -8.0;
    pose.rotation_deg[JAW].x = 38.0;
    for side in 0..2 {
        let raised = SIDE[side] * (TAU * t).cos();
        pose.rotation_deg[ARM[side]] = vec3(-115.0 - 45.0 * raised, 0.0, SIDE[side] * (18.0 + 16.0 * raised));
        pose.rotation_deg[FOREARM[side]].x = -28.0;
    }
    pose
}

/// Both arms are raised sideways, and both forearms further.
fn spreading(arm_deg: f32, forearm_deg: f32) -> Pose {
    let mut pose = Pose::default();
    for side in 0..2 {
        pose.rotation_deg[ARM[side]].z = SIDE[side] * arm_deg;
        pose.rotation_deg[FOREARM[side]].z = SIDE[side] * forearm_deg;
    }
    pose
}

fn wail(t: f32, arm_deg: f32) -> Pose {
    let (sin, cos) = (TAU * t).sin_cos();
    let mut pose = spreading(arm_deg + 12.0 * sin, 25.0 * cos);
    pose.rotation_deg[HEAD].z = 7.0 * sin;
    pose.rotation_deg[JAW].x = 38.0 + 10.0 * cos;
    pose
}

fn weeping() -> Pose {
    let mut pose = Pose::default();
    pose.rotation_deg[HEAD].x = 20.0;
    for side in 0..2 {
        pose.rotation_deg[ARM[side]] = vec3(-68.0, SIDE[side] * -42.0, 0.0);
        pose.rotation_deg[FOREARM[side]].x = -112.0;
    }
    pose
}

fn loom(t: f32) -> Pose {
    let sin = (TAU * t).sin();
    let mut pose = spreading(72.0 + 2.0 * sin, 42.0 - 4.0 * sin);
    pose.rotation_deg[HEAD] = vec3(10.0, 0.0, 4.0 * sin);
    pose.rotation_deg[JAW].x = 22.0 + 12.0 * sin;
    pose
}

fn recoiling() -> Pose {
    let mut pose = stepping(0.1, 22.0, 30.0);
    pose.rotation_deg[CHEST] = vec3(-26.0, 22.0, 0.0);
    pose.rotation_deg[HEAD].x = -28.0;
    pose.rotation_deg[JAW].x = 36.0;
    for side in 0..2 {
        pose.rotation_deg[ARM[side]] = vec3(-60.0, 0.0, SIDE[side] * 62.0);
    }
    pose
}

fn kneeling(t: f32) -> Pose {
    let mut down = Pose::default();
    down.offset_m[HIPS].y = -0.42;
    down.rotation_deg[HEAD].x = 32.0;
    for shin in SHIN {
        down.rotation_deg[shin].x = 92.0;
    }
    recoiling().blend(&down, ease_in(t))
}

fn lying(pitch_deg: f32, slide_m: Vec3) -> Pose {
    let mut pose = Pose::default();
    pose.offset_m[HIPS] = slide_m - Vec3::Y * 0.78;
    pose.rotation_deg[HIPS].x = pitch_deg;
    pose.rotation_deg[HEAD].y = 50.0;
    for side in 0..2 {
        pose.rotation_deg[ARM[side]].z = SIDE[side] * 85.0 + 35.0;
        pose.rotation_deg[THIGH[side]].z = SIDE[side] * 14.0;
    }
    pose
}

fn spin(t: f32) -> Pose {
    let mut pose = recoiling().blend(&lying(90.0, vec3(0.7, 0.0, -0.5)), ease_in(t * 1.25 - 0.25));
    pose.rotation_deg[HIPS].y = 480.0 * t * (2.0 - t);
    pose
}

fn lose_head(t: f32) -> Pose {
    let mut pose = kneeling(t * 1.8).blend(&lying(-90.0, vec3(0.0, 0.0, -0.4)), ease_in(t * 2.0 - 1.0));
    pose.offset_m[HEAD] = vec3(0.5 * t, 3.6 * t * (1.0 - t) + 0.5 * t, 0.0);
    pose.rotation_deg[HEAD] = vec3(-360.0 * t, 0.0, 90.0 * t);
    pose
}

/// An easing curve from 0 to 1 that accelerates, as a fall does.
fn ease_in(t: f32) -> f32 {
    let t = t.clamp(0.0, 1.0);
    t * (0.4 + 0.6 * t)
}
