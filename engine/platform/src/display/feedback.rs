//! What a window system tells about the frames that were presented to it.

/// One window system's way of saying when frames reached the display.
///
/// The frame loop calls [`before_present`](Self::before_present) once for each frame, and [`poll`](Self::poll) whenever
/// it is awake. No method blocks.
pub trait DisplayFeedback {
    /// For the overlay and reports, such as `wp_presentation`.
    fn name(&self) -> &'static str;

    /// Called just before the frame with this number is presented. Numbers rise by one.
    fn before_present(&mut self, frame: u64);

    /// The next frame whose fate has become known, oldest first. A system may leave frames out. `now_s` is the present
    /// moment on the caller's clock, on which times are to be given.
    fn poll(&mut self, now_s: f64) -> Option<FrameFate>;

    /// Whether the compositor has yet to ask for a new frame since the last one. Only Wayland tells that. It never asks
    /// a window that is hidden, and a present that waits for the display would then wait for good.
    fn is_holding_back(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FrameFate {
    pub frame: u64,
    /// Absent if it was never shown, because a newer frame replaced it.
    pub shown: Option<Shown>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shown {
    /// When the display began to scan it out.
    pub at_s: f64,
    /// The time from one refresh to the next. Absent if the system does not say, or if it varies.
    pub refresh_s: Option<f64>,
    /// The system told this very frame's time. Otherwise it is an estimate: the first refresh that it could have made.
    pub is_measured: bool,
}
