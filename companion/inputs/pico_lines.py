"""Reads the serial lines between a Pico and the box, with no clock or port."""

import re
from typing import get_args

from companion.core.settings import Role
from companion.protocol.device_events import Edge, Event, SerialLink, Turn, Unplugged

SOURCE = "pico"
HELLO = b"HELLO 1\n"
GREETING = b"HELLO companion 1"
LAMP_ON, LAMP_OFF = b"LAMP on\n", b"LAMP off\n"
SWITCH = re.compile(rf"(DOWN|UP) ({'|'.join(get_args(Role))})".encode())
TURN = re.compile(rb"TURN ([+-]?\d+)")
LONGEST_LINE = 64
MOST_CLICKS = 1000
"""No hand turns further between two lines, so a larger number is noise."""


class Listener:
    """Makes events of the bytes from one opening of one port."""

    def __init__(self) -> None:
        self.greetings = 0
        self._unfinished = b""
        self._held: set[str] = set()

    def hear(self, data: bytes, now: float) -> list[Event]:
        """Takes the next bytes, and returns the events of the lines that they complete."""
        *lines, rest = (self._unfinished + data).split(b"\n")
        # One byte too many is enough to remember that the line is to be dropped.
        self._unfinished = rest[: LONGEST_LINE + 1]
        events = (self._read(line.strip(), now) for line in lines if len(line) <= LONGEST_LINE)
        return [event for event in events if event is not None]

    def _read(self, line: bytes, now: float) -> Event | None:
        if line == GREETING:
            return self._greeted()
        if not self.greetings:
            return None
        if match := SWITCH.fullmatch(line):
            down, role = match[1] == b"DOWN", match[2].decode()
            if down != (role in self._held):
                self._held ^= {role}
                return Edge(SOURCE, role, down, now)
        elif match := TURN.fullmatch(line):
            clicks = int(match[1])
            if 0 < abs(clicks) <= MOST_CLICKS:
                return Turn(clicks, now)
        return None

    def _greeted(self) -> Event | None:
        self.greetings += 1
        if self.greetings == 1:
            return SerialLink(True)
        # A Pico that has restarted will never send the UP that it owes.
        held, self._held = self._held, set()
        return Unplugged(SOURCE) if held else None
