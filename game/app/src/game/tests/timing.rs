//! The late latch, resting, the render scale and the timing settings.

use std::sync::{Arc, Mutex};

use zr_platform::PacingMode;
use zr_render::{BackEnd, PresentMode};
use zr_runtime::Graphics;

use super::*;

/// A game, and the eyes of its tracker.
fn tracked(arguments: &str) -> (Rig, Arc<Mutex<Option<ScreenFraction>>>, SimulatedTracker) {
    let eyes = Arc::new(Mutex::new(Some(ScreenFraction { x: 0.05, y: 0.9 })));
    let seen = eyes.clone();
    let server = SimulatedTracker::start(0, 150.0, move |_| *seen.lock().unwrap()).unwrap();
    let mut rig = Rig::launch(arguments, gp3(server.address().to_string()));
    rig.until(|rig| rig.host.context.gaze.is_streaming());
    (rig, eyes, server)
}

/// Latches again and again with no frame between.
#[track_caller]
fn latch_until(rig: &mut Rig, done: impl Fn(zr_shaders::Latch) -> bool) {
    let give_up = Instant::now() + Duration::from_secs(30);
    while !done(rig.host.latch()) {
        assert!(Instant::now() < give_up, "it never happened");
        std::thread::sleep(Duration::from_millis(2));
    }
}

#[test]
fn gaze_that_arrives_after_the_step_moves_the_marker_and_the_wireframe_but_not_the_world() {
    let (mut rig, eyes, _server) = tracked("play --photodiode --mode gaze-practice --seed 1");
    let in_range = |rig: &Rig| rig.world().screen().outlines.iter().find(|outline| outline.in_range).cloned();
    while in_range(&rig).is_none() {
        rig.frame();
    }
    let outline = in_range(&rig).unwrap();
    let middle = outline.rects[0].centre();
    assert_eq!(rig.host.latch().tag, 0);
    *eyes.lock().unwrap() = Some(rig.host.context.geometry.to_screen(middle));
    latch_until(&mut rig, |latch| latch.tag == u32::from(outline.id) && (latch.marker_px[0] - middle.x).abs() < 2.0);
    assert!(!rig.world().thing(outline.id).unwrap().seen);
}

#[test]
fn the_gaze_square_can_flash_on_the_loss_of_the_eyes() {
    let (mut rig, eyes, server) = tracked("play --flash-on-loss");
    for (gaze, level) in [(None, 1.0), (Some(ScreenFraction { x: 0.9, y: 0.5 }), 0.0)] {
        *eyes.lock().unwrap() = gaze;
        latch_until(&mut rig, |latch| (latch.squares, latch.square_levels[0]) == (1.0, level));
    }
    drop(server);
    rig.until(|rig| !rig.host.context.gaze.is_streaming());
    assert!(rig.host.latch().square_levels[0] == 1.0 && rig.host.context.gaze.health().is_none());
}

#[test]
fn an_added_delay_is_in_the_summary() {
    let (mut rig, ..) = tracked("play --photodiode --gaze-delay 40 --gaze-jitter 5 --seconds 20 --invulnerable");
    rig.wait(21.0);
    let is_it = |event: &Happening| matches!(event, Happening::Summary(it) if (it.gaze_delay_ms, it.gaze_jitter_ms) == (40.0, 5.0));
    assert!(rig.events.iter().any(is_it));
}

#[test]
fn a_measurement_tells_of_a_pause_and_of_a_lost_tracker() {
    let (mut rig, _eyes, server) = tracked("play --photodiode --invulnerable");
    rig.host.context.latency.keep_everything();
    let show = |rig: &mut Rig, frames: usize| {
        for _ in 0..frames {
            rig.frame();
            rig.stamp(FrameStamps::default());
        }
    };
    rig.wait(2.0);
    show(&mut rig, 5);
    rig.host.step_hidden(rig.now_s).unwrap();
    show(&mut rig, 4);
    drop(server);
    rig.until(|rig| !rig.host.context.gaze.is_streaming());
    show(&mut rig, 3);
    let (measured, conditions) = rig.host.take_measurements();
    assert_eq!(measured.frames.iter().map(Vec::len).collect::<Vec<_>>(), [5, 7]);
    assert!(conditions["pauses"] == 1 && conditions["frames_without_tracker"] == 3 && conditions["pacing"] == "timer");
}

#[test]
fn the_scene_behind_a_menu_comes_to_rest_and_input_stirs_it() {
    let moves = |rig: &mut Rig| {
        let before_s = rig.host.app.backdrop.run.world.screen().time_s;
        rig.wait(0.2);
        rig.host.app.backdrop.run.world.screen().time_s > before_s
    };
    let mut rig = Rig::new("");
    assert!(moves(&mut rig));
    rig.wait(2.5);
    assert!(rig.host.config().activity == Activity::Idle && !moves(&mut rig));
    rig.pad("d");
    assert!(moves(&mut rig));
}

#[test]
fn slow_frames_lower_the_render_scale_unless_it_is_fixed() {
    for (arguments, scale) in [("play", 0.7), ("play --photodiode", 1.0), ("play --render-scale 0.9", 0.9)] {
        let mut rig = Rig::new(arguments);
        for _ in 0..30 {
            let drawn_s = 0.025 * f64::from(rig.host.detail(AdapterClass::Software).render_scale.powi(2));
            rig.stamp(FrameStamps { drawn_s, ..Default::default() });
        }
        assert_eq!(rig.host.detail(AdapterClass::Software).render_scale, scale, "{arguments}");
    }
}

#[test]
fn pacing_goes_by_the_present_mode_that_was_granted() {
    let mut rig = Rig::new("play --present-mode mailbox --frame-cap 90 --pacing deadline");
    rig.host.context.monitors.refresh_hz = Some(144.0);
    for (present_mode, vsync_hz) in [(PresentMode::Mailbox, None), (PresentMode::Fifo, Some(144.0))] {
        let class = AdapterClass::Integrated;
        let back_end = BackEnd::Vulkan;
        rig.host.context.graphics = Some(Graphics { adapter: String::new(), class, back_end, present_mode });
        let pacing = rig.host.pacing();
        assert_eq!((pacing.vsync_hz, pacing.frames_per_s_max, pacing.mode), (vsync_hz, 90.0, PacingMode::Deadline));
    }
}

#[test]
fn the_timing_page_saves_what_the_player_changes_and_no_flag() {
    let mut rig = Rig::new("--present-mode mailbox --frame-cap 60");
    rig.pad("uuA dddddA A dr BB");
    let saved = rig.saved::<Settings>().timing;
    assert_eq!((saved.adaptive_scale, saved.frame_cap, saved.present_mode), (false, Some(90), None));
    assert_eq!(rig.host.config().present_mode, Some(PresentMode::Mailbox));
}

#[test]
fn f3_shows_the_overlay_with_the_stages_of_a_trackers_samples() {
    let (mut rig, _eyes, _server) = tracked("play --photodiode");
    rig.tap(Button::Key(KeyCode::F3));
    let give_up = Instant::now() + Duration::from_secs(30);
    while rig.host.app.interface.overlay.text.latencies_ms.is_empty() && Instant::now() < give_up {
        rig.frame();
        rig.host.latch();
        rig.stamp(FrameStamps::default());
    }
    let readings = &rig.host.app.interface.overlay.text;
    assert!(readings.latencies_ms.len() == 8 && readings.about_gaze[1].contains("eyes seen 100%"));
    assert!(
        !readings.display_is_measured && readings.about_gaze.iter().any(|line| line.contains("Display is estimated"))
    );
    assert!(readings.about_frames.iter().any(|line| line.contains("tells no display times")));
}

#[test]
fn a_frame_is_predicted_exactly_through_blows_and_a_change_of_stage() {
    let mut rig = Rig::new("play --mode survival --seed 2 --invulnerable --player blind");
    let mut predicted = DrawList::default();
    let mut real = DrawList::default();
    while rig.world().status().time_s < 70.0 {
        rig.now_s += 0.047;
        assert!(rig.host.app.predict(rig.now_s, &rig.host.context, &mut predicted));
        rig.host.step(rig.now_s, rig.size_px, &mut real).unwrap().textures.clear();
        assert!(predicted == real, "at {} s", rig.world().status().time_s);
    }
    assert!(rig.world().status().stage == 1 && rig.world().status().hurt_at_s.is_some());
    rig.tap(Button::Key(KeyCode::Escape));
    assert!(!rig.host.app.predict(rig.now_s, &rig.host.context, &mut predicted));
}
