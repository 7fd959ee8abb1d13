//! Descriptive statistics and significance tests. All tests are two-sided, and each gives `None` where its data cannot support it.

mod descriptive;
mod factorial;
mod normality;
mod parametric;
mod projection;
mod psychometric;
mod ranks;
mod significance;
mod sphericity;

pub(crate) use descriptive::{Description, centred, mean, median};
pub(crate) use factorial::{Effect, Subject, factorial_anova};
pub(crate) use normality::shapiro_wilk;
pub(crate) use parametric::{one_way_anova, paired_t, repeated_anova, welch_t};
pub(crate) use psychometric::{PSYCHOMETRIC_METHOD, Psychometric, fit_psychometric};
pub(crate) use ranks::{friedman, kruskal_wallis, mann_whitney, wilcoxon};
pub(crate) use significance::{Test, holm};

#[cfg(test)]
mod tests;
