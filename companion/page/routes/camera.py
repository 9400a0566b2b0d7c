"""The camera: choosing it, looking through it, being it, and one photo in its place.

No picture that passes through here is written to a file.
"""

from contextlib import suppress
from pathlib import Path
from typing import Any, Literal

import msgspec
from aiohttp import web
from msgspec import Struct

from companion import games
from companion.camera.messages import ErrandDone
from companion.core.maps import Point
from companion.core.settings import Key
from companion.games.watched import watchable_game
from companion.page.link import messages
from companion.page.server.refusals import Refused
from companion.page.server.site import Site, body
from companion.protocol.looks import TileLooks
from companion.system.extras import has_camera_libraries


class ChosenCamera(Struct):
    kind: Literal["off", "own", "phone"]
    phone: str = ""
    """The name that the phone gives itself, if it is to be the camera."""


async def state(site: Site, request: web.Request) -> dict[str, Any]:
    settings = site.box.settings
    game = watchable_game(settings)
    is_loose = isinstance(games.game(game).looks, TileLooks)
    return {
        "installed": has_camera_libraries(),
        "kind": _kind(site),
        "phone": site.filming_phone,
        "game": game,
        "loose": is_loose,
        "marked": is_loose or bool(site.box.status.layouts.get(game, {}).get("spots")),
        "refereeing": (settings.game, settings.play) == (game, "referee"),
    }


def _kind(site: Site) -> str:
    source = site.box.settings.camera.source
    return source if source in ("off", "phone") else "own"


async def choose(site: Site, request: web.Request) -> None:
    chosen = await body(request, ChosenCamera)
    site.filming_phone = chosen.phone
    if chosen.kind == _kind(site):  # "auto" must not take the place of a camera that is named.
        return
    source = "auto" if chosen.kind == "own" else chosen.kind
    changes: dict[Key, Any] = {("camera", "source"): source}
    if source != "off":
        changes["referee", "pace"] = "quick"  # As in the menu: from now on a turn is one press.
    async with site.saving:
        await site.box.edit(changes)


async def view(site: Site, request: web.Request) -> web.Response:
    """Gives the camera's latest picture, if there is one, and in a header what the box sees."""
    done = await _errand(site, "bare_view" if "bare" in request.query else "view")
    sighting = done.sighting
    sees = (sighting.hindrance or sighting.state) if sighting else "looking"
    headers = {"Sight": sees, "Counted": str(sighting.counted if sighting else 0)}
    return web.Response(body=done.jpeg, content_type="image/jpeg", headers=headers)


async def take_picture(site: Site, request: web.Request) -> None:
    """Takes pictures from one phone only: with two in one stream, the board would never rest."""
    phone = request.query.get("phone", "")
    site.filming_phone = site.filming_phone or phone
    if _kind(site) != "phone" or phone != site.filming_phone:
        raise Refused(409, "camera_not_phone")
    site.box.send(messages.PhoneSaw(await request.read()))


async def read_photo(site: Site, request: web.Request) -> None:
    """Has the box read a photo of the game as it stands, and ask whether it has done so rightly."""
    sighting = (await _errand(site, "photo", await request.read())).sighting
    assert sighting
    if sighting.state != "clear":
        raise Refused(422, f"sight_{sighting.hindrance or sighting.state}", count=sighting.counted)


async def find_spaces(site: Site, request: web.Request) -> object:
    if not has_camera_libraries():
        return []
    return (await _errand(site, "spaces", await request.read())).spaces


async def flatten_taps(site: Site, photo: Path, *taps: tuple[Point, ...]) -> tuple[Point, ...]:
    """Returns where the taps on tiles, and the others, are on the table; none if sight cannot."""
    with suppress(Refused, TimeoutError):
        return (await _errand(site, "taps", await site.working(photo.read_bytes), *taps)).taps
    return ()


async def _errand(
    site: Site, kind: messages.CameraErrand, jpeg: bytes = b"", *taps: tuple[Point, ...]
) -> ErrandDone:
    if not has_camera_libraries():
        raise Refused(409, "camera_not_installed")
    reply = await site.box.ask(lambda ticket: messages.AskSight(ticket, kind, jpeg, *taps))
    return msgspec.convert(reply, ErrandDone)
