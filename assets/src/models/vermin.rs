//! Night's small creatures. They borrow the zombies' arm joints for wings and legs, so each is built round the
//! height of a zombie's shoulders, flat toward the player.

use glam::{Vec3, vec3};

use crate::mesh::{Mesh, Paint};
use crate::skeleton::{ARM, CHEST, FOREARM, SIDE};

const MIDDLE: Vec3 = vec3(0.0, 1.46, 0.0);
const FANG: Paint = Paint::new(0xffffff).mottled(0.0);
const DARK: Paint = Paint::new(0x200c10).mottled(0.0);

/// A fan of triangles from `root` through the points of `edge`, which are given for the side at +x.
fn wing(mesh: &mut Mesh, side: usize, root: [f32; 2], edge: &[[f32; 2]], paint: Paint) {
    let at = |[x, y]: [f32; 2]| MIDDLE + vec3(SIDE[side] * x, y, -0.05);
    mesh.joint = ARM[side] as u8;
    for pair in edge.windows(2) {
        mesh.two_sided_triangle([at(root), at(pair[0]), at(pair[1])], paint);
    }
}

fn face(mesh: &mut Mesh, centre: Vec3, eyes: u32) {
    for side in SIDE {
        mesh.patch(centre + vec3(side * 0.09, 0.05, 0.0), [0.07, 0.05], side * 0.4, DARK);
        mesh.patch(centre + vec3(side * 0.09, 0.05, 0.01), [0.045, 0.03], side * 0.4, Paint::new(eyes).glowing());
        let root = centre + vec3(side * 0.06, -0.07, 0.0);
        mesh.tube(&[(root, 0.035), (root - Vec3::Y * 0.18, 0.0)], 3, FANG);
    }
}

pub(super) fn bat(mesh: &mut Mesh) {
    let fur = Paint::new(0xf0c8a0);
    mesh.joint = CHEST as u8;
    mesh.lump(MIDDLE - Vec3::Y * 0.05, vec3(0.3, 0.36, 0.2), 6, fur);
    face(mesh, MIDDLE + vec3(0.0, 0.04, 0.24), 0xff3020);
    for side in SIDE {
        mesh.tube(
            &[(MIDDLE + vec3(side * 0.12, 0.18, 0.0), 0.11), (MIDDLE + vec3(side * 0.24, 0.55, 0.0), 0.0)],
            3,
            fur,
        );
    }
    let edge =
        [[0.1, 0.1], [0.62, 0.38], [1.1, 0.0], [0.8, -0.04], [0.78, -0.34], [0.52, -0.16], [0.36, -0.4], [0.1, -0.15]];
    for side in 0..2 {
        wing(mesh, side, [0.45, 0.1], &edge, Paint::new(0xf09880).mottled(0.15));
    }
}

pub(super) fn spider(mesh: &mut Mesh) {
    let shell = Paint::new(0xe8dcb8).mottled(0.1);
    mesh.joint = CHEST as u8;
    mesh.lump(MIDDLE + Vec3::Y * 0.3, vec3(0.36, 0.4, 0.3), 7, shell);
    mesh.patch(MIDDLE + vec3(0.0, 0.34, 0.36), [0.05, 0.14], 0.0, Paint::new(0xe02828));
    mesh.lump(MIDDLE - Vec3::Y * 0.15, vec3(0.25, 0.22, 0.22), 6, shell);
    face(mesh, MIDDLE + vec3(0.0, -0.18, 0.27), 0xff3020);
    let legs = [
        ([0.55, 0.5], [0.8, 0.55]),
        ([0.65, 0.22], [0.98, 0.0]),
        ([0.62, -0.08], [0.86, -0.45]),
        ([0.42, -0.3], [0.45, -0.7]),
    ];
    for side in 0..2 {
        let at = |[x, y]: [f32; 2]| MIDDLE + vec3(SIDE[side] * x, y, 0.0);
        for (number, (knee, foot)) in legs.into_iter().enumerate() {
            mesh.joint = [ARM, FOREARM][number % 2][side] as u8;
            mesh.tube(&[(at([0.1, -0.08]), 0.06), (at(knee), 0.055), (at(foot), 0.0)], 3, shell);
        }
    }
}

pub(super) fn moth(mesh: &mut Mesh) {
    let fur = Paint::new(0xfff4d0);
    mesh.joint = CHEST as u8;
    mesh.lump(MIDDLE - Vec3::Y * 0.05, vec3(0.2, 0.45, 0.15), 5, fur);
    face(mesh, MIDDLE + vec3(0.0, 0.14, 0.18), 0xff8020);
    for side in SIDE {
        mesh.tube(&[(MIDDLE + Vec3::Y * 0.3, 0.04), (MIDDLE + vec3(side * 0.26, 0.72, 0.0), 0.02)], 3, fur);
    }
    let fore = [[0.05, 0.15], [0.6, 0.62], [1.02, 0.56], [1.05, 0.18], [0.7, -0.08]];
    let hind = [[0.72, -0.1], [0.8, -0.45], [0.5, -0.68], [0.05, -0.3]];
    for (side, outward) in SIDE.into_iter().enumerate() {
        wing(mesh, side, [0.05, 0.0], &fore, Paint::new(0xffd850).mottled(0.1));
        wing(mesh, side, [0.05, 0.0], &hind, Paint::new(0xff9838).mottled(0.1));
        mesh.patch(MIDDLE + vec3(outward * 0.68, 0.28, 0.0), [0.13, 0.12], 0.0, DARK);
        mesh.patch(MIDDLE + vec3(outward * 0.68, 0.28, 0.01), [0.06, 0.06], 0.0, FANG);
    }
}

/// A flame that stands on the origin, half a metre high.
pub(super) fn wisp(mesh: &mut Mesh) {
    let spine = [(0.0, 0.0, 0.0), (0.0, 0.08, 0.12), (0.0, 0.2, 0.13), (0.04, 0.35, 0.06), (-0.03, 0.5, 0.0)];
    mesh.tube(&spine.map(|(x, y, radius)| (vec3(x, y, 0.0), radius)), 6, Paint::new(0xd8ffc0).glowing());
}

/// A boss's weak point. It stands on the origin, and takes the instance's colour.
pub(super) fn heart(mesh: &mut Mesh) {
    let flesh = Paint::new(0xffffff).tinted().mottled(0.12);
    for side in SIDE {
        mesh.lump(vec3(side * 0.1, 0.3, 0.0), vec3(0.14, 0.13, 0.1), 6, flesh);
    }
    mesh.block(Vec3::ZERO, [0.0, 0.0], vec3(0.0, 0.26, 0.0), [0.22, 0.08], flesh);
}
