//! Reads a TensorFlow Lite file into a graph. The numbers of the fields and operators are those of its `schema.fbs`.
#![expect(unsafe_code, reason = "FlatBuffers are read without bounds checks")]

use flatbuffers::{Follow, ForwardsUOffset, Table, Vector};
use half::f16;

use super::graph::{Graph, Kind, Operator, Region, Shape, Window};

const FLOAT32: i8 = 0;
const FLOAT16: i8 = 1;

const ADD: i32 = 0;
const CONCATENATION: i32 = 2;
const CONV_2D: i32 = 3;
const DEPTHWISE_CONV_2D: i32 = 4;
const DEQUANTIZE: i32 = 6;
const MAX_POOL_2D: i32 = 17;
const MUL: i32 = 18;
const RELU: i32 = 19;
const RESHAPE: i32 = 22;
const CUSTOM: i32 = 32;
const PAD: i32 = 34;
const STRIDED_SLICE: i32 = 45;
const PRELU: i32 = 54;

/// A table of a file that [`read`]'s caller has vouched for.
#[derive(Clone, Copy)]
struct Fields<'a>(Table<'a>);

impl<'a> Fields<'a> {
    fn get<T: Follow<'a> + 'a>(self, field: u16) -> Option<T::Inner> {
        // SAFETY: the file is sound, and this module asks for each field by its type in the schema.
        unsafe { self.0.get::<T>(flatbuffers::field_index_to_field_offset(field), None) }
    }

    fn number(self, field: u16) -> usize {
        self.get::<u32>(field).unwrap_or(0) as usize
    }

    fn numbers(self, field: u16) -> Vec<usize> {
        self.get::<ForwardsUOffset<Vector<i32>>>(field).into_iter().flatten().map(|number| number as usize).collect()
    }

    fn bytes(self, field: u16) -> &'a [u8] {
        self.get::<ForwardsUOffset<Vector<u8>>>(field).map_or(&[], |vector| vector.bytes())
    }

    fn tables(self, field: u16) -> Vec<Self> {
        self.get::<ForwardsUOffset<Vector<ForwardsUOffset<Table>>>>(field).into_iter().flatten().map(Self).collect()
    }
}

/// # Safety
/// `bytes` must be a sound file. It panics unless that has only the operators of [`Kind`].
pub(super) unsafe fn read(bytes: &[u8]) -> Graph {
    // SAFETY: by the caller's word.
    let model = Fields(unsafe { flatbuffers::root_unchecked::<Table>(bytes) });
    let codes = model.tables(1);
    let subgraph = model.tables(2)[0];
    let buffers = model.tables(4);
    let tensors = subgraph.tables(0);
    let values = |tensor: &Fields| floats(tensor.get::<i8>(1).unwrap_or(FLOAT32), buffers[tensor.number(2)].bytes(0));
    let mut graph = Graph {
        shapes: tensors.iter().map(|tensor| shape(&tensor.numbers(0))).collect(),
        constants: tensors.iter().map(values).collect(),
        operators: Vec::new(),
        input: subgraph.numbers(1)[0],
        outputs: subgraph.numbers(2),
    };
    for operator in subgraph.tables(3) {
        let inputs = operator.numbers(1);
        let output = operator.numbers(2)[0];
        match kind(codes[operator.number(0)], operator, &graph.shapes) {
            Some(kind) => graph.operators.push(Operator { kind, inputs, output }),
            None => graph.constants[output] = std::mem::take(&mut graph.constants[inputs[0]]),
        }
    }
    graph
}

fn shape(dimensions: &[usize]) -> Shape {
    let mut shape = [1; 4];
    shape[4 - dimensions.len()..].copy_from_slice(dimensions);
    shape
}

/// Tensors of whole numbers only repeat what the shapes say, and so get no values.
fn floats(tensor_type: i8, bytes: &[u8]) -> Vec<f32> {
    match tensor_type {
        FLOAT32 => bytes.as_chunks().0.iter().map(|&value| f32::from_le_bytes(value)).collect(),
        FLOAT16 => bytes.as_chunks().0.iter().map(|&value| f16::from_le_bytes(value).to_f32()).collect(),
        _ => Vec::new(),
    }
}

/// `None` for the widening of weights, which has been done as they were read.
fn kind(code: Fields, operator: Fields, shapes: &[Shape]) -> Option<Kind> {
    let option = |field| operator.get::<ForwardsUOffset<Table>>(4).map_or(0, |options| Fields(options).number(field));
    let window = |size| Window { size, stride: [option(2), option(1)] };
    let filter = || {
        let [_, height, width, _] = shapes[operator.numbers(1)[1]];
        window([height, width])
    };
    // An old field of one byte holds the lower codes.
    Some(match i32::from(code.get::<i8>(0).unwrap_or(0)).max(code.number(3) as i32) {
        DEQUANTIZE => return None,
        CONV_2D => Kind::Convolution(filter()),
        DEPTHWISE_CONV_2D => Kind::DepthwiseConvolution(filter()),
        MAX_POOL_2D => Kind::MaxPool(window([option(4), option(3)])),
        ADD => Kind::Add,
        MUL => Kind::Multiply,
        RELU => Kind::Relu,
        PRELU => Kind::Prelu,
        PAD => Kind::PadChannels,
        CONCATENATION | RESHAPE | STRIDED_SLICE => Kind::Concatenate,
        CUSTOM if code.bytes(1) == b"Landmarks2TransformMatrix" => Kind::RegionMatrix(region(operator.bytes(5))),
        CUSTOM if code.bytes(1) == b"TransformTensorBilinear" => Kind::SampleRegion,
        CUSTOM if code.bytes(1) == b"TransformLandmarks" => Kind::TransformPoints,
        other => panic!("the operator {other} is not one of the face models'"),
    })
}

fn region(options: &[u8]) -> Region {
    let options = flexbuffers::Reader::get_root(options).expect("the file is sound").as_map();
    Region {
        points: options.idx("subset_idxs").as_vector().iter().map(|index| index.as_u32() as usize).collect(),
        axis: ["left_rotation_idx", "right_rotation_idx"].map(|key| options.idx(key).as_u32() as usize),
        scale: options.idx("scale_x").as_f32(),
        side: options.idx("output_width").as_f32(),
    }
}
