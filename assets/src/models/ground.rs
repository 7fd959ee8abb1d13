//! A tile: the worn path, the forest floor, and a rock wall on each side.

use glam::{Vec3, vec3};

use crate::mesh::{Mesh, Paint};

pub const TILE_LENGTH_M: f32 = 8.0;

/// From the middle outward: distance, height, how far a point may stray up or down, and what lies beyond.
/// The floor stays low enough for a contact shadow to lie on it.
const PROFILE: [(f32, f32, f32, Paint); 10] = [
    (0.0, -0.01, 0.04, Paint::new(0x8a6c55).mottled(0.05)),
    (0.9, -0.07, 0.04, Paint::new(0x7d604e).mottled(0.05)),
    (1.9, -0.02, 0.04, Paint::new(0x655440).mottled(0.08)),
    (2.8, 0.0, 0.04, Paint::new(0xc4c4c4).tinted().mottled(0.09)),
    (4.6, -0.06, 0.1, Paint::new(0xaaaaaa).tinted().mottled(0.1)),
    (7.5, -0.1, 0.14, Paint::new(0x969696).tinted().mottled(0.1)),
    (13.2, 0.0, 0.2, Paint::new(0x5c5a6c).mottled(0.14)),
    (14.3, 2.0, 0.6, Paint::new(0x68667a).mottled(0.14)),
    (15.8, 3.6, 0.6, Paint::new(0x969696).tinted()),
    (30.0, 6.5, 0.5, Paint::new(0x969696).tinted()),
];

/// About how high the ground is at `x_m` from the middle of the path.
pub fn bank_height_m(x_m: f32) -> f32 {
    let span = PROFILE.windows(2).find(|pair| x_m.abs() < pair[1].0);
    span.map_or(0.0, |pair| pair[0].1 + (pair[1].1 - pair[0].1) * (x_m.abs() - pair[0].0) / (pair[1].0 - pair[0].0))
}

pub(super) fn tile(mesh: &mut Mesh) {
    strips(mesh, 5);
}

/// From afar, a whole tile is a few pixels high.
pub(super) fn far_tile(mesh: &mut Mesh) {
    strips(mesh, 1);
}

fn strips(mesh: &mut Mesh, count: usize) {
    let columns = 2 * PROFILE.len() - 1;
    let from_middle = |column: usize| column.abs_diff(PROFILE.len() - 1);
    let row = |mesh: &mut Mesh| -> Vec<Vec3> {
        let point = |column| {
            let (x_m, height_m, stray_m, _) = PROFILE[from_middle(column)];
            let x_m = if column < PROFILE.len() { -x_m } else { x_m };
            vec3(x_m, height_m, 0.0) + mesh.jitter(1.0) * vec3(0.33, stray_m, 0.55)
        };
        (0..columns).map(point).collect()
    };
    // Every variant starts and ends with the same row, so that any two join.
    let seam = row(&mut Mesh::new(99));
    let mut rows: Vec<_> = (0..=count).map(|index| if index % count == 0 { seam.clone() } else { row(mesh) }).collect();
    for (index, row) in rows.iter_mut().enumerate() {
        row.iter_mut().for_each(|point| point.z -= TILE_LENGTH_M * index as f32 / count as f32);
    }
    for (index, pair) in rows.windows(2).enumerate() {
        for column in 0..columns - 1 {
            let paint = PROFILE[from_middle(column).min(from_middle(column + 1))].3;
            let mut corners = [pair[0][column], pair[0][column + 1], pair[1][column + 1], pair[1][column]];
            corners.rotate_left((index + column) % 2);
            mesh.quad(corners, paint);
        }
    }
}
