//! Descriptive statistics and significance tests. All tests are two-sided, and each gives `None` where its data cannot support it.

mod descriptive;
mod normality;
mod parametric;
mod ranks;
mod significance;

pub(crate) use descriptive::{Description, centred, mean, median};
pub(crate) use normality::shapiro_wilk;
pub(crate) use parametric::{one_way_anova, paired_t, repeated_anova, welch_t};
pub(crate) use ranks::{friedman, kruskal_wallis, mann_whitney, wilcoxon};
pub(crate) use significance::{Test, holm};

#[cfg(test)]
mod tests;
