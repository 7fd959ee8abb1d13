//! Keeps a picture of a simulated face in a folder, for `--gaze webcam:FOLDER`. Each line of standard input says where
//! the face is to look, as `X Y` in fractions of the screen. Two more numbers move its head.
//!
//! ```sh
//! cargo run --release -p zr-webcam --example simulated_face -- "$(scripts/fetch-models)" FOLDER
//! ```

use std::error::Error;
use std::path::PathBuf;

use glam::Vec2;
use zr_gaze::ScreenFraction;
use zr_webcam::{FaceFinder, Models, Picture, SimulatedFace};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [models, folder] = &arguments[..] else { return Err("give the models' folder and one for the picture".into()) };
    let portrait = Picture::open(&models.join("astronaut.png"))?;
    let mut face = SimulatedFace::new(portrait, &mut FaceFinder::new(Models::read(models)?)).ok_or("no face")?;
    face.grain = 6;
    std::fs::create_dir_all(folder)?;

    for line in std::io::stdin().lines() {
        let numbers = line?.split_whitespace().map(str::parse).collect::<Result<Vec<f32>, _>>()?;
        let [x, y, ref head @ ..] = numbers[..] else { return Err("a line needs X and Y".into()) };
        face.head = <[f32; 2]>::try_from(head).map_or(face.head, Vec2::from);
        let picture = face.looking_at(ScreenFraction { x, y });
        let size_px = picture.size_px().as_uvec2();
        // The game must never find half a file.
        let hidden = folder.join(".next.jpg");
        image::save_buffer(&hidden, picture.rgb(), size_px.x, size_px.y, image::ColorType::Rgb8)?;
        std::fs::rename(hidden, folder.join("face.jpg"))?;
    }
    Ok(())
}
