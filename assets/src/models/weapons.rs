//! An expedition's weapons and supplies. Weapons point to -z from the hand's grip, and their glowing parts take the
//! colour of their element.

use glam::{Vec3, vec3};

use crate::mesh::{Mesh, Paint};

pub(super) const STEEL: Paint = Paint::new(0x8890a4).mottled(0.04);
pub(super) const DARK: Paint = Paint::new(0x484c5e).mottled(0.04);
pub(super) const BRASS: Paint = Paint::new(0xd0a050);
const WOOD: Paint = Paint::new(0x7a4628);
const ELEMENT: Paint = Paint::new(0xffffff).tinted().glowing();

fn barrel(mesh: &mut Mesh, [x, y]: [f32; 2], [from_z, to_z]: [f32; 2], radius: f32, paint: Paint) {
    let stations = [(from_z + 0.002, 0.0), (from_z, radius), (to_z, radius), (to_z - 0.002, 0.0)];
    mesh.tube(&stations.map(|(z, radius)| (vec3(x, y, z), radius)), 6, paint);
}

fn long_gun(mesh: &mut Mesh, fore_end_z: f32) {
    mesh.cuboid(vec3(0.0, 0.04, -0.04), vec3(0.016, 0.026, 0.09), DARK);
    mesh.cuboid(vec3(0.0, 0.048, -0.04), vec3(0.0175, 0.005, 0.05), ELEMENT);
    mesh.cuboid(vec3(0.0, 0.032, (fore_end_z - 0.13) / 2.0), vec3(0.019, 0.016, (-0.13 - fore_end_z) / 2.0), WOOD);
    mesh.block(vec3(0.0, -0.085, 0.062), [0.014, 0.022], vec3(0.0, 0.02, 0.025), [0.012, 0.016], WOOD);
    mesh.cuboid(vec3(0.0, 0.03, 0.14), vec3(0.014, 0.026, 0.09), WOOD);
}

pub(super) fn crossbow(mesh: &mut Mesh) {
    let wood = Paint::new(0x7a4a2a);
    mesh.cuboid(vec3(0.0, 0.0, -0.08), vec3(0.014, 0.014, 0.2), wood);
    mesh.cuboid(vec3(0.0, 0.004, -0.25), vec3(0.022, 0.018, 0.016), BRASS);
    for side in [-1.0, 1.0] {
        let tip = vec3(side * 0.17, 0.01, -0.17);
        mesh.tube(&[(vec3(0.0, 0.01, -0.25), 0.012), (vec3(side * 0.1, 0.01, -0.23), 0.009), (tip, 0.004)], 4, STEEL);
        mesh.tube(&[(tip, 0.0015), (vec3(0.0, 0.016, -0.02), 0.0015)], 3, Paint::new(0xe8e0c8));
    }
}

pub(super) fn rifle(mesh: &mut Mesh) {
    long_gun(mesh, -0.3);
    barrel(mesh, [0.0, 0.058], [-0.12, -0.46], 0.009, STEEL);
    mesh.block(vec3(0.0, -0.09, -0.1), [0.011, 0.026], vec3(0.0, 0.02, -0.07), [0.011, 0.026], DARK);
    mesh.block(vec3(0.0, 0.06, -0.42), [0.003, 0.012], vec3(0.0, 0.095, -0.425), [0.002, 0.003], BRASS);
}

pub(super) fn shotgun(mesh: &mut Mesh) {
    long_gun(mesh, -0.26);
    for x in [-0.014, 0.014] {
        barrel(mesh, [x, 0.06], [-0.1, -0.42], 0.0145, STEEL);
    }
}

pub(super) fn sniper(mesh: &mut Mesh) {
    long_gun(mesh, -0.34);
    barrel(mesh, [0.0, 0.056], [-0.12, -0.62], 0.008, STEEL);
    barrel(mesh, [0.0, 0.095], [0.02, -0.16], 0.017, DARK);
    barrel(mesh, [0.0, 0.095], [-0.16, -0.19], 0.022, BRASS);
}

pub(super) fn launcher(mesh: &mut Mesh) {
    long_gun(mesh, -0.2);
    barrel(mesh, [0.0, 0.075], [-0.04, -0.36], 0.042, Paint::new(0x58684c));
    barrel(mesh, [0.0, 0.075], [-0.3, -0.315], 0.046, ELEMENT);
    barrel(mesh, [0.0, 0.075], [-0.36, -0.39], 0.05, DARK);
}

pub(super) fn sword(mesh: &mut Mesh) {
    let along = |length: f32| vec3(0.0, -0.03, 0.045) + vec3(-0.12, 0.85, -0.5) * length;
    mesh.tube(&[(along(-0.08), 0.0), (along(-0.07), 0.016), (along(0.07), 0.012)], 5, WOOD);
    mesh.cuboid(along(0.075), vec3(0.06, 0.008, 0.013), BRASS);
    mesh.block(along(0.08), [0.021, 0.004], along(0.5), [0.017, 0.003], Paint::new(0xc8d0e0).mottled(0.03));
    mesh.block(along(0.5), [0.017, 0.003], along(0.57), [0.0, 0.0], STEEL);
    mesh.block(along(0.09), [0.004, 0.0055], along(0.44), [0.002, 0.0045], ELEMENT);
}

pub(super) fn health_pack(mesh: &mut Mesh) {
    mesh.cuboid(Vec3::ZERO, vec3(0.28, 0.2, 0.1), Paint::new(0xf4ecd4));
    for half in [vec3(0.13, 0.04, 0.11), vec3(0.04, 0.13, 0.11)] {
        mesh.cuboid(Vec3::ZERO, half, Paint::new(0x30c860).glowing());
    }
}

pub(super) fn ammunition_box(mesh: &mut Mesh) {
    mesh.cuboid(Vec3::ZERO, vec3(0.28, 0.14, 0.14), Paint::new(0x788458));
    for x in [-0.16, 0.0, 0.16] {
        mesh.tube(
            &[(vec3(x, 0.1, 0.0), 0.05), (vec3(x, 0.3, 0.0), 0.05), (vec3(x, 0.4, 0.0), 0.0)],
            5,
            BRASS.glowing(),
        );
    }
}
