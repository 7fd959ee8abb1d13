//! The cost of one picture of 640 × 480. `scripts/fetch-models` prints the folder for `ZOMBIE_RUNNER_MODELS`.

use std::path::PathBuf;

use criterion::{Criterion, criterion_group, criterion_main};
use image::imageops::FilterType;
use zr_webcam::{FaceFinder, Features, MODELS_VARIABLE, Models, Picture};

fn stages(criterion: &mut Criterion) {
    let Some(folder) = std::env::var_os(MODELS_VARIABLE).map(PathBuf::from) else {
        return eprintln!("Nothing is measured, since {MODELS_VARIABLE} is not set.");
    };
    let portrait = image::open(folder.join("astronaut.png")).unwrap().crop_imm(65, 0, 320, 240);
    let rgb = portrait.resize_exact(640, 480, FilterType::Triangle).into_rgb8();
    let picture = Picture::from_rgb([640, 480], rgb.into_raw()).unwrap();
    let mut finder = FaceFinder::new(Models::read(&folder).unwrap());
    criterion.bench_function("webcam: tracking", |bencher| {
        bencher.iter(|| Features::of(&finder.follow(&picture).unwrap(), &picture))
    });
    criterion.bench_function("webcam: finding anew", |bencher| {
        bencher.iter(|| Features::of(&finder.find(&picture).unwrap(), &picture))
    });
}

criterion_group!(benches, stages);
criterion_main!(benches);
