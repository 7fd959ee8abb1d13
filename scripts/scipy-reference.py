#!/usr/bin/env python3
"""Prints game/lab/src/analysis/statistics/tests/scipy.jsonl: seeded samples, with SciPy's results for them."""

import json
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import linalg, optimize, stats
from statsmodels.stats.anova import AnovaRM
from statsmodels.stats.multitest import multipletests

Sample = NDArray[np.float64]
Figures = dict[str, Any]

# Up to here the game's rank tests are exact. With ties SciPy is exact only by trying every permutation.
EXACT_N_MAX = 50
EVERY_PERMUTATION = stats.PermutationMethod(n_resamples=np.inf)


def figures(result: Any, **more: Any) -> Figures:
    return {"statistic": result.statistic, "p": result.pvalue, **more}


def t_figures(result: Any, effect: float, n: float, df: float) -> Figures:
    t = effect * n**0.5

    def limit(share: float) -> float:
        return float(optimize.brentq(lambda shift: stats.nct.cdf(t, df, shift) - share, t - 6, t + 6) / n**0.5)

    interval, limits = list(result.confidence_interval()), [limit(0.975), limit(0.025)]
    return figures(result, df=[result.df], interval=interval, effect=effect, effect_interval=limits)


def method(values: Sample, approximate: str) -> Any:
    if len(values) > EXACT_N_MAX:
        return approximate
    return "exact" if len(set(values)) == len(values) else EVERY_PERMUTATION


def repeated(groups: Sample) -> Figures:
    k, n = groups.shape
    long = pd.DataFrame([(i, j, groups[j, i]) for i in range(n) for j in range(k)], columns=["who", "what", "value"])
    f = AnovaRM(long, "value", "who", ["what"]).fit().anova_table["F Value"].iloc[0]
    roots = np.linalg.eigvalsh(np.cov(linalg.helmert(k) @ groups))
    df = roots.sum() ** 2 / (roots**2).sum()
    return {"statistic": f, "df": [df, df * (n - 1)], "p": stats.f.sf(f, df, df * (n - 1)), "effect": f / (f + n - 1)}


def expected(groups: Sample, ps: Sample) -> Figures:
    first, second, third = groups[:3]
    n, shorter, differences = len(first), second[1:], np.round(first - second, 9)
    signed = differences[differences != 0]
    u = stats.mannwhitneyu(first, shorter, method=method(np.concatenate([first, shorter]), "asymptotic"))
    d = stats.ttest_ind(first, shorter).statistic / (n * (n - 1) / (2 * n - 1)) ** 0.5
    anova, kruskal = stats.f_oneway(first, shorter, third), stats.kruskal(first, shorter, third)
    friedman = stats.friedmanchisquare(*groups)
    ranks = stats.rankdata(abs(signed))
    return {
        "se": stats.sem(first),
        "median": np.median(first),
        "holm": multipletests(ps, method="holm")[1].tolist(),
        "shapiro": list(stats.shapiro(first)),
        "paired_t": t_figures(stats.ttest_rel(first, second), differences.mean() / differences.std(ddof=1), n, n - 1),
        "wilcoxon": figures(
            stats.wilcoxon(signed, method=method(abs(signed), "asymptotic")),
            effect=(ranks * np.sign(signed)).sum() / ranks.sum(),
        ),
        "welch_t": t_figures(stats.ttest_ind(first, shorter, equal_var=False), d, n * (n - 1) / (2 * n - 1), 2 * n - 3),
        "mann_whitney": figures(u, effect=2 * u.statistic / (n * (n - 1)) - 1),
        "anova": figures(anova, effect=2 * anova.statistic / (2 * anova.statistic + 3 * n - 4)),
        "kruskal": figures(kruskal, effect=kruskal.statistic / (3 * n - 2)),
        "repeated": repeated(groups),
        "friedman": figures(friedman, effect=friedman.statistic / (n * (len(groups) - 1))),
    }


def main() -> None:
    dice = np.random.default_rng(1)
    for n, k, decimals in [(3, 3, 4), (5, 3, 4), (9, 4, 0), (11, 3, 4), (20, 5, 4), (70, 3, 0)]:
        spread = dice.gamma(3, 1, (k, n)) * np.linspace(1, 1.6, k)[:, None]
        groups = np.round(spread + dice.normal(0, 1, n), decimals)
        ps = np.round(dice.uniform(0, 0.4, k), 2)
        case = {"groups": groups.tolist(), "ps": ps.tolist(), "expected": expected(groups, ps)}
        print(json.dumps(case, default=float))


if __name__ == "__main__":
    main()
