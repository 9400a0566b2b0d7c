"""Finds serial ports that may have a Pico on them, and greets them."""

import errno
import sys
import time
from contextlib import suppress
from pathlib import Path

from companion.inputs.nodes import identity, nodes
from companion.inputs.pico_lines import HELLO, Listener
from companion.protocol.device_events import Event

DEV = Path("/dev")
MICROPYTHON_USB_ID = (0x2E8A, 0x0005)
BAUD = 115200
MOST_BYTES_A_READ = 4096
HELLO_SECONDS = 0.4
BACKLOG_SECONDS = 0.1
"""How long to wait for the backlog, which MicroPython sends 16 ms after its port is opened."""
WRITE_SECONDS = 0.05
"""How long a write may take. With 0, pyserial spins for ever on a port that is full."""
ADVICE = {
    errno.ENOENT: "is not there; plug the Pico in, or check the name",
    errno.EACCES: "may not be opened; add this user to the group dialout",
    errno.EAGAIN: "is in use by another program",
    errno.EBUSY: "is in use by another program",
}
SILENT = "does not answer; copy the firmware to the Pico, and plug it in again"


class Link:
    """An open port. Unplugging raises SerialException, OSError or termios.error."""

    def __init__(self, port: str) -> None:
        import serial  # A box with no Pico never needs it.

        self.port = port
        self.listener = Listener()
        self._torn = False
        self._serial = serial.Serial(port, BAUD, write_timeout=WRITE_SECONDS, exclusive=True)
        # Not before opening: a port that appeared in between would seem to have been replaced.
        self._identity = identity(port)

    def replaced(self) -> bool:
        """Whether the port's name has gone, or now belongs to another device."""
        return identity(self.port) != self._identity

    def drop_backlog(self) -> None:
        """Drops what the Pico wrote before the port was opened.

        Version 1.0 of the firmware greets at power-on, so its old presses would count as new ones.
        """
        time.sleep(BACKLOG_SECONDS)
        self._serial.reset_input_buffer()

    def send(self, line: bytes) -> bool:
        """Writes a line. Returns False if the far end is not reading."""
        import serial

        try:
            self._serial.write(b"\n" + line if self._torn else line)
            self._torn = False
        except serial.SerialTimeoutException:
            # The backlog is out of date, and would hold up closing the port.
            self._serial.reset_output_buffer()
            self._torn = True
        return not self._torn

    def receive(self, seconds: float) -> list[Event]:
        """Waits for some bytes, the end of the time or `interrupt`, and returns the events."""
        if self._serial.timeout != seconds:
            self._serial.timeout = seconds
        data = self._serial.read(1)
        if data:
            data += self._serial.read(min(self._serial.in_waiting, MOST_BYTES_A_READ))
        return self.listener.hear(data, time.monotonic())

    def interrupt(self) -> None:
        self._serial.cancel_read()

    def close(self) -> None:
        with suppress(Exception):
            self._serial.close()


class Search:
    """Looks for the Pico. All with MicroPython have one USB id, so each is greeted in turn."""

    def __init__(self, port: str | None) -> None:
        self.troubles: dict[str, str] = {}
        """What was wrong with each port in the last round."""
        self._port = port
        self._links: dict[str, Link] = {}
        self._seen: object = {}
        self._usb_ports: list[str] = []

    def round(self) -> tuple[Link, list[Event]] | None:
        """Greets each port once. Returns the one that answered with its events so far, or None."""
        ports = [self._port] if self._port else self._by_usb_id()
        for port, link in list(self._links.items()):
            if port not in ports or link.replaced():
                self._links.pop(port).close()
        self.troubles = {}
        for port in ports:
            try:
                if events := self._greet(port, HELLO_SECONDS / len(ports)):
                    link = self._links.pop(port)
                    self.close()
                    return link, events
                self.troubles[port] = SILENT
            except Exception as error:
                number = getattr(error, "errno", None) or 0
                self.troubles[port] = ADVICE.get(number, f"is no working serial port ({error})")
                if port in self._links:
                    self._links.pop(port).close()
        return None

    def close(self) -> None:
        while self._links:
            self._links.popitem()[1].close()

    def _greet(self, port: str, seconds: float) -> list[Event]:
        if port not in self._links:
            self._links[port] = Link(port)
            self._links[port].drop_backlog()
        link = self._links[port]
        link.send(HELLO)
        until = time.monotonic() + seconds
        events = link.receive(seconds)
        while not events and time.monotonic() < until:
            events = link.receive(seconds)
        return events

    def _by_usb_id(self) -> list[str]:
        # Asking pyserial reads hundreds of files, so on Linux it waits for a change in /dev.
        seen = nodes(DEV, "ttyACM") if sys.platform == "linux" else None
        if seen is None or seen != self._seen:
            try:
                self._usb_ports = [] if seen == {} else micropython_ports()
            except Exception:  # pyserial trips over a device that goes while it is being listed.
                return []
            self._seen = seen
        return self._usb_ports


def micropython_ports() -> list[str]:
    from serial.tools import list_ports  # A Pi with no Pico never needs it.

    ports = list_ports.comports()
    return sorted(port.device for port in ports if (port.vid, port.pid) == MICROPYTHON_USB_ID)


def find_pico(port: str | None = None, seconds: float = 2.0) -> tuple[str | None, dict[str, str]]:
    """Returns the port of a Pico that answers, or None and what is wrong with each one tried."""
    search = Search(port)
    until = time.monotonic() + seconds
    try:
        while not (found := search.round()):
            if SILENT not in search.troubles.values() or time.monotonic() >= until:
                return None, search.troubles
        found[0].close()
        return found[0].port, {}
    finally:
        search.close()
