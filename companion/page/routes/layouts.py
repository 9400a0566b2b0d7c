"""A family's own board or table, from taps on its photo."""

from typing import Annotated, Any

from aiohttp import web
from msgspec import Meta, Struct

from companion import games
from companion.core.marking import BadMarks, Marking, layout_from
from companion.core.settings import Key
from companion.page.server.refusals import Refused, gone
from companion.page.server.site import Site, body
from companion.page.server.wording import caption, language_for
from companion.protocol.game import Layout
from companion.shipped.words import catalogue
from companion.storage.things.requests import SaveBoard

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
    words = catalogue(language_for(site, request))
    return {
        name: {
            "name": caption(words, (games.game(name).wheel.name,)),
            "picture": games.game(name).wheel.picture,
            "steps": marking.steps,
            "needs_photo": marking.needs_photo,
        }
        for name, (_, marking) in markable().items()
    }


async def save(site: Site, request: web.Request) -> None:
    """Saves the layout that the marks describe, and has the box referee its game on it."""
    name, marked = request.match_info["id"], await body(request, Marked)
    if name not in markable():
        raise gone()
    layout, marking = markable()[name]
    document = _document(marking, marked)
    frame = document.pop("photo_frame", None)
    # What marks say nothing of, such as the lengths of the counters, stays.
    for key, value in site.box.status.layouts.get(name, {}).items():
        document.setdefault(key, value)
    layout.check(document)
    if frame:
        document |= {"photo": str(site.media.path(marked.photo, ".jpg")), "photo_frame": frame}
    file_name = f"our-{name}-{layout.key}-marked.toml"
    label = caption(catalogue(language_for(site, request)), (games.game(name).wheel.name,))
    changes = tuple(_changes_to_play(name, layout, file_name).items())
    async with site.saving:
        await site.keep(SaveBoard(file_name, label, document, changes))


def _document(marking: Marking, marked: Marked) -> dict[str, Any]:
    """Returns the keys of a layout's file, or refuses marks that make no layout."""
    if marking.needs_photo and not marked.photo:
        raise Refused(422, "marks_photo")
    try:
        return layout_from(marking, marked.marks, marked.height)
    except BadMarks as fault:
        raise Refused(422, f"marks_{fault.reason}") from None


def _changes_to_play(name: str, layout: Layout[Any], file_name: str) -> dict[Key, Any]:
    of_the_game: dict[Key, Any] = {(name, layout.key): file_name, (name, "layout"): "mapped"}
    return {**of_the_game, ("game",): name, ("play",): "referee"}
