//! A model as a list of operators on tensors.

/// The batch, height, width and channels of a tensor. One with fewer dimensions has leading ones.
pub(super) type Shape = [usize; 4];

pub(super) struct Graph {
    pub(super) shapes: Vec<Shape>,
    /// Each tensor's values, if they are constant, and otherwise none.
    pub(super) constants: Vec<Vec<f32>>,
    /// In the order in which they run.
    pub(super) operators: Vec<Operator>,
    pub(super) input: usize,
    pub(super) outputs: Vec<usize>,
}

/// It names its tensors by their indexes.
pub(super) struct Operator {
    pub(super) kind: Kind,
    pub(super) inputs: Vec<usize>,
    pub(super) output: usize,
}

/// The operators of MediaPipe's face models, as far as those use them.
pub(super) enum Kind {
    Convolution(Window),
    DepthwiseConvolution(Window),
    MaxPool(Window),
    Add,
    /// The second input is repeated to the length of the first.
    Multiply,
    Relu,
    Prelu,
    /// Adds zeros after the last channel.
    PadChannels,
    /// Joins its inputs end to end. With one input it is a reshaping.
    Concatenate,
    RegionMatrix(Region),
    SampleRegion,
    TransformPoints,
}

/// How a filter slides over a tensor. Each pair is the height and the width.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) size: [usize; 2],
    pub(super) stride: [usize; 2],
}

/// A part of the face, such as an eye, by the indexes of its landmarks.
pub(super) struct Region {
    pub(super) points: Vec<usize>,
    /// The line from the first to the second is the region's horizontal.
    pub(super) axis: [usize; 2],
    pub(super) scale: f32,
    /// The side of the square that the region is sampled into.
    pub(super) side: f32,
}
