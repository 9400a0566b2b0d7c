"""A square wave on a GPIO line, since the kernel's lines have no PWM.

It is made by this file, run as a process of its own: a thread would fall silent whenever the
painter held the interpreter's lock. That process starts with the first note, and sleeps between
notes. It imports little, so that it starts quickly.
"""

import os
import select
import struct
import sys
import time
from collections.abc import Callable

ORDER = struct.Struct("dd")
"""Hertz and duty. A pipe never splits so short a write."""
GPIO_V2_LINE_SET_VALUES_IOCTL = 0xC010B40F
LINE_VALUES = struct.Struct("QQ")
SHORTEST_SLEEP = 0.0001
"""Linux oversleeps by about this much, which would make every soft note a loud one."""


class Tone:
    def __init__(self, line: int) -> None:
        """`line` is the file descriptor of a request for one line."""
        self._line = line
        self._orders: int | None = None

    def play(self, hertz: float, duty: float) -> None:
        """Until the next call. 0 for either is silence, with the line low."""
        if self._orders is not None and self._process.poll() is not None:
            self.close()
        if self._orders is None and hertz and duty:
            self._start()
        if self._orders is not None:
            os.write(self._orders, ORDER.pack(hertz, duty))

    def close(self) -> None:
        """Waits for the process to go, because it holds the line too."""
        if self._orders is not None:
            self._process.kill()
            self._process.wait()
            os.close(self._orders)
            self._orders = None

    def _start(self) -> None:
        import subprocess

        theirs, ours = os.pipe()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", __file__, str(self._line)],
                stdin=theirs,
                stdout=subprocess.DEVNULL,
                pass_fds=[self._line],
                start_new_session=True,  # Ctrl+C is for the box, which then ends this.
            )
        except OSError:
            os.close(ours)
            raise
        finally:
            os.close(theirs)
        os.set_blocking(ours, False)
        self._orders = ours


def obey(orders: int, set_level: Callable[[bool], object]) -> None:
    """Plays the latest order until another comes, or the box has gone."""
    while data := os.read(orders, 4096 * ORDER.size):
        hertz, duty = ORDER.unpack(data[-ORDER.size :])
        if hertz > 0 and duty > 0:
            _sound(orders, set_level, 1 / hertz, duty)


def _sound(orders: int, set_level: Callable[[bool], object], period: float, duty: float) -> None:
    start = time.monotonic()
    while True:
        set_level(True)
        end = time.monotonic() + period * duty
        while (left := end - time.monotonic()) > 0:
            if left > SHORTEST_SLEEP:
                time.sleep(left - SHORTEST_SLEEP)
        set_level(False)
        # Counted from the start, so that oversleeping does not lower the pitch.
        start += period * (1 + (time.monotonic() - start) // period)
        if select.select([orders], [], [], max(0, start - time.monotonic()))[0]:
            return


def main() -> None:
    from fcntl import ioctl

    line, values = int(sys.argv[1]), [LINE_VALUES.pack(level, 1) for level in (0, 1)]
    try:
        obey(0, lambda level: ioctl(line, GPIO_V2_LINE_SET_VALUES_IOCTL, values[level]))
    except OSError as error:
        sys.exit(f"companion: the buzzer's pin cannot be set: {error.strerror}")


if __name__ == "__main__":
    main()
