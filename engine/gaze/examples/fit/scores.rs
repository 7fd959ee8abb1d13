//! Scores fits on the trials that they left out, as given and as other trackers would have seen them.

use std::fmt;
use std::sync::Arc;

use rand::SeedableRng;
use rand_pcg::Pcg32;
use zr_gaze::internals::Model;

use crate::agreement::{Agreement, Errors};
use crate::linear::Linear;
use crate::noise::Noise;
use crate::trials::{Pair, Trial, settled_labels};

/// Makes the trial that some tracker would have given.
type Condition = fn(&Pair, &mut Pcg32) -> Trial;

const CONDITIONS: [(&str, Condition); 9] = [
    ("clean", |pair, _| pair.clean.clone()),
    ("noisy", |pair, _| pair.noisy.clone()),
    ("noisy, second seed", |pair, rng| Noise::white(0.3).added_to(pair.clean.clone(), rng)),
    ("noisy, third seed", |pair, rng| Noise::white(0.3).added_to(pair.clean.clone(), rng)),
    ("noise of 0.5 degrees", |pair, rng| Noise::white(0.5).added_to(pair.clean.clone(), rng)),
    ("a GP3's noise", |pair, rng| Noise::GP3.added_to(pair.clean.clone(), rng)),
    ("noisy, 30 Hz", |pair, rng| Noise::white(0.3).added_to(pair.clean.at_rate(30.0), rng)),
    ("noisy, 150 Hz", |pair, rng| Noise::white(0.3).added_to(pair.clean.at_rate(150.0), rng)),
    ("noisy, 500 Hz", |pair, rng| Noise::white(0.3).added_to(pair.clean.at_rate(500.0), rng)),
];

#[derive(Default)]
pub struct Scores {
    conditions: [Agreements; CONDITIONS.len()],
    /// The linear rival, on the noisy trials.
    linear: Agreement,
    errors: Errors,
    /// Seeds the noise of each trial.
    trials: u64,
}

#[derive(Default)]
struct Agreements {
    settled: Agreement,
    provisional: Agreement,
}

impl Scores {
    pub fn add(&mut self, pair: &Pair, model: &Arc<Model>, linear: &Linear) {
        self.trials += 1;
        let mut rng = Pcg32::seed_from_u64(self.trials);
        for ((_, condition), agreements) in CONDITIONS.iter().zip(&mut self.conditions) {
            let trial = condition(pair, &mut rng);
            let samples = trial.filtered(model);
            let provisional: Vec<_> = samples.iter().map(|sample| sample.label).collect();
            agreements.settled.add(&trial, &settled_labels(&samples), pair.is_image);
            agreements.provisional.add(&trial, &provisional, pair.is_image);
        }
        self.linear.add(&pair.noisy, &linear.labels(&pair.noisy, model), pair.is_image);
        let samples = pair.noisy.filtered(model);
        self.errors.add(&pair.clean, samples.iter().map(|sample| sample.raw.valid.then_some(sample.point)));
    }
}

impl fmt::Display for Scores {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for ((name, _), Agreements { settled, provisional }) in CONDITIONS.iter().zip(&self.conditions) {
            writeln!(out, "{name}\n  settled:     {settled}\n  provisional: {provisional}")?;
        }
        write!(out, "noisy, by a linear model\n  settled:     {}\nnoisy, {}", self.linear, self.errors)
    }
}
