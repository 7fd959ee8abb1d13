//! What sets one simulated player apart from another. The figures are chosen, not measured on people.

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// From making a thing out to looking at it, and from noticing an enemy to moving the hand.
    pub(crate) reaction_s: [f64; 2],
    /// The chance that, about to look at a thing, the player's mind wanders for `lapse_s` first.
    pub(crate) lapse_chance: f64,
    pub(crate) lapse_s: [f64; 2],
    pub(crate) gaze_noise_deg: f32,
    /// How quickly the crosshair closes on where the player thinks the enemy is.
    pub(crate) hand_lag_s: f32,
    /// How far off that can be, in window heights.
    pub(crate) aim_error: f32,
    pub(crate) between_shots_s: f64,
}

impl Skill {
    pub(crate) const EXPERT: Self = Self {
        reaction_s: [0.12, 0.22],
        lapse_chance: 0.0,
        lapse_s: [0.0, 0.0],
        gaze_noise_deg: 0.4,
        hand_lag_s: 0.06,
        aim_error: 0.012,
        between_shots_s: 0.25,
    };

    pub(crate) const NOVICE: Self = Self {
        reaction_s: [0.3, 0.65],
        lapse_chance: 0.15,
        lapse_s: [0.5, 2.5],
        gaze_noise_deg: 0.7,
        hand_lag_s: 0.16,
        aim_error: 0.04,
        between_shots_s: 0.4,
    };
}
