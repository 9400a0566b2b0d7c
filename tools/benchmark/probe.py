"""Runs the box or the baseline with stopwatches on its sound and frames, and a finger on pin 5.

python -m tools.benchmark.probe box|slow-disk|baseline PRESSES SECONDS_APART ARGUMENTS...
"""

import json
import os
import random
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from gpiozero import Device
from gpiozero.pins.mock import MockFactory

SYNC_SECONDS = 0.5
log: dict[str, list[Any]] = {"presses": [], "sounds": [], "frames": []}


def after(owner: Any, name: str, note: Callable[[Any], object]) -> None:
    """Wraps a function of `owner`, so that `note` is given the result of each call."""
    original = getattr(owner, name)

    def watched(*arguments: Any) -> Any:
        result = original(*arguments)
        note(result)
        return result

    setattr(owner, name, watched)


def note_sound(_: object) -> None:
    log["sounds"].append(time.monotonic())


def note_frame(changed: Any) -> None:
    log["frames"].append((time.monotonic(), time.thread_time(), changed.h if changed else 240))


def finger(presses: int, apart: float) -> None:
    """Presses the button so many times, then prints the log and ends the process."""
    time.sleep(2)
    pin, chance = Device.pin_factory.pin(5), random.Random(1)
    for _ in range(presses):
        log["presses"].append(time.monotonic())
        pin.drive_low()
        time.sleep(0.06)
        pin.drive_high()
        time.sleep(apart + chance.random() / 30)  # At any moment of the baseline's frame.
    print(json.dumps(log), flush=True)
    os._exit(0)


def main() -> None:
    subject, presses, apart, *arguments = sys.argv[1:]
    Device.pin_factory = MockFactory()
    threading.Thread(target=finger, args=(int(presses), float(apart)), daemon=True).start()
    # Only the subject is imported, so that neither carries the other's modules.
    if subject == "baseline":
        from tools.benchmark import baseline

        after(baseline, "beep", note_sound)
        after(baseline, "write", note_frame)
        sys.argv[1:] = arguments
        baseline.main()
    from companion import commands
    from companion.audio.mixer import Mixer
    from companion.displays.framebuffer import Framebuffer
    from companion.storage.journal.writer import Appender

    after(Mixer, "play", note_sound)
    after(Framebuffer, "write", note_frame)
    if subject == "slow-disk":
        after(Appender, "append", lambda _: time.sleep(SYNC_SECONDS))
    commands.main(arguments)


if __name__ == "__main__":
    main()
