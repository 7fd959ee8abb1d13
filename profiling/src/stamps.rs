//! When each stage of a frame was reached.

/// In seconds on the clock that the gaze samples use. All are read on the processor, and none tells when
/// the display showed the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FrameStamps {
    /// How long its scenery took to draw before the wait, or 0.
    pub ahead_cost_s: f64,
    /// The wait ended.
    pub started_s: f64,
    /// The newest gaze sample was read.
    pub latched_s: f64,
    pub submitted_s: f64,
    /// The wait for the GPU returned.
    pub drawn_s: f64,
    /// The call to present returned, so the window system has the frame.
    pub presented_s: f64,
}

impl FrameStamps {
    /// All of the frame's work, without the wait in its middle.
    pub fn cost_ms(&self) -> f64 {
        (self.ahead_cost_s + self.presented_s - self.started_s) * 1e3
    }
}
