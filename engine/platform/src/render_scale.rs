//! Lowers the scene's resolution while frames are over their budget, and raises it when there is room.

const SCALE_MIN: f32 = 0.5;
const STEPS_PER_UNIT: f32 = 20.0;
/// A decision takes the median of this many frames, so that a hitch changes nothing.
const FRAMES_PER_DECISION: usize = 21;
/// Shares of the budget. The gap between them keeps the scale from swinging.
const LOWER_ABOVE: f64 = 0.95;
const TARGET_LOAD: f64 = 0.8;
const RAISE_BELOW: f64 = 0.7;
/// Stretching a small picture has its own cost, so a lower scale must save this much to be worth its blur.
const SAVING_MIN: f64 = 0.1;
const FRAMES_BEFORE_RETRY: u32 = 3600;

/// Dynamic resolution: give it the cost of each frame, and read back the share of the resolution to draw at.
#[derive(Debug)]
pub struct ScaleGovernor {
    /// The share of the highest scale that the player allows.
    share: f32,
    costs_s: Vec<f64>,
    /// The last median at the full scale.
    full_cost_s: f64,
    /// The median at the lowest scale, kept for one decision after that scale was abandoned as no faster.
    lowest_scale_cost_s: Option<f64>,
    frames_to_retry: u32,
}

impl Default for ScaleGovernor {
    fn default() -> Self {
        Self {
            share: 1.0,
            costs_s: Vec::with_capacity(FRAMES_PER_DECISION),
            full_cost_s: 0.0,
            lowest_scale_cost_s: None,
            frames_to_retry: 0,
        }
    }
}

impl ScaleGovernor {
    /// From 0.5 to 1, to multiply the chosen render scale by.
    pub fn share(&self) -> f32 {
        self.share
    }

    /// `budget_s` is the time that a frame may take.
    pub fn record_frame(&mut self, cost_s: f64, budget_s: f64) {
        self.frames_to_retry = self.frames_to_retry.saturating_sub(1);
        self.costs_s.push(cost_s);
        if self.costs_s.len() < FRAMES_PER_DECISION {
            return;
        }
        let cost_s = *self.costs_s.select_nth_unstable_by(FRAMES_PER_DECISION / 2, f64::total_cmp).1;
        self.costs_s.clear();
        if self.share == 1.0 {
            self.full_cost_s = cost_s;
        }

        // The load may have risen since the full scale was last timed, and then the lower scale did help.
        if self.lowest_scale_cost_s.take().is_some_and(|lowest_s| lowest_s <= (1.0 - SAVING_MIN) * cost_s) {
            self.frames_to_retry = 0;
        }

        let load = cost_s / budget_s;
        let steps = (self.share * STEPS_PER_UNIT).round();
        let saves_little = cost_s > (1.0 - SAVING_MIN) * self.full_cost_s;
        if self.share == SCALE_MIN && load > LOWER_ABOVE && saves_little {
            self.share = 1.0;
            self.frames_to_retry = FRAMES_BEFORE_RETRY;
            self.lowest_scale_cost_s = Some(cost_s);
        } else if load > LOWER_ABOVE && self.frames_to_retry == 0 {
            // Cost is proportional to the number of pixels.
            self.share = ((steps * (TARGET_LOAD / load).sqrt() as f32).floor() / STEPS_PER_UNIT).max(SCALE_MIN);
        } else if load < RAISE_BELOW {
            self.share = ((steps + 1.0) / STEPS_PER_UNIT).min(1.0);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BUDGET_MS: f64 = 16.7;

    /// The share after each of 600 frames.
    fn shares(governor: &mut ScaleGovernor, cost_ms: impl Fn(usize, f64) -> f64) -> Vec<f32> {
        let frame = |index| {
            governor.record_frame(cost_ms(index, governor.share().into()) / 1e3, BUDGET_MS / 1e3);
            governor.share()
        };
        (0..600).map(frame).collect()
    }

    #[test]
    fn a_weak_gpu_settles_within_the_budget_and_gets_its_pixels_back_when_the_load_goes() {
        for full_ms in [17.0, 24.0, 33.0, 48.0] {
            let mut governor = ScaleGovernor::default();
            let cost_ms = |share: f64| 2.0 + full_ms * share * share;
            let settled = &shares(&mut governor, |_, share| cost_ms(share))[90..];
            assert!(settled.iter().all(|&share| share == settled[0]), "{settled:?}");
            assert!((0.65 * BUDGET_MS..BUDGET_MS).contains(&cost_ms(settled[0].into())), "{full_ms}");
            assert_eq!(shares(&mut governor, |_, share| 8.0 * share * share)[599], 1.0);
        }
    }

    #[test]
    fn a_load_that_rises_later_is_not_taken_for_blur_that_saves_nothing() {
        let cost_ms = |index, share: f64| if index < 200 { 8.0 } else { 20.0 } + 14.0 * share * share;
        assert!(shares(&mut ScaleGovernor::default(), cost_ms)[400..].iter().all(|&share| share == SCALE_MIN));
    }

    #[test]
    fn hitches_change_nothing() {
        let shares = shares(&mut ScaleGovernor::default(), |index, _| if index % 5 == 0 { 90.0 } else { 12.0 });
        assert!(shares.iter().all(|&share| share == 1.0));
    }

    #[test]
    fn blur_that_saves_no_time_is_given_up() {
        let shares = shares(&mut ScaleGovernor::default(), |_, _| 25.0);
        assert!(shares.contains(&SCALE_MIN) && shares[150..].iter().all(|&share| share == 1.0));
    }
}
