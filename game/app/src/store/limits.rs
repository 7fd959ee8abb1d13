//! The range of each number in the settings, for the file, its flag and its slider alike.

use zr_rules::Wave;
use zr_runtime::WINDOW_SIDE_PX;

#[derive(Clone, Copy)]
pub struct Limit {
    pub min: f64,
    pub max: f64,
    pub step: f64,
}

pub const SHARE: Limit = Limit { min: 0.0, max: 1.0, step: 0.05 };
pub const WINDOW_PX: Limit =
    Limit { min: *WINDOW_SIDE_PX.start() as f64, max: *WINDOW_SIDE_PX.end() as f64, step: 1.0 };
pub const RENDER_SCALE: Limit = Limit { min: 0.25, max: 1.0, step: 0.05 };
pub const FRAME_CAP: Limit = Limit { min: 10.0, max: 1000.0, step: 1.0 };
pub const DWELL_S: Limit = Limit { min: 0.1, max: 1.5, step: 0.05 };
pub const CHOICE_DWELL_S: Limit = Limit { min: 0.5, max: 3.0, step: 0.1 };
pub const FIELD_OF_VIEW: Limit = Limit { min: 0.8, max: 1.3, step: 0.05 };
pub const TEXT_SIZE: Limit = Limit { min: 1.0, max: 1.5, step: 0.1 };
pub const PACE: Limit = Limit { min: 0.25, max: 2.0, step: 0.05 };
pub const SENSITIVITY: Limit = Limit { min: 0.2, max: 3.0, step: 0.1 };
pub const DEAD_ZONE: Limit = Limit { min: 0.0, max: 0.6, step: 0.05 };
pub const DIAGONAL_IN: Limit = Limit { min: 8.0, max: 65.0, step: 0.5 };
pub const DISTANCE_CM: Limit = Limit { min: 30.0, max: 150.0, step: 1.0 };
pub const AMPLITUDE: Limit = Limit { min: 0.0, max: Wave::AMPLITUDE_MAX as f64, step: 0.1 };
pub const FREQUENCY_HZ: Limit = Limit { min: 0.0, max: Wave::FREQUENCY_MAX_HZ as f64, step: 0.1 };
pub const PHASE: Limit = Limit { min: 0.0, max: 1.0, step: 0.25 };
