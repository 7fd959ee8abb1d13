//! The player's health, which every simulation has.

#[derive(Clone, Default)]
pub(crate) struct Avatar {
    pub(crate) health: u8,
    pub(crate) hurt_at_s: Option<f64>,
    pub(crate) died_at_s: Option<f64>,
}
