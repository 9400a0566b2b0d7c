"""The games that the box can referee. Another one is a folder, and a name in this list."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from companion.core.settings import Settings
from companion.core.wheel import Wheel
from companion.games.plain_wheels import PLAIN_WHEELS, who_starts

if TYPE_CHECKING:
    from companion.protocol.game import Game

GAME_IDS = ("lotti", "picnic")


@cache
def game(name: str) -> "Game[Any]":
    """Returns the game of this name. Its rules are imported when they are first wanted."""
    found: Game[Any] = import_module(f"companion.games.{name}.game").GAME
    return found


def shipped_ids() -> tuple[str, ...]:
    return (*GAME_IDS, *PLAIN_WHEELS)


def shipped_wheel(name: str, settings: Settings) -> Wheel | None:
    """Returns the shipped wheel of this name, or None if there is none.

    It has as many sectors of each result as the family has counted on their own.
    """
    if name == "who-starts" and settings.players:
        return who_starts(settings.players)
    if name in PLAIN_WHEELS:
        return PLAIN_WHEELS[name]().counted(settings.of_wheel(name).counts)
    if name not in GAME_IDS:
        return None
    # Not through the game: a spinner starts sooner without the rules.
    wheel: Wheel = import_module(f"companion.games.{name}.wheel").WHEEL
    return wheel.counted(settings.of_game(name).wheel)
