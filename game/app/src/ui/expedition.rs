//! What lies over an expedition: health, weapon, the guide, and what is heard.

use std::collections::VecDeque;

use egui::{Align2, Color32, Rect, Vec2, pos2, vec2};
use strum::VariantArray;
use zr_rules::expedition::{Adaptation, Bearings, Expedition, Landmark, Weapon};
use zr_rules::{Event, Happening, World};

use super::canvas::{AMBER, BLOOD, BONE, Canvas, FADED, SLIME, night};
use super::caption::{MARGIN, caption};
use super::practice::{Practice, keys};
use crate::store::{Action, Settings};

const BANNER_S: f64 = 2.5;
/// The arrow to an enemy is this many times as large as the guide.
const WARNING_SCALE: f32 = 2.0;
const REASONS_KEPT: usize = 5;

#[derive(Default)]
pub struct ExpeditionHud {
    /// The banner's title, its line, and when it appeared.
    banner: Option<(&'static str, &'static str, f64)>,
    /// The director's and the adaptation's last decisions, for the overlay.
    pub reasons: VecDeque<String>,
    practice: Practice,
}

fn name(canvas: &Canvas, weapon: Weapon) -> String {
    canvas.say(&format!("{} {}", weapon.element, weapon.kind)).to_owned()
}

fn landmark_name(landmark: Landmark) -> &'static str {
    // In the order of `Landmark`.
    const NAMES: [&str; Landmark::VARIANTS.len()] =
        ["The Windmill", "The Watchtower", "The Obelisk", "The Belfry", "The Gallows", "The Toadstool"];
    NAMES[landmark as usize]
}

impl ExpeditionHud {
    pub fn listen(&mut self, event: Event, expedition: &Expedition) {
        self.practice.listen(event.happening);
        let banner = match event.happening {
            Happening::Gate { clearing: 1.. } => {
                expedition.terrain().section().landmark.map(|it| (landmark_name(it), ""))
            }
            Happening::Cleared { .. } => Some(("Cleared", "The gate is open")),
            Happening::Adaptation { name: Adaptation::Lure, .. } => {
                Some(("A light", "Something lies in the middle of the clearing"))
            }
            Happening::Ambush => Some(("Ambush", "")),
            _ => None,
        };
        self.banner = banner.map(|(title, line)| (title, line, event.time_s)).or(self.banner);
        self.reasons.extend(zr_lab::recording::explain(&event.happening));
        self.reasons.drain(..self.reasons.len().saturating_sub(REASONS_KEPT));
    }

    pub fn draw(&self, canvas: &Canvas, expedition: &Expedition, world: &World, settings: &Settings) {
        let Some(bearings) = world.screen().bearings else { return };
        let status = world.status();
        let bar = Rect::from_min_size(pos2(MARGIN, MARGIN), vec2(210.0, 20.0));
        let table = expedition.table();
        canvas.fill(bar.expand(3.0), night(0.7));
        canvas
            .fill(bar.with_max_x(bar.left() + bar.width() * f32::from(status.health) / f32::from(table.health)), BLOOD);

        let clearing = expedition.terrain().section().number;
        let place = if clearing == 0 { "Practice" } else { "Clearing {number} of {count}" };
        let place = canvas.say_with(place, &[&clearing, &table.clearings]);
        let left = match bearings.enemies {
            0 if bearings.is_ambush_ahead => "To the clearing",
            0 => "To the gate",
            _ => "{count} left",
        };
        let left = canvas.say_with(left, &[&bearings.enemies]);
        let top = canvas.text(
            pos2(canvas.screen.center().x, MARGIN - 10.0),
            Align2::CENTER_TOP,
            &format!("{place}  ·  {left}"),
            26.0,
            BONE,
        );
        arrow(
            canvas,
            top.center_bottom() + vec2(0.0, 22.0),
            bearings.guide_deg,
            0.0,
            1.0,
            if bearings.enemies > 0 { FADED } else { SLIME },
        );
        warn_of_unseen(canvas, &bearings);
        weapon(canvas, expedition, status.time_s);

        if let Some(offer) = bearings.offer {
            let swap = keys(canvas, Action::Swap, settings);
            let text = canvas.say_with("{keys}: swap for the {weapon}", &[&swap, &name(canvas, offer.weapon)]);
            canvas.text(canvas.screen.center() + vec2(0.0, 60.0), Align2::CENTER_TOP, &text, 28.0, AMBER);
        }
        match self.banner.map(|(title, line, at_s)| (title, line, status.time_s - at_s)) {
            Some((title, line, age_s)) if age_s < BANNER_S => {
                caption(canvas, title, line, BONE, (2.0 * (BANNER_S - age_s)).min(1.0) as f32)
            }
            _ if clearing == 0 => self.practice.draw(canvas, expedition, &bearings, world, settings),
            _ => {}
        }
    }
}

/// Points to the nearest enemy that is heard, if it is out of the view.
fn warn_of_unseen(canvas: &Canvas, bearings: &Bearings) {
    let Some((bearing_deg, _)) = bearings.heard else { return };
    let middle = canvas.screen.center();
    let is_aside = bearing_deg.abs() > Bearings::ASIDE_DEG;
    if is_aside {
        arrow(canvas, middle, bearing_deg, 130.0, WARNING_SCALE, BLOOD);
    }
    if bearings.heard_down_deg.abs() > Bearings::ABOVE_OR_BELOW_DEG {
        let (text, down) = if bearings.heard_down_deg > 0.0 { ("At your feet!", 1.0) } else { ("Above you!", -1.0) };
        canvas.label(middle + vec2(0.0, 75.0 * down), Align2::CENTER_CENTER, canvas.say(text), 30.0, AMBER);
        if !is_aside {
            arrow(canvas, middle, 90.0 + 90.0 * down, 130.0, WARNING_SCALE, BLOOD);
        }
    }
}

/// Draws an arrow that points away from `centre`, with straight ahead at the top.
fn arrow(canvas: &Canvas, centre: egui::Pos2, bearing_deg: f32, radius: f32, scale: f32, color: Color32) {
    let ahead = Vec2::angled((bearing_deg - 90.0).to_radians());
    let base = centre + ahead * (radius - 9.0);
    canvas
        .polygon([ahead * 22.0, ahead.rot90() * 8.0, ahead.rot90() * -8.0].map(|corner| base + corner * scale), color);
}

fn weapon(canvas: &Canvas, expedition: &Expedition, time_s: f64) {
    let arms = expedition.arms();
    let corner = canvas.screen.right_bottom() - vec2(MARGIN, MARGIN - 6.0);
    let [red, green, blue] =
        crate::scene::element_color(arms.load.weapon.element).to_array().map(|part| (255.0 * part) as u8);
    let title = canvas.text(
        corner,
        Align2::RIGHT_BOTTOM,
        &name(canvas, arms.load.weapon),
        26.0,
        Color32::from_rgb(red, green, blue),
    );
    let rounds = match arms.load {
        _ if expedition.table().weapons[&arms.load.weapon.kind].magazine == 0 => return,
        _ if arms.reloading_since_s.is_some() => "Reloading".into(),
        _ if arms.held_back_at_s.is_some_and(|at_s| time_s - at_s < 0.6) => "No clear shot".into(),
        load if (load.loaded, load.spare) == (0, 0) => "Empty: strike with it".into(),
        load => format!("{} / {}", load.loaded, load.spare),
    };
    canvas.text(title.right_top(), Align2::RIGHT_BOTTOM, canvas.say(&rounds), 38.0, BONE);
}
