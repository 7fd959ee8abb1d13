"""A virtual desktop: an X server whose pixels can be read, its mouse, and a compositor on top of it."""

import ctypes
import mmap
import os
import struct
import subprocess
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import NamedTuple

REFRESH_HZ = 60
SQUARE_PX = 32
# Weston's X11 back end reports each repaint as shown 10 ms later. Only with a repaint window of the same length does
# the next repaint then come a whole refresh after the last.
WESTON_SETTINGS = """\
[core]
backend=x11-backend.so
shell=kiosk-shell.so
use-pixman=true
repaint-window=10
idle-time=0
"""


class RigError(Exception):
    """A measurement cannot go on. The text says why."""


class Size(NamedTuple):
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width}x{self.height}"


class Process:
    """A child process that must be closed. What it prints is kept, to explain a failure."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], pass_fds: Sequence[int] = ()) -> None:
        self.name = Path(command[0]).name
        self._log = os.memfd_create("log")
        try:
            self._child = subprocess.Popen(
                command, env=environment, stdout=self._log, stderr=self._log, pass_fds=pass_fds
            )
        except OSError as error:
            raise RigError(f"cannot start {command[0]}: {error.strerror}") from error

    def close(self) -> None:
        self._child.terminate()
        try:
            self._child.wait(timeout=2)
        except subprocess.TimeoutExpired:
            self._child.kill()
            self._child.wait()
        os.close(self._log)

    def check_alive(self) -> None:
        if self._child.poll() is not None:
            printed = os.pread(self._log, os.fstat(self._log).st_size, 0).decode(errors="replace")[-2000:]
            raise RigError(f"{self.name} ended with status {self._child.returncode}.\n{printed}".strip())

    def processor_s(self) -> float:
        """The time of all its threads so far, in user space and in the kernel."""
        after_name = Path(f"/proc/{self._child.pid}/stat").read_text().rsplit(")", 1)[1]
        return sum(map(int, after_name.split()[11:13])) / os.sysconf("SC_CLK_TCK")


class Squares:
    """The two photodiode squares, in the file that Xvfb uses as its screen. The file's format is XWD."""

    def __init__(self, path: Path, size: Size) -> None:
        with path.open("rb") as file:
            self._pixels = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        header: tuple[int, ...] = struct.unpack_from(">I44xI24xI", self._pixels)
        header_bytes, row_bytes, palette_entries = header
        middle_row = header_bytes + 12 * palette_entries + (size.height - SQUARE_PX // 2) * row_bytes
        # A pixel has four bytes, of which the second is green.
        self._gaze_green = middle_row + 4 * (SQUARE_PX // 2) + 1
        self._frame_green = self._gaze_green + 4 * SQUARE_PX

    def gaze_is_white(self) -> bool:
        return self._pixels[self._gaze_green] > 192

    def frame_is_white(self) -> bool:
        return self._pixels[self._frame_green] > 192


class Mouse:
    """Moves the X server's pointer as a device would, through the XTEST extension."""

    def __init__(self, display_name: str) -> None:
        self._xlib = ctypes.CDLL("libX11.so.6")
        self._xtest = ctypes.CDLL("libXtst.so.6")
        self._xlib.XOpenDisplay.restype = ctypes.c_void_p
        self._connection = ctypes.c_void_p(self._xlib.XOpenDisplay(display_name.encode()))
        if not self._connection:
            raise RigError(f"cannot connect to the X server at {display_name}")

    def move_to(self, x_px: int, y_px: int) -> None:
        self._xtest.XTestFakeMotionEvent(self._connection, 0, x_px, y_px, ctypes.c_ulong(0))
        self._xlib.XFlush(self._connection)

    def close(self) -> None:
        self._xlib.XCloseDisplay(self._connection)


class Desktop(NamedTuple):
    squares: Squares
    mouse: Mouse
    # A program with this environment opens its window here, and finds no saved settings.
    environment: dict[str, str]


@contextmanager
def open_desktop(size: Size, has_compositor: bool) -> Iterator[Desktop]:
    with ExitStack() as cleanup:
        # The screen's file lies in memory, so that no write to a disk holds the server up.
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(dir="/dev/shm")))
        environment = {name: value for name, value in os.environ.items() if not name.startswith("WAYLAND_")}
        environment |= {"XDG_RUNTIME_DIR": str(folder), "XDG_CONFIG_HOME": str(folder)}
        environment["DISPLAY"] = start_x_server(size, folder, cleanup)
        mouse = Mouse(environment["DISPLAY"])
        cleanup.callback(mouse.close)
        if has_compositor:
            environment["WAYLAND_DISPLAY"] = start_weston(size, folder, environment, cleanup)
            del environment["DISPLAY"]
        yield Desktop(Squares(folder / "Xvfb_screen0", size), mouse, environment)


def start_x_server(size: Size, folder: Path, cleanup: ExitStack) -> str:
    """Returns the display's name. The server picks a free number, and writes it down once it is ready."""
    number_file = folder / "display-number"
    with number_file.open("w") as file:
        flags = f"-screen 0 {size}x24 -displayfd {file.fileno()} -nocursor -noreset -nolisten tcp".split()
        server = Process(["Xvfb", *flags, "-fbdir", str(folder)], os.environ, [file.fileno()])
    cleanup.callback(server.close)
    while not number_file.read_text().endswith("\n"):
        server.check_alive()
        time.sleep(0.01)
    return f":{number_file.read_text().strip()}"


def start_weston(size: Size, folder: Path, environment: Mapping[str, str], cleanup: ExitStack) -> str:
    """Returns the socket's name. Weston reads its settings from XDG_CONFIG_HOME."""
    socket = folder / "wayland-rig"
    (folder / "weston.ini").write_text(WESTON_SETTINGS)
    command = ["weston", f"--socket={socket.name}", f"--width={size.width}", f"--height={size.height}"]
    weston = Process(command, environment)
    cleanup.callback(weston.close)
    while not socket.exists():
        weston.check_alive()
        time.sleep(0.01)
    return socket.name
