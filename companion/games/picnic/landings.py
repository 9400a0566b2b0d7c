"""What can happen on the tile that an animal has reached."""

from collections.abc import Iterator

from msgspec import Struct

from companion.core.phrases import Words, say
from companion.core.tunes import Tune
from companion.games.picnic.position import PINEAPPLES, UNKNOWN, Outing
from companion.games.picnic.table import DESTINATIONS, FOODS, PINEAPPLE

FORBIDDEN = ("watermelon", "carrot")
"""What the rabbit, and what the fox, may not take in the advanced game."""


class Landing(Struct, frozen=True):
    id: str
    after: Outing
    words: Words
    picture: str
    prompt: Words = ()
    tune: Tune | None = None
    odds: float = 1.0


def landings(outing: Outing, tile: int, forbidden: str = "") -> list[Landing]:
    """Lists what can be found on a tile, the usual first. There is always at least one."""
    if outing.counters[tile]:
        takings = list(_takings(outing, tile, forbidden))
        return takings or [nothing(outing, "picnic.nothing_to_take")]
    if tile in outing.turned:
        return [nothing(outing, "picnic.already_turned")]
    return _turnings(outing, tile)


def _turnings(outing: Outing, tile: int) -> list[Landing]:
    """Lists what turning a tile over can show. A bare press must never give a pineapple."""
    turned, prompt = outing.with_turned(tile), say("picnic.ask.pineapple")
    found = turned.taking(PINEAPPLE)
    # At least the pineapples that are still missing lie under the tiles that are left.
    odds = min(0.99, (PINEAPPLES - outing.pineapples) / (len(DESTINATIONS) - len(outing.turned)))
    blank = Landing(
        "no-pineapple", turned, say("picnic.no_pineapple"), "tile-back", prompt, odds=1 - odds
    )
    lucky = Landing(PINEAPPLE, found, say("picnic.pineapple"), PINEAPPLE, prompt, "pineapple", odds)
    return [blank, lucky]


def nothing(outing: Outing, key: str) -> Landing:
    """The landing in which nothing is taken, for the reason that the phrase `key` gives."""
    return Landing("nothing", outing, say(key), "no", say("picnic.ask.food"))


def _takings(outing: Outing, tile: int, forbidden: str) -> Iterator[Landing]:
    """Yields a landing for each food that can be taken, and one more if all may be forbidden."""
    here, unseen = outing.counters[tile], outing.unseen()
    for food in sorted(FOODS, key=lambda food: (food not in here, -unseen[food])):
        possible = food in here or (UNKNOWN in here and unseen[food] > 0)
        if possible and food != forbidden:
            left = list(here)
            left.remove(food if food in here else UNKNOWN)
            after = outing.with_counters(tile, left).taking(food)
            prompt = say("picnic.ask.food")
            yield Landing(food, after, say("picnic.take", food), food, prompt, "food")
    all_may_be_forbidden = forbidden and set(here) <= {forbidden, UNKNOWN}
    if all_may_be_forbidden and unseen[forbidden] >= here.count(UNKNOWN):
        known = outing.with_counters(tile, [forbidden] * len(here))
        yield nothing(known, "picnic.nothing_to_take")
