#!/usr/bin/env python3
"""Prints game/lab/src/analysis/statistics/tests/anova.jsonl: seeded designs, with statsmodels' and pingouin's results.

Between factors are named b0, b1 and so on, and within factors w0, w1 and so on.
Beside scripts/requirements.txt, it needs pingouin 0.7.
"""

import itertools
import json
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
import pingouin
from numpy.typing import NDArray
from scipy import linalg, stats
from statsmodels.formula.api import ols
from statsmodels.stats.anova import AnovaRM, anova_lm

Figures = dict[str, Any]

# The levels of the between factors and of the within factors, and the size of each group.
DESIGNS: list[tuple[list[int], list[int], list[int]]] = [
    ([], [4], [9]),
    ([], [2, 3], [8]),
    ([], [3, 3], [10]),
    ([], [2, 3, 2, 2], [5]),
    ([2], [3], [6, 6]),
    ([2], [3], [4, 9]),
    ([3], [4], [5, 3, 7]),
    ([2, 3], [], [3, 5, 2, 4, 6, 3]),
    ([2, 2, 2, 2], [], [2, 3, 1, 2, 4, 2, 2, 3, 1, 2, 3, 2, 2, 4, 2, 3]),
    ([2, 2], [2, 3], [3, 5, 2, 4]),
]


@dataclass
class Design:
    between: list[int]
    within: list[int]
    groups: list[tuple[int, ...]]
    values: NDArray[np.float64]

    @property
    def between_names(self) -> list[str]:
        return [f"b{index}" for index in range(len(self.between))]

    @property
    def within_names(self) -> list[str]:
        return [f"w{index}" for index in range(len(self.within))]

    def long(self) -> Any:
        people = enumerate(zip(self.groups, self.values, strict=True))
        rows = [(who, *group, *cell, y) for who, (group, ys) in people for cell, y in zip(cells(self.within), ys)]
        return pd.DataFrame(rows, columns=["who", *self.between_names, *self.within_names, "y"])


def cells(levels: list[int]) -> list[tuple[int, ...]]:
    return list(itertools.product(*map(range, levels)))


def entry(source: str, effect: str, **figures: Any) -> Figures:
    between, within = ([int(index) for index in re.findall(rf"\b{kind}(\d)", effect)] for kind in "bw")
    return {"source": source, "between": between, "within": within, "figures": figures}


def repeated(design: Design) -> Iterator[Figures]:
    table = AnovaRM(design.long(), "y", "who", design.within_names).fit().anova_table
    for name, row in table.iterrows():
        yield entry("AnovaRM", name, f=row["F Value"], df=[row["Num DF"], row["Den DF"]], p=row["Pr > F"])


def linear_models(design: Design) -> Iterator[Figures]:
    """Neither library has a mixed analysis of three factors, so each within contrast gets a linear model of its own."""
    formula = "y ~ " + " * ".join(f"C({name}, Sum)" for name in design.between_names)
    people = pd.DataFrame(design.groups, columns=design.between_names)
    for chosen in itertools.product([False, True], repeat=len(design.within)):
        contrasts: Any = np.ones((1, 1))
        for levels, is_chosen in zip(design.within, chosen, strict=True):
            contrasts = np.kron(contrasts, linalg.helmert(levels) if is_chosen else np.full((1, levels), levels**-0.5))
        scores = contrasts @ design.values.T
        fits = [ols(formula, people.assign(y=y)).fit() for y in scores]
        type2, type3 = (sum(anova_lm(fit, typ=kind)[["sum_sq", "df"]] for fit in fits) for kind in (2, 3))
        yield from stratum(" ".join(itertools.compress(design.within_names, chosen)), type2, type3)


def stratum(within: str, type2: Any, type3: Any) -> Iterator[Figures]:
    ss_error, df_error = type3.loc["Residual"]
    for term, (ss, df) in type3.drop("Residual").iterrows():
        f = ss / df / (ss_error / df_error)
        figures = {"ss_error": ss_error, "df": [df, df_error], "f_type3": f, "p_type3": stats.f.sf(f, df, df_error)}
        if term in type2.index:
            figures["ss"] = type2.loc[term, "sum_sq"]
        if within or term != "Intercept":
            yield entry("anova_lm", f"{term} {within}", **figures)


def by_pingouin(design: Design) -> Iterator[Figures]:
    long = design.long()
    for size in ["np2", "ng2"]:
        if design.between:
            table = pingouin.mixed_anova(long, "y", "w0", "who", "b0", correction=True, effsize=size)
        else:
            table = pingouin.rm_anova(long, "y", design.within_names, "who", correction=True, effsize=size)
        for _, row in table.dropna(subset="F").iterrows():
            name = row["Source"].replace("Interaction", "b0 w0")
            figures = {"f": row["F"], "p": row["p_unc"], size: row[size]}
            factors = [factor for factor in design.within_names if factor in name]
            if any(design.within[design.within_names.index(factor)] > 2 for factor in factors):
                figures |= {"gg": [row["eps"], row["p_GG_corr"]], "w": row["W_spher"], "mauchly_p": row["p_spher"]}
                if not design.between:
                    figures["hf"] = [pingouin.epsilon(long, "y", factors, "who", correction="hf")]
            yield entry("pingouin", name, **figures)


def main() -> None:
    dice = np.random.default_rng(1)
    for between, within, sizes in DESIGNS:
        groups = [group for group, size in zip(cells(between), sizes, strict=True) for _ in range(size)]
        count = math.prod(within)
        means = np.repeat(dice.normal(5, 0.7, (len(sizes), count)), sizes, axis=0)
        noise = dice.normal(0, np.linspace(0.5, 2, count), means.shape) + dice.normal(0, 1, (len(groups), 1))
        design = Design(between, within, groups, np.round(means + noise, 2))
        expected = list(linear_models(design) if between else repeated(design))
        if within and len(between) + len(within) <= 2:
            expected += by_pingouin(design)
        print(json.dumps({**vars(design), "values": design.values.tolist(), "expected": expected}, default=float))


if __name__ == "__main__":
    main()
