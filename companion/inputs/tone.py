"""A square wave on a GPIO line, since the kernel's lines have no PWM.

A process of its own makes the wave: a thread would fall silent whenever the painter held the
interpreter's lock. That process starts with the first note, and sleeps between notes.
"""

import os
import subprocess
import sys

from companion.inputs import tone_process


class Tone:
    def __init__(self, line: int) -> None:
        """Takes the file descriptor of a request for one line."""
        self._line = line
        self._orders: int | None = None

    def play(self, hertz: float, duty: float) -> None:
        """Sounds a note until the next call. With 0 for either value, the line stays low."""
        if self._orders is not None and self._process.poll() is not None:
            self.close()
        if self._orders is None and hertz and duty:
            self._start()
        if self._orders is not None:
            os.write(self._orders, tone_process.ORDER.pack(hertz, duty))

    def close(self) -> None:
        """Ends the process and waits for it to go, because it holds the line too."""
        if self._orders is not None:
            self._process.kill()
            self._process.wait()
            os.close(self._orders)
            self._orders = None

    def _start(self) -> None:
        theirs, ours = os.pipe()
        try:
            self._process = subprocess.Popen(
                [sys.executable, "-I", "-S", tone_process.__file__, str(self._line)],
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
