use std::sync::Arc;

use glam::{DVec2, DVec3, Vec2, Vec3};
use proptest::prelude::*;
use rand::{RngExt, SeedableRng};
use zr_rules::expedition::CameraKind::{self, Assisted, Direct, Learned, Manual};
use zr_rules::expedition::{CameraModel, Derived, Edition, Totals};
use zr_rules::{GazeDevice, Screen};

use super::*;

const MIDDLE: WindowPx = WindowPx { x: 960.0, y: 540.0 };
const FAR_RIGHT: WindowPx = WindowPx { x: 1800.0, y: 540.0 };

fn config(camera: CameraKind) -> RunConfig {
    let mut config = endless(Mode::Expedition, 1);
    config.expedition.camera = camera;
    config.expedition.practice = false;
    config.options.drift_correction = false;
    config
}

fn under(camera: CameraKind) -> Run {
    Run::new(config(camera))
}

fn in_second_edition(camera: CameraKind) -> Run {
    let mut config = config(camera);
    config.expedition.edition = Edition::Second;
    Run::new(config)
}

#[test]
fn the_second_edition_switches_cameras_in_mid_run_and_the_first_does_not() {
    for (mut run, switches) in [(in_second_edition(Manual), true), (under(Manual), false)] {
        run.send(Input::Camera(Learned));
        run.look(1.0, FAR_RIGHT);
        assert_eq!([run.steered_deg().x > 20.0, run.had(Happening::Camera { camera: Learned })], [switches; 2]);
        run.send(Input::Camera(Manual));
        assert!(run.speeds(10, FAR_RIGHT).iter().all(|&speed| speed == 0.0));
    }
}

#[test]
fn in_the_second_edition_a_tilted_view_levels_itself() {
    let mut run = in_second_edition(Assisted);
    run.look(1.5, WindowPx { x: 960.0, y: 220.0 });
    assert!(run.steered_deg().y < -15.0);
    run.look(2.5, MIDDLE);
    assert!(run.steered_deg().y.abs() < 2.5, "{}", run.steered_deg());
}

#[test]
fn in_the_second_edition_a_look_that_follows_a_warning_turns_the_view_from_the_dead_zone_or_the_display() {
    let mut run = in_second_edition(Manual);
    let bearings = |run: &Run| run.world.screen().bearings.unwrap();
    while bearings(&run).heard.is_none_or(|(_, distance_m)| distance_m > 2.0) {
        let stride = if bearings(&run).heard.is_some() { Vec2::ZERO } else { Vec2::Y };
        run.send(Input::Turn(Vec2::X * bearings(&run).guide_deg));
        run.send(Input::Move(stride));
        run.wait(0.05);
    }
    run.send(Input::Move(Vec2::ZERO));
    let mut turn_deg = |seconds, point| {
        run.send(Input::Camera(Manual));
        run.send(Input::Turn(Vec2::X * (bearings(&run).heard.unwrap().0 - 120.0)));
        run.frame();
        run.send(Input::Camera(Assisted));
        let before = run.steered_deg().x;
        run.look(seconds, point);
        run.steered_deg().x - before
    };
    let [arrow, other_side, ammunition] =
        [(1100.0, 540.0), (820.0, 540.0), (1850.0, 1020.0)].map(|(x, y)| WindowPx { x, y });
    assert!(turn_deg(1.5, arrow) > 10.0 && turn_deg(1.5, ammunition) > 10.0);
    assert!(turn_deg(1.5, other_side) == 0.0 && turn_deg(0.6, ammunition) == 0.0);
}

impl Run {
    fn steered_deg(&self) -> DVec2 {
        self.world.expedition().unwrap().steered_deg()
    }

    fn look(&mut self, seconds: f64, point: WindowPx) {
        self.gaze((seconds * 60.0).round() as u32, |_| point);
    }

    fn blink(&mut self, seconds: f64) {
        for _ in 0..(seconds * 60.0) as u32 {
            self.send(Input::Gaze { point: FAR_RIGHT, label: Label::Blink });
            self.frame();
        }
    }

    /// The view's speed across in each of the next frames, with the gaze at `point`.
    fn speeds(&mut self, frames: u32, point: WindowPx) -> Vec<f64> {
        let speed = |_| {
            let before = self.steered_deg();
            self.gaze(1, |_| point);
            (self.steered_deg() - before).x * 60.0
        };
        (0..frames).map(speed).collect()
    }

    /// Walks up the path a stride at a time, until an enemy shows.
    fn meet_an_enemy(&mut self) {
        while !self.world.screen().outlines.iter().any(|it| it.in_range) {
            for (walk, seconds) in [(Vec2::Y, 0.2), (Vec2::ZERO, 0.5)] {
                self.send(Input::Move(walk));
                self.wait(seconds);
            }
        }
    }
}

#[test]
fn direct_turns_by_the_offset_times_the_damping_at_any_frame_rate() {
    for rate_hz in [24, 60, 144] {
        let mut run = under(Direct);
        for frame in 0..=rate_hz {
            for input in [fixation(FAR_RIGHT), Input::Frame] {
                run.send_at(f64::from(frame) / f64::from(rate_hz), input);
            }
        }
        let off_deg = f64::from(run.world.screen().camera.off_centre_deg(Vec2::new(1800.0, 540.0)).x);
        assert!((run.steered_deg().x - 3.0 * off_deg * 119.0 / 120.0).abs() < 0.01, "{rate_hz}");
    }
}

#[test]
fn the_mouse_turns_manual_in_full_direct_a_little_and_a_free_reticle_alone() {
    let moved = [Manual, Direct, Assisted, Learned].map(|camera| {
        let mut run = under(camera);
        run.send(Input::Turn(Vec2::X * 20.0));
        run.frame();
        let Screen { camera, crosshair, .. } = run.world.screen();
        [run.steered_deg().x as f32, camera.off_centre_deg(Vec2::new(crosshair.x, crosshair.y)).x].map(f32::round)
    });
    assert_eq!(moved, [[20.0, 0.0], [3.0, 0.0], [0.0, 20.0], [0.0, 20.0]]);
}

#[test]
fn a_free_reticle_stays_in_the_window_by_mouse_or_stick_and_marks_the_line_of_fire() {
    let mut run = under(Assisted);
    for push in [Input::Turn(Vec2::splat(500.0)), Input::AimSpeed(Vec2::ONE)] {
        run.send(push);
        run.wait(1.0);
        let WindowPx { x, y } = run.world.screen().crosshair;
        assert!((1860.0..1920.0).contains(&x) && (1040.0..1080.0).contains(&y) && run.steered_deg() == DVec2::ZERO);
        run.send(Input::AimSpeed(Vec2::ZERO));
        run.send(Input::Turn(Vec2::splat(-30.0)));
    }
    run.send(Input::Turn(Vec2::new(-30.0, 20.0)));
    run.frame();
    let under_it = run.world.screen().camera.ray(run.world.screen().crosshair);
    assert!(run.world.features().unwrap().reticle.angle_between(under_it) < 0.01 && under_it.x < -0.2);
}

#[test]
fn while_an_enemy_shows_the_aim_keeps_its_place_in_the_world_and_otherwise_in_the_window() {
    let mut run = under(Assisted);
    run.look(0.6, FAR_RIGHT);
    assert!(run.steered_deg().x > 10.0 && run.world.screen().crosshair == MIDDLE);

    let mut run = under(Assisted);
    run.meet_an_enemy();
    run.look(0.6, WindowPx { x: 1300.0, y: 800.0 });
    assert!(run.steered_deg().x > 3.0 && run.world.features().unwrap().reticle.angle_between(Vec3::NEG_Z) < 0.002);
}

#[test]
fn the_view_holds_still_for_the_dead_zone_the_display_glances_blinks_and_lost_eyes() {
    for camera in [Assisted, Learned] {
        let mut run = under(camera);
        let display = [(100.0, 40.0), (960.0, 80.0), (1850.0, 60.0), (1750.0, 1020.0)];
        for (x, y) in display.into_iter().chain([(1140.0, 350.0), (2200.0, 540.0)]) {
            run.look(2.0, WindowPx { x, y });
        }
        for _ in 0..5 {
            run.look(0.25, FAR_RIGHT);
            run.look(0.5, WindowPx { x: 1000.0, y: 540.0 });
        }
        run.look(0.2, FAR_RIGHT);
        run.blink(1.0);
        run.look(0.1, FAR_RIGHT);
        run.wait(2.0);
        assert_eq!(run.steered_deg(), DVec2::ZERO, "{camera}");
        run.look(0.8, FAR_RIGHT);
        assert!(run.steered_deg().x > 5.0, "{camera}");
    }
}

#[test]
fn a_turn_brakes_for_a_blink_or_lost_tracking_and_goes_on_at_once_after_a_blink() {
    for camera in [Assisted, Learned] {
        for lose in [Run::blink, Run::wait] {
            let mut run = under(camera);
            run.look(1.5, FAR_RIGHT);
            lose(&mut run, 0.8);
            let stopped_deg = run.steered_deg();
            lose(&mut run, 1.0);
            assert_eq!(run.steered_deg(), stopped_deg);
        }
    }
    let mut run = under(Assisted);
    run.look(1.5, FAR_RIGHT);
    run.blink(0.4);
    assert!(run.speeds(12, FAR_RIGHT)[11] > 50.0);
}

#[test]
fn a_look_at_the_edge_turns_the_view_round_within_two_seconds_and_none_leaves_it_facing_the_sky() {
    for camera in [Assisted, Learned] {
        let mut config = config(camera);
        config.expedition.practice = true;
        let mut run = Run::new(config);
        let sky = WindowPx { x: 960.0, y: 220.0 };
        let prompt = WindowPx { x: 960.0, y: 890.0 };
        run.look(2.0, prompt);
        assert_eq!(run.steered_deg(), DVec2::ZERO);
        run.look(10.0, sky);
        assert!((-50.0..-30.0).contains(&run.steered_deg().y), "{camera}");
        run.look(5.0, prompt);
        assert!(run.steered_deg().y.abs() < 6.0, "{camera}");
        run.look(2.0, FAR_RIGHT);
        assert!(run.steered_deg().x > 180.0, "{camera}");
    }
}

#[test]
fn with_the_pointer_for_gaze_every_camera_is_manual() {
    let mut run = under(Learned);
    run.send(Input::Device(GazeDevice::Pointer));
    run.look(1.0, FAR_RIGHT);
    run.send(Input::Turn(Vec2::X * 20.0));
    assert_eq!((run.steered_deg().x, run.world.features().unwrap().camera), (20.0, Manual));
}

#[test]
fn the_cues_do_not_tell_how_the_view_came_to_be_where_it_is() {
    let cues = [-2.0, 0.0, 2.0].map(|step_deg| {
        let mut run = under(Manual);
        run.send(Input::Turn(Vec2::X * -40.0 * step_deg));
        for _ in 0..40 {
            run.send(Input::Turn(Vec2::X * step_deg));
            run.gaze(1, |_| FAR_RIGHT);
        }
        run.world.cues().unwrap()
    });
    assert!(cues[0] == cues[1] && cues[1] == cues[2] && cues[0].gaze_deg().x > 40.0, "{cues:?}");
}

#[test]
fn the_style_of_a_span_does_not_hang_on_the_cameras_speed() {
    let styles = &CameraModel::built_in().styles;
    for (style, centre) in styles.centres.iter().enumerate() {
        let mut span =
            Derived(std::array::from_fn(|it| Some(styles.scales[it].mean + centre[it] * styles.scales[it].deviation)));
        for speed in [0.0, 500.0] {
            span.0[Derived::CAMERA_SPEED] = Some(speed);
            assert_eq!(styles.of(Some(&span)), style);
        }
    }
}

#[test]
fn the_derived_features_add_up_what_was_watched_and_how_the_view_moved() {
    let mut run = under(Manual);
    run.look(1.0, WindowPx { x: 100.0, y: 40.0 });
    run.look(2.0, WindowPx { x: 960.0, y: 200.0 });
    run.send(Input::AimSpeed(Vec2::X / 2.0));
    run.blink(1.0);
    let totals = run.world.expedition().unwrap().totals();
    let derived = totals.since(&Totals::default()).0.map(|value| value.map(|value| (value * 10.0).round() / 10.0));
    assert_eq!(derived[..8], [0.0, 1.0, 0.0, 2.0, 27.5, 0.0, 0.0, 100.0].map(Some));
    assert_eq!((derived[8], derived[10]), (Some(run.world.summary().enemies as f32), None));
    // The speed leaps to 110 degrees a second: two third differences of 11 degrees, a tenth of a second each, in 4 s.
    assert_eq!(totals.jerk_deg_per_s3().round(), (2.0 * 11_000.0_f64.powi(2) * 0.1 / 4.0).sqrt().round());

    let mut run = under(Manual);
    run.meet_an_enemy();
    let mut shown_s = 0.0;
    for _ in 0..8 * 60 {
        let enemy = run
            .world
            .screen()
            .outlines
            .iter()
            .find(|it| it.in_range && !it.hidden && it.distance_m > 4.0)
            .map(|it| it.rects[0].centre());
        shown_s += f32::from(enemy.is_some()) / 60.0;
        run.gaze(1, |_| enemy.unwrap_or(WindowPx { x: 100.0, y: 40.0 }));
    }
    let watched_s = run.world.expedition().unwrap().totals().since(&Totals::default()).0[0].unwrap();
    assert!(shown_s > 1.0 && (watched_s - shown_s).abs() < 0.15, "{watched_s} of {shown_s}");
}

#[test]
fn the_learned_camera_allocates_nothing() {
    let mut world = World::new(config(Learned), Geometry::default());
    let allocations = allocation_counter::measure(|| {
        for time_s in (0..40 * 30).map(|frame| f64::from(frame) / 30.0) {
            for input in [fixation(FAR_RIGHT), Input::Frame] {
                world.apply(Record { time_s, input }, &mut |_| {});
            }
        }
    });
    assert!(world.expedition().is_some_and(|it| it.steered_deg().x > 360.0 && it.last_span().is_some()));
    assert_eq!(allocations.count_total, 0);
}

/// A run under `assisted`, the built-in model, or a model with random weights.
fn any_free_camera() -> impl Strategy<Value = RunConfig> {
    (0..3, any::<u64>()).prop_map(|(kind, seed)| {
        let mut config = config(if kind == 0 { Assisted } else { Learned });
        let mut model = (*CameraModel::built_in()).clone();
        let mut rng = rand_pcg::Pcg32::seed_from_u64(seed);
        for weight in model.layers.iter_mut().flat_map(|layer| &mut layer.weights) {
            *weight = rng.random_range(-2.0..2.0);
        }
        config.camera_model = (kind == 2).then(|| Arc::new(model));
        config
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_steady_look_at_a_spot_never_turns_the_view_back(
        config in any_free_camera(), x in 60.0..1860.0_f32, y in 260.0..820.0_f32, offset in 0.0..6.3_f32, late in 0..7_usize, seed: u64,
    ) {
        let mut run = Run::new(config);
        let mut rng = rand_pcg::Pcg32::seed_from_u64(seed);
        let camera = run.world.screen().camera;
        let spot: DVec3 = camera.eye + (camera.ray(WindowPx { x, y }) * 20.0).as_dvec3();
        let mut seen = vec![WindowPx { x, y }; late + 1];
        let mut path = vec![DVec2::ZERO];
        for _ in 0..6 * 60 {
            // A degree of offset and half a degree of noise, from a tracker that is up to 100 ms late.
            let error = 41.0 * (Vec2::from_angle(offset) + Vec2::new(rng.random_range(-0.5..0.5), rng.random_range(-0.5..0.5)));
            let WindowPx { x, y } = seen[seen.len() - 1 - late];
            run.gaze(1, |_| WindowPx { x: x + error.x, y: y + error.y });
            seen.push(run.world.screen().camera.project(spot).unwrap());
            path.push(run.steered_deg());
        }
        let travelled: DVec2 = path.windows(2).map(|pair| (pair[1] - pair[0]).abs()).sum();
        prop_assert!((travelled - run.steered_deg().abs()).max_element() < 0.01, "{travelled} for {}", run.steered_deg());
        let WindowPx { x, y } = seen[seen.len() - 1];
        prop_assert!(camera.off_centre_deg(Vec2::new(x, y)).abs().max_element() < 17.0);
    }

    #[test]
    fn no_gaze_takes_the_view_past_its_speed_or_acceleration(config in any_free_camera(), looks in prop::collection::vec((0.0..1920.0_f32, 1..70_u32), 12)) {
        let mut run = Run::new(config);
        let speeds: Vec<_> = looks.into_iter().flat_map(|(x, frames)| run.speeds(frames, WindowPx { x, y: 540.0 })).collect();
        prop_assert!(speeds.iter().all(|speed| speed.abs() < 130.1));
        prop_assert!(speeds.windows(2).all(|pair| (pair[1] - pair[0]).abs() * 60.0 < 451.0));
    }
}
