//! The sky. Positions are directions, and later faces are painted over earlier ones.

use glam::{Quat, Vec3, vec3};
use zr_shaders::Vertex;

use crate::mesh::{Mesh, on_circle};

/// The direction of the moon. It is high, so that no tree is seen against it while coming out of the fog.
pub const TO_MOON: Vec3 = vec3(0.085, 0.245, -0.966);

fn direction(azimuth_deg: f32, elevation_deg: f32) -> Vec3 {
    Quat::from_rotation_y(-azimuth_deg.to_radians()) * Quat::from_rotation_x(elevation_deg.to_radians()) * Vec3::NEG_Z
}

/// Each corner is a direction and the opacity of `rgb` there.
fn face(mesh: &mut Mesh, corners: [(Vec3, f32); 3], rgb: u32, tinted: bool) {
    let [_, red, green, blue] = rgb.to_be_bytes();
    mesh.vertices.extend(corners.map(|(position, opacity)| Vertex {
        position: position.into(),
        color: [red, green, blue, (opacity * 255.0) as u8],
        tint: if tinted { 255 } else { 0 },
        ..Vertex::default()
    }));
}

pub(super) fn dome(mesh: &mut Mesh) {
    band(mesh, &[-120.0, -70.0, -48.0, -34.0, -22.0, -11.0, 0.0, 11.0, 22.0, 34.0, 48.0, 70.0, 120.0]);
}

/// The rest of the sky, for a player who can turn round.
pub(super) fn behind(mesh: &mut Mesh) {
    band(mesh, &[120.0, 160.0, 200.0, 240.0]);
    stars(mesh, 160, [55.0, 305.0]);
}

fn stars(mesh: &mut Mesh, count: u32, [from_deg, to_deg]: [f32; 2]) {
    for _ in 0..count {
        let star = direction(mesh.random(from_deg, to_deg), mesh.random(12.0, 50.0));
        if star.distance(TO_MOON) > 0.15 {
            let radius = mesh.random(0.0018, 0.003);
            let opacity = mesh.random(0.35, 0.85);
            let [a, b, c, d] = [0, 1, 2, 3].map(|side| (rim(star, radius, side as f32 / 4.0), opacity));
            face(mesh, [a, b, c], 0xffffff, false);
            face(mesh, [a, c, d], 0xffffff, false);
        }
    }
}

fn band(mesh: &mut Mesh, azimuths_deg: &[f32]) {
    for rows in [-8.0, -2.0, 3.0, 8.0, 14.0, 21.0, 29.0, 55.0, 90.0].windows(2) {
        for columns in azimuths_deg.windows(2) {
            let [a, b, c, d] =
                [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(column, row)| (direction(columns[column], rows[row]), 0.0));
            face(mesh, [a, b, c], 0, false);
            face(mesh, [a, c, d], 0, false);
        }
    }
}

/// The moon and its halo take the instance's colour.
pub(super) fn moon_and_stars(mesh: &mut Mesh) {
    stars(mesh, 140, [-55.0, 55.0]);
    disc(mesh, TO_MOON, 0.14, 14, [0.42, 0.0], 0xffffff);
    disc(mesh, TO_MOON, 0.053, 18, [1.0; 2], 0xffffff);
    for (x, y, radius) in [(-0.018, 0.016, 0.015), (0.022, -0.008, 0.01), (-0.006, -0.028, 0.008), (0.016, 0.03, 0.006)]
    {
        disc(mesh, TO_MOON + vec3(x, y, 0.0), radius, 7, [1.0; 2], 0xdcdae0);
    }
    for (azimuth, elevation, half_width) in [(-13.0, 15.0, 8.0), (-9.0, 17.2, 5.0), (23.0, 16.0, 8.0)] {
        let corners = [(-1.0, 0.0), (0.2, -0.45), (1.0, 0.0), (-0.25, 0.75)];
        let [a, b, c, d] =
            corners.map(|(x, y): (f32, f32)| (direction(azimuth + x * half_width, elevation + y), 0.3 - 0.2 * x.abs()));
        face(mesh, [a, b, d], 0xb0a0b0, true);
        face(mesh, [b, c, d], 0xb0a0b0, true);
    }
}

/// The rising sun, with its rays.
pub(super) fn sun(mesh: &mut Mesh) {
    let centre = direction(0.0, 6.5);
    disc(mesh, centre, 0.5, 20, [0.8, 0.0], 0xffe0a0);
    for ray in 0..12 {
        let [from, to] = [0.0, 0.4].map(|part| (rim(centre, 1.1, (ray as f32 + part) / 12.0), 0.0));
        face(mesh, [(centre, 0.6), from, to], 0xfff0c8, true);
    }
    disc(mesh, centre, 0.09, 24, [1.0; 2], 0xfffce8);
}

fn rim(centre: Vec3, radius: f32, turns: f32) -> Vec3 {
    centre + Quat::from_rotation_arc(Vec3::Y, -centre.normalize()) * on_circle(turns) * radius
}

/// `opacities` are those at the centre and at the rim.
fn disc(mesh: &mut Mesh, centre: Vec3, radius: f32, sides: u32, opacities: [f32; 2], rgb: u32) {
    let corner = |side: u32| (rim(centre, radius, side as f32 / sides as f32), opacities[1]);
    for side in 0..sides {
        face(mesh, [(centre, opacities[0]), corner(side), corner(side + 1)], rgb, true);
    }
}
