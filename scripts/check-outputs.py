#!/usr/bin/env python3
"""Opens a recording in pandas, its BIDS export in pymovements, and tests reports again with SciPy and pingouin."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pingouin as pg
import pymovements as pm
from scipy import stats


def check_recording(folder: Path) -> None:
    gaze, latency = pd.read_csv(folder / "gaze.csv"), pd.read_csv(folder / "latency.csv")
    joined = gaze.merge(latency, on="sample")
    assert len(joined) > 0.9 * len(gaze) and (joined.t_s - joined.capture_s).abs().max() < 0.05
    assert pd.read_json(folder / "events.jsonl", lines=True).event.equals(pd.read_csv(folder / "events.csv").event)
    assert (pd.read_csv(folder / "feedback.csv").gaze_to_feedback_ms > 0).all()
    assert pd.read_csv(folder / "frames.csv").t_s.is_monotonic_increasing


def check_bids(folder: Path) -> None:
    samples = next(folder.glob("sub-*/beh/*eye2_physio.tsv.gz"))
    about = json.loads(samples.with_suffix("").with_suffix(".json").read_text())
    screen = json.loads(next(folder.glob("sub-*/beh/*_events.json")).read_text())["StimulusPresentation"]
    (width_px, height_px), (width_m, height_m) = screen["ScreenResolution"], screen["ScreenSize"]
    distance_m, rate_hz = screen["ScreenDistance"], about["SamplingFrequency"]
    gaze = pm.gaze.from_csv(
        samples,
        pm.Experiment(width_px, height_px, 100 * width_m, 100 * height_m, 100 * distance_m, "upper left", rate_hz),
        time_column="timestamp",
        time_unit="s",
        pixel_columns=["x_coordinate", "y_coordinate"],
        read_csv_kwargs={"separator": "\t", "has_header": False, "new_columns": about["Columns"], "null_values": "n/a"},
    )
    gaze.pix2deg()
    # The stored recording's eyes rest at 0.5, 0.46 of the screen.
    expected = [0, np.degrees(np.arctan(-0.04 * height_m / distance_m))]
    np.testing.assert_allclose(gaze.samples["position"][0].to_list(), expected, atol=0.02)


def check_report(folder: Path) -> None:
    means = pd.read_csv(folder / "runs.csv").pivot_table("kill_ratio", "participant", "condition")
    tests = pd.read_csv(folder / "tests.csv").set_index(["measure", "conditions", "test"]).p
    for name, test in [("paired t", stats.ttest_rel), ("Wilcoxon signed-rank", stats.wilcoxon)]:
        expected = test(means["gaze"], means["no-gaze"]).pvalue
        np.testing.assert_allclose(tests["kill ratio", "gaze − no-gaze", name], expected, rtol=1e-4)


def check_paper(folder: Path) -> None:
    """Tests a mixed design again with pingouin, and opens the workbook and every plot."""
    measures, anova = pd.read_csv(folder / "measures.csv"), pd.read_csv(folder / "anova.csv")
    assert anova.measure.nunique() > 10
    for measure, ours in anova.groupby("measure"):
        values = measures[measures.measure == measure]
        theirs = pg.mixed_anova(values, dv="value", within="delay", between="pace", subject="participant")
        np.testing.assert_allclose(ours.F, theirs.F, rtol=1e-3, atol=1e-5, err_msg=str(measure))
    np.testing.assert_allclose(pd.read_excel(folder / "summary.xlsx", "anova").F, anova.F, rtol=1e-6)
    plots = [ElementTree.parse(path).getroot().tag for path in folder.glob("figures/*.svg")]
    assert len(plots) > 20 and set(plots) == {"{http://www.w3.org/2000/svg}svg"}


if __name__ == "__main__":
    for check, argument in zip([check_recording, check_bids, check_report, check_paper], sys.argv[1:], strict=True):
        check(Path(argument))
