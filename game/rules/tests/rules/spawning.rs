use zr_rules::Lane;

use super::*;

/// Lays `tiles` more tiles, with the gaze across the window as `gaze` gives it for each.
fn spawns(config: RunConfig, tiles: u32, gaze: impl Fn(u32) -> Option<f32>) -> (Run, Vec<(u32, Kind, Lane)>) {
    let mut run = Run::new(config);
    // Tiles are laid on whole seconds, from the third on.
    for tile in 0..tiles {
        let time_s = f64::from(tile) + 2.9;
        if let Some(across) = gaze(tile) {
            run.send_at(time_s, fixation(WindowPx { x: across * 1920.0, y: 5.0 }));
        }
        run.send_at(time_s + 0.2, Input::Frame);
    }
    let spawn = |event: &Event| match event.happening {
        Happening::Spawn { tile, kind, lane, .. } => Some((tile, kind, lane)),
        _ => None,
    };
    let spawns = run.events.iter().filter_map(spawn).collect();
    (run, spawns)
}

/// The share of each lane among the spawns that follow a centre spawn, where the gaze has a say.
fn free_lane_shares(mode: Mode, gaze: impl Fn(u32) -> Option<f32>) -> [f64; 3] {
    let (_, spawns) = spawns(endless(mode, 7), 3000, gaze);
    let mut counts = [0.0; 3];
    for pair in spawns.windows(2).filter(|pair| pair[1].0 > 16) {
        match pair[0].2 {
            Lane::Centre => counts[pair[1].2 as usize] += 1.0,
            _ => assert_eq!(pair[1].2, Lane::Centre, "the centre follows a side"),
        }
    }
    counts.map(|count| count / counts.iter().sum::<f64>())
}

#[track_caller]
fn assert_near(measured: f64, expected: f64, tolerance: f64) {
    assert!((measured - expected).abs() <= tolerance, "{measured} is not {expected}");
}

#[test]
fn frequencies_over_ten_thousand_tiles() {
    let (run, spawns) = spawns(endless(Mode::Classic, 1), 10_000, |_| None);
    let mut tiles = 0;
    let mut all_markers = 0;
    let mut all_trees = 0;
    for event in &run.events {
        if let Happening::Tile { tile, markers, trees } = event.happening {
            tiles += 1;
            all_markers += markers;
            all_trees += trees;
            assert_eq!(tile, tiles);
        }
    }
    let count = |kinds: &[Kind]| spawns.iter().filter(|spawn| kinds.contains(&spawn.1)).count() as f64;
    let enemies = count(&[Kind::Walker, Kind::Runner]);
    assert_eq!(tiles, 10_015);
    assert_near(all_trees as f64 / all_markers as f64, 2.0 / 3.0, 0.005);
    assert_near(spawns.len() as f64 / f64::from(tiles - 8), 1.0 / 3.0, 0.015);
    assert_near(enemies / spawns.len() as f64, 0.5, 0.03);
    assert_near(count(&[Kind::Runner]) / enemies, 0.2, 0.03);
    assert!(spawns.windows(2).all(|pair| pair[0].0 < pair[1].0), "a tile holds one thing");
    for (_, kind, lane) in spawns.into_iter().filter(|spawn| !spawn.1.is_enemy()) {
        assert_eq!(kind, if lane == Lane::Centre { Kind::Rock } else { Kind::Tree });
    }
}

#[test]
fn the_first_eight_tiles_are_empty() {
    let mut config = endless(Mode::Classic, 1);
    config.options.chances.thing = 1.0;
    let tiles: Vec<_> = spawns(config, 0, |_| None).1.iter().map(|spawn| spawn.0).collect();
    assert_eq!(tiles, [9, 10, 11, 12, 13, 14, 15]);
}

#[test]
fn a_steady_gaze_sends_things_away_from_it() {
    assert_eq!(free_lane_shares(Mode::Classic, |_| Some(0.32)), [0.0, 0.0, 1.0]);
    assert_eq!(free_lane_shares(Mode::Classic, |_| Some(0.68)), [1.0, 0.0, 0.0]);
    let [left, centre, _] = free_lane_shares(Mode::Classic, |tile| Some([0.34, 0.66][tile as usize % 2]));
    assert_eq!(centre, 0.0);
    assert_near(left, 0.5, 0.07);
}

#[test]
fn lanes_are_random_when_the_gaze_moves_is_absent_or_has_no_say() {
    let all = [
        free_lane_shares(Mode::Classic, |tile| Some([0.1, 0.9][tile as usize % 2])),
        free_lane_shares(Mode::Classic, |tile| (tile % 2 == 0).then_some(0.1)),
        free_lane_shares(Mode::Classic, |_| Some(-0.5)),
        free_lane_shares(Mode::NoGaze, |_| Some(0.1)),
    ];
    for share in all.into_iter().flatten() {
        assert_near(share, 1.0 / 3.0, 0.06);
    }
}

#[test]
fn fifteen_tiles_exist_and_each_goes_two_seconds_after_it_is_passed() {
    let mut run = Run::new(endless(Mode::AimPractice, 1));
    for _ in 0..1200 {
        run.frame();
        assert_eq!(run.world.tiles().count(), 15);
        assert_eq!(run.world.status().speed_mps, 8.0);
    }
    for event in &run.events {
        if let Happening::Tile { tile: tile @ 16.., .. } = event.happening {
            assert_near(event.time_s, f64::from(tile - 15) + 2.0, 0.01);
        }
    }
    assert_near(run.world.screen().camera.eye.z, -160.0, 0.01);
}

#[test]
fn trees_are_turned_stretched_and_offset_over_their_whole_range() {
    let worlds: Vec<_> = (0..20).map(|seed| Run::new(endless(Mode::Classic, seed)).world).collect();
    let markers = &worlds[0].config().tuning.track.markers;
    let range = |value: &dyn Fn(&zr_rules::Tree) -> f32| {
        let values = worlds.iter().flat_map(World::tiles).flat_map(|tile| &tile.trees).map(value);
        values.fold((f32::MAX, f32::MIN), |(low, high), value| (low.min(value), high.max(value)))
    };
    assert!(matches!(range(&|tree| tree.turn_deg), (0.0..1.0, 89.0..=90.0)));
    assert!(matches!(range(&|tree| tree.height), (1.0..1.01, 1.99..=2.0)));
    let offset = |tree: &zr_rules::Tree| {
        markers.iter().map(|[x, along]| (tree.x_m - x).abs().max((tree.along_m - along).abs())).fold(f32::MAX, f32::min)
    };
    assert!(matches!(range(&offset), (0.0..0.1, 0.8..0.901)));
}
