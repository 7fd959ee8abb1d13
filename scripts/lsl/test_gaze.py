"""Gaze from liblsl's outlets, described as the real connectors describe theirs."""

import math
from itertools import pairwise

import pylsl
import pytest
from conftest import wait_for

TOBII_PRO = [
    {"label": f"{eye}_{name}", "eye": eye, **rest}
    for eye in ("left", "right")
    for name, rest in [
        ("x", {"type": "ScreenX", "unit": "screencoords"}),
        ("y", {"type": "ScreenY", "unit": "screencoords"}),
        ("pupil", {"type": "pupilsize"}),
    ]
]
STREAM_ENGINE = [{"label": axis, "type": "screen", "unit": "normalized"} for axis in "xy"]
EYELINK = [
    {"label": label, "type": "eyetracking"}
    for label in [
        *("leftEyeX", "leftEyeY", "rightEyeX", "rightEyeY", "leftPupilArea", "rightPupilArea"),
        *("pixelsPerDegreeX", "pixelsPerDegreeY", "eyelink_timestamp", "LSL_timestamp"),
    ]
]
PUPIL = [
    {"label": f"norm_pos_{axis}", "type": f"Screen{axis.upper()}", "unit": "normalized", "coordinate_system": "world"}
    for axis in "xy"
]


def resting_at(x):
    return lambda _: ([x, 0.5], pylsl.local_clock())


def test_every_sample_of_a_fast_tobii_on_a_foreign_clock_is_recorded(game, connect):
    def sample(count):
        right = [math.nan] * 3 if count % 100 < 10 else [0.75, 0.5, 4]
        return [0.25, 0.5, 2 + count % 1000 / 1000, *right], 1.7e9 + count / 1200

    connect("Tobii", TOBII_PRO, sample, kind="Eyetracker", rate=1200, source_id="serial-7")
    game.finish(game.play("--gaze lsl --seconds 2"))
    rows = sorted(game.table("paused-gaze.csv") + game.table("gaze.csv"), key=lambda row: int(row["sample"]))
    counts = [round(1000 * (float(row["left_pupil_mm"]) - 2)) for row in rows]
    assert len(rows) > 2000 and all((later - earlier) % 1000 == 1 for earlier, later in pairwise(counts))
    assert {(float(row["x"]), row["right_pupil_mm"]) for row in rows} == {(0.5, "4"), (0.25, "")}
    steps_s = sorted(float(later["true_s"]) - float(earlier["true_s"]) for earlier, later in pairwise(rows))
    assert steps_s[len(steps_s) // 2] == pytest.approx(1 / 1200, rel=0.01)
    assert game.header()["tracker_names"][0].startswith("Tobii serial-7 on ")
    game.finish(game.start("replay run --headless"))


def test_an_eyelinks_pixels_are_laid_on_the_monitor_and_its_repeats_count_once(game, connect):
    def sample(count):
        taken = count // 2
        return [0, 0, 200, 450, 0, 1 + taken, 35, 35, 4 * taken, pylsl.local_clock()], pylsl.local_clock()

    connect("EyeLink", EYELINK, sample, rate=500)
    game.finish(game.play("--gaze lsl:eyelink --seconds 1"))
    rows = game.table("gaze.csv")[2:]
    assert {(float(row["x"]), float(row["y"]), row["left_x"]) for row in rows} == {(0.25, 0.75, "")}
    assert {int(b["right_pupil_size"]) - int(a["right_pupil_size"]) for a, b in pairwise(rows)} == {1}
    assert {row["capture_is_measured"] for row in game.table("latency.csv")} <= {"1", "true"}


def test_a_stream_that_goes_away_is_found_again_and_no_other_takes_its_place(game, connect):
    first = connect("Mine", STREAM_ENGINE, resting_at(0.25), kind="gaze", rate=0)
    connect("pupil_capture", PUPIL, resting_at(0.5))
    playing = game.play("--gaze lsl --seconds 3")
    wait_for(lambda: any('"connected"' in line for line in game.log()))
    first.close()
    connect("Theirs", STREAM_ENGINE, resting_at(0.5))
    wait_for(lambda: '"Mine" is not found' in playing.stderr.readline())
    connect("Mine", STREAM_ENGINE, resting_at(0.75))
    game.finish(playing)
    assert {float(row["x"]) for row in game.table("gaze.csv")} - {0.25} == {0.75}


def test_streams_are_listed_and_those_that_cannot_be_taken_say_why(game, connect):
    connect("pupil_capture", PUPIL, resting_at(0.5))
    connect("Bob's eyes", STREAM_ENGINE, resting_at(0.5))
    connect("Other", STREAM_ENGINE, resting_at(0.5))
    connect("Brain", [{"label": "Cz"}], None, kind="EEG")
    lines = game.finish(game.start("gaze list"))[0].splitlines()
    flags = ["--gaze 'lsl:Bob'\\''s eyes'", "--gaze lsl:Other", "--gaze lsl:pupil_capture"]
    assert [line.split("\t")[0] for line in lines] == flags and "camera on the head" in lines[2]
    play = "play --window 320x180 --seconds 1 --gaze"
    assert "2 gaze streams: Bob's eyes, Other" in game.finish(game.start(f"{play} lsl"), status=1)[1]
    assert "camera on the head" in game.finish(game.start(f"{play} lsl:pupil_capture"), status=1)[1]


def test_the_settings_map_a_stream_that_describes_nothing(game, connect):
    connect("Odd", [{}] * 3, lambda _: ([7, -256, 192], pylsl.local_clock()), kind="Position")
    (game.folder / "zombie-runner").mkdir()
    mapping = 'stream = "Odd"\nx = 2\ny = 3\norigin = "centre"\nscreen_px = [1024, 768]'
    (game.folder / "zombie-runner/settings.toml").write_text(f"version = 1\n[gaze.lsl]\n{mapping}\n")
    game.finish(game.play("--gaze lsl --seconds 0.5"))
    assert {(float(row["x"]), float(row["y"])) for row in game.table("gaze.csv")} == {(0.25, 0.25)}
    connect("Other", STREAM_ENGINE, resting_at(0.5))
    assert game.finish(game.start("gaze list"))[0].endswith("It can be used.\n")
