//! A stand-in for a person before a camera, for tests and demonstrations. Its eyes are far simpler than real ones, so
//! it says nothing of the accuracy that a person would get.

use glam::Vec2;
use zr_gaze::ScreenFraction;

use crate::{FaceFinder, Picture};

const SIZE_PX: [u32; 2] = [640, 480];
/// The distance between the irises in the pictures, which is about that of a person at a laptop.
const IRIS_SPAN_PX: f32 = 64.0;
/// How far an iris moves as the gaze crosses the whole screen, and how much round it is dragged along.
const IRIS_TRAVEL_PX: Vec2 = Vec2::new(-7.0, 4.0);
const DRAG_RADIUS_PX: f32 = 10.0;

/// A portrait whose irises can be dragged about.
pub struct SimulatedFace {
    portrait: Picture,
    irises: [Vec2; 2],
    /// Where the head is, in widths and heights of the screen from its first place, as the person sees it.
    pub head: Vec2,
    /// Each colour of each pixel is off by up to this much, out of 255.
    pub grain: u8,
    grain_state: u32,
}

impl SimulatedFace {
    /// `None` if the portrait shows no face.
    pub fn new(portrait: Picture, finder: &mut FaceFinder) -> Option<Self> {
        let irises = finder.find(&portrait)?.irises();
        Some(Self { portrait, irises, head: Vec2::ZERO, grain: 0, grain_state: 1 })
    }

    pub fn looking_at(&mut self, point: ScreenFraction) -> Picture {
        let scale = self.irises[0].distance(self.irises[1]) / IRIS_SPAN_PX;
        let between_eyes = self.irises[0].midpoint(self.irises[1]);
        // The eyes are a fifth of a laptop's screen apart, and the camera sees left and right exchanged.
        let middle_px = Vec2::new(320.0, 200.0) + self.head * IRIS_SPAN_PX * Vec2::new(-5.0, 3.0);
        let drag = (Vec2::new(point.x, point.y) - 0.5 - self.head) * IRIS_TRAVEL_PX * scale;
        let mut rgb = Vec::with_capacity(3 * SIZE_PX.iter().product::<u32>() as usize);
        for (x, y) in (0..SIZE_PX[1]).flat_map(|y| (0..SIZE_PX[0]).map(move |x| (x, y))) {
            let at = between_eyes + (Vec2::new(x as f32, y as f32) - middle_px) * scale;
            let radii_squared = self.irises.map(|iris| at.distance_squared(iris) / (DRAG_RADIUS_PX * scale).powi(2));
            let nearness: f32 = radii_squared.into_iter().filter(|&it| it < 9.0).map(|it| (-it).exp()).sum();
            let colour = 255.0 * self.portrait.colour_at(at - drag * nearness);
            rgb.extend(colour.to_array().map(|value| (value + self.next_grain()) as u8));
        }
        Picture::from_rgb(SIZE_PX, rgb).expect("it has a colour for each pixel")
    }

    fn next_grain(&mut self) -> f32 {
        self.grain_state = self.grain_state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        self.grain_state.cast_signed() as f32 / i32::MAX as f32 * f32::from(self.grain)
    }
}
