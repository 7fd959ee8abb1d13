//! When the next frame starts. It reads no clock, so a test can give it any.

/// A "60 Hz" tracker runs at up to 61.8 Hz. Allowing that much gives each sample its frame, and keeps
/// the cap from beating against a display of the same rate.
const PERIOD_SHARE: f64 = 0.97;
/// How far from its due time, in periods, a frame may move to meet a sample.
const LEEWAY: f64 = 0.4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pacing {
    pub frames_per_s_max: f64,
    /// Start when a gaze sample arrives. For when the display does not dictate the time.
    pub on_samples: bool,
}

#[derive(Debug, Default)]
pub struct Pacer {
    last_due_s: f64,
}

impl Pacer {
    /// How long to park, at most, before asking again; `None` to start the frame now.
    /// With no sample a frame starts all the same, so aim stays smooth whatever the tracker does.
    pub fn wait_s(&mut self, now_s: f64, sample_waiting: bool, pacing: Pacing) -> Option<f64> {
        let period_s = PERIOD_SHARE / pacing.frames_per_s_max;
        let due_s = self.last_due_s + period_s;
        let leeway_s = if pacing.on_samples { LEEWAY * period_s } else { 0.0 };
        let start_s = if sample_waiting { due_s - leeway_s } else { due_s + leeway_s };
        if now_s < start_s {
            return Some(start_s - now_s);
        }
        // A sample sets the beat. Otherwise the beat is kept through a late wake, but not made up after a stall.
        let follows_sample = pacing.on_samples && sample_waiting;
        self.last_due_s = if follows_sample || now_s - due_s > period_s { due_s.max(now_s) } else { due_s };
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Ten seconds of frames that each take 3 ms: their start times, and the newest sample's age at each.
    fn frames(frames_per_s_max: f64, tracker_hz: f64) -> Vec<(f64, f64)> {
        let (mut pacer, mut frames) = (Pacer::default(), Vec::new());
        let (mut now_s, mut taken) = (1.0, 0.0);
        while now_s < 11.0 {
            let arrived = (now_s * tracker_hz + 1e-9).floor();
            match pacer.wait_s(now_s, arrived > taken, Pacing { frames_per_s_max, on_samples: true }) {
                Some(wait_s) => now_s = (now_s + wait_s + 1e-9).min((arrived + 1.0) / tracker_hz),
                None => {
                    frames.push((now_s, now_s - arrived / tracker_hz));
                    (taken, now_s) = (arrived, now_s + 0.003);
                }
            }
        }
        frames
    }

    #[test]
    fn each_sample_of_a_60_hz_tracker_starts_a_frame_at_once() {
        let frames = frames(60.0, 60.9);
        assert!((608..=611).contains(&frames.len()), "{}", frames.len());
        assert!(frames[60..].iter().all(|&(_, age_s)| age_s < 1e-6));
    }

    #[test]
    fn a_fast_tracker_does_not_drive_frames_past_the_cap() {
        assert!((590..=620).contains(&frames(60.0, 149.0).len()));
        assert!((295..=311).contains(&frames(30.0, 60.9).len()));
    }

    #[test]
    fn frames_go_on_evenly_between_slow_samples_and_with_none() {
        for (cap, tracker_hz) in [(144.0, 60.9), (60.0, 0.01)] {
            let frames = frames(cap, tracker_hz);
            assert!(frames.len() as f64 > 9.0 * cap, "{}", frames.len());
            assert!(frames.windows(2).all(|pair| pair[1].0 - pair[0].0 < 1.8 / cap));
        }
    }
}
