//! The section on where in the window people looked.

use super::figure::Figure;
use super::gaze_maps::{COLUMNS, GazeMaps, Look, ROWS};
use super::section::Section;
use super::table::{Table, row};

const METHOD: &str = "Each heat map holds all filtered gaze of its condition that fell in the window, without blinks; brightness follows the square root of the time spent. Each scan path is the first 20 seconds of one run: a circle is a fixation or pursuit of 100 ms or more, its area its duration, and the colour runs from blue to yellow with time. The lines mark the thirds by which threats are placed.";

pub(super) fn section(maps: &[(String, GazeMaps)]) -> Section {
    let mut heat_cells =
        Table::new("heat-map", "Heat map cells, by their middles", "condition,window_x,window_y,samples").detail();
    let mut looks =
        Table::new("scan-paths", "Looks of the scan paths", "condition,participant,t_s,duration_s,window_x,window_y")
            .detail();
    let mut figures = Vec::new();
    for (condition, GazeMaps { heat, path }) in maps {
        if heat.cells().next().is_none() {
            continue;
        }
        let middle = |index: usize, count: usize| (index as f64 + 0.5) / count as f64;
        for (x, y, count) in heat.cells() {
            heat_cells.add(row![condition, middle(x, COLUMNS), middle(y, ROWS), count]);
        }
        figures.push(Figure { caption: format!("Heat map: {condition}"), svg: heat.draw() });
        if let Some(path) = path {
            for &Look { began_s, lasted_s, x, y } in &path.looks {
                looks.add(row![condition, &path.participant, began_s, lasted_s, x, y]);
            }
            figures
                .push(Figure { caption: format!("Scan path: {condition}, of {}", path.participant), svg: path.draw() });
        }
    }
    Section { title: "Gaze", method: METHOD, figures, tables: vec![heat_cells, looks], ..Section::default() }
}
