"""The list of what was deleted or replaced: bringing an item back, or erasing it for good."""

import asyncio
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from aiohttp import web

from companion import games
from companion.convert.media import prepare_picture
from companion.core.errors import BadInput, printable
from companion.core.people import name_of
from companion.core.phrases import Catalogue
from companion.core.settings import Person
from companion.page.link import messages
from companion.page.server.mid_game import is_for_next_game
from companion.page.server.refusals import Refused, gone
from companion.page.server.site import Site
from companion.page.server.wording import caption, language_for
from companion.shipped.words import catalogue
from companion.storage.things.deleted import Deleted, damaged_items, items_in
from companion.storage.things.documents import labels_of
from companion.storage.things.giving_away import order_erasing_everything
from companion.storage.things.holdings import Holdings
from companion.storage.things.keeper import in_the_place_of
from companion.storage.things.ownerless import NO_NAME, waits_to_be_taken_over
from companion.storage.things.people import seating_once_back
from companion.storage.things.requests import BringBack, EraseItem, EraseStray, Tidy
from companion.storage.things.strays import strays
from companion.storage.things.thing import Thing
from companion.storage.unfinished import ERASING_EVERYTHING, has_work

_PICTURES = {
    "person": "players", "photo": "camera", "recording": "speech", "wheel": "wheel",
    "notes": "practice", "board": "teach", "file": "book",
}  # fmt: skip


def shown_thing(thing: Thing, words: Catalogue) -> dict[str, str]:
    label, (owner, who) = thing.label, thing.owner
    if owner == "person":
        table = thing.table
        person = Person(
            label or table.get("name", ""), face=table.get("face"), strength=table.get("strength")
        )
        label = caption(words, (name_of(who, person),))
    elif thing.kind == "recording" and not label:
        phrase = thing.key.partition("/")[2]
        label = next((line.text for line in words.lines() if line.id == phrase), phrase)
    elif thing.kind == "board" and not label:
        named = (games.game(name).wheel.name for name in games.GAME_IDS if name in thing.key)
        label = next((caption(words, (name,)) for name in named), Path(thing.key).stem)
    picture = thing.table.get("face") if thing.kind == "person" else ""
    label = printable(label or Path(thing.key).name)
    return {"kind": thing.kind, "label": label, "picture": picture or _PICTURES[thing.kind]}


async def listed(site: Site, request: web.Request) -> list[dict[str, Any]]:
    words = catalogue(language_for(site, request))
    with suppress(Refused):  # A card that cannot be written can still be looked at.
        await site.keep(Tidy())

    def read() -> list[dict[str, Any]]:
        own, items = Holdings(site.folders), items_in(site.folders.deleted)
        shown = [{"id": number, **_shown(site, item, own, words)} for number, item in items.items()]
        shown += [
            {"id": number, **_shown_as_damaged(site, files)}
            for number, files in damaged_items(site.folders.deleted).items()
            if not waits_to_be_taken_over(own, number)
        ]
        return shown + [
            {"id": f"{thing.kind}:{thing.key}", "why": "stray", **shown_thing(thing, words)}
            for thing in strays(own, site.box.settings.game)
        ]

    return await site.working(read)


def _shown(site: Site, item: Deleted, own: Holdings, words: Catalogue) -> dict[str, Any]:
    shown: dict[str, Any] = {"why": item.why, "when": item.when}
    if item.is_a_whole_box:
        return shown | {"kind": "box", "label": "", "picture": "book"}
    thing = item.things[0]
    standing = {
        "is_on_the_box": thing.owner in own.things,
        "swaps": bool(in_the_place_of(thing, own)),
    }
    is_a_found_portrait = item.why == "found" and thing.table.get("name") == NO_NAME
    portrait = {"kind": "photo", "picture": _PICTURES["photo"]} if is_a_found_portrait else {}
    media = (Path(owned.path) for owned in thing.media.values())
    if item.why == "found" and (picture := _first_picture(media, site)):
        portrait["picture"] = picture
    if item.why == "replaced" and (present := own.things.get(thing.ref)) and thing.labels:
        staying = set(labels_of(present, own.cache).values())
        shown["labels_going"] = [each for each in thing.labels.values() if each not in staying]
    return shown | shown_thing(thing, words) | standing | portrait


def _shown_as_damaged(site: Site, files: list[Path]) -> dict[str, str]:
    picture = _first_picture((path for path in files if path.suffix in (".png", ".jpg")), site)
    return {"why": "damaged", "kind": "damaged", "label": "", "picture": picture or "warning"}


def _first_picture(paths: Iterable[Path], site: Site) -> str:
    """A picture that has lost its owner has nothing else to be known by."""
    for path in paths:
        with suppress(BadInput):
            if path.suffix != ".wav":
                return site.media.picture(str(prepare_picture(path, site.folders.cache)))
    return ""


async def namesakes(site: Site, request: web.Request) -> list[str]:
    """The wheels that have a deleted person's name as a label, which erasing them leaves."""

    def find() -> list[str]:
        own, items = Holdings(site.folders), items_in(site.folders.deleted)
        item = items.get(item_number(request))
        names = [t.label for t in item.things if t.kind == "person" and t.label] if item else []
        if not names or (item and item.is_a_whole_box):
            return []
        has_name = re.compile(rf"(?i)(?<!\w){re.escape(names[0])}(?!\w)").search
        waiting = (t for each in items.values() for t in each.things if t.kind == "wheel")
        found = [
            wheel.label
            for wheel in (*own.of_kind("wheel"), *waiting)
            if any(
                map(
                    has_name, (wheel.label, *(wheel.labels or labels_of(wheel, own.cache)).values())
                )
            )
        ]
        return list(dict.fromkeys(map(printable, found)))

    return await site.working(find)


def item_number(request: web.Request) -> int:
    if not re.fullmatch("[0-9]{1,9}", request.match_info["id"]):
        raise gone()
    return int(request.match_info["id"])


async def bring_back(site: Site, request: web.Request) -> None:
    """A second tap finds the item gone, and that is no fault."""
    number = item_number(request)
    async with site.saving:
        if number not in site.brought_back:
            item, seating = (
                (await asyncio.to_thread(items_in, site.folders.deleted)).get(number),
                None,
            )
            if item and not item.is_a_whole_box and item.things[0].kind == "person":
                seating = seating_once_back(site.box.settings, item, item.things[0].key)
            later = await is_for_next_game(site, request, seating)
            await site.keep(BringBack(number, "swap" in request.query, later))
            site.brought_back.add(number)


async def erase(site: Site, request: web.Request) -> None:
    kind, _, key = request.match_info["id"].partition(":")
    async with site.saving:
        if key:
            await site.keep(EraseStray("person" if kind == "person" else "wheel", key))
        else:
            await site.keep(EraseItem(item_number(request)))


async def erase_everything(site: Site, request: web.Request) -> None:
    async with site.saving:
        await asyncio.to_thread(order_erasing_everything, site.folders)
        await site.box.ask(messages.StartAgain)
        if has_work(site.folders, (ERASING_EVERYTHING,)):
            raise Refused(507, "not_erased")
    site.brought_back.clear()
    site.inviter.forget_all()
