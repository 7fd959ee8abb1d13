//! Hands for an expedition: they follow the guide, turn to what is seen or heard, and fight.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_rules::expedition::{Bearings, WeaponKind};
use zr_rules::{Outline, Screen, ThingId};

use crate::skill::{Fieldcraft, Skill};

/// Best first, to a player who knows them.
const LIKING: [WeaponKind; 6] = [
    WeaponKind::Rifle,
    WeaponKind::Pistol,
    WeaponKind::Sniper,
    WeaponKind::Shotgun,
    WeaponKind::Launcher,
    WeaponKind::Sword,
];
/// A low enemy this near may be below the view.
const AT_THE_FEET_M: f32 = 2.5;
/// With no kill for this long, a player closes in on what they cannot hit, and swings at it.
const PATIENCE_S: f64 = 12.0;
const BLAST_SAFE_M: f32 = 6.0;

/// What an explorer does with mouse and keys at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Moves {
    pub turn_deg: Vec2,
    pub walk: Vec2,
    pub sprints: bool,
    pub reloads: bool,
    pub swaps: bool,
}

/// What an explorer has in mind, and so looks at.
#[derive(Clone, Copy)]
pub(crate) enum Interest {
    Enemy(ThingId),
    /// Degrees to the right and down from the middle of the view. It may lie outside it.
    Way(Vec2),
    Sound(Vec2),
}

pub(crate) struct Explorer {
    pub(crate) interest: Option<Interest>,
    skill: Skill,
    /// The enemy to fight, and when the hand starts to move.
    target: Option<(ThingId, f64)>,
    heard_since_s: Option<f64>,
    error_deg: Vec2,
    next_shot_s: f64,
    has_weighed_offer: bool,
    /// How many enemies are left, and since when.
    stalemate: (usize, f64),
}

fn toward(bearing_deg: f32) -> Vec2 {
    Vec2::new(libm::sinf(bearing_deg.to_radians()), libm::cosf(bearing_deg.to_radians()))
}

/// Where to aim and look: high on an enemy, and never outside the window.
pub(crate) fn mark(enemy: &Outline, screen: &Screen) -> Vec2 {
    let rect = enemy.rects[0];
    let window_px = screen.camera.window_px;
    (rect.min + (rect.max - rect.min) * Vec2::new(0.5, 0.35)).max(0.03 * window_px).min(0.97 * window_px)
}

impl Explorer {
    pub(crate) fn new(skill: Skill) -> Self {
        Self {
            interest: None,
            skill,
            target: None,
            heard_since_s: None,
            error_deg: Vec2::ZERO,
            next_shot_s: 0.0,
            has_weighed_offer: false,
            stalemate: (0, 0.0),
        }
    }

    /// Returns the trigger too.
    pub(crate) fn act(
        &mut self,
        screen: &Screen,
        bearings: &Bearings,
        time_s: f64,
        elapsed_s: f32,
        rng: &mut Pcg32,
    ) -> (Moves, bool) {
        let craft = self.skill.fieldcraft;
        let mut moves = Moves::default();
        let mut fires = false;
        if self.stalemate.0 != bearings.enemies {
            self.stalemate = (bearings.enemies, time_s);
        }
        let is_impatient = time_s - self.stalemate.1 > PATIENCE_S;
        let nearness = |it: &&Outline| {
            it.distance_m + 4.0 * f32::from(it.behind_cover)
                - 2.0 * f32::from(self.target.is_some_and(|target| target.0 == it.id))
        };
        let enemy = screen.outlines.iter().filter(|it| it.in_range).min_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        let behind = bearings.heard.filter(|heard| {
            (heard.0.abs() > Bearings::ASIDE_DEG || heard.1 < AT_THE_FEET_M)
                && enemy.is_none_or(|enemy| heard.1 < enemy.distance_m - 3.0)
        });
        self.heard_since_s = behind.map(|_| self.heard_since_s.unwrap_or(time_s));
        let has_turned_to = self.heard_since_s.is_some_and(|since_s| time_s - since_s > craft.turns_to_sound_s);

        let reticle_deg = screen.camera.off_centre_deg(Vec2::new(screen.crosshair.x, screen.crosshair.y));
        let wanted_deg = match (behind.filter(|_| has_turned_to), enemy) {
            (Some((bearing_deg, distance_m)), _) => {
                let way_deg = Vec2::new(bearing_deg, 30.0 * f32::from(distance_m < AT_THE_FEET_M) - bearings.pitch_deg);
                self.interest = Some(Interest::Sound(way_deg));
                way_deg - reticle_deg
            }
            (_, Some(enemy)) => {
                self.interest = Some(Interest::Enemy(enemy.id));
                let off_deg = self.aim(enemy, screen, time_s, rng).map(|deg| deg - reticle_deg);
                let half_size_deg = (0.4 / enemy.distance_m).to_degrees();
                let is_aimed = off_deg.is_some_and(|off| off.length() < craft.fires_within_deg + half_size_deg);
                let is_unwise = craft.is_wary
                    && ((bearings.load.weapon.kind == WeaponKind::Launcher
                        && enemy.distance_m < BLAST_SAFE_M
                        && bearings.range_m > BLAST_SAFE_M)
                        || enemy.behind_cover
                        || (!enemy.noticed && enemy.distance_m > 10.0));
                fires = is_aimed
                    && !is_unwise
                    && enemy.distance_m < bearings.range_m * craft.range_share
                    && time_s >= self.next_shot_s;
                fires |= is_impatient && enemy.distance_m < 4.0 && bearings.range_m < BLAST_SAFE_M;
                if fires {
                    self.next_shot_s = time_s + self.skill.between_shots_s;
                    self.misjudge(rng);
                }
                let is_out_of_reach = enemy.behind_cover || bearings.range_m < BLAST_SAFE_M;
                moves.walk = if is_impatient && is_out_of_reach {
                    toward(bearings.guide_deg)
                } else {
                    footwork(&craft, enemy, bearings, time_s)
                };
                off_deg.unwrap_or_default()
            }
            (None, None) => {
                moves.walk = toward(bearings.guide_deg);
                moves.sprints = craft.is_wary && bearings.enemies == 0;
                moves.reloads = craft.is_wary && bearings.heard.is_none();
                self.interest = Some(Interest::Way(Vec2::new(bearings.guide_deg, -bearings.pitch_deg)));
                // A free reticle is brought back to the middle, ready for the next enemy.
                if bearings.camera.frees_the_reticle() {
                    -0.4 * reticle_deg
                } else {
                    Vec2::new(bearings.guide_deg * 0.4, -bearings.pitch_deg)
                }
            }
        };
        let limit_deg = craft.turn_deg_per_s * elapsed_s;
        moves.turn_deg = (wanted_deg * elapsed_s / (elapsed_s + self.skill.hand_lag_s)).clamp_length_max(limit_deg);
        moves.swaps = self.weigh_offer(bearings, rng);
        (moves, fires)
    }

    /// How far the middle of the view is from where the player takes the enemy to be, once they have reacted to it.
    fn aim(&mut self, enemy: &Outline, screen: &Screen, time_s: f64, rng: &mut Pcg32) -> Option<Vec2> {
        if self.target.is_none_or(|(id, _)| id != enemy.id) {
            self.target =
                Some((enemy.id, time_s + rng.random_range(self.skill.reaction_s[0]..=self.skill.reaction_s[1])));
            self.misjudge(rng);
        }
        let off_deg = screen.camera.off_centre_deg(mark(enemy, screen));
        let reach_deg = screen.camera.off_centre_deg(0.97 * screen.camera.window_px).abs();
        self.target.filter(|target| time_s >= target.1).map(|_| (off_deg + self.error_deg).clamp(-reach_deg, reach_deg))
    }

    fn misjudge(&mut self, rng: &mut Pcg32) {
        self.error_deg = crate::normal(rng) * self.skill.fieldcraft.aim_error_deg;
    }

    fn weigh_offer(&mut self, bearings: &Bearings, rng: &mut Pcg32) -> bool {
        let is_new = !std::mem::replace(&mut self.has_weighed_offer, bearings.offer.is_some());
        let rank = |kind| LIKING.iter().position(|&liked| liked == kind);
        bearings.offer.filter(|_| is_new).is_some_and(|offer| match self.skill.fieldcraft.is_wary {
            true => rank(offer.weapon.kind) < rank(bearings.load.weapon.kind),
            false => rng.random_bool(0.4),
        })
    }
}

fn footwork(craft: &Fieldcraft, enemy: &Outline, bearings: &Bearings, time_s: f64) -> Vec2 {
    let wanted_m = (0.85 * bearings.range_m).min(if craft.is_wary { 20.0 } else { 12.0 });
    let sidestep = if (time_s / 1.3).fract() < 0.5 { 1.0 } else { -1.0 };
    match enemy.distance_m {
        far_m if far_m > wanted_m || (enemy.behind_cover && bearings.heard.is_none()) => toward(bearings.guide_deg),
        _ if !craft.is_wary => Vec2::ZERO,
        near_m if near_m < (0.85 * wanted_m).min(8.0) => Vec2::new(0.5 * sidestep, -0.85),
        _ => Vec2::new(0.7 * sidestep, 0.0),
    }
}
