//! Least squares by Gram and Schmidt's method: the part of a column of numbers that other columns explain.

/// Columns of length 1 at right angles, which span the columns that were added.
#[derive(Default)]
pub(super) struct Basis {
    axes: Vec<Vec<f64>>,
}

impl Basis {
    /// Gives the length of the part of `column` that is new. If there is none, the basis is of no further use.
    pub(super) fn add(&mut self, column: &[f64]) -> f64 {
        let mut axis = self.residuals(column);
        let length = dot(&axis, &axis).sqrt();
        for value in &mut axis {
            *value /= length;
        }
        self.axes.push(axis);
        length
    }

    /// What is left of `column` after the best fit.
    pub(super) fn residuals(&self, column: &[f64]) -> Vec<f64> {
        let mut residuals = column.to_vec();
        for axis in &self.axes {
            let reach = dot(axis, &residuals);
            for (residual, step) in residuals.iter_mut().zip(axis) {
                *residual -= reach * step;
            }
        }
        residuals
    }

    /// The sum of squares of `column` that the last `count` columns explain and the earlier ones do not.
    pub(super) fn explained_by_last(&self, count: usize, column: &[f64]) -> f64 {
        self.axes.iter().rev().take(count).map(|axis| dot(axis, column).powi(2)).sum()
    }
}

impl<'a> FromIterator<&'a Vec<f64>> for Basis {
    fn from_iter<I: IntoIterator<Item = &'a Vec<f64>>>(columns: I) -> Self {
        let mut basis = Self::default();
        for column in columns {
            basis.add(column);
        }
        basis
    }
}

pub(super) fn dot(first: &[f64], second: &[f64]) -> f64 {
    first.iter().zip(second).map(|(first, second)| first * second).sum()
}
