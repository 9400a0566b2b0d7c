"""What can happen on the tile that an animal has reached."""

from collections.abc import Iterator

from msgspec import Struct

from companion.core.phrases import Words, say
from companion.core.tunes import Tune
from companion.games.picnic.position import PINEAPPLES, UNKNOWN, Outing
from companion.games.picnic.table import DESTINATIONS, FOODS, PINEAPPLE

FORBIDDEN = ("watermelon", "carrot")
"""In the advanced game, to the rabbit and to the fox."""


class Landing(Struct, frozen=True):
    id: str
    after: Outing
    words: Words
    picture: str
    prompt: Words = ()
    tune: Tune | None = None
    odds: float = 1.0


def landings(outing: Outing, tile: int, forbidden: str = "") -> list[Landing]:
    """The likeliest first. There is always at least one."""
    if outing.counters[tile]:
        return list(_takings(outing, tile, forbidden)) or [
            nothing(outing, "picnic.nothing_to_take")
        ]
    if tile in outing.turned:
        return [nothing(outing, "picnic.already_turned")]
    turned, prompt = outing.with_turned(tile), say("picnic.ask.pineapple")
    found = turned.taking(PINEAPPLE)
    # At least the pineapples that are still missing lie under the tiles that are left.
    odds = min(0.99, (PINEAPPLES - outing.pineapples) / (len(DESTINATIONS) - len(outing.turned)))
    backs = [
        Landing(
            "no-pineapple", turned, say("picnic.no_pineapple"), "tile-back", prompt, odds=1 - odds
        ),
        Landing(PINEAPPLE, found, say("picnic.pineapple"), PINEAPPLE, prompt, "pineapple", odds),
    ]
    return backs[::-1] if pineapple_is_likely(outing.pineapples, len(outing.turned)) else backs


def pineapple_is_likely(found: int, turned: int) -> bool:
    return 2 * (PINEAPPLES - found) >= len(DESTINATIONS) - turned


def nothing(outing: Outing, key: str) -> Landing:
    return Landing("nothing", outing, say(key), "no", say("picnic.ask.food"))


def _takings(outing: Outing, tile: int, forbidden: str) -> Iterator[Landing]:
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
