use glam::Vec2;
use proptest::prelude::*;
use strum::VariantArray;

use super::*;

#[test]
fn a_step_allocates_nothing() {
    let mut world = World::new(endless(Mode::Survival, 1), Geometry::default());
    let allocations = allocation_counter::measure(|| {
        for time_s in (0..400 * 30).map(|frame| f64::from(frame) / 30.0) {
            let point =
                world.screen().outlines.first().map_or(WindowPx::default(), |outline| outline.rects[0].centre());
            for input in [fixation(point), Input::AimAt(point), Input::Trigger(true), Input::Frame] {
                world.apply(Record { time_s, input }, &mut |_| {});
            }
        }
    });
    assert!(world.summary().kills > 10 && world.summary().avoided > 10);
    assert_eq!(allocations.count_total, 0);
}

fn any_input() -> impl Strategy<Value = Input> {
    let point = || {
        prop_oneof![9 => (800.0..1100.0_f32, 400.0..600.0_f32), 1 => any::<(f32, f32)>()]
            .prop_map(|(x, y)| WindowPx { x, y })
    };
    prop_oneof![
        8 => point().prop_map(fixation),
        2 => point().prop_map(Input::AimAt),
        1 => (-3.0..3.0_f32).prop_map(|speed| Input::AimSpeed(Vec2::splat(speed))),
        2 => any::<bool>().prop_map(Input::Trigger),
        1 => (1.0..4000.0_f32, 1.0..4000.0_f32).prop_map(|size| Input::Geometry(Geometry::full_screen(size.into()))),
        1 => Just(Input::Pause),
        8 => Just(Input::Frame),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_journal_gives_an_orderly_log(
        mode in prop::sample::select(Mode::VARIANTS),
        seed: u64,
        inputs in prop::collection::vec((-0.05..0.15_f64, any_input()), 600),
    ) {
        let mut run = Run::new(RunConfig::new(mode, seed));
        let mut time_s = 0.0;
        for (elapsed_s, input) in inputs {
            time_s += elapsed_s;
            run.send_at(time_s, input);
        }
        run.send_at(time_s, Input::Stop);
        prop_assert!(run.events.windows(2).all(|pair| pair[0].time_s <= pair[1].time_s + 1e-9));
        prop_assert_eq!(run.events.last().unwrap().happening, Happening::Summary(run.world.summary()));

        let mut spawned = Vec::new();
        let mut noticed = Vec::new();
        let mut ended = Vec::new();
        for event in &run.events {
            let (id, list) = match event.happening {
                Happening::Spawn { id, .. } => { spawned.push(id); continue }
                Happening::Noticed { id } | Happening::NoticedAt { id, .. } => { prop_assert!(!ended.contains(&id)); (id, &mut noticed) }
                Happening::Avoided { id } => { prop_assert!(noticed.contains(&id) != (mode == Mode::Night)); (id, &mut ended) }
                Happening::Killed { id } | Happening::Crashed { id, .. } | Happening::Attacked { id, .. } => (id, &mut ended),
                _ => continue,
            };
            prop_assert!(spawned.contains(&id) && !list.contains(&id));
            list.push(id);
        }
    }
}
