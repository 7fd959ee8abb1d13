//! MediaPipe's three custom operators, by which the mesh's model takes a closer look at the lips and each eye.

use glam::{Affine2, Vec2};

use super::graph::{Region, Shape};

/// The matrix is of 4 × 4, row by row. It takes a place in the region's square to its place among the landmarks.
pub(super) fn matrix(region: &Region, landmarks: &[f32], output: &mut [f32]) {
    let point = |index: usize| Vec2::from_slice(&landmarks[3 * index..]);
    let turn = Affine2::from_angle((point(region.axis[1]) - point(region.axis[0])).to_angle());
    let back = turn.inverse();
    let upright = region.points.iter().map(|&index| back.transform_point2(point(index)));
    let [min, max] = upright.fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)]);
    let size = region.scale * (max - min);
    let whole = turn * Affine2::from_scale_angle_translation(size / region.side, 0.0, min.midpoint(max) - size / 2.0);
    let [[xx, xy], [yx, yy], [x, y]] = whole.to_cols_array_2d();
    output.copy_from_slice(&[xx, yx, 0.0, x, xy, yy, 0.0, y, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0]);
}

fn apply(matrix: &[f32], at: Vec2) -> Vec2 {
    Vec2::from([0, 4].map(|row| matrix[row] * at.x + matrix[row + 1] * at.y + matrix[row + 3]))
}

pub(super) fn transform_points(points: &[f32], matrix: &[f32], output: &mut [f32]) {
    for (moved, point) in output.chunks_exact_mut(2).zip(points.chunks_exact(2)) {
        apply(matrix, Vec2::from_slice(point)).write_to_slice(moved);
    }
}

/// Reads the region bilinearly. What lies outside the input is zero.
pub(super) fn sample(input: &[f32], [from, to]: [Shape; 2], matrix: &[f32], output: &mut [f32]) {
    let [_, height, width, channels] = from;
    let last = Vec2::new(width as f32, height as f32) - 1.0;
    output.fill(0.0);
    for (pixel, sums) in output.chunks_exact_mut(channels).enumerate() {
        let at = apply(matrix, Vec2::new((pixel % to[2]) as f32, (pixel / to[2]) as f32) + 0.5) - 0.5;
        if !(at.cmpge(Vec2::ZERO).all() && at.cmple(last).all()) {
            continue;
        }
        for step in [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE] {
            let weight = (1.0 - (at.floor() + step - at).abs()).element_product();
            let corner = (at.floor() + step).min(last);
            let values = &input[(corner.y as usize * width + corner.x as usize) * channels..];
            for (sum, value) in sums.iter_mut().zip(values) {
                *sum += weight * value;
            }
        }
    }
}
