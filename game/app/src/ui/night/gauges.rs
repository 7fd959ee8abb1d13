//! The gauges at night's edges: hearts and lantern, the way to dawn, a boss's health, and the quiver.

use egui::{Align2, Color32, Pos2, Rect, Stroke, pos2, vec2};
use zr_rules::World;
use zr_rules::night::{Night, Panel, Phase};

use super::words;
use crate::ui::canvas::{AMBER, BLOOD, BONE, Canvas, FADED, NOTICED, SLIME, night};
use crate::ui::caption::MARGIN;

const BOSS_ADVICE_S: f64 = 10.0;
const HEART_STEP: f32 = 38.0;

fn heart(canvas: &Canvas, middle: Pos2, size: f32, color: Color32) {
    for side in [-1.0, 1.0] {
        let half = [(0.0, -0.45), (0.35, -0.85), (0.75, -0.8), (1.0, -0.35), (0.85, 0.15), (0.0, 1.0)];
        canvas.polygon(half.map(|(x, y)| middle + vec2(side * x, y) * size), color);
    }
}

pub fn health(canvas: &Canvas, state: &Night, world: &World) {
    let table = state.table();
    let first = pos2(MARGIN + 6.0, MARGIN + 2.0);
    for number in 0..table.health {
        let middle = first + vec2(HEART_STEP * f32::from(number), 0.0);
        heart(canvas, middle, 18.0, if state.has_ward() { NOTICED } else { night(1.0) });
        heart(canvas, middle, 14.0, if number < world.status().health { BLOOD } else { Color32::from_gray(0x38) });
    }
    for number in 0..table.wisps_per_heart {
        let middle = first + vec2(HEART_STEP * f32::from(table.health) + 14.0 * number as f32, 0.0);
        let color = if number < state.ledger().light { SLIME } else { FADED.gamma_multiply(0.3) };
        canvas.painter.circle_filled(middle, 5.0, color);
    }
}

/// A line from dusk to dawn with the moon on it, or the boss's health while there is one.
pub fn progress(canvas: &Canvas, state: &Night, time_s: f64) {
    let bar = Rect::from_center_size(canvas.screen.center_top() + vec2(0.0, 12.0), vec2(260.0, 4.0));
    let along = |share: f32| bar.left_center().lerp(bar.right_center(), share);
    if let Phase::Boss(boss) = state.phase() {
        let bar = Rect::from_center_size(canvas.screen.center_bottom() - vec2(0.0, 96.0), vec2(360.0, 12.0));
        canvas.fill(bar.expand(3.0), night(0.8));
        canvas.fill(bar.with_max_x(bar.left() + bar.width() * boss.health), BLOOD);
        let [name, advice] = words::boss(boss.kind).map(|english| canvas.say(english));
        let text = if time_s - boss.began_s < BOSS_ADVICE_S { &format!("{name}: {advice}") } else { name };
        canvas.label(bar.center_top() - vec2(0.0, 8.0), Align2::CENTER_BOTTOM, text, 25.0, BONE);
        return;
    }
    // Large text in a narrow window leaves no room beside the hearts.
    if bar.left() < MARGIN + HEART_STEP * f32::from(state.table().health + 3) {
        return;
    }
    let legs = &state.table().legs;
    canvas.fill(bar, FADED.gamma_multiply(0.4));
    for (number, _) in (1..).zip(legs).filter(|(_, leg)| leg.boss.is_some()) {
        canvas.painter.circle_filled(along(number as f32 / legs.len() as f32), 5.0, BLOOD);
    }
    canvas.painter.circle_filled(bar.right_center() + vec2(18.0, 0.0), 8.0, AMBER);
    let passed = if state.has_set_out() { state.course().progress(state.table()) } else { 0.0 };
    canvas.painter.circle(along(passed), 7.0, BONE, Stroke::new(2.0, night(0.8)));
}

/// A diamond for each mark that can be held, over a line that fills during the reload.
pub fn quiver(canvas: &Canvas, state: &Night, panel: &Panel, time_s: f64) {
    let crossbow = state.crossbow();
    let count = panel.marks_max.max(panel.marks);
    let row = Rect::from_center_size(canvas.screen.center_bottom() - vec2(0.0, 68.0), vec2(26.0 * count as f32, 0.0));
    for number in 0..count {
        let middle = row.left_center() + vec2(13.0 + 26.0 * number as f32, 0.0);
        let diamond =
            |size: f32| [vec2(0.0, -size), vec2(size, 0.0), vec2(0.0, size), vec2(-size, 0.0)].map(|it| middle + it);
        canvas.polygon(diamond(12.0), night(0.8));
        canvas.polygon(diamond(9.0), if number < panel.marks { NOTICED } else { FADED.gamma_multiply(0.35) });
    }
    if let Some(fired_at_s) = crossbow.fired_at_s.filter(|_| !panel.is_loaded) {
        let loaded = ((time_s - fired_at_s) / (crossbow.loaded_at_s - fired_at_s)) as f32;
        canvas.fill(Rect::from_min_size(row.min + vec2(0.0, 15.0), vec2(row.width() * loaded, 4.0)), AMBER);
    }
}
