//! What night calls things. All that can show during a run is in `assets/phrases.toml` too.

use glam::Vec2;
use zr_rules::Kind;
use zr_rules::night::{Lesson, Mission, Perk, Pick, Reward, Route};

pub fn lesson(lesson: Lesson) -> &'static str {
    match lesson {
        Lesson::Mark => "Look at the zombie until it turns blue",
        Lesson::Volley => "Mark all three, and then fire once",
        Lesson::Wisp => "A glance catches a wisp. Enough of them heal you",
        Lesson::Banshee => "Do not look at the banshee",
        Lesson::Moth => "Follow the moth until it burns",
        Lesson::Mourner => "The mourner moves unless you watch. Stare her down",
        Lesson::Brute => "A brute must be marked and shot twice",
    }
}

/// A name, and a line on what it does.
pub fn pick(pick: Pick) -> [&'static str; 2] {
    match pick {
        Pick::Route(route) => self::route(route),
        Pick::Perk(perk) => self::perk(perk),
    }
}

pub fn route(route: Route) -> [&'static str; 2] {
    match route {
        Route::Birches => ["The Birches", "More wings, and twice the wisps"],
        Route::Cinders => ["The Cinders", "Larger packs, and double score"],
        Route::Hollow => ["The Hollow", "All is slower, but banshees gather"],
        Route::Graves => ["The Graves", "A heart back, but mourners and brutes"],
    }
}

pub fn perk(perk: Perk) -> [&'static str; 2] {
    match perk {
        Perk::ForkedBolt => ["Forked Bolt", "Each volley also hits an enemy that you have not marked"],
        Perk::ColdStare => ["Cold Stare", "Marked enemies slow to a crawl, so you can save up marks"],
        Perk::DeepQuiver => ["Deep Quiver", "Two more marks, and a quicker reload"],
        Perk::QuickEye => ["Quick Eye", "Shorter looks will do"],
        Perk::Ward => ["Ward", "Turns aside the first blow after each fork or shrine"],
        Perk::HeavyBolts => ["Heavy Bolts", "One bolt kills a brute, and a volley drives the rest back"],
        Perk::Harvest => ["Harvest", "A volley of three or more counts as a wisp"],
        Perk::WispFire => ["Wisp Fire", "Catching a wisp marks every enemy"],
        Perk::Mirror => ["Mirror", "Look at a banshee: her scream now kills your enemies"],
        Perk::Wildfire => ["Wildfire", "A moth or a mourner takes every enemy with it"],
        Perk::Gorgon => ["Gorgon", "Each mark stops everything for a moment"],
        Perk::Nerve => ["Nerve", "A close call reloads at once, and counts as a wisp"],
    }
}

/// A boss's name, and how it is fought.
pub fn boss(kind: Kind) -> [&'static str; 2] {
    match kind {
        Kind::Hag => ["The Moon Hag", "Follow her hearts. Never meet her eyes"],
        _ => ["The Gravewarden", "Search for the hearts that beat"],
    }
}

/// The caption of a tell.
pub fn tell(kind: Kind) -> &'static str {
    match kind {
        Kind::Imp => "A shriek",
        Kind::Ghoul => "A snarl",
        Kind::Bat => "Wings",
        Kind::Spider => "Skittering",
        Kind::Mourner => "Grinding stone",
        Kind::Moth => "Fluttering",
        Kind::Wisp => "A chime",
        Kind::Heart => "A heartbeat",
        Kind::Banshee | Kind::Hag => "Wailing",
        _ => "A groan",
    }
}

/// Where a place of the field lies.
pub fn direction(at: Vec2) -> &'static str {
    let third = |fraction: f32| ((fraction * 3.0) as usize).min(2);
    [["upper left", "above", "upper right"], ["left", "ahead", "right"], ["lower left", "below", "lower right"]]
        [third(at.y)][third(at.x)]
}

/// For the page after a death: what killed the player, and what to do about it next time.
pub fn killer(kind: Kind) -> [&'static str; 2] {
    match kind {
        Kind::Imp => ["an imp", "Imps are the quickest. Mark them first."],
        Kind::Ghoul => ["a ghoul", "A snarl means the ditch, low and to the side."],
        Kind::Bat => ["a bat", "Wings mean the sky, and bats are quick."],
        Kind::Spider => ["a spider", "Skittering means the top corners."],
        Kind::Brute => ["a brute", "It takes two volleys, so mark it early."],
        Kind::Mourner => ["a mourner", "Your looks at her add up, so she can wait between them."],
        Kind::Moth => ["a moth", "Follow it without a break, or its glow fades again."],
        Kind::Banshee => ["a banshee's scream", "She drifts toward your gaze. Keep your eyes moving."],
        Kind::Warden => ["the Gravewarden", "A true heart beats, and lights up as your gaze comes near."],
        Kind::Hag => ["the Moon Hag", "Go round her face from heart to heart, and follow each."],
        _ => ["a zombie", "Do not forget the path ahead."],
    }
}

pub fn mission(mission: Mission, goal: u32) -> String {
    match mission {
        Mission::Volleys => format!("Fire {goal} volleys of three or more"),
        Mission::Wisps => format!("Catch {goal} wisps"),
        Mission::Banshees => format!("Let {goal} banshees pass unseen"),
        Mission::CloseCalls => format!("Kill {goal} enemies just before they strike"),
        Mission::Moths => format!("Burn {goal} moths"),
        Mission::Mourners => format!("Stare down {goal} mourners"),
        Mission::Warden => "Fell the Gravewarden".into(),
        Mission::Dawn => "See the dawn".into(),
    }
}

pub fn reward(reward: Reward) -> String {
    match reward {
        Reward::Perk(unlocked) => format!("the perk {}", perk(unlocked)[0]),
        Reward::HeadStart => "a perk at the start of each night".into(),
        Reward::HarderNight => "the harder night".into(),
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use super::*;

    #[test]
    fn all_that_a_run_shows_has_a_phrase() {
        let legs = &zr_rules::Tuning::built_in().night.as_ref().unwrap().legs;
        let mut texts: Vec<_> = legs.iter().map(|leg| leg.name.as_str()).filter(|name| !name.is_empty()).collect();
        texts.extend(Lesson::VARIANTS.iter().map(|&it| lesson(it)));
        texts.extend(Route::VARIANTS.iter().flat_map(|&it| route(it)));
        texts.extend(Perk::VARIANTS.iter().flat_map(|&it| perk(it)));
        texts.extend(Kind::VARIANTS.iter().flat_map(|&it| boss(it).into_iter().chain([tell(it)])));
        texts.extend((0..9).map(|ninth| direction(Vec2::new((ninth % 3) as f32, (ninth / 3) as f32) / 2.0)));
        for english in texts {
            assert!(zr_assets::PHRASES.contains(&format!(" = \"{english}\"")), "{english}");
        }
    }
}
