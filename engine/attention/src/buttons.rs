//! Buttons that are pressed by looking at them.

/// A longer gap between two samples counts as this long.
const SAMPLE_GAP_MAX_S: f64 = 0.1;
/// A button drains this many times as fast as it fills, so that glances do not add up to a press.
const DRAIN: f64 = 2.0;
/// Gaze has left a button once it has been elsewhere for this long. Noise takes it away for less.
const LEFT_AFTER_S: f64 = 0.2;

/// `N` buttons that fill while the gaze is on them, and drain while it is not.
///
/// The button that the gaze happens to be on at the start does not fill until the gaze has left it and come back.
#[derive(Clone, Copy, Debug)]
pub struct DwellButtons<const N: usize> {
    /// From 0 to 1.
    fills: [f64; N],
    lock: Lock,
    last_sample_s: Option<f64>,
}

#[derive(Clone, Copy, Debug)]
enum Lock {
    Open,
    /// The next sample tells which button to lock.
    Pending,
    On {
        button: usize,
        away_s: f64,
    },
}

impl<const N: usize> Default for DwellButtons<N> {
    fn default() -> Self {
        Self { fills: [0.0; N], lock: Lock::Pending, last_sample_s: None }
    }
}

impl<const N: usize> DwellButtons<N> {
    /// Takes a sample that is on one of the buttons or on none, and returns the button if that fills it. It then
    /// starts to fill again: make a new `DwellButtons` for one that must not repeat. Leave out the samples of a blink.
    pub fn sample(&mut self, on: Option<usize>, time_s: f64, dwell_s: f64) -> Option<usize> {
        let since_s = self.last_sample_s.replace(time_s).unwrap_or(time_s);
        let elapsed_s = (time_s - since_s).clamp(0.0, SAMPLE_GAP_MAX_S);
        self.lock = match (self.lock, on) {
            (Lock::Pending, Some(button)) => Lock::On { button, away_s: 0.0 },
            (Lock::On { button, .. }, _) if on == Some(button) => Lock::On { button, away_s: 0.0 },
            (Lock::On { button, away_s }, _) if away_s + elapsed_s < LEFT_AFTER_S => {
                Lock::On { button, away_s: away_s + elapsed_s }
            }
            _ => Lock::Open,
        };
        let filling = on.filter(|&on| !self.is_locked(on));
        for (button, fill) in self.fills.iter_mut().enumerate() {
            let rate = if filling == Some(button) { 1.0 } else { -DRAIN };
            *fill = (*fill + rate * elapsed_s / dwell_s).max(0.0);
        }
        let pressed = filling.filter(|&button| self.fills.get(button).is_some_and(|&fill| fill >= 1.0))?;
        self.fills = [0.0; N];
        Some(pressed)
    }

    /// From 0 to 1.
    pub fn fill(&self, button: usize) -> f32 {
        self.fills[button] as f32
    }

    /// Whether the gaze must leave this button before it can fill.
    pub fn is_locked(&self, button: usize) -> bool {
        matches!(self.lock, Lock::On { button: locked, .. } if locked == button)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The times of the presses, for looks given as a button and a length.
    fn presses(rate_hz: f64, looks: &[(Option<usize>, f64)]) -> Vec<f64> {
        let mut buttons = DwellButtons::<2>::default();
        let samples = looks.iter().flat_map(|&(on, seconds)| vec![on; (seconds * rate_hz).round() as usize]);
        let timed = samples.enumerate().map(|(number, on)| (on, number as f64 / rate_hz));
        timed.filter_map(|(on, time_s)| buttons.sample(on, time_s, 1.0).map(|_| time_s)).collect()
    }

    #[test]
    fn a_press_takes_the_dwell_time_at_any_rate_and_repeats() {
        for rate_hz in [30.0, 60.0, 1200.0] {
            let times_s = presses(rate_hz, &[(None, 0.5), (Some(0), 2.2)]);
            assert!(times_s.len() == 2 && (times_s[0] - 1.5).abs() < 0.04, "{times_s:?}");
        }
    }

    #[test]
    fn glances_do_not_add_up_but_noise_is_forgiven() {
        assert!(presses(60.0, &[(None, 0.4), (Some(0), 0.6)].repeat(20)).is_empty());
        assert_eq!(presses(60.0, &[(None, 0.05), (Some(0), 0.4)].repeat(4)).len(), 1);
    }

    #[test]
    fn a_button_that_appears_under_the_gaze_waits_until_it_has_been_left() {
        assert!(presses(60.0, &[(Some(1), 3.0), (None, 0.1), (Some(1), 3.0)]).is_empty());
        assert_eq!(presses(60.0, &[(Some(1), 3.0), (None, 0.3), (Some(1), 1.2)]).len(), 1);
    }
}
