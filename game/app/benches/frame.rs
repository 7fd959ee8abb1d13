//! The processor's share of one frame, with no GPU: the step, the draw list, and the learned camera's prediction.

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
use zombie_runner::scene::{Quality, Scene};
use zr_gaze::Geometry;
use zr_lab::recording::{Headless, Workload};
use zr_players::PlayerKind;
use zr_render::DrawList;
use zr_rules::expedition::{CameraModel, Edition};
use zr_rules::{Mode, RunConfig};

fn frame(criterion: &mut Criterion) {
    for crowd in [1, 10] {
        let mut config = RunConfig::new(Mode::Classic, 1);
        config.seconds = Some(60.0);
        config.invulnerable = true;
        let workload = Workload::record(config, PlayerKind::Expert, Geometry::default(), crowd);

        let mut world = workload.world();
        let mut frames = workload.frames();
        criterion.bench_function(&format!("step, crowd {crowd}"), |bencher| {
            bencher.iter(|| match frames.next() {
                Some(records) => {
                    for &record in records {
                        world.apply(record, &mut |_| {});
                    }
                }
                None => {
                    world = workload.world();
                    frames = workload.frames();
                }
            })
        });

        let mut world = workload.world();
        let scene = Scene::crowded(crowd);
        let mut list = DrawList::default();
        for &record in workload.frames().take(20 * 60).flatten() {
            world.apply(record, &mut |_| {});
        }
        criterion.bench_function(&format!("draw list, crowd {crowd}"), |bencher| {
            bencher.iter(|| scene.draw(&world, Quality::Low, &mut list))
        });
    }
}

/// All that the learned camera does for one prediction, in the middle of a fight.
fn camera(criterion: &mut Criterion) {
    let mut config = RunConfig::new(Mode::Expedition, 1);
    config.expedition.edition = Edition::LATEST;
    let mut run = Headless::new(config, PlayerKind::Expert, Geometry::default());
    while run.world().status().time_s < 30.0 || run.world().screen().outlines.len() < 2 {
        run.frame(&mut |_| {});
    }
    let world = run.world();
    let model = CameraModel::built_in_for(Edition::LATEST);
    let span = world.expedition().and_then(|expedition| expedition.last_span());
    criterion.bench_function("camera's inference", |bencher| {
        bencher.iter(|| black_box(world).cues().map(|cues| model.next_turn_deg(&cues, model.styles.of(span.as_ref()))))
    });
}

criterion_group!(benches, frame, camera);
criterion_main!(benches);
