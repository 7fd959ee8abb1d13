//! The props beside the path. All are darker than the threats, so that none is mistaken for one.

use glam::{Affine3A, Vec3, vec3};

use crate::mesh::{Mesh, Paint, on_circle};

const WOOD: Paint = Paint::new(0x64503f).mottled(0.12);
const STONE: Paint = Paint::new(0x72728a).mottled(0.08);
const IRON: Paint = Paint::new(0x26222c);
const LEAVES: Paint = Paint::new(0xc8c8c8).tinted().swaying().mottled(0.14);

pub(super) const LAMP: Vec3 = vec3(0.62, 2.2, 0.0);

pub(super) fn bush(mesh: &mut Mesh) {
    mesh.lump(vec3(0.0, 0.35, 0.0), vec3(0.85, 0.65, 0.8), 5, LEAVES);
    mesh.lump(vec3(0.75, 0.2, 0.3), vec3(0.55, 0.42, 0.55), 4, LEAVES);
}

pub(super) fn boulder(mesh: &mut Mesh) {
    mesh.lump(vec3(0.0, 0.2, 0.0), vec3(0.85, 0.62, 0.7), 5, Paint::new(0x56566a).mottled(0.1));
    mesh.lump(vec3(-0.85, 0.05, 0.35), vec3(0.35, 0.28, 0.35), 4, Paint::new(0x56566a));
}

pub(super) fn stump(mesh: &mut Mesh) {
    let ring = |mesh: &mut Mesh, radius_m: f32, low_m: f32, high_m: f32| -> Vec<Vec3> {
        (0..6).map(|side| on_circle(side as f32 / 6.0) * radius_m + Vec3::Y * mesh.random(low_m, high_m)).collect()
    };
    let rings = [ring(mesh, 0.62, -0.2, -0.2), ring(mesh, 0.36, 0.2, 0.25), ring(mesh, 0.32, 0.5, 1.0)];
    mesh.loft(&rings, WOOD);
    mesh.loft(&[rings[2].clone(), vec![Vec3::Y * 0.5; 6]], Paint::new(0x96764e));
}

/// A fence that runs along the path.
pub(super) fn fence(mesh: &mut Mesh) {
    for z in [-1.5, 0.0, 1.5] {
        let top = vec3(0.0, 1.05, z) + mesh.jitter(0.13);
        mesh.tube(&[(vec3(0.0, -0.2, z), 0.08), (top, 0.08), (top + Vec3::Y * 0.14, 0.0)], 4, WOOD);
    }
    for (from, to) in [(vec3(0.0, 0.85, -1.8), vec3(0.0, 0.75, 1.8)), (vec3(0.0, 0.45, -1.7), vec3(0.0, 0.05, 0.9))] {
        mesh.tube(&[(from, 0.06), (to, 0.06)], 3, WOOD);
    }
}

/// A lantern on a post, whose arm points to +x.
pub(super) fn lantern(mesh: &mut Mesh) {
    mesh.tube(&[(vec3(0.0, -0.2, 0.0), 0.09), (vec3(-0.06, 1.6, 0.0), 0.07), (vec3(0.05, 2.75, 0.0), 0.05)], 4, WOOD);
    mesh.tube(&[(vec3(-0.12, 2.5, 0.0), 0.045), (LAMP + vec3(0.12, 0.42, 0.0), 0.035)], 3, WOOD);
    mesh.tube(&[(LAMP + Vec3::Y * 0.14, 0.2), (LAMP + Vec3::Y * 0.27, 0.02), (LAMP + Vec3::Y * 0.42, 0.02)], 4, IRON);
    mesh.block(LAMP - Vec3::Y * 0.14, [0.07; 2], LAMP + Vec3::Y * 0.14, [0.11; 2], Paint::new(0xffc860).glowing());
}

pub(super) fn toadstools(mesh: &mut Mesh) {
    for (foot, height_m) in [(vec3(0.0, 0.0, 0.0), 0.42), (vec3(0.3, 0.0, 0.15), 0.26), (vec3(-0.22, 0.0, 0.25), 0.18)]
    {
        let cap = foot * 1.2 + Vec3::Y * height_m;
        mesh.tube(&[(foot - Vec3::Y * 0.15, 0.05), (cap, 0.03)], 3, Paint::new(0xb0a898));
        mesh.tube(
            &[(cap - Vec3::Y * 0.03, height_m * 0.5), (cap + Vec3::Y * height_m * 0.3, 0.0)],
            6,
            Paint::new(0xe07038).glowing().mottled(0.15),
        );
    }
}

pub(super) fn gravestone(mesh: &mut Mesh) {
    mesh.transform = Affine3A::from_rotation_z(0.1) * Affine3A::from_rotation_x(-0.08);
    mesh.cuboid(vec3(0.0, 0.3, 0.0), vec3(0.36, 0.5, 0.09), STONE);
    mesh.block(vec3(0.0, 0.8, 0.0), [0.36, 0.09], vec3(0.0, 1.02, 0.0), [0.16, 0.09], STONE);
    mesh.patch(vec3(0.0, 0.6, 0.095), [0.03, 0.2], 0.0, IRON);
    mesh.patch(vec3(0.0, 0.68, 0.096), [0.13, 0.03], 0.0, IRON);
}

pub(super) fn cross(mesh: &mut Mesh) {
    mesh.transform = Affine3A::from_rotation_z(-0.13);
    mesh.block(vec3(0.0, -0.2, 0.0), [0.32; 2], vec3(0.0, 0.22, 0.0), [0.2; 2], STONE);
    mesh.cuboid(vec3(0.0, 0.85, 0.0), vec3(0.075, 0.7, 0.07), STONE);
    mesh.cuboid(vec3(0.0, 1.15, 0.0), vec3(0.38, 0.075, 0.065), STONE);
}

pub(super) fn reeds(mesh: &mut Mesh) {
    let shore = (0..7).map(|side| on_circle(side as f32 / 7.0) * mesh.random(1.0, 1.5) + Vec3::Y * 0.08).collect();
    mesh.loft(&[shore, vec![Vec3::Y * 0.08; 7]], Paint::new(0x3c6058).glowing().mottled(0.04));
    for _ in 0..9 {
        let foot = mesh.jitter(0.9).with_y(0.0);
        let tip = foot * 1.2 + Vec3::Y * mesh.random(0.9, 1.6);
        mesh.two_sided_triangle([foot - Vec3::X * 0.05, foot + Vec3::X * 0.05, tip], LEAVES);
    }
}
