//! Finds where in a picture faces lie, with the detector's model.

use glam::Vec2;

use crate::network::Network;
use crate::picture::{Crop, Picture};

/// The side of each of the model's two grids, and the anchors in each of its cells.
const GRIDS: [(usize, usize); 2] = [(16, 2), (8, 6)];
const VALUES_A_BOX: usize = 16;
const SCORE_MIN: f32 = 0.5;
/// Boxes whose intersection over union is larger than this are of one face.
const OVERLAP_MIN: f32 = 0.3;
/// The mesh's model expects this much room round a face.
pub(crate) const CROP_SCALE: f32 = 1.5;

/// In fractions of the square that the model saw.
#[derive(Clone, Copy)]
struct Candidate {
    score: f32,
    centre: Vec2,
    size: Vec2,
    /// From the eye on the picture's left to the other.
    between_eyes: Vec2,
}

impl Candidate {
    fn overlap(&self, other: &Self) -> f32 {
        let far = (self.centre + self.size / 2.0).min(other.centre + other.size / 2.0);
        let near = (self.centre - self.size / 2.0).max(other.centre - other.size / 2.0);
        let shared = (far - near).max(Vec2::ZERO).element_product();
        shared / (self.size.element_product() + other.size.element_product() - shared)
    }
}

/// The crop round each face, the likeliest first.
pub(crate) fn detect(model: &mut Network, picture: &Picture) -> Vec<Crop> {
    let whole = Crop { centre: picture.size_px() / 2.0, side_px: picture.size_px().max_element(), across: Vec2::X };
    let colours = whole.places(model.input_side()).map(|at| 2.0 * picture.colour_or_black_at(at) - 1.0);
    model.run(colours.flat_map(|colour| colour.to_array()));

    let mut left: Vec<_> = candidates(model).collect();
    left.sort_by(|one, other| one.score.total_cmp(&other.score));
    let mut crops = Vec::new();
    while let Some(best) = left.pop() {
        let alike: Vec<_> = left.extract_if(.., |other| other.overlap(&best) > OVERLAP_MIN).chain([best]).collect();
        crops.extend(mean_crop(&alike, whole));
    }
    crops
}

fn mean_crop(alike: &[Candidate], whole: Crop) -> Option<Crop> {
    let weight: f32 = alike.iter().map(|candidate| candidate.score).sum();
    let mean = |of: fn(&Candidate) -> Vec2| alike.iter().map(|it| it.score * of(it)).sum::<Vec2>() / weight;
    Some(Crop {
        centre: whole.place(mean(|it| it.centre)),
        side_px: CROP_SCALE * whole.side_px * mean(|it| it.size).max_element(),
        across: mean(|it| it.between_eyes).try_normalize()?,
    })
}

fn candidates(model: &Network) -> impl Iterator<Item = Candidate> {
    let side = model.input_side() as f32;
    let boxes = model.output(0).chunks_exact(VALUES_A_BOX).zip(model.output(1)).zip(anchors());
    boxes.filter_map(move |((values, &logit), anchor)| {
        let pair = |index: usize| Vec2::from_slice(&values[2 * index..]) / side;
        let score = 1.0 / (1.0 + (-logit).exp());
        (score >= SCORE_MIN).then(|| Candidate {
            score,
            centre: anchor + pair(0),
            size: pair(1),
            between_eyes: pair(3) - pair(2),
        })
    })
}

fn anchors() -> impl Iterator<Item = Vec2> {
    GRIDS.into_iter().flat_map(|(side, each)| {
        let cells = (0..side * side * each).map(move |anchor| anchor / each);
        cells.map(move |cell| (Vec2::new((cell % side) as f32, (cell / side) as f32) + 0.5) / side as f32)
    })
}
