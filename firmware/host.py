"""The serial lines to and from the host. Nothing here waits, so no click is missed."""

import select
import sys

LONGEST_LINE = 32
MOST_WAITING = 32
MOST_CLICKS_A_LINE = 100
BYTES_A_PASS = 8


class Stream:
    def __init__(self, file: object, flag: int) -> None:
        self._flag = flag
        self._poller = select.poll()
        self._poller.register(file, flag)  # type: ignore[arg-type]

    def ready(self) -> bool:
        # Unlike poll, ipoll allocates nothing, so an idle Pico never stops to collect garbage.
        for _, flags in self._poller.ipoll(0):  # type: ignore[attr-defined]
            return bool(flags & self._flag)
        return False


class Inbox:
    def __init__(self) -> None:
        self._stream = Stream(sys.stdin, select.POLLIN)
        self._line = b""

    def read(self) -> bytes | None:
        """Returns a whole line if one has come. It is bytes, since reading text fails on noise."""
        for _ in range(BYTES_A_PASS):
            if not self._stream.ready():
                break
            byte = sys.stdin.buffer.read(1)
            if byte == b"\n":
                line, self._line = self._line, b""
                return line.strip() if len(line) < LONGEST_LINE else None
            if len(self._line) < LONGEST_LINE:
                self._line += byte
        return None


class Outbox:
    """Keeps lines in order while the host is not reading. Clicks wait as a sum."""

    def __init__(self) -> None:
        self.has_host = False
        """Whether a host has said hello.

        Until then all is dropped: MicroPython would keep it, and play it to the first host.
        """
        self._stream = Stream(sys.stdout, select.POLLOUT)
        self._waiting: list[str | int] = []
        self._unsent = b""

    def offer(self, line: str) -> bool:
        """Queues a line. Returns False if there is no room."""
        if not self.has_host:
            return True
        if len(self._waiting) >= MOST_WAITING:
            return False
        self._waiting.append(line)
        return True

    def turn(self, clicks: int) -> None:
        if not self.has_host:
            return
        last = self._waiting[-1] if self._waiting else None
        if isinstance(last, int):
            self._waiting[-1] = last + clicks
        else:
            self._waiting.append(clicks)

    def write(self) -> None:
        # Being ready promises room for one byte. More could stall, and lose the rest of the line.
        for _ in range(BYTES_A_PASS):
            if not (self._unsent or self._waiting) or not self._stream.ready():
                return
            self._unsent = self._unsent or self._next_line()
            sys.stdout.buffer.write(self._unsent[:1])
            self._unsent = self._unsent[1:]

    def _next_line(self) -> bytes:
        item = self._waiting.pop(0)
        if isinstance(item, str):
            return item.encode() + b"\n"
        clicks = max(-MOST_CLICKS_A_LINE, min(item, MOST_CLICKS_A_LINE))
        if clicks != item:
            self._waiting.insert(0, item - clicks)
        return f"TURN {clicks}\n".encode() if clicks else b""
