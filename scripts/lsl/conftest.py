"""A virtual display, the game on it, and stand-ins for trackers' connectors. scripts/check-lsl runs these tests."""

import csv
import json
import os
import socket
import subprocess
import threading
import time

import pylsl
import pytest

if [name for _, name in socket.if_nameindex() if name != "lo" and not name.endswith(("tunl0", "sit0", "tnl0"))]:
    pytest.exit("These tests search the network, so run them through scripts/check-lsl.")


def wait_for(get):
    give_up = time.monotonic() + 60
    while not (found := get()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.05)
    return found


class Connector:
    """An outlet that sends `sample(n)`, which gives the values and their stamp, or None to send nothing."""

    def __init__(self, name, channels, sample, *, kind="Gaze", rate=250, source_id="", text=False):
        info = pylsl.StreamInfo(name, kind, len(channels), rate, "string" if text else "double64", source_id)
        listed = info.desc().append_child("channels")
        for channel in channels:
            node = listed.append_child("channel")
            for key, value in channel.items():
                node.append_child_value(key, value)
        self.is_open = True
        self.thread = threading.Thread(target=self.send, args=(info, sample, rate or 90))
        self.thread.start()

    def send(self, info, sample, rate):
        outlet = pylsl.StreamOutlet(info)
        start = time.monotonic()
        count = 0
        while self.is_open:
            if sample:
                outlet.push_sample(*sample(count))
            count += 1
            time.sleep(max(0, start + count / rate - time.monotonic()))

    def close(self):
        self.is_open = False
        self.thread.join()


class Game:
    def __init__(self, folder, display):
        self.folder = folder
        self.environment = {**os.environ, "DISPLAY": display, "XDG_CONFIG_HOME": str(folder)}
        self.environment["XDG_RUNTIME_DIR"] = str(folder)
        self.environment.pop("WAYLAND_DISPLAY", None)
        self.processes = []

    def start_program(self, *words):
        process = subprocess.Popen(
            words, cwd=self.folder, env=self.environment, text=True, stdout=subprocess.PIPE, stderr=subprocess.PIPE
        )
        self.processes.append(process)
        return process

    def start(self, arguments):
        return self.start_program(os.environ["GAME"], *arguments.split())

    def play(self, arguments):
        return self.start(f"play --window 320x180 --quality low --invulnerable --record run {arguments}")

    def finish(self, process, status=0):
        """Returns the standard output and the standard error."""
        texts = process.communicate(timeout=90)
        assert process.returncode == status, texts[1]
        return texts

    def table(self, name):
        with open(self.folder / "run" / name) as file:
            return list(csv.DictReader(file))

    def log(self):
        path = self.folder / "run/events.jsonl"
        return path.read_text().splitlines() if path.exists() else []

    def header(self):
        return json.loads((self.folder / "run/recording.json").read_text())


@pytest.fixture(scope="session")
def display():
    """Its screen is 800 x 600."""
    command = "Xvfb -displayfd 1 -screen 0 800x600x24 -nolisten tcp -noreset"
    with subprocess.Popen(command.split(), text=True, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as xvfb:
        yield ":" + xvfb.stdout.readline().strip()
        xvfb.terminate()


@pytest.fixture
def game(tmp_path, display):
    game = Game(tmp_path, display)
    yield game
    for process in game.processes:
        process.kill()
        process.wait()


@pytest.fixture
def connect():
    connectors = []

    def start(*arguments, **keywords):
        connectors.append(Connector(*arguments, **keywords))
        return connectors[-1]

    yield start
    for connector in connectors:
        connector.close()
