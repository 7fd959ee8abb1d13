//! A revolver in a gloved hand. Like all weapons it points to -z, away from the player.

use glam::{Vec3, vec3};

use super::weapons::{BRASS, DARK, STEEL};
use crate::mesh::{Mesh, Paint};

/// The end of the revolver's barrel, from the model's origin.
pub const MUZZLE: Vec3 = vec3(0.0, 0.062, -0.27);

/// Where the hand's forearm ends.
pub const ELBOW: Vec3 = vec3(0.11, -0.17, 0.36);
const COAT: Paint = Paint::new(0x3c4458);

pub(super) fn revolver(mesh: &mut Mesh) {
    pistol(mesh);
    hand(mesh);
}

pub(super) fn pistol(mesh: &mut Mesh) {
    let wood = Paint::new(0x6a3a22);
    let along = |mesh: &mut Mesh, y: f32, stations: &[(f32, f32)], sides, paint| {
        mesh.tube(&stations.iter().map(|&(z, radius)| (vec3(0.0, y, z), radius)).collect::<Vec<_>>(), sides, paint);
    };
    along(mesh, MUZZLE.y, &[(-0.06, 0.0135), (MUZZLE.z, 0.0125), (MUZZLE.z - 0.001, 0.0)], 6, STEEL);
    along(mesh, 0.04, &[(-0.06, 0.008), (-0.2, 0.007), (-0.205, 0.0)], 4, DARK);
    along(mesh, 0.046, &[(-0.01, 0.0), (-0.012, 0.024), (-0.02, 0.029), (-0.066, 0.029), (-0.074, 0.018)], 6, DARK);
    mesh.cuboid(vec3(0.0, 0.046, -0.035), vec3(0.009, 0.034, 0.052), STEEL);
    mesh.block(vec3(0.0, 0.072, -0.252), [0.002, 0.013], vec3(0.0, 0.09, -0.258), [0.002, 0.004], BRASS);
    mesh.block(vec3(0.0, 0.06, 0.02), [0.004, 0.008], vec3(0.0, 0.088, 0.038), [0.005, 0.006], BRASS);
    mesh.block(vec3(0.0, -0.085, 0.062), [0.015, 0.024], vec3(0.0, 0.04, 0.02), [0.012, 0.016], wood);
}

pub(super) fn hand(mesh: &mut Mesh) {
    let glove = Paint::new(0x70503c).mottled(0.05);
    mesh.lump(vec3(0.008, -0.022, 0.055), vec3(0.036, 0.05, 0.046), 7, glove);
    for finger in 0..3 {
        let y = -0.008 - 0.022 * finger as f32;
        let z = 0.012 + 0.007 * finger as f32;
        mesh.lump(vec3(-0.004, y, z), vec3(0.028, 0.014, 0.022), 6, glove);
    }
    mesh.lump(vec3(-0.02, 0.014, 0.034), vec3(0.012, 0.014, 0.036), 6, glove);
    mesh.tube(&[(vec3(0.012, -0.03, 0.07), 0.027), (vec3(0.022, -0.045, 0.11), 0.028)], 6, glove);
    let cuff = vec3(0.02, -0.042, 0.1);
    mesh.tube(&[(cuff, 0.0), (cuff + vec3(0.001, -0.002, 0.004), 0.041), (ELBOW, 0.058)], 6, COAT);
}

/// The upper arm, from an elbow at the origin to a shoulder a metre above it.
pub(super) fn sleeve(mesh: &mut Mesh) {
    let stations = [(-0.06, 0.0), (-0.03, 0.05), (0.02, 0.066), (1.0, 0.08)];
    mesh.tube(&stations.map(|(y, radius)| (Vec3::Y * y, radius)), 6, COAT);
}
