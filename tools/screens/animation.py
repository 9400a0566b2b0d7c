"""Films the real program for the README: `python -m tools.screens.animation`.

It runs on a plain-file framebuffer, and its button is pressed down a pseudo-terminal.
"""

import os
import tempfile
import time
import tty
from pathlib import Path

from PIL import Image

from companion.games.lotti.documents import STAND_IN
from tools.benchmark.subjects import Bench, started

OUT = Path("docs/pictures/playing.gif")
FRAME_SECONDS = 0.06


class Camera:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self.frames: list[Image.Image] = []

    def film(self, game: str, play: str, unfilmed: int, waits: list[float]) -> None:
        """Films a game: `unfilmed` presses first, and then one press between each two waits."""
        pico, port = os.openpty()
        tty.setraw(port)
        settings = 'players = ["red", "yellow", "blue"]\n[lotti]\nboard = "board.toml"\n'
        data = self._bench.data(settings)
        (data / "board.toml").write_text("".join(f"{k} = {v}\n" for k, v in STAND_IN.items()))
        with started(self._bench.box(data, game, "--play", play, "--serial", os.ttyname(port))):
            os.read(pico, 100)
            os.write(pico, b"HELLO companion 1\n")
            for _ in range(unfilmed):
                time.sleep(0.8)
                os.write(pico, b"DOWN knob\nUP knob\n")
            time.sleep(0.8)
            for wait in waits[:-1]:
                self._shoot(wait)
                os.write(pico, b"DOWN knob\nUP knob\n")
            self._shoot(waits[-1])
        os.close(pico)
        os.close(port)

    def _shoot(self, seconds: float) -> None:
        for _ in range(round(seconds / FRAME_SECONDS)):
            pixels = self._bench.panel.read_bytes()
            self.frames.append(Image.frombytes("RGB", (320, 240), pixels, "raw", "BGR;16"))
            time.sleep(FRAME_SECONDS)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        camera = Camera(Bench(Path(folder)))
        camera.film("lotti", "spinner", 0, [0.8, 3.6])
        camera.film("picnic", "spinner", 0, [0.5, 3.6])
        camera.film("lotti", "referee", 14, [1, 5.5, 4.5])
    first, *rest = (frame.quantize(128, dither=Image.Dither.NONE) for frame in camera.frames)
    first.save(OUT, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)


if __name__ == "__main__":
    main()
