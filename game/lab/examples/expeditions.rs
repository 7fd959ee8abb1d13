//! Prints the expedition's balance, and how much steering matters in it, for simulated players:
//! `cargo run --release -p zr-lab --example expeditions [FIRST_SEED [SEEDS [EDITION]]]`.

use std::ops::Range;

use strum::VariantArray;
use zr_lab::analysis::expeditions::{Batch, SteeringFigures};
use zr_players::PlayerKind;
use zr_rules::expedition::{CameraKind, Director, Edition, Setup};

/// The director, and whether adaptation and variety are on.
const CASES: [(Director, bool, bool); 6] = [
    (Director::Skill, false, true),
    (Director::Skill, true, true),
    (Director::Skill, false, false),
    (Director::Random, false, true),
    (Director::Choice, false, true),
    (Director::Attention, false, true),
];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let number = |index, default| std::env::args().nth(index).map_or(Ok(default), |text| text.parse::<u64>());
    let first = number(1, 1001)?;
    let seeds = first..first + number(2, 100)?;
    let mut setup = Setup::default();
    setup.edition = Edition::try_from(u8::try_from(number(3, u8::from(Edition::LATEST).into())?)?)?;

    println!("The expert in {} s, unharmed and with no adaptation:", SteeringFigures::SECONDS);
    println!("camera    clearings  jerk, deg/s^3");
    print_rows(CameraKind::VARIANTS, |&camera| {
        let figures = SteeringFigures::of(setup.edition, camera, seeds.clone());
        format!("{camera:<10}{:>9.2}{:>15.0}", figures.clearings, figures.jerk_deg_per_s3)
    });
    println!(
        "\nplayer  director   adapt  variety  completed  clearings  off curve  repeats  other level  stalled  adaptations a run"
    );
    for (director, adapt, variety) in CASES {
        setup.director = director;
        setup.adapt = adapt;
        setup.variety = variety;
        print_rows(&[PlayerKind::Novice, PlayerKind::Expert], |&player| row(setup, player, &seeds));
    }
    Ok(())
}

/// Each row has a thread of its own.
fn print_rows<T: Sync>(cases: &[T], row: impl Fn(&T) -> String + Sync) {
    std::thread::scope(|scope| {
        for thread in cases.iter().map(|case| scope.spawn(|| row(case))).collect::<Vec<_>>() {
            println!("{}", thread.join().expect("a simulated expedition does not panic"));
        }
    });
}

fn row(setup: Setup, player: PlayerKind, seeds: &Range<u64>) -> String {
    let Setup { director, adapt, variety, .. } = setup;
    let batch = Batch::play(setup, player, seeds.clone());
    let mean = |count: u32| f64::from(count) / seeds.clone().count() as f64;
    let each: Vec<_> = batch.adaptations.iter().map(|(name, &count)| format!("{name} {:.1}", mean(count))).collect();
    format!(
        "{player:<8}{director:<11}{adapt:<7}{variety:<9}{:>9}{:>11.1}{:>11.3}{:>9.2}{:>13}{:>9}  {}",
        batch.completed,
        mean(batch.clearings),
        batch.off_curve(),
        batch.repeats(),
        batch.misjudged,
        batch.stalled,
        each.join(", "),
    )
}
