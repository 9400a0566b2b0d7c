"""A family's own board or table, from taps on its photo."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import msgspec
from aiohttp import web
from msgspec import Meta, Struct

from companion import games
from companion.core.errors import BadInput
from companion.core.maps import MAP_WIDTH, Point
from companion.core.marking import BadMarks, Marking, layout_from
from companion.core.moves import Document
from companion.core.settings import Key
from companion.page.routes.camera import flatten_taps
from companion.page.server.mid_game import check_the_game_fits
from companion.page.server.refusals import Refused, gone
from companion.page.server.site import Site
from companion.page.server.wording import caption, language_for
from companion.protocol.game import Layout
from companion.shipped.words import catalogue
from companion.storage.layouts import copy_of_photo, layout_in, layout_path, photo_in
from companion.storage.things.requests import SaveBoard
from companion.storage.typed.toml import read_toml

Share = Annotated[float, Meta(ge=-1, le=10)]
"""A distance on the photo, as a share of its width."""


class Marked(Struct):
    marks: dict[str, list[tuple[Share, Share]]]
    """Where the parent tapped, for each step of the marking."""
    height: Annotated[float, Meta(ge=0.1, le=10)]
    """The photo's height, as a share of its width."""
    photo: str = ""
    """The id of the photo's medium, if there is one."""


def markable() -> dict[str, tuple[Layout[Any], Marking]]:
    """Returns the layout and the marking of each game that can be marked on a photo."""
    found = {}
    for name in games.GAME_IDS:
        layout = games.game(name).layout
        if layout and layout.marking:
            found[name] = layout, layout.marking
    return found


async def listed(site: Site, request: web.Request) -> dict[str, Any]:
    if "open" in request.query:
        return await _opened(site, request.query["open"])
    words = catalogue(language_for(site, request))
    return {
        name: {
            "name": caption(words, (games.game(name).wheel.name,)),
            "picture": games.game(name).wheel.picture,
        }
        for name in markable()
    }


def _of_game(name: str) -> tuple[Layout[Any], Marking]:
    if name not in markable():
        raise gone()
    return markable()[name]


def _marked_file(name: str, layout: Layout[Any]) -> str:
    return f"our-{name}-{layout.key}-marked.toml"


async def _opened(site: Site, name: str) -> dict[str, Any]:
    """Returns the steps, and the marks of the board in use or else of the one last marked."""
    layout, marking = _of_game(name)
    in_use = site.box.settings.of_game(name).layout_file
    path = layout_path(site.folders, in_use or _marked_file(name, layout))
    return {
        "steps": marking.steps,
        "needs_photo": marking.needs_photo,
        "is_in_use": bool(in_use),
        "saved": await site.working(_marks_in, site, path, layout, marking),
    }


def _marks_in(site: Site, path: Path, layout: Layout[Any], marking: Marking) -> Marked | None:
    try:
        document = read_toml(path, site.folders.cache).value
        own = layout_in(document, layout, path)
    except BadInput:  # There is none, or "The box" says what is wrong with it.
        return None
    with suppress(BadInput, msgspec.ValidationError):
        if marked := _as_it_was_marked(document, marking):
            marked.photo = site.media.id_of(copy_of_photo(document, path, site.folders.cache))
            return marked
    photo = None
    with suppress(BadInput):
        photo = next(iter(photo_in(document, path, site.folders.cache).values()), None)
    sheet = marking.reopened(own, photo.frame if photo else (0, 0, MAP_WIDTH, 1))
    if sheet is None:
        return None
    medium = site.media.id_of(photo.picture) if photo and sheet.is_the_photo else ""
    return Marked(
        {step: list(points) for step, points in sheet.marks.items()}, sheet.height, medium
    )


def _as_it_was_marked(document: Document, marking: Marking) -> Marked | None:
    """Returns the taps that were kept with a photo, unless the file has since moved a place."""
    if not (document.get("photo") and "photo_marks" in document):
        return None
    marked = msgspec.convert(document["photo_marks"], Marked)
    made = layout_from(marking, marked.marks, marked.height)
    if marking.loose and (flat := document["photo_marks"].get("flat")):
        taps = msgspec.convert(flat, list[Point])
        if len(taps) == sum(map(len, marked.marks.values())):
            made = marking.loose.layout(marking.loose.moved(marked.marks, taps))
    places = (key for key, value in made.items() if isinstance(value, list))
    return marked if all(made[key] == document.get(key) for key in places) else None


async def save(site: Site, request: web.Request) -> None:
    """Saves the layout that the marks describe, and has the box referee its game on it.

    With no marks, the game goes back to its stand-in. The file stays, to be opened again.
    """
    name = request.match_info["id"]
    layout, marking = _of_game(name)
    marked = msgspec.json.decode(await request.read(), type=Marked | None)
    if marked is None:
        async with site.saving:
            # A match that is only waiting keeps its own copy of the board.
            if (site.box.settings.game, site.box.settings.play) == (name, "referee"):
                await check_the_game_fits(site, request, name, layout.check(layout.stand_in))
            await site.box.edit({(name, layout.key): None})
        return
    document = _document(marking, marked)
    frame = document.pop("photo_frame", None)
    kept: dict[str, Any] = {"height": marked.height, "marks": marked.marks}
    if marking.loose and marked.photo:
        photo = site.media.path(marked.photo, ".jpg")
        if flat := await flatten_taps(site, photo, *marking.loose.taps(marked.marks)):
            document = marking.loose.layout(marking.loose.moved(marked.marks, flat))
            kept["flat"] = flat
    # What marks say nothing of, such as the lengths of the counters, stays.
    for key, value in site.box.status.layouts.get(name, {}).items():
        document.setdefault(key, value)
    checked = layout.check(document)
    if marked.photo:
        document["photo"] = str(site.media.path(marked.photo, ".jpg"))
        if frame:
            document["photo_frame"] = frame
        else:  # The game is not played on it, so only the taps tie it to the layout.
            document["photo_marks"] = kept
    file_name = _marked_file(name, layout)
    label = caption(catalogue(language_for(site, request)), (games.game(name).wheel.name,))
    changes = tuple(_changes_to_play(name, layout, file_name).items())
    async with site.saving:
        await check_the_game_fits(site, request, name, checked)
        await site.keep(SaveBoard(file_name, label, document, changes))


def _document(marking: Marking, marked: Marked) -> dict[str, Any]:
    """Returns the keys of a layout's file, or refuses marks that make no layout."""
    if marking.needs_photo and not marked.photo:
        raise Refused(422, "marks_photo")
    try:
        return layout_from(marking, marked.marks, marked.height)
    except BadMarks as fault:
        refused = Refused(422, f"marks_{fault.reason}", step=fault.step)
        if fault.at:
            refused.values["x"], refused.values["y"] = fault.at
        raise refused from None


def _changes_to_play(name: str, layout: Layout[Any], file_name: str) -> dict[Key, Any]:
    of_the_game: dict[Key, Any] = {(name, layout.key): file_name, (name, "layout"): "mapped"}
    return {**of_the_game, ("game",): name, ("play",): "referee"}
