//! The player's own figure, for the third person. The head and the weapon's arm are models of their own, so that each can
//! be turned toward something.

use glam::{Vec3, vec3};

use crate::Clip;
use crate::mesh::{Mesh, Paint};
use crate::skeleton::{ARM, CHEST, FOREARM, HEAD, HIPS, SHIN, THIGH, pivot};

/// From the shoulder to the hand, while the arm hangs.
pub const WRIST: Vec3 = vec3(0.0, -0.66, 0.0);
/// Cool and dark, as no zombie is.
const COAT: Paint = Paint::new(0x3c6078).mottled(0.1);
const LEATHER: Paint = Paint::new(0x70503c);
const TROUSERS: Paint = Paint::new(0x3c3848);
const SCARF: Paint = Paint::new(0xd04838);

/// Where a part is joined to the body.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum HunterJoint {
    Neck,
    /// The right one, which holds the weapon.
    Shoulder,
}

impl HunterJoint {
    fn index(self) -> usize {
        match self {
            Self::Neck => HEAD,
            Self::Shoulder => ARM[0],
        }
    }

    pub fn at_rest(self) -> Vec3 {
        pivot(self.index())
    }

    pub fn posed(self, clip: Clip, progress: f32) -> Vec3 {
        clip.pose(progress.clamp(0.0, 1.0)).matrices()[CHEST].transform_point3(self.at_rest())
    }
}

pub(super) fn body(mesh: &mut Mesh) {
    mesh.joint = HIPS as u8;
    mesh.block(Vec3::Y * 0.72, [0.24, 0.17], Vec3::Y * 1.05, [0.18, 0.12], COAT);
    mesh.joint = CHEST as u8;
    mesh.block(Vec3::Y * 1.03, [0.18, 0.12], Vec3::Y * 1.52, [0.26, 0.13], COAT);
    mesh.cuboid(Vec3::Y * 1.06, vec3(0.195, 0.035, 0.135), LEATHER);
    mesh.cuboid(vec3(0.0, 1.29, -0.19), vec3(0.14, 0.15, 0.07), LEATHER);
    mesh.lump(Vec3::Y * 1.55, vec3(0.16, 0.07, 0.15), 6, SCARF);
    mesh.two_sided_triangle([vec3(0.03, 1.56, -0.12), vec3(0.14, 1.56, -0.08), vec3(0.24, 1.44, -0.5)], SCARF);
    limb(mesh, 1, FOREARM[1]);
    for side in 0..2 {
        let knee = pivot(SHIN[side]);
        mesh.joint = THIGH[side] as u8;
        mesh.tube(&[(pivot(THIGH[side]), 0.115), (knee - Vec3::Y * 0.04, 0.09)], 5, TROUSERS);
        mesh.joint = SHIN[side] as u8;
        mesh.tube(&[(knee + Vec3::Y * 0.03, 0.09), (knee.with_y(0.08), 0.07)], 5, LEATHER);
        mesh.block(knee.with_y(0.0) + Vec3::Z * 0.06, [0.07, 0.15], knee.with_y(0.11), [0.06, 0.08], LEATHER);
    }
}

/// It is mostly seen from behind, so a long peak and a lamp show which way it faces.
pub(super) fn head(mesh: &mut Mesh) {
    mesh.joint = HEAD as u8;
    let cap = Paint::new(0xe0b050);
    mesh.block(vec3(0.0, 1.58, 0.03), [0.1, 0.11], vec3(0.0, 1.8, 0.03), [0.125, 0.125], Paint::new(0xf0b890));
    mesh.block(vec3(0.0, 1.6, -0.06), [0.11, 0.06], vec3(0.0, 1.8, -0.04), [0.135, 0.085], Paint::new(0x503020));
    mesh.block(vec3(0.0, 1.79, 0.02), [0.145, 0.15], vec3(0.0, 1.9, 0.02), [0.1, 0.1], cap);
    mesh.block(vec3(0.0, 1.79, 0.25), [0.1, 0.13], vec3(0.0, 1.815, 0.22), [0.11, 0.1], cap);
    mesh.cuboid(vec3(0.0, 1.89, 0.1), vec3(0.04, 0.035, 0.07), Paint::new(0x8cdcff).glowing());
}

/// It is straight, so that it can be pointed.
pub(super) fn arm(mesh: &mut Mesh) {
    limb(mesh, 0, ARM[0]);
}

fn limb(mesh: &mut Mesh, side: usize, forearm_joint: usize) {
    let shoulder = pivot(ARM[side]);
    let elbow = pivot(FOREARM[side]);
    mesh.joint = ARM[side] as u8;
    mesh.tube(
        &[(shoulder + Vec3::Y * 0.08, 0.0), (shoulder + Vec3::Y * 0.03, 0.09), (elbow - Vec3::Y * 0.03, 0.07)],
        5,
        COAT,
    );
    mesh.joint = forearm_joint as u8;
    mesh.tube(&[(elbow + Vec3::Y * 0.03, 0.07), (shoulder + WRIST * 0.92, 0.055)], 5, COAT);
    mesh.lump(shoulder + WRIST, Vec3::splat(0.065), 5, LEATHER);
}
