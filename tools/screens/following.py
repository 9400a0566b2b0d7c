"""Films the real program as it follows a rendered race: `python -m tools.screens.following`.

Each frame has the camera's picture on the left, and the box's screen on the right.
"""

import os
import tempfile
import time
import tty
from pathlib import Path

from PIL import Image, ImageOps

from companion.games.lotti.looks import piles
from companion.games.lotti.rules import moves
from tools.benchmark.subjects import Bench, started
from tools.films.stage import Stage

OUT = Path("docs/pictures/following.gif")
FRAME_SECONDS = 0.1
SCREEN, PICTURE = (320, 240), (426, 240)
TURNS = 3


def shoot(bench: Bench, stage: Stage, seconds: float) -> list[Image.Image]:
    frames = []
    picture = ImageOps.fit(Image.open(stage.picture), PICTURE)
    for _ in range(round(seconds / FRAME_SECONDS)):
        screen = Image.frombytes("RGB", SCREEN, bench.panel.read_bytes(), "raw", "BGR;16")
        frames.append(Image.new("RGB", (PICTURE[0] + SCREEN[0], SCREEN[1])))
        frames[-1].paste(picture)
        frames[-1].paste(screen, (PICTURE[0], 0))
        time.sleep(FRAME_SECONDS)
    return frames


def film(bench: Bench) -> list[Image.Image]:
    data, (pico, port), frames = bench.data(), os.openpty(), []
    tty.setraw(port)
    stage = Stage(data)
    (data / "settings.toml").write_text(f'{stage.settings}[referee]\npace = "quick"\n')
    flags = "--camera", str(stage.picture), "--serial", os.ttyname(port)
    with started(bench.box(data, "lotti", *flags)) as (_, events, _):

        def until(name: str) -> dict[str, str]:
            return next(event for event in events if event["event"] == name)

        def press() -> None:
            os.write(pico, b"DOWN button\nUP button\n")

        os.read(pico, 100)
        os.write(pico, b"HELLO companion 1\n")
        until("serial")
        time.sleep(3)
        press()
        until("turn")
        time.sleep(3)
        for _ in range(TURNS):
            press()
            frames += shoot(bench, stage, 3.5)
            before = stage.race
            after = moves(before, until("spin")["result"])[0].after
            changed = (
                place for place, pile in piles(after).items() if piles(before).get(place) != pile
            )
            stage.show(before, hand_over=max(changed, default=1))
            frames += shoot(bench, stage, 1)
            stage.show(after)
            frames += shoot(bench, stage, 3)
    os.close(pico)
    os.close(port)
    return frames


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        frames = film(Bench(Path(folder)))
    # With one palette for all, a frame needs to store only what has moved.
    sample = Image.new("RGB", (frames[0].width, frames[0].height * len(frames[::10])))
    for index, frame in enumerate(frames[::10]):
        sample.paste(frame, (0, index * frame.height))
    palette = sample.quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(OUT, save_all=True, append_images=rest, duration=FRAME_SECONDS * 1000, loop=0)


if __name__ == "__main__":
    main()
