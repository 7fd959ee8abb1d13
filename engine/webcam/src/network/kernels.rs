//! The arithmetic of the usual layers. Tensors are stored row by row, with a pixel's channels side by side.
//! Each function is compiled for several sets of vector instructions, and the processor's own is chosen as it runs.

use multiversion::multiversion;
use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayView2, ArrayViewMut2};

use super::graph::{Shape, Window};

/// A window's way over one tensor.
#[derive(Clone, Copy)]
pub(super) struct Sweep {
    window: Window,
    from: Shape,
    to: Shape,
    /// The rows above the tensor, and the columns to its left. An odd spare lies after it.
    padding: [usize; 2],
}

impl Sweep {
    pub(super) fn new(window: Window, from: Shape, to: Shape) -> Self {
        let reach = |axis: usize| (to[axis + 1] - 1) * window.stride[axis] + window.size[axis];
        Self { window, from, to, padding: [0, 1].map(|axis| reach(axis).saturating_sub(from[axis + 1]) / 2) }
    }

    /// For a pixel of the output: each place in the window that lies on the input, with the input's pixel there.
    #[inline(always)]
    fn for_each_tap<'a>(&self, pixel: usize, input: &'a [f32], mut on_tap: impl FnMut(usize, &'a [f32])) {
        let [_, height, width, channels] = self.from;
        let Window { size, stride } = self.window;
        let top = (pixel / self.to[2] * stride[0]).wrapping_sub(self.padding[0]);
        let left = (pixel % self.to[2] * stride[1]).wrapping_sub(self.padding[1]);
        for down in 0..size[0] {
            for across in 0..size[1] {
                // A place in the padding before the input wraps round, and so lies beyond it too.
                let row = top.wrapping_add(down);
                let column = left.wrapping_add(across);
                if row < height && column < width {
                    on_tap(down * size[1] + across, &input[(row * width + column) * channels..][..channels]);
                }
            }
        }
    }
}

/// One product of matrices. `patches` is room for the input under each window, which a filter of 1 × 1 does not need.
pub(super) fn convolve(sweep: Sweep, [input, filters, bias]: [&[f32]; 3], patches: &mut Vec<f32>, output: &mut [f32]) {
    let pixels = output.len() / bias.len();
    let patch_length = filters.len() / bias.len();
    let is_pointwise = sweep.window.size == [1, 1] && sweep.window.stride == [1, 1];
    if !is_pointwise {
        patches.clear();
        patches.resize(pixels * patch_length, 0.0);
        for (pixel, patch) in patches.chunks_exact_mut(patch_length).enumerate() {
            sweep.for_each_tap(pixel, input, |tap, values| {
                patch[tap * values.len()..][..values.len()].copy_from_slice(values)
            });
        }
    }
    for channels in output.chunks_exact_mut(bias.len()) {
        channels.copy_from_slice(bias);
    }
    let matrix = |rows, values| ArrayView2::from_shape((rows, patch_length), values).expect("the model's shapes agree");
    let mut output = ArrayViewMut2::from_shape((pixels, bias.len()), output).expect("the model's shapes agree");
    let patches = matrix(pixels, if is_pointwise { input } else { patches });
    general_mat_mul(1.0, &patches, &matrix(bias.len(), filters).t(), 1.0, &mut output);
}

#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn convolve_depthwise(sweep: Sweep, input: &[f32], filters: &[f32], bias: &[f32], output: &mut [f32]) {
    for (pixel, sums) in output.chunks_exact_mut(bias.len()).enumerate() {
        sums.copy_from_slice(bias);
        sweep.for_each_tap(pixel, input, |tap, values| {
            for ((sum, value), weight) in sums.iter_mut().zip(values).zip(&filters[tap * bias.len()..]) {
                *sum += value * weight;
            }
        });
    }
}

#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn max_pool(sweep: Sweep, input: &[f32], output: &mut [f32]) {
    output.fill(f32::NEG_INFINITY);
    for (pixel, largest) in output.chunks_exact_mut(sweep.to[3]).enumerate() {
        sweep.for_each_tap(pixel, input, |_, values| {
            for (most, &value) in largest.iter_mut().zip(values) {
                *most = most.max(value);
            }
        });
    }
}

/// `right` is repeated to the length of `left`.
#[multiversion(targets("x86_64+avx2+fma"))]
pub(super) fn combine<F: Fn(f32, f32) -> f32>(left: &[f32], right: &[f32], output: &mut [f32], function: F) {
    for (results, left) in output.chunks_exact_mut(right.len()).zip(left.chunks_exact(right.len())) {
        for ((result, &left), &right) in results.iter_mut().zip(left).zip(right) {
            *result = function(left, right);
        }
    }
}

pub(super) fn pad_channels(input: &[f32], [from, to]: [usize; 2], output: &mut [f32]) {
    for (padded, channels) in output.chunks_exact_mut(to).zip(input.chunks_exact(from)) {
        padded[..from].copy_from_slice(channels);
        padded[from..].fill(0.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ONE_TO_16: [f32; 16] = [1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15., 16.];

    #[test]
    fn an_odd_spare_of_padding_lies_after_the_input_in_both_convolutions() {
        let sweep = Sweep::new(Window { size: [3, 3], stride: [2, 2] }, [1, 4, 4, 1], [1, 2, 2, 1]);
        let mut outputs = [[0.0; 4]; 2];
        convolve(sweep, [&ONE_TO_16, &[1.0; 9], &[0.5]], &mut Vec::new(), &mut outputs[0]);
        convolve_depthwise(sweep, &ONE_TO_16, &[1.0; 9], &[0.5], &mut outputs[1]);
        assert_eq!(outputs, [[54.5, 45.5, 72.5, 54.5]; 2]);
    }
}
