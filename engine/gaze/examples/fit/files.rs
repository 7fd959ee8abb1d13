//! Writes the fitted numbers where the filter embeds them.

use std::path::Path;

use zr_gaze::internals::{CUE_NAMES, Model, Motion, Network, Thresholds, UNITS};

const CREDIT: &str = "# Written by the `fit` example, from the Lund 2013 data as labelled by its coder RA (Andersson, Larsson,\n\
    # Holmqvist, Stridh and Nystrom 2017, doi:10.3758/s13428-016-0738-9).\n";

pub fn write(Model { motion, networks, thresholds }: &Model) -> std::io::Result<()> {
    let labels: String = networks.iter().zip(1..).map(|(network, number)| tables(network, number)).collect();
    let filter = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/filter");
    std::fs::write(filter.join("motion.txt"), list(&Motion::NAMES, &motion.0))?;
    std::fs::write(filter.join("thresholds.txt"), list(&Thresholds::NAMES, &thresholds.0))?;
    std::fs::write(filter.join("labels.txt"), format!("{CREDIT}{labels}"))
}

fn tables(network: &Network, number: usize) -> String {
    let units = |layer: &'static str| (1..=UNITS).map(move |unit| format!("{layer} {unit}"));
    let features_and_memory = || units("feature").chain(units("memory"));
    let scores = "To fixation, saccade, pursuit and blink at the newest step, and then at each of the two before";
    [
        format!("# Network {number}\n"),
        table("From the cues to the features", CUE_NAMES.map(String::from), &network.features),
        table("To the memory's gates, and then to its candidates", features_and_memory(), &network.update),
        table("To the summary", features_and_memory(), &network.summary),
        table(scores, units("summary"), &network.scores),
    ]
    .concat()
}

fn list(names: &[&str], values: &[f32]) -> String {
    format!("{CREDIT}{}", names.iter().zip(values).map(|(name, &value)| row(name, &[value])).collect::<String>())
}

fn table<const OUT: usize>(title: &str, inputs: impl IntoIterator<Item = String>, rows: &[[f32; OUT]]) -> String {
    let names = inputs.into_iter().chain(["bias".into()]);
    format!("# {title}\n{}", names.zip(rows).map(|(name, weights)| row(&name, weights)).collect::<String>())
}

fn row(name: &str, numbers: &[f32]) -> String {
    format!("{name}:{}\n", numbers.iter().map(|number| format!(" {number:.4}")).collect::<String>())
}
