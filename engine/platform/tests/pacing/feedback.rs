//! Pacing by the window system's feedback, against a model of a compositor.

use zr_platform::{PacingMode, Queueing};

use crate::compositor::{Compositor, Outcome};

/// The frame's own 2.5 to 3 ms, and the margin.
const OVER_THE_LEAD_MS: std::ops::Range<f64> = 2.5..4.2;

#[track_caller]
fn assert_just_in_time(outcome: &Outcome, [from_s, to_s]: [f64; 2], lead_ms: f64, frames_per_s: f64) {
    let latency_ms = outcome.latency_ms(from_s, to_s);
    assert!(OVER_THE_LEAD_MS.contains(&(latency_ms - lead_ms)), "{latency_ms} ms with a lead of {lead_ms}");
    let rates = outcome.rates(from_s, to_s);
    assert!(rates.iter().all(|rate| (rate / frames_per_s - 1.0).abs() < 0.01), "{rates:?} for {frames_per_s}");
}

#[test]
fn any_lead_is_found_within_two_seconds_and_every_frame_is_then_shown() {
    let leads_ms: [fn(f64) -> f64; 4] = [|_| 0.0, |_| 4.0, |_| 13.0, |_| 21.0];
    let rates_hz: [fn(f64) -> f64; 2] = [|_| 60.0, |_| 144.0];
    for queueing in [Queueing::Replaces, Queueing::Waits] {
        for lead_ms in leads_ms {
            for refresh_hz in rates_hz {
                let outcome = Compositor { lead_ms, refresh_hz, queueing, ..Compositor::default() }.run(8.0);
                assert_just_in_time(&outcome, [2.0, 7.0], lead_ms(0.0), refresh_hz(0.0));
            }
        }
    }
}

#[test]
fn a_move_to_a_monitor_with_another_rate_and_lead_is_followed() {
    let refresh_hz = |time_s| if time_s < 5.0 { 60.0 } else { 120.0 };
    let lead_ms = |time_s| if time_s < 5.0 { 9.0 } else { 3.0 };
    assert_just_in_time(
        &Compositor { refresh_hz, lead_ms, ..Compositor::default() }.run(12.0),
        [7.0, 11.0],
        3.0,
        120.0,
    );
}

#[test]
fn a_compositor_that_becomes_slower_is_given_more_time() {
    for queueing in [Queueing::Replaces, Queueing::Waits] {
        let lead_ms = |time_s| if time_s < 5.0 { 3.0 } else { 8.0 };
        let outcome = Compositor { lead_ms, queueing, ..Compositor::default() }.run(31.0);
        assert!(outcome.latency_ms(7.0, 30.0) < 8.0 + 5.0, "{}", outcome.latency_ms(7.0, 30.0));
        assert!(outcome.rates(7.0, 30.0)[1] > 59.4, "{:?}", outcome.rates(7.0, 30.0));
    }
}

#[test]
fn a_compositor_that_was_slow_for_a_second_costs_nothing_some_seconds_later() {
    let lead_ms = |time_s| if (4.0..5.0).contains(&time_s) { 14.0 } else { 3.0 };
    assert_just_in_time(&Compositor { lead_ms, ..Compositor::default() }.run(16.0), [10.0, 15.0], 3.0, 60.0);
}

#[test]
fn stalls_leave_no_frame_in_the_queue_and_cost_the_other_frames_little() {
    for queueing in [Queueing::Replaces, Queueing::Waits] {
        let cost_ms = |time_s: f64| if (time_s * 2.0).fract() < 0.03 { 14.0 } else { 2.5 };
        let outcome = Compositor { cost_ms, queueing, ..Compositor::default() }.run(10.0);
        assert!(outcome.latency_ms(3.0, 9.0) < 7.0 + 6.5, "{}", outcome.latency_ms(3.0, 9.0));
    }
}

#[test]
fn a_cap_takes_every_second_refresh_and_a_slow_machine_draws_all_that_it_can() {
    assert_just_in_time(
        &Compositor { frames_per_s_max: 30.0, ..Compositor::default() }.run(12.0),
        [4.0, 11.0],
        7.0,
        30.0,
    );
    let [drawn, shown] = Compositor { cost_ms: |_| 20.0, ..Compositor::default() }.run(10.0).rates(3.0, 9.0);
    assert!(drawn > 44.0 && shown == drawn, "{drawn} {shown}");
}

#[test]
fn with_a_variable_refresh_rate_there_is_no_deadline_to_wait_for() {
    let outcome = Compositor { states_refresh: false, ..Compositor::default() }.run(3.0);
    assert!(!outcome.pacer.follows_feedback() && outcome.pacer.in_use() != PacingMode::Deadline);
    assert!(Compositor::default().run(3.0).pacer.follows_feedback());
}
