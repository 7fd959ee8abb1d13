//! Trees about six metres tall, before the rules stretch them. Leaves take the instance's colour.

use glam::{Vec3, vec3};

use crate::mesh::{Mesh, Paint, on_circle};

const BARK: Paint = Paint::new(0x54403c).mottled(0.12);
const DEAD_WOOD: Paint = Paint::new(0x463a44).mottled(0.12);
const LEAVES: Paint = Paint::new(0xdcdcdc).tinted().swaying().mottled(0.13);
const LEAVES_BELOW: Paint = Paint::new(0x8c8c96).tinted().swaying();

pub(super) fn pine(mesh: &mut Mesh) {
    mesh.tube(&[(vec3(0.0, -0.2, 0.0), 0.32), (vec3(0.04, 2.2, 0.0), 0.17)], 5, BARK);
    for (foot_m, radius_m, height_m) in [(1.5, 1.9, 2.1), (2.7, 1.5, 1.9), (3.8, 1.1, 1.7), (4.8, 0.7, 1.7)] {
        let start = mesh.random(0.0, 1.0);
        let point = |side: u32| {
            // Long boughs droop between short ones, which gives the ragged outline.
            let (reach, droop_m) = if side.is_multiple_of(2) { (1.0, 0.22) } else { (0.66, -0.1) };
            on_circle(start + side as f32 / 8.0) * radius_m * reach + Vec3::Y * (foot_m - droop_m) + mesh.jitter(0.1)
        };
        let rim: Vec<_> = (0..8).map(point).collect();
        mesh.loft(&[vec![Vec3::Y * (foot_m + 0.3); 8], rim.clone()], LEAVES_BELOW);
        mesh.loft(&[rim, vec![Vec3::Y * (foot_m + height_m); 8]], LEAVES);
    }
}

/// A plain pine for the tops of the walls, where only the outline shows.
pub(super) fn far_pine(mesh: &mut Mesh) {
    for (foot_m, radius_m, top_m) in [(-0.5, 1.9, 3.9), (1.9, 1.35, 5.2), (3.8, 0.85, 6.6)] {
        mesh.tube(&[(Vec3::Y * foot_m, radius_m), (Vec3::Y * top_m, 0.0)], 5, LEAVES);
    }
}

pub(super) fn oak(mesh: &mut Mesh) {
    let fork = vec3(0.15, 2.3, 0.05);
    mesh.tube(&[(vec3(0.0, -0.2, 0.0), 0.7), (vec3(-0.05, 0.5, 0.0), 0.38), (fork, 0.3)], 5, BARK);
    for (crown, radius_m) in [(vec3(-1.3, 3.9, 0.4), 1.45), (vec3(1.4, 4.2, -0.3), 1.55), (vec3(0.0, 5.1, -0.4), 1.6)] {
        mesh.tube(&[(fork - Vec3::Y * 0.3, 0.26), (crown, 0.08)], 3, BARK);
        mesh.lump(crown, vec3(radius_m, radius_m * 0.58, radius_m), 6, LEAVES);
    }
}

pub(super) fn dead_tree(mesh: &mut Mesh) {
    let trunk =
        [(0.0, -0.2, 0.6), (0.05, 0.5, 0.3), (-0.25, 2.0, 0.24), (0.2, 3.5, 0.17), (-0.1, 4.7, 0.1), (0.35, 6.0, 0.0)];
    let trunk = trunk.map(|(x, y, radius)| (vec3(x, y, x * 0.4), radius));
    mesh.tube(&trunk, 4, DEAD_WOOD);
    for (joint, turns, length_m) in [(2, 0.5, 2.1), (2, 0.12, 1.7), (3, 0.95, 1.9), (3, 0.65, 1.4), (4, 0.35, 1.2)] {
        let (root, radius_m) = trunk[joint];
        let outward = on_circle(turns) * length_m;
        let elbow = root + outward * 0.6 + Vec3::Y * 0.2 * length_m;
        mesh.tube(
            &[
                (root, radius_m * 0.65),
                (elbow, radius_m * 0.4),
                (elbow + outward * 0.2 + Vec3::Y * 0.55 * length_m, 0.0),
            ],
            3,
            DEAD_WOOD,
        );
        mesh.tube(
            &[(elbow, radius_m * 0.3), (elbow + on_circle(turns + 0.1) * 0.55 * length_m + Vec3::Y * 0.1, 0.0)],
            3,
            DEAD_WOOD,
        );
    }
}

pub(super) fn birch(mesh: &mut Mesh) {
    let at = |height_m: f32| (vec3(0.014 * height_m * height_m, height_m, 0.0), 0.2 - 0.027 * height_m);
    let white = Paint::new(0xb4b0b4);
    let black = Paint::new(0x38343c);
    let mut rings = Vec::new();
    for height_m in [-0.2, 0.7, 0.78, 1.6, 1.66, 2.5, 2.58, 5.2] {
        let (centre, radius_m) = at(height_m);
        rings.push(
            (0..4)
                .map(|side| centre + on_circle(side as f32 / 4.0) * radius_m + Vec3::Y * mesh.random(-0.03, 0.03))
                .collect(),
        );
    }
    for (band, pair) in rings.windows(2).enumerate() {
        mesh.loft(pair, if band % 2 == 0 { white } else { black });
    }
    for (crown, radius_m) in [(vec3(-0.6, 4.0, 0.3), 0.85), (vec3(1.0, 4.4, -0.3), 0.9), (vec3(0.3, 5.4, 0.0), 1.0)] {
        mesh.lump(crown, vec3(radius_m, radius_m * 0.7, radius_m), 5, LEAVES);
    }
}

pub(super) fn willow(mesh: &mut Mesh) {
    let crown = vec3(0.4, 4.6, 0.0);
    mesh.tube(
        &[(vec3(0.0, -0.2, 0.0), 0.75), (vec3(-0.2, 0.9, 0.1), 0.34), (vec3(0.35, 2.6, 0.0), 0.26), (crown, 0.16)],
        5,
        BARK,
    );
    mesh.lump(crown, vec3(2.2, 0.85, 2.2), 7, LEAVES);
    for strand in 0..14 {
        let turns = strand as f32 / 14.0;
        let top = crown + on_circle(turns) * mesh.random(1.5, 1.9) - Vec3::Y * 0.1;
        let across = on_circle(turns + 0.2) * 0.3;
        let tip = top - Vec3::Y * mesh.random(1.3, 2.7) + on_circle(turns) * 0.25;
        mesh.two_sided_triangle([top - across, top + across, tip], LEAVES);
    }
}

fn spike(mesh: &mut Mesh, foot: Vec3, radius_m: f32, tip: Vec3, paint: Paint) {
    mesh.tube(&[(foot, radius_m), (tip, 0.0)], 3, paint);
}

pub(super) fn low_detail_pine(mesh: &mut Mesh) {
    spike(mesh, Vec3::Y * -0.2, 0.38, Vec3::Y * 4.5, BARK);
    for (foot_m, radius_m, top_m) in [(1.4, 1.9, 4.6), (3.4, 1.25, 6.5)] {
        mesh.tube(&[(Vec3::Y * foot_m, radius_m), (Vec3::Y * top_m, 0.0)], 4, LEAVES);
    }
}

pub(super) fn low_detail_broadleaf(mesh: &mut Mesh) {
    spike(mesh, Vec3::Y * -0.2, 0.55, Vec3::Y * 5.5, BARK);
    mesh.tube(&[(Vec3::Y * 3.0, 0.0), (Vec3::Y * 4.2, 2.4), (Vec3::Y * 6.0, 0.0)], 5, LEAVES);
}

pub(super) fn low_detail_dead_tree(mesh: &mut Mesh) {
    spike(mesh, Vec3::Y * -0.2, 0.42, vec3(0.2, 6.0, 0.1), DEAD_WOOD);
    spike(mesh, Vec3::Y * 1.9, 0.16, vec3(-1.7, 3.4, 0.0), DEAD_WOOD);
    spike(mesh, vec3(0.1, 3.3, 0.0), 0.12, vec3(1.6, 4.8, 0.5), DEAD_WOOD);
}
