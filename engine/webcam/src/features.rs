//! What of a face tells where it looks: the irises, the lids, the head's pose, and a small picture of each eye.

use glam::{Vec2, Vec3};

use crate::face::OUTER_CORNERS;
use crate::{Face, Picture};

const PATCH_COLUMNS: usize = 16;
const PATCH_ROWS: usize = 8;
/// Each value of a patch is the mean of this many readings a side.
const READINGS_A_SIDE: usize = 3;
/// Open eyes give 0.25 to 0.34, and a hard squint about 0.1.
const BLINK_BELOW: f32 = 0.12;

/// How much each group counts in the fit, beside a patch's values at 1.
const IRIS_WEIGHT: f32 = 80.0;
const LID_WEIGHT: f32 = 16.0;
const TURN_WEIGHT: f32 = 8.0;
const PLACE_WEIGHT: f32 = 16.0;
pub(crate) const FEATURES: usize = 4 + 2 + 3 + 3 + 2 * PATCH_COLUMNS * PATCH_ROWS;

/// Of each eye: its corners from the picture's left to its right, and the middles of its upper and lower lid.
const EYE_LANDMARKS: [[usize; 4]; 2] = [[33, 133, 159, 145], [362, 263, 386, 374]];
const FOREHEAD: usize = 10;
const CHIN: usize = 152;

/// Each pair is of the eye on the picture's left, and then of the other.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Features {
    /// From the middle of the eye: along it and downward, in widths of the eye.
    pub irises: [Vec2; 2],
    /// How far apart the lids are, in widths of the eye.
    pub lids: [f32; 2],
    /// The head's yaw, pitch and roll, in radians.
    pub turn: [f32; 3],
    /// The head's place from the picture's middle in spans of the eyes, and the logarithm of that span's share of the
    /// picture's width, which tells its distance.
    pub place: [f32; 3],
    /// Grey, row by row, with a mean of 0 and a standard deviation of 1.
    pub patches: [[f32; PATCH_COLUMNS * PATCH_ROWS]; 2],
}

/// The axes of one eye. Each is as long as the eye is wide.
struct EyeAxes {
    middle: Vec2,
    along: Vec2,
    down: Vec2,
}

impl EyeAxes {
    fn measure(&self, offset_px: Vec2) -> Vec2 {
        Vec2::new(offset_px.dot(self.along), offset_px.dot(self.down)) / self.along.length_squared()
    }

    /// It is as wide as the eye, and half as high.
    fn patch(&self, picture: &Picture) -> [f32; PATCH_COLUMNS * PATCH_ROWS] {
        let readings = Vec2::new(PATCH_COLUMNS as f32, PATCH_ROWS as f32) * READINGS_A_SIDE as f32;
        let grey_at = |column: usize, row: usize| {
            let share = (Vec2::new(column as f32, row as f32) + 0.5) / readings - 0.5;
            picture.grey_at(self.middle + share.x * self.along + share.y * self.down / 2.0 - 0.5)
        };
        let sums: [f32; _] = std::array::from_fn(|index| {
            let left = index % PATCH_COLUMNS * READINGS_A_SIDE;
            let top = index / PATCH_COLUMNS * READINGS_A_SIDE;
            let block = 0..READINGS_A_SIDE * READINGS_A_SIDE;
            block.map(|at| grey_at(left + at % READINGS_A_SIDE, top + at / READINGS_A_SIDE)).sum()
        });
        let mean = sums.iter().sum::<f32>() / sums.len() as f32;
        let variance = sums.iter().map(|sum| (sum - mean).powi(2)).sum::<f32>() / sums.len() as f32;
        // The small term keeps the rounding in a patch of one grey from being magnified.
        sums.map(|sum| (sum - mean) / (variance.sqrt() + 1e-4))
    }
}

impl Features {
    pub fn of(face: &Face, picture: &Picture) -> Self {
        let eyes = EYE_LANDMARKS.map(|numbers| numbers.map(|number| face.landmark(number).truncate()));
        let axes = eyes.map(|[left, right, ..]| EyeAxes {
            middle: left.midpoint(right),
            along: right - left,
            down: (right - left).perp(),
        });
        let [left, right] = OUTER_CORNERS.map(|number| face.landmark(number));
        let span = right - left;
        let height = face.landmark(CHIN) - face.landmark(FOREHEAD);
        let elevation = |line: Vec3| line.z.atan2(line.truncate().length());
        let from_middle = (left.midpoint(right).truncate() - picture.size_px() / 2.0) / span.length();
        Self {
            irises: [0, 1].map(|eye| axes[eye].measure(face.irises()[eye] - axes[eye].middle)),
            lids: [0, 1].map(|eye| axes[eye].measure(eyes[eye][3] - eyes[eye][2]).y),
            turn: [elevation(span), elevation(height), span.truncate().to_angle()],
            place: [from_middle.x, from_middle.y, (span.length() / picture.size_px().x).ln()],
            patches: axes.map(|axes| axes.patch(picture)),
        }
    }

    /// Whether the lids are too near each other for the eyes to tell anything.
    pub fn is_blink(&self) -> bool {
        self.opening() < BLINK_BELOW
    }

    /// The mean of the two lids' values.
    pub(crate) fn opening(&self) -> f32 {
        self.lids[0].midpoint(self.lids[1])
    }

    /// The square of how much the fit takes the two to differ.
    pub(crate) fn distance_squared(&self, other: &Self) -> f64 {
        self.weighted().zip(other.weighted()).map(|(one, other)| (one - other).powi(2)).sum()
    }

    /// All [`FEATURES`] of them, each times its weight.
    pub(crate) fn weighted(&self) -> impl Iterator<Item = f64> {
        let irises = self.irises.iter().flat_map(|iris| iris.to_array()).map(|value| IRIS_WEIGHT * value);
        let groups = [
            (&self.lids[..], LID_WEIGHT),
            (&self.turn, TURN_WEIGHT),
            (&self.place, PLACE_WEIGHT),
            (self.patches.as_flattened(), 1.0),
        ];
        let others = groups.into_iter().flat_map(|(values, weight)| values.iter().map(move |value| weight * value));
        irises.chain(others).map(f64::from)
    }
}

#[cfg(test)]
impl Features {
    /// Of a made-up person. Their irises follow the gaze, and must make up for a head that is `head_x` to one side.
    pub(crate) fn looking(at: zr_gaze::ScreenFraction, head_x: f32) -> Self {
        Self {
            irises: [0.2 * Vec2::new(0.5 - at.x - head_x, at.y - 0.5); 2],
            lids: [0.3; 2],
            turn: [0.0; 3],
            place: [2.0 * head_x, 0.0, -2.0],
            patches: [[0.5; _]; 2],
        }
    }
}
