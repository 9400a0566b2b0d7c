"""Looks at picture files or a video, one after another, as `companion look` reports it."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from companion.core.sighting import Sighting, lost
from companion.sight import videos
from companion.sight.drawing import with_places
from companion.sight.eye import Eye
from companion.sight.pictures import LONGEST_SIDE, BrokenPicture, as_jpeg, read_picture
from companion.sight.watcher import Watcher


class Viewing(NamedTuple):
    path: Path
    sighting: Sighting
    drawn: bytes = b""
    """The picture with the places drawn on, as a JPEG, if it could be read."""
    seconds: float | None = None
    """How far into a video it is."""
    fault: str = ""
    """What is wrong with a file that could not be read."""


def look_through(eye: Eye, paths: Sequence[Path]) -> Iterator[Viewing]:
    for path in paths:
        try:
            if path.suffix.lower() in videos.ENDINGS:
                yield from _settled_changes(eye, path)
            else:
                picture = read_picture(path)
                sighting = eye.look(picture)
                yield Viewing(path, sighting, as_jpeg(with_places(picture, eye, sighting)))
        except BrokenPicture as error:
            yield Viewing(path, lost("broken"), fault=str(error))


def _settled_changes(eye: Eye, path: Path) -> Iterator[Viewing]:
    """Yields each view in which places have changed, or the board is newly found or lost."""
    watcher, told = Watcher(eye), None
    for frame in videos.frames_of(path):
        sighting = watcher.see(frame)
        if sighting is None or sighting.state == "covered":
            continue
        if sighting.changed or sighting.state != told:
            told = sighting.state
            drawn = as_jpeg(with_places(frame.pixels(LONGEST_SIDE), eye, sighting))
            yield Viewing(path, sighting, drawn, round(frame.at, 2))
