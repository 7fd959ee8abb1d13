//! What one frame cost to draw.

/// The counts are of the scene and its shadows, without text and overlay.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FrameStats {
    pub draw_calls: usize,
    pub instances: usize,
    pub triangles: usize,
    /// By the GPU's own clock, if its passes are timed.
    pub gpu_s: Option<f64>,
    /// Its scenery was ready before it started.
    pub was_drawn_ahead: bool,
    /// That scenery was turned to where the player had steered the view since.
    pub was_turned: bool,
}
