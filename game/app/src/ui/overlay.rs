//! The overlay on F3: a graph of frame times, the latency stages, and the tracker's health.

use std::collections::VecDeque;

use egui::{Align2, Color32, Pos2, Rect, pos2, vec2};
use zr_latency::STAGES;
use zr_profiling::{FrameStamps, Spread};

use super::canvas::{AMBER, BLOOD, BONE, Canvas, FADED, SLIME, night};

const WIDTH: f32 = 400.0;
const GRAPH_HEIGHT: f32 = 70.0;
const LINE_HEIGHT: f32 = 23.0;
const TEXT_SIZE: f32 = 20.0;
const BAR_WIDTH: f32 = 2.5;

/// All of the overlay but its graph.
#[derive(Default)]
pub struct OverlayText {
    pub budget_s: f64,
    pub about_frames: Vec<String>,
    /// Each of the stages, then arrival to present, and then arrival to display. Empty with no tracker.
    pub latencies_ms: Vec<Spread>,
    pub display_is_measured: bool,
    pub about_gaze: Vec<String>,
}

impl OverlayText {
    pub fn draw(&self, canvas: &Canvas, frames: &VecDeque<FrameStamps>) {
        let corner = pos2(26.0, 70.0);
        let mut at = corner + vec2(0.0, GRAPH_HEIGHT + 6.0);

        let mut row = |name: &str, figures: [&str; 2], color| {
            let left = canvas.painter.layout(name.to_owned(), egui::FontId::proportional(TEXT_SIZE), color, WIDTH);
            let height = left.size().y.max(LINE_HEIGHT);
            canvas.painter.galley(at, left, color);
            for (right, figure) in [WIDTH - 70.0, WIDTH].into_iter().zip(figures) {
                canvas.painter.text(
                    at + vec2(right, 0.0),
                    Align2::RIGHT_TOP,
                    figure,
                    egui::FontId::proportional(TEXT_SIZE),
                    color,
                );
            }
            at.y += height;
        };
        for line in &self.about_frames {
            row(line, [""; 2], BONE);
        }
        if !self.latencies_ms.is_empty() {
            row("Latency, ms", ["p50", "p95"], FADED);
        }
        let to_display = if self.display_is_measured { "arrival to display" } else { "to display, estimated" };
        let totals = [("arrival to present", AMBER), (to_display, AMBER)];
        let stages = STAGES.iter().map(|stage| (stage.name, BONE)).chain(totals);
        for ((name, color), spread) in stages.zip(&self.latencies_ms) {
            row(name, [&format!("{:.2}", spread.p50), &format!("{:.2}", spread.p95)], color);
        }
        for line in &self.about_gaze {
            row(line, [""; 2], FADED);
        }
        let panel = Rect::from_min_max(corner, pos2(corner.x + WIDTH, at.y)).expand(8.0);
        canvas.fill_shade(panel, night(0.8));
        self.graph(canvas, Rect::from_min_size(corner, vec2(WIDTH, GRAPH_HEIGHT)), frames);
    }

    /// A bar for each frame's interval, with its cost bright within it. The line is the budget.
    fn graph(&self, canvas: &Canvas, rect: Rect, frames: &VecDeque<FrameStamps>) {
        let height = |seconds: f64| (seconds / self.budget_s / 2.0).min(1.0) as f32 * rect.height();
        let mut mesh = canvas.shade.borrow_mut();
        let newest_first = frames.iter().rev().zip(frames.iter().rev().skip(1));
        for (index, (frame, before)) in newest_first.take((WIDTH / BAR_WIDTH) as usize).enumerate() {
            let right = rect.right() - index as f32 * BAR_WIDTH;
            let mut bar = |seconds, color: Color32| {
                let top = Pos2::new(right - BAR_WIDTH, rect.bottom() - height(seconds));
                mesh.add_colored_rect(Rect::from_min_max(top, pos2(right, rect.bottom())), color);
            };
            let cost_s = frame.cost_ms() / 1e3;
            bar(frame.presented_s - before.presented_s, FADED.gamma_multiply(0.35));
            bar(cost_s, if cost_s > self.budget_s { BLOOD } else { SLIME });
        }
        mesh.add_colored_rect(Rect::from_center_size(rect.center(), vec2(WIDTH, 1.0 / canvas.pixels_per_point)), BONE);
    }
}
