//! The kinds of simulation. A new one is a folder whose type implements `Mechanics`, and an arm in each place here.

use crate::avatar::Avatar;
use crate::expedition::Expedition;
use crate::mechanics::Mechanics;
use crate::night::Night;
use crate::{RunConfig, Runner};

/// The state that only one kind of game has. The mode chooses it, once, when the world is made.
#[derive(Clone)]
pub enum Simulation {
    /// The avatar runs along a straight track by itself.
    Runner(Box<Runner>),
    /// The player moves freely, from clearing to clearing.
    Expedition(Box<Expedition>),
    /// Threats keep pace with the runner on every side, and are fought by looking.
    Night(Box<Night>),
}

impl Simulation {
    /// Makes the mode's simulation, and gives the avatar its starting health.
    pub(crate) fn new(config: &RunConfig, avatar: &mut Avatar) -> Self {
        match (&config.tuning.expedition, &config.tuning.night) {
            (_, Some(table)) if config.switches().night => {
                Self::Night(Box::new(Night::new(table.clone(), config, avatar)))
            }
            (Some(table), _) if config.switches().roams => {
                Self::Expedition(Box::new(Expedition::new(table.clone(), config, avatar)))
            }
            _ => Self::Runner(Box::new(Runner::new(config, avatar))),
        }
    }

    pub(crate) fn mechanics(&self) -> &dyn Mechanics {
        match self {
            Self::Runner(runner) => runner.as_ref(),
            Self::Expedition(expedition) => expedition.as_ref(),
            Self::Night(night) => night.as_ref(),
        }
    }

    pub(crate) fn mechanics_mut(&mut self) -> &mut dyn Mechanics {
        match self {
            Self::Runner(runner) => runner.as_mut(),
            Self::Expedition(expedition) => expedition.as_mut(),
            Self::Night(night) => night.as_mut(),
        }
    }
}
