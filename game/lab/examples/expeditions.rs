//! Plays many simulated expeditions, and prints the figures of `docs/performance.md`. The argument is the number of seeds.

use zr_lab::analysis::expeditions::Batch;
use zr_players::PlayerKind;
use zr_rules::expedition::{Adaptation, Director, Setup};

fn main() {
    let seeds = std::env::args().nth(1).and_then(|count| count.parse().ok()).unwrap_or(100);
    let cases = [
        (Director::Skill, false, true),
        (Director::Skill, true, true),
        (Director::Skill, false, false),
        (Director::Random, false, true),
        (Director::Choice, false, true),
        (Director::Attention, false, true),
    ];
    println!(
        "player  director   adapt  variety  completed  clearings  off curve  repeats  other level  stalled  x real  adaptations a run"
    );
    for ((director, adapt, variety), player) in
        cases.into_iter().flat_map(|case| [PlayerKind::Novice, PlayerKind::Expert].map(|it| (case, it)))
    {
        let mut setup = Setup::default();
        let started = std::time::Instant::now();
        setup.director = director;
        setup.adapt = adapt;
        setup.variety = variety;
        let it = Batch::play(setup, player, 1..=seeds);
        let each: Vec<_> = it
            .adaptations
            .iter()
            .map(|(name, count): (&Adaptation, _)| format!("{name} {:.1}", f64::from(*count) / seeds as f64))
            .collect();
        println!(
            "{player:<8}{director:<11}{adapt:<7}{variety:<9}{:>9}{:>11.1}{:>11.3}{:>9.2}{:>13}{:>9}{:>8.0}  {}",
            it.completed,
            f64::from(it.clearings) / seeds as f64,
            it.off_curve(),
            it.repeats(),
            it.misjudged,
            it.stalled,
            it.seconds / started.elapsed().as_secs_f64(),
            each.join(", "),
        );
    }
}
