//! The pacer on a fake clock. The tests here are of a system that tells nothing, and those in `feedback` of one that does.
//! The models check the logic. Their figures are not those of any real desktop.

mod compositor;
mod feedback;
mod simulation;

use simulation::Simulation;
use zr_platform::PacingMode::{Arrival, Auto, Deadline, Plain};

#[test]
fn pacing_beats_a_plain_loop_and_seldom_misses() {
    for (vsync, display_hz) in [(true, 60.0), (true, 144.0), (false, 60.0), (false, 144.0)] {
        for tracker_hz in [60.9, 149.0] {
            let [plain, paced] = [Plain, Auto].map(|mode| Simulation::new(display_hz, vsync, tracker_hz, mode).run());
            // With vsync, what can be won is the part of a period that the frame does not need.
            let gain_ms = match (vsync, tracker_hz < 1.1 * display_hz) {
                (true, _) => 0.5 * (1e3 / display_hz - 4.0),
                (false, true) => 0.15 * 1e3 / display_hz,
                (false, false) => -0.5,
            };
            assert!(paced.latency_ms(50) < plain.latency_ms(50) - gain_ms);
            assert!(paced.missed_percent(display_hz) < if vsync { 0.5 } else { 5.0 });
            assert!((0.95..1.04).contains(&(paced.frames_per_s() / display_hz)), "{}", paced.frames_per_s());
            assert_eq!(paced.pacer.in_use(), if vsync { Deadline } else { Arrival });
        }
    }
}

#[test]
fn frames_keep_their_rate_and_start_as_late_at_any_rate_of_the_tracker() {
    for vsync in [true, false] {
        let [slow, fast @ ..] =
            [30.0, 150.0, 500.0, 1200.0, 2000.0].map(|hz| Simulation::new(60.0, vsync, hz, Auto).run());
        for outcome in fast.iter().chain([&slow]) {
            assert!((0.95..1.04).contains(&(outcome.frames_per_s() / 60.0)), "{}", outcome.frames_per_s());
            assert!(outcome.latency_ms(50) < fast[0].latency_ms(50) + 1.5, "{}", outcome.latency_ms(50));
        }
    }
}

#[test]
fn each_sample_of_a_steady_60_hz_tracker_starts_a_frame_at_once() {
    let outcome = Simulation { jitter_ms: 0.0, ..Simulation::new(60.0, false, 60.9, Auto) }.run();
    assert!((outcome.frames_per_s() - 60.9).abs() < 0.1 && outcome.latency_ms(99) < 3.3);
}

#[test]
fn frames_go_on_evenly_between_slow_samples_and_with_none() {
    for (display_hz, tracker_hz) in [(144.0, 60.9), (60.0, 0.01)] {
        let outcome = Simulation::new(display_hz, false, tracker_hz, Arrival).run();
        assert!(outcome.frames_per_s() > 0.95 * display_hz);
        assert!(outcome.frames_s.windows(2).all(|pair| pair[1][0] - pair[0][0] < 1.9 / display_hz));
    }
}

#[test]
fn a_cap_is_kept_with_and_without_vsync() {
    for (vsync, display_hz, frames_per_s) in [(true, 60.0, 30.0), (true, 144.0, 28.8), (false, 60.0, 30.5)] {
        let mut simulation = Simulation::new(display_hz, vsync, 149.0, Auto);
        simulation.pacing.frames_per_s_max = 30.0;
        assert!((simulation.run().frames_per_s() - frames_per_s).abs() < 0.6, "{}", simulation.run().frames_per_s());
    }
}

#[test]
fn it_backs_off_for_a_compositor_that_wants_the_frame_early() {
    let outcome = Simulation { early_ms: 4.0, ..Simulation::new(60.0, true, 60.9, Auto) }.run();
    assert!(outcome.pacer.missed() > 0 && outcome.missed_percent(60.0) < 0.5, "{}", outcome.missed_percent(60.0));
    assert!(outcome.latency_ms(50) < Simulation::new(60.0, true, 60.9, Plain).run().latency_ms(50) - 5.0);
}

#[test]
fn it_follows_a_cost_that_jumps_and_wins_the_time_back_afterward() {
    let cost_ms = |time_s| if (10.0..20.0).contains(&time_s) { 10.0 } else { 2.5 };
    let outcome = Simulation { cost_ms, ..Simulation::new(60.0, true, 60.9, Auto) }.run();
    let [latched_s, shown_s] = outcome.frames_s.last().unwrap();
    assert!(outcome.missed_percent(60.0) < 0.5 && shown_s - latched_s < 6e-3, "{}", shown_s - latched_s);
}

#[test]
fn frames_that_cost_more_than_a_refresh_start_at_once() {
    let [plain, paced] =
        [Plain, Auto].map(|mode| Simulation { cost_ms: |_| 20.0, ..Simulation::new(60.0, true, 60.9, mode) }.run());
    assert!(paced.frames_per_s() > 0.99 * plain.frames_per_s());
}

#[test]
fn vsync_that_does_not_throttle_is_found_out_however_slow_the_present() {
    for (display_hz, present_ms) in [(60.0, 0.0), (60.0, 0.6), (60.0, 1.5), (60.0, 6.0), (144.0, 1.0)] {
        let outcome =
            Simulation { throttles: false, present_ms, ..Simulation::new(display_hz, true, 60.9, Auto) }.run();
        assert_eq!(outcome.pacer.in_use(), Arrival, "{present_ms} ms at {display_hz} Hz");
        assert!(outcome.latency_ms(50) < 3.5 && outcome.frames_per_s() < 1.035 * display_hz);
    }
}

#[test]
fn a_slow_present_does_not_hide_a_display_that_throttles() {
    let outcome = Simulation { present_ms: 1.0, ..Simulation::new(60.0, true, 60.9, Auto) }.run();
    assert!(outcome.pacer.in_use() == Deadline && outcome.latency_ms(50) < 13.0);
}

#[test]
fn after_a_slow_frame_the_frames_are_soon_in_step_with_the_samples_again() {
    let cost_ms = |time_s: f64| if time_s.fract() < 0.016 { 30.0 } else { 8.0 };
    let outcome = Simulation { jitter_ms: 0.0, cost_ms, ..Simulation::new(60.0, false, 60.9, Auto) }.run();
    assert!(outcome.latency_ms(90) < 10.0, "{}", outcome.latency_ms(90));
}

#[test]
fn a_weak_machine_wins_back_what_it_draws_ahead() {
    for vsync in [true, false] {
        let [plain, whole, ahead] = [(Plain, 0.65), (Auto, 0.0), (Auto, 0.65)].map(|(mode, ahead_share)| {
            Simulation { cost_ms: |_| 9.0, ahead_share, ..Simulation::new(60.0, vsync, 60.9, mode) }.run()
        });
        assert!(plain.start_errors_ms.is_empty() && ahead.latency_ms(50) < whole.latency_ms(50) - 5.0);
        assert!(ahead.missed_percent(60.0) < 1.0 && ahead.frames_per_s() > 59.0);
    }
}

#[test]
fn a_frame_mostly_starts_when_it_was_expected_to() {
    for (vsync, display_hz, tracker_hz) in
        [(true, 60.0, 60.9), (false, 60.0, 60.9), (false, 60.0, 149.0), (false, 144.0, 60.9), (false, 60.0, 0.01)]
    {
        let start_errors_ms = Simulation::new(display_hz, vsync, tracker_hz, Auto).run().start_errors_ms;
        let p75_ms = start_errors_ms[start_errors_ms.len() * 3 / 4];
        assert!(p75_ms < 2.0, "{display_hz} and {tracker_hz} Hz: {p75_ms}");
    }
}
