//! Ridge regression from features to the screen.

use linfa_linalg::cholesky::SolveCInplace;
use ndarray::{Array1, Array2, Axis};
use serde::{Deserialize, Serialize};
use zr_gaze::ScreenFraction;

use crate::Features;
use crate::features::FEATURES;

/// It holds for a total weight of 1 at each target.
const PENALTY: f64 = 3.0;
/// No fit comes near it.
const STORED_MAX: f64 = 1000.0;

/// Features at known points of the screen. It keeps only their sums, so it does not grow.
#[derive(Clone)]
pub struct Examples {
    weight: f64,
    features: Array1<f64>,
    targets: Array1<f64>,
    features_by_features: Array2<f64>,
    features_by_targets: Array2<f64>,
}

impl Default for Examples {
    fn default() -> Self {
        Self {
            weight: 0.0,
            features: Array1::zeros(FEATURES),
            targets: Array1::zeros(2),
            features_by_features: Array2::zeros((FEATURES, FEATURES)),
            features_by_targets: Array2::zeros((FEATURES, 2)),
        }
    }
}

impl Examples {
    /// Give several pictures of one look a weight of 1 between them.
    pub fn add(&mut self, features: &Features, target: ScreenFraction, weight: f64) {
        let features = Array1::from_iter(features.weighted());
        let target = Array1::from_iter([target.x, target.y].map(f64::from));
        self.weight += weight;
        self.features.scaled_add(weight, &features);
        self.targets.scaled_add(weight, &target);
        self.features_by_features.scaled_add(weight, &outer(&features, &features));
        self.features_by_targets.scaled_add(weight, &outer(&features, &target));
    }

    /// The sum of the examples' weights.
    pub(crate) fn weight(&self) -> f64 {
        self.weight
    }

    /// Adds all of `other`, with its weights times `share`.
    pub(crate) fn add_all(&mut self, other: &Self, share: f64) {
        self.weight += share * other.weight;
        self.features.scaled_add(share, &other.features);
        self.targets.scaled_add(share, &other.targets);
        self.features_by_features.scaled_add(share, &other.features_by_features);
        self.features_by_targets.scaled_add(share, &other.features_by_targets);
    }

    /// `None` if there are no examples.
    pub fn fit(&self) -> Option<GazeMap> {
        let weight = Some(self.weight).filter(|&weight| weight > 0.0)?;
        let mean_features = &self.features / weight;
        let mut scatter = &self.features_by_features - outer(&mean_features, &self.features);
        scatter.diag_mut().map_inplace(|value| *value += PENALTY);
        let slopes = scatter.solvec_into(&self.features_by_targets - outer(&mean_features, &self.targets)).ok()?;
        Some(GazeMap { intercept: &self.targets / weight - mean_features.dot(&slopes), slopes })
    }
}

fn outer(column: &Array1<f64>, row: &Array1<f64>) -> Array2<f64> {
    &column.view().insert_axis(Axis(1)) * row
}

/// Tells where one person looks, from the features of their face. It can be stored, and holds no picture.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "StoredMap", into = "StoredMap")]
pub struct GazeMap {
    slopes: Array2<f64>,
    intercept: Array1<f64>,
}

impl GazeMap {
    /// It stays on the screen, since an answer beyond it is mostly wrong.
    pub fn gaze(&self, features: &Features) -> ScreenFraction {
        let ScreenFraction { x, y } = self.unclamped(features);
        ScreenFraction { x: x.clamp(0.0, 1.0), y: y.clamp(0.0, 1.0) }
    }

    pub(crate) fn unclamped(&self, features: &Features) -> ScreenFraction {
        let point = Array1::from_iter(features.weighted()).dot(&self.slopes) + &self.intercept;
        ScreenFraction { x: point[0] as f32, y: point[1] as f32 }
    }

    /// The map whose answer is the sum of the two answers.
    pub(crate) fn plus(&self, other: &Self) -> Self {
        Self { slopes: &self.slopes + &other.slopes, intercept: &self.intercept + &other.intercept }
    }
}

/// For each axis, the intercept and then the slope of each feature.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct StoredMap {
    x: Vec<f64>,
    y: Vec<f64>,
}

impl From<GazeMap> for StoredMap {
    fn from(GazeMap { slopes, intercept }: GazeMap) -> Self {
        let [x, y] = [0, 1].map(|axis| [intercept[axis]].into_iter().chain(slopes.column(axis).to_vec()).collect());
        Self { x, y }
    }
}

impl TryFrom<StoredMap> for GazeMap {
    type Error = String;

    fn try_from(StoredMap { x, y }: StoredMap) -> Result<Self, String> {
        let axes = [x, y];
        if axes.iter().any(|axis| axis.len() != FEATURES + 1 || !axis.iter().all(|it| it.abs() < STORED_MAX)) {
            return Err(format!("x and y must each have {} numbers, all smaller than {STORED_MAX}", FEATURES + 1));
        }
        Ok(Self {
            slopes: Array2::from_shape_fn((FEATURES, 2), |(feature, axis)| axes[axis][feature + 1]),
            intercept: axes.iter().map(|axis| axis[0]).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use super::*;

    /// Only the first iris moves, and only sideways.
    fn looking(iris_x: f32) -> Features {
        Features {
            irises: [Vec2::new(iris_x, 0.0), Vec2::ZERO],
            lids: [0.3; 2],
            turn: [0.0; 3],
            place: [1.0; 3],
            patches: [[0.5; _]; 2],
        }
    }

    #[test]
    fn the_fit_is_the_ridge_solution_and_copies_that_share_a_weight_change_nothing() {
        assert!(Examples::default().fit().is_none());
        for copies in [1, 4] {
            let mut examples = Examples::default();
            for (iris_x, x) in [(0.0, 0.25), (0.025, 0.75)].repeat(copies) {
                examples.add(&looking(iris_x), ScreenFraction { x, y: 0.5 }, 1.0 / copies as f64);
            }
            let map = examples.fit().unwrap();
            // The weighted feature lies 1 from its mean, so the slope is 0.5 / (2 + 3).
            let gaze = map.gaze(&looking(0.025));
            assert!((gaze.x - 0.6).abs() < 1e-5 && (gaze.y - 0.5).abs() < 1e-5, "{gaze:?}");
            assert_eq!(map.gaze(&looking(1.0)).x, 1.0);
        }
    }
}
