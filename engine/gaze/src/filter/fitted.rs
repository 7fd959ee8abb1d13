//! The filter's fitted numbers, read from the files that the `fit` example writes.

use std::sync::{Arc, LazyLock};

use super::network::Network;
use super::thresholds::Thresholds;
use super::tracks::Motion;

/// Networks trained apart err in different places, so their mean is better than any one of them.
pub const NETWORKS: usize = 4;

#[derive(Clone, Debug)]
pub struct Model {
    pub motion: Motion,
    pub networks: [Network; NETWORKS],
    pub thresholds: Thresholds,
}

impl Model {
    pub(super) fn fitted() -> Arc<Self> {
        static FITTED: LazyLock<Arc<Model>> = LazyLock::new(|| {
            let mut model =
                Model { motion: Motion([0.0; _]), networks: [Network::ZERO; _], thresholds: Thresholds([0.0; _]) };
            fill(&mut model.motion.0, include_str!("motion.txt"));
            fill(model.networks.iter_mut().flat_map(Network::tables_mut).flatten(), include_str!("labels.txt"));
            fill(&mut model.thresholds.0, include_str!("thresholds.txt"));
            Arc::new(model)
        });
        Arc::clone(&FITTED)
    }
}

fn fill<'a>(places: impl IntoIterator<Item = &'a mut f32>, text: &str) {
    for (place, number) in places.into_iter().zip(numbers(text)) {
        *place = number;
    }
}

/// The numbers of a fitted file, which follow the colon on each line that is not a comment.
pub(super) fn numbers(text: &str) -> impl Iterator<Item = f32> {
    let rows = text.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(':'));
    let words = rows.flat_map(|(_, numbers)| numbers.split_whitespace());
    words.map(|number| number.parse().expect("the embedded file is tested"))
}
