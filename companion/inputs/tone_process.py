"""The process that makes the buzzer's square wave: `LINE`, with orders on standard input.

It imports little, and nothing of the package, so that it starts quickly.
"""

import fcntl
import os
import select
import struct
import sys
import time
from collections.abc import Callable

ORDER = struct.Struct("dd")
"""An order is a frequency in hertz and a duty. A pipe never splits so short a write."""
MOST_ORDERS_A_READ = 4096
GPIO_V2_LINE_SET_VALUES_IOCTL = 0xC010B40F
LINE_VALUES = struct.Struct("QQ")
LOW, HIGH = LINE_VALUES.pack(0, 1), LINE_VALUES.pack(1, 1)
SHORTEST_SLEEP = 0.0001
"""Linux oversleeps by about this many seconds, which would make every soft note a loud one."""


def obey(orders: int, set_level: Callable[[bool], object]) -> None:
    """Plays the latest order until another comes, or the box has gone."""
    while data := os.read(orders, MOST_ORDERS_A_READ * ORDER.size):
        hertz, duty = ORDER.unpack(data[-ORDER.size :])
        if hertz > 0 and duty > 0:
            _sound(orders, set_level, 1 / hertz, duty)


def _sound(orders: int, set_level: Callable[[bool], object], period: float, duty: float) -> None:
    """Makes one note's wave until there is something to read from `orders`."""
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
    line = int(sys.argv[1])

    def set_level(high: bool) -> None:
        fcntl.ioctl(line, GPIO_V2_LINE_SET_VALUES_IOCTL, HIGH if high else LOW)

    try:
        obey(sys.stdin.fileno(), set_level)
    except OSError as error:
        sys.exit(f"companion: the buzzer's pin cannot be set: {error.strerror}")


if __name__ == "__main__":
    main()
