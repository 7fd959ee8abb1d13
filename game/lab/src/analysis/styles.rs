//! Play styles: k-means over spans of play, with k chosen by the silhouette.

use linfa::DatasetBase;
use linfa::metrics::SilhouetteScore;
use linfa::traits::{Fit, Predict};
use linfa_clustering::KMeans;
use ndarray::Array2;
use zr_rules::expedition::{Derived, Scale, Styles};

use super::statistics::Description;

/// More spans are thinned out evenly, because the silhouette's cost grows with the square of their number.
const SPANS_MAX: usize = 800;
/// The fewest spans that a style may have on average.
const SPANS_A_STYLE_MIN: usize = 3;

pub(crate) struct Clustering {
    pub(crate) styles: Styles,
    /// `None` with too few spans to tell two styles apart.
    pub(crate) silhouette: Option<f64>,
}

/// The mean and the deviation by which `values` are standardised.
pub(crate) fn scale_of(values: impl Iterator<Item = f32>) -> Scale {
    let Description { mean, sd, .. } = Description::of(&values.map(f64::from).collect::<Vec<_>>());
    Scale { mean: mean.unwrap_or(0.0) as f32, deviation: sd.filter(|&sd| sd > 1e-4).unwrap_or(1.0) as f32 }
}

impl Clustering {
    pub(crate) fn of(spans: &[Derived]) -> Self {
        let scales = std::array::from_fn(|feature| scale_of(spans.iter().filter_map(|span| span.0[feature])));
        let mut styles = Styles { scales, centres: vec![[0.0; _]] };
        let kept = spans.iter().step_by(spans.len().div_ceil(SPANS_MAX).max(1));
        let points = Array2::from(kept.map(|span| styles.standardise(span).map(f64::from)).collect::<Vec<_>>());
        let tries =
            (2..=Styles::MAX.min(points.nrows() / SPANS_A_STYLE_MIN)).filter_map(|count| cluster(&points, count));
        let best = tries.max_by(|a, b| a.0.total_cmp(&b.0));
        let silhouette = best.as_ref().map(|best| best.0);
        styles.centres = best.map_or(styles.centres, |best| best.1);
        Self { styles, silhouette }
    }
}

/// The silhouette, and the centres with the commonest first. `linfa` uses a fixed seed, so the result repeats.
fn cluster(points: &Array2<f64>, count: usize) -> Option<(f64, Vec<[f32; Derived::NAMES.len()]>)> {
    let distinct: std::collections::BTreeSet<_> =
        points.rows().into_iter().map(|row| row.mapv(f64::to_bits).to_vec()).collect();
    if distinct.len() <= count {
        return None;
    }
    let fitted = KMeans::params(count).fit(&DatasetBase::from(points.view())).ok()?;
    let labels = fitted.predict(points);
    let mut order: Vec<_> =
        (0..count).map(|style| (labels.iter().filter(|&&label| label == style).count(), style)).collect();
    order.sort_by_key(|style| std::cmp::Reverse(style.0));
    // A cluster of one span is an outlier, not a style.
    if order.last()?.0 <= 1 {
        return None;
    }
    let silhouette: f64 = DatasetBase::new(points.view(), labels).silhouette_score().ok()?;
    let centres =
        order.iter().map(|&(_, style)| std::array::from_fn(|feature| fitted.centroids()[[style, feature]] as f32));
    silhouette.is_finite().then(|| (silhouette, centres.collect()))
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn it_finds_as_many_styles_as_there_are_whatever_the_units() {
        let mut rng = rand_pcg::Pcg32::seed_from_u64(1);
        for count in 2..=5 {
            let mut span = |index: usize| {
                let level = |feature: usize| f32::from(feature % count == index % count) + rng.random_range(0.0..0.2);
                let levels: [f32; 15] = std::array::from_fn(level);
                Derived(std::array::from_fn(|feature| Some(levels[feature] * 3_f32.powi(feature as i32))))
            };
            let spans: Vec<_> = (0..60).map(&mut span).collect();
            let Clustering { styles, silhouette } = Clustering::of(&spans);
            assert!(styles.centres.len() == count && silhouette > Some(0.7), "{count}: {silhouette:?}");
            assert!((count..60).all(|index| styles.of(Some(&spans[index])) == styles.of(Some(&spans[index - count]))));
        }
    }

    #[test]
    fn spans_that_are_all_alike_or_too_few_are_one_style() {
        for count in [0, 1, 5, 40] {
            let it = Clustering::of(&vec![Derived([Some(1.0); _]); count]);
            assert_eq!((it.styles.centres.len(), it.silhouette), (1, None));
        }
    }
}
