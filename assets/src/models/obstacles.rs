//! The two obstacles. They are bone-pale, unlike anything in the scenery, and fill the boxes of the tuning table.

use glam::{Vec3, vec3};

use crate::mesh::{Mesh, Paint};

pub(super) fn rock(mesh: &mut Mesh) {
    let stone = Paint::new(0xcfc3b0).mottled(0.08);
    mesh.lump(vec3(-0.1, 0.25, 0.0), vec3(0.72, 0.62, 0.55), 6, stone);
    mesh.lump(vec3(0.62, 0.12, 0.15), vec3(0.42, 0.42, 0.4), 5, stone);
    mesh.lump(vec3(-0.75, 0.05, 0.3), vec3(0.3, 0.27, 0.28), 4, stone);
}

/// A tree that stands on the left, with its branch reaching to +x.
pub(super) fn branch_tree(mesh: &mut Mesh) {
    let wood = Paint::new(0xd8c4a0).mottled(0.09);
    let limb = |points: &[(f32, f32, f32)]| -> Vec<(Vec3, f32)> {
        points.iter().map(|&(x, y, radius)| (vec3(x, y, 0.06 * (x * 2.0 + y).sin()), radius)).collect()
    };
    mesh.tube(
        &limb(&[
            (0.0, -0.2, 0.62),
            (0.0, 0.5, 0.38),
            (0.1, 1.7, 0.36),
            (-0.12, 3.0, 0.25),
            (0.1, 4.0, 0.14),
            (-0.1, 5.0, 0.0),
        ]),
        5,
        wood,
    );
    mesh.tube(
        &limb(&[(0.1, 1.6, 0.28), (1.2, 1.95, 0.22), (2.5, 1.78, 0.19), (3.8, 1.86, 0.15), (5.1, 1.72, 0.0)]),
        5,
        wood,
    );
    let twigs: [&[(f32, f32, f32)]; 6] = [
        &[(1.2, 1.95, 0.11), (1.6, 2.45, 0.06), (1.5, 2.9, 0.0)],
        &[(2.7, 1.8, 0.1), (3.2, 2.25, 0.05), (3.75, 2.4, 0.0)],
        &[(3.8, 1.86, 0.08), (4.6, 2.25, 0.0)],
        &[(3.1, 1.8, 0.08), (3.6, 1.42, 0.0)],
        &[(-0.1, 2.8, 0.16), (-0.9, 3.4, 0.09), (-1.1, 4.2, 0.0)],
        &[(0.0, 3.5, 0.12), (0.8, 3.9, 0.06), (1.0, 4.6, 0.0)],
    ];
    for twig in twigs {
        mesh.tube(&limb(twig), 3, wood);
    }
}
