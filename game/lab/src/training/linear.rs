//! The simplest model that could do as well as the network: least squares on the same inputs.

use glam::Vec2;
use linfa_linalg::cholesky::SolveC;
use ndarray::{Array1, Array2, Axis, arr1};
use zr_rules::expedition::CameraModel;

use super::network::Example;

/// Some inputs are always zero, and the styles add up to one, so the equations need a little help.
const RIDGE: f64 = 1e-3;

pub(super) struct LinearModel {
    /// A row for each input and one for the constant, and a column for each axis of the turn.
    weights: Array2<f64>,
}

fn with_constant(inputs: &[f32; CameraModel::WIDTH_MAX]) -> Array1<f64> {
    inputs.iter().map(|&input| f64::from(input)).chain([1.0]).collect()
}

impl LinearModel {
    pub(super) fn fit(examples: &[Example]) -> Option<Self> {
        let width = CameraModel::WIDTH_MAX + 1;
        let mut gram = Array2::<f64>::eye(width) * RIDGE;
        let mut moments = Array2::zeros((width, 2));
        for example in examples {
            let inputs = with_constant(&example.inputs);
            let turn = arr1(&example.turn_deg.as_dvec2().to_array());
            for ((mut gram, mut moments), &input) in
                gram.axis_iter_mut(Axis(0)).zip(moments.axis_iter_mut(Axis(0))).zip(&inputs)
            {
                gram.scaled_add(input, &inputs);
                moments.scaled_add(input, &turn);
            }
        }
        Some(Self { weights: gram.solvec(&moments).ok()? })
    }

    pub(super) fn next_turn_deg(&self, inputs: &[f32; CameraModel::WIDTH_MAX]) -> Vec2 {
        let turn = with_constant(inputs).dot(&self.weights);
        Vec2::new(turn[0] as f32, turn[1] as f32)
    }
}

#[test]
fn it_recovers_a_linear_rule() {
    let example = |number: u8| {
        let mut inputs = [0.0; CameraModel::WIDTH_MAX];
        inputs[..2].copy_from_slice(&[f32::from(number % 7), f32::from(number % 5)]);
        Example { inputs, turn_deg: Vec2::new(2.0 * inputs[0] - 3.0, inputs[0] + inputs[1]) }
    };
    let model = LinearModel::fit(&(0..30).map(example).collect::<Vec<_>>()).unwrap();
    assert!(model.next_turn_deg(&example(34).inputs).distance(Vec2::new(9.0, 10.0)) < 0.01);
}
