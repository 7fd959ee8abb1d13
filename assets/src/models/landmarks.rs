//! What a clearing is known by. Each stands on one cell, has an outline of its own, and carries a light of its own colour.

use glam::{Vec2, Vec3, vec3};

use super::clearing::{ROCK, STONE, TIMBER};
use crate::mesh::{Mesh, Paint};

const PLASTER: Paint = Paint::new(0xd8d0c0).mottled(0.08);
const TILES: Paint = Paint::new(0x984838).mottled(0.1);

/// A square shaft through these pairs of a height and a half-width.
fn shaft(mesh: &mut Mesh, stations: &[(f32, f32)], paint: Paint) {
    for &[(low_m, foot_m), (high_m, top_m)] in stations.array_windows() {
        mesh.block(Vec3::Y * low_m, [foot_m; 2], Vec3::Y * high_m, [top_m; 2], paint);
    }
}

fn lamp(mesh: &mut Mesh, at: Vec3, radius_m: f32, rgb: u32) {
    mesh.lump(at, Vec3::splat(radius_m), 5, Paint::new(rgb).glowing());
}

pub(super) fn windmill(mesh: &mut Mesh) {
    shaft(mesh, &[(0.0, 1.05), (7.0, 0.75)], PLASTER);
    shaft(mesh, &[(7.0, 1.0), (8.6, 0.0)], TILES);
    let hub = vec3(0.0, 7.0, 1.15);
    lamp(mesh, hub, 0.3, 0xffd070);
    for sail in 0..4 {
        let along = Vec2::from_angle(0.6 + std::f32::consts::FRAC_PI_2 * sail as f32);
        let corner = |out_m: f32, aside_m: f32| hub + (along * out_m + along.perp() * aside_m).extend(0.0);
        mesh.tube(&[(hub, 0.08), (corner(4.0, 0.0), 0.06)], 3, TIMBER);
        let canvas = Paint::new(0xb8a888).glowing();
        mesh.two_sided_triangle([corner(0.9, 0.0), corner(4.0, 0.0), corner(4.0, 1.0)], canvas);
        mesh.two_sided_triangle([corner(0.9, 0.0), corner(4.0, 1.0), corner(0.9, 0.7)], canvas);
    }
}

pub(super) fn watchtower(mesh: &mut Mesh) {
    shaft(mesh, &[(0.0, 1.0), (7.0, 0.85), (7.8, 1.6), (8.6, 1.6)], STONE);
    for (x, z) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        mesh.cuboid(vec3(1.25 * x, 8.95, 1.25 * z), Vec3::splat(0.35), STONE);
    }
    mesh.lump(Vec3::Y * 9.6, vec3(0.8, 1.4, 0.8), 5, Paint::new(0xff7828).glowing());
}

pub(super) fn obelisk(mesh: &mut Mesh) {
    shaft(mesh, &[(0.0, 1.0), (1.0, 0.95)], ROCK);
    shaft(mesh, &[(1.0, 0.8), (9.0, 0.45)], Paint::new(0x383450).mottled(0.1));
    let light = Paint::new(0x60e8f0).glowing();
    shaft(mesh, &[(9.0, 0.5), (10.4, 0.0)], light);
    for (height_m, half_m) in [(3.0, 0.74), (5.0, 0.65), (7.0, 0.57)] {
        shaft(mesh, &[(height_m, half_m), (height_m + 0.16, half_m)], light);
    }
}

pub(super) fn belfry(mesh: &mut Mesh) {
    shaft(mesh, &[(0.0, 1.0), (5.6, 0.95)], Paint::new(0xa06858).mottled(0.12));
    for (x, z) in [(-0.8, -0.8), (-0.8, 0.8), (0.8, -0.8), (0.8, 0.8)] {
        mesh.cuboid(vec3(x, 6.6, z), vec3(0.14, 1.0, 0.14), PLASTER);
    }
    mesh.tube(&[(Vec3::Y * 6.0, 0.6), (Vec3::Y * 6.9, 0.35), (Vec3::Y * 7.3, 0.0)], 6, Paint::new(0xffe060).glowing());
    shaft(mesh, &[(7.6, 1.3), (11.5, 0.0)], ROCK);
}

pub(super) fn gallows(mesh: &mut Mesh) {
    shaft(mesh, &[(0.0, 1.0), (2.0, 0.9)], ROCK);
    shaft(mesh, &[(2.0, 0.3), (9.0, 0.24)], TIMBER);
    mesh.cuboid(Vec3::Y * 8.8, vec3(2.8, 0.2, 0.2), TIMBER);
    for side in [-1.0, 1.0] {
        mesh.tube(&[(vec3(0.0, 7.0, 0.0), 0.13), (vec3(1.7 * side, 8.7, 0.0), 0.13)], 3, TIMBER);
        mesh.tube(&[(vec3(2.5 * side, 8.7, 0.0), 0.04), (vec3(2.5 * side, 7.0, 0.0), 0.04)], 3, ROCK);
        lamp(mesh, vec3(2.5 * side, 6.6, 0.0), 0.55, 0x80f070);
    }
}

pub(super) fn toadstool(mesh: &mut Mesh) {
    let through =
        |stations: &[(f32, f32)]| stations.iter().map(|&(y, radius)| (Vec3::Y * y, radius)).collect::<Vec<_>>();
    mesh.tube(&through(&[(0.0, 1.15), (2.0, 0.8), (6.2, 0.6)]), 7, PLASTER);
    mesh.tube(&through(&[(6.1, 0.6), (5.8, 3.2)]), 9, Paint::new(0xb860c0).glowing());
    mesh.tube(&through(&[(5.8, 3.2), (7.0, 2.6), (7.9, 1.3), (8.1, 0.0)]), 9, Paint::new(0xe04058).mottled(0.15));
}
