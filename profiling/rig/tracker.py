"""A GP3 on the loopback address, with as much of the Open Gaze protocol as a client needs to stream."""

import re
import select
import socket
import time

from desktop import Size

TICKS_PER_S = 1_000_000


class Tracker:
    """It has no thread of its own, so that sending never competes with reading the screen. Call `serve` often."""

    def __init__(self, rate_hz: float, screen: Size) -> None:
        self._period_s = 1 / rate_hz
        self._answers = {
            "SCREEN_SIZE": f'X="0" Y="0" WIDTH="{screen.width}" HEIGHT="{screen.height}"',
            "TIME_TICK_FREQUENCY": f'FREQ="{TICKS_PER_S}"',
        }
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._client: socket.socket | None = None
        self._unread = b""
        self._count = 0
        self._next_sample_s = 0.0
        self._x = 0.5
        self.port: int = self._listener.getsockname()[1]
        self.is_streaming = False
        # When the first sample since `look_at` was sent.
        self.moved_s: float | None = None

    def close(self) -> None:
        self._drop_client()
        self._listener.close()

    def look_at(self, x: float) -> None:
        """From the next sample on, the gaze is this fraction of the way across the screen, half-way down."""
        self._x = x
        self.moved_s = None

    def serve(self, wait_s: float) -> None:
        """Waits at most that long for a request, and then sends a sample if one is due."""
        if self.is_streaming:
            wait_s = max(0.0, min(wait_s, self._next_sample_s - time.monotonic()))
        has_news = select.select([self._client or self._listener], [], [], wait_s)[0]
        try:
            if self._client is None:
                if has_news:
                    self._client = self._listener.accept()[0]
                    self._client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
                    self._client.settimeout(1)
            elif has_news:
                self._answer(self._client)
            elif self.is_streaming and time.monotonic() >= self._next_sample_s:
                self._send_sample(self._client)
        except OSError:
            self._drop_client()

    def _drop_client(self) -> None:
        if self._client:
            self._client.close()
        self._client = None
        self._unread = b""
        self.is_streaming = False

    def _answer(self, client: socket.socket) -> None:
        received = client.recv(4096)
        if not received:
            raise ConnectionResetError
        requests, _, self._unread = (self._unread + received).rpartition(b"\n")
        for name, values in re.findall(r'ID="(\w+)"([^/]*)/>', requests.decode(errors="replace")):
            client.sendall(f'<ACK ID="{name}" {self._answers.get(name, values.strip())} />\r\n'.encode())
            if name == "ENABLE_SEND_DATA":
                self.is_streaming = 'STATE="1"' in values

    def _send_sample(self, client: socket.socket) -> None:
        now_s = time.monotonic()
        self._count += 1
        self._next_sample_s += self._period_s
        if self._next_sample_s < now_s:
            # A camera does not make up for the pictures that it missed.
            self._next_sample_s = now_s + self._period_s
        if self.moved_s is None:
            self.moved_s = now_s
        stamps = f'CNT="{self._count}" TIME_TICK="{round(now_s * TICKS_PER_S)}"'
        client.sendall(f'<REC {stamps} BPOGX="{self._x}" BPOGY="0.5" BPOGV="1" />\r\n'.encode())
