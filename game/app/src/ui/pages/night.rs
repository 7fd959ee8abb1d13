//! The pages around a night: how it ended, and the missions and best runs.

use egui::{Align2, Color32, Pos2, Rect, Stroke, pos2, vec2};
use strum::VariantArray;
use zr_rules::night::{Feats, Killer, Mission, Night};

use super::run_over::{again_or_leave, ignore_the_trigger};
use crate::store::{NightKind, NightResult, Nights, Settings};
use crate::ui::canvas::{AMBER, BLOOD, BONE, Canvas, FADED, NOTICED, SLIME, night};
use crate::ui::format::clock_text;
use crate::ui::menu::{LEFT, Menu, Nav, WIDTH};
use crate::ui::navigation::Transition;
use crate::ui::night::words;
use crate::ui::views::MenuView;

/// A dark panel to the right of the rows, as wide as there is room for.
fn side_panel(canvas: &Canvas, top: f32, height: impl Fn(f32) -> f32) -> Rect {
    let width = (canvas.screen.right() - LEFT - WIDTH - 60.0).min(560.0);
    let panel = Rect::from_min_size(pos2(canvas.screen.right() - 26.0 - width, top), vec2(width, height(width)));
    canvas.fill_shade(panel, night(0.96));
    canvas.painter.rect_stroke(panel, 4.0, Stroke::new(1.5, FADED), egui::StrokeKind::Inside);
    panel
}

pub fn night_over(menu: &mut Menu, settings: &Settings, view: &MenuView) -> Option<Transition> {
    let world = view.run?;
    let state = world.night()?;
    let summary = world.summary();
    ignore_the_trigger(menu, settings, view);
    match state.killer() {
        Some(killer) => {
            let [name, advice] = words::killer(killer.kind);
            let advice = if killer.was_marked { "You had marked it, but not fired." } else { advice };
            menu.heading("You died", 84.0, Some(BLOOD));
            menu.paragraph(&format!("Killed by {name}, after {}.", clock_text(summary.seconds)), 27.0, WIDTH, BONE);
            menu.paragraph(advice, 22.0, WIDTH, FADED);
            last_look(menu.canvas, state, killer);
        }
        None if state.ledger().feats.has_seen_dawn => {
            menu.heading("You saw the dawn", 76.0, Some(AMBER));
            let feats = format!(
                "{} kills and {} wisps in {}.",
                summary.kills,
                state.ledger().feats.wisps,
                clock_text(summary.seconds)
            );
            menu.paragraph(&feats, 27.0, WIDTH, BONE);
        }
        None => menu.heading("The run is over", 76.0, None),
    }
    score(menu, summary.score, view.night_result);
    if let Some((_, result)) = view.night_result {
        mission_news(menu, &state.ledger().feats, result, view.nights);
    }
    menu.y += 8.0;
    again_or_leave(menu, "Run again", settings)
}

fn score(menu: &mut Menu, score: u64, result: Option<(NightKind, NightResult)>) {
    let canvas = menu.canvas;
    let figure = canvas.title(pos2(LEFT, menu.y), Align2::LEFT_TOP, &score.to_string(), 64.0, AMBER);
    menu.y = figure.bottom() + 4.0;
    let Some((kind, result)) = result else { return };
    let best = if matches!(kind, NightKind::Daily { .. }) { "best today" } else { "best" };
    let remark = match result.earlier_best {
        Some(earlier) if earlier >= score => format!("Your {best} is {earlier}"),
        Some(earlier) => format!("Your {best} yet! It was {earlier}"),
        None => format!("Your {best} yet!"),
    };
    canvas.text(figure.right_center() + vec2(20.0, 4.0), Align2::LEFT_CENTER, &remark, 25.0, BONE);
    let bar = Rect::from_min_size(pos2(LEFT, menu.y), vec2(WIDTH - 100.0, 8.0));
    let share = score as f32 / result.earlier_best.unwrap_or(0).max(score).max(1) as f32;
    canvas.fill(bar, FADED.gamma_multiply(0.3));
    canvas.fill(bar.with_max_x(LEFT + bar.width() * share), AMBER);
    menu.y += 24.0;
}

/// What this night has unlocked, and the open mission that it came nearest to.
fn mission_news(menu: &mut Menu, feats: &Feats, result: NightResult, nights: &Nights) {
    let rewards: Vec<_> = result.new_missions.iter().map(|mission| words::reward(mission.reward())).collect();
    if !rewards.is_empty() {
        menu.paragraph(&format!("Unlocked: {}.", rewards.join(", ")), 22.0, WIDTH, SLIME);
    }
    let percent_done = |mission: &Mission| {
        let [count, goal] = mission.progress(feats);
        100 * count / goal % 100
    };
    if let Some(next) = Mission::open(nights.missions).min_by_key(|mission| std::cmp::Reverse(percent_done(mission))) {
        let [count, goal] = next.progress(feats);
        let text =
            format!("Next: {} ({count} this time), for {}.", words::mission(next, goal), words::reward(next.reward()));
        menu.paragraph(&text, 22.0, WIDTH, NOTICED);
    }
}

/// The screen in small, with the killer and the way of the gaze in the last moments.
fn last_look(canvas: &Canvas, state: &Night, killer: Killer) {
    let frame = side_panel(canvas, 60.0, |width| width * 9.0 / 16.0);
    let place = |at: glam::Vec2| frame.shrink(6.0).clamp(frame.lerp_inside(vec2(at.x, at.y)));
    // A label stands above its mark or below it, on the side that is away from the other, unless there is no room.
    let label = |at: Pos2, other: Pos2, text: &str, color: Color32| {
        let room = frame.shrink2(vec2(48.0, 14.0));
        let away = if at.y < other.y { -30.0 } else { 30.0 };
        let rise = if room.y_range().contains(at.y + away) {
            vec2(0.0, away)
        } else {
            vec2(70.0_f32.copysign(frame.center().x - at.x), 0.0)
        };
        canvas.text(room.clamp(at + rise), Align2::CENTER_CENTER, text, 20.0, color);
    };
    let horizon = Stroke::new(1.0, FADED.gamma_multiply(0.35));
    let path = [vec2(0.25, 1.0), vec2(0.5, 0.5), vec2(0.75, 1.0)].map(|corner| frame.lerp_inside(corner));
    canvas.painter.line_segment([frame.left_center(), frame.right_center()], horizon);
    canvas.painter.line(path.into(), horizon);

    let trail: Vec<_> = state.gaze_trail().iter().map(|&at| place(at)).collect();
    canvas.trail(trail.clone(), Stroke::new(2.0, NOTICED.gamma_multiply(0.6)));
    let killer_at = place(killer.at);
    canvas.painter.circle(killer_at, 15.0, BLOOD.gamma_multiply(0.5), Stroke::new(3.0, BLOOD));
    label(killer_at, trail.last().map_or(frame.center(), |gaze| *gaze + vec2(0.0, 0.01)), "The blow", BLOOD);
    match trail.last() {
        Some(&gaze) => {
            canvas.eye(gaze, 15.0, NOTICED);
            label(gaze, killer_at, "Your gaze", NOTICED);
        }
        None => label(frame.center(), killer_at, "Your gaze was not seen", NOTICED),
    }
}

/// The perks that the player has, beside the pause's rows.
pub(super) fn perks(canvas: &Canvas, state: &Night) {
    let count = state.perks().iter().count();
    if count == 0 {
        return;
    }
    let panel = side_panel(canvas, 60.0, |_| 20.0 + 86.0 * count as f32);
    for (number, perk) in state.perks().iter().enumerate() {
        let [name, line] = words::perk(perk);
        let name =
            canvas.text(panel.min + vec2(16.0, 12.0 + 86.0 * number as f32), Align2::LEFT_TOP, name, 25.0, SLIME);
        canvas.wrapped(name.left_bottom(), line, 20.0, panel.width() - 32.0, BONE);
    }
}

pub fn missions(menu: &mut Menu, nights: &Nights) -> Option<Transition> {
    let canvas = menu.canvas;
    menu.heading("Missions", 64.0, None);
    for &mission in Mission::VARIANTS {
        let is_done = nights.missions.contains(mission);
        let [_, goal] = mission.progress(&Feats::default());
        let tick = pos2(LEFT + 10.0, menu.y + 16.0);
        canvas.painter.circle(tick, 9.0, if is_done { SLIME } else { Color32::TRANSPARENT }, Stroke::new(2.0, FADED));
        let is_open = Mission::open(nights.missions).any(|open| open == mission);
        let color = if is_done {
            SLIME
        } else if is_open {
            BONE
        } else {
            FADED.gamma_multiply(0.5)
        };
        let task =
            canvas.text(pos2(LEFT + 32.0, menu.y), Align2::LEFT_TOP, &words::mission(mission, goal), 24.0, color);
        let reward = format!("{} {}", if is_done { "Unlocked" } else { "Unlocks" }, words::reward(mission.reward()));
        menu.y = canvas.text(task.left_bottom(), Align2::LEFT_TOP, &reward, 19.0, FADED).bottom() + 5.0;
    }
    best_nights(canvas, nights);
    let leaves = menu.button("Back", "Each must be done within one night. The grey ones open later.")
        || menu.input.nav == Some(Nav::Back);
    leaves.then_some(Transition::Back)
}

fn best_nights(canvas: &Canvas, nights: &Nights) {
    let runs = nights.best_runs();
    let panel = side_panel(canvas, 60.0, |_| 116.0 + 36.0 * runs.len() as f32);
    canvas.title(panel.min + vec2(16.0, 10.0), Align2::LEFT_TOP, "Best nights", 44.0, SLIME);
    for (number, run) in runs.iter().enumerate() {
        let row = panel.shrink(16.0).translate(vec2(0.0, 52.0 + 36.0 * number as f32));
        let color = if number == 0 { AMBER } else { BONE };
        let score = format!(
            "{}{}{}",
            run.score,
            if run.own_rules { " *" } else { "" },
            if run.is_harder { "  harder" } else { "" }
        );
        let reached = if run.reached_dawn { "Dawn".into() } else { clock_text(run.seconds.into()) };
        canvas.text(row.left_top(), Align2::LEFT_TOP, &score, 26.0, color);
        canvas.text(row.right_top(), Align2::RIGHT_TOP, &reached, 26.0, color);
    }
    let footnote = match runs.iter().any(|run| run.own_rules) {
        true => "* With changed rules",
        false if runs.is_empty() => "No runs yet.",
        false => "",
    };
    canvas.text(panel.left_bottom() + vec2(16.0, -12.0), Align2::LEFT_BOTTOM, footnote, 20.0, FADED);
}
