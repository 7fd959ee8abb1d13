"""One round with one program: the gaze jumps from side to side, and each jump is timed until the screen shows it."""

import random
import statistics
import time
from collections.abc import Callable, Sequence
from contextlib import closing
from itertools import pairwise
from typing import NamedTuple

from desktop import REFRESH_HZ, Desktop, Process, RigError, Size, open_desktop
from tracker import Tracker

REFRESH_S = 1 / REFRESH_HZ
READ_SCREEN_EVERY_S = 0.0002
# A program compiles its shaders and finds the display's beat in this time.
WARM_UP_S = 3.0
PATIENCE_S = 20.0


class Setup(NamedTuple):
    window: Size
    has_compositor: bool
    moves_pointer: bool
    tracker_hz: float
    jumps: int


class Figures(NamedTuple):
    p50_ms: float
    p95_ms: float
    # The frames that stayed on the screen for more than a refresh and a half.
    uneven_percent: float
    frames_per_s: float
    # The program's processor time for each second that passed.
    cores: float


class Round:
    def __init__(self, setup: Setup, desktop: Desktop, tracker: Tracker, program: Process) -> None:
        self._setup = setup
        self._desktop = desktop
        self._tracker = tracker
        self._program = program
        self._frame_was_white = False
        self._frames_s: list[float] = []
        self._looks_right = False
        self._random = random.Random()

    def measure(self) -> Figures:
        self._watch_until(lambda: len(self._frames_s) > 1, "draw the square that flips; give it --photodiode")
        if not self._setup.moves_pointer:
            self._watch_until(lambda: self._tracker.is_streaming, "ask the tracker for gaze; give it --gaze {gaze}")
        self._move()
        self._watch_for(WARM_UP_S)
        self._time_a_jump()

        self._frames_s.clear()
        began_s = time.monotonic()
        processor_before_s = self._program.processor_s()
        latencies_ms = [1e3 * self._time_a_jump() for _ in range(self._setup.jumps)]
        elapsed_s = time.monotonic() - began_s
        intervals_s = [later - earlier for earlier, later in pairwise(self._frames_s)]
        if not intervals_s:
            raise RigError(f"{self._program.name} stopped flipping its second square")
        return Figures(
            p50_ms=statistics.median(latencies_ms),
            p95_ms=statistics.quantiles(latencies_ms, n=100, method="inclusive")[94],
            uneven_percent=100 * statistics.fmean(interval_s > 1.5 * REFRESH_S for interval_s in intervals_s),
            frames_per_s=len(self._frames_s) / elapsed_s,
            cores=(self._program.processor_s() - processor_before_s) / elapsed_s,
        )

    def _time_a_jump(self) -> float:
        # The pause varies by a whole number of refreshes, so that a jump is equally likely at any moment of one.
        self._watch_for(self._random.uniform(5, 8) * REFRESH_S)
        squares = self._desktop.squares
        self._looks_right = not self._looks_right
        asked_s = time.monotonic()
        was_shown_already = squares.gaze_is_white() == self._looks_right
        self._move()
        self._watch_until(lambda: squares.gaze_is_white() == self._looks_right, "show the jump in its first square")
        moved_s = asked_s if self._setup.moves_pointer else self._tracker.moved_s
        if was_shown_already or moved_s is None:
            raise RigError(f"{self._program.name} changed its first square with no jump to answer")
        return time.monotonic() - moved_s

    def _move(self) -> None:
        x = 0.75 if self._looks_right else 0.25
        if self._setup.moves_pointer:
            self._desktop.mouse.move_to(round(x * self._setup.window.width), self._setup.window.height // 2)
        else:
            self._tracker.look_at(x)

    def _watch_for(self, seconds: float) -> None:
        end_s = time.monotonic() + seconds
        while time.monotonic() < end_s:
            self._watch()

    def _watch_until(self, is_done: Callable[[], bool], task: str) -> None:
        give_up_s = time.monotonic() + PATIENCE_S
        while not is_done():
            if time.monotonic() > give_up_s:
                raise RigError(f"in {PATIENCE_S:.0f} s, {self._program.name} did not {task}")
            self._watch()

    def _watch(self) -> None:
        self._program.check_alive()
        self._tracker.serve(READ_SCREEN_EVERY_S)
        if self._desktop.squares.frame_is_white() != self._frame_was_white:
            self._frame_was_white = not self._frame_was_white
            self._frames_s.append(time.monotonic())


def measure(command: Sequence[str], setup: Setup) -> Figures:
    """Runs the command on a desktop of its own, with {gaze}, {port} and {window} filled in."""
    with (
        open_desktop(setup.window, setup.has_compositor) as desktop,
        closing(Tracker(setup.tracker_hz, setup.window)) as tracker,
    ):
        gaze = "pointer" if setup.moves_pointer else f"gp3:127.0.0.1:{tracker.port}"
        for blank, value in {"{gaze}": gaze, "{port}": str(tracker.port), "{window}": str(setup.window)}.items():
            command = [word.replace(blank, value) for word in command]
        with closing(Process(command, desktop.environment)) as program:
            return Round(setup, desktop, tracker, program).measure()
