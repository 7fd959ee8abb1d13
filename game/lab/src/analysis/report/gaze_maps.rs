//! Heat maps and scan paths: how they are collected from gaze, and drawn.

use maud::{Markup, html};
use zr_charts::Svg;
use zr_gaze::Label;

use crate::analysis::gaze_samples::GazeSample;

pub(super) const COLUMNS: usize = 64;
pub(super) const ROWS: usize = 36;
const PATH_S: f64 = 20.0;
const LOOK_MIN_S: f64 = 0.1;

/// The maps of one condition.
#[derive(Default)]
pub(super) struct GazeMaps {
    pub(super) heat: HeatMap,
    pub(super) path: Option<ScanPath>,
}

impl GazeMaps {
    pub(super) fn add(&mut self, participant: &str, gaze: &[GazeSample]) {
        self.heat.add(gaze);
        if self.path.is_none() {
            self.path = ScanPath::of(participant, gaze);
        }
    }
}

/// Samples in each cell, row by row.
pub(super) struct HeatMap(Vec<u32>);

impl Default for HeatMap {
    fn default() -> Self {
        Self(vec![0; COLUMNS * ROWS])
    }
}

impl HeatMap {
    fn add(&mut self, gaze: &[GazeSample]) {
        let is_inside = |row: &&GazeSample| row.in_window.iter().all(|share| (0.0..1.0).contains(share));
        for row in gaze.iter().filter(|row| row.live_label != Label::Blink).filter(is_inside) {
            self.0
                [(row.in_window[1] * ROWS as f32) as usize * COLUMNS + (row.in_window[0] * COLUMNS as f32) as usize] +=
                1;
        }
    }

    /// The column, row and count of each cell that has samples.
    pub(super) fn cells(&self) -> impl Iterator<Item = (usize, usize, u32)> {
        self.0
            .iter()
            .enumerate()
            .filter(|cell| *cell.1 > 0)
            .map(|(index, &count)| (index % COLUMNS, index / COLUMNS, count))
    }

    pub(super) fn draw(&self) -> Svg {
        let most = f64::from(self.0.iter().copied().max().unwrap_or(0));
        let color = |heat: f64| format!("hsl({:.0} 85% {:.0}%)", 260.0 + 155.0 * heat, 16.0 + 56.0 * heat);
        let ends = ["0".into(), format!("{most} samples (square-root scale)")];
        window(
            color,
            ends,
            html! {
                @for (x, y, count) in self.cells() {
                    @let heat = (f64::from(count) / most).sqrt();
                    rect x=(x) y=(y) width="1" height="1" shape-rendering="crispEdges" fill=(color(heat)) {}
                }
            },
        )
    }
}

pub(super) struct ScanPath {
    pub(super) participant: String,
    pub(super) looks: Vec<Look>,
}

/// A fixation or a pursuit, with its mean place as fractions of the window.
pub(super) struct Look {
    pub(super) began_s: f64,
    pub(super) lasted_s: f64,
    pub(super) x: f64,
    pub(super) y: f64,
}

impl ScanPath {
    fn of(participant: &str, gaze: &[GazeSample]) -> Option<Self> {
        let start = &gaze[..gaze.partition_point(|row| row.game_s < PATH_S)];
        let look = |rows: &[GazeSample]| {
            let began_s = rows.first()?.game_s;
            let lasted_s = rows.last()?.game_s - rows[0].game_s;
            let mean = |of: fn(&GazeSample) -> f32| f64::from(rows.iter().map(of).sum::<f32>()) / rows.len() as f64;
            (lasted_s >= LOOK_MIN_S).then(|| Look {
                began_s,
                lasted_s,
                x: mean(|row| row.in_window[0]),
                y: mean(|row| row.in_window[1]),
            })
        };
        let looks: Vec<_> =
            start.split(|row| matches!(row.live_label, Label::Saccade | Label::Blink)).filter_map(look).collect();
        (!looks.is_empty()).then(|| Self { participant: participant.to_owned(), looks })
    }

    pub(super) fn draw(&self) -> Svg {
        let place = |look: &Look| [look.x * COLUMNS as f64, look.y * ROWS as f64].map(|at| format!("{at:.2}"));
        let points: Vec<_> = self.looks.iter().map(|look| place(look).join(",")).collect();
        let color = |share: f64| format!("hsl({:.0} 85% 62%)", 210.0 - 155.0 * share);
        window(
            color,
            ["0 s".into(), format!("{PATH_S} s (area is duration)")],
            html! {
                polyline points=(points.join(" ")) fill="none" stroke="#fff" stroke-width="0.1" opacity="0.6" {}
                @for look in &self.looks {
                    @let [x, y] = place(look);
                    circle cx=(x) cy=(y) r=(format!("{:.2}", look.lasted_s.sqrt())) opacity="0.65" fill=(color(look.began_s / PATH_S)) {}
                }
            },
        )
    }
}

/// `marks` are placed in cells of the heat map. Below them is a scale of `color`, from 0 to 1, with its two `ends`.
fn window(color: impl Fn(f64) -> String, ends: [String; 2], marks: Markup) -> Svg {
    const CELL_PX: f64 = 7.0;
    let [width, height] = [COLUMNS, ROWS].map(|cells| cells as f64 * CELL_PX);
    let marks = html! {
        g transform={ "scale(" (CELL_PX) ")" } {
            rect width=(COLUMNS) height=(ROWS) fill="#16142a" {}
            (marks)
            @for third in [1.0, 2.0] { path d=(format!("M{:.2} 0V{ROWS}", third * COLUMNS as f64 / 3.0)) stroke="#fff" stroke-width="0.08" opacity="0.3" {} }
        }
        text x="26" y=(height + 19.0) text-anchor="end" { (ends[0]) }
        @for step in 0..=20 {
            rect x=(32 + 6 * step) y=(height + 8.0) width="6" height="12" shape-rendering="crispEdges" fill=(color(f64::from(step) / 20.0)) {}
        }
        text x="164" y=(height + 19.0) { (ends[1]) }
    };
    Svg { size: [width, height + 26.0], label: "The game's window".into(), marks }
}
