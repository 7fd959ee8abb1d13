//! Finds a face's landmarks, and follows them from one picture to the next.

use glam::{Vec2, Vec3};

use crate::Models;
use crate::detector::{self, CROP_SCALE};
use crate::picture::{Crop, Picture};

/// The mesh has 468, and each iris five more, the first of which is its centre.
const LANDMARKS: usize = 478;
const IRISES: [usize; 2] = [468, 473];
/// The outer corners of the eyes, from the picture's left to its right.
pub(crate) const OUTER_CORNERS: [usize; 2] = [33, 263];

/// The outputs of the mesh's model.
const MESH: usize = 0;
const REFINED_REGIONS: [usize; 3] = [1, 2, 3];
const REFINED_IRISES: [usize; 2] = [4, 5];
const FACE_LOGIT: usize = 6;

/// The landmarks of MediaPipe's face mesh, in pixels of the picture. Their depth is on the same scale.
pub struct Face([Vec3; LANDMARKS]);

impl Face {
    /// By its number in MediaPipe's mesh, which is under 478.
    pub fn landmark(&self, number: usize) -> Vec3 {
        self.0[number]
    }

    /// Their centres, from the picture's left to its right.
    pub fn irises(&self) -> [Vec2; 2] {
        IRISES.map(|number| self.0[number].truncate())
    }

    /// The top left and the bottom right of the box round it.
    pub(crate) fn bounds(&self) -> [Vec2; 2] {
        let points = self.0.iter().map(|point| point.truncate());
        points.fold([Vec2::INFINITY, Vec2::NEG_INFINITY], |[min, max], at| [min.min(at), max.max(at)])
    }

    pub(crate) fn outer_corners(&self) -> [Vec2; 2] {
        OUTER_CORNERS.map(|number| self.0[number].truncate())
    }

    fn next_crop(&self) -> Option<Crop> {
        let [min, max] = self.bounds();
        let [left, right] = self.outer_corners();
        let across = (right - left).try_normalize()?;
        Some(Crop { centre: min.midpoint(max), side_px: CROP_SCALE * (max - min).max_element(), across })
    }
}

pub struct FaceFinder {
    models: Models,
    /// Round the face that was last followed.
    last_crop: Option<Crop>,
    is_lost: bool,
}

impl FaceFinder {
    pub fn new(models: Models) -> Self {
        Self { models, last_crop: None, is_lost: true }
    }

    /// The likeliest face of a picture that stands alone.
    pub fn find(&mut self, picture: &Picture) -> Option<Face> {
        let crop = *detector::detect(&mut self.models.detector, picture).first()?;
        self.face_in(crop, picture)
    }

    /// For the pictures of a video. It looks where the face last was, which is quicker, and keeps to that face when
    /// another comes into view.
    pub fn follow(&mut self, picture: &Picture) -> Option<Face> {
        let followed = self.last_crop.filter(|_| !self.is_lost).and_then(|crop| self.face_in(crop, picture));
        let face = followed.or_else(|| self.find_again(picture));
        self.last_crop = face.as_ref().and_then(Face::next_crop).or(self.last_crop);
        self.is_lost = face.is_none();
        face
    }

    /// It costs about half as much as following one.
    pub fn count_faces(&mut self, picture: &Picture) -> usize {
        detector::detect(&mut self.models.detector, picture).len()
    }

    /// Of several faces it takes the one that is most like the last in place and size, or at first the largest.
    fn find_again(&mut self, picture: &Picture) -> Option<Face> {
        let last = self.last_crop;
        let unlikeness = |crop: &Crop| {
            last.map_or(-crop.side_px, |last| crop.centre.distance(last.centre) + (crop.side_px - last.side_px).abs())
        };
        let crops = detector::detect(&mut self.models.detector, picture);
        self.face_in(crops.into_iter().min_by(|one, other| unlikeness(one).total_cmp(&unlikeness(other)))?, picture)
    }

    fn face_in(&mut self, crop: Crop, picture: &Picture) -> Option<Face> {
        let model = &mut self.models.mesh;
        model.run(crop.places(model.input_side()).flat_map(|at| picture.colour_at(at).to_array()));
        if model.output(FACE_LOGIT)[0] < 0.0 {
            return None;
        }

        let mut points = [Vec3::ZERO; LANDMARKS];
        for (point, values) in points.iter_mut().zip(model.output(MESH).chunks_exact(3)) {
            *point = Vec3::from_slice(values);
        }
        let mut refine = |numbers: &mut dyn Iterator<Item = usize>, output| {
            for (number, at) in numbers.zip(model.output(output).chunks_exact(2)) {
                points[number] = Vec2::from_slice(at).extend(points[number].z);
            }
        };
        for (region, output) in model.regions().zip(REFINED_REGIONS) {
            refine(&mut region.iter().copied(), output);
        }
        for (first, output) in IRISES.into_iter().zip(REFINED_IRISES) {
            refine(&mut (first..), output);
        }
        let shares = points.map(|point| point / model.input_side() as f32);
        let face = Face(shares.map(|share| crop.place(share.truncate()).extend(share.z * crop.side_px)));
        face.0.iter().all(|point| point.is_finite()).then_some(face)
    }
}
