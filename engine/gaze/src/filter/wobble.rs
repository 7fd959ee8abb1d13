//! Measures how much the gaze wobbles as a saccade lands. That is a habit of each eye, and it decides for how long
//! a saccade goes on. One landing hides it in the noise, so it is averaged over many.

/// A smaller step is not taken for the peak of a saccade.
const PEAK_MIN_DEG: f32 = 1.5;
const SACCADES_REMEMBERED: f32 = 20.0;
/// The means start at zero, and that counts for this many saccades.
const PRIOR_SACCADES: f32 = 2.0;
/// The energy of a step at rest on a tracker with no noise, in square degrees.
const TREMOR: f32 = 0.05;

#[derive(Clone, Debug, Default)]
pub(super) struct Wobble {
    /// The largest step of the last saccade.
    pub(super) peak_deg: f32,
    /// For the second and third step after a peak, the mean logarithm of its energy over that of a step at rest.
    pub(super) means: [f32; 2],
    steps_since_peak: usize,
    saccades: f32,
}

impl Wobble {
    pub(super) fn add(&mut self, step_deg: f32, noise_deg: f32) {
        self.steps_since_peak = self.steps_since_peak.saturating_add(1);
        let has_landed = self.steps_since_peak > 3;
        if step_deg > PEAK_MIN_DEG + 2.0 * noise_deg && (has_landed || step_deg > self.peak_deg) {
            self.saccades = (self.saccades + f32::from(has_landed)).min(SACCADES_REMEMBERED);
            self.peak_deg = step_deg;
            self.steps_since_peak = 0;
        } else if self.peak_deg > 0.0
            && let Some(mean) = self.steps_since_peak.checked_sub(2).and_then(|index| self.means.get_mut(index))
        {
            let at_rest = 4.0 * noise_deg * noise_deg + TREMOR;
            let excess = libm::logf(0.5 + 0.5 * (step_deg * step_deg + TREMOR) / at_rest).min(3.0);
            *mean += (excess - *mean) / (self.saccades + PRIOR_SACCADES);
        }
    }
}
