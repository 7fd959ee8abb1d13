//! Fits the filter to labelled trials, and rewrites `src/filter/motion.txt` and `labels.txt`. Before that
//! it fits anew without each quarter of the participants, and prints the figures on those left out.
//!
//!     cargo run --release -p zr-gaze --features internals --example fit -- FOLDER
//!
//! FOLDER has `clean` and `noisy`, each with the same `KIND_PARTICIPANT_NAME.csv` files of `t_s,x,y,valid,label`.

mod agreement;
mod train;
mod trials;

use std::error::Error;
use std::path::Path;

use zr_gaze::Label;
use zr_gaze::internals::{CUE_NAMES, Labeller, Motion};

use crate::agreement::{Agreement, Errors};
use crate::trials::{Pair, Trial};

const FOLDS: usize = 4;
const CREDIT: &str = "# Written by the `fit` example, from the Lund 2013 data as labelled by its coder RA (Andersson, Larsson,\n\
    # Holmqvist, Stridh and Nystrom 2017, doi:10.3758/s13428-016-0738-9).\n";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("name the folder that holds clean and noisy")?;
    let pairs = trials::read(Path::new(&folder))?;
    let mut participants: Vec<_> = pairs.iter().map(|pair| &pair.participant).collect();
    participants.sort();
    participants.dedup();

    let mut clean = Agreement::default();
    let mut noisy = Agreement::default();
    let mut errors = Errors::default();
    for fold in 0..FOLDS {
        let is_held =
            |pair: &&Pair| participants.iter().skip(fold).step_by(FOLDS).any(|&name| *name == pair.participant);
        let (held, rest): (Vec<_>, Vec<_>) = pairs.iter().partition(is_held);
        let (motion, labeller) = fit(&rest);
        for pair in held {
            clean.add(&pair.clean, &labels(&pair.clean, motion, &labeller), pair.is_image);
            noisy.add(&pair.noisy, &labels(&pair.noisy, motion, &labeller), pair.is_image);
            errors.add(&pair.clean, &pair.noisy, motion);
        }
    }
    println!(
        "On {} participants, each left out of its fit:\nclean: {clean}\nnoisy: {noisy}\n{errors}",
        participants.len()
    );

    let (motion, labeller) = fit(&pairs.iter().collect::<Vec<_>>());
    let row = |name: &str, numbers: &[f32]| {
        format!("{name}:{}\n", numbers.iter().map(|number| format!(" {number:.4}")).collect::<String>())
    };
    let motion: String = Motion::NAMES.iter().zip(motion.0).map(|(name, value)| row(name, &[value])).collect();
    let hidden: String =
        CUE_NAMES.iter().chain(&["bias"]).zip(&labeller.hidden).map(|(name, weights)| row(name, weights)).collect();
    let units = (1..labeller.output.len()).map(|unit| format!("unit {unit}")).chain(["bias".into()]);
    let output: String = units.zip(&labeller.output).map(|(name, weights)| row(&name, weights)).collect();
    let labels = format!(
        "# From each cue to the hidden units\n{hidden}# From each unit to fixation, saccade, pursuit and blink\n{output}"
    );
    let filter = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/filter");
    std::fs::write(filter.join("motion.txt"), format!("{CREDIT}{motion}"))?;
    Ok(std::fs::write(filter.join("labels.txt"), format!("{CREDIT}{labels}"))?)
}

fn fit(pairs: &[&Pair]) -> (Motion, Labeller) {
    let motion = train::motion(pairs);
    (motion, train::labeller(pairs, motion))
}

fn labels(trial: &Trial, motion: Motion, labeller: &Labeller) -> Vec<Label> {
    let later = trial.filtered(motion).into_iter().skip(1);
    let mut labels: Vec<_> = later.map(|(_, cues)| cues.map_or(Label::Blink, |cues| labeller.label(&cues))).collect();
    labels.push(labels.last().copied().unwrap_or_default());
    labels
}
