//! Prints night's balance for simulated players: `cargo run --release -p zr-lab --example nights [FIRST_SEED [SEEDS]]`.

use std::collections::BTreeMap;
use std::ops::Range;

use zr_gaze::Geometry;
use zr_lab::analysis::NightFigures;
use zr_lab::recording::Headless;
use zr_players::{Player, PlayerKind, PlayerSpec};
use zr_rules::{Mode, RunConfig};

const BLIND_RUN_S: f64 = 240.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let number = |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse());
    let first: u64 = number(1, 1001)?;
    let seeds = first..first + number(2, 100)?;
    for (kind, eyes_only, tracker_error_deg) in [
        (PlayerKind::Expert, false, None),
        (PlayerKind::Novice, false, None),
        (PlayerKind::Expert, true, None),
        (PlayerKind::Expert, true, Some(3.5)),
        (PlayerKind::Novice, true, Some(3.5)),
    ] {
        let mut player = PlayerSpec::from(kind);
        player.tracker_error_deg = tracker_error_deg;
        let play = |seed| NightFigures::of(player, seed, |config| config.options.eyes_only.on = eyes_only);
        println!("{player}{}: {}", if eyes_only { ", eyes only" } else { "" }, describe(&each(&seeds, play)));
    }
    for fixation_s in [0.2, 0.28, 0.4, 0.5, 0.7] {
        let share = noticed_blindly(&seeds, |seed| Player::sweeper(fixation_s, seed));
        println!("a sweep with {fixation_s} s at each stop notices {share:.1}%");
    }
    // The places where things appear, and some between them.
    let places = "0.14,0.19 0.38,0.17 0.05,0.48 0.3,0.62 0.5,0.53 0.12,0.8 0.17,0.37 0.5,0.37 0.7,0.62 0.5,0.9";
    for place in places.split(' ') {
        let player = format!("stare:{place}").parse()?;
        println!("{player} notices {:.1}%", noticed_blindly(&seeds, |seed| Player::of(player, seed)));
    }
    Ok(())
}

/// Shares the seeds among the processor's cores.
fn each(seeds: &Range<u64>, play: impl Fn(u64) -> NightFigures + Sync) -> Vec<NightFigures> {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |core| seeds.clone().skip(core).step_by(cores).map(&play).collect::<Vec<_>>();
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..cores).map(|core| scope.spawn(move || share(core))).collect();
        threads.into_iter().flat_map(|thread| thread.join().expect("a simulated night does not panic")).collect()
    })
}

fn noticed_blindly(seeds: &Range<u64>, player: impl Fn(u64) -> Player + Sync) -> f64 {
    let nights = each(seeds, |seed| {
        let mut config = RunConfig::new(Mode::Night, seed);
        config.seconds = Some(BLIND_RUN_S);
        config.invulnerable = true;
        NightFigures::play(Headless::with_rates(config, player(seed), Geometry::default(), 60.0, 60.0))
    });
    percent(&nights, |night| night.noticed, |night| night.spawned)
}

fn percent(nights: &[NightFigures], part: fn(&NightFigures) -> u32, whole: fn(&NightFigures) -> u32) -> f64 {
    100.0 * f64::from(nights.iter().map(part).sum::<u32>()) / f64::from(nights.iter().map(whole).sum::<u32>())
}

fn describe(nights: &[NightFigures]) -> String {
    let median = |of: fn(&NightFigures) -> f64| {
        let mut values: Vec<_> = nights.iter().map(of).collect();
        values.sort_by(f64::total_cmp);
        values[(values.len() - 1) / 2].midpoint(values[values.len() / 2])
    };
    let mut killers = BTreeMap::<_, u32>::new();
    let mut legs = BTreeMap::<_, u32>::new();
    for (killer, leg) in nights.iter().filter_map(|night| Some((night.killer?, night.leg))) {
        *killers.entry(killer).or_default() += 1;
        *legs.entry(leg).or_default() += 1;
    }
    format!(
        "dawn in {:.0}%; notices {:.1}%, {:.1}% of them in the middle ninth; medians: {:.0} s, {:.0} blows, longest gap \
         {:.1} s, score {:.0}\n    killed by {killers:?}, in the legs {legs:?}",
        percent(nights, |night| night.reached_dawn.into(), |_| 1),
        percent(nights, |night| night.noticed, |night| night.spawned),
        percent(nights, |night| night.noticed_in_middle, |night| night.noticed),
        median(|night| night.seconds),
        median(|night| night.blows.into()),
        median(|night| night.longest_gap_s),
        median(|night| night.score as f64),
    )
}
