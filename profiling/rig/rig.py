"""Times programs from a jump of the gaze to the change on a virtual screen, and compares them.

A PROGRAM is `runner`, `expedition`, `night` or `bevy`, which the rig builds, with any further flags in the same quotes.
Or it is a command of your own, in which {gaze}, {port} and {window} are filled in. profiling/README.md explains the
method.
"""

import argparse
import json
import os
import re
import shlex
import signal
import statistics
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from desktop import REFRESH_HZ, SQUARE_PX, RigError, Size
from measurement import Figures, Setup, measure

REPOSITORY = Path(__file__).resolve().parents[2]
PLAY = "play --gaze {gaze} --window {window} --quality low --seed 1 --invulnerable --photodiode"
# What a GP3 that is sold as 60 Hz really sends.
GP3_HZ = 60.9
CHECK_DELAY_MS = 20
CHECK_TOLERANCE_MS = 2


def build(package: Path, binary: str, target: Path) -> str:
    flags = ["--release", "--locked", "--bin", binary, "--target-dir", str(target)]
    if subprocess.run(["cargo", "build", *flags], cwd=package, check=False).returncode != 0:
        raise RigError(f"cannot build {binary}")
    return str(target / "release" / binary)


def command_of(program: str, game: str | None, bevy: str | None) -> list[str]:
    """`game` and `bevy` are binaries to use in place of a new build."""
    target = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY / "target")).resolve()
    match shlex.split(program):
        case []:
            raise RigError("a program is empty")
        case ["runner" | "expedition" | "night" as name, *flags]:
            mode = [] if name == "runner" else ["--mode", name]
            return [game or build(REPOSITORY, "zombie-runner", target), *PLAY.split(), *mode, *flags]
        case ["bevy", *flags]:
            binary = bevy or build(REPOSITORY / "profiling/rig/bevy", "bevy-squares", target / "bevy")
            return [binary, "{gaze}", "{window}", *flags]
        case command:
            return command


def compare(programs: list[str], commands: list[list[str]], setup: Setup, rounds: int) -> list[Figures]:
    """Returns each figure's median over the rounds. The programs take turns, so that a slow spell falls on all."""
    results: list[list[Figures]] = [[] for _ in programs]
    for number in range(1, rounds + 1):
        for program, command, own in zip(programs, commands, results, strict=True):
            own.append(measure(command, setup))
            print(f"Round {number} of {rounds}, {program}: p50 {own[-1].p50_ms:.1f} ms", file=sys.stderr)
    return [Figures(*map(statistics.median, zip(*own, strict=True))) for own in results]


def floor_ms(setup: Setup) -> dict[str, float]:
    """What a program that took no time would get: a jump waits for the compositor's next frame."""
    refresh_ms = 1000 / REFRESH_HZ if setup.has_compositor else 0.0
    return {"p50_ms": 0.5 * refresh_ms, "p95_ms": 0.95 * refresh_ms}


def ratios(figures: Figures, first: Figures) -> dict[str, float]:
    return {
        "p50_ratio": figures.p50_ms / first.p50_ms,
        "p95_ratio": figures.p95_ms / first.p95_ms,
        "cores_ratio": figures.cores / max(first.cores, 0.001),
    }


def print_table(programs: list[str], results: list[Figures], setup: Setup) -> None:
    source = "the pointer" if setup.moves_pointer else f"a GP3 at {setup.tracker_hz:g} Hz"
    desktop = f"under Weston at {REFRESH_HZ} Hz" if setup.has_compositor else "with no compositor"
    print(f"From {source} to the screen, {desktop}, at {setup.window}:\n")
    print("  p50 ms  p95 ms  uneven  frames/s  cores   p50, p95 and cores over the first's")
    floor = floor_ms(setup)
    print(f"{floor['p50_ms']:8.1f}{floor['p95_ms']:8.1f}{'':48}the floor")
    for program, it in zip(programs, results, strict=True):
        own = f"{it.p50_ms:8.1f}{it.p95_ms:8.1f}{it.uneven_percent:7.1f}%{it.frames_per_s:10.1f}{it.cores:7.2f}"
        relative = "".join(f"{ratio:7.2f}" for ratio in ratios(it, results[0]).values())
        print(f"{own}{relative}  {program}")


def print_json(programs: list[str], results: list[Figures], setup: Setup) -> None:
    def rounded(figures: dict[str, float]) -> dict[str, float]:
        return {name: round(value, 3) for name, value in figures.items()}

    rows = [
        {"program": program, **rounded(figures._asdict() | ratios(figures, results[0]))}
        for program, figures in zip(programs, results, strict=True)
    ]
    print(json.dumps({"setup": setup._asdict(), "floor": rounded(floor_ms(setup)), "programs": rows}))


def check_delay(plain: Figures, delayed: Figures) -> None:
    added_ms = delayed.p50_ms - plain.p50_ms
    finding = f"a delay of {CHECK_DELAY_MS} ms was measured as {added_ms:.1f} ms"
    if abs(added_ms - CHECK_DELAY_MS) > CHECK_TOLERANCE_MS:
        raise RigError(f"{finding}; try again on an idle machine")
    print(f"The check passed: {finding}.", file=sys.stderr)


def window_size(text: str) -> Size:
    sides = re.fullmatch(r"(\d+)x(\d+)", text)
    if not sides or min(map(int, sides.groups())) < 2 * SQUARE_PX:
        raise argparse.ArgumentTypeError(f"give a size such as 640x360, with sides of at least {2 * SQUARE_PX}")
    return Size(*map(int, sides.groups()))


def at_least(least: int, kind: Callable[[str], float]) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not least <= kind(text) < float("inf"):
            raise argparse.ArgumentTypeError(f"give at least {least}")
        return kind(text)

    return number


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="profiling/rig/run", description=__doc__)
    add = parser.add_argument
    add("programs", metavar="PROGRAM", nargs="*", help="what to time (default: runner)")
    add("--no-compositor", action="store_true", help="leave Weston out, to time a program's own work")
    add("--pointer", action="store_true", help="move the mouse in place of the gaze")
    add("--rate", metavar="HZ", type=at_least(1, float), default=GP3_HZ, help="the tracker's (default: %(default)s)")
    add("--window", metavar="WxH", type=window_size, default="640x360", help="in pixels (default: %(default)s)")
    add("--rounds", metavar="N", type=at_least(1, int), default=3, help="of each program (default: %(default)s)")
    add("--jumps", metavar="N", type=at_least(2, int), default=100, help="in each round (default: %(default)s)")
    add("--game", metavar="FILE", help="a zombie-runner binary to use in place of a new build")
    add("--bevy", metavar="FILE", help="a bevy-squares binary to use in place of a new build")
    add("--json", action="store_true", help="print JSON in place of the table")
    add("--check", action="store_true", help=f"check the rig: --gaze-delay {CHECK_DELAY_MS} must add that much")
    arguments = parser.parse_intermixed_args()
    if arguments.check and (arguments.programs or arguments.pointer):
        parser.error("--check times the runner's gaze, so it takes neither a program nor --pointer")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    # The wait for a refresh would blur the difference that the check looks for.
    has_compositor = not (arguments.no_compositor or arguments.check)
    setup = Setup(arguments.window, has_compositor, arguments.pointer, arguments.rate, arguments.jumps)
    programs = arguments.programs or ["runner"]
    if arguments.check:
        programs.append(f"runner --gaze-delay {CHECK_DELAY_MS}")
    commands = [command_of(program, arguments.game, arguments.bevy) for program in programs]
    results = compare(programs, commands, setup, arguments.rounds)
    (print_json if arguments.json else print_table)(programs, results, setup)
    if arguments.check:
        check_delay(*results)


if __name__ == "__main__":
    # Unwinding ends the servers, which the signal's default action would leave running.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        main()
    except RigError as error:
        sys.exit(f"The rig stopped: {error}")
    except KeyboardInterrupt:
        sys.exit("The rig was interrupted.")
