//! The pieces of an expedition's level. Each fills one cell of the rules' grid, which is two metres a side.

use glam::{Vec3, vec3};

use crate::mesh::{Mesh, Paint};

/// The side of one square of an expedition's ground.
pub const MEADOW_M: f32 = 8.0;
pub(super) const STONE: Paint = Paint::new(0x7c7890).mottled(0.13);
pub(super) const ROCK: Paint = Paint::new(0x5c5a70).mottled(0.15);
const MOSS: Paint = Paint::new(0xb4b4b4).tinted().mottled(0.1);
const IRON: Paint = Paint::new(0x3c3848);
pub(super) const TIMBER: Paint = Paint::new(0x8a6a48).mottled(0.12);
/// It marks every way up, so that one is found in the dark.
const WAY_UP: Paint = Paint::new(0xe8b858).glowing();
/// The rules have the same height.
const ROOF_M: f32 = 2.8;

/// A rough square of eight points.
fn ring(mesh: &mut Mesh, half_m: f32, height_m: f32, jitter_m: f32) -> Vec<Vec3> {
    let points =
        [(1.0, 1.0), (1.06, 0.0), (1.0, -1.0), (0.0, -1.06), (-1.0, -1.0), (-1.06, 0.0), (-1.0, 1.0), (0.0, 1.06)];
    points.iter().map(|&(x, z)| vec3(x * half_m, height_m, z * half_m) + mesh.jitter(jitter_m)).collect()
}

/// A block with a mossy top. Each ring is a half-width, a height and a jitter.
fn mound(mesh: &mut Mesh, rings: &[[f32; 3]], top_m: f32, sides: Paint) {
    let rings: Vec<_> =
        rings.iter().map(|&[half_m, height_m, jitter_m]| ring(mesh, half_m, height_m, jitter_m)).collect();
    mesh.loft(&rings, sides);
    mesh.loft(&[rings[rings.len() - 1].clone(), vec![Vec3::Y * top_m; 8]], MOSS);
}

/// A tomb.
pub(super) fn cover(mesh: &mut Mesh) {
    mesh.block(Vec3::ZERO, [0.98, 0.98], Vec3::Y * 0.2, [0.94, 0.94], ROCK);
    mesh.block(Vec3::Y * 0.2, [0.86, 0.86], Vec3::Y * 0.9, [0.88, 0.88], STONE);
    mound(mesh, &[[0.95, 0.88, 0.02], [0.92, 1.06, 0.03]], 1.12, STONE);
}

/// A standing stone.
pub(super) fn pillar(mesh: &mut Mesh) {
    mound(mesh, &[[1.0, -0.1, 0.05], [0.9, 1.5, 0.12], [0.74, 3.2, 0.2]], 3.6, STONE);
}

pub(super) fn ledge(mesh: &mut Mesh) {
    mound(mesh, &[[1.08, -0.1, 0.05], [1.03, 1.56, 0.03]], 1.62, ROCK);
}

/// A ramp that rises by half a ledge toward +x, and reaches as far below.
pub(super) fn ramp(mesh: &mut Mesh) {
    for plank in 0..4 {
        let [from, to] = [plank, plank + 1].map(|edge| vec3(edge as f32 / 2.0 - 1.0, 0.2 * edge as f32, 0.0));
        mesh.quad([from + Vec3::Z, to + Vec3::Z, to - Vec3::Z, from - Vec3::Z], Paint::new(0x8a7a68).mottled(0.12));
    }
    let side = [(-1.0, -0.9), (1.0, -0.9), (1.0, 0.8), (-1.0, 0.0)];
    mesh.quad(side.map(|(x, y)| vec3(x, y, 1.0)), ROCK);
    mesh.quad([3, 2, 1, 0].map(|corner| vec3(side[corner].0, side[corner].1, -1.0)), ROCK);
}

/// A quarter of a hut or of a terrace: stone walls under a flat roof of planks.
pub(super) fn roof(mesh: &mut Mesh) {
    mesh.block(Vec3::Y * -0.1, [1.0, 1.0], Vec3::Y * 1.1, [0.98, 0.98], ROCK);
    mesh.block(Vec3::Y * 1.1, [0.97, 0.97], Vec3::Y * (ROOF_M - 0.2), [0.95, 0.95], STONE);
    for z in [-0.5, 0.5] {
        mesh.cuboid(vec3(0.0, ROOF_M - 0.1, z), vec3(1.02, 0.1, 0.5), TIMBER);
    }
}

/// It leans on the side of its cell that lies toward +x.
pub(super) fn ladder(mesh: &mut Mesh) {
    for z in [-0.45, 0.45] {
        mesh.tube(&[(vec3(0.86, 0.0, z), 0.05), (vec3(0.95, ROOF_M + 0.6, z), 0.05)], 3, WAY_UP);
    }
    for rung in 1..8 {
        let middle = vec3(0.86 + 0.011 * rung as f32, 0.38 * rung as f32, 0.0);
        mesh.tube(&[(middle - Vec3::Z * 0.45, 0.04), (middle + Vec3::Z * 0.45, 0.04)], 3, WAY_UP);
    }
}

/// A platform at the origin, on a shaft that reaches a roof's height below.
pub(super) fn lift(mesh: &mut Mesh) {
    mesh.block(Vec3::Y * -ROOF_M, [0.9, 0.9], Vec3::Y * -0.1, [0.9, 0.9], IRON);
    mesh.cuboid(Vec3::Y * -0.03, vec3(0.98, 0.08, 0.98), WAY_UP);
    mesh.cuboid(Vec3::ZERO, vec3(0.85, 0.07, 0.85), TIMBER);
    for (x, z) in [(-0.9, -0.9), (-0.9, 0.9), (0.9, -0.9), (0.9, 0.9)] {
        mesh.tube(&[(vec3(x, 0.0, z), 0.05), (vec3(x, 0.9, z), 0.05), (vec3(x, 1.05, z), 0.0)], 3, WAY_UP);
    }
}

/// The gate is three cells wide.
pub(super) fn gate(mesh: &mut Mesh) {
    for bar in 0..11 {
        let x = (bar - 5) as f32 * 0.55;
        mesh.tube(&[(vec3(x, 0.0, 0.0), 0.07), (vec3(x, 3.1, 0.0), 0.07), (vec3(x, 3.6, 0.0), 0.0)], 3, IRON);
    }
    for y in [0.7, 2.6] {
        mesh.cuboid(Vec3::Y * y, vec3(3.0, 0.07, 0.09), IRON);
    }
}

/// The gatepost's flame takes the instance's colour.
pub(super) fn gatepost(mesh: &mut Mesh) {
    mesh.block(Vec3::ZERO, [0.6, 0.6], Vec3::Y * 3.9, [0.48, 0.48], STONE);
    mesh.block(Vec3::Y * 3.9, [0.66, 0.66], Vec3::Y * 4.15, [0.6, 0.6], ROCK);
    mesh.lump(Vec3::Y * 4.5, vec3(0.26, 0.4, 0.26), 4, Paint::new(0xffffff).tinted().glowing());
}

/// A rock at the edge of the level's wall.
pub(super) fn crag(mesh: &mut Mesh) {
    let corners = |mesh: &mut Mesh, half_m: f32, height_m: f32, jitter_m: f32| {
        ring(mesh, half_m, height_m, jitter_m).into_iter().step_by(2).collect::<Vec<_>>()
    };
    let rings = [corners(mesh, 1.14, -0.1, 0.05), corners(mesh, 1.02, 1.5, 0.22), corners(mesh, 0.6, 2.4, 0.3)];
    mesh.loft(&rings, ROCK);
    mesh.quad([0, 1, 2, 3].map(|corner| rings[2][corner]), MOSS);
}

/// A horizontal grid whose inner points are jittered. `paint` is given the column.
fn ground_grid(mesh: &mut Mesh, size_m: [f32; 2], [columns, rows]: [usize; 2], paint: impl Fn(usize) -> Paint) {
    let mut point = |column: usize, row: usize| {
        let is_inner = !column.is_multiple_of(columns) && !row.is_multiple_of(rows);
        let even =
            vec3((column as f32 / columns as f32 - 0.5) * size_m[0], 0.0, (0.5 - row as f32 / rows as f32) * size_m[1]);
        even + mesh.jitter(1.0) * vec3(0.5, 0.02, 0.4) * f32::from(is_inner)
    };
    let points: Vec<Vec<_>> = (0..=rows).map(|row| (0..=columns).map(|column| point(column, row)).collect()).collect();
    for (row, pair) in points.windows(2).enumerate() {
        for column in 0..columns {
            let mut corners = [pair[0][column], pair[0][column + 1], pair[1][column + 1], pair[1][column]];
            corners.rotate_left((row + column) % 2);
            mesh.quad(corners, paint(column));
        }
    }
}

pub(super) fn meadow(mesh: &mut Mesh) {
    ground_grid(mesh, [MEADOW_M; 2], [4, 4], |_| Paint::new(0xb8b8b8).tinted().mottled(0.1));
}

/// Two rows of the path.
pub(super) fn paving(mesh: &mut Mesh) {
    ground_grid(mesh, [4.6, 4.0], [4, 2], |column| {
        Paint::new(if column % 3 == 0 { 0x6c5844 } else { 0x856851 }).mottled(0.07)
    });
}

/// One cell of a path that bends.
pub(super) fn trail(mesh: &mut Mesh) {
    ground_grid(mesh, [2.0; 2], [2, 2], |_| Paint::new(0x7c614c).mottled(0.08));
}
