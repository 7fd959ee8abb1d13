//! What sets one simulated player apart from another. The figures are chosen, not measured on people.

use rand::RngExt;
use rand_pcg::Pcg32;

use crate::tracker::TrackerErrors;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skill {
    /// The time from making a thing out to looking at it, and from noticing an enemy to moving the hand.
    pub(crate) reaction_s: [f64; 2],
    /// The chance that, about to look at a thing, the player's mind wanders for `lapse_s` first.
    pub(crate) lapse_chance: f64,
    pub(crate) lapse_s: [f64; 2],
    pub(crate) tracker_errors: TrackerErrors,
    /// How long an observer looks at a thing. A player looks until it is noticed.
    pub(crate) observer_look_s: Option<f64>,
    /// How quickly the crosshair closes on where the player thinks the enemy is.
    pub(crate) hand_lag_s: f32,
    /// How far off that can be, in window heights.
    pub(crate) aim_error: f32,
    pub(crate) between_shots_s: f64,
    pub(crate) expedition: ExpeditionSkill,
    pub(crate) night: NightSkill,
}

/// The skills of night. They were set before night was tuned: change the game, and not these.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NightSkill {
    /// The time from seeing something to the start of the saccade or the press that answers it.
    pub(crate) reaction_s: [f64; 2],
    /// A thing that appears far from the gaze takes longer to make out.
    pub(crate) slower_s_per_deg: f64,
    /// The chance that a thing is overlooked for `lapse_s`.
    pub(crate) lapse_chance: f64,
    pub(crate) lapse_s: [f64; 2],
    /// The further time that it takes to find a boss's heart.
    pub(crate) search_s: [f64; 2],
    /// The chance that a banshee draws the eyes, for `glance_s`.
    pub(crate) glance_chance: f64,
    pub(crate) glance_s: [f64; 2],
    /// The chance that a wisp is wanted.
    pub(crate) wisp_chance: f64,
    /// The time to read one option of a choice.
    pub(crate) card_s: f64,
    /// Takes the most urgent enemy first, and saves marks for a volley. Others take the nearest, and fire at once.
    pub(crate) is_careful: bool,
}

/// The skills that only an expedition needs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExpeditionSkill {
    /// Looks before shooting, dodges, keeps clear of blasts, reloads in quiet moments, and knows the weapons.
    pub(crate) is_careful: bool,
    pub(crate) aim_error_deg: f32,
    /// The player fires once the aim is this near the enemy's edge.
    pub(crate) fires_within_deg: f32,
    /// How far off the player will fire, as a share of the weapon's range.
    pub(crate) range_share: f32,
    pub(crate) turn_deg_per_s: f32,
    /// How long an enemy is heard before the player turns to it.
    pub(crate) turns_to_sound_s: f64,
}

impl Skill {
    /// A player of an expedition whose every skill lies at a random place between the novice's and the expert's.
    pub(crate) fn individual(rng: &mut Pcg32) -> Self {
        let mut between =
            |of: fn(&Self) -> f32| of(&Self::NOVICE) + rng.random::<f32>() * (of(&Self::EXPERT) - of(&Self::NOVICE));
        let reaction_s = f64::from(between(|it| it.reaction_s[0] as f32));
        Self {
            reaction_s: [reaction_s, 2.0 * reaction_s],
            lapse_chance: between(|it| it.lapse_chance as f32).into(),
            hand_lag_s: between(|it| it.hand_lag_s),
            between_shots_s: between(|it| it.between_shots_s as f32).into(),
            expedition: ExpeditionSkill {
                is_careful: between(|it| it.expedition.is_careful.into()) > 0.5,
                aim_error_deg: between(|it| it.expedition.aim_error_deg),
                fires_within_deg: between(|it| it.expedition.fires_within_deg),
                range_share: between(|it| it.expedition.range_share),
                turn_deg_per_s: between(|it| it.expedition.turn_deg_per_s),
                turns_to_sound_s: between(|it| it.expedition.turns_to_sound_s as f32).into(),
            },
            ..Self::NOVICE
        }
    }

    pub(crate) const EXPERT: Self = Self {
        reaction_s: [0.12, 0.22],
        lapse_chance: 0.0,
        lapse_s: [0.0, 0.0],
        tracker_errors: TrackerErrors { noise: 0.4, offset: 0.4, drift: 0.15 },
        observer_look_s: None,
        hand_lag_s: 0.06,
        aim_error: 0.012,
        between_shots_s: 0.25,
        expedition: ExpeditionSkill {
            is_careful: true,
            aim_error_deg: 0.5,
            fires_within_deg: 0.3,
            range_share: 0.95,
            turn_deg_per_s: 500.0,
            turns_to_sound_s: 0.3,
        },
        night: NightSkill {
            reaction_s: [0.18, 0.28],
            slower_s_per_deg: 0.004,
            lapse_chance: 0.03,
            lapse_s: [0.5, 1.5],
            search_s: [0.4, 1.0],
            glance_chance: 0.2,
            glance_s: [0.2, 0.45],
            wisp_chance: 1.0,
            card_s: 0.5,
            is_careful: true,
        },
    };

    pub(crate) const NOVICE: Self = Self {
        reaction_s: [0.3, 0.65],
        lapse_chance: 0.15,
        lapse_s: [0.5, 2.5],
        tracker_errors: TrackerErrors { noise: 0.5, offset: 0.8, drift: 0.25 },
        observer_look_s: None,
        hand_lag_s: 0.16,
        aim_error: 0.04,
        between_shots_s: 0.4,
        expedition: ExpeditionSkill {
            is_careful: false,
            aim_error_deg: 5.0,
            fires_within_deg: 3.0,
            range_share: 1.3,
            turn_deg_per_s: 150.0,
            turns_to_sound_s: 1.2,
        },
        night: NightSkill {
            reaction_s: [0.3, 0.6],
            slower_s_per_deg: 0.01,
            lapse_chance: 0.15,
            lapse_s: [0.5, 2.5],
            search_s: [1.0, 2.5],
            glance_chance: 0.5,
            glance_s: [0.3, 0.9],
            wisp_chance: 0.6,
            card_s: 1.5,
            is_careful: false,
        },
    };
}
