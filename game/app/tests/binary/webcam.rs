//! `gaze webcam-check`, on a portrait whose eyes are moved sideways. `scripts/test` fetches it with the models.

use std::path::PathBuf;

use image::RgbImage;
use zr_webcam::MODELS_VARIABLE;

use crate::support::{output_of, temp_folder, zombie_runner};

const IRISES_PX: [[f32; 2]; 2] = [[203.5, 101.1], [246.6, 103.5]];

/// Drags what lies round each iris to the picture's right.
fn looking(portrait: &RgbImage, shift_px: f32) -> RgbImage {
    RgbImage::from_fn(portrait.width(), portrait.height(), |x, y| {
        let nearness =
            |[iris_x, iris_y]: [f32; 2]| (-((x as f32 - iris_x).powi(2) + (y as f32 - iris_y).powi(2)) / 60.0).exp();
        let from_x = x as f32 - shift_px * IRISES_PX.map(nearness).iter().sum::<f32>();
        image::imageops::interpolate_bilinear(portrait, from_x, y as f32).unwrap_or([0; 3].into())
    })
}

#[test]
#[ignore = "it needs the models"]
fn gaze_is_found_between_the_calibrated_points_and_a_picture_with_no_face_is_blank() {
    let models = PathBuf::from(std::env::var_os(MODELS_VARIABLE).expect("scripts/test sets it"));
    let portrait = image::open(models.join("astronaut.png")).unwrap().crop_imm(0, 0, 360, 270).into_rgb8();
    let folder = temp_folder();
    let mut manifest = "picture,x,y,use\n".to_owned();
    for (shift_px, purpose) in
        [(-3.0, "calibrate"), (0.0, "calibrate"), (3.0, "calibrate"), (-1.5, "test"), (1.5, "test")]
    {
        looking(&portrait, shift_px).save(folder.path().join(format!("{shift_px}.png"))).unwrap();
        let x = if purpose == "test" { 0.5 } else { 0.5 - shift_px / 7.5 };
        manifest += &format!("{shift_px}.png,{x},0.5,{purpose}\n");
    }
    RgbImage::new(64, 48).save(folder.path().join("dark, empty.jpg")).unwrap();
    std::fs::write(folder.path().join("m.csv"), manifest + "\"dark, empty.jpg\",,,test\n").unwrap();

    let table = output_of(&mut zombie_runner(&folder, "gaze webcam-check m.csv"));
    let lines: Vec<_> = table.lines().collect();
    assert_eq!([lines[0], lines[3]], ["picture,x,y", "\"dark, empty.jpg\",,"]);
    for (line, expected_x) in [(lines[1], 0.7), (lines[2], 0.3)] {
        assert!((line.split(',').nth(1).unwrap().parse::<f32>().unwrap() - expected_x).abs() < 0.06, "{table}");
    }
}
