"""Whether a game is under way, so that a change of who plays or of the board has to ask first."""

import asyncio
from contextlib import suppress

from aiohttp import web
from msgspec import Struct

from companion import games
from companion.core.errors import BadInput
from companion.core.moves import Document
from companion.core.records import NEW_GAME
from companion.core.seating import Seating, coming_seating, seating_of
from companion.core.settings import Settings
from companion.games.match import resume
from companion.page.server.refusals import Refused
from companion.page.server.site import Site
from companion.storage.folders import Folders
from companion.storage.journal.reading import read_ends
from companion.storage.wheels.opening import open_wheel


class GameUnderWay(Struct, frozen=True):
    seating: Seating
    is_refereed: bool


async def game_under_way(site: Site) -> GameUnderWay | None:
    return await asyncio.to_thread(_under_way, site.folders, site.box.settings)


def _under_way(folders: Folders, settings: Settings) -> GameUnderWay | None:
    if settings.play == "spinner" or not settings.game:
        return None
    with suppress(BadInput):
        chains = read_ends(folders.journal).for_the_box().chains
        if settings.play == "referee" and settings.game in games.GAME_IDS:
            match = resume(games.game(settings.game), chains.get((settings.game, "referee"), []))
            if not match or match.winners:
                return None
            seating = {colour: settings.who_plays(colour) for colour in match.position.colours}
            return GameUnderWay(seating, is_refereed=True)
        history = open_wheel(settings.game, folders, settings).value.history
        kinds = [each.kind for each in chains.get((history, "turns"), []) if each.kind != "round"]
        if kinds and kinds[-1] not in ("over", NEW_GAME):
            return GameUnderWay(seating_of(settings), is_refereed=False)
    return None


async def is_for_next_game(site: Site, request: web.Request, wanted: Seating | None) -> bool:
    """The parent's answer. A request that has none, and needs one, is refused with the question."""
    if "when" in request.query:
        return request.query["when"] == "next"
    if not wanted:
        return False
    game = await game_under_way(site)
    if not game or list(wanted.items()) == list(game.seating.items()):
        return False
    if list(wanted.items()) == list(coming_seating(site.box.settings).items()):
        return True  # This line-up is waiting for the game to end already, and goes on waiting.
    now_ends_it = game.is_refereed and list(wanted) != list(game.seating)
    raise Refused(409, "mid_game", now_ends_it=now_ends_it)


async def check_the_game_fits(
    site: Site, request: web.Request, name: str, layout: Document
) -> None:
    """Refuses a board that would end this game's match, until the parent has agreed to that."""
    is_agreed = request.query.get("when") == "now"
    if not is_agreed and await asyncio.to_thread(_would_end, site.folders, name, layout):
        raise Refused(409, "mid_game", now_ends_it=True)


def _would_end(folders: Folders, name: str, layout: Document) -> bool:
    game = games.game(name)
    with suppress(BadInput):
        chains = read_ends(folders.journal).for_the_box().chains
        match = resume(game, chains.get((name, "referee"), []))
        if match and not match.finished:
            return game.moved_onto(match.position, layout) is None
    return False
