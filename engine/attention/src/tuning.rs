//! The numbers that decide what counts as a look. The defaults suit a 60 Hz tracker with an error of about a degree.

use zr_gaze::Degrees;

/// The standard deviation on each axis of a round scatter, for a mean distance of 1. A webcam's error is so large that
/// taking the mean itself would count most things in view as looked at.
const SPREAD_PER_MEAN_ERROR: f32 = 0.8;

/// How it is decided what the gaze is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Scores each target by `-(miss / error)^2 / 2` plus the tuning's `_score` terms, and takes the best.
    Angular,
    /// Takes the nearest enlarged outline that holds the gaze. It is the baseline for comparisons.
    Boxes,
}

/// How far the gaze source can be trusted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Accuracy {
    /// A mouse pointer, say. It never drifts.
    Exact,
    /// A tracker whose error is not known.
    Unmeasured,
    /// A tracker with this mean error for this user.
    Measured(Degrees),
    /// A webcam, with its mean error for this user if that is known. Its error is too large for the drift correction.
    Webcam(Option<Degrees>),
}

/// Start from [`Tuning::default`], and change what you need.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The dwell time. The looks at a target add up to it.
    pub dwell_s: f64,
    /// A closing lid drags the gaze point about, so a shorter look than this completes no dwell,
    /// and is undone if it ends in a blink.
    pub look_min_s: f64,
    /// A longer gap between two samples counts as this long.
    pub sample_gap_max_s: f64,
    pub method: Method,
    /// [`Method::Boxes`] enlarges outlines by this much.
    pub margin_deg: f32,
    /// Gaze this far outside the window still counts, which lets a poor tracker reach targets at the edges.
    pub outside_deg: f32,
    /// The error of an unmeasured tracker.
    pub error_deg: f32,
    /// The error of an exact source. It is added in quadrature to a measured one.
    pub error_floor_deg: f32,
    /// A measured error is capped at this.
    pub error_max_deg: f32,
    /// The same two for a webcam: its mean error while that is not measured, and the cap on a measured one.
    pub webcam_error_deg: f32,
    pub webcam_error_max_deg: f32,
    /// The score of looking at no target, which a target must beat.
    pub nothing_score: f32,
    /// Added for a target that is being looked at already: the hysteresis.
    pub held_score: f32,
    /// Added for a target that awaits no dwell.
    pub finished_score: f32,
    /// Targets this close to the best score share the look.
    pub tie_score: f32,
    /// The most that is added for gaze that moves with a target, or taken off for gaze that does not.
    pub motion_score: f32,
    /// The two motions are compared over this long.
    pub motion_s: f64,
    /// For that, samples are kept no closer together than this, so that a fast tracker's cover all of that time.
    pub motion_step_s: f64,
    /// The error expected in the gaze's motion.
    pub motion_error_deg: f32,
    /// Whether the learned drift is taken out of the gaze. It is learned either way.
    pub corrects_drift: bool,
    pub drift: DriftTuning,
}

/// Which looks are evidence of the tracker's offset, and how the offset follows them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DriftTuning {
    /// The gaze must have come by a saccade at least this large.
    pub arrival_deg: f32,
    /// The saccade by which the gaze came must be no longer ago than this.
    pub arrival_s: f64,
    /// One target, and no other, must lie within this of the gaze.
    pub reach_deg: f32,
    /// The target within reach must be smaller than this.
    pub size_max_deg: f32,
    /// The gaze must stay on the target for this long.
    pub look_s: f64,
    /// Each such look moves the offset this share of the way to the median of the last seven.
    pub gain: f32,
    pub offset_max_deg: f32,
    /// An offset below the first is left alone, and one above the second is corrected in full.
    pub fade_in_deg: [f32; 2],
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            dwell_s: 0.5,
            look_min_s: 0.07,
            sample_gap_max_s: 0.1,
            method: Method::Angular,
            margin_deg: 1.0,
            outside_deg: 0.0,
            error_deg: 1.0,
            error_floor_deg: 0.6,
            error_max_deg: 2.0,
            webcam_error_deg: 4.0,
            webcam_error_max_deg: 6.0,
            nothing_score: -1.5,
            held_score: 1.0,
            finished_score: -1.0,
            tie_score: 1.6,
            motion_score: 1.0,
            motion_s: 0.3,
            motion_step_s: 0.0065,
            motion_error_deg: 0.6,
            corrects_drift: true,
            drift: DriftTuning {
                arrival_deg: 2.0,
                arrival_s: 1.5,
                reach_deg: 3.2,
                size_max_deg: 6.0,
                look_s: 0.35,
                gain: 0.6,
                offset_max_deg: 3.0,
                fade_in_deg: [0.3, 0.7],
            },
        }
    }
}

impl Tuning {
    /// How far from a target the gaze is expected to lie while it is on it.
    pub(crate) fn error(&self, accuracy: Accuracy) -> Degrees {
        Degrees(match accuracy {
            Accuracy::Exact => self.error_floor_deg,
            Accuracy::Unmeasured => self.error_deg,
            Accuracy::Measured(error) => libm::hypotf(error.0, self.error_floor_deg).min(self.error_max_deg),
            Accuracy::Webcam(error) => {
                let mean_deg = error.map_or(self.webcam_error_deg, |error| error.0).min(self.webcam_error_max_deg);
                libm::hypotf(SPREAD_PER_MEAN_ERROR * mean_deg, self.error_floor_deg)
            }
        })
    }
}
