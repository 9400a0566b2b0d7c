"""Says what the camera would make of some pictures or a video, as JSON Lines."""

import argparse
import json
from pathlib import Path
from typing import Any

from companion.core import checks
from companion.core.errors import BadInput, printable
from companion.core.maps import MAP_WIDTH, Photo, Point
from companion.core.sighting import ADVICE, Sighting
from companion.files.faults import naming, plain_file
from companion.log import log
from companion.storage.layouts import photo_in
from companion.storage.typed.toml import read_toml
from companion.system.extras import INSTALL_CAMERA, has_camera_libraries

MOST_SPOTS = 400


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("layout", metavar="LAYOUT", type=Path, help="a board file, or any with photo and spots")
    add("pictures", metavar="PICTURE", type=Path, nargs="+", help="pictures in order, or a video")
    add("--draw", metavar="FOLDER", type=Path, help="save each there, with the spots drawn on")


def main(options: argparse.Namespace) -> int:
    if not has_camera_libraries():
        raise BadInput(f"look needs OpenCV. {INSTALL_CAMERA}")
    from companion.sight.eye import eye_for
    from companion.sight.looking import look_through

    for path in options.pictures:
        with naming(path):
            plain_file(path)
    eye = eye_for(*_marked_photo(options.layout))
    for number, viewing in enumerate(look_through(eye, options.pictures), 1):
        line: dict[str, Any] = {"picture": str(viewing.path), **_fields(viewing.sighting)}
        if viewing.seconds is not None:
            line["seconds"] = viewing.seconds
        print(json.dumps(line), flush=True)
        if hindrance := viewing.sighting.hindrance:
            why = f"{viewing.fault}." if viewing.fault else ADVICE[hindrance]
            log.warning("%s: I can't see the board: %s", printable(viewing.path), why)
        if options.draw and viewing.drawn:
            _save(options.draw / f"{number:03}-{viewing.path.stem}.jpg", viewing.drawn)
    return 0


def _marked_photo(path: Path) -> tuple[Photo, tuple[Point, ...]]:
    document = read_toml(path, None).value
    with naming(path):
        if not document.get("photo"):
            raise checks.wrong("photo", None, 'the photo of the bare board, as photo = "board.jpg"')
        listed = checks.items(document.get("spots"), "spots", 1, MOST_SPOTS, "places")
        for index, spot in enumerate(listed):
            x, y = checks.items(spot, f"spots[{index}]", 2, 2, "numbers")
            checks.number(x, f"spots[{index}]", 0, MAP_WIDTH)
            checks.number(y, f"spots[{index}]", 0, 1)
    [(spots, photo)] = photo_in(document, path, None).items()
    return photo, spots


def _fields(sighting: Sighting) -> dict[str, Any]:
    return {
        "found": sighting.state != "lost",
        "covered": sighting.state == "covered",
        "changed": sighting.changed,
        "why": sighting.hindrance,
    }


def _save(path: Path, drawn: bytes) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(drawn)
    except OSError as error:
        fault = f"{printable(path)} cannot be written ({error.strerror})"
        raise BadInput(f"{fault}. Give --draw another folder.") from None
