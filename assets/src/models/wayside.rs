//! Where night's runner stops: a fork in the path, and a shrine.

use glam::{Vec3, vec3};

use crate::mesh::{Mesh, Paint};

/// How far from the fork the straight path is grown over.
pub const FORK_LENGTH_M: f32 = 72.0;
/// Each branch of a fork goes this far to the side for each metre ahead.
pub const FORK_SLOPE: f32 = 0.62;

const WOOD: Paint = Paint::new(0xa88860);
const STONE: Paint = Paint::new(0x9890a8).mottled(0.1);

/// It is laid over the tiles, from its origin toward -z. The grass takes the instance's colour.
pub(super) fn fork(mesh: &mut Mesh) {
    let grass = Paint::new(0xb8b8b8).tinted().mottled(0.09);
    let earth = Paint::new(0x8a6c55).mottled(0.06);
    let stretch = |mesh: &mut Mesh, from: Vec3, to: Vec3, half_m: f32, paint| {
        let across = Vec3::X * half_m;
        mesh.quad([from - across, from + across, to + across, to - across], paint);
    };
    // The fog is worked out at the vertices, so no face may be long.
    for piece in 0..18 {
        let [from_m, to_m] = [piece, piece + 1].map(|piece| piece as f32 * FORK_LENGTH_M / 18.0);
        stretch(mesh, vec3(0.0, 0.07, -2.0 - from_m), vec3(0.0, 0.07, -2.0 - to_m), 3.2, grass);
        for side in [-1.0, 1.0].into_iter().filter(|_| piece < 5) {
            let along = |ahead_m: f32| vec3(side * FORK_SLOPE * ahead_m, 0.12 + 0.01 * side, -ahead_m);
            stretch(mesh, along(from_m), along(to_m), 1.7, earth);
        }
    }
    let post = vec3(0.0, 0.0, -4.5);
    mesh.block(post, [0.09, 0.09], post + Vec3::Y * 2.3, [0.07, 0.07], WOOD);
    for (side, height_m) in [(-1.0, 2.0), (1.0, 1.55)] {
        let middle = post + vec3(side * 0.4, height_m, 0.1);
        mesh.cuboid(middle, vec3(0.5, 0.13, 0.02), WOOD);
        let tip = |x: f32, y: f32| middle + vec3(side * x, y, 0.0);
        mesh.two_sided_triangle([tip(0.5, -0.22), tip(0.85, 0.0), tip(0.5, 0.22)], WOOD);
    }
}

/// An arch over the path, with a lamp.
pub(super) fn shrine(mesh: &mut Mesh) {
    for side in [-1.0, 1.0] {
        mesh.block(vec3(side * 2.7, 0.0, 0.0), [0.4, 0.4], vec3(side * 2.5, 4.0, 0.0), [0.28, 0.28], STONE);
        mesh.tube(&[(vec3(side * 3.3, 3.9, 0.0), 0.3), (vec3(0.0, 5.0, 0.0), 0.34)], 4, STONE);
        mesh.lump(vec3(side * 2.7, 1.2, 0.55), vec3(0.1, 0.18, 0.1), 4, Paint::new(0xd8ffc0).glowing());
    }
}
