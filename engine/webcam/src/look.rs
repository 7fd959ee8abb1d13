//! The pictures of one look at a known point, as examples for the fit.

use zr_gaze::ScreenFraction;

use crate::{Examples, Features};

/// A picture that lies this many times as far from the most typical one as the median does shows something else,
/// such as an eye that is still on its way.
const OUTLIER_DISTANCE: f64 = 2.5;

pub(crate) struct Look {
    pub(crate) point: ScreenFraction,
    /// Never empty.
    pub(crate) pictures: Vec<Features>,
}

impl Look {
    /// Drops the outliers. `None` if there are no pictures.
    pub(crate) fn new(point: ScreenFraction, mut pictures: Vec<Features>) -> Option<Self> {
        let with_spread = pictures.iter().map(|picture| (picture, median_distance_squared(picture, &pictures)));
        let (typical, spread) = with_spread.min_by(|one, other| one.1.total_cmp(&other.1))?;
        let typical = typical.clone();
        pictures.retain(|picture| picture.distance_squared(&typical) <= OUTLIER_DISTANCE.powi(2) * spread);
        (!pictures.is_empty()).then_some(Self { point, pictures })
    }

    /// The pictures have a weight of 1 between them. `target` gives what the fit is to answer for each.
    pub(crate) fn add_to(&self, examples: &mut Examples, target: impl Fn(&Features) -> ScreenFraction) {
        for picture in &self.pictures {
            examples.add(picture, target(picture), 1.0 / self.pictures.len() as f64);
        }
    }

    /// The mean of what `gaze` makes of its pictures.
    pub(crate) fn mean(&self, gaze: impl Fn(&Features) -> ScreenFraction) -> ScreenFraction {
        let count = self.pictures.len() as f32;
        let (x, y) = self.pictures.iter().map(gaze).fold((0.0, 0.0), |(x, y), at| (x + at.x, y + at.y));
        ScreenFraction { x: x / count, y: y / count }
    }
}

fn median_distance_squared(from: &Features, pictures: &[Features]) -> f64 {
    let mut distances: Vec<_> = pictures.iter().map(|picture| picture.distance_squared(from)).collect();
    *distances.select_nth_unstable_by(pictures.len() / 2, f64::total_cmp).1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pictures_of_an_eye_that_is_elsewhere_are_dropped() {
        let looking = |x| Features::looking(ScreenFraction { x, y: 0.5 }, 0.0);
        let xs = [0.1, 0.1, 0.4, 0.69, 0.7, 0.71, 0.7, 0.72, 0.68, 0.7];
        let look = Look::new(ScreenFraction { x: 0.7, y: 0.5 }, xs.map(looking).into()).unwrap();
        assert_eq!(look.pictures, xs.map(looking)[3..]);
    }
}
