//! A tile's grass, ferns, pebbles and fallen leaves, as one model that is only seen from +z, and a clump for clearings.

use glam::{Vec3, vec3};

use super::ground::TILE_LENGTH_M;
use crate::mesh::{Mesh, Paint, on_circle};

const GRASS: Paint = Paint::new(0xe0e0d0).tinted().swaying().mottled(0.13);
const FERN: Paint = Paint::new(0xc0e0d0).tinted().swaying().mottled(0.13);
const PEBBLE: Paint = Paint::new(0x77707a).mottled(0.1);
const LEAVES: [Paint; 3] = [Paint::new(0xa85a30), Paint::new(0x8c3c2c), Paint::new(0xa87c3c)];

pub(super) fn tile(mesh: &mut Mesh) {
    let random_position = |mesh: &mut Mesh, index: u32, from_m: f32, to_m: f32| {
        let side = if index.is_multiple_of(2) { -1.0 } else { 1.0 };
        vec3(side * mesh.random(from_m, to_m), 0.0, -mesh.random(0.0, TILE_LENGTH_M))
    };
    for index in 0..30 {
        let root = random_position(mesh, index, 2.1, if index < 20 { 3.6 } else { 7.0 });
        tuft(mesh, root);
    }
    for index in 0..6 {
        let root = random_position(mesh, index, 3.2, 6.5);
        fern(mesh, root);
    }
    for index in 0..9 {
        let centre = random_position(mesh, index, 0.8, 2.9);
        let size = mesh.random(0.07, 0.17);
        let rim = (0..5)
            .map(|side| centre + on_circle(side as f32 / 5.0) * size * mesh.random(1.0, 1.7) - Vec3::Y * 0.08)
            .collect();
        mesh.loft(&[rim, vec![centre + Vec3::Y * size * 0.7; 5]], PEBBLE);
    }
    for index in 0..34 {
        let centre = random_position(mesh, index, 0.2, 3.0) + Vec3::Y * 0.035;
        let turn = mesh.random(0.0, 1.0);
        let corners = [(0.0, 0.1), (0.25, 0.05), (0.5, 0.09), (0.75, 0.05)];
        mesh.quad(corners.map(|(turns, reach)| centre + on_circle(turn + turns) * reach), LEAVES[index as usize % 3]);
    }
}

/// Grass that, unlike a tile's, can be seen from any side.
pub(super) fn clump(mesh: &mut Mesh) {
    for blade in 0..7 {
        let outward = on_circle(blade as f32 / 7.0);
        let across = on_circle(blade as f32 / 7.0 + 0.25) * 0.05;
        let foot = outward * 0.12;
        let tip = outward * mesh.random(0.2, 0.45) + Vec3::Y * mesh.random(0.3, 0.6);
        mesh.two_sided_triangle([foot - across, foot + across, tip], GRASS);
    }
}

fn tuft(mesh: &mut Mesh, root: Vec3) {
    let height = mesh.random(0.25, 0.6);
    for lean in [-1.0, -0.35, 0.3, 1.0_f32] {
        let foot = root + vec3(lean * 0.08, -0.12, mesh.random(-0.1, 0.1));
        let tip = root + vec3(lean * 0.5, 1.0 - 0.3 * lean.abs(), -0.3) * height + mesh.jitter(0.05);
        mesh.triangle([foot - Vec3::X * 0.05, foot + Vec3::X * 0.05, tip], GRASS);
    }
}

fn fern(mesh: &mut Mesh, root: Vec3) {
    let start = mesh.random(0.0, 1.0);
    let size = mesh.random(0.7, 1.1);
    for frond in 0..6 {
        let turns = start + frond as f32 / 6.0;
        let outward = on_circle(turns) * size;
        let across = on_circle(turns + 0.25) * 0.13 * size;
        let bend = root + outward * 0.42 + Vec3::Y * size * mesh.random(0.5, 0.7);
        mesh.two_sided_triangle([root - Vec3::Y * 0.1, bend - across, bend + across], FERN);
        mesh.triangle([bend - across, bend + outward * 0.55 - Vec3::Y * 0.14, bend + across], FERN);
    }
}
