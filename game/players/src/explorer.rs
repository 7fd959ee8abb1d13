//! The hands in an expedition. They follow the guide, turn to what is seen or heard, and fight.

use glam::Vec2;
use rand::RngExt;
use rand_pcg::Pcg32;
use zr_rules::expedition::{Bearings, Edition, WeaponKind};
use zr_rules::{Outline, Screen, ThingId};

use crate::action::Moves;
use crate::random::normal;
use crate::skill::{ExpeditionSkill, Skill};

/// Best first, to a player who knows them.
const PREFERENCE: [WeaponKind; 6] = [
    WeaponKind::Rifle,
    WeaponKind::Pistol,
    WeaponKind::Sniper,
    WeaponKind::Shotgun,
    WeaponKind::Launcher,
    WeaponKind::Sword,
];
/// A low enemy this near may be below the view.
const AT_THE_FEET_M: f32 = 2.5;
/// An enemy this far below the horizon is right under the player.
const UNDERFOOT_DEG: f32 = 70.0;
/// With no kill for this long, a player closes in on what they cannot hit, and swings at it.
const PATIENCE_S: f64 = 12.0;
/// A careful player fires a launcher at nothing nearer. A weapon with less range than this is swung.
const BLAST_SAFE_M: f32 = 6.0;

/// What an explorer attends to, and so looks at.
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
    enemies_left: usize,
    /// When `enemies_left` last changed.
    last_change_s: f64,
}

fn toward(bearing_deg: f32) -> Vec2 {
    Vec2::new(libm::sinf(bearing_deg.to_radians()), libm::cosf(bearing_deg.to_radians()))
}

/// Where to aim and look: high on an enemy, and never outside the window.
pub(crate) fn aim_point(enemy: &Outline, screen: &Screen) -> Vec2 {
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
            enemies_left: 0,
            last_change_s: 0.0,
        }
    }

    /// Returns the moves, and whether the trigger is down.
    pub(crate) fn act(
        &mut self,
        screen: &Screen,
        bearings: &Bearings,
        time_s: f64,
        elapsed_s: f32,
        rng: &mut Pcg32,
    ) -> (Moves, bool) {
        let skill = self.skill.expedition;
        let mut moves = Moves::default();
        let mut fires = false;
        if self.enemies_left != bearings.enemies {
            self.enemies_left = bearings.enemies;
            self.last_change_s = time_s;
        }
        let is_impatient = time_s - self.last_change_s > PATIENCE_S;
        let enemy = self.choose_enemy(screen);
        let sound = self.sound_to_turn_to(bearings, enemy, time_s);

        let reticle_deg = screen.camera.off_centre_deg(Vec2::new(screen.crosshair.x, screen.crosshair.y));
        let wanted_deg = match (sound, enemy) {
            (Some((bearing_deg, distance_m)), _) => {
                let way_deg = Vec2::new(bearing_deg, 30.0 * f32::from(distance_m < AT_THE_FEET_M) - bearings.pitch_deg);
                self.interest = Some(Interest::Sound(way_deg));
                // No turn shows an enemy that is on the same ladder, so the player moves on.
                let is_underfoot = bearings.heard_down_deg + bearings.pitch_deg > UNDERFOOT_DEG;
                if is_impatient && is_underfoot && bearings.edition != Edition::First {
                    moves.walk = Vec2::Y;
                }
                way_deg - reticle_deg
            }
            (_, Some(enemy)) => {
                self.interest = Some(Interest::Enemy(enemy.id));
                let off_deg = self.aim(enemy, screen, time_s, rng).map(|deg| deg - reticle_deg);
                let half_size_deg = (0.4 / enemy.distance_m).to_degrees();
                let is_aimed = off_deg.is_some_and(|off| off.length() < skill.fires_within_deg + half_size_deg);
                // The second edition has corners, from which there is no backing away.
                let is_cornered = is_impatient && bearings.edition != Edition::First && !enemy.behind_cover;
                let holds_fire = skill.is_careful && is_poor_shot(enemy, bearings) && !is_cornered;
                let is_in_range = enemy.distance_m < bearings.range_m * skill.range_share;
                let swings_wildly = is_impatient && enemy.distance_m < 4.0 && bearings.range_m < BLAST_SAFE_M;
                fires = (is_aimed && is_in_range && !holds_fire && time_s >= self.next_shot_s) || swings_wildly;
                if fires {
                    self.next_shot_s = time_s + self.skill.between_shots_s;
                    self.draw_aim_error(rng);
                }
                let is_out_of_reach = enemy.behind_cover || bearings.range_m < BLAST_SAFE_M;
                moves.walk = if is_impatient && is_out_of_reach {
                    toward(bearings.guide_deg)
                } else {
                    footwork(&skill, enemy, bearings, time_s)
                };
                off_deg.unwrap_or_default()
            }
            (None, None) => {
                moves.walk = toward(bearings.guide_deg);
                moves.sprints = skill.is_careful && bearings.enemies == 0;
                moves.reloads = skill.is_careful && bearings.heard.is_none();
                self.interest = Some(Interest::Way(Vec2::new(bearings.guide_deg, -bearings.pitch_deg)));
                // A free reticle is brought back to the middle, ready for the next enemy.
                if bearings.camera.frees_the_reticle() {
                    -0.4 * reticle_deg
                } else {
                    Vec2::new(bearings.guide_deg * 0.4, -bearings.pitch_deg)
                }
            }
        };
        let limit_deg = skill.turn_deg_per_s * elapsed_s;
        moves.turn_deg = (wanted_deg * elapsed_s / (elapsed_s + self.skill.hand_lag_s)).clamp_length_max(limit_deg);
        moves.swaps = self.weigh_offer(bearings, rng);
        (moves, fires)
    }

    /// The nearest that shows, with a preference for one in the open and for the present target.
    fn choose_enemy<'a>(&self, screen: &'a Screen) -> Option<&'a Outline> {
        let cost = |enemy: &Outline| {
            let is_target = self.target.is_some_and(|(id, _)| id == enemy.id);
            enemy.distance_m + 4.0 * f32::from(enemy.behind_cover) - 2.0 * f32::from(is_target)
        };
        screen.outlines.iter().filter(|enemy| enemy.in_range).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    /// The bearing and distance of an enemy that is heard out of view and is nearer than `seen`, once the player
    /// has reacted to it.
    fn sound_to_turn_to(&mut self, bearings: &Bearings, seen: Option<&Outline>, time_s: f64) -> Option<(f32, f32)> {
        let sound = bearings.heard.filter(|&(bearing_deg, distance_m)| {
            let is_out_of_view = bearing_deg.abs() > Bearings::ASIDE_DEG || distance_m < AT_THE_FEET_M;
            is_out_of_view && seen.is_none_or(|seen| distance_m < seen.distance_m - 3.0)
        });
        self.heard_since_s = sound.map(|_| self.heard_since_s.unwrap_or(time_s));
        sound.filter(|_| {
            self.heard_since_s.is_some_and(|since_s| time_s - since_s > self.skill.expedition.turns_to_sound_s)
        })
    }

    /// How far the middle of the view is from where the player takes the enemy to be, once they have reacted to it.
    fn aim(&mut self, enemy: &Outline, screen: &Screen, time_s: f64, rng: &mut Pcg32) -> Option<Vec2> {
        if self.target.is_none_or(|(id, _)| id != enemy.id) {
            self.target =
                Some((enemy.id, time_s + rng.random_range(self.skill.reaction_s[0]..=self.skill.reaction_s[1])));
            self.draw_aim_error(rng);
        }
        let off_deg = screen.camera.off_centre_deg(aim_point(enemy, screen));
        let reach_deg = screen.camera.off_centre_deg(0.97 * screen.camera.window_px).abs();
        let has_reacted = self.target.is_some_and(|(_, from_s)| time_s >= from_s);
        has_reacted.then(|| (off_deg + self.error_deg).clamp(-reach_deg, reach_deg))
    }

    fn draw_aim_error(&mut self, rng: &mut Pcg32) {
        self.error_deg = normal(rng) * self.skill.expedition.aim_error_deg;
    }

    /// Whether to swap weapons. An offer is weighed once, as it comes within reach.
    fn weigh_offer(&mut self, bearings: &Bearings, rng: &mut Pcg32) -> bool {
        let is_new = !std::mem::replace(&mut self.has_weighed_offer, bearings.offer.is_some());
        let rank = |kind| PREFERENCE.iter().position(|&preferred| preferred == kind);
        match bearings.offer {
            Some(offer) if is_new && self.skill.expedition.is_careful => {
                rank(offer.weapon.kind) < rank(bearings.load.weapon.kind)
            }
            Some(_) if is_new => rng.random_bool(0.4),
            _ => false,
        }
    }
}

fn is_poor_shot(enemy: &Outline, bearings: &Bearings) -> bool {
    let holds_launcher = bearings.load.weapon.kind == WeaponKind::Launcher && bearings.range_m > BLAST_SAFE_M;
    let risks_own_blast = holds_launcher && enemy.distance_m < BLAST_SAFE_M;
    let has_time_to_look = !enemy.noticed && enemy.distance_m > 10.0;
    risks_own_blast || enemy.behind_cover || has_time_to_look
}

/// The way to walk in a fight: closer, back, or from side to side.
fn footwork(skill: &ExpeditionSkill, enemy: &Outline, bearings: &Bearings, time_s: f64) -> Vec2 {
    let wanted_m = (0.85 * bearings.range_m).min(if skill.is_careful { 20.0 } else { 12.0 });
    let sidestep = if (time_s / 1.3).fract() < 0.5 { 1.0 } else { -1.0 };
    match enemy.distance_m {
        far_m if far_m > wanted_m || (enemy.behind_cover && bearings.heard.is_none()) => toward(bearings.guide_deg),
        _ if !skill.is_careful => Vec2::ZERO,
        near_m if near_m < (0.85 * wanted_m).min(8.0) => Vec2::new(0.5 * sidestep, -0.85),
        _ => Vec2::new(0.7 * sidestep, 0.0),
    }
}
