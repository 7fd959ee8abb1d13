"""The game's markers, as liblsl receives them."""

import json
import subprocess

import pylsl
import pytest
from conftest import wait_for


def inlet():
    (stream,) = wait_for(lambda: pylsl.resolve_byprop("type", "Markers", timeout=0.3))
    assert (stream.name(), stream.channel_count(), stream.nominal_srate()) == ("ZombieRunner", 1, 0)
    return pylsl.StreamInlet(stream)


def read_until(markers, words):
    """Each marker's text and stamp, up to the one that has the words."""
    read = []
    while not read or words not in read[-1][0]:
        values, stamp = markers.pull_sample(timeout=60)
        read.append((values[0], stamp))
    return read


def test_the_markers_are_the_whole_log_at_the_times_of_display(game):
    # A compositor is what tells the time of display.
    game.start_program("weston", "--backend=x11-backend.so", "--use-pixman", "--no-config", "--socket=compositor")
    wait_for((game.folder / "compositor").exists)
    game.environment["WAYLAND_DISPLAY"] = "compositor"
    playing = game.play("--gaze pointer --seed 1 --seconds 5 --lsl-out")
    markers = read_until(inlet(), '"summary"')
    received_s = pylsl.local_clock()
    game.finish(playing)
    assert [text for text, _ in markers] == game.log()
    assert 0 < received_s - markers[-1][1] < 30

    frames = game.table("frames.csv")
    offsets_s = []
    for text, stamp in markers:
        frame = next(frame for frame in frames if float(frame["t_s"]) >= json.loads(text)["t"] - 5e-5)
        if frame["display_is_measured"] == "1":
            offsets_s.append(stamp - float(frame["display_s"]))
    assert len(set(offsets_s)) > 1 and offsets_s == pytest.approx([offsets_s[0]] * len(offsets_s), abs=2e-4)


def test_a_studys_steps_are_markers_with_their_condition_and_no_participant(game):
    steps = "[{ kind = 'runs', seconds = 1, condition = 'calm' }]"
    (game.folder / "s.toml").write_text(f"version = 1\ngaze = 'pointer'\nconditions.calm = {{}}\nsteps = {steps}\n")
    game.start("study run s.toml --participant secret --window 320x180 --lsl-out")
    markers = inlet()
    read = read_until(markers, '"page"')
    keys = ["xdotool", "search", "--sync", "--name", "^Zombie", "windowfocus", "--sync", "sleep", "1", "key", "Return"]
    subprocess.run(keys, env=game.environment, check=True, timeout=60)
    read += read_until(markers, '"end"')
    events = [json.loads(text) for text, _ in read]
    steps = [(it["shows"], it["condition"], it.get("recording")) for it in events if it["event"] == "step"]
    assert steps == [("page", "calm", None), ("play", "calm", "step-001-001"), ("end", "", None)]
    assert events[-2]["event"] == "summary" and "secret" not in str(events)


def test_nothing_listens_unless_it_is_asked_to(game):
    def listeners_during(arguments):
        playing = game.start(f"play --window 320x180 --events log.jsonl {arguments}")
        wait_for(lambda: (game.folder / "log.jsonl").exists() and (game.folder / "log.jsonl").read_text())
        list_sockets = ["ss", "--listening", "--tcp", "--udp", "--numeric", "--processes"]
        sockets = subprocess.check_output(list_sockets, text=True)
        playing.kill()
        playing.wait()
        (game.folder / "log.jsonl").unlink()
        return {line.split()[4] for line in sockets.splitlines() if f"pid={playing.pid}," in line}

    assert listeners_during("") == set()
    assert listeners_during("--gaze udp") == {"127.0.0.1:4243"}
    assert any(address.startswith("0.0.0.0:") for address in listeners_during("--lsl-out"))
