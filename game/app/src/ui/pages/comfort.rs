//! The pages that fit the game to its player: comfort and sound, and play with the eyes alone.

use strum::VariantArray;
use zr_rules::{Options, View};

use crate::store::{Settings, limits};
use crate::ui::canvas::BONE;
use crate::ui::format::percent;
use crate::ui::menu::{Menu, WIDTH};
use crate::ui::navigation::Transition;

pub fn comfort(menu: &mut Menu, settings: &mut Settings) -> Option<Transition> {
    let Settings { game, text, sound, .. } = settings;
    menu.heading("Comfort", 64.0, None);
    let help = "From behind, you see the runner look at what you notice. An expedition is always in the first person.";
    menu.choice("View", &mut game.view, View::VARIANTS, |view| format!("{view:?} person"), help);
    let mut slider = |label, value: &mut f32, limit, help| {
        *value = menu.slider(label, f64::from(*value), limit, percent, help) as f32;
    };
    slider(
        "Field of view",
        &mut game.comfort.field_of_view,
        limits::FIELD_OF_VIEW,
        "A wider one may ease motion sickness.",
    );
    slider("Text size", &mut text.size, limits::TEXT_SIZE, "A long page grows only as far as it fits.");
    slider("Music", &mut sound.music, limits::SHARE, "");
    slider("Effects", &mut sound.effects, limits::SHARE, "");
    slider("Wind and wood", &mut sound.ambience, limits::SHARE, "");
    menu.toggle("Gore", &mut game.comfort.gore, "Blood, wounds and severed heads.");
    menu.toggle("Captions", &mut text.captions, "At night, writes out each sound that warns you, with its direction.");
    menu.back().then_some(Transition::Back)
}

pub fn eyes_only(menu: &mut Menu, game: &mut Options) -> Option<Transition> {
    menu.heading("Eyes alone", 64.0, None);
    let text = "Your eyes aim and fire, and large keys beside each page work the menus. To pause, look at the sign at \
                the foot of the screen.";
    menu.paragraph(text, 22.0, WIDTH, BONE);
    let eyes = &mut game.eyes_only;
    let seconds = |seconds: f64| format!("{seconds:.1} s");
    let help = "How long a look presses a key, or chooses at a fork or a shrine.";
    eyes.dwell_s = menu.slider("Time to choose", eyes.dwell_s, limits::CHOICE_DWELL_S, seconds, help);
    let name = |switch| if switch { "A switch" } else { "Looking" }.into();
    let help = "Any key or button is a switch. Once you have pressed it, a look alone does nothing beyond this page.";
    menu.choice("Confirm by", &mut eyes.switch, &[false, true], name, help);
    game.pace = menu.slider("Speed", game.pace, limits::PACE, percent, "Slows the game, if you need more time.");
    // It is not the first row, where one Choose too many would turn it off.
    menu.toggle(
        "Eyes alone",
        &mut game.eyes_only.on,
        "If you leave this page with it off, it takes a hand or --eyes-only to come back.",
    );
    menu.back().then_some(Transition::Back)
}
