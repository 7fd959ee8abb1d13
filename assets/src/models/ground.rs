//! The ground of a runner's tile: the worn path, the forest floor, and a rock wall on each side.

use glam::{Vec3, vec3};

use crate::mesh::{Mesh, Paint};

/// The length of one tile of the runner's path.
pub const TILE_LENGTH_M: f32 = 8.0;

/// A point of the ground's cross-section.
struct ProfilePoint {
    /// The distance from the middle of the path.
    x_m: f32,
    height_m: f32,
    /// The most that a vertex is moved up or down at random.
    jitter_m: f32,
    /// The paint of the strip from this point outward.
    paint: Paint,
}

const fn point(x_m: f32, height_m: f32, jitter_m: f32, paint: Paint) -> ProfilePoint {
    ProfilePoint { x_m, height_m, jitter_m, paint }
}

/// The ground's cross-section, from the middle outward. The floor stays low enough for a contact shadow to lie on it.
const PROFILE: [ProfilePoint; 10] = [
    point(0.0, -0.01, 0.04, Paint::new(0x8a6c55).mottled(0.05)),
    point(0.9, -0.07, 0.04, Paint::new(0x7d604e).mottled(0.05)),
    point(1.9, -0.02, 0.04, Paint::new(0x655440).mottled(0.08)),
    point(2.8, 0.0, 0.04, Paint::new(0xc4c4c4).tinted().mottled(0.09)),
    point(4.6, -0.06, 0.1, Paint::new(0xaaaaaa).tinted().mottled(0.1)),
    point(7.5, -0.1, 0.14, Paint::new(0x969696).tinted().mottled(0.1)),
    point(13.2, 0.0, 0.2, Paint::new(0x5c5a6c).mottled(0.14)),
    point(14.3, 2.0, 0.6, Paint::new(0x68667a).mottled(0.14)),
    point(15.8, 3.6, 0.6, Paint::new(0x969696).tinted()),
    point(30.0, 6.5, 0.5, Paint::new(0x969696).tinted()),
];

/// About how high the ground is at `x_m` from the middle of the path.
pub fn bank_height_m(x_m: f32) -> f32 {
    let Some([inner, outer]) = PROFILE.windows(2).find(|pair| x_m.abs() < pair[1].x_m) else { return 0.0 };
    inner.height_m + (outer.height_m - inner.height_m) * (x_m.abs() - inner.x_m) / (outer.x_m - inner.x_m)
}

pub(super) fn tile(mesh: &mut Mesh) {
    strips(mesh, 5);
}

/// One strip is enough, because a far tile is only a few pixels high.
pub(super) fn far_tile(mesh: &mut Mesh) {
    strips(mesh, 1);
}

fn strips(mesh: &mut Mesh, count: usize) {
    let columns = 2 * PROFILE.len() - 1;
    let from_middle = |column: usize| column.abs_diff(PROFILE.len() - 1);
    let row = |mesh: &mut Mesh| -> Vec<Vec3> {
        let vertex = |column| {
            let ProfilePoint { x_m, height_m, jitter_m, .. } = PROFILE[from_middle(column)];
            let x_m = if column < PROFILE.len() { -x_m } else { x_m };
            vec3(x_m, height_m, 0.0) + mesh.jitter(1.0) * vec3(0.33, jitter_m, 0.55)
        };
        (0..columns).map(vertex).collect()
    };
    // Every variant starts and ends with the same row, so that any two join.
    let seam = row(&mut Mesh::new(99));
    let mut rows: Vec<_> = (0..=count).map(|index| if index % count == 0 { seam.clone() } else { row(mesh) }).collect();
    for (index, row) in rows.iter_mut().enumerate() {
        for vertex in row {
            vertex.z -= TILE_LENGTH_M * index as f32 / count as f32;
        }
    }
    for (index, pair) in rows.windows(2).enumerate() {
        for column in 0..columns - 1 {
            let paint = PROFILE[from_middle(column).min(from_middle(column + 1))].paint;
            let mut corners = [pair[0][column], pair[0][column + 1], pair[1][column + 1], pair[1][column]];
            corners.rotate_left((index + column) % 2);
            mesh.quad(corners, paint);
        }
    }
}
