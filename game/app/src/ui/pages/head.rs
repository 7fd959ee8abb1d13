//! Head movement: presets, and a slider for each axis, over a live preview.

use egui::{Pos2, Rect, Stroke, vec2};
use strum::VariantArray;
use zr_rules::{HeadMotion, HeadPreset, Options, Tuning, Wave};

use crate::store::limits;
use crate::ui::canvas::{AMBER, Canvas, FADED, night};
use crate::ui::format::percent;
use crate::ui::menu::Menu;
use crate::ui::navigation::Transition;

const AXES: [&str; 6] = ["Sideways", "Fore and aft", "Up and down", "Nod", "Tilt", "Turn"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Amplitude,
    Frequency,
    Phase,
}

impl Part {
    fn of(self, wave: &mut Wave) -> &mut f32 {
        match self {
            Self::Amplitude => &mut wave.amplitude,
            Self::Frequency => &mut wave.frequency_hz,
            Self::Phase => &mut wave.phase,
        }
    }
}

pub struct HeadEditor {
    /// The preview's running speed.
    pub pace: f64,
    part: Part,
    /// For each part, the axes whose sliders move together.
    locks: [[bool; 6]; 3],
}

impl Default for HeadEditor {
    fn default() -> Self {
        Self { pace: 1.0, part: Part::Amplitude, locks: Default::default() }
    }
}

impl HeadEditor {
    pub fn draw(&mut self, menu: &mut Menu, options: &mut Options) -> Option<Transition> {
        menu.heading("Head movement", 64.0, None);
        let motion = |preset: HeadPreset| preset.motion(Tuning::built_in());
        let presets: Vec<_> = HeadPreset::VARIANTS.iter().copied().map(motion).collect();
        let preset_name = |head| {
            presets
                .iter()
                .position(|&it| it == head)
                .map_or("Your own".into(), |index| format!("{:?}", HeadPreset::VARIANTS[index]))
        };
        let help = if options.calm {
            "Calm picture is on, under Game, so nothing moves."
        } else {
            "From none at all to a modelled walk."
        };
        menu.choice("Head", &mut options.head, &presets, preset_name, help);
        menu.choice("Weapon", &mut options.weapon_sway, HeadPreset::VARIANTS, |preset| format!("{preset:?}"), "");
        self.pace = menu.slider("Preview speed", self.pace, limits::PACE, percent, "Only of this preview.");
        menu.choice(
            "Sliders show",
            &mut self.part,
            &[Part::Amplitude, Part::Frequency, Part::Phase],
            |part| format!("{part:?}"),
            "",
        );

        let part = self.part;
        let locks = &mut self.locks[self.part as usize];
        for (axis, label) in AXES.into_iter().enumerate() {
            let (limit, unit, decimals) = match part {
                Part::Amplitude => (limits::AMPLITUDE, if axis < 3 { " cm" } else { "°" }, 1),
                Part::Frequency => (limits::FREQUENCY_HZ, " Hz", 1),
                Part::Phase => (limits::PHASE, "", 2),
            };
            let before = f64::from(*part.of(&mut options.head.0[axis]));
            let help = "Enter, A or a click on the padlock locks a slider. Locked sliders move together.";
            let after = menu.lockable_slider(
                label,
                before,
                limit,
                |value| format!("{value:.decimals$}{unit}"),
                &mut locks[axis],
                help,
            );
            for other in (0..6).filter(|&other| after != before && (other == axis || locks[other] && locks[axis])) {
                *part.of(&mut options.head.0[other]) = after as f32;
            }
        }
        trace(menu.canvas, &options.head);
        menu.back().then_some(Transition::Back)
    }
}

/// Four seconds of the neck's path, seen from behind.
fn trace(canvas: &Canvas, motion: &HeadMotion) {
    let frame = Rect::from_min_size(canvas.screen.right_top() + vec2(-186.0, 26.0), vec2(160.0, 160.0));
    canvas.painter.rect(frame, 6.0, night(0.6), Stroke::new(1.0, FADED.gamma_multiply(0.5)), egui::StrokeKind::Inside);
    let point = |index: u32| -> Pos2 {
        let [right_cm, _, up_cm, ..] = motion.at(f64::from(index) / 100.0);
        frame.center() + vec2(right_cm, -up_cm) * 18.0
    };
    for index in 0..400 {
        canvas.painter.line_segment([point(index), point(index + 1)], Stroke::new(2.0, AMBER));
    }
}
