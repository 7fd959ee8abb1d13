//! The webcam's calibration as a small game: each wisp is stared at until it bursts.

use egui::{Align2, Color32, Pos2, Stroke, Vec2, vec2};
use zr_gaze::Calibration;

use super::canvas::{AMBER, BONE, Canvas, FADED, NOTICED};

const BURST_S: f64 = 0.35;
const SPARKS: usize = 10;

pub struct Wisp {
    pub at: Pos2,
    /// Where the one before it has burst.
    pub burst_at: Option<Pos2>,
    pub shown_s: f64,
    /// This one included. Reading the number keeps the eyes on its middle.
    pub left: usize,
    /// The camera has lost the face.
    pub is_unwatched: bool,
}

impl Wisp {
    pub fn draw(&self, canvas: &Canvas) {
        // The burst is over before any picture counts, so it cannot draw the eyes away.
        if let Some(from) = self.burst_at.filter(|_| self.shown_s < BURST_S) {
            let spread = (self.shown_s / BURST_S) as f32;
            for spark in 0..SPARKS {
                let way = Vec2::angled(std::f32::consts::TAU * spark as f32 / SPARKS as f32);
                canvas.painter.circle_filled(from + way * (14.0 + 60.0 * spread), 6.0 * (1.0 - spread), NOTICED);
            }
        }
        let stared = ((self.shown_s - Calibration::TRAVEL_S) / zr_webcam::SAMPLING_S).clamp(0.0, 1.0) as f32;
        let color = if self.is_unwatched { FADED } else { AMBER.lerp_to_gamma(NOTICED, stared) };
        for (radius, opacity) in [(36.0, 0.08), (28.0, 0.16), (21.0, 0.4)] {
            canvas.painter.circle_filled(self.at, radius, color.gamma_multiply(opacity));
        }
        canvas.painter.circle_stroke(self.at, 17.0 + 28.0 * (1.0 - stared), Stroke::new(3.0, color));
        canvas.painter.circle_filled(self.at, 15.0, Color32::BLACK);
        canvas.text(self.at + vec2(0.0, 1.0), Align2::CENTER_CENTER, &self.left.to_string(), 20.0, BONE);
    }
}
