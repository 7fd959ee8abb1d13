//! What the player is shown of the camera's view, and what they should change about it.

use glam::Vec2;

use crate::{Face, Picture};

const WIDTH_PX: usize = 240;
/// Light is judged by the brightest tenth of a region, which depends less on the colour of the skin than its mean does.
const DARK_BELOW: f32 = 0.25;
/// A face is lit from behind if it is under the first of these while the rest of the picture is over the second.
const BACKLIT: [f32; 2] = [0.4, 0.85];
/// The span of the eyes as a share of the picture's height. At 480 rows, this leaves an eye 17 pixels wide.
const FAR_BELOW: f32 = 0.12;
/// How far the eyes may lie from the middle, in fractions of the picture.
const OFF_CENTRE_BEYOND: Vec2 = Vec2::new(0.22, 0.3);

/// The one thing that would help most. It is only advice: gaze is given whenever there is a face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    Good,
    NoFace,
    TooDark,
    LitFromBehind,
    SecondFace,
    TooFar,
    OffCentre,
}

impl Advice {
    pub fn text(self) -> &'static str {
        match self {
            Self::Good => "The camera sees you well.",
            Self::NoFace => "The camera sees no face. Sit in front of it, and check that nothing covers it.",
            Self::TooDark => {
                "It is too dark. Put on a light in front of you, and check that nothing covers the camera."
            }
            Self::LitFromBehind => "You are lit from behind. Turn away from the window or the lamp.",
            Self::SecondFace => "A second face is in view. The game keeps to the one that it was following.",
            Self::TooFar => "You are too far away. Come closer to the screen.",
            Self::OffCentre => "You are off centre. Move, or tilt the screen, until your face is in the middle.",
        }
    }

    pub fn of(picture: &Picture, face: Option<&Face>, faces: usize) -> Self {
        let size_px = picture.size_px();
        let whole = light(picture, [Vec2::ZERO, size_px]);
        let Some(face) = face else { return if whole < DARK_BELOW { Self::TooDark } else { Self::NoFace } };
        let [min, max] = face.bounds();
        // The corners of the face's box are background.
        let on_face = light(picture, [min.lerp(max, 0.2), min.lerp(max, 0.8)]);
        let [left, right] = face.outer_corners();
        let findings = [
            (on_face < BACKLIT[0] && whole > BACKLIT[1], Self::LitFromBehind),
            (on_face < DARK_BELOW, Self::TooDark),
            (faces > 1, Self::SecondFace),
            (left.distance(right) < FAR_BELOW * size_px.y, Self::TooFar),
            ((left.midpoint(right) / size_px - 0.5).abs().cmpgt(OFF_CENTRE_BEYOND).any(), Self::OffCentre),
        ];
        findings.into_iter().find(|finding| finding.0).map_or(Self::Good, |finding| finding.1)
    }
}

fn light(picture: &Picture, [min, max]: [Vec2; 2]) -> f32 {
    const SIDE: usize = 16;
    let mut greys: [f32; SIDE * SIDE] = std::array::from_fn(|index| {
        let cell = Vec2::new((index % SIDE) as f32, (index / SIDE) as f32) + 0.5;
        picture.grey_at(min + (max - min) * cell / SIDE as f32)
    });
    *greys.select_nth_unstable_by(SIDE * SIDE * 9 / 10, f32::total_cmp).1
}

/// A small picture with left and right exchanged, as in a mirror.
#[non_exhaustive]
pub struct Mirror {
    pub size_px: [usize; 2],
    /// Three bytes for each pixel, row by row.
    pub rgb: Vec<u8>,
    /// The top left and the bottom right of the face that is followed, in fractions of this picture.
    pub face: Option<[[f32; 2]; 2]>,
    pub advice: Advice,
}

impl Mirror {
    pub(crate) fn of(picture: &Picture, face: Option<&Face>, advice: Advice) -> Self {
        let full_px = picture.size_px();
        let small_px = (full_px * WIDTH_PX as f32 / full_px.max_element()).round().max(Vec2::ONE);
        let [columns, rows] = small_px.to_array().map(|side| side as usize);
        let places =
            (0..rows).flat_map(|row| (0..columns).rev().map(move |column| Vec2::new(column as f32, row as f32)));
        let colours = places.map(|at| picture.colour_at((at + 0.5) / small_px * full_px - 0.5));
        let face = face.map(|face| face.bounds().map(|corner| corner / full_px));
        Self {
            size_px: [columns, rows],
            rgb: colours.flat_map(|colour| colour.to_array().map(|share| (255.0 * share).round() as u8)).collect(),
            face: face.map(|[min, max]| [[1.0 - max.x, min.y], [1.0 - min.x, max.y]]),
            advice,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn left_and_right_are_exchanged() {
        let mirror = Mirror::of(&Picture::from_rgb([2, 1], vec![255, 0, 0, 0, 0, 255]).unwrap(), None, Advice::NoFace);
        assert_eq!(
            (mirror.size_px, &mirror.rgb[..3], &mirror.rgb[3 * 239..3 * 240]),
            ([240, 120], &[0, 0, 255][..], &[255, 0, 0][..])
        );
    }
}
