//! Whether the differences between repeated measures vary alike, and the corrections of an F test where they do not.

use statrs::distribution::{ChiSquared, ContinuousCDF, FisherSnedecor};

use super::projection::{Basis, dot};

/// A share of a variance, or a part of a degree of freedom, this small is rounding.
const NEGLIGIBLE: f64 = 1e-12;

/// The corrections of Greenhouse and Geisser (`gg`) and of Huynh and Feldt (`hf`), each with its corrected p.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sphericity {
    pub(crate) epsilon_gg: f64,
    pub(crate) p_gg: f64,
    /// With Lecoutre's amendment for several groups, and at most 1.
    pub(crate) epsilon_hf: f64,
    pub(crate) p_hf: f64,
    /// Mauchly's W and its p. There are none if the participants are too few for so many measures.
    pub(crate) mauchly: Option<[f64; 2]>,
}

impl Sphericity {
    /// `residuals` has a column for each contrast, taken from the groups' own means, which leaves each `residual_df`.
    pub(super) fn of(residuals: &[Vec<f64>], residual_df: f64, f: f64, df: [f64; 2]) -> Option<Self> {
        let contrasts = Some(residuals.len() as f64).filter(|&count| count > 1.0)?;
        let trace: f64 = residuals.iter().map(|column| dot(column, column)).sum();
        let squares: f64 = residuals.iter().flat_map(|a| residuals.iter().map(|b| (dot(a, b) / trace).powi(2))).sum();
        let epsilon_gg = (1.0 / (contrasts * squares)).min(1.0);
        let spare_df = (residual_df - contrasts * epsilon_gg).max(NEGLIGIBLE.sqrt());
        let unbiased = ((residual_df + 1.0) * contrasts * epsilon_gg - 2.0) / (contrasts * spare_df);
        let epsilon_hf = unbiased.max(epsilon_gg).min(1.0);
        let corrected = |epsilon: f64| Some(FisherSnedecor::new(df[0] * epsilon, df[1] * epsilon).ok()?.sf(f));
        Some(Self {
            epsilon_gg,
            p_gg: corrected(epsilon_gg)?,
            epsilon_hf,
            p_hf: corrected(epsilon_hf)?,
            mauchly: mauchly(residuals, residual_df, trace / contrasts),
        })
    }
}

/// The p is from the first two terms of Box's series.
fn mauchly(residuals: &[Vec<f64>], residual_df: f64, mean_ss: f64) -> Option<[f64; 2]> {
    let d = Some(residuals.len() as f64).filter(|&count| count <= residual_df)?;
    let mut basis = Basis::default();
    let mut log_w = 0.0;
    for column in residuals {
        // The product of these shares is the determinant that W needs.
        let share = basis.add(column).powi(2) / mean_ss;
        if share < NEGLIGIBLE {
            return Some([0.0, 0.0]);
        }
        log_w += share.ln();
    }
    let scale = residual_df - (2.0 * d * d + d + 2.0) / (6.0 * d);
    let weight =
        (d * d - 4.0) * (d - 1.0) * (2.0 * d.powi(3) + 6.0 * d * d + 3.0 * d + 2.0) / (288.0 * (scale * d).powi(2));
    let df = d * (d + 1.0) / 2.0 - 1.0;
    let tail = |df| Some(ChiSquared::new(df).ok()?.sf(-scale * log_w));
    let p = tail(df)? + weight * (tail(df + 4.0)? - tail(df)?);
    Some([log_w.exp().min(1.0), p.clamp(0.0, 1.0)])
}
