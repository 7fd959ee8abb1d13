//! The one skeleton that all zombies share. At rest it stands with its arms hanging.

use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};

pub(crate) const JOINTS: usize = 12;
pub(crate) const HIPS: usize = 0;
pub(crate) const CHEST: usize = 1;
pub(crate) const HEAD: usize = 2;
pub(crate) const JAW: usize = 3;
/// Each pair is the limb at -x, then the one at +x.
pub(crate) const ARM: [usize; 2] = [4, 5];
pub(crate) const FOREARM: [usize; 2] = [6, 7];
pub(crate) const THIGH: [usize; 2] = [8, 9];
pub(crate) const SHIN: [usize; 2] = [10, 11];
/// The sign of x for each limb of a pair.
pub(crate) const SIDE: [f32; 2] = [-1.0, 1.0];

/// Each joint's parent and pivot. A parent comes before its children.
const BONES: [(usize, Vec3); JOINTS] = [
    (HIPS, vec3(0.0, 0.95, 0.0)),
    (HIPS, vec3(0.0, 1.02, 0.0)),
    (CHEST, vec3(0.0, 1.55, 0.02)),
    (HEAD, vec3(0.0, 1.68, -0.02)),
    (CHEST, vec3(-0.3, 1.46, 0.0)),
    (CHEST, vec3(0.3, 1.46, 0.0)),
    (ARM[0], vec3(-0.32, 1.14, 0.0)),
    (ARM[1], vec3(0.32, 1.14, 0.0)),
    (HIPS, vec3(-0.12, 0.92, 0.0)),
    (HIPS, vec3(0.12, 0.92, 0.0)),
    (THIGH[0], vec3(-0.13, 0.5, 0.0)),
    (THIGH[1], vec3(0.13, 0.5, 0.0)),
];

pub(crate) fn pivot(joint: usize) -> Vec3 {
    BONES[joint].1
}

/// Each joint's Euler angles and offset from rest. A positive rotation about x
/// leans the chest forward and swings a hanging limb back.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pose {
    pub(crate) rotation_deg: [Vec3; JOINTS],
    pub(crate) offset_m: [Vec3; JOINTS],
}

impl Pose {
    pub(crate) fn blend(mut self, other: &Self, share: f32) -> Self {
        for joint in 0..JOINTS {
            self.rotation_deg[joint] = self.rotation_deg[joint].lerp(other.rotation_deg[joint], share);
            self.offset_m[joint] = self.offset_m[joint].lerp(other.offset_m[joint], share);
        }
        self
    }

    pub(crate) fn matrices(&self) -> [Affine3A; JOINTS] {
        let mut matrices = [Affine3A::IDENTITY; JOINTS];
        for (joint, (parent, pivot)) in BONES.into_iter().enumerate() {
            let [x, y, z] = self.rotation_deg[joint].to_array().map(f32::to_radians);
            let local = Affine3A::from_rotation_translation(
                Quat::from_euler(EulerRot::YXZ, y, x, z),
                pivot + self.offset_m[joint],
            );
            matrices[joint] = matrices[parent] * local * Affine3A::from_translation(-pivot);
        }
        matrices
    }
}
