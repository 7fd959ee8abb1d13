//! The zombies, each a variation of one body. Heads and hands are large, so that they show at a distance. Clothes take
//! the instance's colour.

use glam::{Vec2, Vec3, vec3};

use crate::mesh::{Mesh, Paint};
use crate::skeleton::{ARM, CHEST, FOREARM, HEAD, HIPS, JAW, SHIN, SIDE, THIGH, pivot};

const CLOTH: Paint = Paint::new(0xf0f0f0).tinted();
const BLOOD: Paint = Paint::new(0x8c1418).gory();
const BONE: Paint = Paint::new(0xf4ecd4).mottled(0.03);
const CAVITY: Paint = Paint::new(0x200c10).mottled(0.0);
const FACE_Z: f32 = 0.162;

#[derive(Clone, Copy)]
struct Body {
    skin: Paint,
    shirt: Paint,
    trousers: Paint,
    eyes: u32,
    girth: f32,
    /// Whether the forearm at -x is bare bone.
    has_bony_forearm: bool,
}

const BODY: Body = Body {
    skin: Paint::new(0xb4d48c),
    shirt: CLOTH,
    trousers: Paint::new(0xa4a8b8),
    eyes: 0xfff060,
    girth: 1.0,
    has_bony_forearm: false,
};

pub(super) fn farmhand(mesh: &mut Mesh) {
    Body { has_bony_forearm: true, ..BODY }.build(mesh);
    mesh.joint = CHEST as u8;
    mesh.patch(vec3(-0.11, 1.3, 0.142), [0.028, 0.22], 0.0, BODY.trousers);
    mesh.joint = HEAD as u8;
    let straw = Paint::new(0xd8b060);
    let brim = [(0.0, 1.9, 0.0), (0.0, 1.905, 0.31), (0.01, 1.95, 0.17), (0.03, 2.07, 0.12), (0.03, 2.08, 0.0)];
    mesh.tube(&brim.map(|(x, y, radius)| (vec3(x, y, 0.0), radius)), 6, straw);
}

pub(super) fn clerk(mesh: &mut Mesh) {
    Body { skin: Paint::new(0xc4d4a8), trousers: Paint::new(0xb8a080), ..BODY }.build(mesh);
    mesh.joint = CHEST as u8;
    mesh.triangle([vec3(-0.07, 1.2, 0.15), vec3(0.0, 1.16, 0.15), vec3(0.0, 1.52, 0.15)], Paint::new(0x303048));
    mesh.joint = HEAD as u8;
    mesh.lump(vec3(0.06, 1.93, 0.03), vec3(0.1, 0.07, 0.12), 4, Paint::new(0xf08c98).gory());
}

pub(super) fn widow(mesh: &mut Mesh) {
    let skin = Paint::new(0xc8dcb4);
    Body { skin, trousers: skin, girth: 0.88, ..BODY }.build(mesh);
    mesh.joint = HIPS as u8;
    mesh.block(vec3(0.0, 0.56, 0.03), [0.3, 0.27], vec3(0.0, 1.04, 0.0), [0.17, 0.12], CLOTH);
    rags(mesh, vec3(0.0, 0.56, 0.3), 0.3, CLOTH);
    mesh.joint = HEAD as u8;
    let hair = Paint::new(0x4a3448);
    mesh.block(vec3(0.0, 1.4, -0.1), [0.23, 0.08], vec3(0.0, 1.9, -0.04), [0.18, 0.15], hair);
    mesh.block(vec3(0.0, 1.89, 0.01), [0.18, 0.17], vec3(0.0, 1.98, 0.0), [0.11, 0.11], hair);
}

pub(super) fn runner(mesh: &mut Mesh) {
    let skin = Paint::new(0xffc8b0);
    Body { skin, shirt: skin, trousers: Paint::new(0xffa070), eyes: 0xffffff, girth: 0.85, has_bony_forearm: false }
        .build(mesh);
    ribs(mesh, 0.85);
}

pub(super) fn crawler(mesh: &mut Mesh) {
    let skin = Paint::new(0xe4dca0);
    Body { skin, shirt: skin, eyes: 0xff6030, girth: 0.9, has_bony_forearm: true, ..BODY }.build(mesh);
    mesh.joint = CHEST as u8;
    for y in [1.1, 1.25, 1.4] {
        mesh.tube(&[(vec3(0.0, y, -0.08), 0.06), (vec3(0.0, y - 0.05, -0.36), 0.0)], 3, BONE);
    }
}

pub(super) fn brute(mesh: &mut Mesh) {
    let skin = Paint::new(0xb8c070);
    Body { skin, shirt: skin, trousers: Paint::new(0xb08860), eyes: 0xff8020, girth: 1.55, has_bony_forearm: false }
        .build(mesh);
    mesh.joint = CHEST as u8;
    mesh.lump(vec3(0.0, 1.12, 0.1), vec3(0.33, 0.24, 0.24), 6, skin);
    for side in SIDE {
        mesh.lump(vec3(side * 0.33, 1.52, -0.02), Vec3::splat(0.17), 4, skin);
        mesh.tube(&[(vec3(side * 0.34, 1.6, 0.0), 0.06), (vec3(side * 0.48, 1.86, -0.05), 0.0)], 3, BONE);
    }
}

pub(super) fn stalker(mesh: &mut Mesh) {
    Body {
        skin: BONE,
        shirt: Paint::new(0xd8d0c0),
        trousers: BONE,
        eyes: 0xff3020,
        girth: 0.68,
        has_bony_forearm: true,
    }
    .build(mesh);
    ribs(mesh, 0.68);
    mesh.joint = HEAD as u8;
    for side in SIDE {
        let fork = vec3(side * 0.27, 2.06, 0.0);
        mesh.tube(&[(vec3(side * 0.1, 1.9, 0.0), 0.04), (fork, 0.03), (vec3(side * 0.24, 2.32, 0.0), 0.0)], 3, BONE);
        mesh.tube(&[(fork, 0.028), (vec3(side * 0.5, 2.18, 0.0), 0.0)], 3, BONE);
    }
}

pub(super) fn spitter(mesh: &mut Mesh) {
    let skin = Paint::new(0xd8b8d8);
    let bile = Paint::new(0xc8f040).glowing();
    Body { skin, shirt: skin, trousers: Paint::new(0x9888a8), eyes: 0xc8f040, girth: 1.2, has_bony_forearm: true }
        .build(mesh);
    mesh.joint = CHEST as u8;
    mesh.lump(vec3(0.0, 1.08, 0.12), vec3(0.46, 0.38, 0.42), 7, skin);
    for (at, radius) in [
        (vec3(0.18, 1.15, 0.46), 0.12),
        (vec3(-0.24, 1.0, 0.42), 0.1),
        (vec3(0.3, 1.68, -0.2), 0.2),
        (vec3(-0.28, 1.62, -0.22), 0.16),
    ] {
        mesh.lump(at, Vec3::splat(radius), 4, bile);
    }
}

/// A spirit in a long gown, with no legs.
pub(super) fn banshee(mesh: &mut Mesh) {
    let skin = Paint::new(0xf8ecff);
    let gown = Paint::new(0xe878e8).mottled(0.12);
    let body = Body { skin, shirt: gown, trousers: gown, eyes: 0xff40e0, girth: 0.8, has_bony_forearm: false };
    body.torso(mesh);
    body.head(mesh);
    for side in 0..2 {
        body.arm(mesh, side);
    }
    mesh.joint = HIPS as u8;
    mesh.block(vec3(0.0, 0.5, 0.0), [0.34, 0.2], vec3(0.0, 1.04, 0.0), [0.15, 0.1], gown);
    for x in [-0.26, -0.09, 0.09, 0.26] {
        let tip = vec3(x * 1.4, mesh.random(0.0, 0.2), 0.1);
        mesh.two_sided_triangle([vec3(x - 0.09, 0.52, 0.2), tip, vec3(x + 0.09, 0.52, 0.2)], gown);
    }
    mesh.joint = HEAD as u8;
    for strand in 0..9 {
        let outward = Vec2::from_angle(-0.55 + 0.53 * strand as f32).extend(0.0);
        let root = vec3(0.0, 1.8, -0.06) + outward * 0.1;
        let tip = root + outward * mesh.random(0.3, 0.42);
        mesh.tube(&[(root, 0.08), (tip, 0.0)], 3, Paint::new(0xffc8f8));
    }
}

/// A graveyard angel of stone.
pub(super) fn mourner(mesh: &mut Mesh) {
    let stone = Paint::new(0xd0d8e0).mottled(0.1);
    let body = Body { skin: stone, shirt: stone, trousers: stone, eyes: 0x80ffe8, girth: 0.9, has_bony_forearm: false };
    body.head(mesh);
    for side in 0..2 {
        body.arm(mesh, side);
    }
    mesh.joint = HIPS as u8;
    mesh.block(vec3(0.0, 0.0, 0.0), [0.4, 0.3], vec3(0.0, 1.05, 0.0), [0.17, 0.12], stone);
    mesh.joint = CHEST as u8;
    mesh.block(vec3(0.0, 1.03, 0.0), [0.17, 0.12], vec3(0.0, 1.54, 0.0), [0.26, 0.12], stone);
    for side in SIDE {
        let root = vec3(side * 0.1, 1.35, -0.16);
        let edge = [(0.35, 2.15), (0.72, 1.95), (0.62, 1.6), (0.78, 1.35), (0.56, 1.15), (0.6, 0.7), (0.2, 0.95)];
        for pair in edge.map(|(x, y)| vec3(side * x, y, -0.2)).windows(2) {
            mesh.two_sided_triangle([root, pair[0], pair[1]], stone);
        }
    }
    mesh.joint = HEAD as u8;
    mesh.block(vec3(0.0, 1.55, -0.05), [0.2, 0.14], vec3(0.0, 2.02, 0.0), [0.14, 0.15], stone);
}

/// A giant with gravestones on its shoulders. Only what is above its waist is ever seen.
pub(super) fn warden(mesh: &mut Mesh) {
    let skin = Paint::new(0x586c58).mottled(0.12);
    let shirt = Paint::new(0x383444).mottled(0.16);
    let body = Body { skin, shirt, trousers: shirt, eyes: 0x90ffb0, girth: 1.5, has_bony_forearm: false };
    body.torso(mesh);
    body.head(mesh);
    for side in 0..2 {
        body.arm(mesh, side);
    }
    mesh.joint = CHEST as u8;
    let stone = Paint::new(0x787c90);
    for side in SIDE {
        for (y, reach) in [(1.46, 0.27), (1.36, 0.25), (1.26, 0.22)] {
            let rib = [(0.06, y, 0.0), (0.6 * reach, y + 0.02, 0.018), (reach, y - 0.05, 0.0)];
            mesh.tube(&rib.map(|(x, y, radius)| (vec3(side * x, y, 0.22), radius)), 3, Paint::new(0xa8a490));
        }
        mesh.lump(vec3(side * 0.32, 1.5, 0.0), vec3(0.17, 0.12, 0.2), 5, skin);
        mesh.block(vec3(side * 0.28, 1.5, -0.05), [0.07, 0.03], vec3(side * 0.36, 1.76, -0.05), [0.07, 0.03], stone);
    }
    mesh.joint = HEAD as u8;
    for x in [-0.13, -0.045, 0.045, 0.13] {
        mesh.tube(&[(vec3(x, 1.9, 0.08), 0.035), (vec3(x * 1.5, 2.08, 0.08), 0.0)], 3, BONE);
    }
}

impl Body {
    fn build(self, mesh: &mut Mesh) {
        self.torso(mesh);
        self.head(mesh);
        for side in 0..2 {
            self.arm(mesh, side);
            self.leg(mesh, side);
        }
    }

    fn torso(self, mesh: &mut Mesh) {
        let waist = [0.18 * self.girth, 0.12 * self.girth];
        let front = 0.135 * self.girth;
        mesh.joint = HIPS as u8;
        mesh.block(vec3(0.0, 0.84, 0.0), [waist[0] + 0.025, waist[1]], vec3(0.0, 1.05, 0.0), waist, self.trousers);
        mesh.joint = CHEST as u8;
        mesh.block(
            vec3(0.0, 1.03, 0.0),
            [waist[0], front],
            vec3(0.0, 1.54, 0.0),
            [0.2 + 0.07 * self.girth, front],
            self.shirt,
        );
        rags(mesh, vec3(0.0, 1.04, front), waist[0], self.shirt);
        let wound = [(0.02, 1.54), (0.05, 1.3), (0.1, 1.38), (0.13, 1.16), (0.19, 1.54)]
            .map(|(x, y)| vec3(x, y, front + 0.004));
        mesh.triangle([wound[0], wound[1], wound[2]], BLOOD);
        mesh.quad([wound[0], wound[2], wound[3], wound[4]], BLOOD);
    }

    fn head(self, mesh: &mut Mesh) {
        mesh.joint = HEAD as u8;
        mesh.tube(&[(vec3(0.0, 1.5, 0.0), 0.075), (vec3(0.0, 1.7, 0.02), 0.065)], 4, CAVITY);
        mesh.block(vec3(0.0, 1.67, 0.02), [0.125, 0.14], vec3(0.0, 1.88, 0.02), [0.16, 0.14], self.skin);
        mesh.block(vec3(0.0, 1.88, 0.02), [0.16, 0.14], vec3(0.0, 1.95, 0.01), [0.11, 0.1], self.skin);
        for (side, size) in [(-1.0, 1.0), (1.0, 0.8)] {
            mesh.patch(vec3(side * 0.07, 1.8, FACE_Z), [0.052, 0.044 * size], side * 0.3, CAVITY);
            mesh.patch(
                vec3(side * 0.068, 1.797, FACE_Z + 0.004),
                [0.028, 0.024 * size],
                side * 0.3,
                Paint::new(self.eyes).glowing(),
            );
        }
        mesh.triangle([vec3(-0.02, 1.715, FACE_Z), vec3(0.02, 1.715, FACE_Z), vec3(0.0, 1.76, FACE_Z)], CAVITY);
        mesh.patch(vec3(0.0, 1.61, 0.09), [0.09, 0.065], 0.0, CAVITY);
        for x in [-0.08, -0.025, 0.05] {
            mesh.triangle(
                [vec3(x, 1.672, FACE_Z), vec3(x + 0.018, 1.625, FACE_Z), vec3(x + 0.036, 1.672, FACE_Z)],
                BONE,
            );
        }
        mesh.joint = JAW as u8;
        mesh.block(vec3(0.0, 1.57, 0.05), [0.085, 0.1], vec3(0.0, 1.63, 0.04), [0.115, 0.125], self.skin);
        mesh.patch(vec3(0.02, 1.61, 0.166), [0.05, 0.022], 0.0, BLOOD);
    }

    fn arm(self, mesh: &mut Mesh, side: usize) {
        let shoulder = pivot(ARM[side]);
        let elbow = pivot(FOREARM[side]);
        let radius = 0.085 * self.girth;
        let wrist = elbow - Vec3::Y * 0.32;
        mesh.joint = ARM[side] as u8;
        mesh.tube(
            &[
                (shoulder + Vec3::Y * 0.09, 0.0),
                (shoulder + Vec3::Y * 0.04, radius * 1.2),
                (elbow - Vec3::Y * 0.03, radius),
            ],
            4,
            self.shirt,
        );
        mesh.joint = FOREARM[side] as u8;
        let (paint, radius) =
            if self.has_bony_forearm && side == 0 { (BONE, radius * 0.45) } else { (self.skin, radius * 0.8) };
        mesh.tube(&[(elbow + Vec3::Y * 0.03, radius), (wrist, radius * 0.75)], 4, paint);
        mesh.block(wrist - Vec3::Y * 0.1, [0.075, 0.025], wrist + Vec3::Y * 0.01, [0.05, 0.04], paint);
        for finger in [-1.0, 0.0, 1.0] {
            let knuckle = wrist + vec3(finger * 0.05, -0.09, 0.0);
            mesh.tube(&[(knuckle, 0.028), (knuckle + vec3(finger * 0.035, -0.11, -0.1), 0.0)], 3, paint);
        }
    }

    fn leg(self, mesh: &mut Mesh, side: usize) {
        let hip = pivot(THIGH[side]);
        let knee = pivot(SHIN[side]);
        let radius = 0.115 * self.girth.sqrt();
        let ankle = knee.with_y(0.08);
        mesh.joint = THIGH[side] as u8;
        mesh.tube(&[(hip + Vec3::Y * 0.04, radius * 1.1), (knee - Vec3::Y * 0.04, radius * 0.9)], 4, self.trousers);
        mesh.joint = SHIN[side] as u8;
        let paint = if side == 0 { self.trousers } else { self.skin };
        mesh.tube(&[(knee + Vec3::Y * 0.03, radius * 0.8), (ankle, radius * 0.58)], 4, paint);
        mesh.block(knee.with_y(0.0) + Vec3::Z * 0.06, [0.075, 0.15], ankle + Vec3::Y * 0.03, [0.06, 0.08], paint);
    }
}

/// A torn hem that hangs from the front edge of a garment.
fn rags(mesh: &mut Mesh, edge: Vec3, half_width: f32, paint: Paint) {
    for strip in 0..3 {
        let at = |part: f32| edge + Vec3::X * half_width * ((strip as f32 + part) / 1.5 - 1.0);
        let tip = at(0.5) + vec3(0.0, -mesh.random(0.08, 0.2), 0.02);
        mesh.triangle([at(0.0), tip, at(1.0)], paint);
    }
}

fn ribs(mesh: &mut Mesh, girth: f32) {
    mesh.joint = CHEST as u8;
    mesh.patch(vec3(-0.07, 1.31, 0.135 * girth + 0.006), [0.085, 0.13], 0.0, BLOOD);
    for y in [1.23, 1.31, 1.39] {
        mesh.patch(vec3(-0.07, y, 0.135 * girth + 0.012), [0.085, 0.018], 0.25, BONE);
    }
}
