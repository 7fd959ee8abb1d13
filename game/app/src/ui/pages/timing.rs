//! How frames are started and presented, and what the driver granted.

use strum::VariantArray;
use zr_platform::PacingMode;
use zr_render::{BackEnd, PresentMode};

use crate::store::Timing;
use crate::ui::canvas::FADED;
use crate::ui::menu::{LEFT, Menu};
use crate::ui::navigation::Transition;
use crate::ui::views::MenuView;

const CAPS: [u32; 7] = [30, 60, 90, 120, 144, 240, 1000];

pub fn timing(menu: &mut Menu, timing: &mut Timing, view: &MenuView) -> Option<Transition> {
    menu.heading("Timing", 64.0, None);
    let help = "Lowers the render scale, by up to half, while frames take too long.";
    menu.toggle("Adaptive scale", &mut timing.adaptive_scale, help);
    automatic_or(menu, "Frame cap", &mut timing.frame_cap, CAPS, "Automatic takes the display's rate.");
    let help = "A frame starts on a gaze sample's arrival, just before the display's deadline, or plainly at once.";
    menu.choice(
        "Pacing",
        &mut timing.pacing,
        PacingMode::VARIANTS,
        |mode| if mode == PacingMode::Auto { "Automatic".into() } else { mode.to_string() },
        help,
    );
    let modes = PresentMode::VARIANTS.iter().copied();
    automatic_or(menu, "Present mode", &mut timing.present_mode, modes, "Automatic follows the vertical sync setting.");
    let back_ends = BackEnd::VARIANTS.iter().copied().filter(|back_end| back_end.is_built());
    automatic_or(menu, "Back end", &mut timing.back_end, back_ends, "If it fails, the others are tried.");
    menu.toggle("Overlay (F3)", &mut timing.overlay, "Frame times, latency and the tracker's health, during a run.");
    let bottom = egui::pos2(LEFT, menu.canvas.screen.bottom() - 20.0);
    menu.canvas.text(bottom, egui::Align2::LEFT_BOTTOM, &view.graphics, 20.0, FADED);
    menu.back().then_some(Transition::Back)
}

fn automatic_or<T: Copy + PartialEq + ToString>(
    menu: &mut Menu,
    label: &str,
    value: &mut Option<T>,
    options: impl IntoIterator<Item = T>,
    help: &'static str,
) {
    let options: Vec<_> = std::iter::once(None).chain(options.into_iter().map(Some)).collect();
    menu.choice(label, value, &options, |option| option.map_or("Automatic".into(), |it| it.to_string()), help);
}
