//! Where in the window people looked.

use maud::{Markup, html};
use zr_gaze::Label;

use super::Section;
use super::table::{Table, row};
use super::traces::{GazeRow, Traces};

const METHOD: &str = "Each heat map holds all filtered gaze of its condition that fell in the window, without blinks; brightness follows the square root of the time spent. Each scan path is the first 20 seconds of one run: a circle is a fixation or pursuit of 100 ms or more, its area its duration, and the colour runs from blue to yellow with time. The lines mark the thirds by which threats are placed.";
const COLUMNS: usize = 64;
const ROWS: usize = 36;
const PATH_S: f64 = 20.0;
const LOOK_MIN_S: f64 = 0.1;

/// Samples in each cell, row by row.
pub(super) struct HeatMap(Vec<u32>);

impl Default for HeatMap {
    fn default() -> Self {
        Self(vec![0; COLUMNS * ROWS])
    }
}

impl HeatMap {
    pub(super) fn add(&mut self, gaze: &[GazeRow]) {
        let is_inside = |row: &&GazeRow| [row.window_x, row.window_y].iter().all(|share| (0.0..1.0).contains(share));
        for row in gaze.iter().filter(|row| row.label != Label::Blink).filter(is_inside) {
            self.0[(row.window_y * ROWS as f32) as usize * COLUMNS + (row.window_x * COLUMNS as f32) as usize] += 1;
        }
    }

    fn cells(&self) -> impl Iterator<Item = (usize, usize, u32)> {
        self.0
            .iter()
            .enumerate()
            .filter(|cell| *cell.1 > 0)
            .map(|(index, &count)| (index % COLUMNS, index / COLUMNS, count))
    }

    fn draw(&self) -> Markup {
        let most = f64::from(self.0.iter().copied().max().unwrap_or(0));
        window(html! {
            @for (x, y, count) in self.cells() {
                @let heat = (f64::from(count) / most).sqrt();
                rect x=(x) y=(y) width="1" height="1" shape-rendering="crispEdges" fill=(format!("hsl({:.0} 85% {:.0}%)", 260.0 + 155.0 * heat, 16.0 + 56.0 * heat)) {}
            }
        })
    }
}

pub(super) struct ScanPath {
    participant: String,
    /// When each look began, how long it lasted, and its mean place in the window.
    looks: Vec<[f64; 4]>,
}

impl ScanPath {
    pub(super) fn of(participant: &str, gaze: &[GazeRow]) -> Option<Self> {
        let start = &gaze[..gaze.partition_point(|row| row.t_s < PATH_S)];
        let look = |rows: &[GazeRow]| {
            let began_s = rows.first()?.t_s;
            let lasted_s = rows.last()?.t_s - rows[0].t_s;
            let mean = |of: fn(&GazeRow) -> f32| f64::from(rows.iter().map(of).sum::<f32>()) / rows.len() as f64;
            (lasted_s >= LOOK_MIN_S).then(|| [began_s, lasted_s, mean(|row| row.window_x), mean(|row| row.window_y)])
        };
        let looks: Vec<_> =
            start.split(|row| matches!(row.label, Label::Saccade | Label::Blink)).filter_map(look).collect();
        (!looks.is_empty()).then(|| Self { participant: participant.to_owned(), looks })
    }

    fn draw(&self) -> Markup {
        let place = |look: &[f64; 4]| [look[2] * COLUMNS as f64, look[3] * ROWS as f64].map(|at| format!("{at:.2}"));
        let points: Vec<_> = self.looks.iter().map(|look| place(look).join(",")).collect();
        window(html! {
            polyline points=(points.join(" ")) fill="none" stroke="#fff" stroke-width="0.1" opacity="0.6" {}
            @for look in &self.looks {
                @let [x, y] = place(look);
                circle cx=(x) cy=(y) r=(format!("{:.2}", look[1].sqrt())) opacity="0.65" fill=(format!("hsl({:.0} 85% 62%)", 210.0 - 155.0 * look[0] / PATH_S)) {}
            }
        })
    }
}

fn window(marks: Markup) -> Markup {
    html! {
        svg viewBox={ "0 0 " (COLUMNS) " " (ROWS) } role="img" aria-label="The game's window" {
            (marks)
            @for third in [1.0, 2.0] { path d=(format!("M{:.2} 0V{ROWS}", third * COLUMNS as f64 / 3.0)) stroke="#fff" stroke-width="0.08" opacity="0.3" {} }
        }
    }
}

pub(super) fn section(traces: &Traces) -> Section {
    let mut heat_cells =
        Table::new("heat-map", "Heat map cells, by their middles", "condition,window_x,window_y,samples").folded();
    let mut looks =
        Table::new("scan-paths", "Looks of the scan paths", "condition,participant,t_s,duration_s,window_x,window_y")
            .folded();
    let mut figures = Vec::new();
    for (condition, (heat, path)) in traces.maps.iter().filter(|map| map.1.0.cells().next().is_some()) {
        let middle = |index: usize, count: usize| (index as f64 + 0.5) / count as f64;
        heat.cells()
            .for_each(|(x, y, count)| heat_cells.add(row![condition, middle(x, COLUMNS), middle(y, ROWS), count]));
        figures.push(html! { figure { (heat.draw()) figcaption { (condition) ": heat map" } } });
        if let Some(path) = path {
            path.looks
                .iter()
                .for_each(|&[t_s, lasted_s, x, y]| looks.add(row![condition, &path.participant, t_s, lasted_s, x, y]));
            figures.push(
                html! { figure { (path.draw()) figcaption { (condition) ": scan path of " (path.participant) } } },
            );
        }
    }
    let figures = html! { @if !figures.is_empty() { div.maps { @for figure in figures { (figure) } } } };
    Section { title: "Gaze", method: METHOD, figures, tables: vec![heat_cells, looks] }
}
