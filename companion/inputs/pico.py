"""A Pico on a serial port: its knob and switches, and its lamp."""

import threading
import time
from contextlib import suppress

from companion.device import Device, Post
from companion.inputs.pico_lines import LAMP_OFF, LAMP_ON, SOURCE
from companion.inputs.pico_ports import HELLO_SECONDS, SILENT, Link, Search
from companion.log import log
from companion.protocol.device_events import Event, SerialLink, Unplugged
from companion.protocol.effects import Effect, Lamp

IDLE_SECONDS = 1.0
PATIENCE_SECONDS = 3.0
"""How long a port may fail unremarked. A Pico takes a moment to start, and udev to grant it."""
SECONDS_PER_EVENT = 0.0005
"""A port that floods is read no faster than this, so events cannot pile up before the loop."""
MOST_EVENTS_WITHOUT_PAUSE = 2


class Pico(Device):
    """Reads and writes the port on a thread of its own. The loop only says what the lamp does."""

    def __init__(self, port: str | None) -> None:
        self._port = port
        self._post: Post = lambda event: None
        self._lit = False
        self._link: Link | None = None
        self._link_lock = threading.Lock()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="pico", daemon=True)

    def start(self, post: Post) -> None:
        self._post = post
        self._thread.start()

    def apply(self, effect: Effect, now: float) -> None:
        if isinstance(effect, Lamp) and effect.on != self._lit:
            self._lit = effect.on
            self._wake()

    def close(self) -> None:
        self._closing.set()
        if self._wake():
            self._thread.join(timeout=1)  # Long enough to put the lamp out.

    def _wake(self) -> bool:
        """Interrupts the thread's wait for bytes. Returns whether there was a Pico to wait for."""
        with self._link_lock, suppress(OSError):
            if self._link:
                self._link.interrupt()
                return True
        return False

    def _run(self) -> None:
        while found := self._find():
            link, events = found
            self._link = link
            with suppress(Exception):  # However the line fails, the Pico has gone.
                self._serve(link, events)
            with self._link_lock:
                self._link = None
            self._post(Unplugged(SOURCE))
            self._post(SerialLink(False))
            link.close()
            self._closing.wait(0.1)  # A port that answers and fails at once must not spin.

    def _find(self) -> tuple[Link, list[Event]] | None:
        """Searches until a Pico answers, and returns its link and first events. None at closing."""
        search = Search(self._port)
        complained = False
        untroubled_at = time.monotonic()
        while not self._closing.is_set():
            began = time.monotonic()
            if found := search.round():
                return found
            if not search.troubles:
                untroubled_at = began
            for port, trouble in search.troubles.items():
                is_certain = self._port and trouble != SILENT
                has_lasted = began - untroubled_at > PATIENCE_SECONDS
                if not complained and (is_certain or has_lasted):
                    log.warning("No Pico: %s %s", port, trouble)
                    complained = True
            pause = HELLO_SECONDS if search.troubles else IDLE_SECONDS
            self._closing.wait(began + pause - time.monotonic())
        search.close()
        return None

    def _serve(self, link: Link, events: list[Event]) -> None:
        """Passes on events and sets the lamp, until the Pico goes or the box closes."""
        shown = None
        while not self._closing.is_set():
            for event in events:
                self._post(event)
            if len(events) > MOST_EVENTS_WITHOUT_PAUSE:
                self._closing.wait(len(events) * SECONDS_PER_EVENT)
            # Each greeting may be a restart, which has put the lamp out.
            lamp = LAMP_ON if self._lit else LAMP_OFF
            wanted = (lamp, link.listener.greetings)
            if wanted != shown and link.send(lamp):
                shown = wanted
            events = link.receive(IDLE_SECONDS)
            if not events and link.replaced():
                return
        link.send(LAMP_OFF)
