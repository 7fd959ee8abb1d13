//! A builder for flat-shaded meshes. Faces wind counter-clockwise, seen from outside.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3, vec3};
use rand::{RngExt, SeedableRng};
use zr_shaders::Vertex;

/// A face's colour, and how the shaders treat it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Paint {
    /// 0xRRGGBB
    rgb: u32,
    tint: u8,
    glow: u8,
    sway: u8,
    /// How much one face's brightness may differ from the next's.
    mottle: f32,
    is_gore: bool,
}

impl Paint {
    pub(crate) const fn new(rgb: u32) -> Self {
        Self { rgb, tint: 0, glow: 0, sway: 0, mottle: 0.07, is_gore: false }
    }

    /// Multiplied by each instance's own colour.
    pub(crate) const fn tinted(self) -> Self {
        Self { tint: 255, ..self }
    }

    /// Emissive: as bright in the dark as in the light.
    pub(crate) const fn glowing(self) -> Self {
        Self { glow: 255, mottle: 0.0, ..self }
    }

    /// Moved by the wind.
    pub(crate) const fn swaying(self) -> Self {
        Self { sway: 255, ..self }
    }

    /// Left out for a player who has turned gore off.
    pub(crate) const fn gory(self) -> Self {
        Self { is_gore: true, ..self }
    }

    pub(crate) const fn mottled(self, mottle: f32) -> Self {
        Self { mottle, ..self }
    }
}

pub(crate) struct Mesh {
    pub(crate) vertices: Vec<Vertex>,
    /// The joint that new faces are bound to.
    pub(crate) joint: u8,
    /// Applied to new faces.
    pub(crate) transform: Affine3A,
    rng: rand_pcg::Pcg32,
}

impl Mesh {
    pub(crate) fn new(seed: u64) -> Self {
        Self {
            vertices: Vec::new(),
            joint: 0,
            transform: Affine3A::IDENTITY,
            rng: rand_pcg::Pcg32::seed_from_u64(seed),
        }
    }

    pub(crate) fn random(&mut self, low: f32, high: f32) -> f32 {
        self.rng.random_range(low..=high)
    }

    /// A random offset of at most `limit` along each axis.
    pub(crate) fn jitter(&mut self, limit: f32) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.random(-limit, limit)))
    }

    pub(crate) fn triangle(&mut self, corners: [Vec3; 3], paint: Paint) {
        let corners = corners.map(|corner| self.transform.transform_point3(corner));
        let Some(normal) = (corners[1] - corners[0]).cross(corners[2] - corners[0]).try_normalize() else { return };
        let shade = 1.0 + self.random(-paint.mottle, paint.mottle);
        let [_, red, green, blue] = paint.rgb.to_be_bytes().map(|channel| (f32::from(channel) * shade) as u8);
        self.vertices.extend(corners.map(|corner| Vertex {
            position: corner.into(),
            normal: normal.extend(0.0).to_array().map(|part| (part * 127.0).round() as i8),
            color: [red, green, blue, if paint.is_gore { 0 } else { 255 }],
            joint: self.joint,
            tint: paint.tint,
            glow: paint.glow,
            // Sway grows with height, so that a plant's base stays still.
            sway: (f32::from(paint.sway) * (corner.y / 2.0).clamp(0.0, 1.0)) as u8,
        }));
    }

    pub(crate) fn quad(&mut self, [a, b, c, d]: [Vec3; 4], paint: Paint) {
        self.triangle([a, b, c], paint);
        self.triangle([a, c, d], paint);
    }

    pub(crate) fn two_sided_triangle(&mut self, [a, b, c]: [Vec3; 3], paint: Paint) {
        self.triangle([a, b, c], paint);
        self.triangle([a, c, b], paint);
    }

    /// Joins rings of equally many points. A ring shrunk to a point closes that end.
    pub(crate) fn loft(&mut self, rings: &[Vec<Vec3>], paint: Paint) {
        for pair in rings.windows(2) {
            for side in 0..pair[0].len() {
                let next = (side + 1) % pair[0].len();
                self.quad([pair[0][side], pair[0][next], pair[1][next], pair[1][side]], paint);
            }
        }
    }

    /// A tube through `spine`, a list of centres and radii.
    pub(crate) fn tube(&mut self, spine: &[(Vec3, f32)], sides: u32, paint: Paint) {
        let mut rotation = Quat::from_rotation_y(self.random(0.0, TAU));
        let mut rings = Vec::new();
        for (index, &(centre, radius)) in spine.iter().enumerate() {
            let along = spine[(index + 1).min(spine.len() - 1)].0 - spine[index.saturating_sub(1)].0;
            rotation = Quat::from_rotation_arc(rotation * Vec3::Y, along.normalize_or(rotation * Vec3::Y)) * rotation;
            rings.push(
                (0..sides).map(|side| centre + rotation * on_circle(side as f32 / sides as f32) * radius).collect(),
            );
        }
        self.loft(&rings, paint);
    }

    /// A rough ball: a stone, a bush, a crown of leaves.
    pub(crate) fn lump(&mut self, centre: Vec3, radii: Vec3, sides: u32, paint: Paint) {
        let start = self.random(0.0, 1.0);
        let mut ring = |height: f32, width: f32, twist: f32| -> Vec<Vec3> {
            let point = |side| on_circle(start + (side as f32 + twist) / sides as f32) * width + Vec3::Y * height;
            (0..sides).map(|side| centre + (point(side) + self.jitter(0.17 * width)) * radii).collect()
        };
        let rings = [ring(-0.9, 0.0, 0.0), ring(-0.4, 1.0, 0.5), ring(0.5, 0.85, 0.0), ring(1.0, 0.0, 0.0)];
        self.loft(&rings, paint);
    }

    /// A closed box from the middle of its foot to the middle of its top, with half-widths in x and z at each.
    pub(crate) fn block(&mut self, foot: Vec3, foot_half: [f32; 2], top: Vec3, top_half: [f32; 2], paint: Paint) {
        let ring = |centre: Vec3, [x, z]: [f32; 2]| {
            [(x, z), (x, -z), (-x, -z), (-x, z)].map(|(x, z)| centre + vec3(x, 0.0, z))
        };
        let low = ring(foot, foot_half);
        let high = ring(top, top_half);
        self.loft(&[low.to_vec(), high.to_vec()], paint);
        self.quad(high, paint);
        self.quad([low[3], low[2], low[1], low[0]], paint);
    }

    pub(crate) fn cuboid(&mut self, centre: Vec3, half: Vec3, paint: Paint) {
        self.block(centre - Vec3::Y * half.y, [half.x, half.z], centre + Vec3::Y * half.y, [half.x, half.z], paint);
    }

    /// A flat patch that faces +z: an eye, a wound, an inscription.
    pub(crate) fn patch(&mut self, centre: Vec3, [x, y]: [f32; 2], slant: f32, paint: Paint) {
        self.quad([(-x, -y), (x, -y), (x, y), (-x, y)].map(|(x, y)| centre + vec3(x, y + x * slant, 0.0)), paint);
    }
}

/// The point on the horizontal unit circle that lies `turns` counter-clockwise from +x, seen from above.
pub(crate) fn on_circle(turns: f32) -> Vec3 {
    vec3((turns * TAU).cos(), 0.0, -(turns * TAU).sin())
}
