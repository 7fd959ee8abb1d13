//! A small interpreter for MediaPipe's face models. No maintained crate runs them as Google publishes them, since
//! they have half-precision weights and three custom operators.

mod graph;
mod kernels;
mod regions;
mod tflite;

use std::mem::take;

use self::graph::{Graph, Kind, Operator};
use self::kernels::Sweep;

pub(crate) struct Network {
    graph: Graph,
    /// The values of the tensors that have been computed, and are still needed.
    values: Vec<Vec<f32>>,
    /// For each operator, the tensors that nothing reads after it.
    last_read: Vec<Vec<usize>>,
    /// Their memory is used again, which keeps it in the processor's cache.
    spare: Vec<Vec<f32>>,
    patches: Vec<f32>,
}

impl Network {
    /// # Safety
    /// `bytes` must be a sound TensorFlow Lite file.
    #[expect(unsafe_code, reason = "FlatBuffers are read without bounds checks")]
    pub(crate) unsafe fn read(bytes: &[u8]) -> Self {
        // SAFETY: by the caller's word.
        let graph = unsafe { tflite::read(bytes) };
        let mut last_read = vec![Vec::new(); graph.operators.len()];
        let computed = graph.operators.iter().map(|operator| operator.output);
        for tensor in computed.filter(|tensor| !graph.outputs.contains(tensor)) {
            if let Some(reader) = graph.operators.iter().rposition(|operator| operator.inputs.contains(&tensor)) {
                last_read[reader].push(tensor);
            }
        }
        Self { values: vec![Vec::new(); graph.shapes.len()], graph, last_read, spare: Vec::new(), patches: Vec::new() }
    }

    /// The input is a square picture with this many pixels a side.
    pub(crate) fn input_side(&self) -> usize {
        self.graph.shapes[self.graph.input][1]
    }

    /// The landmarks of each region that the model refines, in the order of those outputs.
    pub(crate) fn regions(&self) -> impl Iterator<Item = &[usize]> {
        self.graph.operators.iter().filter_map(|operator| match &operator.kind {
            Kind::RegionMatrix(region) => Some(&region.points[..]),
            _ => None,
        })
    }

    pub(crate) fn run(&mut self, input: impl Iterator<Item = f32>) {
        self.values[self.graph.input].clear();
        self.values[self.graph.input].extend(input);
        self.spare.extend(
            self.graph.outputs.iter().map(|&tensor| take(&mut self.values[tensor])).filter(|it| !it.is_empty()),
        );
        for (operator, last_read) in self.graph.operators.iter().zip(&self.last_read) {
            let mut output = self.spare.pop().unwrap_or_default();
            output.resize(self.graph.shapes[operator.output].iter().product(), 0.0);
            compute(operator, &self.graph, &self.values, &mut self.patches, &mut output);
            self.values[operator.output] = output;
            self.spare.extend(last_read.iter().map(|&tensor| take(&mut self.values[tensor])));
        }
    }

    /// Of the last run.
    pub(crate) fn output(&self, index: usize) -> &[f32] {
        &self.values[self.graph.outputs[index]]
    }
}

/// Overwrites all of `output`.
fn compute(operator: &Operator, graph: &Graph, values: &[Vec<f32>], patches: &mut Vec<f32>, output: &mut [f32]) {
    let input = |index: usize| {
        let tensor = operator.inputs[index];
        if graph.constants[tensor].is_empty() { &values[tensor][..] } else { &graph.constants[tensor][..] }
    };
    let from = graph.shapes[operator.inputs[0]];
    let to = graph.shapes[operator.output];
    let sweep = |&window| Sweep::new(window, from, to);
    match &operator.kind {
        Kind::Convolution(window) => kernels::convolve(sweep(window), [0, 1, 2].map(input), patches, output),
        Kind::DepthwiseConvolution(window) => {
            kernels::convolve_depthwise(sweep(window), input(0), input(1), input(2), output)
        }
        Kind::MaxPool(window) => kernels::max_pool(sweep(window), input(0), output),
        Kind::Add => kernels::combine(input(0), input(1), output, |left, right| left + right),
        Kind::Multiply => kernels::combine(input(0), input(1), output, |left, right| left * right),
        Kind::Relu => kernels::combine(input(0), input(0), output, |value, _| value.max(0.0)),
        Kind::Prelu => {
            kernels::combine(input(0), input(1), output, |value, slope| if value < 0.0 { slope * value } else { value })
        }
        Kind::PadChannels => kernels::pad_channels(input(0), [from[3], to[3]], output),
        Kind::Concatenate => {
            for (slot, &value) in output.iter_mut().zip((0..operator.inputs.len()).flat_map(input)) {
                *slot = value;
            }
        }
        Kind::RegionMatrix(region) => regions::matrix(region, input(0), output),
        Kind::SampleRegion => regions::sample(input(0), [from, to], input(1), output),
        Kind::TransformPoints => regions::transform_points(input(0), input(1), output),
    }
}
