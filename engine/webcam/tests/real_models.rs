//! Google's models on NASA's picture of Eileen Collins. Neither is in the repository: `scripts/test` fetches them, and
//! then runs these tests. The expected values are those of MediaPipe itself.

use std::path::PathBuf;

use glam::{Vec2, vec2};
use image::{RgbImage, imageops};
use zr_webcam::{Advice, Face, FaceFinder, Features, MODELS_VARIABLE, Models, Picture};

const IRISES: [Vec2; 2] = [vec2(203.48, 101.10), vec2(246.59, 103.47)];

fn folder() -> PathBuf {
    std::env::var_os(MODELS_VARIABLE).expect("scripts/test sets it").into()
}

fn finder() -> FaceFinder {
    FaceFinder::new(Models::read(&folder()).unwrap())
}

fn astronaut() -> RgbImage {
    image::open(folder().join("astronaut.png")).unwrap().into_rgb8()
}

/// A webcam's picture, with her head once at each place.
fn scene(places: &[[i64; 2]]) -> Picture {
    let head = imageops::crop_imm(&astronaut(), 100, 0, 250, 260).to_image();
    let mut scene = RgbImage::from_pixel(640, 480, [120; 3].into());
    for &[x, y] in places {
        imageops::overlay(&mut scene, &head, x + 100, y);
    }
    Picture::from_rgb([640, 480], scene.into_raw()).unwrap()
}

fn error_px(face: &Face, moved: Vec2) -> f32 {
    face.irises().into_iter().zip(IRISES).map(|(found, expected)| found.distance(expected + moved)).fold(0.0, f32::max)
}

#[track_caller]
fn assert_near(found: &[f32], expected: &[f32], tolerance: f32) {
    assert!(found.iter().zip(expected).all(|(one, other)| (one - other).abs() < tolerance), "{found:?}");
}

#[test]
#[ignore = "it needs the models"]
fn the_irises_and_the_features_are_the_reference_values() {
    let picture = Picture::open(&folder().join("astronaut.png")).unwrap();
    let face = finder().find(&picture).unwrap();
    assert!(error_px(&face, Vec2::ZERO) < 0.15, "{:?}", face.irises());

    let features = Features::of(&face, &picture);
    assert_near(features.irises.map(|iris| iris.to_array()).as_flattened(), &[-0.053, -0.059, 0.012, -0.060], 0.003);
    assert_near(&features.lids, &[0.357, 0.366], 0.003);
    assert_near(&[features.turn, features.place].concat(), &[-0.009, 0.170, 0.055, -0.503, -2.530, -2.133], 0.003);
    let expected_rows = [[-0.96, 0.91, -0.85, -0.37, 1.48, 0.24], [0.05, 1.88, -0.76, -0.96, 0.81, -0.87]];
    for (patch, expected) in features.patches.iter().zip(expected_rows) {
        assert_near(&[48, 51, 54, 57, 60, 63].map(|index| patch[index]), &expected, 0.05);
    }
    assert!(!features.is_blink());
}

#[test]
#[ignore = "it needs the models"]
fn a_face_is_followed_past_a_second_one_and_found_again_after_it_has_gone() {
    let mut finder = finder();
    let mut error_in = |places: &[[i64; 2]]| {
        let face = finder.follow(&scene(places))?;
        Some(error_px(&face, Vec2::from(places[0].map(|px| px as f32))))
    };
    for places in [&[[0, 100]][..], &[[8, 104]], &[[8, 104], [280, 100]], &[[12, 100], [280, 100]]] {
        assert!(error_in(places).unwrap() < 2.0, "{places:?}");
    }
    assert_eq!(error_in(&[]), None);
    assert!(error_in(&[[250, 200]]).unwrap() < 2.0);
}

#[test]
#[ignore = "it needs the models"]
fn after_a_loss_the_face_at_the_players_place_is_taken_and_both_are_counted() {
    for (own, other) in [([0, 100], [280, 100]), ([280, 100], [0, 100])] {
        let mut finder = finder();
        assert!(finder.follow(&scene(&[own])).is_some() && finder.follow(&scene(&[])).is_none());
        let both = scene(&[own, other]);
        assert!(error_px(&finder.follow(&both).unwrap(), Vec2::from(own.map(|px| px as f32))) < 2.0);
        assert_eq!([finder.count_faces(&both), finder.count_faces(&scene(&[own]))], [2, 1]);
    }
}

#[test]
#[ignore = "it needs the models"]
fn the_advice_names_what_is_wrong_with_the_picture() {
    let advice = |side_px: u32, left_px: i64, light: f32, wall: u8| {
        let head = imageops::crop_imm(&astronaut(), 150, 50, 150, 150).to_image();
        let mut head = imageops::resize(&head, side_px, side_px, imageops::FilterType::Triangle);
        head.iter_mut().for_each(|value| *value = (f32::from(*value) * light) as u8);
        let mut scene = RgbImage::from_pixel(640, 480, [wall; 3].into());
        imageops::overlay(&mut scene, &head, left_px, 130);
        let picture = Picture::from_rgb([640, 480], scene.into_raw()).unwrap();
        Advice::of(&picture, finder().find(&picture).as_ref(), 1)
    };
    assert_eq!(advice(220, 210, 1.0, 120), Advice::Good);
    assert_eq!(advice(220, 210, 1.0, 250), Advice::Good);
    assert_eq!(advice(220, 210, 0.5, 120), Advice::Good);
    assert_eq!(advice(220, 210, 0.2, 30), Advice::TooDark);
    assert_eq!(advice(220, 210, 0.0, 10), Advice::TooDark);
    assert_eq!(advice(220, 210, 0.35, 250), Advice::LitFromBehind);
    assert_eq!(advice(130, 255, 1.0, 120), Advice::TooFar);
    assert_eq!(advice(220, 20, 1.0, 120), Advice::OffCentre);
    assert_eq!(advice(220, 700, 1.0, 120), Advice::NoFace);
}
