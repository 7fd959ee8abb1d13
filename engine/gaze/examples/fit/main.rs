//! Fits the filter to labelled trials, and rewrites the three `.txt` files in `src/filter`. Before that
//! it fits anew without each quarter of the participants, and prints the figures on those left out.
//!
//!     cargo run --release -p zr-gaze --features internals --example fit -- FOLDER
//!
//! FOLDER has `clean` and `noisy`, each with the same `KIND_PARTICIPANT_NAME.csv` files of `t_s,x,y,valid,label`.

mod agreement;
mod clips;
mod files;
mod gradient;
mod linear;
mod motion;
mod noise;
mod scores;
mod synthetic;
mod thresholds;
mod train;
mod trials;

use std::error::Error;
use std::path::Path;
use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use zr_gaze::internals::Model;

use crate::clips::Clip;
use crate::linear::Linear;
use crate::scores::Scores;
use crate::trials::Pair;

const FOLDS: usize = 4;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args().nth(1).ok_or("name the folder that holds clean and noisy")?;
    let pairs = trials::read(Path::new(&folder))?;
    let mut participants: Vec<_> = pairs.iter().map(|pair| &pair.participant).collect();
    participants.sort();
    participants.dedup();

    let mut scores = Scores::default();
    for fold in 0..FOLDS {
        let is_held =
            |pair: &&Pair| participants.iter().skip(fold).step_by(FOLDS).any(|&name| *name == pair.participant);
        let (held, rest): (Vec<_>, Vec<_>) = pairs.iter().partition(is_held);
        let (model, clips) = fit(&rest);
        let linear = Linear::fit(&clips);
        for pair in held {
            scores.add(pair, &model, &linear);
        }
    }
    println!("On {} participants, each left out of its fit:\n{scores}", participants.len());

    let (model, _) = fit(&pairs.iter().collect::<Vec<_>>());
    Ok(files::write(&model)?)
}

/// Gives the model and the clips that it was trained on. It is seeded, so the same trials give the same model.
fn fit(pairs: &[&Pair]) -> (Arc<Model>, Vec<Clip>) {
    let mut rng = Pcg32::seed_from_u64(1);
    let motion = motion::fit(pairs);
    let clips = clips::draw(pairs, motion, &mut rng);
    let networks = std::array::from_fn(|_| train::network(&clips, &mut rng));
    let mut model = Model { motion, networks, thresholds: thresholds::FIRST_GUESS };
    model.thresholds = thresholds::fit(pairs, &model, &mut rng);
    (Arc::new(model), clips)
}
