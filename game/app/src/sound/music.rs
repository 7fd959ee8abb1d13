//! Mixes night's music by the danger. The other modes are instruments, and have none.

use strum::VariantArray;
use zr_assets::Stem;
use zr_rules::night::{Conduct, Night, Phase};
use zr_rules::{State, World};

/// The tension follows a rise in the danger at once, and a fall over about this long, so that the music does not
/// stop and start with every wave.
const RELAXES_S: f32 = 5.0;
const MENU_GAIN: f32 = 0.6;

/// A gain for each [`Stem`], in its order.
pub type Mix = [f32; Stem::VARIANTS.len()];

#[derive(Default)]
pub struct Conductor {
    tension: f32,
}

impl Conductor {
    pub fn in_menus() -> Mix {
        mix_of(|stem| MENU_GAIN * f32::from(stem == Stem::Calm))
    }

    /// The mix for a run that has just gone on by `elapsed_s`.
    pub fn follow(&mut self, world: &World, elapsed_s: f32) -> Mix {
        let Some(night) = world.night() else { return Mix::default() };
        self.tension = danger(night, world).max(self.tension * (-elapsed_s / RELAXES_S).exp());
        // Steps of a quarter keep the commands to the speaker few.
        let above = |level: f32| ((self.tension - level) / 0.6 * 4.0).round().clamp(0.0, 4.0) / 4.0;
        match night.phase() {
            Phase::Dawn { .. } => mix_of(|stem| f32::from(stem == Stem::Dawn)),
            _ if world.status().ending.is_some() => Self::in_menus(),
            _ => mix_of(|stem| match stem {
                Stem::Calm => 1.0 - 0.4 * above(2.0),
                Stem::Bass => above(0.3),
                Stem::Drums => above(1.1),
                Stem::Alarm => above(2.2),
                _ => 0.0,
            }),
        }
    }
}

fn mix_of(gain: impl Fn(Stem) -> f32) -> Mix {
    std::array::from_fn(|index| gain(Stem::VARIANTS[index]))
}

/// One enemy that is about to strike counts about 1.
fn danger(night: &Night, world: &World) -> f32 {
    let threats = world.things().filter(|thing| thing.state == State::Ahead).map(|thing| night.threat(thing.id));
    let enemies: f32 = threats.filter(|it| it.conduct != Conduct::Glows).map(|it| 0.25 + 0.75 * it.progress).sum();
    let boss = if matches!(night.phase(), Phase::Boss(_)) { 2.0 } else { 0.0 };
    enemies + boss + f32::from(world.status().health == 1)
}
